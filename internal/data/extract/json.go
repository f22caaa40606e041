package extract

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func (w *writer) appendObject(out []byte, record *flat.Record) (_ []byte, err error) {
	out = append(out, '{')
	for _, c := range w.columns {
		e := record.Find(c.name, c.isList)
		if e == nil {
			continue
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out, err = c.appendJSON(append(AppendString(out, []byte(c.title)), ':'), record, e)
		if err != nil {
			return nil, err
		}
	}
	return append(out, '}', '\n'), nil
}

func (c *column) appendJSON(out []byte, record *flat.Record, e *flat.Entry) ([]byte, error) {
	switch {
	case e.IsList:
		return appendList(out, len(e.Steps), func(out []byte, i int) []byte { return c.appendFeature(out, &e.Steps[i]) }), nil
	case e.Cell != nil:
		return c.appendCell(out, record.Row, e), nil
	case !e.Unstored:
		return c.appendFeature(out, &e.Feature), nil
	}
	file, row, err := unstored(record, e)
	if row != nil {
		return appendTensor(out, row), err
	}
	return appendBase64(out, file), err
}

func (c *column) appendFeature(out []byte, f *tfrecord.Feature) []byte {
	value := func(out []byte, i int) []byte {
		switch {
		case f.Kind == tfrecord.Int64List:
			return strconv.AppendInt(out, f.Int64s[i], 10)
		case f.Kind == tfrecord.FloatList:
			return appendReal(out, float64(f.Floats[i]), 32)
		case c.binary:
			return appendBase64(out, f.Bytes[i])
		}
		return AppendString(out, f.Bytes[i])
	}
	switch {
	case c.several && f.Kind != tfrecord.NoKind:
		return appendList(out, f.Len(), value)
	case f.Len() == 0:
		return append(out, "null"...)
	}
	return value(out, 0)
}

// appendCell writes a cell of a table exactly, with the lists and the nulls that it has.
func (c *column) appendCell(out []byte, row table.Row, e *flat.Entry) []byte {
	value := func(out []byte, i int) []byte {
		switch {
		case e.Cell.Column.Logical != "" && e.Cell.Note != 0: // a decimal with more digits than a float64 has
			return append(out, row.Note(e.Cell)...)
		case e.Holds(table.Float64):
			return appendReal(out, e.Float64s[i], 64)
		case e.Holds(table.Float32):
			return appendReal(out, float64(e.Floats[i]), 32)
		case e.Holds(table.Bool):
			return strconv.AppendBool(out, e.Int64s[i] != 0)
		case e.Holds(table.Uint):
			return strconv.AppendUint(out, uint64(e.Int64s[i]), 10)
		case e.Holds(table.Int):
			return strconv.AppendInt(out, e.Int64s[i], 10)
		case c.binary && e.Holds(table.Bytes):
			return appendBase64(out, e.Bytes[i])
		}
		return AppendString(out, e.Bytes[i])
	}
	switch outline := row.Outline(e.Cell); {
	case e.Cell.IsMissing():
		return append(out, "null"...)
	case outline != nil:
		return outline.AppendJSON(out, value)
	case e.Cell.Depth > 0:
		return appendList(out, e.Len(), value)
	}
	return value(out, 0)
}

func appendList(out []byte, count int, appendItem func(out []byte, i int) []byte) []byte {
	out = append(out, '[')
	for i := range count {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, i)
	}
	return append(out, ']')
}

func appendTensor(out []byte, t *tensor.Tensor) []byte {
	if t.Rank() > 1 {
		return appendList(out, t.Dim(0), func(out []byte, i int) []byte { return appendTensor(out, t.Row(i)) })
	}
	dtype := t.DType()
	value := func(out []byte, i int) []byte {
		switch {
		case dtype == tensor.String:
			return AppendString(out, []byte(t.Strings()[i]))
		case dtype == tensor.Bool:
			return strconv.AppendBool(out, t.Float(i) != 0)
		case dtype == tensor.Uint64:
			return strconv.AppendUint(out, tensor.Data[uint64](t)[i], 10)
		case dtype.IsInteger():
			return strconv.AppendInt(out, int64(t.Int(i)), 10)
		case dtype.IsComplex():
			z := t.Flat().Row(i).Complexes()[0]
			return appendList(out, 2, func(out []byte, part int) []byte {
				return appendReal(out, [2]float64{real(z), imag(z)}[part], 4*dtype.Size())
			})
		}
		return appendReal(out, t.Float(i), max(32, 8*dtype.Size()))
	}
	if t.Rank() == 0 {
		return value(out, 0)
	}
	return appendList(out, t.Size(), value)
}

const base64Start, base64End = `{"base64":"`, `"}`

func appendBase64(out, data []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(out, base64Start...), data), base64End...)
}

// appendReal writes a whole-number float with a decimal point, so that it is read back as a float.
func appendReal(out []byte, x float64, bits int) []byte {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.AppendFloat(out, x, 'f', 1, bits)
	}
	return AppendFloat(out, x, bits)
}

// AppendFloat writes a float as JSON. NaN and the infinities become strings, as in protobuf's JSON
// mapping.
func AppendFloat(out []byte, x float64, bits int) []byte {
	switch {
	case math.IsNaN(x):
		return append(out, `"NaN"`...)
	case math.IsInf(x, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(x, -1):
		return append(out, `"-Infinity"`...)
	case x == 0 && math.Signbit(x):
		return append(out, "-0.0"...) // many parsers read -0 as the integer 0
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.AppendFloat(out, x, 'f', -1, bits)
	}
	return strconv.AppendFloat(out, x, 'g', -1, bits)
}

// AppendString writes text as a JSON string. It escapes whatever a terminal would act on or a
// reader could take for the end of a line.
func AppendString(out, text []byte) []byte {
	out = append(out, '"')
	for _, r := range string(text) {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r < ' ' || r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
