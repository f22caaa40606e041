package numpy

import (
	"math/big"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// maxRank is NumPy's limit on dimensions.
const maxRank = 64

// Array is an ndarray, or a NumPy scalar: a view of storage that others may share.
type Array struct {
	// File is the file that np.load read the array from, for provenance.
	File string

	storage  *storage
	view     tensor.View
	dtype    DType
	scalar   bool
	readOnly bool
}

// storage is the values behind an array and its views. Objects are python.Values.
type storage struct {
	data *tensor.Tensor
	// gap is set once something unknown has been written to the values.
	gap *python.Gap
	// writes counts how often a script has changed the values.
	writes int
	// isShared is set while something else holds the data too. The next write then copies it.
	isShared bool
}

// IsWritten reports whether a script has changed the array, or one that shares its storage.
func (a *Array) IsWritten() bool { return a.storage.writes > 0 }

func (s *storage) mustBeKnown() {
	if s.gap != nil {
		panic(s.gap)
	}
}

var arrayClass = python.NewClass("numpy.ndarray").Lacks(`base ctypes data device dump dumps getfield resize setfield ` +
	`to_device byteswap mT __iadd__ __isub__ __imul__ __itruediv__ __ifloordiv__ __imod__ __ipow__ __iand__ __ior__ __ixor__ __ilshift__ __irshift__`)

// NewArray returns an array that takes ownership of t's storage. A string tensor becomes an object array of
// bytes.
func NewArray(t *tensor.Tensor) *Array {
	if t.DType() != tensor.String {
		return typed(t, DType{Of: t.DType()})
	}
	objects := tensor.New(tensor.Variant, t.Shape()...)
	for i, text := range t.Strings() {
		objects.Objects()[i] = python.Bytes(text)
	}
	return typed(objects, objectType)
}

func typed(t *tensor.Tensor, dtype DType) *Array {
	return &Array{storage: &storage{data: t}, view: t.View(), dtype: dtype}
}

// Wrap is NewArray, but gives a scalar for rank 0, as NumPy's functions do. A
// string scalar becomes bytes.
func Wrap(t *tensor.Tensor) python.Value { return NewArray(t).result() }

// result returns a scalar in place of an array of rank 0.
func (a *Array) result() value {
	switch {
	case a.rank() > 0:
		return a
	case !a.dtype.isNumber():
		return a.only()
	}
	return a.copied().ownResult()
}

// ownResult is result for an array that nothing else refers to, which need not be copied.
func (a *Array) ownResult() value {
	if a.rank() > 0 || !a.dtype.isNumber() {
		return a.result()
	}
	a.scalar, a.dtype = true, a.dtype.native()
	return a
}

// Type implements python.Value.
func (a *Array) Type() *python.Class {
	if a.scalar {
		return a.dtype.class()
	}
	return arrayClass
}

// DType returns the dtype of the array's Tensor.
func (a *Array) DType() DType {
	if a.holdsOnlyStrings() {
		return bytesType
	}
	return a.dtype
}

func (a *Array) holdsOnlyStrings() bool {
	return a.dtype.isObject() && !slices.ContainsFunc(a.values().Objects(), func(object any) bool {
		_, ok := textOf(object.(value))
		return !ok
	})
}

// Tensor returns the values; an object array of str or bytes gives strings. They may share the
// array's storage, which the script can change later: clone them to keep them.
func (a *Array) Tensor() *tensor.Tensor {
	values := a.values()
	if !a.holdsOnlyStrings() {
		return values
	}
	texts := tensor.New(tensor.String, a.Shape()...)
	for i, object := range values.Objects() {
		texts.Strings()[i], _ = textOf(object.(value))
	}
	return texts
}

// Shape returns the dimensions. The caller must not change them.
func (a *Array) Shape() []int { return a.view.Shape }

func (a *Array) rank() int { return len(a.view.Shape) }
func (a *Array) size() int { return tensor.Product(a.view.Shape) }

// values returns the elements as they are stored, in row-major order.
func (a *Array) values() *tensor.Tensor {
	a.storage.mustBeKnown()
	if a.rank() == 0 && a.storage.data.Rank() == 0 {
		return a.storage.data
	}
	return a.storage.data.Read(a.view)
}

// copied returns a contiguous array with storage of its own.
func (a *Array) copied() *Array {
	values := a.values()
	if a.view.Contiguous() {
		values = values.Clone()
	}
	out := typed(values, a.dtype)
	out.File = a.File
	return out
}

// viewed returns another view of the same storage.
func (a *Array) viewed(view tensor.View) *Array {
	if a.scalar {
		a = typed(a.storage.data.Clone(), a.dtype)
	}
	return &Array{File: a.File, storage: a.storage, view: view, dtype: a.dtype, readOnly: a.readOnly}
}

// moved returns an array of the values that a kernel computed from a. It copies them, because the kernel may
// have returned a's own storage.
func (a *Array) moved(values *tensor.Tensor) *Array { return typed(values.Clone(), a.dtype) }

// Item returns the value at a flat position as a Python object.
func Item(t *tensor.Tensor, at int) python.Value {
	switch dtype := t.DType(); {
	case dtype == tensor.Variant:
		return t.Objects()[at].(value)
	case dtype == tensor.String:
		return python.Bytes(t.Strings()[at])
	case dtype == tensor.Bool:
		return python.Bool(t.Int(at) != 0)
	case dtype == tensor.Uint64:
		return python.NewInt(new(big.Int).SetUint64(tensor.Data[uint64](t)[at]))
	case dtype.IsInteger():
		return python.Int(t.Int(at))
	case dtype.IsComplex():
		return python.Complex(t.Flat().Row(at).Complexes()[0])
	}
	return python.Float(t.Float(at))
}

// item is Item for values of this dtype.
func (d DType) item(t *tensor.Tensor, at int) value {
	if d.unicode {
		return python.Str(t.Strings()[at])
	}
	return Item(t, at)
}

// items returns all elements as Python objects.
func (a *Array) items(t *python.Thread) []value {
	t.Reserve(a.size(), 32)
	values := a.values()
	items := make([]value, a.size())
	for i := range items {
		items[i] = a.dtype.item(values, i)
	}
	return items
}

// only returns the element of an array of size 1.
func (a *Array) only() value {
	a.storage.mustBeKnown()
	return a.dtype.item(a.storage.data, a.view.Offset)
}

func (a *Array) number() value {
	if a.rank() > 0 {
		python.Raise(python.TypeError, "only 0-dimensional arrays can be converted to Python scalars")
	}
	if z, ok := a.only().(python.Complex); ok && a.scalar {
		return python.Float(real(z))
	}
	return a.only()
}

// Len implements python.HasLen.
func (a *Array) Len(*python.Thread) int {
	if a.scalar {
		python.Raise(python.TypeError, "object of type '%s' has no len()", a.Type().FullName())
	}
	if a.rank() == 0 {
		python.Raise(python.TypeError, "len() of unsized object")
	}
	return a.view.Shape[0]
}

// Iter implements python.Iterable.
func (a *Array) Iter(*python.Thread) python.Iterator {
	if a.scalar {
		python.Raise(python.TypeError, "'%s' object is not iterable", a.Type().FullName())
	}
	if a.rank() == 0 {
		python.Raise(python.TypeError, "iteration over a 0-d array")
	}
	i := -1
	return python.NewIterator(func() (value, bool) {
		i++
		if i >= a.view.Shape[0] {
			return nil, false
		}
		return a.row(i), true
	})
}

func (a *Array) row(i int) value { return a.viewed(a.view.Pick(0, i)).result() }

// Truth implements python.HasTruth.
func (a *Array) Truth(t *python.Thread) bool {
	if a.size() == 0 {
		python.Raise(python.ValueError, "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.")
	}
	if a.size() > 1 {
		python.Raise(python.ValueError, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
	}
	return t.Truth(a.only())
}

// Int implements python.HasInt.
func (a *Array) Int(t *python.Thread) python.Value { return t.Call(python.IntType, a.number()) }

// Float implements python.HasFloat.
func (a *Array) Float(t *python.Thread) float64 {
	return t.ToFloat(t.Call(python.FloatType, a.number()))
}

// Index implements python.HasIndex.
func (a *Array) Index(t *python.Thread) int64 {
	if a.rank() == 0 && a.dtype.Of.IsInteger() {
		return int64(t.ToInt(a.only()))
	}
	if a.scalar {
		python.Raise(python.TypeError, "'%s' object cannot be interpreted as an integer", a.Type().FullName())
	}
	python.Raise(python.TypeError, "only integer scalar arrays can be converted to a scalar index")
	return 0
}

// Hash implements python.HasHash.
func (a *Array) Hash(t *python.Thread) int64 {
	if !a.scalar {
		python.Raise(python.TypeError, "unhashable type: 'numpy.ndarray'")
	}
	return t.Hash(a.only())
}

// Buffer implements python.HasBuffer.
func (a *Array) Buffer(t *python.Thread) []byte {
	if a.dtype.isNumber() {
		data := a.values().Bytes()
		if a.dtype.bigEndian {
			tensor.SwapBytes(data, a.dtype.Of)
		}
		return data
	}
	if a.dtype.kind() != 'S' {
		python.Unsupported("the bytes of a NumPy array of %s", a.dtype)
	}
	t.Reserve(a.size(), a.dtype.width)
	data := make([]byte, a.size()*a.dtype.width)
	for i, text := range a.values().Strings() {
		copy(data[i*a.dtype.width:], text)
	}
	return data
}

// change runs a function that writes to the array. If the write depends on something unknown, the array's
// values become unknown.
func (a *Array) change(t *python.Thread, write func()) {
	if a.readOnly {
		python.Raise(python.ValueError, "assignment destination is read-only")
	}
	if a.storage.isShared {
		Spend(t, a.storage.data.Size())
		a.storage.data = a.storage.data.Clone()
		a.storage.isShared = false
	}
	a.storage.writes++
	t.Effect(write, func(gap *python.Gap) { a.storage.gap = gap })
}

// assign is a[...] = source, for an array of a's dtype.
func (a *Array) assign(source *Array) {
	if source.storage == a.storage {
		source = source.copied()
	}
	view := source.view
	for len(view.Shape) > a.rank() && view.Shape[0] == 1 {
		view = view.Pick(0, 0)
	}
	if !broadcasts(view.Shape, a.Shape()) {
		python.Raise(python.ValueError, "could not broadcast input array from shape %s into shape %s", shapeText(view.Shape), shapeText(a.Shape()))
	}
	source.storage.mustBeKnown()
	a.storage.data.Write(a.view, source.storage.data, view.BroadcastTo(a.Shape()))
}

// Count implements python.Countable.
func (a *Array) Count() (float64, bool) {
	if a.rank() > 0 || !a.dtype.Of.IsInteger() || a.storage.gap != nil {
		return 0, false
	}
	return a.storage.data.Float(a.view.Offset), true
}
