package opencv

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// decodeTIFF returns the first page's RGB(A) or grey pixels, or None if OpenCV does not read it.
// With deep, samples of more than 8 bits stay as they are stored.
func decodeTIFF(c *call) value {
	data, deep := c.Bytes("data"), c.Bool("deep")
	file, err := tiff.Open(media.Source{ReaderAt: strings.NewReader(data), Size: int64(len(data))})
	if isDamaged(err) {
		return python.None
	}
	p := file.Pages[0]
	isDamaged(p.Unreadable)
	isGrey := p.Photometric == tiff.WhiteIsZero || p.Photometric == tiff.BlackIsZero
	isPlain := isGrey && p.Samples == 1 || p.Photometric == tiff.RGB && p.Samples >= 3 && !p.IsPlanar
	deep = deep && p.Bits > 8
	var pixels *tensor.Tensor
	switch {
	case !p.HasPhotometric || p.Samples > 4 || p.DType == tensor.Float16 || !deep && !p.HasColours():
		return python.None
	case p.Orientation > 1 || p.DType == tensor.Int8 || p.DType == tensor.Uint32 || p.Bits == 64 && p.DType != tensor.Float64,
		(p.Bits > 1 || !isGrey) && p.Bits%8 != 0, deep && !isPlain, p.Bits == 16 && isGrey && p.IsTiled() && !deep:
		python.Unsupported("this kind of TIFF, with %d bands of %d bits, in OpenCV", p.Samples, p.Bits)
	case deep:
		pixels, err = file.Decode(p)
	default:
		pixels, err = file.RGBA(p)
	}
	if isDamaged(err) {
		python.Unsupported("a damaged TIFF, of which OpenCV may read a part,")
	}
	numpy.Spend(c.Thread, pixels.Size())
	channels := max(p.Samples, 3)
	if isGrey {
		channels = 1
	}
	return numpy.NewArray(tensor.Narrow(pixels, 2, 0, channels))
}
