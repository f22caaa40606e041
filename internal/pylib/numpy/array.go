package numpy

import (
	"math/big"

	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Array is an ndarray, or a NumPy scalar: a view of storage that others may share.
type Array struct {
	// File is the file that np.load read the array from, for provenance.
	File string

	storage *tensor.Tensor
	view    tensor.View
	text    Text
	scalar  bool
}

var arrayClass = python.NewClass("numpy.ndarray").Open()

// NewArray returns an array that owns t's storage.
func NewArray(t *tensor.Tensor) *Array { return &Array{storage: t, view: t.View()} }

// Wrap is NewArray, but gives a scalar for rank 0, as NumPy's functions do. A
// string scalar becomes bytes.
func Wrap(t *tensor.Tensor) python.Value {
	if t.Rank() == 0 && t.DType() == tensor.String {
		return python.Bytes(t.Strings()[0])
	}
	a := NewArray(t)
	a.scalar = t.Rank() == 0
	return a
}

// Type implements python.Value.
func (a *Array) Type() *python.Class {
	if a.scalar {
		return scalarClasses[a.storage.DType()]
	}
	return arrayClass
}

// DType returns the array's dtype.
func (a *Array) DType() DType { return DType{a.storage.DType(), a.text} }

// Tensor returns the values. They may share the array's storage, which the
// script can change later: clone them to keep them.
func (a *Array) Tensor() *tensor.Tensor { return a.storage.Read(a.view) }

// Len implements python.HasLen.
func (a *Array) Len(*python.Thread) int {
	if len(a.view.Shape) == 0 {
		python.Raise(python.TypeError, "len() of unsized object")
	}
	return a.view.Shape[0]
}

// Iter implements python.Iterable.
func (a *Array) Iter(t *python.Thread) python.Iterator {
	if len(a.view.Shape) == 0 {
		python.Raise(python.TypeError, "iteration over a 0-d array")
	}
	i := -1
	return python.NewIterator(func() (python.Value, bool) {
		if i++; i >= a.view.Shape[0] {
			return nil, false
		}
		return a.GetItem(t, python.Int(i)), true
	})
}

// Item returns the value at a flat position as a Python object.
func Item(t *tensor.Tensor, at int) python.Value {
	switch dtype := t.DType(); {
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

func (a *Array) only() python.Value {
	if tensor.Product(a.view.Shape) != 1 {
		python.Raise(python.TypeError, "only length-1 arrays can be converted to Python scalars")
	}
	return Item(a.Tensor(), 0)
}

// Truth implements python.HasTruth.
func (a *Array) Truth(t *python.Thread) bool {
	if tensor.Product(a.view.Shape) != 1 {
		python.Raise(python.ValueError, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
	}
	return t.Truth(a.only())
}

// Int implements python.HasInt.
func (a *Array) Int(t *python.Thread) python.Value { return t.Call(python.IntType, a.only()) }

// Float implements python.HasFloat.
func (a *Array) Float(t *python.Thread) float64 { return t.ToFloat(a.only()) }

// Index implements python.HasIndex.
func (a *Array) Index(*python.Thread) int64 {
	if len(a.view.Shape) > 0 || !a.storage.DType().IsInteger() {
		python.Raise(python.TypeError, "only integer scalar arrays can be converted to a scalar index")
	}
	return a.Tensor().Int64s()[0]
}

func defineArray(lib *python.Library) {
	lib.Class(arrayClass)
	for _, class := range []*python.Class{arrayClass, genericClass} {
		self := func(c *python.Call) *Array { return c.Self.(*Array) }
		class.Use(translateFailures)
		class.Property("shape", func(c *python.Call) python.Value { return python.IntTuple(self(c).view.Shape...) })
		class.Property("dtype", func(c *python.Call) python.Value { return self(c).DType() })
		class.Method("tolist()", func(c *python.Call) python.Value { return toList(self(c).Tensor()) })
		class.Method("astype(dtype, order='K', casting='unsafe', subok=True, copy=True)", func(c *python.Call) python.Value {
			out := NewArray(tensor.Cast(self(c).Tensor(), toDType(c.Thread, c.Value("dtype")).Of).Clone())
			out.scalar = self(c).scalar
			return out
		})
	}
	lib.Def("numpy.clip(a, a_min=None, a_max=None, out=None)", func(c *python.Call) python.Value {
		clipped := Wrap(ToArray(c.Thread, c.Value("a")).Tensor().Clone())
		if c.Has("a_min") {
			clipped = Wrap(tensor.Maximum.Apply(operands(c.Thread, clipped, c.Value("a_min"))))
		}
		if c.Has("a_max") {
			clipped = Wrap(tensor.Minimum.Apply(operands(c.Thread, clipped, c.Value("a_max"))))
		}
		return clipped
	})
}

func toList(t *tensor.Tensor) python.Value {
	if t.Rank() == 0 {
		return Item(t, 0)
	}
	rows := python.NewList()
	for i := range t.Dim(0) {
		rows.Items = append(rows.Items, toList(t.Row(i)))
	}
	return rows
}
