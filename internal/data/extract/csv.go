package extract

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// formulaStarts are the characters that start a formula in a spreadsheet, including their
// full-width forms.
const formulaStarts = "=+-@＝＋－＠"

func (w *writer) header() (out []byte) {
	for i, c := range w.columns {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendText(out, []byte(strings.ToValidUTF8(c.title, "\uFFFD")))
	}
	return append(out, '\r', '\n')
}

func (w *writer) appendRow(out []byte, record *flat.Record) (_ []byte, err error) {
	for i, c := range w.columns {
		if i > 0 {
			out = append(out, ',')
		}
		switch e := record.Find(c.name, c.isList); {
		case e == nil:
		case c.isOneText(e):
			out = appendText(out, e.Bytes[0])
		default:
			w.cell, err = c.appendJSON(w.cell[:0], record, e)
			if err != nil {
				return nil, err
			}
			out = appendJSONCell(out, w.cell)
		}
	}
	if len(out) == 0 {
		out = append(out, `""`...) // readers skip a blank line
	}
	return append(out, '\r', '\n'), nil
}

func (c *column) isOneText(e *flat.Entry) bool {
	if e.Cell != nil {
		return len(e.Bytes) == 1 && e.Cell.Depth == 0 && (e.Holds(table.Text) || !c.binary)
	}
	return len(e.Bytes) == 1 && !c.isList && !c.several && !c.binary
}

// appendJSONCell writes a number or a list as JSON has it, and the rest as readers of CSV expect.
func appendJSONCell(out, value []byte) []byte {
	switch {
	case string(value) == "null":
		return out
	case value[0] == '"': // not finite
		return append(out, value[1:len(value)-1]...)
	case value[0] == '{':
		return append(append(out, "base64:"...), value[len(base64Start):len(value)-len(base64End)]...)
	case value[0] == '[':
		return appendQuoted(out, "", value)
	}
	return append(out, value...)
}

// TextCell returns text as one cell of a CSV file, which a spreadsheet shows and does not run.
func TextCell(text string) string { return string(appendText(nil, []byte(text))) }

// appendText appends text as a cell, with an apostrophe in front if a spreadsheet would run it as a
// formula.
func appendText(out, text []byte) []byte {
	first, _ := utf8.DecodeRune(bytes.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }))
	switch {
	case strings.ContainsRune(formulaStarts, first) || len(text) > 0 && (text[0] == '\t' || text[0] == '\r'):
		return appendQuoted(out, "'", text)
	case len(text) == 0 || bytes.ContainsAny(text, ",;\"\t\r\n"):
		return appendQuoted(out, "", text)
	}
	return append(out, text...)
}

func appendQuoted(out []byte, prefix string, text []byte) []byte {
	out = append(append(out, '"'), prefix...)
	for _, b := range text {
		out = append(out, b)
		if b == '"' {
			out = append(out, '"')
		}
	}
	return append(out, '"')
}
