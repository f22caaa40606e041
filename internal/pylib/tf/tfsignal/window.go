package tfsignal

import (
	"math"
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

func defineWindows(lib *tf.Library) {
	const tail = "dtype=tensorflow.float32, name=None)"
	for name, weight := range map[string]float64{"hann": 0.5, "hamming": 0.54} {
		lib.Op("signal."+name+"_window(window_length, periodic=True, "+tail, func(c *tf.Call) *graph.Value {
			periodic := c.Bool("periodic")
			return window(c, func(values []float64) {
				period := len(values) - 1
				if periodic && len(values)%2 == 0 { // TensorFlow's periodic window of odd length is the symmetric one
					period++
				}
				for i := range values {
					values[i] = 1
					if period > 0 {
						values[i] = weight - (1-weight)*math.Cos(2*math.Pi*float64(i)/float64(period))
					}
				}
			})
		})
	}
	lib.Op("signal.kaiser_window(window_length, beta=12.0, "+tail, func(c *tf.Call) *graph.Value {
		beta := float64(float32(c.Float("beta")))
		return window(c, func(values []float64) {
			half := float64(len(values)-1) / 2
			for i := range values {
				values[i] = 1
				if half > 0 {
					values[i] = besselI0(beta*math.Sqrt(1-math.Pow(float64(i)/half-1, 2))) / besselI0(beta)
				}
			}
		})
	})
	lib.Op("signal.vorbis_window(window_length, "+tail, func(c *tf.Call) *graph.Value {
		return window(c, func(values []float64) {
			for i := range values {
				values[i] = math.Sin(math.Pi / 2 * math.Pow(math.Sin(math.Pi*(float64(i)+0.5)/float64(len(values))), 2))
			}
		})
	})
	lib.Def("signal.inverse_stft_window_fn(frame_step, forward_window_fn=tensorflow.signal.hann_window, name=None)", func(c *tf.Call) python.Value {
		step := c.Value("frame_step")
		forward := c.Value("forward_window_fn")
		return python.NewBuiltin("inverse_stft_window_fn_inner(frame_length, dtype)", tf.Bind(func(c *tf.Call) python.Value {
			return tf.Wrap(synthesisWindow(callWindow(c, forward, c.Indices("frame_length"), c.DType("dtype")), c.Convert(step)))
		}))
	})
}

func window(c *tf.Call, fill func(values []float64)) *graph.Value {
	dtype := c.DType("dtype")
	if !dtype.IsFloat() {
		python.Raise(python.ValueError, "dtype must be a floating point type. Found %s", dtype)
	}
	var latest atomic.Pointer[tensor.Tensor] // A map asks for the same window for each element.
	return c.Apply(graph.Single("Window", func(in []*graph.Value) graph.Spec {
		in[0].Shape.WithRank(0)
		return graph.Of(dtype, tensor.Known(in[0].AsDim()))
	}, func(k *graph.Call) *tensor.Tensor {
		out := latest.Load()
		if out == nil || out.Size() != k.Dims()[0] {
			wide := tensor.New(tensor.Float64, k.Dims()...)
			fill(tensor.Data[float64](wide))
			out = tensor.Cast(wide, dtype)
			latest.Store(out)
		}
		return out
	}), c.Run.Convert(c.Value("window_length"), tensor.Int32))
}

// besselI0 sums the power series of the modified Bessel function of order zero.
func besselI0(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > sum*1e-17; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

func callWindow(c *tf.Call, fn python.Value, length *graph.Value, dtype tensor.DType) *graph.Value {
	if dtype == tensor.Invalid {
		return c.Run.Opaque(graph.Spec{Shape: tensor.OfRank(1), Vague: true})
	}
	return c.Run.Operand(c.CallWith(fn, []python.Value{tf.Wrap(length)}, []python.Kwarg{{Name: "dtype", Value: tf.DType(dtype)}}), dtype)
}

// synthesisWindow divides a window by the power of all the frames that overlap each sample.
func synthesisWindow(forward, step *graph.Value) *graph.Value {
	return forward.Builder().Apply(graph.Single("Window", func(in []*graph.Value) graph.Spec {
		ops.Require("Window", in[1], ops.IsIndex)
		if in[1].AsDim() == 0 {
			tensor.Fail("frame_step must not be zero")
		}
		return graph.Of(in[0].DType, in[0].Shape.WithRank(1))
	}, func(k *graph.Call) *tensor.Tensor {
		hop := k.In[1].Int(0)
		return tensor.MapLanes(k.In[0], k.In[0].DType(), 0, k.Dims()[0], func(inverse, weights []float64) {
			power := make([]float64, min(hop, len(weights)))
			for i, w := range weights {
				power[i%hop] += w * w
			}
			for i, w := range weights {
				inverse[i] = w / power[i%hop]
			}
		})
	}), forward, step)
}
