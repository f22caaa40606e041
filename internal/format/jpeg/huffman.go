package jpeg

import "bytes"

const (
	maxCodeLength = 16
	// lookupBits is how many bits index a table. Longer codes are rare.
	lookupBits = 11
)

// The classes of table.
const (
	classDC = iota
	classAC
)

// A huffman table decodes symbols. The low half of a symbol is the size of the
// value that follows its code, and the high half the run of zeros before that.
type huffman struct {
	// whole decodes a code and its value at once, where both fit.
	whole [1 << lookupBits]coefficient
	pairs pairTable
	// lookup gives symbol<<8 | code length, or 0 for a longer code.
	lookup [1 << lookupBits]uint16
	// Codes of a length are below limit, and offset takes them to symbols.
	limit, offset [maxCodeLength + 1]int32
	symbols       []byte
	// spec is what the table was built from. Most images have the same few.
	spec []byte
}

// A coefficient is one word, so that one load gets it. From the top it has a value of 16 bits, the run of zeros
// before that, and the length of code and value. The zero coefficient stands for one that does not fit a table.
type coefficient uint32

func newCoefficient(value int32, run byte, length uint) coefficient {
	return coefficient(value)<<16 | coefficient(run)<<8 | coefficient(length)
}

// endOfBlock is the run of the symbol that ends a block. It leads past the end from any place, and further than any other run.
const endOfBlock = 128

// build fills the table from its stored form: the count of codes of each
// length, then the symbols in order of their codes.
func (h *huffman) build(spec []byte, class int) (ok bool) {
	if bytes.Equal(spec, h.spec) {
		return true
	}
	spec = bytes.Clone(spec)
	*h = huffman{symbols: spec[maxCodeLength:]}
	var code, index int32
	for length := 1; length <= maxCodeLength; length, code = length+1, code<<1 {
		h.offset[length] = index - code
		for range spec[length-1] {
			// No code is all ones, and a DC symbol has no run.
			if code+1 >= 1<<length || class == classDC && h.symbols[index] > 15 {
				return false
			}
			if length <= lookupBits {
				h.enter(int(code), length, h.symbols[index])
			}
			code, index = code+1, index+1
		}
		h.limit[length] = code
	}
	if class == classAC {
		h.pairs.build(&h.whole)
	}
	h.spec = spec
	return true
}

func (h *huffman) enter(code, length int, symbol byte) {
	spare, size := lookupBits-length, int(symbol&0xf)
	for rest := range 1 << spare {
		h.lookup[code<<spare|rest] = uint16(symbol)<<8 | uint16(length)
		if size <= spare {
			h.whole[code<<spare|rest] = coefficientOf(symbol, uint(length), int32(rest>>(spare-size)))
		}
	}
}

// coefficientOf takes a symbol, the length of its code, and the bits of its value.
func coefficientOf(symbol byte, length uint, bits int32) coefficient {
	run, size := symbol>>4, uint(symbol&0xf)
	switch {
	case size > 0:
		return newCoefficient(extend(bits, size), run, length+size)
	case run == longRun:
		return newCoefficient(0, run, length)
	}
	return newCoefficient(0, endOfBlock, length)
}

// decode returns the symbol at the top of bits, and the length of its code.
func (h *huffman) decode(bits uint64) (symbol byte, length uint) {
	if entry := h.lookup[bits>>(64-lookupBits)]; entry != 0 {
		return byte(entry >> 8), uint(entry & 0xff)
	}
	for length = lookupBits + 1; length <= maxCodeLength; length++ {
		if code := int32(bits >> (64 - length)); code < h.limit[length] {
			return h.symbols[code+h.offset[length]], length
		}
	}
	return 0, length // corrupt data; libjpeg reads it so
}

// extend gives a value of size bits its sign: those that start with 0 are negative.
func extend(value int32, size uint) int32 {
	return value + (value-1<<size>>1)>>31&(1-1<<size)
}
