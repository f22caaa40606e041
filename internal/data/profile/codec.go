package profile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"
)

const (
	// maxCount bounds every count and offset, so that sums of many cannot overflow.
	maxCount = 1 << 53
	// maxMemory bounds the memory of all items together. An item may take far more of it than of the file.
	maxMemory = 1 << 30
)

var (
	errEndsEarly = errors.New("it ends in the middle of a value")
	errTooLarge  = fmt.Errorf("it would take more than the limit of %d MiB of memory", maxMemory>>20)
)

// A codec either writes the fields that are passed to it, or reads them back in the same order, so
// each type has to list its fields only once. After a failure it reads only zeros.
type codec struct {
	data    []byte
	reading bool
	memory  int64
	err     error
}

func (c *codec) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	if c.reading {
		c.data = nil
	}
}

// upTo writes or reads a number from 0 to most.
func upTo[T ~int | ~int32 | ~int64 | ~uint | ~uint8](c *codec, x *T, most int64) {
	value := uint64(*x)
	if c.reading {
		var size int
		value, size = binary.Uvarint(c.data)
		if size <= 0 {
			c.fail(errEndsEarly)
			return
		}
		c.data = c.data[size:]
	} else {
		c.data = binary.AppendUvarint(c.data, value)
	}
	if value > uint64(most) {
		c.fail(fmt.Errorf("it has the number %d where at most %d can be", value, most))
	} else if c.reading {
		*x = T(value)
	}
}

func (c *codec) counts(all ...*int64) {
	for _, n := range all {
		upTo(c, n, maxCount)
	}
}

// orNone is for a number that is -1 where there is none.
func orNone[T ~int | ~int64](c *codec, x *T) {
	shifted := int64(*x) + 1
	upTo(c, &shifted, maxCount)
	if c.reading {
		*x = T(shifted - 1)
	}
}

func (c *codec) word(x *uint64) {
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint64(c.data, *x)
	case len(c.data) < 8:
		c.fail(errEndsEarly)
	default:
		*x, c.data = binary.LittleEndian.Uint64(c.data), c.data[8:]
	}
}

func (c *codec) reals(all ...*float64) {
	for _, x := range all {
		bits := math.Float64bits(*x)
		c.word(&bits)
		*x = math.Float64frombits(bits)
	}
}

// flag writes or reads a boolean and returns it, so that the caller knows whether optional fields
// follow.
func (c *codec) flag(set bool) bool {
	var bit uint8
	if set {
		bit = 1
	}
	upTo(c, &bit, 1)
	return bit == 1
}

func (c *codec) flags(all ...*bool) {
	for _, set := range all {
		*set = c.flag(*set)
	}
}

// bytes writes data, or returns what it has read, which is a part of the codec's own data.
func (c *codec) bytes(data []byte) []byte {
	size := len(data)
	if c.reading {
		size = 0
	}
	upTo(c, &size, math.MaxInt32)
	switch {
	case !c.reading:
		c.data = append(c.data, data...)
	case size > len(c.data):
		c.fail(errEndsEarly)
		return nil
	default:
		data, c.data = c.data[:size:size], c.data[size:]
	}
	return data
}

func text[T ~string](c *codec, s *T) { *s = T(c.bytes([]byte(*s))) }

// list writes or reads at most so many items. Memory grows with the items that are there, and not
// with the number that is claimed.
func list[T any](c *codec, items *[]T, most int, code func(*T)) {
	var zero T
	size, itemSize := len(*items), int(unsafe.Sizeof(zero))
	upTo(c, &size, int64(most))
	c.spend(int64(size) * int64(itemSize))
	if c.reading {
		*items = slices.Grow(*items, min(size, 4*len(c.data)/itemSize))
	}
	for i := 0; i < size && c.err == nil; i++ {
		if c.reading {
			*items = append(*items, zero)
		}
		code(&(*items)[i])
	}
}

// required writes a value, or reads a new one.
func required[T any](c *codec, value **T, code func(*T, *codec)) {
	if c.reading {
		*value = new(T)
	}
	c.spend(int64(unsafe.Sizeof(**value)))
	code(*value, c)
}

func optional[T any](c *codec, value **T, code func(*T, *codec)) {
	if c.flag(*value != nil) {
		required(c, value, code)
	}
}

// spend counts memory that reading takes. Writing counts it too, so that no file is written that could not be read.
func (c *codec) spend(bytes int64) {
	c.memory += bytes
	if c.memory > maxMemory {
		c.fail(errTooLarge)
	}
}
