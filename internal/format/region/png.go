package region

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// PNG returns a grey image that is 1 inside the mask and 0 outside, as the Object Detection API stores one.
// A compressor would have to look at every pixel, so the stream is written straight from the runs.
func (m Mask) PNG() []byte {
	const depth, grey = 8, 0
	stream := newRunWriter()
	for _, changes := range m.changes() {
		stream.add(0, 1) // the row has no filter
		x, value := 0, 0
		for _, change := range changes {
			stream.add(value, change-x)
			x, value = change, 1-value
		}
		stream.add(value, m.Width-x)
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(m.Width))
	header = binary.BigEndian.AppendUint32(header, uint32(m.Height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, grey, 0, 0, 0))
	file = appendChunk(file, "IDAT", stream.finish())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, body []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(append(file, kind...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// runWriter writes runs of equal bytes as a zlib stream of one block, with the fixed codes of RFC 1951.
type runWriter struct {
	out           []byte
	bits          uint64 // not yet in out
	bitCount      int
	value, length int // of the run that may still grow
	sum, sums     int // the two halves of Adler-32
}

func newRunWriter() *runWriter {
	const lastFixedBlock = 0b011
	w := &runWriter{out: []byte{0x78, 0x01}, sum: 1}
	w.put(lastFixedBlock, 3)
	return w
}

func (w *runWriter) add(value, length int) {
	if length == 0 {
		return
	}
	if value != w.value {
		w.flush()
	}
	w.value = value
	w.length += length
}

// flush writes the run as one byte, and then copies of the byte before.
func (w *runWriter) flush() {
	const modulus, shortestCopy, longestCopy, firstLiteral = 65521, 3, 258, 0x30
	w.sums = (w.sums + w.sum*w.length + w.value*w.length*(w.length+1)/2) % modulus
	w.sum = (w.sum + w.value*w.length) % modulus
	for first := true; w.length > 0; first = false {
		if first || w.length < shortestCopy {
			w.putCode(firstLiteral+w.value, 8)
			w.length--
			continue
		}
		copied := min(w.length, longestCopy)
		w.putCopy(copied)
		w.length -= copied
	}
}

func (w *runWriter) putCopy(length int) {
	above := length - 3
	extra := max(bits.Len(uint(above))-3, 0)
	symbol := 257 + 4*extra + above>>extra
	if length == 258 {
		symbol, extra = 285, 0
	}
	if symbol < 280 {
		w.putCode(symbol-256, 7)
	} else {
		w.putCode(0xc0+symbol-280, 8)
	}
	w.put(above&(1<<extra-1), extra+5) // five zeros are the code of a distance of 1
}

// putCode writes a Huffman code, whose highest bit comes first.
func (w *runWriter) putCode(code, count int) {
	w.put(int(bits.Reverse8(uint8(code)))>>(8-count), count)
}

func (w *runWriter) put(value, count int) {
	w.bits |= uint64(value) << w.bitCount
	for w.bitCount += count; w.bitCount >= 8; w.bitCount -= 8 {
		w.out = append(w.out, byte(w.bits))
		w.bits >>= 8
	}
}

func (w *runWriter) finish() []byte {
	const endOfBlock = 0
	w.flush()
	w.putCode(endOfBlock, 7)
	w.put(0, 7) // fills the last byte
	return binary.BigEndian.AppendUint32(w.out, uint32(w.sums<<16|w.sum))
}
