// Package tflookup binds tf.lookup.
package tflookup

import (
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf/tfstrings"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

// What a column of a text file can be, besides a field's number.
const (
	lineNumber = -1
	wholeLine  = -2
)

var (
	initializerClass = python.NewClass("tensorflow.lookup.KeyValueTensorInitializer").Open()
	textFileClass    = python.NewClass("tensorflow.lookup.TextFileInitializer").Open()
	tableClass       = python.NewClass("tensorflow.lookup.StaticHashTable").Open()
	vocabularyClass  = python.NewClass("tensorflow.lookup.StaticVocabularyTable", tableClass)
)

// table is an initializer, or the table made from one.
type table struct {
	class        *python.Class
	keys, values *tensor.Tensor
	rows         map[string]int // by key, as text
	fallback     *tensor.Tensor
	buckets      int // for the keys that it lacks
}

func (t *table) Type() *python.Class { return t.class }

// IsConstant implements python.Constant.
func (*table) IsConstant() bool { return true }

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	lib.Const("lookup.TextFileIndex.LINE_NUMBER", python.Int(lineNumber))
	lib.Const("lookup.TextFileIndex.WHOLE_LINE", python.Int(wholeLine))
	lib.Class(initializerClass).Constructor("(keys, values, key_dtype=None, value_dtype=None, name=None)", func(c *tf.Call) python.Value {
		keys := c.Known(c.Run.Convert(c.Value("keys"), c.DType("key_dtype")), "keys")
		values := c.Known(c.Run.Convert(c.Value("values"), c.DType("value_dtype")), "values")
		return &table{class: initializerClass, keys: keys, values: values}
	})
	lib.Class(textFileClass).Constructor(`(filename, key_dtype, key_index, value_dtype, value_index, vocab_size=None, delimiter='\t', name=None, value_index_offset=0)`, readTextFile)

	class := lib.Class(tableClass)
	class.Constructor("(initializer, default_value, name=None, experimental_is_anonymous=False)", func(c *tf.Call) python.Value {
		t := newTable(c, tableClass)
		t.fallback = c.Run.Convert(c.Value("default_value"), t.values.DType()).Const()
		if t.fallback == nil || t.fallback.Rank() != 0 {
			python.Raise(python.ValueError, "default_value must be a constant scalar.")
		}
		return t
	})
	lib.Class(vocabularyClass).Constructor("(initializer, num_oov_buckets, lookup_key_dtype=None, name=None, experimental_is_anonymous=False)",
		func(c *tf.Call) python.Value {
			t := newTable(c, vocabularyClass)
			t.buckets = c.Int("num_oov_buckets")
			if t.buckets <= 0 {
				python.Raise(python.ValueError, "`num_oov_buckets` must be > 0.")
			}
			t.fallback = tensor.Scalar(int64(0))
			if t.values.DType() != tensor.Int64 {
				python.Raise(python.TypeError, "Invalid `value_dtype`: expected int64 but got %s.", t.values.DType())
			}
			c.Ignore("lookup_key_dtype")
			return t
		})
	self := func(c *tf.Call) *table { return c.Self.(*table) }
	class.Method("lookup(keys, name=None)", lookup)
	class.Method("__getitem__(keys)", lookup)
	class.Method("size(name=None)", func(c *tf.Call) python.Value {
		return tf.Wrap(ops.Dynamic(c.Run.Const(tensor.Scalar(int64(len(self(c).rows) + self(c).buckets)))))
	})
	class.Method("export(name=None)", func(c *tf.Call) python.Value {
		return python.Tuple{tf.Wrap(c.Run.Const(self(c).keys)), tf.Wrap(c.Run.Const(self(c).values))}
	})
	class.Property("key_dtype", func(c *tf.Call) python.Value { return tf.DType(self(c).keys.DType()) })
	class.Property("value_dtype", func(c *tf.Call) python.Value { return tf.DType(self(c).values.DType()) })
}

// texts returns strings as they are, and integers in decimal.
func texts(keys *tensor.Tensor) []string {
	if keys.DType() == tensor.String {
		return keys.Strings()
	}
	all := make([]string, keys.Size())
	for i, key := range keys.Ints() {
		all[i] = strconv.Itoa(key)
	}
	return all
}

func newTable(c *tf.Call, class *python.Class) *table {
	c.Ignore("experimental_is_anonymous")
	from, ok := python.MustKnow(c.Value("initializer")).(*table)
	if !ok || from.rows != nil {
		python.Unsupported("a %s as the initializer of a lookup table", python.TypeName(c.Value("initializer")))
	}
	if dtype := from.keys.DType(); dtype != tensor.String && !ops.IsIndex(dtype) {
		tensor.FailWith(tensor.NotFound, "A lookup table's keys must be strings, int32 or int64, not %s.", dtype)
	}
	if from.keys.Rank() != 1 || from.values.Rank() != 1 || from.keys.Size() != from.values.Size() {
		tensor.Fail("Keys and values must be vectors of the same size, but are %s and %s.", from.keys, from.values)
	}
	t := &table{class: class, keys: from.keys, values: from.values, rows: make(map[string]int, from.keys.Size())}
	order := tensor.Order(t.values, t.values)
	for row, key := range texts(t.keys) {
		if earlier, seen := t.rows[key]; seen && order(earlier, row) != 0 {
			tensor.FailWith(tensor.FailedPrecondition, "HashTable has different value for same key. Key %s has %s and trying to add value %s",
				key, t.values.Row(earlier).Summary(0), t.values.Row(row).Summary(0))
		}
		t.rows[key] = row
	}
	return t
}

func lookup(c *tf.Call) python.Value {
	t := c.Self.(*table)
	find := func(keys *graph.Value) *graph.Value {
		if keys.DType != t.keys.DType() && keys.DType != tensor.Invalid && (t.buckets == 0 || keys.DType != tensor.Int32) {
			python.RaiseFor(tensor.Mixing(t.keys.DType(), keys.DType), python.TypeError, "Dtype of argument `keys` must be %s, received: %s", t.keys.DType(), keys.DType)
		}
		return ops.Dynamic(ops.Pointwise("LookupTableFindV2", keys, func(tensor.DType) bool { return true }, t.values.DType(), t.find))
	}
	switch keys := c.Value("keys").(type) {
	case *tf.Ragged:
		return keys.WithFlat(find(keys.Flat))
	case *tf.Sparse:
		return keys.WithValues(find(keys.Values))
	case *tf.Tensor, *python.Unknown:
	default:
		if c.FindAttr(keys, "dtype") == nil {
			python.Raise(python.AttributeError, "'%s' object has no attribute 'dtype'", python.TypeName(keys))
		}
	}
	return tf.Wrap(find(c.Tensor("keys")))
}

func (t *table) find(keys *tensor.Tensor) *tensor.Tensor {
	out := tensor.Full(t.fallback, keys.Shape()...)
	for i, key := range texts(keys) {
		if row, found := t.rows[key]; found {
			out.CopyRun(i, t.values, row, 1)
		} else if t.buckets > 0 {
			tensor.Data[int64](out)[i] = int64(len(t.rows)) + int64(tfstrings.Fingerprint(key)%uint64(t.buckets))
		}
	}
	return out
}

func readTextFile(c *tf.Call) python.Value {
	path := c.Path("filename")
	delimiter := c.Str("delimiter")
	offset := c.Int("value_index_offset")
	content := strings.ReplaceAll(string(c.Run.Env.ReadFile(path)), "\r", "")
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	if c.Has("vocab_size") {
		size := c.Int("vocab_size")
		if size <= 0 || size > len(lines) {
			tensor.Fail("Invalid vocab_size in %s: expected %d but got %d", path, size, len(lines))
		}
		lines = lines[:size]
	}
	column := func(role string) *tensor.Tensor {
		dtype := c.DType(role + "_dtype")
		index := c.Int(role + "_index")
		out := tensor.New(dtype, len(lines))
		for i, line := range lines {
			fields := strings.Split(line, delimiter)
			text := line
			if line == "" || index >= len(fields) {
				tensor.Fail("Invalid content in %s at line %d", path, i+1)
			}
			if index == lineNumber {
				text = strconv.Itoa(i + offset)
			} else if index != wholeLine {
				text = fields[index]
			}
			value, ok := tensor.Parse(text, dtype)
			if !ok {
				tensor.Fail("Field %s in line %d is not a valid %s.", text, i, dtype)
			}
			out.CopyRun(i, value, 0, 1)
		}
		return out
	}
	return &table{class: textFileClass, keys: column("key"), values: column("value")}
}
