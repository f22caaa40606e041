package numpy

// This file lets a python.Memo keep arrays. Their values are shared, and copied at the next write.

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// IsConstant implements python.Constant.
func (a *Array) IsConstant() bool { return a.scalar && a.storage.gap == nil && !a.dtype.isObject() }

// IsConstant implements python.Constant.
func (DType) IsConstant() bool { return true }

// IsConstant implements python.Constant.
func (*ufunc) IsConstant() bool { return true }

// Save implements python.Part.
func (a *Array) Save(*python.Thread) (any, []python.Value) {
	state := *a
	state.storage = nil
	return state, []value{a.storage}
}

// Restore implements python.Part.
func (a *Array) Restore(_ *python.Thread, state any, values []value) {
	*a = state.(Array)
	a.storage = values[0].(*storage)
}

// Type makes a storage a value, so that an Array can list it. No script sees one.
func (*storage) Type() *python.Class { return python.ObjectType }

// storageState has the count of writes first, so that comparing two never gets to their values.
type storageState struct {
	writes int
	data   *tensor.Tensor // nil for objects, which belong to a run
	shape  []int
}

func (s *storage) Save(*python.Thread) (any, []python.Value) {
	if s.gap != nil {
		return python.Unsavable, nil
	}
	if s.data.DType() != tensor.Variant {
		return storageState{writes: s.writes, data: s.data}, nil
	}
	objects := make([]value, s.data.Size())
	for i, object := range s.data.Objects() {
		objects[i], _ = object.(value)
	}
	return storageState{writes: s.writes, shape: slices.Clone(s.data.Shape())}, objects
}

func (s *storage) Restore(_ *python.Thread, saved any, objects []value) {
	state := saved.(storageState)
	*s = storage{data: state.data, writes: state.writes, isShared: state.data != nil}
	if state.data == nil {
		s.data = tensor.New(tensor.Variant, state.shape...)
		for i, object := range objects {
			s.data.Objects()[i] = object
		}
	}
}

func (s *storage) SharedBytes() int { return s.data.Size() * max(s.data.DType().Size(), 1) }

func (s *storage) Share() { s.isShared = s.data.DType() != tensor.Variant }
