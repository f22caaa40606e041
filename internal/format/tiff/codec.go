// Package tiff reads TIFF and BigTIFF, and gives their stored values as tifffile does.
//
// golang.org/x/image/tiff reads only the first page, and no floats, signed numbers, planes or
// extra bands, so only its decompressors are used.
//
//   - codec.go: the format, as package media knows it.
//   - file.go, directory.go, page.go: the pages and their tags; series.go: pages as one array.
//   - pixels.go: strips and tiles; compression.go, zstandard.go: their bytes; samples.go: their numbers.
//   - colours.go: a page as 8-bit RGBA, as libtiff renders it.
package tiff

import (
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Format is the name of the format.
const Format media.Format = "tiff"

func init() {
	media.Register(media.Codec{
		Format: Format, Description: "TIFF image", Family: "image", Extensions: []string{".tif", ".tiff"}, Holds: media.Picture,
		Sniff: sniff, Open: openValue, InParts: true, Python: python,
	})
}

func sniff(head []byte) bool {
	return media.HasAt(head, 0, "II*\x00") || media.HasAt(head, 0, "MM\x00*") ||
		media.HasAt(head, 0, "II+\x00\x08\x00\x00\x00") || media.HasAt(head, 0, "MM\x00+\x00\x08\x00\x00")
}

func openValue(source media.Source) media.Value {
	file, err := Open(source)
	if err != nil {
		return media.Value{Err: err}
	}
	first := file.Pages[0]
	if first.Unreadable != nil {
		return media.Value{Err: first.Unreadable}
	}
	series := file.Series()
	if series.Height == 0 {
		return media.Value{Err: series.Damage}
	}
	value := media.Value{DType: first.DType, Shape: series.Shape(), Details: series.describe(), Err: first.checkSize(1, series.Height, first.Width)}
	if value.Err != nil {
		return value
	}
	value.Err = series.Damage
	value.Refusal = tensor.Errorf(tensor.InvalidArgument, "tf.io.decode_image reads no TIFF; read this with tifffile")
	value.Decode = series.Decode
	if len(series.Lead) > 0 {
		value.Rows = series.rows
	}
	return value
}

// describe says how the pages are stored, and what a viewer of their values should know.
func (s *Series) describe() string {
	p := s.Pages[0]
	facts := []string{compressionName(p.compression)}
	note := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	note(p.isPacked(), fmt.Sprintf("%d-bit", p.Bits))
	note(p.isTiled, "tiled")
	note(p.IsPlanar, "planar")
	note(len(s.Pages) > 1, humanize.Counted(int64(len(s.Pages)), "page"))
	note(s.Others > 0, "without its "+humanize.Counted(int64(s.Others), "other page"))
	note(p.HasPhotometric && p.Photometric == WhiteIsZero, "0 stands for white")
	note(p.Photometric == Palette, "palette indices")
	note(p.Photometric == CMYK, "CMYK inks")
	note(p.Photometric > CMYK, "not RGB")
	note(p.Orientation > 1, "its orientation ignored")
	return strings.Join(facts, ", ")
}

const readWithTifffile = `def read_tiff(data):
    # tf.io.decode_image reads no TIFF. This needs: pip install tifffile imagecodecs
    with tifffile.TiffFile(BytesIO(data)) as file:
        pixels, page = file.asarray(), file.pages[0]
    pixels = pixels.reshape(-1, *page.shape)
    pixels = np.moveaxis(pixels, 1 + page.axes.index("S"), -1) if "S" in page.axes else pixels[..., None]
    return %s`

func python(column media.Column) media.Decoder {
	// A stack stays one, and files of one page give an image.
	result, shape := "pixels", "None, None, None"
	if column.Shape.Ranked && column.Shape.Rank() == 3 {
		result, shape = "pixels[0]", "None, None"
	}
	channels := "None"
	if column.Shape.Ranked && column.Shape.Dim(-1) != tensor.None {
		channels = fmt.Sprint(column.Shape.Dim(-1))
	}
	dtype := column.DType.String()
	return media.Decoder{
		Call:     fmt.Sprintf("tf.ensure_shape(tf.numpy_function(read_tiff, [%s], tf.%s), [%s, %s])", column.Bytes, dtype, shape, channels),
		Imports:  []string{"import numpy as np", "import tifffile", "from io import BytesIO"},
		Function: fmt.Sprintf(readWithTifffile, fmt.Sprintf("%s.astype(%q)", result, dtype)),
	}
}
