package plot

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

const (
	tableRows    = 32
	tableColumns = 16
	listLength   = 128
	cellBytes    = 400
	briefValues  = 12
)

func (d *drawing) table(at []int) *protocol.Table {
	table := &protocol.Table{Rank: min(len(spread(d.Tensor.Shape())), 2)}
	if d.Tensor.Size() == 0 {
		return table
	}
	view := section(d.Tensor, at, d.layout.y, d.layout.x)
	rows, columns := min(view.Shape[0], tableRows), min(view.Shape[1], tableColumns)
	if table.Rank < 2 {
		columns = min(view.Shape[1], listLength)
	}
	if table.Rank < 2 && columns < view.Shape[1] {
		d.note("The first %d of %d values.", columns, view.Shape[1])
	} else if rows < view.Shape[0] || columns < view.Shape[1] {
		d.note("The first %d × %d of %d × %d values.", rows, columns, view.Shape[0], view.Shape[1])
	}
	corner := d.Tensor.Read(view.Narrow(0, 0, rows, 1).Narrow(1, 0, columns, 1))
	for y := range rows {
		table.Rows = append(table.Rows, texts(corner.Row(y)))
	}
	return table
}

// brief lists the first values of a tensor.
func brief(t *tensor.Tensor) string {
	text := strings.Join(texts(t.Flat().Rows(0, min(t.Size(), briefValues))), ", ")
	if t.Size() > briefValues {
		text += ", … (" + protocol.Grouped(int64(t.Size())) + ")"
	}
	return text
}

// texts formats each value of a vector.
func texts(t *tensor.Tensor) []string {
	out := make([]string, t.Size())
	for i := range out {
		one := t.Rows(i, i+1)
		switch dtype := t.DType(); {
		case dtype == tensor.String:
			out[i] = Quote(one.Strings()[0], cellBytes)
		case dtype == tensor.Variant:
			out[i] = "<variant>"
		case dtype == tensor.Bool:
			out[i] = [...]string{"False", "True"}[one.Int(0)]
		case dtype.IsComplex():
			z := one.Complexes()[0]
			parts := numbers(tensor.FromFloats(dtype.Real(), []float64{real(z), imag(z)}, 2))
			out[i] = strings.Replace(parts.Text(0)+"+"+parts.Text(1)+"j", "+-", "-", 1)
		default:
			out[i] = numbers(one).Text(0)
		}
	}
	return out
}

// Quote shows the first limit bytes of a string in quotes, with whatever would not print escaped.
func Quote(s string, limit int) string {
	head, cut := Clip(s, limit)
	if cut {
		return strconv.Quote(head) + "… (" + protocol.ByteSize(int64(len(s))) + ")"
	}
	return strconv.Quote(head)
}

// Clip returns at most limit bytes of s without splitting a character, and whether it left any out.
func Clip(s string, limit int) (head string, cut bool) {
	if len(s) <= limit {
		return s, false
	}
	for back := 1; back < utf8.UTFMax && limit > 0 && !utf8.RuneStart(s[limit]); back++ {
		limit--
	}
	return s[:limit], true
}
