package table

import "slices"

// An Outline lists the parts of a nested cell in the order that JSON would write them. A number from 0
// up is a list of so many parts, and any other is a ValuePart or a null.
type Outline []int32

const (
	// ValuePart stands for the cell's next value.
	ValuePart = -1
	// NullPart is a null. Parquet subtracts the null's definition level from it.
	NullPart = -2
)

// Nulls counts the nulls inside the cell.
func (o Outline) Nulls() (count int) {
	for _, part := range o {
		if part <= NullPart {
			count++
		}
	}
	return count
}

// Lengths returns the lengths of the lists at each depth, without their nulls. A null in place of a list is left out too.
func (o Outline) Lengths() (lengths [][]int64) {
	at := 0
	var walk func(depth int) (isNull bool)
	walk = func(depth int) bool {
		part := o[at]
		at++
		if part < 0 {
			return part != ValuePart
		}
		if depth == len(lengths) {
			lengths = append(lengths, nil)
		}
		length := int64(0)
		for range part {
			if !walk(depth + 1) {
				length++
			}
		}
		lengths[depth] = append(lengths[depth], length)
		return false
	}
	walk(0)
	return lengths
}

// Shape returns the dimensions of a cell that is a whole array of count values, and otherwise nil.
func (o Outline) Shape(count int) (shape []int) {
	if o.Nulls() > 0 {
		return nil
	}
	size := 1
	for _, level := range o.Lengths() {
		if len(level) != size || slices.Min(level) != slices.Max(level) {
			return nil
		}
		shape = append(shape, int(level[0]))
		size *= int(level[0])
	}
	if size != count {
		return nil
	}
	return shape
}

// AppendJSON writes the cell with its brackets and nulls. appendValue writes its i-th value.
func (o Outline) AppendJSON(out []byte, appendValue func(out []byte, i int) []byte) []byte {
	at, values := 0, 0
	var walk func()
	walk = func() {
		part := o[at]
		at++
		switch {
		case part == ValuePart:
			out = appendValue(out, values)
			values++
		case part < 0:
			out = append(out, "null"...)
		default:
			out = append(out, '[')
			for i := range part {
				if i > 0 {
					out = append(out, ',')
				}
				walk()
			}
			out = append(out, ']')
		}
	}
	walk()
	return out
}

// EndOutline makes Outlines[from:] the outline of a cell, unless that is one value or a plain list.
func (b *Batch) EndOutline(cell *Cell, from int) {
	parts := len(b.Outlines) - from
	if cell.Depth <= 1 && parts == int(cell.Depth)+cell.Values.Len() {
		b.Outlines = b.Outlines[:from]
		return
	}
	cell.Outline = Span{int32(from), int32(len(b.Outlines))}
}
