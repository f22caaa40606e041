package tensor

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

func multiply[W int64 | float32 | float64 | complex128](p product, a, b []W) []W {
	out := make([]W, len(p.left)*p.rows*p.columns)
	for m := range p.left {
		left := a[p.left[m]*p.rows*p.depth:]
		right := b[p.right[m]*p.depth*p.columns:]
		for i := range p.rows {
			row := out[(m*p.rows+i)*p.columns:][:p.columns]
			for k, x := range left[i*p.depth:][:p.depth] {
				for j, y := range right[k*p.columns:][:len(row)] {
					row[j] += x * y
				}
			}
		}
	}
	return out
}
