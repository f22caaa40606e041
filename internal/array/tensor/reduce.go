package tensor

import (
	"math"
	"slices"
)

// Axes resolves a list of axes into a flag for each of rank axes.
func Axes(axes []int, rank int) []bool {
	chosen := make([]bool, rank)
	for _, axis := range axes {
		chosen[Axis(axis, rank)] = true
	}
	return chosen
}

// ReduceShape is the shape rule of reducing the given axes.
func ReduceShape(shape Shape, axes []int, keepDims bool) Shape {
	if !shape.Ranked {
		return shape
	}
	var dims []int
	for axis, reduced := range Axes(axes, shape.Rank()) {
		if !reduced {
			dims = append(dims, shape.Dims[axis])
		} else if keepDims {
			dims = append(dims, 1)
		}
	}
	return Known(dims...)
}

// Lanes rearranges t as a matrix with one row for each result of reducing the
// axes. Such a row is called a lane.
func Lanes(t *Tensor, axes []int) *Tensor {
	var kept, reduced []int
	rows, columns := 1, 1
	for axis, chosen := range Axes(axes, t.Rank()) {
		if chosen {
			reduced, columns = append(reduced, axis), columns*t.shape[axis]
		} else {
			kept, rows = append(kept, axis), rows*t.shape[axis]
		}
	}
	return Transpose(t, append(kept, reduced...)...).Reshape(rows, columns)
}

// Reduce folds the given axes with an associative op.
// Floats accumulate in float64.
func Reduce(op *Binary, t *Tensor, axes []int, keepDims bool) *Tensor {
	return ReduceAs(op, t, t.dtype, axes, keepDims)
}

// ReduceAs is Reduce of t as another dtype, with no converted copy. That dtype must hold all of t's values exactly.
func ReduceAs(op *Binary, t *Tensor, dtype DType, axes []int, keepDims bool) *Tensor {
	if !op.Takes(dtype) || dtype == String {
		FailWith(WrongDType, "cannot reduce a %s tensor with %s", dtype, op.Name)
	}
	shape := ReduceShape(Known(t.shape...), axes, keepDims).Dims
	start := Identity(op, dtype)
	switch {
	case t.Size() == 0:
		return Full(start, shape...)
	case dtype.IsComplex() || !slices.Contains([]*Binary{Add, Mul, Maximum, Minimum, And, Or, Xor}, op):
		return foldLanes(op, Lanes(Cast(t, dtype), axes)).Reshape(shape...)
	case dtype.IsFloat():
		if op == Add {
			start = Scalar(math.Copysign(0, -1)) // Only this zero leaves a sum of negative zeros as it is.
		}
		results := Full(Cast(start, Float64), shape...)
		foldRuns(Data[float64](results), t, axes, op, op.Float)
		return Cast(results, dtype)
	}
	results := Full(Cast(start, Int64), shape...)
	foldRuns(Data[int64](results), t, axes, op, op.onInts(dtype))
	return Cast(results, dtype)
}

// foldLanes starts from the first value of each lane, and so needs no identity element.
func foldLanes(op *Binary, lanes *Tensor) *Tensor {
	rows := lanes.shape[0]
	switch {
	case lanes.dtype.IsFloat():
		return FromFloats(lanes.dtype, fold(lanes.Floats(), rows, op.Float), rows)
	case lanes.dtype.IsComplex():
		return Cast(Vector(fold(lanes.Complexes(), rows, op.Complex)...), lanes.dtype)
	}
	return Cast(Vector(fold(lanes.Int64s(), rows, op.onInts(lanes.dtype))...), lanes.dtype)
}

func (op *Binary) onInts(dtype DType) func(a, b int64) int64 {
	switch {
	case dtype == Bool:
		return op.Logical
	case dtype == Uint64 && op.Uint64 != nil:
		return func(a, b int64) int64 { return int64(op.Uint64(uint64(a), uint64(b))) }
	}
	return op.Int
}

func fold[W any](values []W, rows int, f func(a, b W) W) []W {
	results := make([]W, rows)
	for row := range results {
		lane := values[row*len(values)/rows:][:len(values)/rows]
		result := lane[0]
		for _, x := range lane[1:] {
			result = f(result, x)
		}
		results[row] = result
	}
	return results
}

// Identity returns op's identity element, which is the result of reducing no
// values.
func Identity(op *Binary, dtype DType) *Tensor {
	switch {
	case op == Mul || op == And && dtype == Bool:
		return Number(dtype, 1)
	case op == And:
		return FromInts(dtype, []int{-1})
	case op != Maximum && op != Minimum:
		return New(dtype)
	case dtype.IsFloat() && op == Maximum:
		return Number(dtype, math.Inf(-1))
	case dtype.IsFloat():
		return Number(dtype, math.Inf(1))
	}
	lowest, highest := dtype.IntRange()
	if op == Maximum {
		return Cast(Scalar(lowest), dtype)
	}
	return Cast(Scalar(highest), dtype)
}

// ReduceFloats computes f of each lane in float64, and stores the results as dtype.
// f must not change the lane.
func ReduceFloats(t *Tensor, dtype DType, axes []int, keepDims bool, f func(lane []float64) float64) *Tensor {
	lanes := Lanes(t, axes)
	values := lanes.Floats()
	results := make([]float64, lanes.shape[0])
	n := lanes.shape[1]
	for row := range results {
		results[row] = f(values[row*n : (row+1)*n])
	}
	return FromFloats(dtype, results, ReduceShape(Known(t.shape...), axes, keepDims).Dims...)
}

// Mean averages the given axes of a float or complex tensor.
func Mean(t *Tensor, axes []int, keepDims bool) *Tensor {
	if t.dtype.IsComplex() {
		return MakeComplex(Mean(Cast(t, t.dtype.Real()), axes, keepDims), Mean(Imag(t), axes, keepDims))
	}
	means := New(Float64, ReduceShape(Known(t.shape...), axes, keepDims).Dims...)
	sums := Data[float64](means)
	foldRuns(sums, t, axes, Add, Add.Float)
	for i := range sums {
		sums[i] /= float64(t.Size() / len(sums))
	}
	return Cast(means, t.dtype)
}

// MapLanes replaces each lane along an axis by one of the given length, which f
// computes in float64. dst starts as zeros, and f must not change src.
func MapLanes(t *Tensor, dtype DType, axis, length int, f func(dst, src []float64)) *Tensor {
	moved := MoveAxis(t, axis, -1)
	out := New(Float64, Known(moved.shape...).With(-1, length).Dims...)
	values := moved.Floats()
	results := Data[float64](out)
	n := moved.Dim(-1)
	for row := range Product(moved.shape[:moved.Rank()-1]) {
		f(results[row*length:(row+1)*length], values[row*n:(row+1)*n])
	}
	return MoveAxis(Cast(out, dtype), -1, axis)
}

// Accumulate returns the running results of op along an axis.
func Accumulate(op *Binary, t *Tensor, axis int) *Tensor {
	if !op.Takes(t.dtype) || t.dtype == String {
		FailWith(WrongDType, "cannot accumulate a %s tensor with %s", t.dtype, op.Name)
	}
	_, n, inner := split(t.shape, Axis(axis, t.Rank()))
	switch {
	case t.dtype.IsFloat():
		rounded := func(a, b float64) float64 { return t.dtype.Round(op.Float(a, b)) }
		return FromFloats(t.dtype, accumulate(t.Floats(), n, inner, rounded), t.shape...)
	case t.dtype.IsComplex():
		return Cast(From(accumulate(t.Complexes(), n, inner, op.Complex), t.shape...), t.dtype)
	}
	return Cast(From(accumulate(t.Int64s(), n, inner, op.onInts(t.dtype)), t.shape...), t.dtype)
}

func accumulate[W any](values []W, n, inner int, f func(a, b W) W) []W {
	results := slices.Clone(values)
	for i := range results {
		if i/inner%n > 0 {
			results[i] = f(results[i-inner], results[i])
		}
	}
	return results
}

// Scatter returns a copy of base in which row targets[i] is combined with row i
// of updates, using op. A nil op overwrites the row, and a negative target is
// skipped. Each row is width consecutive values.
func Scatter(op *Binary, base *Tensor, targets []int, updates *Tensor, width int) *Tensor {
	switch {
	case op == nil:
		out := base.Clone()
		for i, target := range targets {
			if target >= 0 {
				out.CopyRun(target*width, updates, i*width, width)
			}
		}
		return out
	case !op.Takes(base.dtype) || base.dtype == String:
		FailWith(WrongDType, "cannot scatter into a %s tensor with %s", base.dtype, op.Name)
	case base.dtype.IsFloat():
		return FromFloats(base.dtype, scatter(base.Floats(), targets, updates.Floats(), width, op.Float), base.shape...)
	case base.dtype.IsComplex():
		return Cast(From(scatter(base.Complexes(), targets, updates.Complexes(), width, op.Complex), base.shape...), base.dtype)
	}
	return Cast(From(scatter(base.Int64s(), targets, updates.Int64s(), width, op.onInts(base.dtype)), base.shape...), base.dtype)
}

func scatter[W any](base []W, targets []int, updates []W, width int, f func(a, b W) W) []W {
	results := slices.Clone(base)
	for i, target := range targets {
		if target < 0 {
			continue
		}
		row := results[target*width:][:width]
		for j := range row {
			row[j] = f(row[j], updates[i*width+j])
		}
	}
	return results
}
