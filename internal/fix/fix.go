// Package fix repairs the errors that package script finds.
//
// Rules guess, and the rerun judges: a rule proposes edits from the syntax and
// the finding alone, and a proposal becomes a Fix only if the edited script runs
// without that error, without a new one, and with the previewed values.
//
//   - fix.go: the API. search.go: trying proposals. outcome.go: judging a run.
//   - source.go: finding syntax and writing edits. nested.go: code that takes nested values apart and rebuilds them.
//   - sites.go: the functions that could be wrapped.
//   - probe.go: watching a function's real arguments and results. sizes.go: the shapes that follow from them.
//   - rule_*.go: a rule each, listed in search.go.
package fix

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tensorloupe/tensorloupe/internal/finding"
	"github.com/tensorloupe/tensorloupe/internal/script"
)

// DefaultElements is how many elements of each pipeline a fix is checked on.
const DefaultElements = 8

// The reasons why there is no fix.
var (
	ErrNoFix   = errors.New("no repair that we know passed the rerun")
	ErrNoData  = errors.New("the function has to be wrapped, and there is no data to infer its dtypes and shapes from")
	ErrUnknown = errors.New("the function has to be wrapped, and its results depend on something that is not supported or not here")
	ErrBlocked = errors.New("an earlier step of this pipeline has to be fixed first")
	ErrNotSeen = errors.New("the error does not occur in the elements that were checked")
)

// Options say what to repair.
type Options struct {
	script.Options
	// Elements is how many elements of each pipeline are computed; by default DefaultElements.
	Elements int
}

// Edit replaces a span of the source, which may be empty, with text.
type Edit struct {
	Span finding.Span `json:"span"`
	Text string       `json:"text"`
}

// Fix is a repair that has passed the rerun.
type Fix struct {
	Title string `json:"title"`
	Note  string `json:"note,omitempty"` // what it costs or assumes
	Edits []Edit `json:"edits"`          // in order, and apart
}

// Apply returns the source with edits that do not overlap.
func Apply(source string, edits []Edit) string {
	var text strings.Builder
	at := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	}) {
		text.WriteString(source[at:max(at, edit.Span.Start)])
		text.WriteString(edit.Text)
		at = max(at, edit.Span.End)
	}
	return text.String() + source[at:]
}

// Diff returns the change between two versions of a file as a unified diff.
func Diff(name, before, after string) string { return udiff.Unified(name, name, before, after) }

// For returns the fix for an error that script.Run found with the same options.
// Otherwise the error says why there is none, or is the context's.
func For(ctx context.Context, options Options, f finding.Finding) (*Fix, error) {
	s := newSession(ctx, options)
	before := s.run(options.Source)
	i := slices.IndexFunc(before.errors, func(other finding.Finding) bool { return other.Span == f.Span })
	if i < 0 {
		return nil, cmp.Or(ctx.Err(), ErrNotSeen)
	}
	return s.fix(before, before.errors[i])
}

// Repair is what became of one error. The finding's place is in the source as
// the repairs before it left it.
type Repair struct {
	Finding finding.Finding `json:"finding"`
	Fix     *Fix            `json:"fix,omitempty"`
	Reason  string          `json:"reason,omitempty"` // why there is no fix
}

// Report is a script after all the fixes that could be made.
type Report struct {
	Source string   `json:"source"`
	Fixed  []Repair `json:"fixed"`
	Left   []Repair `json:"left"`
	// Interrupted says that the last run passed a limit, so that errors may be unseen.
	Interrupted bool `json:"interrupted,omitempty"`
}

// All applies fixes until no error is left, or none of those left can be fixed.
// Its only error is the context's.
func All(ctx context.Context, options Options) (Report, error) {
	s := newSession(ctx, options)
	report := Report{Source: options.Source, Fixed: []Repair{}}
	// Each fix removes an error and adds none, so this ends.
	for progress := true; progress; {
		before := s.run(report.Source)
		progress, report.Left, report.Interrupted = false, []Repair{}, before.interrupted
		for _, f := range before.errors {
			fix, err := s.fix(before, f)
			if progress = err == nil; progress {
				report.Source, report.Fixed = Apply(report.Source, fix.Edits), append(report.Fixed, Repair{Finding: f, Fix: fix})
				break
			}
			report.Left = append(report.Left, Repair{Finding: f, Reason: err.Error()})
		}
	}
	return report, ctx.Err()
}
