package mp3

import "encoding/binary"

// bitReader reads from the most significant bit. Past the end it gives zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

// peek returns the next n bits, of at most 25.
func (r *bitReader) peek(n int) int {
	var word uint32
	if i := r.at >> 3; i+4 <= len(r.data) {
		word = binary.BigEndian.Uint32(r.data[i:])
	} else {
		for k := i; k < len(r.data); k++ {
			word |= uint32(r.data[k]) << (24 - 8*(k-i))
		}
	}
	return int(word << (r.at & 7) >> (32 - n))
}

func (r *bitReader) read(n int) int {
	value := r.peek(n)
	r.at += n
	return value
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }
