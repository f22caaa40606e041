package jpeg

import (
	"bytes"
	"encoding/binary"
)

// padding lets the last bytes of entropy data be loaded as a whole word.
const padding = 7

// A bitReader reads entropy-coded data whose escape bytes have been removed. Past the end it reads
// zeros.
type bitReader struct {
	data  []byte // with padding
	next  int
	bits  uint64 // the unread ones are at the top
	count uint
}

// refill leaves at least 32 bits, enough for any code and its value.
func (r *bitReader) refill() {
	if r.count < 32 {
		if r.next+4 <= len(r.data) {
			r.bits |= uint64(binary.BigEndian.Uint32(r.data[r.next:])) << ((32 - r.count) & 63)
		}
		r.next += 4
		r.count += 32
	}
}

func (r *bitReader) skip(n uint) {
	r.bits <<= n & 63
	r.count -= n
}

// take returns the next n bits, from 0 to 32, which refill must have provided.
func (r *bitReader) take(n uint) int32 {
	value := int32(r.bits >> 32 >> ((32 - n) & 63))
	r.skip(n)
	return value
}

func (r *bitReader) bit() bool {
	r.refill()
	return r.take(1) != 0
}

// symbol decodes the next Huffman symbol, and leaves enough bits loaded to take its value.
func (r *bitReader) symbol(table *huffman) (run int, size uint) {
	r.refill()
	symbol, length := table.decode(r.bits)
	r.skip(length)
	return int(symbol >> 4), uint(symbol & 0xf)
}

// exhausted reports whether more bits were read than there are.
func (r *bitReader) exhausted() bool {
	return 8*r.next-int(r.count) > 8*(len(r.data)-padding)
}

// readEntropy returns the bits up to the next marker, and stops before it.
func (d *decoder) readEntropy() (r bitReader, err error) {
	rest, out := d.data[d.at:], d.entropy[:0]
	for {
		n := bytes.IndexByte(rest, 0xff)
		if n < 0 || n+1 == len(rest) {
			return r, d.cutShort()
		}
		switch rest[n+1] {
		case 0:
			out, rest = append(out, rest[:n+1]...), rest[n+2:]
		case 0xff:
			out, rest = append(out, rest[:n]...), rest[n+1:]
		default:
			d.at = len(d.data) - len(rest) + n
			d.entropy = append(append(out, rest[:n]...), make([]byte, padding)...)
			return bitReader{data: d.entropy}, nil
		}
	}
}
