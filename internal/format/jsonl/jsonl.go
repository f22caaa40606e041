// Package jsonl reads JSON Lines as a table.
//
//   - jsonl.go: the Parser of lines.
//   - syntax.go: one line as a tree; cells.go: that tree as the cells of a row.
package jsonl

import (
	"bytes"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// ValueColumn is the column of a line that is not an object.
const ValueColumn = "value"

// WholeLine is the Logical type of that column.
const WholeLine = "whole line"

// maxOutline is how many parts the nested cells of one line may have in all. A list of objects that each have
// keys of their own needs the square of its length.
const maxOutline = 1 << 26

// Parser is a table.Parser.
type Parser struct {
	scanner
	root    *field
	fields  int
	names   map[string]bool
	columns []*table.Column

	serial  int64
	present []*field
	members map[int32]map[string]int32
}

// New returns the parser of a file. It learns which columns hold fractions from the sample, which is the file's start.
func New(sample []byte, isWhole bool) *Parser {
	p := &Parser{root: &field{children: map[string]*field{}}, names: map[string]bool{}, members: map[int32]map[string]int32{}}
	p.Parse(&table.Window{Data: sample, IsLast: isWhole}, &table.Batch{})
	return p
}

// StartsLines reports whether text starts with a line that is a whole object, and goes on with another.
// That tells JSON Lines from a JSON document.
func StartsLines(text []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	var s scanner
	return bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{")) && s.parse(first) == nil && s.nodes[0].kind == object
}

// Start returns the place of the first row.
func (*Parser) Start() (offset int, line int64) { return 0, 1 }

// Columns returns the columns that have had a value, in order of appearance.
func (p *Parser) Columns() []*table.Column { return p.columns }

// Notes returns nothing, since JSON leaves nothing to assume.
func (*Parser) Notes() []string { return nil }

// Parse adds the whole lines of a window to a batch.
func (p *Parser) Parse(w *table.Window, into *table.Batch) {
	for len(w.Data) > 0 {
		line, rest, found := bytes.Cut(w.Data, []byte("\n"))
		if !found && !w.IsLast {
			return
		}
		if len(bytes.TrimSpace(line)) > 0 {
			p.addLine(w, into, line)
		}
		w.Data = rest
		w.Line++
	}
}

func (p *Parser) wholeLine() *field {
	isNew := p.root.children[ValueColumn] == nil
	f := p.child(p.root, []byte(ValueColumn))
	if f != nil && isNew {
		f.Logical = WholeLine
	}
	return f
}

func (p *Parser) addLine(w *table.Window, b *table.Batch, line []byte) {
	if !utf8.Valid(line) {
		w.Fail(w.Line, table.NotUTF8)
		return
	}
	err := p.parse(line)
	if err != nil {
		w.Fail(w.Line, "is not JSON, and is left out: %v", err)
		return
	}
	p.serial++
	p.present = p.present[:0]
	clear(p.members)
	top, skipped := p.root, 0
	if p.nodes[0].kind != object {
		top, skipped = p.wholeLine(), 1
	}
	if top == nil || !p.survey(0, top) {
		w.Fail(w.Line, "is left out: it has new keys, and the limit is %d different ones", table.MaxColumns)
		return
	}
	cells, outlines := len(b.Cells), len(b.Outlines)
	for _, f := range p.present {
		t := f.cellType()
		if t == table.Null {
			t = f.latest // for an empty list
		}
		f.latest = t
		if !f.isListed && t != table.Null {
			f.isListed = true
			p.columns = append(p.columns, &f.Column)
		}
		p.addCell(b, &f.Column, t, 0, f.Path[skipped:])
		if len(b.Outlines)-outlines > maxOutline {
			b.Cells, b.Outlines = b.Cells[:cells], b.Outlines[:outlines]
			w.Fail(w.Line, "is left out: as columns, its lists pass the limit of %d items", maxOutline)
			return
		}
	}
	b.EndLine(w.Line)
}
