package tfsignal

import (
	"math/bits"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

func defineFrames(lib *tf.Library) {
	lib.Op("signal.frame(signal, frame_length, frame_step, pad_end=False, pad_value=0, axis=-1, name=None)", func(c *tf.Call) *graph.Value {
		signal := c.Tensor("signal")
		var padding *graph.Value
		c.Ignore("pad_value")
		if c.Bool("pad_end") {
			padding = c.TensorOf("pad_value", signal.DType)
		}
		return frame(signal, c.Indices("frame_length"), c.Indices("frame_step"), padding, c.Axis("axis"))
	})
	lib.Op("signal.overlap_and_add(signal, frame_step, name=None)", func(c *tf.Call) *graph.Value {
		return overlapAndAdd(c.Tensor("signal"), c.Indices("frame_step"))
	})
	const framing = "frame_length, frame_step, fft_length=None, window_fn=tensorflow.signal.hann_window, "
	lib.Op("signal.stft(signals, "+framing+"pad_end=False, name=None)", stft)
	lib.Op("signal.inverse_stft(stfts, "+framing+"name=None)", func(c *tf.Call) *graph.Value {
		frames := c.Apply(graph.Single("Pad", func(in []*graph.Value) graph.Spec {
			in[1].Shape.WithRank(0)
			return graph.Of(in[0].DType, in[0].Shape.With(-1, in[1].AsDim()))
		}, func(k *graph.Call) *tensor.Tensor {
			return relabelled(tensor.FitLast(k.In[0], k.In[1].Int(0)), k.In[0], k.In[0].Unit(-1))
		}), inverseRealTransform(c.Tensor("stfts"), fftLength(c), 1), c.Indices("frame_length"))
		return overlapAndAdd(windowed(c, frames), c.Indices("frame_step"))
	})
}

// fftLength reads the length of an STFT's transforms, as a vector.
func fftLength(c *tf.Call) *graph.Value {
	if c.Has("fft_length") {
		return ops.ExpandDims(c.Indices("fft_length"), 0)
	}
	return ops.ExpandDims(ops.Pointwise("EnclosingPowerOfTwo", c.Indices("frame_length"), ops.IsIndex, tensor.Invalid, func(t *tensor.Tensor) *tensor.Tensor {
		return tensor.FromInts(t.DType(), []int{1 << bits.Len(uint(max(t.Int(0), 1)-1))})
	}), 0)
}

func windowed(c *tf.Call, frames *graph.Value) *graph.Value {
	if !c.Has("window_fn") {
		return frames
	}
	return ops.Mul(frames, callWindow(c, c.Value("window_fn"), c.Indices("frame_length"), frames.DType))
}

// A framing cuts an axis into frames of a width, whose starts are a hop apart.
type framing struct {
	width, hop int
	padsEnd    bool
}

// count returns the number of frames in so many samples, or tensor.None.
func (f framing) count(samples int) int {
	switch {
	case samples == tensor.None || f.width == tensor.None || f.hop == tensor.None:
		return tensor.None
	case f.padsEnd:
		return (samples + f.hop - 1) / f.hop
	}
	return max(0, samples-f.width+f.hop) / f.hop
}

// frame cuts an axis into overlapping frames. With a padding, the last ones run past the end.
func frame(signal, length, step, padding *graph.Value, axis int) *graph.Value {
	inputs := []*graph.Value{signal, length, step}
	if padding != nil {
		inputs = append(inputs, padding)
	}
	return signal.Builder().Apply(graph.Single("Frame", func(in []*graph.Value) graph.Spec {
		shape := in[0].Shape
		if shape.Rank() == 0 || in[1].Rank() > 0 || in[2].Rank() > 0 {
			tensor.FailFor(rule.ShapeMismatch, tensor.BadValue, "the signal must have rank at least 1, and frame_length and frame_step must be scalars")
		}
		if !shape.Ranked {
			return graph.Of(in[0].DType, shape)
		}
		n := shape.Dim(axis)
		width := in[1].AsDim()
		hop := in[2].AsDim()
		if hop == 0 {
			tensor.Fail("frame_step must not be zero")
		}
		frames := framing{width: width, hop: hop, padsEnd: padding != nil}.count(n)
		return graph.Of(in[0].DType, shape.With(axis, width).Insert(tensor.Axis(axis, shape.Rank()), frames))
	}, func(k *graph.Call) *tensor.Tensor {
		t := k.In[0]
		at := tensor.Axis(axis, k.In[0].Rank())
		frames := k.Dims()[at]
		width := k.Dims()[at+1]
		hop := k.In[2].Int(0)
		unit := t.Unit(at)
		if missing := (frames-1)*hop + width - t.Dim(at); missing > 0 && padding != nil {
			widths := make([][2]int, t.Rank())
			widths[at][1] = missing
			t = tensor.Pad(t, widths, k.In[3])
		}
		view := t.View()
		out := t.Read(view.Narrow(at, 0, width, 1).Insert(at, frames, hop*view.Strides[at]))
		if unit.Name == "" {
			return out
		}
		units := make([]tensor.Unit, out.Rank())
		units[at], units[at+1] = tensor.Unit{Name: unit.Name, Step: unit.Step * float64(hop)}, unit
		return out.WithUnits(units...)
	}), inputs...)
}

func overlapAndAdd(frames, step *graph.Value) *graph.Value {
	return frames.Builder().Apply(graph.Single("OverlapAndAdd", func(in []*graph.Value) graph.Spec {
		if shape := in[0].Shape; shape.Ranked && shape.Rank() < 2 || in[1].Rank() > 0 || in[1].DType.IsFloat() {
			tensor.FailShape("the signal must have rank at least 2, and frame_step must be an integer scalar")
		}
		ops.Require("OverlapAndAdd", in[0], tensor.DType.IsNumeric)
		count := in[0].Dim(-2)
		width := in[0].Dim(-1)
		hop := in[1].AsDim()
		length := tensor.None
		if hop == 0 {
			tensor.Fail("frame_step must not be zero")
		}
		if min(count, width, hop) != tensor.None {
			tensor.MustFit(in[0].DType, count, hop)
			length = max(width+(count-1)*hop, 0)
		}
		return graph.Of(in[0].DType, in[0].Shape.Head(-2).Insert(-1, length))
	}, func(k *graph.Call) *tensor.Tensor {
		t := k.In[0]
		out := tensor.New(k.Out[0].DType, k.Dims()...)
		count := t.Dim(-2)
		width := t.Dim(-1)
		hop := k.In[1].Int(0)
		targets := make([]int, t.Size())
		for i := range targets {
			targets[i] = i/width/count*out.Dim(-1) + i/width%count*hop + i%width
		}
		return relabelled(tensor.Scatter(tensor.Add, out, targets, t, 1), t, t.Unit(-1))
	}), frames, step)
}
