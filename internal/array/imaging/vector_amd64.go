//go:build !purego

package imaging

import "golang.org/x/sys/cpu"

// vectorRGB makes an output row from two rows of three-byte pixels, and returns the
// number of values that it wrote. It reads and writes four values for each
// pixel, so it stops before the last pixels, where that would run past the end.
func vectorRGB(out []float32, above, below []uint8, fraction float32, columns []tap) int {
	done := len(columns) - 3
	for done > 0 && int(columns[done-3].high)+4 > min(len(above), len(below)) {
		done -= 3
	}
	if done > 0 {
		rgbAVX2(&out[:done+1][0], &above[0], &below[0], &columns[0], done/3, fraction)
	}
	return done
}

// hasVectorRGB reports whether vectorRGB may be called.
func hasVectorRGB() bool { return cpu.X86.HasAVX2 }

//go:noescape
func rgbAVX2(out *float32, above, below *uint8, columns *tap, pixels int, fraction float32)
