package tensor

import (
	"math"
	"math/cmplx"
)

// The arithmetic and bitwise functions of two values. Integers wrap around.
var (
	Add = &Binary{
		Name:    "AddV2",
		Float:   func(a, b float64) float64 { return a + b },
		Int:     func(a, b int64) int64 { return a + b },
		Complex: func(a, b complex128) complex128 { return a + b },
		Text:    func(a, b string) string { return a + b },
		float32s: func(dst, a, b []float32) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := vectorArithmetic('+', dst, a, b); i < len(dst); i++ {
				dst[i] = a[i] + b[i]
			}
		},
		float64s: func(dst, a, b []float64) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := range dst {
				dst[i] = a[i] + b[i]
			}
		},
	}
	Sub = &Binary{
		Name:    "Sub",
		Float:   func(a, b float64) float64 { return a - b },
		Int:     func(a, b int64) int64 { return a - b },
		Complex: func(a, b complex128) complex128 { return a - b },
		float32s: func(dst, a, b []float32) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := vectorArithmetic('-', dst, a, b); i < len(dst); i++ {
				dst[i] = a[i] - b[i]
			}
		},
		float64s: func(dst, a, b []float64) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := range dst {
				dst[i] = a[i] - b[i]
			}
		},
	}
	Mul = &Binary{
		Name:    "Mul",
		Float:   func(a, b float64) float64 { return a * b },
		Int:     func(a, b int64) int64 { return a * b },
		Complex: func(a, b complex128) complex128 { return a * b },
		float32s: func(dst, a, b []float32) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := vectorArithmetic('*', dst, a, b); i < len(dst); i++ {
				dst[i] = a[i] * b[i]
			}
		},
		float64s: func(dst, a, b []float64) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := range dst {
				dst[i] = a[i] * b[i]
			}
		},
	}
	// Div truncates integers towards zero.
	Div = &Binary{
		Name:    "RealDiv",
		Float:   func(a, b float64) float64 { return a / b },
		Int:     func(a, b int64) int64 { return a / divisor(b) },
		Uint64:  divideUnsigned,
		Complex: func(a, b complex128) complex128 { return a / b },
		float32s: func(dst, a, b []float32) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := vectorArithmetic('/', dst, a, b); i < len(dst); i++ {
				dst[i] = a[i] / b[i]
			}
		},
		float64s: func(dst, a, b []float64) {
			a, b = a[:len(dst)], b[:len(dst)]
			for i := range dst {
				dst[i] = a[i] / b[i]
			}
		},
	}
	// FloorDiv handles only integers. For floats, divide in their own precision
	// and take the floor.
	FloorDiv = &Binary{
		Name:   "FloorDiv",
		Int:    func(a, b int64) int64 { return (a - floorModInt(a, b)) / b },
		Uint64: divideUnsigned,
	}
	FloorMod    = &Binary{Name: "FloorMod", Float: floorModFloat, Int: floorModInt, Uint64: modUnsigned}
	TruncateMod = &Binary{
		Name: "TruncateMod", Float: math.Mod, Uint64: modUnsigned,
		Int: func(a, b int64) int64 { return a % divisor(b) },
	}
	Pow     = &Binary{Name: "Pow", Float: math.Pow, Int: powInt, Complex: cmplx.Pow}
	Maximum = &Binary{
		Name:   "Maximum",
		Float:  func(a, b float64) float64 { return max(a, b) },
		Int:    func(a, b int64) int64 { return max(a, b) },
		Uint64: func(a, b uint64) uint64 { return max(a, b) },
	}
	Minimum = &Binary{
		Name:   "Minimum",
		Float:  func(a, b float64) float64 { return min(a, b) },
		Int:    func(a, b int64) int64 { return min(a, b) },
		Uint64: func(a, b uint64) uint64 { return min(a, b) },
	}
	Atan2 = &Binary{Name: "Atan2", Float: math.Atan2}

	// And, Or and Xor are logical on Bool and bitwise on integers.
	And = &Binary{Name: "And", Int: and, Logical: and}
	Or  = &Binary{Name: "Or", Int: or, Logical: or}
	Xor = &Binary{Name: "Xor", Int: xor, Logical: xor}

	LeftShift  = &Binary{Name: "LeftShift", Int: func(a, b int64) int64 { return a << uint64(b) }}
	RightShift = &Binary{
		Name:   "RightShift",
		Int:    func(a, b int64) int64 { return a >> uint64(b) },
		Uint64: func(a, b uint64) uint64 { return a >> b },
	}
)

func and(a, b int64) int64 { return a & b }
func or(a, b int64) int64  { return a | b }
func xor(a, b int64) int64 { return a ^ b }

func divisor(b int64) int64 {
	if b == 0 {
		Fail("Integer division by zero")
	}
	return b
}

func divideUnsigned(a, b uint64) uint64 { return a / uint64(divisor(int64(b))) }
func modUnsigned(a, b uint64) uint64    { return a % uint64(divisor(int64(b))) }

func floorModInt(a, b int64) int64 {
	r := a % divisor(b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return r
}

func floorModFloat(a, b float64) float64 {
	r := math.Mod(a, b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return r
}

func powInt(base, exponent int64) int64 {
	if exponent < 0 {
		Fail("Integers to negative integer powers are not allowed")
	}
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result *= base
		}
		base *= base
	}
	return result
}
