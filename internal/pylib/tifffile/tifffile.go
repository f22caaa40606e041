// Package tifffile is the part of tifffile that reads arrays. Go decodes the pages, and source/ has the rest.
package tifffile

import (
	"bytes"
	"errors"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// Package is tifffile.
var Package = &python.Package{
	Modules: []string{"tifffile"},
	Define: func(library *python.Library) {
		lib := library.With(numpy.TranslateFailures)
		lib.Def("tifffile._native.describe(data)", describe)
		lib.Def("tifffile._native.decode(data, page)", decode)
	},
	Needs:   []*python.Package{numpy.Package},
	Sources: sources,
	Export:  numpy.Export,
	Refusals: []python.Refusal{{
		Module: "tifffile", Functions: "imread", Parameters: "files",
		Class: python.TypeError, Message: "Input 'x' of 'LogicalNot' Op has type string that does not match expected type of bool.",
	}},
	Advice: []python.Advice{{Names: "tifffile", Cause: rule.FileInGraph}},
}

func check(err error) {
	if unsupported, ok := errors.AsType[*media.UnsupportedError](err); ok {
		python.Unsupported("%s in a TIFF", unsupported.Feature)
	}
	if failure, ok := errors.AsType[*tensor.Error](err); ok {
		panic(failure)
	}
	if err != nil {
		python.Unsupported("a TIFF of which tifffile may read a part (%v)", err)
	}
}

// standIn returns the pixels of a made-up picture, which is a PNG or a JPEG whatever its name. It
// returns nil in a run without stand-ins.
func standIn(c *python.Call, data []byte) *tensor.Tensor {
	if !c.Filler.MakesUpData() {
		return nil
	}
	pixels, _ := picture.Decode(data, picture.Options{FirstFrame: true}) // Other bytes give nil.
	return pixels
}

func open(data []byte) *tiff.File {
	file, err := tiff.Open(media.Source{ReaderAt: bytes.NewReader(data), Size: int64(len(data)), Head: data})
	check(err)
	check(file.Damage)
	return file
}

// describe returns the height, width, samples, dtype and planarity of each page, the shape over which the
// first series lays out its pages, and the shape that it was written in. It returns None for what is no TIFF.
func describe(c *python.Call) python.Value {
	page := func(height, width, samples int, dtype tensor.DType, isPlanar bool) python.Value {
		return python.Tuple{python.Int(height), python.Int(width), python.Int(samples), python.Str(dtype.String()), python.Bool(isPlanar)}
	}
	data := []byte(c.Bytes("data"))
	if pixels := standIn(c, data); pixels != nil {
		only := page(pixels.Dim(0), pixels.Dim(1), pixels.Dim(2), pixels.DType(), false)
		return python.Tuple{python.Tuple{only}, python.Tuple{}, python.Tuple{}}
	}
	if media.Sniff(data) != tiff.Format {
		return python.None
	}
	file := open(data)
	check(file.Pages[0].Unreadable)
	var pages python.Tuple
	for _, p := range file.Pages {
		pages = append(pages, page(p.Height, p.Width, p.Samples, p.DType, p.IsPlanar))
	}
	series := file.Series()
	return python.Tuple{pages, python.IntTuple(series.Lead...), python.IntTuple(series.Written...)}
}

// decode returns a page, or the first series for None, with the samples last.
func decode(c *python.Call) python.Value {
	data := []byte(c.Bytes("data"))
	isPage := c.Has("page")
	if pixels := standIn(c, data); pixels != nil {
		return numpy.NewArray(pixels)
	}
	file := open(data)
	var pixels *tensor.Tensor
	var err error
	if isPage {
		pixels, err = file.Decode(file.Pages[c.Int("page")])
	} else {
		series := file.Series()
		check(series.Damage)
		pixels, err = series.Decode()
	}
	check(err)
	numpy.Spend(c.Thread, pixels.Size())
	return numpy.NewArray(pixels)
}
