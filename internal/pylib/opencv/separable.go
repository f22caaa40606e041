package opencv

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
)

// taps says which rows or columns of the source make each one of the result, and with what weights.
type taps struct {
	count, each int // count results, of each sources
	sources     []int
	weights     []float64
}

func tapsAt(c *call, i int) taps {
	sources := numpy.NumbersAt(c, i)
	return taps{sources.Dim(0), sources.Dim(1), sources.Ints(), numpy.NumbersAt(c, i+1).Floats()}
}

func (t taps) of(result int) (sources []int, weights []float64) {
	return t.sources[result*t.each:][:t.each], t.weights[result*t.each:][:t.each]
}

// weighColumns computes one row of the horizontal pass.
func (t taps) weighColumns(out, row []float64, channels int, isSingle bool) {
	for x := range t.count {
		sources, weights := t.of(x)
		if channels == 3 && !isSingle {
			*(*[3]float64)(out[3*x:]) = weighPixels(row, sources, weights)
			continue
		}
		for channel := range channels {
			sum := 0.0
			if isSingle {
				for k, source := range sources {
					sum = single(sum + single(row[source*channels+channel]*weights[k]))
				}
			} else {
				for k, source := range sources {
					sum += row[source*channels+channel] * weights[k]
				}
			}
			out[x*channels+channel] = sum
		}
	}
}

func weighPixels(row []float64, sources []int, weights []float64) [3]float64 {
	var first, second, third float64
	for k, source := range sources {
		pixel, weight := (*[3]float64)(row[3*source:]), weights[k]
		first += pixel[0] * weight
		second += pixel[1] * weight
		third += pixel[2] * weight
	}
	return [3]float64{first, second, third}
}

// separable weighs the columns of a [height, width, channels] image and then its rows, and stores sum*scale + delta.
// Its arithmetic is one of:
//
//	double    exact enough for any integers; halves round to even
//	single    each product and sum is rounded to float32
//	fixed     like double, but halves round up
//	bilinear  like fixed, but the vertical pass drops low bits, as OpenCV's 8-bit bilinear resize does
func separable(c *call) value {
	image := numpy.NumbersAt(c, 0)
	across, down := tapsAt(c, 1), tapsAt(c, 3)
	arithmetic, scale, delta := c.Str("arithmetic"), c.Float("scale"), c.Float("delta")
	channels := image.Dim(2)
	out := tensor.New(dtypeArg(c), down.count, across.count, channels)
	width := across.count * channels

	// A row of the horizontal pass is kept only until its last use, so that a large image needs little memory.
	lastUse := make([]int, image.Dim(0))
	for i, source := range down.sources {
		lastUse[source] = i
	}
	kept := make([][]float64, image.Dim(0))
	spare := make([]float64, width)
	row := make([]float64, image.Dim(1)*channels)
	sums := make([]float64, width)
	for y := range down.count {
		clear(sums)
		sources, weights := down.of(y)
		for k, source := range sources {
			if kept[source] == nil {
				numpy.Spend(c.Thread, width*across.each)
				if spare == nil {
					spare = make([]float64, width)
				}
				kept[source], spare = spare, nil
				image.ReadFloats(row, source*len(row))
				across.weighColumns(kept[source], row, channels, arithmetic == "single")
			}
			addRow(sums, kept[source], weights[k], arithmetic)
			if lastUse[source] == y*down.each+k {
				spare, kept[source] = kept[source], nil
			}
		}
		numpy.Spend(c.Thread, width*down.each)
		roundsUp := arithmetic == "fixed" || arithmetic == "bilinear"
		for i, sum := range sums {
			sums[i] = sum*scale + delta
			if roundsUp {
				sums[i] = math.Floor(sums[i] + 0.5)
			}
		}
		store(out, y*width, sums)
	}
	return numpy.NewArray(out)
}

func addRow(sums, row []float64, weight float64, arithmetic string) {
	switch arithmetic {
	case "bilinear":
		for i, x := range row {
			sums[i] += float64((int64(x) >> 4) * int64(weight) >> 16)
		}
	case "single":
		for i, x := range row {
			sums[i] = single(sums[i] + single(x*weight))
		}
	default:
		for i, x := range row {
			sums[i] += x * weight
		}
	}
}
