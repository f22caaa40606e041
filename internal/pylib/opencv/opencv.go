// Package opencv is the part of OpenCV that input pipelines use.
//
// The functions are Python, in source/. They build tables of weights and coordinates for a few loops in Go:
//
//	binding    how a script's call reaches the Python code, and how a symbolic tensor is refused
//	files      decoding and encoding pictures
//	separable  weighing rows and then columns: resizing, blurs and derivatives
//	pixels     blending two images, and the colour spaces HSV and HLS
//	remap      sampling at given coordinates: the warps
//	window     convolution, erosion, dilation and medians
//	lines      the pixels of lines and circles; polygons has those of filled shapes
//	contours   following the borders in a mask, and labelling its regions
//
// OpenCV computes 8-bit images in fixed point. The loops round where it does, so that they give the same levels.
package opencv

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

type (
	value = python.Value
	call  = python.Call
)

// Package is cv2, as of version 4.13.
var Package = &python.Package{
	Modules: []string{"cv2"},
	Define:  define,
	Needs:   []*python.Package{numpy.Package},
	Sources: sources,
	Export:  export,
	Refuse:  refuse,
	Advice:  []python.Advice{{Names: "cv2", Cause: rule.OpenCVInGraph}},
}

func define(library *python.Library) {
	lib := library.With(numpy.TranslateFailures)
	lib.Const("cv2.__version__", python.Str("4.13.0"))
	lib.Alias("cv2.cv2", "cv2") // Releases before 4.6 have this inner module.
	for _, class := range []*python.Class{openCVError, badArgument, lacking} {
		lib.Class(class)
	}
	for signature, kernel := range map[string]python.Func{
		"method(name, function, *args)":   method,
		"expects_none()":                  expectsNone,
		"decode(data, grey)":              decode,
		"decode_tiff(data, deep)":         decodeTIFF,
		"encode(pixels, format, quality)": encode,
		"saturate(values, dtype)":         saturated,
		"separable(image, columns, across, rows, down, dtype, arithmetic, scale, delta)": separable,
		"remap(image, xs, ys, weights, border, fill)":                                    remap,
		"correlate(padded, kernel, dtype, delta)":                                        correlate,
		"extreme(padded, kernel, largest)":                                               extreme,
		"bilateral(padded, kernel, sigma)":                                               bilateral,
		"label(mask, connectivity)":                                                      label,
		"blend(a, alpha, b, beta, gamma, dtype)":                                         blend,
		"to_hue(image, space, turn)":                                                     toHue,
		"from_hue(image, space, turn)":                                                   fromHue,
		"median(padded, kernel)":                                                         median,
		"stroke(size, points, closed, thickness, connectivity, shift)":                   stroke,
		"circle(size, center, radius, filled)":                                           circle,
		"fill_convex(size, points, connectivity, shift)":                                 fillConvex,
		"fill(size, polygons, connectivity, shift)":                                      fill,
		"contours(padded, corners_only)":                                                 contours,
	} {
		lib.Def("cv2._native."+signature, kernel)
	}
}

// store writes values from a flat position. Integers are rounded to the nearest even one and clamped,
// which overwrites values.
func store(out *tensor.Tensor, at int, values []float64) {
	if out.DType().IsInteger() {
		lowest, highest := out.DType().Range()
		for i, x := range values {
			switch {
			case x > highest:
				values[i] = highest
			case x >= lowest:
				values[i] = math.RoundToEven(x)
			default:
				values[i] = lowest
			}
		}
	}
	out.WriteFloats(at, values)
}

// saturated converts an array as store does.
func saturated(c *call) value {
	in := numpy.NumbersAt(c, 0)
	out := tensor.New(dtypeArg(c), in.Shape()...)
	numpy.Spend(c.Thread, in.Size())
	buffer := make([]float64, 1024)
	for at := 0; at < in.Size(); at += len(buffer) {
		part := buffer[:min(len(buffer), in.Size()-at)]
		in.ReadFloats(part, at)
		store(out, at, part)
	}
	return numpy.NewArray(out)
}

func dtypeArg(c *call) tensor.DType { return numpy.ToDType(c.Thread, c.Value("dtype")).Of }

// single rounds to float32, in which OpenCV does most of its floating-point arithmetic.
func single(x float64) float64 { return float64(float32(x)) }
