// Package delimited reads CSV and TSV as people save them. The start of a file decides how all of it is read.
//
//   - delimited.go: the Parser of rows; split.go: one row as cells.
//   - dialect.go: finding the separator; header.go: the title and the header.
//   - types.go: the type of each column; numbers.go: the ways to spell a number.
package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// Parser is a table.Parser.
type Parser struct {
	splitter
	dialect Dialect
	start   row
	columns []*column
	notes   []string
}

// New returns the parser of a file that starts with sample. expected is the separator that the file's name suggests.
func New(sample []byte, isWhole bool, expected byte) (*Parser, error) {
	const judgedBytes = 128 << 10
	judged := sample
	if bytes.Count(sample[:min(len(sample), judgedBytes)], []byte("\n")) > judgedRows {
		judged = sample[:min(len(sample), judgedBytes)]
	}
	p := &Parser{splitter: chooseSplitter(judged, isWhole && len(judged) == len(sample), expected), start: row{line: 1}}
	p.dialect = Dialect{Separator: p.separator, Quoted: p.quoted}
	rows, _ := firstRows(p.splitter, sample, isWhole, len(sample))
	if len(rows) == 0 {
		return p, nil
	}
	title := titleRows(rows[:min(len(rows), judgedRows)])
	rows = rows[title:]
	if title > 0 {
		p.notes = append(p.notes, fmt.Sprintf("The table starts on line %d. What is above it is left out.", rows[0].line))
	}
	if len(rows[0].cells) > table.MaxColumns {
		return nil, tensor.Errorf(tensor.TooLarge, "line %d has %s cells; the limit is %s columns",
			rows[0].line, humanize.Grouped(int64(len(rows[0].cells))), humanize.Grouped(table.MaxColumns))
	}
	rows = p.readHeader(sample, rows)
	if last := len(rows) - 1; isWhole && last > 0 && bytes.EqualFold(bytes.TrimSpace(rows[last].cells[0]), []byte("total")) {
		p.notes = append(p.notes, fmt.Sprintf("Line %d looks like a row of totals, and is read as a record.", rows[last].line))
	}
	p.inferTypes(slices.DeleteFunc(rows, func(r row) bool { return filled(r.cells) > len(p.columns) }))
	return p, nil
}

// readHeader makes the columns, and returns the rows that are records.
func (p *Parser) readHeader(sample []byte, rows []row) []row {
	first, judged := rows[0], rows[1:min(len(rows), judgedRows)]
	usual, share := usualWidth(judged)
	width := filled(first.cells)
	for _, r := range judged { // A separator at the end of each line makes no column.
		width = max(width, min(filled(r.cells), len(first.cells)))
	}
	var names []string
	p.start = first
	if len(judged) > 0 && usual == len(first.cells)+1 && share == 1 && filled(judged[0].cells) == usual && isAllText(first, width) {
		// R writes no name above its row names.
		names = columnNames(slices.Insert(first.cells, 0, nil), usual)
	} else if isHeader(first, judged) {
		names = columnNames(first.cells, width)
	}
	if names != nil && !utf8.Valid(bytes.Join(first.cells, nil)) {
		p.notes = append(p.notes, fmt.Sprintf("The header, line %d, %s.", first.line, table.NotUTF8))
	}
	if names == nil {
		p.notes = append(p.notes, fmt.Sprintf("Line %d looks like the lines below it, so it is read as a record, and the columns are numbered.", first.line))
		for i := range width {
			names = append(names, fmt.Sprint("column_", i+1))
		}
	} else {
		size, _ := p.split(sample[first.offset:], true)
		p.start = row{index: first.index + 1, offset: first.offset + size, line: first.line + int64(p.lines)}
		rows = rows[1:]
	}
	for i, name := range names {
		p.columns = append(p.columns, &column{Column: table.Column{Name: name, Path: []any{i}}})
	}
	p.dialect.Skipped, p.dialect.Width = p.start.index, len(names)
	return rows
}

// Follow reports whether a file has the columns of an earlier one, written in the same way. If so, the two
// share their types from then on.
func (p *Parser) Follow(earlier *Parser) bool {
	if p.dialect != earlier.dialect || !slices.EqualFunc(p.columns, earlier.columns, (*column).agrees) {
		return false
	}
	for i, own := range p.columns {
		earlier.columns[i].absorb(own)
	}
	p.columns = earlier.columns
	return true
}

// Dialect returns how the file is written.
func (p *Parser) Dialect() Dialect { return p.dialect }

// Start returns the place of the first row.
func (p *Parser) Start() (offset int, line int64) { return p.start.offset, p.start.line }

// Notes says what was assumed about the file.
func (p *Parser) Notes() []string { return p.notes }

// Columns returns the columns in the file's order.
func (p *Parser) Columns() []*table.Column {
	columns := make([]*table.Column, len(p.columns))
	for i, c := range p.columns {
		columns[i] = &c.Column
	}
	return columns
}

// Parse adds the whole rows of a window to a batch.
func (p *Parser) Parse(w *table.Window, into *table.Batch) {
	isUTF8 := utf8.Valid(w.Data) // If not, each row is tested: the window may only end inside a character.
	for len(w.Data) > 0 {
		size, outcome := p.split(w.Data, w.IsLast)
		switch {
		case outcome == unclosed && (w.IsLast || len(w.Data) >= table.MaxLine):
			w.Fail(w.Line, "has a quote that is never closed, and is left out")
			size, p.lines = len(w.Data), 1
			if end := bytes.IndexAny(w.Data, "\r\n"); end >= 0 {
				size, _ = endOfLine(w.Data, end, true)
			}
		case outcome != complete:
			return
		case !isUTF8 && !utf8.Valid(w.Data[:size]):
			w.Fail(w.Line, table.NotUTF8)
		default:
			p.addRow(w, into)
		}
		w.Data = w.Data[size:]
		w.Line += int64(p.lines)
	}
}

func (p *Parser) addRow(w *table.Window, b *table.Batch) {
	switch count := filled(p.cells); {
	case count == 0:
		return
	case count > len(p.columns):
		w.Fail(w.Line, "has %d cells for %s, and is left out; put quotes around a cell that has a %q in it",
			count, humanize.Counted(int64(len(p.columns)), "column"), p.separator)
		return
	case len(p.cells) < len(p.columns):
		w.Short = append(w.Short, w.Line)
	}
	for i, c := range p.columns[:min(len(p.columns), len(p.cells))] {
		c.add(b, p.cells[i])
	}
	b.EndLine(w.Line)
}
