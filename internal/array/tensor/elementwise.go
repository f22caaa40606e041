package tensor

import (
	"cmp"
	"slices"
)

// Unary is an elementwise function of one value. Each function field handles a
// family of dtypes: values are widened for the call, and the results narrowed
// again. If a field is nil, its family is not supported.
type Unary struct {
	Name    string // TensorFlow's name for the op
	Float   func(x float64) float64
	Int     func(x int64) int64
	Complex func(z complex128) complex128
	// KeepsUnsigned says that the function leaves unsigned values as they are.
	KeepsUnsigned bool
}

// Takes reports whether the function is defined for a dtype.
func (op *Unary) Takes(d DType) bool {
	return d.IsFloat() && op.Float != nil || d.IsInteger() && op.Int != nil || d.IsComplex() && op.Complex != nil
}

// Apply computes the function of each element.
func (op *Unary) Apply(t *Tensor) *Tensor {
	switch {
	case !op.Takes(t.dtype):
		FailWith(WrongDType, "%s is not defined for %s", op.Name, t.dtype)
	case t.dtype.IsFloat():
		return MapFloats(t, t.dtype, op.Float)
	case t.dtype.IsUnsigned() && op.KeepsUnsigned:
		return t
	case t.dtype.IsInteger():
		return combineInts(t, t, t.dtype, func(x, _ int64) int64 { return op.Int(x) })
	}
	return combineComplexes(t, t, t.shape, func(z, _ complex128) complex128 { return op.Complex(z) })
}

// MapFloats computes f of each element in float64, and stores the results as dtype.
func MapFloats(t *Tensor, dtype DType, f func(float64) float64) *Tensor {
	out, n := New(dtype, t.shape...), t.Size()
	work := make([]float64, min(n, chunk))
	for at := 0; at < n; at += chunk {
		part := work[:min(chunk, n-at)]
		t.ReadFloats(part, at)
		for i, x := range part {
			part[i] = f(x)
		}
		out.WriteFloats(at, part)
	}
	return out
}

// MapComplexes computes a real function of each element of a complex tensor.
func MapComplexes(t *Tensor, f func(complex128) float64) *Tensor {
	out := New(t.dtype.Real(), t.shape...)
	if t.dtype == Complex64 {
		values := Data[float32](out)
		for i, z := range Data[complex64](t) {
			values[i] = float32(f(complex128(z)))
		}
		return out
	}
	values := Data[float64](out)
	for i, z := range Data[complex128](t) {
		values[i] = f(z)
	}
	return out
}

// Binary is a function of two values of one dtype; see Unary.
type Binary struct {
	Name    string
	Float   func(a, b float64) float64
	Int     func(a, b int64) int64
	Uint64  func(a, b uint64) uint64 // set only if Int gives wrong results above 2^63
	Complex func(a, b complex128) complex128
	Text    func(a, b string) string
	Logical func(a, b int64) int64 // on 0 and 1

	// These are a faster Float for the commonest dtypes.
	float32s func(dst, a, b []float32)
	float64s func(dst, a, b []float64)
}

// Takes reports whether the function is defined for a dtype.
func (op *Binary) Takes(d DType) bool {
	return d.IsFloat() && op.Float != nil || d.IsInteger() && op.Int != nil || d.IsComplex() && op.Complex != nil ||
		d == String && op.Text != nil || d == Bool && op.Logical != nil
}

// Apply computes the function of each pair of elements, broadcasting.
func (op *Binary) Apply(a, b *Tensor) *Tensor {
	dtype := a.dtype
	if dtype != b.dtype || !op.Takes(dtype) {
		FailWith(WrongDType, "%s is not defined for %s and %s", op.Name, a.dtype, b.dtype)
	}
	switch {
	case dtype == Float32 && op.float32s != nil:
		return combineStored(a, b, op.float32s)
	case dtype == Float64 && op.float64s != nil:
		return combineStored(a, b, op.float64s)
	case dtype.IsFloat():
		return combineFloats(a, b, dtype, op.Float)
	case dtype.IsInteger() || dtype == Bool:
		return combineInts(a, b, dtype, op.onInts(dtype))
	}
	a, b, shape := align(a, b)
	if dtype.IsComplex() {
		return combineComplexes(a, b, shape, op.Complex)
	}
	out := New(String, shape...)
	left := a.Strings()
	right := b.Strings()
	bytes := 0
	for i := range out.Strings() {
		x, y := left[i%len(left)], right[i%len(right)]
		bytes += len(x) + len(y)
		if bytes > MaxBytes() {
			FailWith(TooLarge, "the joined strings pass the limit for one tensor, %d MiB", MaxBytes()>>20)
		}
		out.Strings()[i] = op.Text(x, y)
	}
	return out
}

// align broadcasts two operands to a common shape, but does not expand an
// operand that has a single value.
func align(a, b *Tensor) (left, right *Tensor, shape []int) {
	shape = Broadcast(Known(a.shape...), Known(b.shape...)).Dims
	if a.Size() != 1 {
		a = BroadcastTo(a, shape...)
	}
	if b.Size() != 1 {
		b = BroadcastTo(b, shape...)
	}
	return a, b, shape
}

// operand hands out successive chunks of a tensor, or of its one value repeated.
type operand[W int64 | float64] struct {
	source *Tensor
	work   []W
}

func newOperand[W int64 | float64](t *Tensor, n int) operand[W] {
	o := operand[W]{t, make([]W, min(n, chunk))}
	if t.Size() == 1 && n > 0 {
		read(t, o.work[:1], 0)
		for i := range o.work {
			o.work[i] = o.work[0]
		}
	}
	return o
}

func (o operand[W]) next(at, n int) []W {
	if o.source.Size() != 1 {
		read(o.source, o.work[:n], at)
	}
	return o.work[:n]
}

func combine[W int64 | float64](a, b *Tensor, n int, f func(x, y W) W, write func(at int, values []W)) {
	left := newOperand[W](a, n)
	right := newOperand[W](b, n)
	results := make([]W, min(n, chunk))
	for at := 0; at < n; at += chunk {
		part := results[:min(chunk, n-at)]
		xs := left.next(at, len(part))
		ys := right.next(at, len(part))
		for i := range part {
			part[i] = f(xs[i], ys[i])
		}
		write(at, part)
	}
}

func combineFloats(a, b *Tensor, dtype DType, f func(x, y float64) float64) *Tensor {
	return pairUp(dtype, a, b, func(out, a, b *Tensor) { combine(a, b, out.Size(), f, out.WriteFloats) })
}

func combineInts(a, b *Tensor, dtype DType, f func(x, y int64) int64) *Tensor {
	return pairUp(dtype, a, b, func(out, a, b *Tensor) { combine(a, b, out.Size(), f, out.WriteInts) })
}

// repeatsAlongRows reports whether b's shape equals the last axes of a's, and b
// is long enough that one call for each repetition of it is worthwhile.
func repeatsAlongRows(a, b *Tensor) bool {
	return b.Size() >= 16 && a.Rank() > b.Rank() && slices.Equal(a.shape[a.Rank()-b.Rank():], b.shape)
}

// combineStored applies a function that works on the stored values themselves.
func combineStored[F float32 | float64](a, b *Tensor, f func(dst, a, b []F)) *Tensor {
	if repeatsAlongRows(a, b) {
		out := New(a.dtype, a.shape...)
		for at := 0; at < a.Size(); at += b.Size() {
			f(Data[F](out)[at:at+b.Size()], Data[F](a)[at:], Data[F](b))
		}
		return out
	}
	return pairUp(a.dtype, a, b, func(out, a, b *Tensor) {
		results := Data[F](out)
		chunks := func(t *Tensor) func(at int) []F {
			if t.Size() == len(results) {
				return func(at int) []F { return Data[F](t)[at:] }
			}
			repeated := slices.Repeat(Data[F](t), min(len(results), chunk))
			return func(int) []F { return repeated }
		}
		left, right := chunks(a), chunks(b)
		for at := 0; at < len(results); at += chunk {
			f(results[at:min(at+chunk, len(results))], left(at), right(at))
		}
	})
}

func combineComplexes(a, b *Tensor, shape []int, f func(x, y complex128) complex128) *Tensor {
	out := New(Complex128, shape...)
	left := a.Complexes()
	right := b.Complexes()
	results := Data[complex128](out)
	for i := range results {
		results[i] = f(left[i%len(left)], right[i%len(right)])
	}
	return Cast(out, a.dtype)
}

// MakeComplex pairs real and imaginary parts of one float dtype, broadcasting.
func MakeComplex(re, im *Tensor) *Tensor {
	dtype := re.dtype.Complex()
	re, im, shape := align(Cast(re, dtype), Cast(im, dtype))
	return combineComplexes(re, im, shape, func(x, y complex128) complex128 { return complex(real(x), real(y)) })
}

// Comparison is the set of orderings for which a comparison holds.
type Comparison uint8

// The six comparisons.
const (
	Less Comparison = 1 << iota
	Equal
	Greater
	unordered // NaN, or unequal complex numbers

	LessEqual    = Less | Equal
	GreaterEqual = Greater | Equal
	NotEqual     = Less | Greater | unordered
)

func (c Comparison) holds(order int) int64 { return int64(c >> (order + 1) & 1) }

// Apply compares each pair of elements of two tensors of one dtype, broadcasting.
func (c Comparison) Apply(a, b *Tensor) *Tensor {
	if a.dtype != b.dtype || a.dtype == Variant {
		FailWith(WrongDType, "cannot compare %s with %s", a.dtype, b.dtype)
	}
	switch {
	case a.dtype.IsFloat():
		return combineFloats(a, b, Bool, func(x, y float64) float64 {
			if x != x || y != y {
				return float64(c & unordered)
			}
			return float64(c.holds(cmp.Compare(x, y)))
		})
	case a.dtype == Uint64:
		return combineInts(a, b, Bool, func(x, y int64) int64 { return c.holds(cmp.Compare(uint64(x), uint64(y))) })
	case a.dtype.IsInteger() || a.dtype == Bool:
		return combineInts(a, b, Bool, func(x, y int64) int64 { return c.holds(cmp.Compare(x, y)) })
	}
	a, b, shape := align(a, b)
	if a.dtype.IsComplex() {
		return Cast(combineComplexes(a, b, shape, func(x, y complex128) complex128 {
			if x == y {
				return complex(float64(c&Equal), 0)
			}
			return complex(float64(c&unordered), 0)
		}), Bool)
	}
	out := New(Bool, shape...)
	left := a.Strings()
	right := b.Strings()
	results := Data[bool](out)
	for i := range results {
		results[i] = c.holds(cmp.Compare(left[i%len(left)], right[i%len(right)])) != 0
	}
	return out
}
