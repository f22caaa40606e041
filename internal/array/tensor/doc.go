// Package tensor holds n-dimensional arrays and the kernels that every library
// shares. It depends on neither Python nor graphs.
//
//   - dtype.go, half.go: element types.
//   - tensor.go, buffer.go, bytes.go: the array, its storage and its byte form.
//   - shape.go: shapes that may be only partly known.
//   - view.go, arrange.go, index.go: kernels that move values.
//   - cast.go, elementwise.go, arithmetic.go, functions.go, reduce.go, sort.go,
//     matmul.go, fft.go: kernels that compute values.
//   - vector_amd64.go, vector_amd64.s, vector_other.go: the hottest of their
//     loops again with AVX2, and the stand-ins on other machines.
//   - parse.go, summary.go, close.go: parsing numbers, printing values, and
//     comparing with a tolerance.
//   - units.go: what an axis measures.
//   - errors.go, causes.go: how kernels fail, and the typed causes of dtype
//     errors.
//
// Kernels nest deeply, so they fail by panicking with an *Error. Catch is the
// boundary that turns the panic back into an error value.
package tensor
