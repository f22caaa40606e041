package tensor

// buffer is flat storage. Its few methods are the only code that is
// instantiated for each Go element type, which keeps the wasm build small.
// Every kernel that only moves values is built on them.
type buffer interface {
	size() int
	slice(from, to int) buffer
	copyRun(at int, src buffer, from, n int)
	copyPlane(dst plane, src buffer, from plane, rows, columns int)
	gather(at int, src buffer, from int, indices []int, width int)
}

// plane addresses two dimensions of a buffer.
type plane struct{ offset, rowStride, columnStride int }

type vector[T any] []T

func (v vector[T]) size() int { return len(v) }

func (v vector[T]) slice(from, to int) buffer { return v[from:to:to] }

func (v vector[T]) copyRun(at int, src buffer, from, n int) {
	copy(v[at:at+n], src.(vector[T])[from:])
}

func (v vector[T]) copyPlane(dst plane, src buffer, from plane, rows, columns int) {
	values := src.(vector[T])
	// The three channels of pixels are too short a loop.
	if columns == 3 && dst.columnStride == 1 {
		d, s, step := dst.offset, from.offset, from.columnStride
		for range rows {
			*(*[3]T)(v[d:]) = [3]T{values[s], values[s+step], values[s+2*step]}
			d += dst.rowStride
			s += from.rowStride
		}
		return
	}
	contiguous := dst.columnStride == 1 && from.columnStride == 1 && columns > 8
	for row := range rows {
		d := dst.offset + row*dst.rowStride
		s := from.offset + row*from.rowStride
		if contiguous {
			copy(v[d:d+columns], values[s:])
			continue
		}
		for range columns {
			v[d] = values[s]
			d += dst.columnStride
			s += from.columnStride
		}
	}
}

// gather copies the runs of width values that indices name, and skips negative ones.
func (v vector[T]) gather(at int, src buffer, from int, indices []int, width int) {
	values, out := src.(vector[T])[from:], v[at:]
	for i, index := range indices {
		switch {
		case index < 0:
		case width == 1:
			out[i] = values[index]
		default:
			copy(out[i*width:(i+1)*width], values[index*width:])
		}
	}
}

func newBuffer(dtype DType, n int) buffer {
	switch dtype {
	case Bool:
		return make(vector[bool], n)
	case Int8:
		return make(vector[int8], n)
	case Int16:
		return make(vector[int16], n)
	case Int32:
		return make(vector[int32], n)
	case Int64:
		return make(vector[int64], n)
	case Uint8:
		return make(vector[uint8], n)
	case Uint16:
		return make(vector[uint16], n)
	case Uint32:
		return make(vector[uint32], n)
	case Uint64:
		return make(vector[uint64], n)
	case Float16, BFloat16, Float32:
		return make(vector[float32], n)
	case Float64:
		return make(vector[float64], n)
	case Complex64:
		return make(vector[complex64], n)
	case Complex128:
		return make(vector[complex128], n)
	case String:
		return make(vector[string], n)
	case Variant:
		return make(vector[any], n)
	}
	panic(Errorf(BadType, "a dtype is needed here, not None"))
}

func wrap(values any) (DType, buffer) {
	switch v := values.(type) {
	case []bool:
		return Bool, vector[bool](v)
	case []int8:
		return Int8, vector[int8](v)
	case []int16:
		return Int16, vector[int16](v)
	case []int32:
		return Int32, vector[int32](v)
	case []int64:
		return Int64, vector[int64](v)
	case []uint8:
		return Uint8, vector[uint8](v)
	case []uint16:
		return Uint16, vector[uint16](v)
	case []uint32:
		return Uint32, vector[uint32](v)
	case []uint64:
		return Uint64, vector[uint64](v)
	case []float32:
		return Float32, vector[float32](v)
	case []float64:
		return Float64, vector[float64](v)
	case []complex64:
		return Complex64, vector[complex64](v)
	case []complex128:
		return Complex128, vector[complex128](v)
	}
	return String, vector[string](values.([]string))
}
