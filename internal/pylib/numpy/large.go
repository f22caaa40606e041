package numpy

// This file avoids copies and temporaries of large arrays.

import (
	"runtime"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

const (
	// largeSize is the number of values from which a copy is worth avoiding.
	largeSize = 1 << 18
	// blockSize is how many values are converted at a time: few enough to stay in the cache.
	blockSize = 1 << 14
	// collectedSize is the least number of values between two collections of the blocks.
	collectedSize = 1 << 23
)

// Snapshot is Tensor for values that must stay as they are. A large array is copied only if the script later writes to it.
func (a *Array) Snapshot() *tensor.Tensor {
	values := a.Tensor()
	switch {
	case !a.view.Contiguous() && a.dtype.isNumber():
		return values // They had to be gathered.
	// A write copies the whole storage, so a loop that fills rows and converts each must not share it.
	case a.size() < largeSize || a.size() < a.storage.data.Size()/2 || !a.dtype.isNumber():
		return values.Clone()
	}
	a.storage.isShared = true
	return values
}

// Borrow is Wrap for a tensor that others hold too.
func Borrow(t *tensor.Tensor) python.Value {
	if t.Size() < largeSize || !t.DType().IsNumeric() {
		return Wrap(t.Clone())
	}
	a := NewArray(t)
	a.storage.isShared = true
	return a
}

// applyInBlocks is apply for a large operand that has to be converted or gathered first, which it does a few rows
// at a time. It returns nil for any other operands.
func (u *ufunc) applyInBlocks(t *python.Thread, dtype DType, operands []value) *Array {
	if !slices.ContainsFunc(operands, isLarge) {
		return nil
	}
	var arrays []*Array
	needsTemporary := false
	for _, operand := range operands {
		switch a := operand.(type) {
		case python.Int, python.Float:
		case *Array:
			if !a.dtype.isNumber() {
				return nil
			}
			if isLarge(a) {
				needsTemporary = needsTemporary || a.dtype != dtype || !a.view.Contiguous()
			}
			arrays = append(arrays, a)
		default:
			return nil
		}
	}
	if !needsTemporary || !dtype.isNumber() {
		return nil
	}
	shape := BroadcastShapes(shapesOf(arrays)...)
	var out *tensor.Tensor
	eachBlock(shape, operands, func(from int, block []value) {
		result := u.apply(t, dtype, block...).values()
		if out == nil {
			out = tensor.New(result.DType(), shape...)
		}
		out.CopyRun(from*tensor.Product(shape[1:]), result, 0, result.Size())
	})
	if out == nil {
		return nil
	}
	return NewArray(out)
}

// updateInBlocks is `a op= other` for a large array, with no temporary of its size. It reports whether it could do that.
func (u *ufunc) updateInBlocks(t *python.Thread, a *Array, other value) bool {
	if !isLarge(a) || !a.dtype.isNumber() || !a.view.Contiguous() {
		return false
	}
	switch b := other.(type) {
	case python.Int, python.Float:
	case *Array:
		// Another view of the same values would see the blocks that are done.
		if b != a && b.storage == a.storage || !b.dtype.isNumber() || !broadcasts(b.Shape(), a.Shape()) {
			return false
		}
	default:
		return false
	}
	// While it is unknown whether this code runs, the first write makes all of the array unknown.
	return !t.Speculating() && eachBlock(a.Shape(), []value{a, other}, func(_ int, block []value) {
		store(t, u.name, block[0].(*Array), u.apply(t, DType{}, block...), "same_kind")
	})
}

// eachBlock cuts the operands of a result into blocks of a few rows. It does nothing and reports false if there would be only one.
func eachBlock(shape []int, operands []value, visit func(from int, block []value)) bool {
	rowSize := tensor.Product(shape[1:])
	rows := max(blockSize/max(rowSize, 1), 1)
	if rows >= shape[0] || rowSize == 0 {
		return false
	}
	collected := 0
	for from := 0; from < shape[0]; from += rows {
		// The collector would let the blocks pile up to the size of the result, which is what they are there to avoid.
		if done := from * rowSize; done-collected >= max(collectedSize, shape[0]*rowSize/16) {
			runtime.GC()
			collected = done
		}
		block := slices.Clone(operands)
		for i, operand := range operands {
			if a, ok := operand.(*Array); ok && a.rank() == len(shape) && a.Shape()[0] == shape[0] {
				block[i] = a.rowsFrom(from, min(rows, shape[0]-from))
			}
		}
		visit(from, block)
	}
	return true
}

func isLarge(v value) bool {
	a, isArray := v.(*Array)
	return isArray && a.size() >= largeSize
}

func (a *Array) rowsFrom(first, count int) *Array {
	view := a.view
	view.Offset = view.Pick(0, first).Offset
	view.Shape = slices.Concat([]int{count}, view.Shape[1:])
	return a.viewed(view)
}
