package pil

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

func openTIFF(data string) (*tiff.File, error) {
	return tiff.Open(media.Source{ReaderAt: strings.NewReader(data), Size: int64(len(data))})
}

// tiffSizes returns the size of each page. It raises what Pillow does if it has no mode for the first.
func tiffSizes(c *python.Call) python.Value {
	file, err := openTIFF(c.Bytes("data"))
	name := c.Str("name")
	if err != nil || lacksMode(file.Pages[0]) {
		python.Raise(unidentifiedError, "cannot identify image file %s", name)
	}
	check(file.Pages[0].Unreadable)
	modeOf(file.Pages[0])
	var sizes python.Tuple
	for _, p := range file.Pages {
		sizes = append(sizes, python.IntTuple(p.Width, p.Height))
	}
	return sizes
}

func isGrey(p *tiff.Page) bool {
	return p.Photometric == tiff.WhiteIsZero || p.Photometric == tiff.BlackIsZero
}

// lacksMode reports whether Pillow is known to refuse a page.
func lacksMode(p *tiff.Page) bool {
	isGreyWithAlpha := p.Samples == 2 && p.Bits == 8 && slices.Equal(p.Extras, []int64{tiff.StraightAlpha})
	return p.DType == tensor.Float16 || p.Bits == 64 ||
		p.Photometric == tiff.RGB && p.DType != tensor.Uint8 && p.DType != tensor.Uint16 ||
		isGrey(p) && p.Samples > 1 && !p.IsPlanar && !isGreyWithAlpha
}

// modeOf returns Pillow's mode for a page, and unwinds for those that are not implemented.
func modeOf(p *tiff.Page) string {
	isBlack, isOneGrey := p.Photometric == tiff.BlackIsZero, isGrey(p) && p.Samples == 1
	hasAlpha := slices.Equal(p.Extras, []int64{tiff.StraightAlpha})
	switch {
	case p.Orientation > 1:
		python.Unsupported("a TIFF with an orientation in PIL")
	case isOneGrey && p.Bits == 1:
		return "1"
	case isOneGrey && p.DType == tensor.Uint8 && 8%p.Bits == 0:
		return "L"
	case isOneGrey && p.Bits == 16 && p.DType == tensor.Uint16 && (isBlack || !p.IsBigEndian):
		return "I;16"
	case p.Bits > 8 && p.DType != tensor.Uint16 && p.IsBigEndian && p.IsCompressed(): // Pillow swaps these twice.
	case isOneGrey && isBlack && (p.DType == tensor.Int16 || p.DType == tensor.Int32):
		return "I"
	case isOneGrey && p.DType == tensor.Float32:
		return "F"
	case isBlack && p.Samples == 2 && p.Bits == 8 && hasAlpha:
		return "LA"
	case p.Photometric == tiff.Palette && p.Samples == 1 && p.Bits <= 8 && len(p.ColourMap) == 3<<p.Bits:
		return "P"
	case p.Photometric != tiff.RGB || p.Bits != 8 && p.Bits != 16 || p.Bits == 16 && p.IsPlanar && !p.IsCompressed():
	case p.Samples == 3 || p.Samples == 4 && slices.Equal(p.Extras, []int64{0}):
		return "RGB"
	case p.Samples == 4 && (hasAlpha || len(p.Extras) == 0):
		return "RGBA"
	}
	python.Unsupported("a TIFF with %d bands of %v in colour space %d in PIL", p.Samples, p.DType, p.Photometric)
	return ""
}

// decodeTIFF is decode for a page of a TIFF.
func decodeTIFF(c *python.Call) python.Value {
	file, err := openTIFF(c.Bytes("data"))
	check(err)
	p := file.Pages[c.Int("page")]
	mode := modeOf(p)
	pixels, err := file.Decode(p)
	check(err)
	numpy.Spend(c.Thread, pixels.Size())
	palette := python.None
	switch mode {
	case "1", "L":
		pixels, err = file.RGBA(p)
		check(err)
		pixels = tensor.Narrow(pixels, 2, 0, 1)
	case "RGB", "RGBA":
		pixels = tensor.Narrow(pixels, 2, 0, len(mode))
		if p.Bits == 16 {
			pixels = tensor.RightShift.Apply(pixels, tensor.Scalar(uint16(8)))
		}
	case "P":
		count := 1 << p.Bits
		colours := make([]uint8, 0, 4*count)
		for i := range count {
			colours = append(colours, uint8(p.ColourMap[i]>>8), uint8(p.ColourMap[count+i]>>8), uint8(p.ColourMap[2*count+i]>>8), 255)
		}
		palette = numpy.NewArray(tensor.From(colours, count, 4))
	}
	dtype, isOther := map[string]tensor.DType{"1": tensor.Bool, "I;16": tensor.Uint16, "I": tensor.Int32, "F": tensor.Float32}[mode]
	if !isOther {
		dtype = tensor.Uint8
	}
	return python.Tuple{python.Str(mode), numpy.NewArray(tensor.Cast(pixels, dtype)), palette}
}
