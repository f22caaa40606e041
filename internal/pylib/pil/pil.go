// Package pil is the part of Pillow that loads and reshapes images. The class Image is written in Python, in
// source/, and wraps a NumPy array. This file decodes and encodes images.
package pil

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

var unidentifiedError = python.NewClass("PIL.UnidentifiedImageError", python.OSError)

// Package is Pillow.
var Package = &python.Package{
	Modules: []string{"PIL"},
	Define:  define,
	Needs:   []*python.Package{numpy.Package},
	Sources: sources,
	Export:  numpy.Export,
	Advice:  []python.Advice{{Names: "PIL", Cause: rule.PILInGraph}},
}

func define(library *python.Library) {
	lib := library.With(numpy.TranslateFailures)
	lib.Class(unidentifiedError)
	lib.Alias("PIL.Image.UnidentifiedImageError", "PIL.UnidentifiedImageError")
	lib.Def("PIL._native.header(data, name)", header)
	lib.Def("PIL._native.decode(data, format)", decode)
	lib.Def("PIL._native.tiff_sizes(data, name)", tiffSizes)
	lib.Def("PIL._native.decode_tiff(data, page)", decodeTIFF)
	lib.Def("PIL._native.encode(pixels, format, quality)", encode)
	lib.Def("PIL._native.resample(pixels, axis, firsts, weights)", resample)
}

func check(err error) {
	var unsupported *media.UnsupportedError
	var failure *tensor.Error
	switch {
	case err == nil:
	case errors.As(err, &unsupported):
		python.Unsupported("%s in a picture", unsupported.Feature)
	case errors.As(err, &failure) && failure.Code == tensor.TooLarge:
		panic(failure)
	default:
		python.Raise(python.OSError, "%v", err)
	}
}

// foreignSignatures begin the files of formats that Pillow reads and we do not.
var foreignSignatures = []string{"II", "MM", "P1", "P2", "P3", "P4", "P5", "P6", "\x00\x00", "\xffO", "8BPS", "DDS ", "qoif"}

// header returns an image's format and size.
func header(c *python.Call) python.Value {
	data, name := c.Bytes("data"), c.Str("name")
	h, err := picture.ReadHeader([]byte(data))
	if err == nil {
		return python.Tuple{python.Str(strings.ToUpper(string(h.Format))), python.IntTuple(h.Width, h.Height)}
	}
	for _, signature := range foreignSignatures {
		if strings.HasPrefix(data, signature) {
			python.Unsupported("the picture format of %s", name)
		}
	}
	if media.Sniff([]byte(data[:min(len(data), media.SniffSize)])) == media.JPEG && errors.As(err, new(*media.UnsupportedError)) {
		check(err)
	}
	python.Raise(unidentifiedError, "cannot identify image file %s", name)
	return nil
}

// The places of a PNG's bit depth and colour type.
const pngDepth, pngColourType = 24, 25

// decode returns an image's mode, its pixels as [height, width, bands], and its RGBA palette or None.
func decode(c *python.Call) python.Value {
	data := []byte(c.Bytes("data"))
	format := c.Str("format")
	h, err := picture.ReadHeader(data)
	check(err)
	check(media.CheckPixels(1, h.Height, h.Width))
	numpy.Spend(c.Thread, h.Height*h.Width)
	if indexed := decodeIndexed(data, h); indexed != nil {
		return indexed
	}
	var pixels *tensor.Tensor
	if format == "JPEG" {
		if h.Channels == 4 {
			python.Unsupported("a CMYK picture in PIL")
		}
		pixels, err = picture.Decode(data, picture.Options{AccurateDCT: true})
	} else {
		pixels, err = picture.View(data)
	}
	check(err)
	if format == "PNG" {
		// Pillow keeps only the stored bands, so drop the alpha band that a transparent colour would add.
		pixels = tensor.Narrow(pixels, 2, 0, [...]int{0: 1, 2: 3, 4: 2, 6: 4}[data[pngColourType]])
	}
	mode := [...]string{1: "L", "LA", "RGB", "RGBA"}[pixels.Dim(2)]
	switch deep := pixels.DType() == tensor.Uint16; {
	case deep && mode == "L":
		mode = "I;16"
	case deep && mode == "LA":
		python.Unsupported("a 16-bit grey picture with alpha in PIL")
	case deep:
		pixels = tensor.Cast(tensor.RightShift.Apply(pixels, tensor.Scalar(uint16(8))), tensor.Uint8)
	case format == "PNG" && data[pngDepth] == 1:
		mode, pixels = "1", tensor.Cast(pixels, tensor.Bool)
	}
	return python.Tuple{python.Str(mode), numpy.NewArray(pixels), python.None}
}

// decodeIndexed is decode for an image with a palette. It returns nil for any other image.
func decodeIndexed(data []byte, h picture.Header) python.Value {
	var decoded image.Image
	var err error
	switch {
	case h.Format == media.GIF:
		decoded, err = gif.Decode(bytes.NewReader(data))
	case h.Format == media.PNG && h.Palette:
		decoded, err = png.Decode(bytes.NewReader(data))
	case h.Format == media.BMP:
		decoded, err = bmp.Decode(bytes.NewReader(data))
	}
	check(err)
	indexed, ok := decoded.(*image.Paletted)
	if !ok {
		return nil
	}
	if indexed.Rect != image.Rect(0, 0, h.Width, h.Height) || h.Format == media.BMP && len(indexed.Palette) == 2 {
		python.Unsupported("a partial first frame or a two-colour BMP in PIL")
	}
	// In formats other than PNG, an image whose palette is the ramp of greys is a greyscale image.
	colours := make([]uint8, 0, 4*len(indexed.Palette))
	grey := h.Format != media.PNG
	for i, entry := range indexed.Palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		colours = append(colours, c.R, c.G, c.B, c.A)
		grey = grey && int(c.R) == i && c.G == c.R && c.B == c.R
	}
	pixels := numpy.NewArray(tensor.From(indexed.Pix, h.Height, h.Width, 1))
	if grey {
		return python.Tuple{python.Str("L"), pixels, python.None}
	}
	return python.Tuple{python.Str("P"), pixels, numpy.NewArray(tensor.From(colours, len(indexed.Palette), 4))}
}

func encode(c *python.Call) python.Value {
	pixels := numpy.NumbersAt(c, 0)
	data, err := picture.Encode(pixels, c.Str("format"), c.Int("quality"))
	check(err)
	return python.Bytes(data)
}
