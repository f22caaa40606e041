//go:build !purego

package wav

import "golang.org/x/sys/cpu"

// vectorInt16 is fromInt16 for as many groups of eight samples as there are. It returns the number of samples.
func vectorInt16(dst []float32, raw []byte) int {
	done := len(dst) &^ 7
	if done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	int16AVX2(&dst[0], &raw[:2*done][0], done, 1.0/(1<<15))
	return done
}

//go:noescape
func int16AVX2(dst *float32, raw *byte, n int, scale float32)
