// Package tfsignal binds tf.signal. Its ops keep the units of axes, and turn
// seconds into hertz and back, so that plots can be labelled.
//
//   - window.go: window functions.
//   - frames.go: cutting into frames, and joining them.
//   - stft.go: the short-time transform.
//   - fourier.go, cosine.go: the transforms.
//   - mel.go: the mel scale.
package tfsignal

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	defineWindows(lib)
	defineFrames(lib)
	defineFourier(lib)
	defineCosine(lib)
	defineMel(lib)
}

// relabelled copies the axis units of source to out, except that the given axes get unit. If no axes are
// given, the last axis gets it.
func relabelled(out, source *tensor.Tensor, unit tensor.Unit, axes ...int) *tensor.Tensor {
	if !source.HasUnits() {
		return out
	}
	if axes == nil {
		axes = []int{-1}
	}
	units := make([]tensor.Unit, out.Rank())
	for axis, changed := range tensor.Axes(axes, out.Rank()) {
		units[axis] = source.Unit(axis)
		if changed {
			units[axis] = unit
		}
	}
	return out.WithUnits(units...)
}
