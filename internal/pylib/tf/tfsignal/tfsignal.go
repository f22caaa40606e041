// Package tfsignal binds tf.signal.
package tfsignal

import (
	"math"
	"math/bits"

	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/ops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	for name, weight := range map[string]float64{"hann": 0.5, "hamming": 0.54} {
		lib.Op("signal."+name+"_window(window_length, periodic=True, dtype=tensorflow.float32, name=None)", func(c *tf.Call) *graph.Value {
			return raisedCosine(c.TensorOf("window_length", tensor.Int32), weight, c.Bool("periodic"), c.DType("dtype"))
		})
	}
	lib.Op("signal.frame(signal, frame_length, frame_step, pad_end=False, pad_value=0, axis=-1, name=None)", func(c *tf.Call) *graph.Value {
		signal := c.Tensor("signal")
		var padding *graph.Value
		if c.Ignore("pad_value"); c.Bool("pad_end") {
			padding = c.TensorOf("pad_value", signal.DType)
		}
		return frame(signal, c.Indices("frame_length"), c.Indices("frame_step"), padding, c.Axis("axis"))
	})
	lib.Op("signal.stft(signals, frame_length, frame_step, fft_length=None, window_fn=tensorflow.signal.hann_window, pad_end=False, name=None)", stft)
}

func raisedCosine(length *graph.Value, weight float64, periodic bool, dtype tensor.DType) *graph.Value {
	if !dtype.IsFloat() {
		python.Raise(python.ValueError, "dtype must be a floating point type. Found %s", dtype)
	}
	return length.Builder().Apply(graph.Single("Window", func(in []*graph.Value) graph.Spec {
		in[0].Shape.WithRank(0)
		return graph.Of(dtype, tensor.Known(in[0].AsDim()))
	}, func(k *graph.Call) *tensor.Tensor {
		n := k.Dims()[0]
		if n == 1 {
			return tensor.Full(tensor.Number(dtype, 1), 1)
		}
		period := n - 1
		if periodic && n%2 == 0 { // TensorFlow's periodic window of odd length is the symmetric one
			period = n
		}
		return tensor.MapFloats(tensor.FromInts(tensor.Int64, tensor.Iota(n), n), dtype, func(i float64) float64 {
			return weight - (1-weight)*math.Cos(2*math.Pi*i/float64(period))
		})
	}), length)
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
			tensor.FailWith(tensor.BadValue, "the signal must have rank at least 1, and frame_length and frame_step must be scalars")
		}
		if !shape.Ranked {
			return graph.Of(in[0].DType, shape)
		}
		n, width, hop, frames := shape.Dim(axis), in[1].AsDim(), in[2].AsDim(), tensor.None
		switch {
		case hop == 0:
			tensor.Fail("frame_step must not be zero")
		case n == tensor.None || width == tensor.None || hop == tensor.None:
		case padding != nil:
			frames = (n + hop - 1) / hop
		default:
			frames = max(0, n-width+hop) / hop
		}
		return graph.Of(in[0].DType, shape.With(axis, width).Insert(tensor.Axis(axis, shape.Rank()), frames))
	}, func(k *graph.Call) *tensor.Tensor {
		t, at := k.In[0], tensor.Axis(axis, k.In[0].Rank())
		frames, width, hop, unit := k.Dims()[at], k.Dims()[at+1], k.In[2].Int(0), t.Unit(at)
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

// rfft transforms the last axis, cropped or padded to a length.
func rfft(x, length *graph.Value) *graph.Value {
	return x.Builder().Apply(graph.Single("RFFT", func(in []*graph.Value) graph.Spec {
		if dtype := in[0].DType; dtype != tensor.Float32 && dtype != tensor.Float64 && dtype != tensor.Invalid {
			tensor.FailWith(tensor.BadValue, "RFFT requires tf.float32 or tf.float64 inputs, got: %s", dtype)
		}
		bins := in[1].AsDim()
		if bins > 0 {
			bins = bins/2 + 1
		}
		return graph.Of(in[0].DType.Complex(), in[0].Shape.AtLeast(1).With(-1, bins))
	}, func(k *graph.Call) *tensor.Tensor {
		t, n := k.In[0], k.In[1].Int(0)
		if n == 0 {
			return tensor.New(k.Out[0].DType, k.Dims()...)
		}
		out := tensor.RFFT(t, n)
		if t.Unit(-1).Name != "s" {
			return out
		}
		units := make([]tensor.Unit, t.Rank())
		for axis := range units {
			units[axis] = t.Unit(axis)
		}
		units[len(units)-1] = tensor.Unit{Name: "Hz", Step: 1 / (t.Unit(-1).Step * float64(n))}
		return out.WithUnits(units...)
	}), x, length)
}

func stft(c *tf.Call) *graph.Value {
	signals, length := c.Tensor("signals"), c.Indices("frame_length")
	var padding, fftLength *graph.Value
	if c.Bool("pad_end") {
		padding = ops.Like(signals, 0)
	}
	if c.Has("fft_length") {
		fftLength = c.Indices("fft_length")
	} else {
		fftLength = ops.Pointwise("EnclosingPowerOfTwo", length, ops.IsIndex, tensor.Invalid, func(t *tensor.Tensor) *tensor.Tensor {
			return tensor.FromInts(t.DType(), []int{1 << bits.Len(uint(max(t.Int(0), 1)-1))})
		})
	}
	frames := frame(signals, length, c.Indices("frame_step"), padding, -1)
	if c.Has("window_fn") && frames.DType != tensor.Invalid {
		window := c.CallWith(c.Value("window_fn"), []python.Value{tf.Wrap(length)}, []python.Kwarg{{Name: "dtype", Value: tf.DType(frames.DType)}})
		frames = ops.Mul(frames, c.Run.Operand(window, frames.DType))
	}
	return rfft(frames, fftLength)
}
