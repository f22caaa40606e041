package parquet

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// maxCellValues is how many values and nulls one cell may have. A few bytes of runs can state any number.
const maxCellValues = 1 << 26

// fill makes every stride-th cell from count rows of the chunk. Damage is no error: it makes cells Lost.
func (c *chunk) fill(b *table.Batch, cells []table.Cell, stride int, first int64, count int) error {
	for i := 0; i < count; {
		row := first + int64(i)
		var lost lostRows
		if at := slices.IndexFunc(c.lost, func(l lostRows) bool { return l.from <= row && row < l.end }); at >= 0 {
			lost = c.lost[at]
		} else {
			err := c.readCell(b, &cells[i*stride], row)
			if err == nil {
				i++
				continue
			} else if !isFault(err) {
				return err
			}
			lost = c.lose(row, err)
		}
		note := b.AddNote(lost.cause.Error())
		for ; i < count && first+int64(i) < lost.end; i++ {
			cells[i*stride] = table.Cell{Column: &c.leaf.Column, Type: table.Lost, Note: note}
		}
	}
	return nil
}

func (c *chunk) readCell(b *table.Batch, cell *table.Cell, row int64) error {
	if err := c.seek(row); err != nil {
		return err
	}
	c.row++
	leaf := c.leaf
	*cell = table.Cell{Column: &leaf.Column, Type: leaf.Type, Depth: uint8(len(leaf.lists))}
	cell.Values.From = b.Count(leaf.Type)
	start := len(b.Outlines)
	// open holds the place in the outline of each list that the last entry was in.
	open := make([]int, 0, 8)
	for more := true; more; {
		var err error
		open, err = c.readEntry(b, cell, open)
		if err == nil {
			more, err = c.continues()
		}
		if err != nil {
			return err
		}
		if len(b.Outlines)-start > maxCellValues {
			return tensor.Errorf(tensor.TooLarge, "a cell has more than the limit of %d values", maxCellValues)
		}
	}
	cell.Values.To = b.Count(leaf.Type)
	if b.Outlines[start] <= table.NullPart {
		// The outline stays, since its level says which of the structs around the value is the null one.
		*cell = table.Cell{Column: cell.Column, Outline: table.Span{From: int32(start), To: int32(start + 1)}}
		return nil
	}
	b.EndOutline(cell, start)
	return nil
}

// readEntry adds the next value, null or empty list to the outline, with the lists that start at it.
func (c *chunk) readEntry(b *table.Batch, cell *table.Cell, open []int) ([]int, error) {
	repetition, definition, lists := c.repetition(), c.definition(), c.leaf.lists
	c.level++
	if repetition > len(open) || repetition > 0 && definition < lists[repetition-1] {
		return nil, media.Parquet.Damaged(c.current.offset, "the page's levels go on with a list that has not started")
	}
	open = open[:repetition]
	if repetition > 0 {
		b.Outlines[open[repetition-1]]++
	}
	for len(open) < len(lists) && definition >= lists[len(open)] {
		open = append(open, len(b.Outlines))
		b.Outlines = append(b.Outlines, 1)
	}
	switch {
	case len(open) < len(lists) && definition == lists[len(open)]-1:
		b.Outlines = append(b.Outlines, 0)
	case definition < c.leaf.MaxDefinition:
		b.Outlines = append(b.Outlines, int32(table.NullPart-definition))
	default:
		data, err := c.nextValue()
		if err != nil {
			return nil, err
		}
		b.Outlines = append(b.Outlines, table.ValuePart)
		c.leaf.appendValue(b, cell, data)
	}
	return open, nil
}
