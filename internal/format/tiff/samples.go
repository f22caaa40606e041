package tiff

import (
	"encoding/binary"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

const differencePredictor, floatPredictor = 2, 3

// restore turns a stored row of a chunk into little-endian values of the page's dtype. It changes
// the row, and may use spare, which has room for the result.
func (p *Page) restore(row, spare []byte) []byte {
	size := p.DType.Size()
	switch {
	case p.isPacked():
		if p.Bits%8 == 0 && !p.IsBigEndian {
			for sample := range slices.Chunk(row, p.Bits/8) {
				slices.Reverse(sample)
			}
		}
		unpack(spare, row, p.Bits, size)
		return spare
	case p.predictor == floatPredictor:
		// The row holds the highest byte of every value, then the next byte of each, and so on.
		accumulate(row, 1, p.chunkSamples())
		count := len(row) / size
		for place := range size {
			for i, b := range row[place*count:][:count] {
				spare[i*size+size-1-place] = b
			}
		}
		return spare
	}
	if p.IsBigEndian && size > 1 {
		tensor.SwapBytes(row, p.DType)
	}
	if p.predictor == differencePredictor {
		accumulate(row, size, p.chunkSamples())
	}
	return row
}

// unpack widens samples of some bits to size bytes each.
func unpack(out, row []byte, bits, size int) {
	var held uint64
	count := 0
	for ; len(out) > 0; out = out[size:] {
		for ; count < bits; count += 8 {
			held = held<<8 | uint64(row[0])
			row = row[1:]
		}
		count -= bits
		value := held >> count & (1<<bits - 1)
		for i := range size {
			out[i] = byte(value >> (8 * i))
		}
	}
}

// accumulate adds to each little-endian integer the one of the pixel before it.
func accumulate(row []byte, size, samples int) {
	le, step := binary.LittleEndian, size*samples
	for at := step; at < len(row); at += size {
		switch value, before := row[at:], row[at-step:]; size {
		case 1:
			value[0] += before[0]
		case 2:
			le.PutUint16(value, le.Uint16(value)+le.Uint16(before))
		case 4:
			le.PutUint32(value, le.Uint32(value)+le.Uint32(before))
		default:
			le.PutUint64(value, le.Uint64(value)+le.Uint64(before))
		}
	}
}
