package pil

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// fractionBits is the precision of the weights for eight-bit pictures.
const fractionBits = 22

// A tap is one row or column of the result: the weights of the source's, from the first on.
type tap struct {
	first   int
	weights []int32
}

// resample weighs the rows (axis 0) or the columns (axis 1) of eight-bit pixels, in Pillow's fixed point.
func resample(c *python.Call) python.Value {
	pixels, axis := numpy.NumbersAt(c, 0), c.Int("axis")
	taps := tapsOf(numpy.NumbersAt(c, 2).Ints(), numpy.NumbersAt(c, 3), pixels.Dim(axis))
	out := tensor.New(tensor.Uint8, tensor.Known(pixels.Shape()...).With(axis, len(taps)).Dims...)
	source, result := tensor.Data[uint8](pixels), tensor.Data[uint8](out)
	sourceWidth, width := pixels.Dim(1)*pixels.Dim(2), out.Dim(1)*out.Dim(2)
	sums := make([]int32, width)
	for y := range out.Dim(0) {
		numpy.Spend(c.Thread, width+sourceWidth)
		row := result[y*width:][:width]
		if axis == 0 {
			weighRows(row, sums, source, taps[y])
		} else {
			weighColumns(row, source[y*sourceWidth:][:sourceWidth], taps, out.Dim(2))
		}
	}
	return numpy.NewArray(out)
}

// tapsOf cuts off the weights that are zero or lie past the source's length.
func tapsOf(firsts []int, weights *tensor.Tensor, length int) []tap {
	taps := make([]tap, len(firsts))
	for i, first := range firsts {
		row := tensor.Data[int32](weights.Row(i))
		row = row[:min(len(row), length-first)]
		for len(row) > 0 && row[len(row)-1] == 0 {
			row = row[:len(row)-1]
		}
		taps[i] = tap{first, row}
	}
	return taps
}

func level(sum int32) uint8 { return uint8(min(max((sum+1<<(fractionBits-1))>>fractionBits, 0), 255)) }

func weighRows(out []uint8, sums []int32, source []uint8, rows tap) {
	clear(sums)
	for k, weight := range rows.weights {
		for i, sample := range source[(rows.first+k)*len(sums):][:len(sums)] {
			sums[i] += int32(sample) * weight
		}
	}
	for i, sum := range sums {
		out[i] = level(sum)
	}
}

func weighColumns(out, row []uint8, taps []tap, bands int) {
	for x, columns := range taps {
		samples := row[columns.first*bands:]
		if bands == 3 {
			weighRGB((*[3]uint8)(out[3*x:]), samples, columns.weights)
			continue
		}
		for band := range bands {
			var sum int32
			for k, weight := range columns.weights {
				sum += int32(samples[k*bands+band]) * weight
			}
			out[x*bands+band] = level(sum)
		}
	}
}

func weighRGB(out *[3]uint8, samples []uint8, weights []int32) {
	var red, green, blue int32
	for k, weight := range weights {
		pixel := samples[3*k : 3*k+3 : 3*k+3]
		red += int32(pixel[0]) * weight
		green += int32(pixel[1]) * weight
		blue += int32(pixel[2]) * weight
	}
	out[0], out[1], out[2] = level(red), level(green), level(blue)
}
