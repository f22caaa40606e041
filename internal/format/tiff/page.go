package tiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Photometric says what the samples of a pixel mean.
type Photometric int

// The photometric interpretations.
const (
	WhiteIsZero Photometric = 0
	BlackIsZero Photometric = 1
	RGB         Photometric = 2
	Palette     Photometric = 3
	CMYK        Photometric = 5
	YCbCr       Photometric = 6
)

// The meanings of an extra sample, other than none.
const (
	PremultipliedAlpha = 1
	StraightAlpha      = 2
)

// The sample formats.
const (
	unsigned  = 1
	signed    = 2
	float     = 3
	undefined = 4
	complexes = 6
)

// Page is one image of a file.
type Page struct {
	Height, Width, Samples int
	Bits                   int
	// DType is the smallest that holds a sample.
	DType tensor.DType
	// Photometric describes the decoded samples, so it is RGB for a JPEG that stores YCbCr.
	Photometric Photometric
	// HasPhotometric is false if the page does not say, and is taken to be WhiteIsZero.
	HasPhotometric bool
	Orientation    int
	// IsPlanar is set if each band is stored by itself.
	IsPlanar    bool
	IsBigEndian bool
	// Extras has the meaning of each sample beyond the colours.
	Extras []int64
	// ColourMap has all reds of a palette, then the greens, then the blues.
	ColourMap []int64
	// Unreadable is set if the page uses something that is not supported.
	Unreadable error

	compression, predictor int
	isBitReversed, isYCbCr bool
	jpegTables             []byte
	noData                 float64

	// A chunk is a strip or a tile.
	isTiled                 bool
	chunkHeight, chunkWidth int
	offsets, sizes          []int64
}

func (d directory) page() *Page {
	p := &Page{
		Height: d.first(tagHeight, 0), Width: d.first(tagWidth, 0), Samples: d.first(tagSamples, 1), Bits: d.first(tagBits, 1),
		Photometric: Photometric(d.first(tagPhotometric, int(WhiteIsZero))), HasPhotometric: d.entries[tagPhotometric] != nil,
		Orientation: d.first(tagOrientation, 1),
		IsBigEndian: d.order.Uint16([]byte{0, 1}) == 1, Extras: d.numbers(tagExtraSamples),
		compression: d.first(tagCompression, uncompressed), predictor: d.first(tagPredictor, 1),
		isBitReversed: d.first(tagFillOrder, 1) == 2, isTiled: d.entries[tagTileWidth] != nil,
	}
	p.IsPlanar = d.first(tagPlanar, 1) == 2 && p.Samples > 1
	p.DType = dtypeOf(d.first(tagSampleFormat, unsigned), p.Bits)
	p.noData, _ = strconv.ParseFloat(strings.TrimSpace(d.text(tagNoData)), 64) // GDAL's, and 0 without it
	p.jpegTables, _ = d.raw(tagJPEGTables)
	if p.Photometric == Palette {
		p.ColourMap = d.numbers(tagColourMap)
	}
	if p.compression == jpegCompression && p.Photometric == YCbCr && !p.IsPlanar {
		p.Photometric, p.isYCbCr = RGB, true
	}
	d.readChunks(p)
	p.Unreadable = d.unsupported(p)
	return p
}

func (d directory) readChunks(p *Page) {
	p.chunkWidth = d.first(tagTileWidth, p.Width)
	p.chunkHeight = d.first(tagTileHeight, min(cmp.Or(d.first(tagRowsPerStrip, 0), p.Height), p.Height))
	p.offsets = append(d.numbers(tagTileOffsets), d.numbers(tagStripOffsets)...)
	p.sizes = append(d.numbers(tagTileByteCounts), d.numbers(tagStripByteCounts)...)
	sides := []int{p.Height, p.Width, p.chunkHeight, p.chunkWidth}
	if slices.Min(sides) < 1 || slices.Max(sides) > maxSide || p.Samples < 1 || p.Samples > 1<<16 || p.Bits < 1 || p.Bits > 128 {
		d.fail(Format.Damaged(d.at, "a page cannot be %d x %d, with %d samples of %d bits in parts of %d x %d",
			p.Width, p.Height, p.Samples, p.Bits, p.chunkWidth, p.chunkHeight))
		return
	}
	if len(p.sizes) == 0 && len(p.offsets) == 1 { // Old writers leave out the size of an only strip.
		p.sizes = []int64{d.size - p.offsets[0]}
	}
	count := float64(p.planes()) * float64(p.down()) * float64(p.across())
	if listed := min(len(p.offsets), len(p.sizes)); float64(listed) < count && p.compression != oldJPEG {
		d.fail(Format.Damaged(d.at, "a page lists %d of its %.0f strips or tiles", listed, count))
	}
}

// maxSide keeps the products of a page's sizes from overflowing.
const maxSide = 1 << 20

func dtypeOf(format, bits int) tensor.DType {
	whole := slices.Index([]int{8, 16, 32, 64, 128}, bits)
	switch isUnsigned := format == unsigned || format == undefined; {
	case isUnsigned && bits == 1:
		return tensor.Bool
	case isUnsigned && bits <= 32:
		return [...]tensor.DType{tensor.Uint8, tensor.Uint16, tensor.Uint32, tensor.Uint32}[max(bits-1, 0)/8]
	case isUnsigned && bits == 64:
		return tensor.Uint64
	case whole < 0:
	case format == signed:
		return [5]tensor.DType{tensor.Int8, tensor.Int16, tensor.Int32, tensor.Int64}[whole]
	case format == float:
		return [5]tensor.DType{1: tensor.Float16, tensor.Float32, tensor.Float64}[whole]
	case format == complexes:
		return [5]tensor.DType{3: tensor.Complex64, tensor.Complex128}[whole]
	}
	return tensor.Invalid
}

func (d directory) unsupported(p *Page) error {
	const twoDimensional, fillBits = 1, 4
	isFax := p.compression == fax3 || p.compression == fax4
	isOther := func(bits int64) bool { return bits != int64(p.Bits) }
	switch {
	case decompressors[p.compression] == nil:
		return Format.Unsupported("%s compression", compressionName(p.compression))
	case p.DType == tensor.Invalid:
		return Format.Unsupported("samples of %d bits in format %d", p.Bits, d.first(tagSampleFormat, unsigned))
	case slices.ContainsFunc(d.numbers(tagBits)[:min(p.Samples, len(d.numbers(tagBits)))], isOther):
		return Format.Unsupported("bands of different depths")
	case p.Photometric == YCbCr && p.Samples == 3 && d.first(tagSubsampling, 2) != 1:
		return Format.Unsupported("subsampled YCbCr outside JPEG")
	case p.compression == fax3 && d.first(tagFaxOptions, 0)&(twoDimensional|fillBits) != 0:
		return Format.Unsupported("CCITT group 3 compression in two dimensions or with fill bits")
	case isFax && p.Bits*p.Samples != 1:
		return Format.Unsupported("CCITT compression of more than one bit")
	case p.compression == jpegCompression && (p.Bits != 8 || p.chunkSamples() != 1 && p.chunkSamples() != 3):
		return Format.Unsupported("JPEG compression of %d bands of %d bits", p.Samples, p.Bits)
	case p.predictor > floatPredictor || p.predictor > 1 && (p.isPacked() || p.DType.IsComplex()):
		return Format.Unsupported("predictor %d for samples of %d bits", p.predictor, p.Bits)
	case d.first(tagDepth, 1) != 1:
		return Format.Unsupported("a volume in one page")
	}
	return nil
}

// IsCompressed reports whether the page has any compression.
func (p *Page) IsCompressed() bool { return p.compression != uncompressed }

// IsTiled reports whether the page is stored in tiles, and not in strips.
func (p *Page) IsTiled() bool { return p.isTiled }

// isPacked reports whether samples are narrower than their dtype.
func (p *Page) isPacked() bool { return p.Bits != 8*p.DType.Size() }

func (p *Page) planes() int { return p.Samples / p.chunkSamples() }

func (p *Page) chunkSamples() int {
	if p.IsPlanar {
		return 1
	}
	return p.Samples
}

func (p *Page) across() int { return (p.Width + p.chunkWidth - 1) / p.chunkWidth }

func (p *Page) down() int { return (p.Height + p.chunkHeight - 1) / p.chunkHeight }

// chunkRowSize returns the stored size of a row of a chunk, before compression.
func (p *Page) chunkRowSize() int { return (p.chunkWidth*p.chunkSamples()*p.Bits + 7) / 8 }

// intactRows counts the rows from the top whose chunks lie in a file of that size.
func (p *Page) intactRows(size int64) int {
	rows := p.Height
	for i := range min(p.planes()*p.down()*p.across(), len(p.offsets), len(p.sizes)) {
		left := size - p.offsets[i]
		if p.sizes[i] == 0 || p.offsets[i] >= 0 && p.sizes[i] > 0 && p.sizes[i] <= left {
			continue
		}
		top := i / p.across() % p.down() * p.chunkHeight
		held := 0
		if p.compression == uncompressed && p.offsets[i] >= 0 && p.sizes[i] > 0 {
			held = int(max(left, 0)) / p.chunkRowSize()
		}
		if held < p.chunkHeight {
			rows = min(rows, top+held)
		}
	}
	return rows
}

// resembles reports whether two pages can be stacked.
func (p *Page) resembles(other *Page) bool {
	return p.Height == other.Height && p.Width == other.Width && p.Samples == other.Samples && p.Bits == other.Bits &&
		p.DType == other.DType && p.Photometric == other.Photometric && p.IsPlanar == other.IsPlanar && p.compression == other.compression
}
