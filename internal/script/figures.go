package script

import (
	"github.com/tensorloupe/tensorloupe/internal/figure"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pyplot"
)

// Figures returns what the script has plotted with matplotlib, and how many
// figures it made beyond the pyplot.MaxFigures that are kept.
func (r *Result) Figures() (figures []*figure.Figure, dropped int) {
	if r.thread == nil {
		return nil, 0
	}
	return pyplot.Figures(r.thread)
}
