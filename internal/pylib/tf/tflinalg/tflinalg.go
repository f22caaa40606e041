// Package tflinalg binds tf.linalg.
//
//   - products.go, einsum.go: products and transposes.
//   - norms.go: lengths of vectors and matrices.
//   - bands.go: diagonals.
//   - systems.go: inverses, determinants and solutions.
package tflinalg

import (
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	defineProducts(lib)
	defineNorms(lib)
	defineBands(lib)
	defineSystems(lib)
	lib.Op("linalg.einsum(equation, *inputs, **kwargs)", einsum, "einsum")
}
