//go:build !purego

package jpeg

import "golang.org/x/sys/cpu"

// A pair is the one or two coefficients that some bits hold. For one, the second repeats the first.
type pair struct {
	length, firstLength   uint8 // of both and of the first; 0 if not even that fits
	firstStep, secondStep uint8 // from the place of the coefficient before
	first, second         int16
}

// A pairTable decodes up to two coefficients in one step.
type pairTable [1 << lookupBits]pair

func (t *pairTable) build(whole *[1 << lookupBits]coefficient) {
	for bits, first := range whole {
		length, run, value := uint8(first), uint8(first>>8), int16(first>>16)
		p := pair{length: length, firstLength: length, firstStep: run + 1, first: value, second: value}
		second := whole[bits<<length%len(whole)]
		if first != 0 && run != endOfBlock && second != 0 && length+uint8(second) <= lookupBits {
			p.length += uint8(second)
			p.secondStep = uint8(second>>8) + 1
			p.second = int16(second >> 16)
		}
		t[bits] = p
	}
}

// readAC is plainAC, with the common codes read in pairs.
func (r *bitReader) readAC(table *huffman, b *block) (flat bool) {
	if !cpu.X86.HasBMI2 {
		return r.plainAC(table, b)
	}
	k := pairsBMI2(r, &table.pairs, &places, b, 1)
	for k < 64 {
		r.refill()
		r.bits, r.count, k = b.put(table.longCoefficient(r.bits), r.bits, r.count, k)
		if k < 64 {
			k = pairsBMI2(r, &table.pairs, &places, b, k)
		}
	}
	return k == flatEnd
}

// pairsBMI2 reads on from the coefficient k, and returns the next k. It stops at the end of the block,
// at a code that is not in the table, or near the end of the data.
//
//go:noescape
func pairsBMI2(r *bitReader, table *pairTable, places *[256]uint8, b *block, k uint) uint
