package tensor

import (
	"runtime"
	"sync"
)

// maxMultiplications bounds one matrix product, which cannot be interrupted.
const maxMultiplications = 1 << 37

// MatMulShape is the shape rule of MatMul.
func MatMulShape(a, b Shape) Shape {
	if x, y := a.AtLeast(2).Dim(-1), b.AtLeast(2).Dim(-2); x != y && x != None && y != None {
		Fail("Matrix size-incompatible: In[0]: %s, In[1]: %s", a, b)
	}
	return Broadcast(a.Head(-2), b.Head(-2)).Concat(Known(a.Dim(-2), b.Dim(-1)))
}

// MatMul multiplies the matrices in the last two axes, broadcasting the others.
func MatMul(a, b *Tensor) *Tensor {
	if a.dtype != b.dtype || !a.dtype.IsNumeric() {
		FailFor(Mixing(a.dtype, b.dtype), WrongDType, "cannot multiply matrices of %s and %s", a.dtype, b.dtype)
	}
	shape := MatMulShape(Known(a.shape...), Known(b.shape...)).Dims
	MustFit(a.dtype, shape...)
	batch := shape[:len(shape)-2]
	p := product{rows: a.Dim(-2), depth: a.Dim(-1), columns: b.Dim(-1)}
	if Product(shape)*p.depth > maxMultiplications {
		FailWith(TooLarge, "multiplying %s by %s passes the limit of %d multiplications", a, b, maxMultiplications)
	}
	p.left = RowMajor(a.shape[:a.Rank()-2]...).BroadcastTo(batch).Offsets()
	p.right = RowMajor(b.shape[:b.Rank()-2]...).BroadcastTo(batch).Offsets()
	switch {
	case a.dtype == Float64:
		return From(multiply(p, a.Floats(), b.Floats()), shape...)
	case a.dtype.IsFloat():
		return Cast(From(multiply(p, a.Float32s(), b.Float32s()), shape...), a.dtype)
	case a.dtype.IsComplex():
		return Cast(From(multiply(p, a.Complexes(), b.Complexes()), shape...), a.dtype)
	}
	return Cast(From(multiply(p, a.Int64s(), b.Int64s()), shape...), a.dtype)
}

// product lists, for each result matrix, which matrix of each operand makes it.
type product struct {
	rows, depth, columns int
	left, right          []int
}

// sharedMultiplications is enough work to be worth another core.
const sharedMultiplications = 1 << 24

type factor interface {
	int64 | float32 | float64 | complex128
}

func multiply[W factor](p product, a, b []W) []W {
	out := make([]W, len(p.left)*p.rows*p.columns)
	cores := min(runtime.GOMAXPROCS(0), p.rows*p.depth*p.columns/sharedMultiplications)
	for m := range p.left {
		left := a[p.left[m]*p.rows*p.depth:]
		right := bandsOf(b[p.right[m]*p.depth*p.columns:], p.depth, p.columns)
		multiplyRows := func(from, to int) {
			for i := from; i < to; i++ {
				addProducts(out[(m*p.rows+i)*p.columns:][:p.columns], left[i*p.depth:][:p.depth], right)
			}
		}
		if cores < 2 {
			multiplyRows(0, p.rows)
			continue
		}
		var group sync.WaitGroup
		for core := range cores {
			group.Go(func() { multiplyRows(core*p.rows/cores, (core+1)*p.rows/cores) })
		}
		group.Wait()
	}
	return out
}

// A band is a row of a matrix, and the range outside which it is zero. In a mel filter bank that is two columns wide.
type band[W factor] struct {
	row      []W
	from, to int
}

func bandsOf[W factor](matrix []W, rows, columns int) []band[W] {
	bands := make([]band[W], rows)
	for k := range bands {
		b := band[W]{row: matrix[k*columns:][:columns], to: columns}
		for b.from < b.to && b.row[b.from] == 0 {
			b.from++
		}
		for b.from < b.to && b.row[b.to-1] == 0 {
			b.to--
		}
		bands[k] = b
	}
	return bands
}

// addProducts adds the product of a vector and a matrix to sums.
func addProducts[W factor](sums, vector []W, matrix []band[W]) {
	for k, x := range vector {
		b := &matrix[k]
		from, to := b.from, b.to
		if x*0 != 0 { // Infinity or NaN times zero is NaN.
			from, to = 0, len(sums)
		}
		part := sums[from:to]
		for j, y := range b.row[from:to][:len(part)] {
			part[j] += x * y
		}
	}
}
