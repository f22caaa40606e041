package tensor

import (
	"math"
	"math/bits"
	"math/cmplx"
	"sync"
)

// fftPlan holds the tables for transforms of one length. Powers of two use
// radix 2; other lengths become a convolution of such a length (Bluestein).
type fftPlan struct {
	n        int
	twiddles []complex128 // exp(-2πik/n) for k < n/2
	swaps    [][2]int32   // the bit-reversal permutation

	inner  *fftPlan
	chirp  []complex128
	filter []complex128 // the transform of the conjugate chirp
}

const cachedFFTLength = 1 << 14

var fftPlans sync.Map // length to *fftPlan

func planFFT(n int) *fftPlan {
	if cached, ok := fftPlans.Load(n); ok {
		return cached.(*fftPlan)
	}
	if err := CheckSize(Complex128, 4*n); err != nil {
		panic(err)
	}
	p := &fftPlan{n: n, twiddles: make([]complex128, n/2)}
	for k := range p.twiddles {
		p.twiddles[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/float64(n))
	}
	if n&(n-1) != 0 {
		p.planBluestein()
	} else {
		for i := 1; i < n; i++ {
			if j := int(bits.Reverse(uint(i)) >> (bits.UintSize - bits.Len(uint(n-1)))); i < j {
				p.swaps = append(p.swaps, [2]int32{int32(i), int32(j)})
			}
		}
	}
	if n <= cachedFFTLength {
		fftPlans.Store(n, p)
	}
	return p
}

func (p *fftPlan) planBluestein() {
	p.inner = planFFT(1 << bits.Len(uint(2*p.n-2)))
	p.chirp, p.filter = make([]complex128, p.n), make([]complex128, p.inner.n)
	for k := range p.chirp {
		p.chirp[k] = cmplx.Rect(1, -math.Pi*float64(k*k%(2*p.n))/float64(p.n))
		p.filter[k] = cmplx.Conj(p.chirp[k])
		p.filter[(p.inner.n-k)%p.inner.n] = p.filter[k]
	}
	p.inner.forward(p.filter)
}

// forward transforms x in place.
func (p *fftPlan) forward(x []complex128) {
	if p.inner != nil {
		p.convolve(x)
		return
	}
	for _, swap := range p.swaps {
		x[swap[0]], x[swap[1]] = x[swap[1]], x[swap[0]]
	}
	half := 1
	if p.n >= 4 { // the first two stages need no multiplication
		for i := 0; i+3 < len(x); i += 4 {
			a, b, c, d := x[i]+x[i+1], x[i]-x[i+1], x[i+2]+x[i+3], x[i+2]-x[i+3]
			d = complex(imag(d), -real(d))
			x[i], x[i+1], x[i+2], x[i+3] = a+c, b+d, a-c, b-d
		}
		half = 4
	}
	for ; half < p.n; half *= 2 {
		stride := p.n / (2 * half)
		for start := 0; start < p.n; start += 2 * half {
			low, high := x[start:start+half], x[start+half:][:half]
			for k := range low {
				t := high[k] * p.twiddles[k*stride]
				low[k], high[k] = low[k]+t, low[k]-t
			}
		}
	}
}

func (p *fftPlan) convolve(x []complex128) {
	work := make([]complex128, p.inner.n)
	for k, w := range p.chirp {
		work[k] = x[k] * w
	}
	p.inner.forward(work)
	for k, w := range p.filter {
		work[k] *= w
	}
	p.inner.inverse(work)
	for k, w := range p.chirp {
		x[k] = work[k] * w
	}
}

func (p *fftPlan) inverse(x []complex128) {
	for i, z := range x {
		x[i] = cmplx.Conj(z)
	}
	p.forward(x)
	scale := 1 / float64(p.n)
	for i, z := range x {
		x[i] = complex(real(z)*scale, -imag(z)*scale)
	}
}

// FitLast crops the last axis to length n, or pads it with zeros.
func FitLast(t *Tensor, n int) *Tensor {
	if have := t.Dim(-1); have < n {
		widths := make([][2]int, t.Rank())
		widths[t.Rank()-1][1] = n - have
		return Pad(t, widths, New(t.dtype))
	}
	return Narrow(t, -1, 0, n)
}

// FFT returns the discrete Fourier transform of the last axis, or its inverse.
func FFT(t *Tensor, inverse bool) *Tensor {
	out, n := Cast(t, Complex128).Clone(), t.Dim(-1)
	values, plan := Data[complex128](out), planFFT(n)
	for start := 0; start < len(values); start += n {
		if inverse {
			plan.inverse(values[start : start+n])
		} else {
			plan.forward(values[start : start+n])
		}
	}
	return Cast(out, t.dtype.Complex())
}

// RFFT returns the n/2+1 distinct bins of the transform of the last axis of a
// real tensor, cropped or padded to length n.
func RFFT(t *Tensor, n int) *Tensor {
	if n%2 == 1 {
		return Narrow(FFT(FitLast(t, n), false), -1, 0, n/2+1)
	}
	half, have := n/2, t.Dim(-1)
	out := New(t.dtype.Complex(), Known(t.shape...).With(-1, half+1).Dims...)
	if n == 0 {
		return out
	}
	// Even and odd samples ride as real and imaginary parts of a half-length transform.
	plan, twiddles := planFFT(half), planFFT(n).twiddles
	samples, packed, bins := make([]float64, n), make([]complex128, half), make([]complex128, half+1)
	for row := range out.Size() / (half + 1) {
		t.ReadFloats(samples[:min(n, have)], row*have)
		for i := range packed {
			packed[i] = complex(samples[2*i], samples[2*i+1])
		}
		plan.forward(packed)
		bins[0] = complex(real(packed[0])+imag(packed[0]), 0)
		bins[half] = complex(real(packed[0])-imag(packed[0]), 0)
		for k := 1; k < half; k++ {
			a, b := packed[k], cmplx.Conj(packed[half-k])
			even, odd := a+b, (a-b)*twiddles[k]
			bins[k] = complex(0.5*(real(even)+imag(odd)), 0.5*(imag(even)-real(odd)))
		}
		out.writeComplexes(row*(half+1), bins)
	}
	return out
}

func (t *Tensor) writeComplexes(at int, src []complex128) {
	if t.dtype == Complex128 {
		copy(Data[complex128](t)[at:], src)
		return
	}
	dst := Data[complex64](t)[at:][:len(src)]
	for i, z := range src {
		dst[i] = complex64(z)
	}
}

// IRFFT inverts RFFT, giving n real samples.
func IRFFT(t *Tensor, n int) *Tensor {
	bins := FitLast(t, n/2+1).Complexes()
	full := New(Complex128, Known(t.shape...).With(-1, n).Dims...)
	values := Data[complex128](full)
	for i := range values {
		row, k := bins[i/n*(n/2+1):], i%n
		if values[i] = row[min(k, n-k)]; k > n/2 {
			values[i] = cmplx.Conj(values[i])
		}
	}
	return Cast(FFT(full, true), t.dtype.Real())
}
