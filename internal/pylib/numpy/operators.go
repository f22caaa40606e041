package numpy

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// yields reports whether an operator is left to the other operand.
func (a *Array) yields(op python.Op, other value) bool {
	if _, ok := other.(Overrides); ok || isTable(other) {
		return true
	}
	if !a.scalar {
		return false
	}
	// A scalar repeats a sequence, and leaves objects to their own operators.
	_, isSequence := python.AsSequence(other)
	_, isText := textOf(other)
	_, isObject := other.(*python.Instance)
	return op == python.OpMul && (isSequence || isText) || other == python.None ||
		isObject && !isSequence && other.Type().Lookup("__array__") == nil
}

// Unary implements python.HasUnary.
func (a *Array) Unary(t *python.Thread, op python.Op) python.Value {
	defer raiseFailure(t)
	return operators[op].apply(t, DType{}, a).ownResult()
}

// Binary implements python.HasBinary.
func (a *Array) Binary(t *python.Thread, op python.Op, other python.Value, reflected bool) python.Value {
	defer raiseFailure(t)
	if a.yields(op, other) {
		return nil
	}
	left, right := value(a), other
	if reflected {
		left, right = right, left
	}
	if op == python.OpMatMul {
		return matmul(t, ToArray(t, left), ToArray(t, right)).result()
	}
	return operators[op].apply(t, DType{}, left, right).ownResult()
}

// InPlace implements python.HasInPlace.
func (a *Array) InPlace(t *python.Thread, op python.Op, other python.Value) python.Value {
	defer raiseFailure(t)
	if a.scalar || op == python.OpMatMul || a.yields(op, other) && !isTable(other) {
		return nil
	}
	if a.readOnly {
		python.Raise(python.ValueError, "output array is read-only")
	}
	u := operators[op]
	if !u.updateInBlocks(t, a, other) {
		store(t, u.name, a, u.apply(t, DType{}, a, other), "same_kind")
	}
	return a
}

// Compare implements python.HasCompare.
func (a *Array) Compare(t *python.Thread, op python.Op, other python.Value) python.Value {
	return a.Binary(t, op, other, false)
}

// Contains implements python.HasContains.
func (a *Array) Contains(t *python.Thread, item python.Value) bool {
	defer raiseFailure(t)
	return len(tensor.Nonzero(operators[python.OpEq].apply(t, DType{}, a, item).values())) > 0
}
