// Package tfsignal binds tf.signal. Its ops keep the units of axes, and turn
// seconds into hertz and back, so that plots can be labelled.
//
//   - window.go: window functions.
//   - frames.go: cutting into frames, joining them, and the STFT.
//   - fourier.go, cosine.go: the transforms.
//   - mel.go: the mel scale.
package tfsignal

import (
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	defineWindows(lib)
	defineFrames(lib)
	defineFourier(lib)
	defineCosine(lib)
	defineMel(lib)
}

// relabelled gives out the units of source's leading axes, and last for its own last axis.
func relabelled(out, source *tensor.Tensor, last tensor.Unit) *tensor.Tensor {
	if !source.HasUnits() {
		return out
	}
	units := make([]tensor.Unit, out.Rank())
	for axis := range units {
		units[axis] = source.Unit(axis)
	}
	units[len(units)-1] = last
	return out.WithUnits(units...)
}
