package npy

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// maxItemSize bounds one element, so that sizes cannot overflow.
const maxItemSize = 1 << 30

// An element is a plain NumPy dtype.
type element struct {
	descr string
	dtype tensor.DType // Invalid if no tensor can hold it
	kind  byte
	size  int
	big   bool // big-endian
}

// kindOf returns NumPy's letter for a dtype.
func kindOf(dtype tensor.DType) byte {
	switch {
	case dtype == tensor.Bool:
		return 'b'
	case dtype.IsSigned():
		return 'i'
	case dtype.IsUnsigned():
		return 'u'
	case dtype.IsFloat() && dtype != tensor.BFloat16:
		return 'f'
	case dtype.IsComplex():
		return 'c'
	}
	return 0
}

// ErrObjects is the error for an object array, whose content is a pickle.
var ErrObjects = media.NPY.Unsupported("it holds pickled Python objects, which only a script can load")

// parseElement reads a description such as "<f4", "|S12" or "<M8[ns]".
func parseElement(descr string) (element, error) {
	code, _, _ := strings.Cut(strings.TrimLeft(descr, "<>|="), "[")
	if strings.HasPrefix(code, "O") {
		return element{}, ErrObjects
	}
	size, err := strconv.Atoi(code[min(1, len(code)):])
	if err != nil || size < 0 || size > maxItemSize/4 {
		return element{}, media.NPY.Unsupported("dtype %q", descr)
	}
	e := element{descr: descr, kind: code[0], size: size, big: descr[0] == '>'}
	switch e.kind {
	case 'U':
		e.dtype, e.size = tensor.String, 4*size
	case 'S', 'V':
		e.dtype = tensor.String
	case 'M', 'm':
		e.kind = 'i'
	}
	for dtype := tensor.Bool; dtype < tensor.String; dtype++ {
		if kindOf(dtype) == e.kind && dtype.Size() == e.size {
			e.dtype = dtype
		}
	}
	return e, nil
}

// decode turns packed elements into a tensor. It may change raw.
func (e element) decode(raw []byte, shape []int) (*tensor.Tensor, error) {
	if e.dtype != tensor.String {
		if e.big {
			tensor.SwapBytes(raw, e.dtype)
		}
		return tensor.FromBytes(e.dtype, raw, shape...)
	}
	if e.big && e.kind == 'U' {
		tensor.SwapBytes(raw, tensor.Uint32)
	}
	texts := make([]string, tensor.Product(shape))
	for i := range texts {
		texts[i] = e.text(raw[i*e.size : (i+1)*e.size])
	}
	return tensor.From(texts, shape...), nil
}

func (e element) text(raw []byte) string {
	switch e.kind {
	case 'V':
		return string(raw)
	case 'S':
		return string(bytes.TrimRight(raw, "\x00"))
	}
	var text strings.Builder
	for unit := range slices.Chunk(raw, 4) {
		text.WriteRune(rune(binary.LittleEndian.Uint32(unit)))
	}
	return strings.TrimRight(text.String(), "\x00")
}
