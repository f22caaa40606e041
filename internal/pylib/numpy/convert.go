package numpy

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// ArrayLike is a value of another library that NumPy can read: __array__.
type ArrayLike interface {
	// Array returns the values, which the caller must not change, or raises.
	Array(t *python.Thread) *tensor.Tensor
}

// Overrides marks an ArrayLike whose own operators go before NumPy's: __array_priority__.
type Overrides interface{ OverridesNumPy() }

// ToArray is np.asarray.
func ToArray(t *python.Thread, v python.Value) *Array {
	switch v := python.MustKnow(v).(type) {
	case *Array:
		return v
	case ArrayLike:
		return NewArray(v.Array(t).Clone())
	case python.Bool:
		return NewArray(tensor.Scalar(bool(v)))
	case python.Int:
		return NewArray(tensor.Scalar(int64(v)))
	case python.Float:
		return NewArray(tensor.Scalar(float64(v)))
	case python.Complex:
		return NewArray(tensor.Scalar(complex128(v)))
	}
	items, ok := python.AsSequence(v)
	if !ok {
		python.Unsupported("a NumPy array of %s", python.TypeName(v))
	}
	if len(items) == 0 {
		return NewArray(tensor.New(tensor.Float64, 0))
	}
	t.Descend()
	parts, dtype := make([]*tensor.Tensor, len(items)), tensor.Bool
	for i, item := range items {
		if parts[i] = ToArray(t, item).Tensor(); !slices.Equal(parts[i].Shape(), parts[0].Shape()) {
			python.Raise(python.ValueError, "setting an array element with a sequence. The requested array has an inhomogeneous shape.")
		}
		dtype = Promote(dtype, parts[i].DType())
	}
	t.Ascend()
	for i, part := range parts {
		parts[i] = tensor.Cast(part, dtype)
	}
	return NewArray(tensor.Stack(0, parts...))
}
