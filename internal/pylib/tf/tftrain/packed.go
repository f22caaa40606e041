package tftrain

// A list of numbers is kept in its encoding until a script reads it. Most are only copied from one message
// into the next and then serialized, and so never need a Python object for each number.

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

func (f field) holdsNumbers() bool { return f.scalar == python.FloatType || f.scalar == python.IntType }

func (m *message) isPacked(i int) bool {
	_, isPacked := m.values[i].(python.Bytes)
	return isPacked
}

// pack encodes the numbers of an iterable.
func (f field) pack(t *python.Thread, v python.Value) python.Bytes {
	if array, isArray := v.(*numpy.Array); isArray && len(array.Shape()) == 1 {
		dtype := array.DType().Of
		if dtype.IsInteger() && dtype != tensor.Uint64 || dtype.IsFloat() && f.scalar == python.FloatType {
			return f.packVector(t, array.Tensor())
		}
	}
	var packed []byte
	for item := range t.Iterate(v) {
		packed = appendNumber(packed, f.check(t, item))
	}
	return python.Bytes(packed)
}

func (f field) packVector(t *python.Thread, vector *tensor.Tensor) python.Bytes {
	numpy.Spend(t, 4*vector.Size())
	packed := make([]byte, 0, 4*vector.Size())
	if f.scalar == python.FloatType {
		for _, x := range vector.Floats() {
			packed = protowire.AppendFixed32(packed, math.Float32bits(float32(x)))
		}
	} else {
		for _, n := range vector.Int64s() {
			packed = protowire.AppendVarint(packed, uint64(n))
		}
	}
	return python.Bytes(packed)
}

// appendNumber encodes a Float or an Int.
func appendNumber(packed []byte, number python.Value) []byte {
	if x, isFloat := number.(python.Float); isFloat {
		return protowire.AppendFixed32(packed, math.Float32bits(float32(x)))
	}
	return protowire.AppendVarint(packed, uint64(number.(python.Int)))
}

func (f field) unpack(t *python.Thread, packed python.Bytes) *python.List {
	t.Reserve(len(packed), 16)
	list := python.NewList()
	for content := []byte(packed); len(content) > 0; {
		if f.scalar == python.FloatType {
			bits, n := protowire.ConsumeFixed32(content)
			content = consumed(content, n)
			list.Items = append(list.Items, python.Float(math.Float32frombits(bits)))
		} else {
			value, n := protowire.ConsumeVarint(content)
			content = consumed(content, n)
			list.Items = append(list.Items, python.Int(value))
		}
	}
	return list
}
