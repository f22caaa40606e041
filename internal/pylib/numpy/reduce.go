package numpy

import (
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// pairwiseSum adds in NumPy's order, so that sums print with the same last digit: eight running
// sums over blocks of up to 128 values, and a tree over the blocks.
func pairwiseSum[F float32 | float64](values []F) (sum F) {
	const lanes, block = 8, 128
	n := len(values)
	if n > block {
		half := n / 2 / lanes * lanes
		return pairwiseSum(values[:half]) + pairwiseSum(values[half:])
	}
	whole := n / lanes * lanes
	if whole > 0 {
		var s0, s1, s2, s3, s4, s5, s6, s7 F
		for at := 0; at < whole; at += lanes {
			x := (*[lanes]F)(values[at:])
			s0, s1, s2, s3 = s0+x[0], s1+x[1], s2+x[2], s3+x[3]
			s4, s5, s6, s7 = s4+x[4], s5+x[5], s6+x[6], s7+x[7]
		}
		sum = ((s0 + s1) + (s2 + s3)) + ((s4 + s5) + (s6 + s7))
	}
	for _, x := range values[whole:] {
		sum += x
	}
	return sum
}

// sumRuns sums pairwise within runs of adjacent values, and the runs in turn.
func sumRuns[F float32 | float64](sums, values []F, runs *tensor.Runs) {
	for len(values) > 0 {
		first, count := runs.Next(len(values))
		if runs.IsOneResult {
			sums[first] += pairwiseSum(values[:count])
		} else {
			for i, x := range values[:count] {
				sums[first+i] += x
			}
		}
		values = values[count:]
	}
}

func sumFloats(x *tensor.Tensor, axes []int, shape []int) *tensor.Tensor {
	values := tensor.Cast(x, max(x.DType(), tensor.Float32))
	sums := tensor.New(values.DType(), shape...)
	runs := tensor.NewRuns(x.Shape(), axes)
	if sums.DType() == tensor.Float32 {
		sumRuns(tensor.Data[float32](sums), tensor.Data[float32](values), runs)
	} else {
		sumRuns(tensor.Data[float64](sums), tensor.Data[float64](values), runs)
	}
	return tensor.Cast(sums, x.DType())
}

// sumOfSmallInts adds up an array such as pixels in a dtype of 64 bits, with no converted copy. Such sums are exact
// in any order. It returns nil for other arrays and dtypes.
func sumOfSmallInts(a *Array, dtype DType, axes []int, keepDims bool) *Array {
	isSmall := a.dtype == boolType || a.dtype.Of.IsInteger() && a.dtype.Of.Size() <= 2
	isWide := dtype == floatType || dtype == intType || dtype == DType{Of: tensor.Uint64}
	if !isSmall || !isWide || !isLarge(a) {
		return nil
	}
	return NewArray(tensor.ReduceAs(tensor.Add, a.values(), dtype.Of, axes, keepDims))
}

// identity returns the result of folding nothing, or nil.
func (u *ufunc) identity() value {
	switch u.name {
	case "add", "logical_or", "logical_xor", "bitwise_or", "bitwise_xor", "gcd":
		return python.Int(0)
	case "multiply", "logical_and":
		return python.Int(1)
	}
	return nil
}

// foldDType is the dtype that a reduction computes in: sums and products widen small integers.
func (u *ufunc) foldDType(d DType) DType {
	widens := u.name == "add" || u.name == "multiply"
	switch {
	case u.loop != nil && (d.isNumber() || u.fold != nil):
		return DType{Of: u.loop(d.Of)}
	case widens && d.Of.IsUnsigned():
		return DType{Of: tensor.Uint64}
	case widens && d.Of < tensor.Float16:
		return intType
	}
	return d
}

func (u *ufunc) reduce(t *python.Thread, a *Array, axes []int, keepDims bool, initial value) *Array {
	x := a.values()
	shape := tensor.ReduceShape(tensor.Known(a.Shape()...), axes, keepDims).Dims
	var out *Array
	switch {
	case u.binary == nil:
		python.Raise(python.ValueError, "reduce only supported for binary functions")
	case a.dtype.isText():
		u.refuse()
	case slices.ContainsFunc(axes, func(axis int) bool { return x.Dim(axis) == 0 }):
		if initial == python.None {
			initial = u.identity()
		}
		if initial == nil {
			python.Raise(python.ValueError, "zero-size array to reduction operation %s which has no identity", u.name)
		}
		return convert(t, initial, a.dtype).broadcastTo(shape).copied()
	case u.fold == add && x.DType().IsFloat():
		out = NewArray(sumFloats(x, axes, shape))
	case u.fold != nil && a.dtype.isNumber():
		out = NewArray(tensor.Reduce(u.fold, x, axes, keepDims))
	case initial != python.None:
		python.Unsupported("numpy.%s.reduce with an initial value", u.name)
	default:
		lanes := typed(tensor.Lanes(x, axes), a.dtype)
		out = lanes.viewed(lanes.view.Pick(1, 0)).copied()
		for i := 1; i < lanes.Shape()[1]; i++ {
			out = u.apply(t, DType{}, out, lanes.viewed(lanes.view.Pick(1, i)))
		}
		out = out.reshaped(shape...)
	}
	if initial != python.None {
		return u.apply(t, a.dtype, initial, out)
	}
	return out
}

// reduceCall reduces the call's first argument, with the options in its other arguments.
func (u *ufunc) reduceCall(c *call) *Array {
	a, initial := arrayAt(c, 0), python.None
	dtype := u.foldDType(a.dtype)
	if c.Takes("dtype") {
		dtype = dtypeArg(c, dtype)
	}
	if c.Takes("initial") {
		initial = c.Value("initial")
	}
	if u.fold == add && initial == python.None && c.Value("where") == python.True && a.rank() > 0 {
		if sum := sumOfSmallInts(a, dtype, axesArg(c, "axis", a.rank()), c.Bool("keepdims")); sum != nil {
			return sum
		}
	}
	a = a.cast(c.Thread, dtype)
	if mask := c.Value("where"); mask != python.True {
		neutral := u.identity()
		if neutral == nil && initial == python.None {
			python.Raise(python.ValueError, "reduction operation '%s' does not have an identity, so to use a where mask one has to specify 'initial'", u.name)
		} else if neutral == nil {
			neutral = initial
		}
		a = where(c.Thread, mask, a, convert(c.Thread, neutral, dtype))
	}
	if axis := c.Value("axis"); a.rank() == 0 && (axis == python.Int(0) || axis == python.Int(-1)) {
		return u.reduce(c.Thread, a, nil, c.Bool("keepdims"), initial)
	}
	return u.reduce(c.Thread, a, axesArg(c, "axis", a.rank()), c.Bool("keepdims"), initial)
}

func (u *ufunc) accumulateCall(c *call) value {
	a, axis := alongAxis(c)
	a = a.cast(c.Thread, dtypeArg(c, u.foldDType(a.dtype)))
	if u.fold == nil || !a.dtype.isNumber() {
		python.Unsupported("numpy.%s.accumulate of %s", u.name, a.dtype)
	}
	return deliver(c, NewArray(tensor.Accumulate(u.fold, a.values(), axis)))
}

func mean(c *call) value {
	a := arrayAt(c, 0)
	dtype := dtypeArg(c, DType{Of: float64ForInts(a.dtype.Of)})
	if !a.dtype.isNumber() {
		dtype = floatType
	}
	work := dtype
	if work.Of == tensor.Float16 {
		work.Of = tensor.Float32
	}
	axes := axesArg(c, "axis", a.rank())
	sum := sumOfSmallInts(a, work, axes, c.Bool("keepdims"))
	if sum == nil {
		sum = operators[python.OpAdd].reduce(c.Thread, a.cast(c.Thread, work), axes, c.Bool("keepdims"), python.None)
	}
	count := python.Int(a.size() / max(sum.size(), 1))
	return deliver(c, operators[python.OpDiv].apply(c.Thread, DType{}, sum, count).cast(c.Thread, dtype))
}

func argExtreme(name string, largest bool) python.Func {
	return func(c *call) value {
		a, axis := alongAxis(c)
		if a.Shape()[axis] == 0 {
			python.Raise(python.ValueError, "attempt to get %s of an empty sequence", name)
		}
		x := sortKeys(c.Thread, a)
		out := tensor.ArgExtreme(x, axis, largest)
		if x.DType().IsFloat() && !largest {
			// The first NaN is the least value as well as the greatest.
			nan := tensor.Test(x, math.IsNaN)
			out = tensor.Select(tensor.Reduce(tensor.Or, nan, []int{axis}, false), tensor.ArgExtreme(nan, axis, true), out)
		}
		if c.Bool("keepdims") {
			whole := arrayAt(c, 0)
			out = out.Reshape(tensor.ReduceShape(tensor.Known(whole.Shape()...), axesArg(c, "axis", whole.rank()), true).Dims...)
		}
		return deliver(c, NewArray(out))
	}
}

func defineReductions(lib *python.Library) {
	const (
		totals   = "(a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=True)"
		extremes = "(a, axis=None, out=None, keepdims=False, initial=None, where=True)"
		truths   = "(a, axis=None, out=None, keepdims=False, *, where=True)"
	)
	for signature, u := range map[string]*ufunc{
		"sum" + totals: operators[python.OpAdd], "prod" + totals: operators[python.OpMul],
		"max" + extremes: maximum, "min" + extremes: minimum, "all" + truths: logicalAnd, "any" + truths: logicalOr,
	} {
		lib.Def("numpy."+signature, func(c *call) value { return deliver(c, u.reduceCall(c)) })
	}
	lib.Def("numpy.cumsum(a, axis=None, dtype=None, out=None)", operators[python.OpAdd].accumulateCall)
	lib.Def("numpy.cumprod(a, axis=None, dtype=None, out=None)", operators[python.OpMul].accumulateCall)
	lib.Def("numpy.mean(a, axis=None, dtype=None, out=None, keepdims=False, *, where=True)", mean)
	lib.Def("numpy.argmax(a, axis=None, out=None, *, keepdims=False)", argExtreme("argmax", true))
	lib.Def("numpy.argmin(a, axis=None, out=None, *, keepdims=False)", argExtreme("argmin", false))
}
