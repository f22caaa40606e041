// Package tfmath binds tf.math and tf.bitwise.
//
//   - unary.go, binary.go: functions of one and of two values.
//   - reduce.go: reductions and running totals.
//   - segment.go: totals by group, and counts.
package tfmath

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
)

// exported lists the names of tf.math that tf has too.
const exported = `abs acos acosh add add_n argmax argmin asin asinh atan atan2 atanh cos cosh cumsum divide equal exp floor
	greater greater_equal less less_equal logical_and logical_not logical_or maximum minimum multiply negative not_equal pow
	reduce_all reduce_any reduce_logsumexp reduce_max reduce_mean reduce_min reduce_prod reduce_sum round scalar_mul sigmoid
	sign sin sinh sqrt square subtract tan tanh truediv`

// Define adds the namespaces to a library.
func Define(lib *tf.Library) {
	defineUnary(lib)
	defineBinary(lib)
	defineReductions(lib)
	defineSegments(lib)
	for _, name := range strings.Fields(exported) {
		lib.Alias(name, "math."+name)
	}
}
