//go:build !purego

package tensor

import "golang.org/x/sys/cpu"

// Each function here does the start of a loop, and returns how far it came. The results are those of the
// loop in Go to the last bit, so none fuses a product with a sum.

// hasVectors is a variable so that tests can compare with the loops in Go.
var hasVectors = cpu.X86.HasAVX2

// vectorArithmetic is one of the four operations, on groups of eight values.
func vectorArithmetic(operator byte, dst, a, b []float32) int {
	done := len(dst) &^ 7
	if done == 0 || !hasVectors {
		return 0
	}
	arithmeticAVX(&dst[0], &a[:done][0], &b[:done][0], done, operator)
	return done
}

// vectorMagnitudes stops at a group of eight with a square that is too small or too large for float32.
func vectorMagnitudes(dst []float32, src []complex64) int {
	if len(src) < 8 || !hasVectors {
		return 0
	}
	return magnitudesAVX(&dst[:len(src)][0], &src[0], len(src)&^7, minSquare, maxSquare)
}

// vectorFirstPass is all of the first pass of forwardPairs, or none of it.
func vectorFirstPass(out []complex128, samples []float32, reversed []int32, radix int) bool {
	if hasVectors {
		firstPassAVX(&out[0], &samples[:2*len(out)][0], &reversed[:len(out)][0], len(out), radix)
	}
	return hasVectors
}

// vectorStage is all of a pass of radix 4, or none of it.
func vectorStage(x []complex128, stage [][3]complex128) bool {
	if len(stage)%2 != 0 || !hasVectors {
		return false
	}
	stageAVX(&x[0], len(x)/(4*len(stage)), &stage[0], len(stage))
	return true
}

// vectorUntangle writes bins from 1 up and their mirrors, two at a time. It returns how many of the former.
func vectorUntangle(bins []complex64, packed, twiddles []complex128) int {
	half := len(packed)
	pairs := (half - 1) / 4
	if pairs <= 0 || !hasVectors {
		return 0
	}
	untangleAVX(&bins[:half][0], &packed[0], &twiddles[:half][0], half, pairs)
	return 2 * pairs
}

//go:noescape
func arithmeticAVX(dst, a, b *float32, n int, operator byte)

//go:noescape
func magnitudesAVX(dst *float32, src *complex64, n int, low, high float32) int

//go:noescape
func stageAVX(x *complex128, groups int, stage *[3]complex128, quarter int)

//go:noescape
func untangleAVX(bins *complex64, packed, twiddles *complex128, half, pairs int)

//go:noescape
func firstPassAVX(out *complex128, samples *float32, reversed *int32, n, radix int)
