package tiff

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// HasColours reports whether libtiff can render the page's samples. It refuses floats, and depths
// other than these.
func (p *Page) HasColours() bool {
	return !p.DType.IsFloat() && slices.Contains([]int{1, 2, 4, 8, 16}, p.Bits)
}

// RGBA returns a page as uint8 [height, width, 4], with the arithmetic of libtiff's
// TIFFReadRGBAImage, which OpenCV and tensorflow-io use.
func (f *File) RGBA(p *Page) (*tensor.Tensor, error) {
	if p.Unreadable != nil {
		return nil, p.Unreadable
	}
	paint, err := p.painter()
	if err != nil {
		return nil, err
	}
	stored, err := f.Decode(p)
	if err == nil {
		err = tensor.CheckSize(tensor.Uint8, p.Height, p.Width, 4)
	}
	if err != nil {
		return nil, err
	}
	out := make([]uint8, 0, 4*p.Height*p.Width)
	row := make([]int64, p.Width*p.Samples)
	for y := range p.Height {
		stored.ReadInts(row, y*len(row))
		for i := range row {
			row[i] &= 1<<p.Bits - 1 // It takes signed samples for unsigned ones.
		}
		for pixel := range slices.Chunk(row, p.Samples) {
			c := paint(pixel)
			out = append(out, uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(c[3]))
		}
	}
	return tensor.From(out, p.Height, p.Width, 4), nil
}

// A painter gives the colour of a pixel's samples.
type painter func(pixel []int64) [4]int64

func (p *Page) painter() (painter, error) {
	isGrey := p.Photometric == WhiteIsZero || p.Photometric == BlackIsZero
	switch {
	case p.Orientation > 1:
		return nil, Format.Unsupported("a TIFF with an orientation")
	case !p.HasPhotometric:
		return nil, Format.Unsupported("a TIFF that does not say what its samples mean")
	case !p.HasColours():
	case isGrey && (p.Samples == 1 || p.Samples == 2 && p.Bits == 8 && !p.IsPlanar):
		return p.paintGrey, nil
	case p.Photometric == Palette && p.Samples == 1 && p.Bits <= 8 && len(p.ColourMap) == 3<<p.Bits:
		return p.palettePainter(), nil
	case p.Photometric == RGB && p.Samples >= 3 && p.Bits >= 8:
		return p.paintRGB, nil
	case p.Photometric == CMYK && p.Samples == 4 && p.Bits == 8:
		return paintInks, nil
	}
	return nil, Format.Unsupported("making RGB of a TIFF with %d bands of %d bits in colour space %d", p.Samples, p.Bits, p.Photometric)
}

func (p *Page) paintGrey(pixel []int64) [4]int64 {
	level, alpha := pixel[0]>>8, int64(255)
	if p.Bits < 16 {
		level = pixel[0] * 255 / (1<<p.Bits - 1)
	}
	if p.Photometric == WhiteIsZero {
		level = 255 - level
	}
	if len(pixel) > 1 && len(p.Extras) > 0 && (p.Extras[0] == PremultipliedAlpha || p.Extras[0] == StraightAlpha) {
		alpha = pixel[1]
	}
	return [4]int64{level, level, level, alpha}
}

func (p *Page) palettePainter() painter {
	count, shift := int64(len(p.ColourMap)/3), 8
	if slices.Max(p.ColourMap) < 256 { // Some writers store 8 bits, against the standard.
		shift = 0
	}
	return func(pixel []int64) [4]int64 {
		colours := p.ColourMap[pixel[0]:]
		return [4]int64{colours[0] >> shift, colours[count] >> shift, colours[2*count] >> shift, 255}
	}
}

func (p *Page) paintRGB(pixel []int64) [4]int64 {
	c := [4]int64{3: 255}
	for i, value := range pixel[:min(len(pixel), 4)] {
		c[i] = value
		if p.Bits == 16 {
			c[i] = (value + 128) / 257
		}
	}
	if len(p.Extras) > 0 && p.Extras[0] == StraightAlpha {
		for i := range 3 {
			c[i] = (c[i]*c[3] + 127) / 255
		}
	}
	return c
}

func paintInks(pixel []int64) [4]int64 {
	light := 255 - pixel[3]
	return [4]int64{light * (255 - pixel[0]) / 255, light * (255 - pixel[1]) / 255, light * (255 - pixel[2]) / 255, 255}
}
