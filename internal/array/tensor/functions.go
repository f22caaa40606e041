package tensor

import (
	"math"
	"math/cmplx"
)

// The functions of one value.
var (
	Neg = &Unary{
		Name:    "Neg",
		Float:   func(x float64) float64 { return -x },
		Int:     func(x int64) int64 { return -x },
		Complex: func(z complex128) complex128 { return -z },
	}
	// Abs is for real values; Magnitude also takes complex ones.
	Abs  = &Unary{Name: "Abs", Float: math.Abs, Int: func(x int64) int64 { return max(x, -x) }, KeepsUnsigned: true}
	Sign = &Unary{
		Name: "Sign",
		Float: func(x float64) float64 {
			if x == 0 || math.IsNaN(x) {
				return x + 0
			}
			return math.Copysign(1, x)
		},
		Int: func(x int64) int64 { return max(-1, min(x, 1)) },
		Complex: func(z complex128) complex128 {
			if z == 0 {
				return 0
			}
			return z / complex(cmplx.Abs(z), 0)
		},
	}
	Square = &Unary{
		Name:    "Square",
		Float:   func(x float64) float64 { return x * x },
		Int:     func(x int64) int64 { return x * x },
		Complex: func(z complex128) complex128 { return z * z },
	}
	Reciprocal = &Unary{
		Name:    "Reciprocal",
		Float:   func(x float64) float64 { return 1 / x },
		Complex: func(z complex128) complex128 { return 1 / z },
	}
	Invert = &Unary{Name: "Invert", Int: func(x int64) int64 { return ^x }}
	Conj   = &Unary{Name: "Conj", Float: func(x float64) float64 { return x }, Int: sameInt, Complex: cmplx.Conj}

	Floor = &Unary{Name: "Floor", Float: math.Floor}
	Ceil  = &Unary{Name: "Ceil", Float: math.Ceil}
	// Round takes halves to the even neighbour.
	Round = &Unary{Name: "Round", Float: math.RoundToEven, Int: sameInt}

	Sqrt  = &Unary{Name: "Sqrt", Float: math.Sqrt, Complex: cmplx.Sqrt}
	Exp   = &Unary{Name: "Exp", Float: math.Exp, Complex: cmplx.Exp}
	Expm1 = &Unary{Name: "Expm1", Float: math.Expm1, Complex: func(z complex128) complex128 { return cmplx.Exp(z) - 1 }}
	Log   = &Unary{Name: "Log", Float: math.Log, Complex: cmplx.Log}
	Log1p = &Unary{Name: "Log1p", Float: math.Log1p, Complex: func(z complex128) complex128 { return cmplx.Log(z + 1) }}
	Sin   = &Unary{Name: "Sin", Float: math.Sin, Complex: cmplx.Sin}
	Cos   = &Unary{Name: "Cos", Float: math.Cos, Complex: cmplx.Cos}
	Tan   = &Unary{Name: "Tan", Float: math.Tan, Complex: cmplx.Tan}
	Asin  = &Unary{Name: "Asin", Float: math.Asin, Complex: cmplx.Asin}
	Acos  = &Unary{Name: "Acos", Float: math.Acos, Complex: cmplx.Acos}
	Atan  = &Unary{Name: "Atan", Float: math.Atan, Complex: cmplx.Atan}
	Sinh  = &Unary{Name: "Sinh", Float: math.Sinh, Complex: cmplx.Sinh}
	Cosh  = &Unary{Name: "Cosh", Float: math.Cosh, Complex: cmplx.Cosh}
	Tanh  = &Unary{Name: "Tanh", Float: math.Tanh, Complex: cmplx.Tanh}
	Asinh = &Unary{Name: "Asinh", Float: math.Asinh, Complex: cmplx.Asinh}
	Acosh = &Unary{Name: "Acosh", Float: math.Acosh, Complex: cmplx.Acosh}
	Atanh = &Unary{Name: "Atanh", Float: math.Atanh, Complex: cmplx.Atanh}
)

func sameInt(x int64) int64 { return x }

// Magnitude returns absolute values, which for a complex tensor are real.
func Magnitude(t *Tensor) *Tensor {
	switch t.dtype {
	case Complex64:
		out := New(Float32, t.shape...)
		magnitudes(Data[float32](out), Data[complex64](t))
		return out
	case Complex128:
		return MapComplexes(t, cmplx.Abs)
	}
	return Abs.Apply(t)
}

// Between these bounds, a sum of squares loses nothing to the range of float32.
const minSquare, maxSquare = 1e-30, 1e30

func magnitudes(dst []float32, src []complex64) {
	const run = 64 // values between two tries of the vector code
	for at := 0; at < len(src); at += run {
		at += vectorMagnitudes(dst[at:], src[at:])
		for i, z := range src[at:min(at+run, len(src))] {
			if square := real(z)*real(z) + imag(z)*imag(z); square > minSquare && square < maxSquare {
				dst[at+i] = float32(math.Sqrt(float64(square))) // one float32 instruction
				continue
			}
			// Squares of float32 values cannot overflow float64, so the slower math.Hypot is not needed.
			re, im := float64(real(z)), float64(imag(z))
			dst[at+i] = float32(math.Sqrt(re*re + im*im))
		}
	}
}

// Imag returns imaginary parts, which for a real tensor are zeros.
func Imag(t *Tensor) *Tensor {
	if !t.dtype.IsComplex() {
		return New(t.dtype, t.shape...)
	}
	return MapComplexes(t, func(z complex128) float64 { return imag(z) })
}

// Not negates a Bool tensor.
func Not(t *Tensor) *Tensor { return Xor.Apply(t, Scalar(true)) }

// Test returns whether each element of a real tensor satisfies a predicate.
func Test(t *Tensor, holds func(float64) bool) *Tensor {
	return MapFloats(t, Bool, func(x float64) float64 {
		if holds(x) {
			return 1
		}
		return 0
	})
}
