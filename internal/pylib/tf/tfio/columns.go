package tfio

import (
	"fmt"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

var storedKinds = map[tensor.DType]tfrecord.Kind{
	tensor.String: tfrecord.BytesList, tensor.Float32: tfrecord.FloatList, tensor.Int64: tfrecord.Int64List,
}

var kindDTypes = map[tfrecord.Kind]tensor.DType{
	tfrecord.BytesList: tensor.String, tfrecord.FloatList: tensor.Float32, tfrecord.Int64List: tensor.Int64,
}

// column collects one feature's values over rows, which are the records of a
// batch or the steps of a feature list.
type column struct {
	*feature
	kind    tfrecord.Kind
	strings []string
	floats  []float32
	ints    []int64
	counts  []int // of values, for each row
	isList  bool  // its rows are steps
}

func newColumns(features []*feature, rows int) []column {
	columns := make([]column, len(features))
	for i, f := range features {
		columns[i] = column{feature: f, kind: storedKinds[f.dtype], counts: make([]int, 0, rows)}
		if f.dtype == tensor.String {
			columns[i].strings = make([]string, 0, rows)
		}
	}
	return columns
}

func missingFrom(record, key string) *MissingFeature {
	missing := &MissingFeature{Key: key}
	checkRecord(tfrecord.WalkFeatures(bytesOf(record), func(name, _ []byte) error {
		missing.Stored = append(missing.Stored, string(name))
		return nil
	}))
	return missing
}

// add appends a row from a record. A stored feature of no kind counts as missing.
func (c *column) add(stored *tfrecord.Feature, record string) {
	n := stored.Len()
	width := tensor.Product(c.shape)
	switch {
	case stored.Kind == tfrecord.NoKind && c.layout == fixed:
		if c.fallback == nil {
			tensor.FailFor(missingFrom(record, c.key), tensor.InvalidArgument,
				"Feature: %s (data type: %s) is required but could not be found.", c.key, c.kind)
		}
		c.addDefault()
		return
	case stored.Kind == tfrecord.NoKind:
	case stored.Kind != c.kind:
		c.fail(stored, "Data types don't match. Data type: %s but expected type: %s", stored.Kind, c.kind)
	case c.layout == fixed && n != width:
		c.fail(stored, "Can't parse serialized Example.")
	case c.layout == sequence && (width == 0 || n%width != 0):
		c.fail(stored, "Number of values is not a multiple of stride length. Saw %d values but output shape is: %s", n, tensor.Known(c.shape...))
	}
	c.counts = append(c.counts, n)
	switch stored.Kind {
	case tfrecord.FloatList:
		c.floats = append(c.floats, stored.Floats...)
	case tfrecord.Int64List:
		c.ints = append(c.ints, stored.Int64s...)
	case tfrecord.BytesList:
		for _, value := range stored.Bytes {
			c.strings = append(c.strings, stringOf(value))
		}
	}
}

func (c *column) addDefault() {
	c.counts = append(c.counts, c.fallback.Size())
	switch c.dtype {
	case tensor.Float32:
		c.floats = append(c.floats, c.fallback.Float32s()...)
	case tensor.Int64:
		c.ints = append(c.ints, c.fallback.Int64s()...)
	default:
		c.strings = append(c.strings, c.fallback.Strings()...)
	}
}

func (c *column) fail(stored *tfrecord.Feature, format string, args ...any) {
	cause := &WrongFeature{
		Key: c.key, Stored: kindDTypes[stored.Kind], Asked: c.dtype,
		Holds: stored.Len(), Wants: tensor.Product(c.shape), IsSequence: c.layout == sequence,
		InList: c.isList, Step: len(c.counts),
	}
	tensor.FailFor(cause, tensor.InvalidArgument, "Key: %s.  %s", c.key, fmt.Sprintf(format, args...))
}

func (c *column) values() *tensor.Tensor {
	switch c.dtype {
	case tensor.Float32:
		return tensor.Vector(c.floats...)
	case tensor.Int64:
		return tensor.Vector(c.ints...)
	}
	return tensor.Vector(c.strings...)
}

// specs describes what tensors returns. rows is the shape of the batch: a scalar or a vector.
func (f *feature) specs(rows tensor.Shape) []graph.Spec {
	values := graph.Of(f.dtype, tensor.OfRank(1))
	switch rank := tensor.AddDims(rows.Rank(), 1); {
	case f.layout == fixed:
		return []graph.Spec{graph.Of(f.dtype, rows.Concat(tensor.Known(f.shape...)))}
	case f.layout == sequence:
		return []graph.Spec{graph.Of(f.dtype, rows.Concat(tensor.Known(f.shape...).Insert(0, tensor.None)))}
	case f.layout == sparse:
		return []graph.Spec{graph.Of(tensor.Int64, tensor.Known(tensor.None, rank)), values, graph.Of(tensor.Int64, tensor.Known(rank))}
	case rows.Rank() == 0:
		return []graph.Spec{values}
	}
	return []graph.Spec{values, graph.Of(f.splits, tensor.Known(tensor.AddDims(rows.Dim(0), 1)))}
}

// tensors returns the column in its layout; rows is empty for a single record.
func (c *column) tensors(rows []int) []*tensor.Tensor {
	values := c.values()
	if c.layout == fixed {
		return []*tensor.Tensor{values.Reshape(slices.Concat(rows, c.shape)...)}
	}
	longest := slices.Max(append(c.counts, 0))
	switch {
	case c.layout == sequence:
		return []*tensor.Tensor{c.padded(values, rows, longest)}
	case c.layout == sparse:
		positions := make([]int, 0, values.Size())
		for row, n := range c.counts {
			for i := range n {
				positions = append(positions, row*longest+i)
			}
		}
		shape := append(rows, longest)
		return []*tensor.Tensor{tensor.Unravel(positions, shape), values, tensor.FromInts(tensor.Int64, shape, len(shape))}
	case len(rows) == 0:
		return []*tensor.Tensor{values}
	}
	lengths := tensor.FromInts(c.splits, append([]int{0}, c.counts...), len(c.counts)+1)
	return []*tensor.Tensor{values, tensor.Accumulate(tensor.Add, lengths, 0)}
}

func (c *column) padded(values *tensor.Tensor, rows []int, longest int) *tensor.Tensor {
	fill := c.fallback
	if fill == nil {
		fill = tensor.New(c.dtype)
	}
	out := tensor.Full(fill, slices.Concat(rows, []int{longest / max(1, tensor.Product(c.shape))}, c.shape)...)
	from := 0
	for row, n := range c.counts {
		out.CopyRun(row*longest, values, from, n)
		from += n
	}
	return out
}
