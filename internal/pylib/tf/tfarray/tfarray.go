// Package tfarray binds the functions that make, reshape and index tensors.
//
//   - create.go: constants, ranges and filled tensors.
//   - shape.go: shapes and dtypes.
//   - arrange.go: joining, splitting, padding and transposing.
//   - index.go, scatter.go: picking values, and putting them in place.
//   - order.go: sorting and searching.
//   - proto.go: make_tensor_proto and make_ndarray.
package tfarray

import "github.com/tensorloupe/tensorloupe/internal/pylib/tf"

// Define adds these names to a library.
func Define(lib *tf.Library) {
	defineCreation(lib)
	defineShapes(lib)
	defineArrangement(lib)
	defineIndexing(lib)
	defineScatter(lib)
	defineOrder(lib)
	defineProtos(lib)
}
