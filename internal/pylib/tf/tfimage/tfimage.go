// Package tfimage binds tf.image.
package tfimage

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	lib.Const("image.ResizeMethod.BILINEAR", python.Str("bilinear"))
	lib.Op("image.resize(images, size, method='bilinear', preserve_aspect_ratio=False, antialias=False, name=None)", func(c *tf.Call) *graph.Value {
		images := c.Tensor("images")
		if !images.Shape.Ranked {
			tf.UnknownRank.Raise(python.ValueError, "'images' contains no shape.")
		}
		if images.Rank() != 3 && images.Rank() != 4 {
			python.Raise(python.ValueError, "'images' must have either 3 or 4 dimensions.")
		}
		var size *graph.Value
		if c.Catch(python.ExceptionType, func() { size = c.Run.Convert(c.Value("size"), tensor.Int32) }) != nil {
			python.Raise(python.ValueError, "'size' must be a 1-D int32 Tensor")
		}
		if !size.Shape.Compatible(tensor.Known(2)) {
			python.Raise(python.ValueError, "'size' must be a 1-D Tensor of 2 elements: new_height, new_width")
		}
		return c.Apply(graph.Single("ResizeBilinear", func(in []*graph.Value) graph.Spec {
			to := in[1].AsShape().WithRank(2)
			return graph.Of(tensor.Float32, in[0].Shape.With(-3, to.Dim(0)).With(-2, to.Dim(1)))
		}, func(k *graph.Call) *tensor.Tensor { return bilinear(k.In[0], k.Dims()) }), images, size)
	})
}

// tap is where one output position reads its two neighbours.
type tap struct {
	low, high int
	fraction  float32
}

func taps(from, to int) []tap {
	scale, all := float32(from)/float32(to), make([]tap, to)
	for i := range all {
		at := float32((float32(i)+0.5)*scale) - 0.5
		floor := math.Floor(float64(at))
		all[i] = tap{max(int(floor), 0), min(int(math.Ceil(float64(at))), from-1), at - float32(floor)}
	}
	return all
}

func bilinear(images *tensor.Tensor, shape []int) *tensor.Tensor {
	out := tensor.New(tensor.Float32, shape...)
	height, width, channels := images.Dim(-3), images.Dim(-2), images.Dim(-1)
	if min(out.Dim(-3), out.Dim(-2), height, width, channels) == 0 {
		tensor.Fail("input and output dimensions must be positive")
	}
	rows, columns := taps(height, out.Dim(-3)), taps(width, out.Dim(-2))
	source, results, stride := images.Float32s(), tensor.Data[float32](out), width*channels
	for ; len(source) > 0; source = source[height*stride:] {
		for _, y := range rows {
			above, below := source[y.low*stride:], source[y.high*stride:]
			for _, x := range columns {
				for ch := range channels {
					left, right := x.low*channels+ch, x.high*channels+ch
					top := above[left] + (above[right]-above[left])*x.fraction
					bottom := below[left] + (below[right]-below[left])*x.fraction
					results[ch] = top + (bottom-top)*y.fraction
				}
				results = results[channels:]
			}
		}
	}
	return out
}
