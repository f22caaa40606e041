// Package tfnn binds the part of tf.nn that input pipelines use.
//
//   - activations.go: functions of each value, and softmax.
//   - layers.go: moments, normalization, biases, embeddings and dropout.
//   - windows.go: convolutions, pools and morphology.
//   - blocks.go: moving blocks of pixels into channels, and back.
package tfnn

import (
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	defineActivations(lib)
	defineLayers(lib)
	defineWindows(lib)
	defineBlocks(lib)
}
