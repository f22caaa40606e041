package tiff

import (
	"encoding/binary"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// The tags that are read.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBits            = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagDescription     = 270
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamples         = 277
	tagRowsPerStrip    = 278
	tagStripByteCounts = 279
	tagPlanar          = 284
	tagFaxOptions      = 292
	tagPredictor       = 317
	tagColourMap       = 320
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileByteCounts  = 325
	tagExtraSamples    = 338
	tagSampleFormat    = 339
	tagJPEGTables      = 347
	tagSubsampling     = 530
	tagDepth           = 32997
	tagNoData          = 42113
)

// typeSizes has the size of each type of value that those tags use: bytes, text and integers.
var typeSizes = [...]int{1: 1, 2: 1, 3: 2, 4: 4, 6: 1, 7: 1, 8: 2, 9: 4, 13: 4, 16: 8, 17: 8, 18: 8}

// maxTagSize is the limit for the values of one tag.
const maxTagSize = 64 << 20

// parser reads directories. Its first error sticks, and later reads give nothing.
type parser struct {
	window *media.Window
	size   int64
	order  binary.ByteOrder
	word   int // the size of an offset: 4, or 8 in BigTIFF
	// budget is how many more bytes may be read. Directories can share their values, so a small file
	// could otherwise take any amount of work.
	budget int64
	err    error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) bytes(at, n int64) []byte {
	p.budget -= n
	switch {
	case at < 0 || n < 0 || at > p.size-n:
		p.fail(Format.Damaged(p.size, "the file is cut short: a directory needs byte %d", uint64(at)))
	case n > maxTagSize || p.budget < 0:
		p.fail(Format.Damaged(at, "its directories are too large"))
	}
	if p.err != nil {
		return nil
	}
	data, err := p.window.Peek(at, int(n))
	p.fail(err)
	return data
}

// number reads an unsigned integer that fills data.
func (p *parser) number(data []byte) int64 {
	switch len(data) {
	case 1:
		return int64(data[0])
	case 2:
		return int64(p.order.Uint16(data))
	case 4:
		return int64(p.order.Uint32(data))
	case 8:
		return int64(p.order.Uint64(data))
	}
	return 0
}

// A directory holds the tags of one page.
type directory struct {
	*parser
	at      int64
	entries map[int][]byte
}

// directory reads the one at an offset, and returns the offset of the next, or 0.
func (p *parser) directory(at int64) (d directory, next int64) {
	countSize := int64(2)
	if p.word == 8 {
		countSize = 8
	}
	entrySize := 4 + 2*p.word
	count := min(uint64(p.number(p.bytes(at, countSize))), maxTagSize)
	data := p.bytes(at+countSize, int64(count)*int64(entrySize))
	end := at + countSize + int64(len(data))
	d = directory{p, at, map[int][]byte{}}
	for ; len(data) > 0; data = data[entrySize:] {
		d.entries[int(p.order.Uint16(data))] = data[:entrySize]
	}
	if end+int64(p.word) > p.size { // Some writers leave out the last link.
		return d, 0
	}
	return d, p.number(p.bytes(end, int64(p.word)))
}

// raw returns the values of a tag, and the size of each.
func (d directory) raw(tag int) (data []byte, size int) {
	entry := d.entries[tag]
	if entry == nil {
		return nil, 1
	}
	kind := int(d.order.Uint16(entry[2:]))
	if kind >= len(typeSizes) || typeSizes[kind] == 0 {
		d.fail(Format.Damaged(d.at, "tag %d has values of type %d", tag, kind))
		return nil, 1
	}
	size = typeSizes[kind]
	length := int64(min(uint64(d.number(entry[4:4+d.word])), maxTagSize+1)) * int64(size)
	value := entry[4+d.word:]
	if length <= int64(d.word) {
		return value[:length], size
	}
	return d.bytes(d.number(value), length), size
}

func (d directory) numbers(tag int) []int64 {
	data, size := d.raw(tag)
	numbers := make([]int64, len(data)/size)
	for i := range numbers {
		numbers[i] = d.number(data[i*size:][:size])
	}
	return numbers
}

// first returns the first value of a tag, of at most 32 bits.
func (d directory) first(tag, fallback int) int {
	numbers := d.numbers(tag)
	if len(numbers) == 0 {
		return fallback
	}
	return int(min(uint64(numbers[0]), 1<<32-1))
}

func (d directory) text(tag int) string {
	data, _ := d.raw(tag)
	return strings.TrimRight(string(data), "\x00")
}
