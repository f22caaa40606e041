package tfsignal

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

func stft(c *tf.Call) *graph.Value {
	signals, length, step := c.Tensor("signals"), c.Indices("frame_length"), c.Indices("frame_step")
	padsEnd := c.Bool("pad_end")
	framed := func() *graph.Value {
		if padsEnd {
			return frame(signals, length, step, ops.Like(signals, 0), -1)
		}
		return frame(signals, length, step, nil, -1)
	}
	cut := framing{width: positive(length), hop: positive(step), padsEnd: padsEnd}
	if !c.Has("window_fn") || !cut.suits(signals) {
		return realTransform(windowed(c, framed()), fftLength(c), 1)
	}
	window, lengths := callWindow(c, c.Value("window_fn"), length, signals.DType), fftLength(c)
	n, isKnown := lengths.Int()
	fits := !window.Vague && window.DType == tensor.Float32 && slices.Equal(window.Shape.Dims, []int{cut.width})
	if !fits || !isKnown || lengths.Rank() != 1 || n <= 0 || n%2 == 1 {
		return realTransform(ops.Mul(framed(), window), lengths, 1)
	}
	return c.Apply(cut.transform(n), signals, window)
}

// positive returns the value of a constant scalar above zero, and otherwise 0.
func positive(v *graph.Value) int {
	if n, isKnown := v.Int(); isKnown && v.Rank() == 0 {
		return max(n, 0)
	}
	return 0
}

// suits reports whether an STFT is of the usual kind, in which nothing can go wrong. The separate ops give the errors of the others.
func (f framing) suits(signals *graph.Value) bool {
	if f.width == 0 || f.hop == 0 || signals.Vague || signals.DType != tensor.Float32 || signals.Rank() < 1 {
		return false
	}
	return !slices.Contains(signals.Shape.Dims, 0) && f.count(signals.Dim(-1)) != 0
}

// transform returns one op for framing, windowing and an FFT of length n. The frames, which take several times the memory of the signal, are never stored.
func (f framing) transform(n int) *graph.Op {
	return graph.Single("STFT", func(in []*graph.Value) graph.Spec {
		frames := f.count(in[0].Dim(-1))
		return graph.Of(tensor.Complex64, in[0].Shape.With(-1, n/2+1).Insert(in[0].Rank()-1, frames))
	}, func(k *graph.Call) *tensor.Tensor {
		out := tensor.STFT(k.In[0], k.In[1], f.hop, f.count(k.In[0].Dim(-1)), n)
		unit := k.In[0].Unit(-1)
		if unit.Name == "" {
			return out
		}
		return out.WithUnits(tensor.Unit{Name: unit.Name, Step: unit.Step * float64(f.hop)}, reciprocal(unit, "s", "Hz", n))
	})
}
