package table

import (
	"bytes"
	"slices"
	"strconv"
)

// Row is one row of a batch. A column that it has no cell for is missing.
type Row struct {
	Batch *Batch
	Cells []Cell
}

// Find returns the cell of a column, or nil if that is missing.
func (r Row) Find(name string) *Cell {
	for i := range r.Cells {
		if cell := &r.Cells[i]; cell.Column.Name == name && !cell.IsMissing() {
			return cell
		}
	}
	return nil
}

func part[T any](items []T, s Span) []T { return items[s.From:s.To:s.To] }

// Ints returns the values of a Bool, Int or Uint cell.
func (r Row) Ints(c *Cell) []int64 { return part(r.Batch.Ints, c.Values) }

// Floats returns the values of a Float32 or Float64 cell.
func (r Row) Floats(c *Cell) []float64 { return part(r.Batch.Floats, c.Values) }

// Singles returns Floats, rounded to float32.
func (r Row) Singles(c *Cell) []float32 { return part(r.Batch.Singles, c.Values) }

// Strings returns the values of a Text or Bytes cell.
func (r Row) Strings(c *Cell) [][]byte { return part(r.Batch.Strings, c.Values) }

// Outline returns how the values of a cell are nested, or nil for one value or a plain list.
func (r Row) Outline(c *Cell) Outline {
	if c.Outline.Len() == 0 {
		return nil
	}
	return part(r.Batch.Outlines, c.Outline)
}

// Note returns how a number was spelled if that had leading zeros or more digits than a float64 has, or why a cell is Lost.
func (r Row) Note(c *Cell) string {
	if c.Note == 0 {
		return ""
	}
	return r.Batch.Notes[c.Note-1]
}

// Text spells the i-th value of a cell. A number that was written as 007 stays so.
func (r Row) Text(c *Cell, i int) string {
	switch {
	case c.Note != 0:
		return r.Note(c)
	case c.Type == Bool:
		return strconv.FormatBool(r.Ints(c)[i] != 0)
	case c.Type == Int:
		return strconv.FormatInt(r.Ints(c)[i], 10)
	case c.Type == Uint:
		return strconv.FormatUint(uint64(r.Ints(c)[i]), 10)
	case c.Type == Float32:
		return strconv.FormatFloat(r.Floats(c)[i], 'g', -1, 32)
	case c.Type == Float64:
		return strconv.FormatFloat(r.Floats(c)[i], 'g', -1, 64)
	}
	return string(r.Strings(c)[i])
}

// Clone returns a copy that holds on to nothing else of the batch or the file.
func (r Row) Clone() Row {
	b := &Batch{Cells: slices.Clone(r.Cells), Ends: []int32{int32(len(r.Cells))}}
	for i := range b.Cells {
		old, cell := &r.Cells[i], &b.Cells[i]
		cell.Values.From = b.Count(cell.Type)
		switch {
		case cell.Type.IsWhole():
			b.Ints = append(b.Ints, r.Ints(old)...)
		case cell.Type.IsFloat():
			b.Floats = append(b.Floats, r.Floats(old)...)
			b.Singles = append(b.Singles, r.Singles(old)...)
		case cell.Type == Text || cell.Type == Bytes:
			for _, data := range r.Strings(old) {
				b.Strings = append(b.Strings, bytes.Clone(data))
			}
		}
		cell.Values.To = b.Count(cell.Type)
		cell.Outline.From = int32(len(b.Outlines))
		b.Outlines = append(b.Outlines, r.Outline(old)...)
		cell.Outline.To = int32(len(b.Outlines))
		if old.Note != 0 {
			cell.Note = b.AddNote(r.Note(old))
		}
	}
	return b.Row(0)
}
