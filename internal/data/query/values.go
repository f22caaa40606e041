package query

import (
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// functions are what an expression has beside Python's builtins.
var functions = func() map[string]python.Value {
	all := map[string]python.Value{
		"raw":  python.NewBuiltin("raw(value, /)", rawBytes),
		"mean": python.NewBuiltin("mean(values, /)", mean),
	}
	for name := range forms { // the binder has already given their argument its form
		all[name] = python.NewBuiltin(name+"(feature, /)", func(c *python.Call) python.Value { return c.At(0) })
	}
	return all
}()

func rawBytes(c *python.Call) python.Value {
	switch v := c.At(0).(type) {
	case python.Str:
		return python.Bytes(v)
	case python.Bytes, missing:
		return v
	case *content:
		if v.field.Items() == 0 {
			return missing{}
		}
		return python.Bytes(v.field.Stored.Bytes[0])
	default:
		python.Raise(python.TypeError, "raw() takes a string, a picture or a sound, not %s", python.TypeName(v))
		return nil
	}
}

func mean(c *python.Call) python.Value {
	sum, count := 0.0, 0.0
	for value := range c.Iterate(c.At(0)) {
		sum, count = sum+c.ToFloat(value), count+1
	}
	if count == 0 {
		return missing{}
	}
	return python.Float(sum / count)
}

func absentValue(f form) python.Value {
	switch f {
	case optional:
		return python.None
	case asValues, asNumbers, asSteps, asKinds:
		return python.NewList()
	}
	return missing{}
}

func featureValue(t *python.Thread, record *flat.Record, e *flat.Entry, f form) python.Value {
	switch f {
	case asKinds:
		kinds := []string{e.Kind.String()}
		for _, step := range e.Steps {
			kinds = append(kinds, step.Kind.String())
		}
		return python.NewSet(t, python.StrList(kinds).Items...)
	case asSteps:
		steps := python.NewList()
		for i := range e.Steps {
			steps.Items = append(steps.Items, python.NewList(storedValues(&e.Steps[i])...))
		}
		return steps
	}
	class, field := record.Content(e)
	if f == asInfo && field == nil {
		field = &catalog.Field{Class: class, Stored: e.Feature}
	}
	switch {
	case f == asInfo:
		return &content{*field}
	case field != nil && (e.Unstored || e.Kind == tfrecord.BytesList) && (!e.IsList || field.Encoding != catalog.Raw):
		return decodedValue(*field, f)
	}
	values := entryValues(e)
	switch {
	case e.Cell != nil && e.Cell.Depth > 0 && len(values) != 1: // A table tells an empty list from a null.
	case len(values) == 0 && f == plain:
		return missing{}
	case len(values) == 1 && (f == plain || f == optional || f == sequence && e.Kind == tfrecord.BytesList) && !e.IsList:
		return values[0]
	}
	return python.NewList(values...)
}

// entryValues is like storedValues, and exact for the cells of a table.
func entryValues(e *flat.Entry) []python.Value {
	if !e.Holds(table.Float64) && !e.Holds(table.Bool) && !e.Holds(table.Uint) {
		return storedValues(&e.Feature)
	}
	values := make([]python.Value, 0, e.Len())
	for _, x := range e.Float64s {
		values = append(values, python.Float(x))
	}
	for _, n := range e.Int64s {
		if e.Holds(table.Bool) {
			values = append(values, python.Bool(n != 0))
		} else {
			values = append(values, numpy.Item(tensor.Scalar(uint64(n)), 0))
		}
	}
	return values
}

func storedValues(f *tfrecord.Feature) []python.Value {
	values := make([]python.Value, 0, f.Len())
	for _, data := range f.Bytes {
		if utf8.Valid(data) {
			values = append(values, python.Str(data))
		} else {
			values = append(values, python.Bytes(data))
		}
	}
	for _, x := range f.Floats {
		values = append(values, python.Float(spell.Decimal(x)))
	}
	for _, n := range f.Int64s {
		values = append(values, python.Int(n))
	}
	return values
}

// decodedValue returns the Python value of an image, an audio clip, a tensor or a row of an array.
func decodedValue(field catalog.Field, f form) python.Value {
	whole := &content{field}
	isRow := field.Encoding == "" && field.Err == nil
	switch {
	case f == asNumbers || isRow && (f == asValues || f == sequence && tensor.Product(field.Shape) == 1):
		numbers := python.NewList()
		for _, item := range whole.items() {
			numbers.Items = append(numbers.Items, numbersOf(item.(*content).decode())...)
		}
		return numbers
	case isRow && tensor.Product(field.Shape) == 1:
		return numbersOf(whole.decode())[0]
	case isRow:
		return numpy.Wrap(whole.decode())
	case f == asValues || field.Items() > 1:
		return python.NewList(whole.items()...)
	}
	return whole
}

func numbersOf(t *tensor.Tensor) []python.Value {
	values := make([]python.Value, t.Size())
	for i := range values {
		if dtype := t.DType(); dtype.IsFloat() && dtype != tensor.Float64 {
			values[i] = python.Float(spell.Decimal(float32(t.Float(i))))
		} else {
			values[i] = numpy.Item(t, i)
		}
	}
	return values
}
