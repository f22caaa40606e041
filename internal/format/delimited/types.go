package delimited

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/format/jsonl"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// A column reads the cells at one place in the rows.
type column struct {
	table.Column
	// typ is Null until the column has a value. Int becomes Uint or Float64 when a later cell needs that.
	typ table.Type
	// lists is set if its cells are lists of numbers.
	lists *jsonl.ListReader
}

// agrees reports whether a column can be read as an earlier one is.
func (c *column) agrees(earlier *column) bool {
	hasMarks := c.typ == table.Float64 || c.Grouped
	return c.Name == earlier.Name && (!hasMarks || earlier.typ == table.Text || c.DecimalComma == earlier.DecimalComma && (earlier.Grouped || !c.Grouped))
}

// absorb widens a column to hold the numbers of the same column of a later file.
func (c *column) absorb(later *column) {
	if c.typ == table.Null || c.typ == table.Int && (later.typ == table.Float64 || later.typ == table.Uint) {
		c.typ, c.lists = later.typ, later.lists
	}
}

// evidence is what the first cells of a column allow it to be.
type evidence struct {
	cells                      int
	bools, plain, point, comma int
	// marked is a cell that a decimal point and a decimal comma would read differently.
	marked []byte
}

func weigh(cells [][]byte) (e evidence) {
	e.cells = len(cells)
	for i, cell := range cells {
		if max(e.bools, e.point, e.comma) < i {
			break // It is text.
		}
		_, isBool := parseBool(cell)
		e.bools += count(isBool)
		plain := parsePlain(cell).typ
		isPlain, isMarked := plain != table.Null && plain != table.Text, bytes.ContainsAny(cell, ".,")
		e.plain += count(isPlain)
		e.point += count(isPlain || plain == table.Null && parseLocal(cell, false).typ != table.Null)
		e.comma += count(isPlain && !isMarked || e.comma == i && plain != table.Text && parseLocal(cell, true).typ != table.Null)
		if isMarked && e.marked == nil {
			e.marked = cell
		}
	}
	return e
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// inferTypes gives each column the narrowest type that holds all its cells in these rows.
func (p *Parser) inferTypes(rows []row) {
	all := make([]evidence, len(p.columns))
	hasPoints, hasCommas := false, false
	for i := range all {
		e := weigh(cellsBelow(rows, i))
		all[i] = e
		hasPoints = hasPoints || e.point == e.cells && e.comma < e.cells
		hasCommas = hasCommas || e.comma == e.cells && e.point < e.cells
	}
	for i, e := range all {
		c := p.columns[i]
		fitsPoint, fitsComma := e.point == e.cells, e.comma == e.cells
		isOpen := fitsPoint && fitsComma && e.marked != nil && hasPoints == hasCommas
		c.DecimalComma = fitsComma && (!fitsPoint || hasCommas && !hasPoints)
		switch {
		case e.cells == 0:
		case e.bools == e.cells:
			c.typ = table.Bool
		case isOpen && (e.plain < e.cells || p.dialect.Separator == ';' && !hasPoints):
			c.typ = table.Text
			p.notes = append(p.notes, fmt.Sprintf("%q is read as text, since %s may have a decimal mark or a mark between thousands, "+
				"and no other cell says which. Save the file without marks between thousands, with commas between cells.", c.Name, e.marked))
		case fitsPoint || fitsComma:
			c.typ = table.Int
			c.Grouped = e.plain < e.cells
		default:
			c.typ = table.Text
			p.noteOddCell(c, rows, i)
		}
		c.rehearse(cellsBelow(rows, i))
	}
}

// noteOddCell says why a column is text, if most of its cells are numbers.
func (p *Parser) noteOddCell(c *column, rows []row, place int) {
	var odd *row
	balance := 0
	for i := range rows {
		cells := cellsBelow(rows[i:i+1], place)
		switch {
		case cells == nil:
		case isNumber(cells[0]):
			balance++
		default:
			balance--
			odd = cmp.Or(odd, &rows[i])
		}
		if balance < -judgedRows {
			return
		}
	}
	if odd != nil && balance > 0 {
		p.notes = append(p.notes, fmt.Sprintf("%q is read as text, since %.40q on line %d is not a number.", c.Name, odd.cells[place], odd.line))
	}
}

// rehearse reads the first cells once, so that the column is as wide for the first of them as for the last.
func (c *column) rehearse(cells [][]byte) {
	var scratch table.Batch
	if c.typ == table.Text {
		c.lists = &jsonl.ListReader{}
		for _, cell := range cells {
			if !c.lists.Add(&scratch, &c.Column, cell) {
				c.lists = nil
				return
			}
		}
		return
	}
	for _, cell := range cells {
		c.add(&scratch, cell)
	}
}

// add adds a cell. One that does not suit the column keeps a type of its own, and so never becomes a wrong number.
func (c *column) add(b *table.Batch, cell []byte) {
	trimmed := bytes.TrimSpace(cell)
	switch {
	case isMissing(trimmed):
		b.AddNull(&c.Column)
	case c.lists != nil && c.lists.Add(b, &c.Column, trimmed):
	case c.typ != table.Text && c.addValue(b, trimmed):
	default:
		b.AddString(&c.Column, table.Text, cell)
	}
}

func (c *column) addValue(b *table.Batch, cell []byte) bool {
	if c.typ == table.Bool || c.typ == table.Null {
		truth, isBool := parseBool(cell)
		if isBool {
			b.AddWhole(&c.Column, table.Bool, truth)
			return true
		}
	}
	var n number
	if c.DecimalComma || c.Grouped {
		n = parseLocal(cell, c.DecimalComma)
	} else {
		n = parsePlain(cell)
	}
	switch {
	case n.typ == table.Null || n.typ == table.Text:
		return false
	case n.typ == table.Float64:
		c.typ = table.Float64
		b.AddFloat(&c.Column, n.real)
		return true
	case c.typ == table.Float64 && table.FitsFloat(n.whole, n.typ):
		b.AddFloat(&c.Column, float64(n.whole))
	case c.typ == table.Int && n.typ == table.Uint || c.typ == table.Uint && n.whole >= 0:
		c.typ = table.Uint
		b.AddWhole(&c.Column, table.Uint, n.whole)
	default:
		b.AddWhole(&c.Column, n.typ, n.whole)
	}
	if hasLeadingZero(cell) {
		b.Cells[len(b.Cells)-1].Note = b.AddNote(string(cell))
	}
	return true
}
