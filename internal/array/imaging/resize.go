// Package imaging processes images of shape [..., height, width, channels],
// with the same arithmetic as TensorFlow's CPU kernels.
//
//   - resize.go: bilinear and nearest-neighbor resizing.
//   - vector_amd64.go, vector_amd64.s, vector_other.go: an AVX2 fast path for
//     bilinear resizing of RGB rows, and its fallback.
//   - filter.go: resizing with wider filters.
//   - warp.go: projective transforms, and resized crops.
//   - colour.go: hue, saturation and contrast.
//   - boxes.go: choosing, drawing and sampling bounding boxes.
//   - similarity.go: SSIM.
//
// Products are wrapped in explicit float32 conversions to stop the compiler
// from fusing them with a sum. The different rounding could move a sample
// across a pixel's edge.
package imaging

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Grid says how the pixels of a resized image are aligned with those of its
// source.
type Grid uint8

// The grids. TensorFlow 2 resizes by Centres, and TensorFlow 1 by Origins.
const (
	Centres Grid = iota // the images' outer edges coincide
	Origins             // the first pixels coincide
	Corners             // the first and the last pixels coincide
)

func (g Grid) scale(from, to int) float32 {
	if g == Corners && to > 1 {
		return float32(from-1) / float32(to-1)
	}
	return float32(from) / float32(to)
}

// source returns where an output position lies in the source.
func (g Grid) source(i int, scale float32) float32 {
	if g == Centres {
		return float32((float32(i)+0.5)*scale) - 0.5
	}
	return float32(float32(i) * scale)
}

func floor(x float32) int { return int(math.Floor(float64(x))) }
func ceil(x float32) int  { return int(math.Ceil(float64(x))) }
func round(x float32) int { return int(math.Round(float64(x))) }

func lerp(a, b, fraction float32) float32 { return a + float32((b-a)*fraction) }

// resized allocates a float32 image like t with another height and width.
func resized(t *tensor.Tensor, height, width int) *tensor.Tensor {
	return tensor.New(tensor.Float32, resizedShape(t, height, width)...)
}

func resizedShape(t *tensor.Tensor, height, width int) []int {
	return tensor.Known(t.Shape()...).With(-3, height).With(-2, width).Dims
}

// Nearest resizes by repeating and dropping pixels, and keeps the dtype.
func Nearest(images *tensor.Tensor, height, width int, grid Grid) *tensor.Tensor {
	if err := tensor.CheckSize(images.DType(), resizedShape(images, height, width)...); err != nil {
		panic(err)
	}
	nearest := func(from, to int) []int {
		scale := grid.scale(from, to)
		sources := make([]int, to)
		for i := range sources {
			switch grid {
			case Centres:
				sources[i] = floor((float32(i) + 0.5) * scale)
			case Origins:
				sources[i] = floor(float32(i) * scale)
			case Corners:
				sources[i] = round(float32(i) * scale)
			}
			sources[i] = min(sources[i], from-1)
		}
		return sources
	}
	rows := nearest(images.Dim(-3), height)
	columns := nearest(images.Dim(-2), width)
	// Picking columns copies one pixel at a time, so do it on whichever image has
	// fewer rows.
	if height < images.Dim(-3) {
		return tensor.Take(tensor.Take(images, -3, rows), -2, columns)
	}
	return tensor.Take(tensor.Take(images, -2, columns), -3, rows)
}

// sample is a type that resizing reads in place. Others are cast first.
type sample interface{ uint8 | float32 }

// tap is where one output value reads its two neighbours.
type tap struct {
	low, high int32
	fraction  float32
}

// taps returns a tap for every value along a resized axis. Each position has
// the given number of values, such as one per channel.
func taps(from, to, values int, grid Grid) []tap {
	scale := grid.scale(from, to)
	all := make([]tap, 0, to*values)
	for i := range to {
		at := grid.source(i, scale)
		low := min(max(floor(at), 0), from-1)
		high := min(ceil(at), from-1)
		for v := range values {
			all = append(all, tap{int32(low*values + v), int32(high*values + v), at - float32(floor(at))})
		}
	}
	return all
}

// Bilinear resizes by interpolating between four pixels, and gives float32.
func Bilinear(images *tensor.Tensor, height, width int, grid Grid) *tensor.Tensor {
	out := resized(images, height, width)
	if out.Size() == 0 {
		return out
	}
	rows := taps(images.Dim(-3), height, 1, grid)
	columns := taps(images.Dim(-2), width, images.Dim(-1), grid)
	stride := images.Dim(-2) * images.Dim(-1)
	switch values := tensor.Data[float32](out); {
	case images.DType() != tensor.Uint8:
		bilinear(values, images.Float32s(), images.Dim(-3), stride, rows, columns)
	case images.Dim(-1) == 3 && hasVectorRGB():
		bilinearRGB(values, tensor.Data[uint8](images), images.Dim(-3), stride, rows, columns)
	default:
		bilinear(values, tensor.Data[uint8](images), images.Dim(-3), stride, rows, columns)
	}
	return out
}

// bilinearRGB makes each output row straight from its two source rows.
func bilinearRGB(out []float32, in []uint8, height, stride int, rows, columns []tap) {
	for ; len(in) > 0; in = in[height*stride:] {
		for _, y := range rows {
			above, below := in[int(y.low)*stride:], in[int(y.high)*stride:]
			for i := vectorRGB(out, above, below, y.fraction, columns); i < len(columns); i++ {
				x := columns[i]
				upper := lerp(levels[above[x.low]], levels[above[x.high]], x.fraction)
				lower := lerp(levels[below[x.low]], levels[below[x.high]], x.fraction)
				out[i] = lerp(upper, lower, y.fraction)
			}
			out = out[len(columns):]
		}
	}
}

// bilinear resizes each source row that is needed once, and blends pairs of those.
func bilinear[T sample](out []float32, in []T, height, stride int, rows, columns []tap) {
	above := make([]float32, len(columns))
	below := make([]float32, len(columns))
	for ; len(in) > 0; in = in[height*stride:] {
		held := [2]int32{-1, -1}
		for _, y := range rows {
			if y.low == held[1] && y.low != held[0] {
				above, below, held = below, above, [2]int32{held[1], held[0]}
			}
			if y.low != held[0] {
				resizeRow(above, in[int(y.low)*stride:], columns)
			}
			if y.high != held[1] {
				resizeRow(below, in[int(y.high)*stride:], columns)
			}
			held = [2]int32{y.low, y.high}
			row, lower := out[:len(above)], below[:len(above)]
			for i, upper := range above {
				row[i] = lerp(upper, lower[i], y.fraction)
			}
			out = out[len(row):]
		}
	}
}

// levels maps a byte to its float32 value. The lookup is faster than a
// conversion.
var levels = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i)
	}
	return table
}()

func resizeRow[T sample](out []float32, in []T, columns []tap) {
	out = out[:len(columns)]
	if bytes, ok := any(in).([]uint8); ok {
		for i, x := range columns {
			out[i] = lerp(levels[bytes[x.low]], levels[bytes[x.high]], x.fraction)
		}
		return
	}
	for i, x := range columns {
		out[i] = lerp(float32(in[x.low]), float32(in[x.high]), x.fraction)
	}
}
