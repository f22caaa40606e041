//go:build !amd64 || purego

package tensor

func vectorArithmetic(_ byte, _, _, _ []float32) int { return 0 }

func vectorMagnitudes(_ []float32, _ []complex64) int { return 0 }

func vectorStage(_ []complex128, _ [][3]complex128) bool { return false }

func vectorUntangle(_ []complex64, _, _ []complex128) int { return 0 }

func vectorFirstPass([]complex128, []float32, []int32, int) bool { return false }
