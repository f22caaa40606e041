package script

import (
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/plot"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Describe puts a line's value into words.
func (l Line) Describe() string {
	parts := make([]string, len(l.Tensors))
	for i, part := range l.Tensors {
		parts[i] = strings.TrimSpace(part.Path.String() + " " + DescribeTensor(part.Tensor))
		if part.Traced != "" {
			parts[i] += " (traced as " + part.Traced + ")"
		}
	}
	text := l.Text + strings.Join(parts, "; ")
	if l.Times > 1 {
		text += fmt.Sprintf(" (first of %d)", l.Times)
	}
	if l.Once {
		text += " (once, while tracing)"
	}
	return text
}

// listedValues is the size of the largest tensor whose values are printed, and
// listedBytes how much of a string is.
const listedValues, listedBytes = 12, 60

// DescribeTensor gives the dtype and shape, and the values or their range.
func DescribeTensor(t *tensor.Tensor) string {
	switch {
	case t == nil:
		return "could not be computed"
	case t.DType() == tensor.String:
		items := make([]string, min(t.Size(), listedValues))
		for i := range items {
			if s := t.Strings()[i]; len(s) > listedBytes {
				items[i] = fmt.Sprintf("%q... (%d bytes)", s[:listedBytes/2], len(s))
			} else {
				items[i] = fmt.Sprintf("%q", s)
			}
		}
		if t.Size() > len(items) {
			items = append(items, "...")
		}
		return t.String() + " " + strings.Join(items, " ")
	case t.DType() == tensor.Variant:
		return t.String()
	case t.Size() <= listedValues && !t.DType().IsComplex():
		return t.String() + " " + strings.Join(strings.Fields(t.Summary(-1)), " ")
	}
	return t.String() + " " + describeRange(t)
}

// describeRange gives the statistics of a numeric tensor, or of a complex one's magnitudes.
func describeRange(t *tensor.Tensor) string {
	prefix := ""
	if t.DType().IsComplex() {
		t, prefix = tensor.Magnitude(t), "magnitude "
	}
	stats := plot.Statistics(t)
	return fmt.Sprintf("%smin %s, max %s, mean %s, %d NaN", prefix, stats.Min, stats.Max, stats.Mean, stats.NaN)
}
