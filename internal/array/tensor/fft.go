package tensor

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
	"sync"
)

// fftPlan holds the tables for transforms of one length. Powers of two use
// radix 4; other lengths become a convolution of such a length (Bluestein).
type fftPlan struct {
	n        int
	twiddles []complex128      // exp(-2πik/n) for k < n/2
	reversed []int32           // the bit-reversal permutation
	stages   [][][3]complex128 // for each pass after the first, the three twiddles of each butterfly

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
	MustFit(Complex128, 4*n)
	p := &fftPlan{n: n, twiddles: make([]complex128, n/2)}
	for k := range p.twiddles {
		p.twiddles[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/float64(n))
	}
	if n&(n-1) != 0 {
		p.planBluestein()
	} else {
		p.planStages()
	}
	if n <= cachedFFTLength {
		fftPlans.Store(n, p)
	}
	return p
}

func (p *fftPlan) planBluestein() {
	p.inner = planFFT(1 << bits.Len(uint(2*p.n-2)))
	p.chirp = make([]complex128, p.n)
	p.filter = make([]complex128, p.inner.n)
	for k := range p.chirp {
		p.chirp[k] = cmplx.Rect(1, -math.Pi*float64(k*k%(2*p.n))/float64(p.n))
		p.filter[k] = cmplx.Conj(p.chirp[k])
		p.filter[(p.inner.n-k)%p.inner.n] = p.filter[k]
	}
	p.inner.forward(p.filter)
}

// firstRadix is the size of the transforms that the first pass makes, so that passes of radix 4 do the rest.
func (p *fftPlan) firstRadix() int { return min(p.n, 4>>(bits.TrailingZeros(uint(p.n))%2)) }

func (p *fftPlan) planStages() {
	p.reversed = make([]int32, p.n)
	for i := 1; i < p.n; i++ {
		p.reversed[i] = int32(bits.Reverse(uint(i)) >> (bits.UintSize - bits.Len(uint(p.n-1))))
	}
	for quarter := p.firstRadix(); 0 < quarter && quarter < p.n; quarter *= 4 {
		stage, stride := make([][3]complex128, quarter), p.n/(4*quarter)
		for k := range stage {
			for i := range 3 {
				if at := (i + 1) * k * stride; at < p.n/2 {
					stage[k][i] = p.twiddles[at]
				} else {
					stage[k][i] = -p.twiddles[at-p.n/2]
				}
			}
		}
		p.stages = append(p.stages, stage)
	}
}

// forward transforms x in place.
func (p *fftPlan) forward(x []complex128) {
	if p.inner != nil {
		p.convolve(x)
		return
	}
	for i, j := range p.reversed {
		if i < int(j) {
			x[i], x[j] = x[j], x[i]
		}
	}
	p.combine(x)
}

func timesMinusI(z complex128) complex128 { return complex(imag(z), -real(z)) }

// combine transforms values that are in bit-reversed order.
func (p *fftPlan) combine(x []complex128) {
	switch rest := x; p.firstRadix() {
	case 2:
		for ; len(rest) >= 2; rest = rest[2:] {
			rest[0], rest[1] = rest[0]+rest[1], rest[0]-rest[1]
		}
	case 4:
		for ; len(rest) >= 4; rest = rest[4:] {
			a := rest[0] + rest[1]
			b := rest[0] - rest[1]
			c := rest[2] + rest[3]
			d := timesMinusI(rest[2] - rest[3])
			rest[0], rest[1], rest[2], rest[3] = a+c, b+d, a-c, b-d
		}
	}
	p.runStages(x)
}

// runStages does the passes after the first.
func (p *fftPlan) runStages(x []complex128) {
	for _, stage := range p.stages {
		if vectorStage(x, stage) {
			continue
		}
		for n, rest := len(stage), x; len(rest) > 0; rest = rest[4*n:] {
			x0 := rest[:n]
			x1 := rest[n:][:n]
			x2 := rest[2*n:][:n]
			x3 := rest[3*n:][:n]
			for k := range stage {
				w := &stage[k]
				second := x1[k] * w[1]
				a, b := x0[k]+second, x0[k]-second
				first, third := x2[k]*w[0], x3[k]*w[2]
				c := first + third
				d := timesMinusI(first - third)
				x0[k], x1[k], x2[k], x3[k] = a+c, b+d, a-c, b-d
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
	out := Cast(t, Complex128).Clone()
	n := t.Dim(-1)
	values := Data[complex128](out)
	plan := planFFT(n)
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
	if t.dtype == Float32 {
		realRows(Data[complex64](out), n, func(samples []float32, row int) { copy(samples, Data[float32](t)[row*have:][:have]) })
		return out
	}
	read := func(samples []float64, row int) { t.ReadFloats(samples[:min(n, have)], row*have) }
	if out.dtype == Complex64 {
		realRows(Data[complex64](out), n, read)
	} else {
		realRows(Data[complex128](out), n, read)
	}
	return out
}

// STFT is RFFT of frames of the last axis, each times a window, for float32 and an even n. Zeros follow the end of the signal.
func STFT(signals, window *Tensor, hop, frames, n int) *Tensor {
	out := New(Complex64, slices.Concat(signals.shape[:signals.Rank()-1], []int{frames, n/2 + 1})...)
	length, weights := signals.Dim(-1), Data[float32](window)
	weights = weights[:min(len(weights), n)]
	realRows(Data[complex64](out), n, func(samples []float32, row int) {
		rest := Data[float32](signals)[row/frames*length:][row%frames*hop : length]
		if len(rest) < len(weights) {
			clear(samples)
			copy(samples, rest)
			rest = samples
		}
		Mul.float32s(samples[:len(weights)], rest, weights)
	})
	return out
}

// realRows fills out with the transforms of rows of an even length. read leaves a row's padding as it is.
func realRows[S float32 | float64, C complex64 | complex128](out []C, n int, read func(samples []S, row int)) {
	// Pack the even and odd samples as the real and imaginary parts of a
	// half-length transform.
	half := n / 2
	plan := planFFT(half)
	twiddles := planFFT(n).twiddles
	samples := make([]S, n)
	packed := make([]complex128, half)
	narrow, _ := any(out).([]complex64)
	for row := range len(out) / (half + 1) {
		read(samples, row)
		forwardPairs(plan, packed, samples)
		bins := out[row*(half+1):][:half+1]
		bins[0] = C(complex(real(packed[0])+imag(packed[0]), 0))
		bins[half] = C(complex(real(packed[0])-imag(packed[0]), 0))
		done := 0
		if narrow != nil {
			done = vectorUntangle(narrow[row*(half+1):], packed, twiddles)
		}
		for k, mirror := 1+done, half-1-done; k <= mirror; k, mirror = k+1, mirror-1 {
			a := packed[k]
			b := cmplx.Conj(packed[mirror])
			even := a + b
			odd := timesMinusI((a - b) * twiddles[k])
			bins[mirror] = C(complex(0.5*(real(even)-real(odd)), 0.5*(imag(odd)-imag(even))))
			bins[k] = C(complex(0.5*(real(even)+real(odd)), 0.5*(imag(even)+imag(odd))))
		}
	}
}

// forwardPairs transforms the complex numbers whose parts are the successive samples.
// It does the first pass while it puts them in bit-reversed order.
func forwardPairs[S float32 | float64](p *fftPlan, out []complex128, samples []S) {
	pair := func(i int) complex128 {
		parts := samples[2*i : 2*i+2 : 2*i+2]
		return complex(float64(parts[0]), float64(parts[1]))
	}
	if p.inner != nil || p.n == 1 {
		for i := range out {
			out[i] = pair(i)
		}
		p.forward(out)
		return
	}
	half, quarter := p.n/2, p.n/4
	if narrow, ok := any(samples).([]float32); ok && vectorFirstPass(out, narrow, p.reversed, p.firstRadix()) {
		p.runStages(out)
		return
	}
	if p.firstRadix() == 2 {
		for i := 0; i+1 < len(out); i += 2 {
			at := int(p.reversed[i])
			a, b := pair(at), pair(at+half)
			out[i], out[i+1] = a+b, a-b
		}
	} else {
		for i := 0; i+3 < len(out); i += 4 {
			at := int(p.reversed[i])
			x0, x1 := pair(at), pair(at+half)
			x2, x3 := pair(at+quarter), pair(at+quarter+half)
			a, b := x0+x1, x0-x1
			c, d := x2+x3, timesMinusI(x2-x3)
			out[i], out[i+1], out[i+2], out[i+3] = a+c, b+d, a-c, b-d
		}
	}
	p.runStages(out)
}

// IRFFT inverts RFFT, giving n real samples.
func IRFFT(t *Tensor, n int) *Tensor {
	bins := FitLast(t, n/2+1).Complexes()
	full := New(Complex128, Known(t.shape...).With(-1, n).Dims...)
	values := Data[complex128](full)
	for i := range values {
		row, k := bins[i/n*(n/2+1):], i%n
		values[i] = row[min(k, n-k)]
		if k > n/2 {
			values[i] = cmplx.Conj(values[i])
		}
	}
	return Cast(FFT(full, true), t.dtype.Real())
}
