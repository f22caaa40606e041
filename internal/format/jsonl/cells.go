package jsonl

import (
	"slices"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// A field is a key of the objects at one place in the rows. Lists on the way to it do not count.
type field struct {
	table.Column
	key      string
	children map[string]*field
	isListed bool // among the parser's columns
	// number is Float64 once the column has had a fraction, and Uint once it has had an integer beyond int64.
	number table.Type
	// latest is the type of its last values.
	latest table.Type
	// ordered lists the children in order of appearance.
	ordered []*field

	// The rest is about the line that is being read.
	line    int64
	types   uint16 // a bit for each type among its values
	inexact bool   // it has an integer that a float64 would round
	signed  bool   // it has a negative integer
}

func (p *Parser) child(parent *field, key []byte) *field {
	f := parent.children[string(key)]
	if f != nil || p.fields == table.MaxColumns {
		return f
	}
	p.fields++
	f = &field{key: string(key), children: map[string]*field{}}
	f.Path = append(slices.Clone(parent.Path), f.key)
	name := f.key
	if parent != p.root {
		name = parent.Name + "/" + name
	}
	// A key may have a slash of its own.
	f.Name = name
	for i := 1; p.names[f.Name]; i++ {
		f.Name = name + "." + strconv.Itoa(i)
	}
	p.names[f.Name] = true
	parent.children[f.key] = f
	parent.ordered = append(parent.ordered, f)
	return f
}

// survey notes which fields have values in a node, and of what types. It fails if there are too many fields.
func (p *Parser) survey(at int32, f *field) bool {
	n := &p.nodes[at]
	// An empty or null value says nothing where other rows have objects.
	if n.kind == scalar && n.typ != table.Null || n.kind != object && n.end == at+1 && len(f.children) == 0 {
		p.note(n, f)
	} else if n.kind == list && n.end == at+1 {
		p.noteLeaves(n, f)
	}
	for child := at + 1; child < n.end; child = p.nodes[child].end {
		inner := f
		if n.kind == object {
			inner = p.child(f, p.nodes[child].key)
		}
		if inner == nil || !p.survey(child, inner) {
			return false
		}
	}
	return true
}

// noteLeaves gives an empty list to each column of a list of objects.
func (p *Parser) noteLeaves(empty *node, f *field) {
	if f.isListed {
		p.note(empty, f)
	}
	for _, child := range f.ordered {
		p.noteLeaves(empty, child)
	}
}

func (p *Parser) note(n *node, f *field) {
	if f.line != p.serial {
		f.line, f.types, f.inexact, f.signed = p.serial, 0, false, false
		p.present = append(p.present, f)
	}
	if n.typ == table.Null {
		return
	}
	f.types |= 1 << n.typ
	if n.typ == table.Int || n.typ == table.Uint {
		f.inexact = f.inexact || !table.FitsFloat(n.whole, n.typ)
		f.signed = f.signed || n.typ == table.Int && n.whole < 0
	}
}

// cellType returns the one type that holds all of a field's values in this line without changing any.
func (f *field) cellType() table.Type {
	const wholes, numbers = 1<<table.Int | 1<<table.Uint, 1<<table.Int | 1<<table.Uint | 1<<table.Float64
	hasFloat, hasUint := f.types&(1<<table.Float64) != 0, f.types&(1<<table.Uint) != 0
	switch {
	case f.types == 0:
		return table.Null
	case f.types == 1<<table.Bool:
		return table.Bool
	case f.types&^numbers != 0:
		return table.Text
	case (hasFloat || f.number == table.Float64) && !f.inexact:
		f.number = table.Float64
		return table.Float64
	case f.types&^wholes != 0 || hasUint && f.signed:
		return table.Text
	case (hasUint || f.number == table.Uint) && !f.signed:
		f.number = table.Uint
		return table.Uint
	}
	return table.Int
}

// addCell adds the values of a field within a node, which path leads to.
func (p *Parser) addCell(b *table.Batch, column *table.Column, t table.Type, at int32, path []any) {
	cell := table.Cell{Column: column, Type: t}
	cell.Values.From = b.Count(t)
	outline := len(b.Outlines)
	p.gather(b, &cell, at, path, 0)
	cell.Values.To = b.Count(t)
	if cell.Depth == 0 && cell.Values.Len() == 0 {
		cell.Type = table.Null
		b.Outlines = b.Outlines[:outline]
	} else {
		b.EndOutline(&cell, outline)
	}
	b.Cells = append(b.Cells, cell)
}

func (p *Parser) gather(b *table.Batch, cell *table.Cell, at int32, path []any, depth uint8) {
	n := &p.nodes[at]
	switch {
	case n.kind == list:
		cell.Depth = max(cell.Depth, depth+1)
		length := len(b.Outlines)
		b.Outlines = append(b.Outlines, 0)
		for child := at + 1; child < n.end; child = p.nodes[child].end {
			b.Outlines[length]++
			p.gather(b, cell, child, path, depth+1)
		}
	case n.kind == object && len(path) > 0:
		if child := p.member(at, path[0].(string)); child > 0 {
			p.gather(b, cell, child, path[1:], depth)
			return
		}
		b.Outlines = append(b.Outlines, table.NullPart)
	case n.typ == table.Null || len(path) > 0:
		b.Outlines = append(b.Outlines, table.NullPart)
	default:
		b.Outlines = append(b.Outlines, table.ValuePart)
		appendValue(b, cell.Type, n)
	}
}

// member returns the value of an object's key, or 0. Of equal keys the last counts, as in Python.
func (p *Parser) member(at int32, key string) (found int32) {
	const few = 32
	if p.nodes[at].end-at > few {
		return p.membersOf(at)[key]
	}
	for child := at + 1; child < p.nodes[at].end; child = p.nodes[child].end {
		if string(p.nodes[child].key) == key {
			found = child
		}
	}
	return found
}

// membersOf indexes a large object, so that finding all its keys does not take quadratic time.
func (p *Parser) membersOf(at int32) map[string]int32 {
	if p.members[at] == nil {
		p.members[at] = map[string]int32{}
		for child := at + 1; child < p.nodes[at].end; child = p.nodes[child].end {
			p.members[at][string(p.nodes[child].key)] = child
		}
	}
	return p.members[at]
}

func appendValue(b *table.Batch, t table.Type, n *node) {
	switch {
	case t.IsWhole():
		b.Ints = append(b.Ints, n.whole)
	case t == table.Text:
		b.Strings = append(b.Strings, n.text)
	case n.typ == table.Float64:
		b.AppendFloat(n.real)
	default:
		b.AppendFloat(float64(n.whole))
	}
}

// A ListReader reads lists of numbers that are written as JSON, as in the cells of some CSV files.
type ListReader struct {
	parser Parser
	field  field
}

// Add adds a cell to the batch, if text is such a list.
func (r *ListReader) Add(b *table.Batch, column *table.Column, text []byte) bool {
	p := &r.parser
	if len(text) == 0 || text[0] != '[' || p.parse(text) != nil {
		return false
	}
	if slices.ContainsFunc(p.nodes, func(n node) bool { return n.kind == object || n.typ == table.Text || n.typ == table.Bool }) {
		return false
	}
	p.serial++
	p.present = p.present[:0]
	p.survey(0, &r.field)
	p.addCell(b, column, r.field.cellType(), 0, nil)
	return true
}
