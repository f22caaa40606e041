package numpy

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// operands converts two values to one dtype. A Python number takes the other
// side's dtype if that is of its kind or wider, as in NumPy 2.
func operands(t *python.Thread, a, b python.Value) (x, y *tensor.Tensor) {
	x, y = ToArray(t, a).Tensor(), ToArray(t, b).Tensor()
	dtype := Promote(x.DType(), y.DType())
	if weak, ok := weakDType(b, x.DType()); ok {
		dtype = weak
	} else if weak, ok := weakDType(a, y.DType()); ok {
		dtype = weak
	}
	return tensor.Cast(x, dtype), tensor.Cast(y, dtype)
}

func weakDType(v python.Value, other tensor.DType) (tensor.DType, bool) {
	switch v := v.(type) {
	case python.Int:
		if low, high := other.Range(); other.IsInteger() && (float64(v) < low || float64(v) > high) {
			python.Raise(python.OverflowError, "Python integer %d out of bounds for %s", v, other)
		}
		return other, other.IsNumeric()
	case python.Float:
		return other, other.IsFloat() || other.IsComplex()
	}
	return other, false
}

var binaryOps = map[python.Op]*tensor.Binary{
	python.OpAdd: tensor.Add, python.OpSub: tensor.Sub, python.OpMul: tensor.Mul, python.OpDiv: tensor.Div,
}

// Binary implements python.HasBinary.
func (a *Array) Binary(t *python.Thread, op python.Op, other python.Value, reflected bool) python.Value {
	defer raiseFailure(t)
	if _, ok := other.(Overrides); ok {
		return nil
	}
	if op == python.OpDiv && !a.storage.DType().IsFloat() && !a.storage.DType().IsComplex() {
		if _, isArray := other.(*Array); !isArray {
			a = NewArray(tensor.Cast(a.Tensor(), tensor.Float64))
		}
	}
	x, y := operands(t, a, other)
	if binaryOps[op] == nil || x.DType() == tensor.Bool || op == python.OpDiv && x.DType().IsInteger() {
		python.Unsupported("the operator %s on NumPy arrays of %s", op, x.DType())
	}
	if reflected {
		x, y = y, x
	}
	return Wrap(binaryOps[op].Apply(x, y))
}

// Compare implements python.HasCompare.
func (a *Array) Compare(_ *python.Thread, op python.Op, other python.Value) python.Value {
	if _, ok := other.(Overrides); !ok {
		python.Unsupported("the operator %s on NumPy arrays", op)
	}
	return nil
}
