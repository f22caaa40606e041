package tensor

import (
	"fmt"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
)

// MaxBytes returns the size of the largest tensor that may be allocated. An op needs room for its result too.
func MaxBytes() int { return memory.Limit() / 2 }

// maxEmptyBytes takes the place of MaxBytes for a tensor with no values, where the limit is on time.
const maxEmptyBytes = 1 << 30

// preparedBytes is the size from which new storage is announced to the system.
const preparedBytes = 4 << 20

// Tensor is a dense array in row-major order: the last index varies fastest.
// Tensors share storage freely, so only the code that made one may write to it.
type Tensor struct {
	dtype DType
	shape []int
	data  buffer
	units []Unit // one for each axis, or nil
}

// Element lists the Go types in which values are stored.
type Element interface {
	bool | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 |
		float32 | float64 | complex64 | complex128 | string
}

// CheckSize returns an error unless a tensor of this dtype and shape may be allocated.
// A size of 0 counts as 1, since kernels still walk the other axes of an empty tensor.
func CheckSize(dtype DType, shape ...int) error {
	bytes := float64(storedSize(dtype))
	for _, dim := range shape {
		if dim < 0 {
			failure := Errorf(InvalidArgument, "Dimension %d must be >= 0", dim)
			failure.Cause = rule.ShapeMismatch
			return failure
		}
		bytes *= float64(max(dim, 1))
	}
	if bytes < memory.Large {
		return nil
	}
	limit := MaxBytes()
	if slices.Contains(shape, 0) {
		limit = maxEmptyBytes
	}
	if bytes > float64(limit) {
		return Errorf(TooLarge, "a %s tensor of shape %s takes %.3g bytes; the limit for one tensor is %s. %s",
			dtype, Known(shape...), bytes, humanize.ByteSize(int64(limit)), memory.Explain())
	}
	return nil
}

// MustFit fails if CheckSize returns an error.
func MustFit(dtype DType, shape ...int) {
	if err := CheckSize(dtype, shape...); err != nil {
		panic(err)
	}
}

func storedSize(dtype DType) int {
	switch dtype {
	case Float16, BFloat16:
		return 4
	case String, Variant:
		return 16
	}
	return dtype.Size()
}

// New returns a tensor of zeros. It fails where CheckSize gives an error.
func New(dtype DType, shape ...int) *Tensor {
	MustFit(dtype, shape...)
	bytes := Product(shape) * storedSize(dtype)
	if bytes >= memory.Large && !memory.HasRoom(bytes) {
		FailWith(TooLarge, "no memory is left for a %s tensor of shape %s, which takes %s. %s",
			dtype, Known(shape...), humanize.ByteSize(int64(bytes)), memory.Explain())
	}
	t := &Tensor{dtype: dtype, shape: slices.Clone(shape), data: newBuffer(dtype, Product(shape))}
	if bytes >= preparedBytes && dtype < String {
		memory.Prepare(t.memory())
	}
	return t
}

// From wraps values, without copying them, as a tensor of the given shape.
func From[T Element](values []T, shape ...int) *Tensor {
	dtype, data := wrap(values)
	if len(values) != Product(shape) {
		panic(fmt.Sprintf("tensor: %d values for shape %v", len(values), shape))
	}
	return &Tensor{dtype: dtype, shape: slices.Clone(shape), data: data}
}

// Vector wraps values as a tensor of rank 1.
func Vector[T Element](values ...T) *Tensor { return From(values, len(values)) }

// Scalar returns a tensor of rank 0.
func Scalar[T Element](value T) *Tensor { return From([]T{value}) }

// Text is Scalar for a string, with fewer allocations: a reader makes one for each record.
func Text(value string) *Tensor {
	whole := &struct {
		Tensor
		value [1]string
	}{value: [1]string{value}}
	whole.dtype, whole.data = String, vector[string](whole.value[:])
	return &whole.Tensor
}

// Boxed returns a Variant scalar that holds value.
func Boxed(value any) *Tensor { return &Tensor{dtype: Variant, data: vector[any]{value}} }

// Data returns the tensor's storage. T must be the Go type of its dtype.
func Data[T Element](t *Tensor) []T { return t.data.(vector[T]) }

// Objects returns the storage of a Variant tensor.
func (t *Tensor) Objects() []any { return t.data.(vector[any]) }

// Strings returns the storage of a String tensor, and fails for any other.
func (t *Tensor) Strings() []string {
	if t.dtype != String {
		FailWith(WrongDType, "expected strings, but got %s", t)
	}
	return t.data.(vector[string])
}

// DType returns the type of the elements.
func (t *Tensor) DType() DType { return t.dtype }

// Shape returns the dimensions. The caller must not change them.
func (t *Tensor) Shape() []int { return t.shape[:len(t.shape):len(t.shape)] }

// Rank returns the number of dimensions.
func (t *Tensor) Rank() int { return len(t.shape) }

// Dim returns the size of an axis; negative axes count from the end.
func (t *Tensor) Dim(axis int) int { return t.shape[Axis(axis, len(t.shape))] }

// Size returns the number of elements.
func (t *Tensor) Size() int { return t.data.size() }

// Reshape returns the same storage under another shape of the same size.
func (t *Tensor) Reshape(shape ...int) *Tensor {
	if t.Size() == 0 {
		MustFit(t.dtype, shape...)
	}
	if Product(shape) != t.Size() {
		FailShape("Input to reshape is a tensor with %d values, but the requested shape has %d", t.Size(), Product(shape))
	}
	return &Tensor{dtype: t.dtype, shape: slices.Clone(shape), data: t.data}
}

// Flat returns the same storage as a vector.
func (t *Tensor) Flat() *Tensor { return t.Reshape(t.Size()) }

// Row returns the i-th slice along the first axis, sharing storage.
func (t *Tensor) Row(i int) *Tensor {
	n := Product(t.shape[1:])
	return &Tensor{dtype: t.dtype, shape: t.shape[1:], data: t.data.slice(i*n, (i+1)*n)}
}

// Rows returns the slices [from, to) along the first axis, sharing storage.
func (t *Tensor) Rows(from, to int) *Tensor {
	n := Product(t.shape[1:])
	return &Tensor{dtype: t.dtype, shape: append([]int{to - from}, t.shape[1:]...), data: t.data.slice(from*n, to*n)}
}

// Clone returns a copy with storage of its own.
func (t *Tensor) Clone() *Tensor {
	out := New(t.dtype, t.shape...)
	out.data.copyRun(0, t.data, 0, t.Size())
	return out
}

// String gives the dtype and shape, as in "float32[2,3]".
func (t *Tensor) String() string { return t.dtype.String() + Known(t.shape...).String() }

// Product multiplies dimensions.
func Product(dims []int) int {
	n := 1
	for _, dim := range dims {
		n *= dim
	}
	return n
}

// Axis resolves an axis that may count from the end, and fails if it is out of
// range.
func Axis(axis, rank int) int {
	if axis < -rank || axis >= rank {
		FailShape("axis %d is out of range for a tensor of rank %d", axis, rank)
	}
	if axis < 0 {
		return axis + rank
	}
	return axis
}
