package tfragged

import (
	"cmp"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/ragged"
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

func defineCreation(lib *tf.Library, class tf.Class) {
	partitions := map[string]struct {
		extra  int // how many more splits there are than entries
		splits func(entries []int, values int) []int
	}{
		"row_splits":  {0, func(splits []int, _ int) []int { return splits }},
		"row_lengths": {1, func(lengths []int, _ int) []int { return ragged.SplitsOf(lengths) }},
		"row_starts":  {1, func(starts []int, values int) []int { return append(starts, values) }},
		"row_limits":  {1, func(limits []int, _ int) []int { return append([]int{0}, limits...) }},
	}
	for name, partition := range partitions {
		class.StaticMethod("from_"+name+"(values, "+name+", name=None, validate=True)", func(c *tf.Call) python.Value {
			entries := partitionArgument(c, name)
			return partitioned(c, tensor.AddDims(entries.Dim(0), partition.extra), tensor.None, func(in []*tensor.Tensor, values int) []int {
				return partition.splits(in[0].Ints(), values)
			}, entries)
		})
	}
	class.StaticMethod("from_value_rowids(values, value_rowids, nrows=None, name=None, validate=True)", fromRowIDs)
	class.StaticMethod("from_uniform_row_length(values, uniform_row_length, nrows=None, validate=True, name=None)", func(c *tf.Call) python.Value {
		length := c.Axis("uniform_row_length")
		count := tensor.None
		if values := TypeOf(c, c.Value("values")).Shape.Dim(0); values != tensor.None && length > 0 {
			count = values/length + 1
		}
		return partitioned(c, count, length, func(_ []*tensor.Tensor, values int) []int {
			return ragged.SplitsOf(slices.Repeat([]int{length}, values/max(length, 1)))
		}, c.Run.Const(tensor.Scalar(int64(length))))
	})
	class.StaticMethod("from_tensor(tensor, lengths=None, padding=None, ragged_rank=1, name=None, row_splits_dtype=tensorflow.int64)", fromTensor)
	class.StaticMethod("from_sparse(st_input, name=None, row_splits_dtype=tensorflow.int64)", func(c *tf.Call) python.Value {
		x, ok := python.MustKnow(c.Value("st_input")).(*tf.Sparse)
		if !ok || x.Shape.Ranked && x.Shape.Rank() != 2 {
			python.Raise(python.ValueError, "st_input must be a SparseTensor of rank 2.")
		}
		splits := func(v *graph.Value) python.Value { return tf.Wrap(ops.Cast(v, c.DType("row_splits_dtype"))) }
		return c.CallMethod(tf.RaggedClass, "from_value_rowids", tf.Wrap(x.Values), splits(ops.Pick(x.Indices, 1, 0)), splits(ops.Pick(x.DenseShape, 0, 0)))
	})
	lib.Def("ragged.constant(pylist, dtype=None, ragged_rank=None, inner_shape=None, name=None, row_splits_dtype=tensorflow.int64)", constant)
	lib.Def("ragged.range(starts, limits=None, deltas=1, dtype=None, name=None, row_splits_dtype=tensorflow.int64)", rangeOf)
}

// partitionArgument converts a vector that describes rows; Python integers become int64.
func partitionArgument(c *tf.Call, name string) *graph.Value {
	x := c.Indices(name)
	if _, isTensor := c.Value(name).(*tf.Tensor); !isTensor && !python.IsInstance(c.Value(name), c.Import("numpy.ndarray").(*python.Class)) {
		x = ops.Cast(x, tensor.Int64)
	}
	if x.DType != tensor.Invalid && !ops.IsIndex(x.DType) || x.Shape.Ranked && x.Rank() != 1 {
		python.Raise(python.ValueError, "%s must be a vector of dtype int32 or int64", name)
	}
	return x
}

// partitioned divides the argument values into rows, by count splits that are made from the inputs.
func partitioned(c *tf.Call, count, uniform int, splits func(in []*tensor.Tensor, values int) []int, inputs ...*graph.Value) python.Value {
	c.Ignore("validate")
	values := c.Value("values")
	if _, isRagged := values.(*tf.Ragged); !isRagged {
		values = tf.Wrap(c.Convert(values))
	}
	return under(c, values, c.Apply(graph.Single("RowPartition",
		func(in []*graph.Value) graph.Spec { return graph.Of(in[1].DType, tensor.Known(count)) },
		func(k *graph.Call) *tensor.Tensor {
			made := splits(k.In[1:], k.In[0].Int(0))
			ragged.CheckSplits(made, k.In[0].Int(0))
			return tensor.FromInts(k.Out[0].DType, made, len(made))
		}), append([]*graph.Value{rowCount(values)}, inputs...)...), uniform)
}

// rowCount returns the size of the first axis of a tensor or a ragged tensor, as an int32.
func rowCount(v python.Value) *graph.Value {
	if x, isRagged := v.(*tf.Ragged); isRagged {
		return ops.Sub(ops.Dim(x.Splits[0], 0), ops.Int(x.Flat.Builder(), 1))
	}
	return ops.Dim(v.(*tf.Tensor).Value, 0)
}

func fromRowIDs(c *tf.Call) python.Value {
	inputs := []*graph.Value{partitionArgument(c, "value_rowids")}
	count := tensor.None
	if c.Has("nrows") {
		inputs = append(inputs, c.Indices("nrows"))
		count = tensor.AddDims(inputs[1].AsDim(), 1)
	} else if ids, known := inputs[0].Ints(); known {
		count = slices.Max(append(ids, -1)) + 2
	}
	return partitioned(c, count, tensor.None, func(in []*tensor.Tensor, _ int) []int {
		ids := in[0].Ints()
		rows := slices.Max(append(ids, -1)) + 1
		if len(in) > 1 && in[1].Int(0) < rows || !slices.IsSorted(ids) || len(ids) > 0 && ids[0] < 0 {
			tensor.Fail("value_rowids must ascend, and lie in [0, nrows)")
		}
		if len(in) > 1 {
			rows = in[1].Int(0)
		}
		return tensor.SearchSorted(tensor.Cast(in[0], tensor.Int64), tensor.FromInts(tensor.Int64, tensor.Iota(rows+1), rows+1), false).Ints()
	}, inputs...)
}

func fromTensor(c *tf.Call) python.Value {
	x := c.Tensor("tensor")
	levels := c.Int("ragged_rank")
	if x.Shape.Ranked && x.Rank() <= levels || c.Has("lengths") && c.Has("padding") {
		python.Raise(python.ValueError, "from_tensor needs a rank above ragged_rank, and at most one of `lengths` and `padding`.")
	}
	like := element.Type{Spec: x.Spec, Splits: c.DType("row_splits_dtype")}
	if !c.Has("lengths") && !c.Has("padding") {
		return Apply(c, "RaggedFromTensor", Shaped(like, x.Shape, levels), func(in []ragged.Tensor) ragged.Tensor { return in[0] }, tf.Wrap(x))
	}
	if levels != 1 || c.Has("padding") && x.Rank() != 2 {
		python.Unsupported("RaggedTensor.from_tensor with lengths or padding on more than one axis")
	}
	var lengths *graph.Value
	if c.Has("lengths") {
		lengths = c.Indices("lengths")
	} else {
		kept := ops.Cast(ops.Compare(tensor.NotEqual, x, c.TensorOf("padding", x.DType)), tensor.Int32)
		lengths = ops.Reduce(tensor.Maximum, ops.Mul(kept, ops.Add(ops.Iota(ops.Dim(x, 1)), ops.Like(kept, 1))), []int{1}, false)
	}
	return Apply(c, "RaggedFromTensor", Shaped(like, x.Shape.With(1, tensor.None), 1), func(in []ragged.Tensor) ragged.Tensor {
		width := in[0].Flat.Dim(1)
		counts := in[1].Flat.Ints()
		items := []int{}
		tensor.MergeDim(len(counts), in[0].Rows())
		for row := range counts {
			counts[row] = max(0, min(counts[row], width))
			for i := range counts[row] {
				items = append(items, row*width+i)
			}
		}
		return in[0].Deepen(1).Values().Take(items).Under(ragged.SplitsOf(counts))
	}, tf.Wrap(x), tf.Wrap(lengths))
}

func constant(c *tf.Call) python.Value {
	items, isList := rowsOf(c, c.Value("pylist"))
	if !isList {
		return tf.Wrap(c.Run.Convert(c.Value("pylist"), c.DType("dtype")))
	}
	levels := -1
	if c.Has("ragged_rank") {
		levels = c.Int("ragged_rank")
	}
	inner := c.Axes("inner_shape")
	if levels < 0 && len(inner) > 0 {
		python.Unsupported("inner_shape without ragged_rank")
	}
	var splits []*graph.Value
	for len(splits) != levels && (len(splits) < levels || slices.ContainsFunc(items, func(v python.Value) bool { _, ok := rowsOf(c, v); return ok })) {
		var values []python.Value
		lengths := make([]int, len(items))
		for i, item := range items {
			row, ok := rowsOf(c, item)
			if !ok {
				python.Raise(python.ValueError, "all scalar values must have the same nesting depth")
			}
			values, lengths[i] = append(values, row...), len(row)
		}
		items, splits = values, append(splits, c.Run.Const(tensor.FromInts(c.DType("row_splits_dtype"), ragged.SplitsOf(lengths), len(lengths)+1)))
	}
	if len(splits) > 0 && slices.ContainsFunc(items, isEagerScalar) {
		python.RaiseFor(tensorsAsValues, python.ValueError, "TypeError: Scalar tensor has no `len()`")
	}
	c.Ignore("row_splits_dtype")
	flat := c.Run.Convert(python.Tuple(items), c.DType("dtype"))
	if len(inner) > 0 && len(splits) > 0 {
		flat = ops.Reshape(flat, ops.Ints(c.Builder(), append([]int{len(items)}, inner...)...))
	}
	if len(splits) == 0 {
		return tf.Wrap(flat)
	}
	return &tf.Ragged{Flat: flat, Splits: splits}
}

const tensorsAsValues = rule.Advice("tf.ragged.constant takes lists of Python's values, and no tensors. " +
	"Join tensors with tf.ragged.stack, or take their values with .numpy().")

func isEagerScalar(v python.Value) bool {
	x, isTensor := v.(*tf.Tensor)
	return isTensor && !x.Symbolic() && x.Rank() == 0
}

func rowsOf(c *tf.Call, v python.Value) ([]python.Value, bool) {
	if array, isArray := python.MustKnow(v).(*numpy.Array); isArray && array.Tensor().Rank() > 0 {
		return c.Collect(v), true
	}
	if _, isInstance := v.(*python.Instance); isInstance && v.Type().Lookup("tolist") != nil { // A table's column.
		return c.Collect(v), true
	}
	return python.AsSequence(v)
}

func rangeOf(c *tf.Call) python.Value {
	arguments := []python.Value{c.Value("starts"), c.Value("limits"), c.Value("deltas")}
	if !c.Has("limits") {
		arguments[0], arguments[1] = python.Int(0), arguments[0]
	}
	like := element.Type{Splits: c.DType("row_splits_dtype")}
	rows := tensor.Known(1)
	for _, argument := range arguments {
		x := c.Convert(argument)
		like.DType, rows = max(like.DType, x.DType), tensor.Broadcast(rows, x.Shape)
	}
	like.DType = cmp.Or(c.DType("dtype"), like.DType)
	return Apply(c, "RaggedRange", Shaped(like, rows.WithRank(1).Insert(1, tensor.None), 1), func(in []ragged.Tensor) ragged.Tensor {
		shape := tensor.Known(1)
		for _, bound := range in {
			shape = tensor.Broadcast(shape, tensor.Known(bound.Flat.Shape()...))
		}
		at := func(bound, row int) float64 { return in[bound].Flat.Float(row % in[bound].Flat.Size()) }
		values, splits := []float64{}, []int{0}
		for row := range shape.Dim(0) {
			start, delta := at(0, row), at(2, row)
			if delta == 0 {
				tensor.Fail("Requires delta != 0")
			}
			tf.Check(tensor.CheckSize(tensor.Float64, len(values)+int(max(0, min((at(1, row)-start)/delta, float64(tensor.MaxBytes()))))))
			for i := 0.0; i < (at(1, row)-start)/delta; i++ {
				values = append(values, start+i*delta)
			}
			splits = append(splits, len(values))
		}
		return ragged.Tensor{Flat: tensor.FromFloats(like.DType, values, len(values))}.Under(splits)
	}, arguments...)
}
