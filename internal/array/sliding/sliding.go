// Package sliding computes over windows that slide across images of shape
// [batch, height, width, channels]: convolutions, pools, morphology and patches.
package sliding

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Axis says how a window moves along one axis.
type Axis struct {
	Size, Stride, Dilation int
	// Same selects TensorFlow's SAME padding, which gives one output for each
	// stride. Otherwise the padding is Before and After.
	Same          bool
	Before, After int
}

// Window has the axes of height and of width.
type Window [2]Axis

// Dense returns an unpadded window that visits every position.
func Dense(height, width int) Window {
	return Window{{Size: height, Stride: 1, Dilation: 1}, {Size: width, Stride: 1, Dilation: 1}}
}

func (a Axis) reach() int { return (a.Size-1)*a.Dilation + 1 }

// Positions returns the number of window positions along an axis of size n.
// Both n and Size may be tensor.None.
func (a Axis) Positions(n int) int {
	switch {
	case a.Stride <= 0 || a.Dilation <= 0:
		tensor.Fail("Strides and dilations must be positive, but are %d and %d", a.Stride, a.Dilation)
	case n == tensor.None || a.Size == tensor.None && !a.Same:
		return tensor.None
	case a.Same:
		return (n + a.Stride - 1) / a.Stride
	}
	positions := (n + a.Before + a.After - a.reach() + a.Stride) / a.Stride
	if positions < 0 {
		tensor.Fail("Computed output size would be negative: a window of %d does not fit into %d", a.reach(), n)
	}
	return positions
}

// Fitting is like Positions, but fails if the window is larger than the padded
// input, as some ops do while tracing.
func (a Axis) Fitting(n int) int {
	if padded := n + a.Before + a.After; n != tensor.None && a.Size != tensor.None && !a.Same && padded < a.reach() {
		tensor.FailShape("Negative dimension size caused by subtracting %d from %d", a.reach(), padded)
	}
	return a.Positions(n)
}

// origin is where the window starts at its first position.
func (a Axis) origin(n int) int {
	if a.Same {
		return -(max((a.Positions(n)-1)*a.Stride+a.reach()-n, 0) / 2)
	}
	return -a.Before
}

// maxWork bounds one op, which cannot be interrupted.
const maxWork = 1 << 37

// result allocates the output, and fails if computing it would exceed maxWork.
// cost is the number of steps for each output value and each position in the
// window.
func (w Window) result(images *tensor.Tensor, channels, cost int) *tensor.Tensor {
	out := tensor.New(tensor.Float64, images.Dim(0), w[0].Positions(images.Dim(1)), w[1].Positions(images.Dim(2)), channels)
	if float64(out.Size())*float64(w[0].Size)*float64(w[1].Size)*float64(cost) > maxWork {
		tensor.FailWith(tensor.TooLarge, "sliding a window of %d by %d over %s passes the limit of %d steps", w[0].Size, w[1].Size, images, maxWork)
	}
	return out
}

// run maps a row of output pixels to the input pixels that they read at one
// tap, which is one position in the window. It covers count outputs starting at
// out, and inputs starting at in, step apart. Runs never include padding.
type run struct{ out, in, step, count, tap int }

func (w Window) runs(images *tensor.Tensor, visit func(run)) {
	down := w[0]
	across := w[1]
	height := images.Dim(1)
	width := images.Dim(2)
	rows := down.Positions(height)
	columns := across.Positions(width)
	top := down.origin(height)
	left := across.origin(width)
	for row := range images.Dim(0) * rows {
		for i := range down.Size {
			y := top + row%rows*down.Stride + i*down.Dilation
			for j := 0; j < across.Size && y >= 0 && y < height; j++ {
				x := left + j*across.Dilation
				first := (max(-x, 0) + across.Stride - 1) / across.Stride
				end := min((width-x+across.Stride-1)/across.Stride, columns)
				if first < end {
					visit(run{row*columns + first, (row/rows*height+y)*width + x + first*across.Stride, across.Stride, end - first, i*across.Size + j})
				}
			}
		}
	}
}

// Convolve correlates with filters of shape [height, width, inputs, outputs]. If
// the images have more channels than inputs, groups of them feed groups of outputs.
func (w Window) Convolve(images, filters *tensor.Tensor) *tensor.Tensor {
	channels := images.Dim(3)
	inputs := filters.Dim(2)
	outputs := filters.Dim(3)
	out := w.result(images, outputs, inputs)
	if images.Size() == 0 || filters.Size() == 0 {
		return tensor.Cast(out, images.DType())
	}
	sums := tensor.Data[float64](out)
	values := images.Floats()
	weights := filters.Floats()
	perGroup := outputs / (channels / inputs)
	w.runs(images, func(r run) {
		for channel := range channels {
			first := channel / inputs * perGroup
			for o, weight := range weights[(r.tap*inputs+channel%inputs)*outputs+first:][:perGroup] {
				to, from := r.out*outputs+first+o, r.in*channels+channel
				for range r.count {
					sums[to] += weight * values[from]
					to, from = to+outputs, from+r.step*channels
				}
			}
		}
	})
	return tensor.Cast(out, images.DType())
}

// Depthwise filters each channel by itself, with filters of shape [height, width, channels, multiplier].
func (w Window) Depthwise(images, filters *tensor.Tensor) *tensor.Tensor {
	return w.Convolve(images, filters.Reshape(filters.Dim(0), filters.Dim(1), 1, filters.Dim(2)*filters.Dim(3)))
}

// Dilate is grayscale dilation: it takes the maximum over each window of the
// value plus its offset. offsets has shape [height, width, channels]. If it is
// nil, Dilate is a max pool.
func (w Window) Dilate(images, offsets *tensor.Tensor) *tensor.Tensor {
	channels := images.Dim(3)
	out := w.result(images, channels, 1)
	best := tensor.Data[float64](out)
	values := images.Floats()
	lowest, _ := images.DType().Range()
	for i := range best {
		best[i] = lowest
	}
	lifts := make([]float64, channels)
	w.runs(images, func(r run) {
		if offsets != nil {
			offsets.ReadFloats(lifts, r.tap*channels)
		}
		for i := range r.count {
			to := best[(r.out+i)*channels:]
			from := values[(r.in+i*r.step)*channels:]
			for channel, lift := range lifts {
				// As in TensorFlow, a NaN is ignored.
				if lifted := from[channel] + lift; lifted > to[channel] {
					to[channel] = lifted
				}
			}
		}
	})
	return tensor.Cast(out, images.DType())
}

// Average is the mean of each window, without its padding.
func (w Window) Average(images *tensor.Tensor) *tensor.Tensor {
	channels := images.Dim(3)
	out := w.result(images, channels, 1)
	sums := tensor.Data[float64](out)
	values := images.Floats()
	counts := make([]float64, out.Size()/max(channels, 1))
	if channels > 0 {
		w.runs(images, func(r run) {
			for i := range r.count {
				counts[r.out+i]++
				for channel, x := range values[(r.in+i*r.step)*channels:][:channels] {
					sums[(r.out+i)*channels+channel] += x
				}
			}
		})
	}
	for i := range sums {
		sums[i] /= counts[i/channels]
	}
	return tensor.Cast(out, images.DType())
}

// Patches lays out each window's values along the channels, with zeros for padding.
func (w Window) Patches(images *tensor.Tensor) *tensor.Tensor {
	taps := w[0].Size * w[1].Size
	channels := images.Dim(3)
	out := tensor.New(images.DType(), images.Dim(0), w[0].Positions(images.Dim(1)), w[1].Positions(images.Dim(2)), taps*channels)
	w.runs(images, func(r run) {
		for i := range r.count {
			out.CopyRun(((r.out+i)*taps+r.tap)*channels, images, (r.in+i*r.step)*channels, channels)
		}
	})
	return out
}
