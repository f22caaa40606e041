// Package jpeg decodes baseline and progressive JPEG to exactly the pixels that
// TensorFlow gives.
//
// The standard leaves the rounding of the inverse DCT, the upsampling of
// chroma and the conversion of colour to each decoder, and they differ by up
// to tens of levels. TensorFlow uses libjpeg-turbo, so each of those steps
// here does the same integer arithmetic. Like it, this decoder carries on
// through corrupt entropy data, but not past the end of a cut file.
//
//   - jpeg.go: ReadHeader and Decode.
//   - segments.go: the markers and their tables.
//   - scan.go, bits.go, huffman.go: the order of blocks, and their bits.
//   - sequential.go, progressive.go: bits to coefficients.
//   - pairs_amd64.go, pairs_amd64.s: the same for two coefficients at once.
//   - idct.go, reduce.go: coefficients to samples, at full size or a smaller one.
//   - vector_amd64.s: the transform, the upsampling and the colours again, on many values at once.
//   - vector_amd64.go: the calls into that assembly; vector_other.go: their stand-ins on other machines.
//   - upsample.go, colour.go: samples to pixels.
//   - encode.go: Encode, the way back; standard.go: the tables that it uses.
package jpeg

import (
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Header describes an image.
type Header struct {
	Height, Width int
	Channels      int // 1 or 3: CMYK decodes to RGB
}

// Options are the arguments of tf.io.decode_jpeg. The zero value has its defaults.
type Options struct {
	Channels     int  // 1 or 3, or 0 for the image's own
	AccurateDCT  bool // dct_method="INTEGER_ACCURATE"
	BlockyChroma bool // fancy_upscaling=False
	Ratio        int  // 2, 4 or 8 to shrink the image by that much
}

// A block is 8x8 coefficients, row by row.
type block [64]int16

type component struct {
	id            byte
	h, v          int // blocks in an MCU
	quantizer     byte
	width, height int // in samples
	side          int // how many samples a block gives along each side
	columns, rows int // in blocks, padded to whole MCUs

	unused       bool // the output does not depend on it
	started      bool // it has been in a scan
	multipliers  [64]int32
	narrow       block   // their low halves, for vectorIDCT
	samples      []byte  // 8*columns to a row
	coefficients []block // of a progressive image

	dc, ac    *huffman
	predictor int32
}

type decoder struct {
	Header
	options Options
	data    []byte
	at      int

	components      []component
	maxH, maxV      int
	progressive     bool
	jfif, adobe     bool
	transform       byte // of the Adobe segment
	restartInterval int
	quantizers      [4]*[64]uint16 // in zigzag order
	specs           [2][4][]byte   // DC and AC Huffman tables, as stored

	*scratch
}

// scratch is memory that is reused from one image to the next.
type scratch struct {
	tables  [2][4]huffman
	entropy []byte
	samples []byte
}

// maxPooled keeps a rare large image from holding on to its memory.
const maxPooled = 16 << 20

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// ReadHeader describes the image in data.
func ReadHeader(data []byte) (Header, error) {
	d := decoder{data: data}
	_, err := d.firstScan()
	return d.Header, err
}

// Decode returns uint8 [height, width, channels].
func Decode(data []byte, options Options) (*tensor.Tensor, error) {
	d := decoder{data: data, options: options}
	header, err := d.firstScan()
	if err != nil {
		return nil, err
	}
	if options.Channels == 0 {
		d.options.Channels = d.Channels
	}
	if channels := d.options.Channels; channels != 3 && (channels != 1 || len(d.components) == 4) {
		return nil, tensor.Errorf(tensor.InvalidArgument, "jpeg::Uncompress failed. Invalid JPEG data or crop window. "+
			"(A JPEG of %d components cannot be converted to channels=%d.)", len(d.components), channels)
	}
	if err := media.CheckPixels(1, d.Height, d.Width); err != nil {
		return nil, err
	}
	d.scratch = scratches.Get().(*scratch)
	defer func() {
		if cap(d.samples)+cap(d.entropy) <= maxPooled {
			scratches.Put(d.scratch)
		}
	}()
	d.chooseSides()
	d.allocate()
	if err := d.readScans(header); err != nil {
		return nil, err
	}
	if options.Ratio > 1 {
		d.shrinkSizes()
	}
	return tensor.From(d.pixels(), d.Height, d.Width, d.options.Channels), nil
}

func (d *decoder) allocate() {
	size := 0
	for i := range d.components {
		c := &d.components[i]
		c.unused = i > 0 && d.options.Channels == 1 && d.isYCC()
		size += 64 * c.columns * c.rows
	}
	if cap(d.samples) < size {
		d.samples = make([]byte, size)
	}
	free := d.samples[:size]
	free[0] = 128 // what a block that is never coded decodes to
	for filled := 1; filled < size; filled *= 2 {
		copy(free[filled:], free[:filled])
	}
	for i := range d.components {
		c := &d.components[i]
		c.samples = free[:64*c.columns*c.rows]
		free = free[64*c.columns*c.rows:]
		if d.progressive {
			c.coefficients = make([]block, c.columns*c.rows)
		}
	}
}

func (d *decoder) damaged(format string, args ...any) error {
	return media.JPEG.Damaged(int64(min(d.at, len(d.data))), format, args...)
}

func (d *decoder) cutShort() error {
	return media.JPEG.Damaged(int64(len(d.data)), "the data is cut short")
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
