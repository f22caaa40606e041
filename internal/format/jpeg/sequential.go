package jpeg

import "encoding/binary"

// zigzag gives the place in a block of each coefficient, in stored order. The
// extra entries catch the runs that corrupt data carries past the end.
var zigzag = [64 + 16]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5,
	12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
	58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
	63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63, 63,
}

// longRun, with no value, stands for sixteen zeros; a shorter one ends the block.
const longRun = 15

// readDC reads a block's mean, which is stored as a step from the one before.
func (r *bitReader) readDC(c *component) int32 {
	if _, size := r.symbol(c.dc); size > 0 {
		c.predictor += extend(r.take(size), size)
	}
	return c.predictor
}

// places is zigzag for any byte. What lies past the end is the last place, where the zero that ends a block does no harm.
var places = func() (all [256]uint8) {
	for k := range all {
		all[k] = zigzag[min(k, 63)]
	}
	return all
}()

// flatEnd is where the count of coefficients stands after a block with none but the first.
const flatEnd = 1 + endOfBlock + 1

// plainAC reads the other 63 coefficients, and reports whether there were none.
// Most of a decode is spent here, so the reader's state is held in registers, and the only branch that
// is hard to predict is the end of the block.
func (r *bitReader) plainAC(table *huffman, b *block) (flat bool) {
	bits, count := r.bits, r.count
	k := uint(1)
	for k < 64 {
		// This leaves at least 56 bits. It may load some of them twice, to the same places.
		if uint(r.next+8) <= uint(len(r.data)) {
			bits |= binary.BigEndian.Uint64(r.data[r.next:r.next+8]) >> (count & 63)
		}
		r.next += int(63-count) >> 3
		count |= 56

		next := table.whole[bits>>(64-lookupBits)]
		if next == 0 {
			next = table.longCoefficient(bits)
			bits, count, k = b.put(next, bits, count, k)
			continue
		}
		bits, count, k = b.put(next, bits, count, k)
		next = table.whole[bits>>(64-lookupBits)]
		if k >= 64 || next == 0 {
			continue
		}
		bits, count, k = b.put(next, bits, count, k)
		next = table.whole[bits>>(64-lookupBits)]
		if k >= 64 || next == 0 {
			continue
		}
		bits, count, k = b.put(next, bits, count, k)
		next = table.whole[bits>>(64-lookupBits)]
		if k >= 64 || next == 0 {
			continue
		}
		bits, count, k = b.put(next, bits, count, k)
	}
	r.bits, r.count = bits, count
	return k == flatEnd
}

// put stores the coefficient that follows k others, and returns the reader's state after it.
func (b *block) put(c coefficient, bits uint64, count, k uint) (uint64, uint, uint) {
	k += uint(uint8(c >> 8))
	b[places[uint8(k)]&63] = int16(c >> 16)
	return bits << (c & 63), count - uint(uint8(c)), k + 1
}

func (h *huffman) longCoefficient(bits uint64) coefficient {
	symbol, length := h.decode(bits)
	return coefficientOf(symbol, length, int32(bits<<(length&63)>>32>>(32-symbol&0xf)))
}
