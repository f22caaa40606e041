package tensor

import "slices"

// Full returns a tensor of the given shape in which every element is the scalar value.
func Full(value *Tensor, shape ...int) *Tensor {
	value.mustHold(0)
	out := New(value.dtype, shape...)
	out.Write(out.View(), value, RowMajor().BroadcastTo(shape))
	return out
}

// BroadcastTo repeats t to fill a shape.
func BroadcastTo(t *Tensor, shape ...int) *Tensor {
	if slices.Equal(t.shape, shape) {
		return t
	}
	return t.Read(t.View().BroadcastTo(shape))
}

// Transpose reorders the axes: axis i of the result is axis perm[i] of t.
func Transpose(t *Tensor, perm ...int) *Tensor { return t.Read(t.View().Permute(perm)) }

// MoveAxis moves one axis to another position, keeping the order of the rest.
func MoveAxis(t *Tensor, from, to int) *Tensor {
	from, to = Axis(from, t.Rank()), Axis(to, t.Rank())
	return Transpose(t, slices.Insert(slices.Delete(Iota(t.Rank()), from, from+1), to, from)...)
}

// Iota returns 0, 1, ... n-1.
func Iota(n int) []int {
	MustFit(Int64, n)
	values := make([]int, n)
	for i := range values {
		values[i] = i
	}
	return values
}

// Narrow keeps count positions of an axis, from start.
func Narrow(t *Tensor, axis, start, count int) *Tensor {
	return t.Read(t.View().Narrow(Axis(axis, t.Rank()), start, count, 1))
}

// Reverse flips the given axes.
func Reverse(t *Tensor, axes ...int) *Tensor {
	view := t.View()
	for _, axis := range axes {
		axis = Axis(axis, t.Rank())
		view = view.Narrow(axis, t.shape[axis]-1, t.shape[axis], -1)
	}
	return t.Read(view)
}

// Tile repeats t the given number of times along each axis.
func Tile(t *Tensor, times []int) *Tensor {
	view := t.View()
	shape := slices.Clone(t.shape)
	for axis := t.Rank() - 1; axis >= 0; axis-- {
		view = view.Insert(axis, times[axis], 0)
		shape[axis] *= times[axis]
	}
	return t.Read(view).Reshape(shape...)
}

// ConcatShape is the shape rule of Concat.
func ConcatShape(axis int, shapes ...Shape) Shape {
	var merged Shape
	size := 0
	for _, shape := range shapes {
		size = AddDims(size, shape.AtLeast(1).Dim(axis))
		if !merged.Compatible(shape.With(axis, None)) {
			FailShape("Shapes %s and %s cannot be concatenated on axis %d: their other dimensions must be equal", shapes[0], shape, axis)
		}
		merged = merged.Merge(shape.With(axis, None))
	}
	return merged.With(axis, size)
}

// Concat joins tensors of one dtype along an existing axis.
func Concat(axis int, parts ...*Tensor) *Tensor {
	shapes := make([]Shape, len(parts))
	for i, part := range parts {
		shapes[i] = Known(part.shape...)
	}
	out := New(parts[0].dtype, ConcatShape(axis, shapes...).Dims...)
	axis = Axis(axis, out.Rank())
	whole, start := out.View(), 0
	for _, part := range parts {
		out.Write(whole.Narrow(axis, start, part.shape[axis], 1), part, part.View())
		start += part.shape[axis]
	}
	return out
}

// Stack joins tensors of one dtype and shape along a new axis.
func Stack(axis int, parts ...*Tensor) *Tensor {
	first := parts[0]
	out := New(first.dtype, append([]int{len(parts)}, first.shape...)...)
	n := first.Size()
	for i, part := range parts {
		if !slices.Equal(part.shape, first.shape) {
			FailShape("Shapes of all inputs must match: values[0].shape = %s != values[%d].shape = %s",
				Known(first.shape...), i, Known(part.shape...))
		}
		out.data.copyRun(i*n, part.data, 0, n)
	}
	if axis == 0 {
		return out
	}
	return MoveAxis(out, 0, axis)
}

// Pad surrounds t with a scalar: widths holds a count before and after for each axis.
func Pad(t *Tensor, widths [][2]int, fill *Tensor) *Tensor {
	shape := slices.Clone(t.shape)
	for axis, width := range widths {
		shape[axis] += width[0] + width[1]
	}
	out := Full(fill, shape...)
	inside := out.View()
	for axis, width := range widths {
		inside = inside.Narrow(axis, width[0], t.shape[axis], 1)
	}
	out.Write(inside, t, t.View())
	return out
}

// Edge maps a position outside an axis of size n to the position inside it
// whose value is used.
type Edge func(i, n int) int

// Reflect mirrors about the edge value: c b | a b c | b a.
func Reflect(i, n int) int {
	if n == 1 {
		return 0
	}
	i = Wrap(i, 2*n-2)
	return min(i, 2*n-2-i)
}

// Symmetric mirrors about the edge: b a | a b c | c b.
func Symmetric(i, n int) int {
	i = Wrap(i, 2*n)
	return min(i, 2*n-1-i)
}

// Wrap continues periodically: b c | a b c | a b.
func Wrap(i, n int) int { return (i%n + n) % n }

// Clamp repeats the edge value: a a | a b c | c c.
func Clamp(i, n int) int { return max(0, min(i, n-1)) }

// Extend pads t with its own values, chosen by edge.
func Extend(t *Tensor, widths [][2]int, edge Edge) *Tensor {
	for axis, width := range widths {
		if n := t.shape[axis]; width != [2]int{} {
			if n == 0 {
				Fail("cannot extend the empty axis %d", axis)
			}
			indices := Iota(n + width[0] + width[1])
			for i := range indices {
				indices[i] = edge(i-width[0], n)
			}
			t = Take(t, axis, indices)
		}
	}
	return t
}

// Roll shifts an axis cyclically.
func Roll(t *Tensor, axis, shift int) *Tensor {
	indices := make([]int, t.Dim(axis))
	for i := range indices {
		indices[i] = Wrap(i-shift, len(indices))
	}
	return Take(t, axis, indices)
}

// Take picks positions along an axis. A negative index leaves zeros.
func Take(t *Tensor, axis int, indices []int) *Tensor {
	axis = Axis(axis, t.Rank())
	outer, n, inner := split(t.shape, axis)
	for i, index := range indices {
		if index >= n {
			Fail("indices[%d] = %d is not in [0, %d)", i, index, n)
		}
	}
	out := New(t.dtype, Known(t.shape...).With(axis, len(indices)).Dims...)
	for o := range outer {
		out.data.gather(o*len(indices)*inner, t.data, o*n*inner, indices, inner)
	}
	return out
}

// Repeat repeats each position of an axis its own number of times.
func Repeat(t *Tensor, axis int, counts []int) *Tensor {
	n, total := t.Dim(axis), 0
	if len(counts) == 1 {
		counts = slices.Repeat(counts, n)
	}
	if len(counts) != n {
		Fail("%d repeat counts do not match an axis of size %d", len(counts), n)
	}
	for _, count := range counts {
		if count < 0 {
			Fail("repeats may not be negative, but one is %d", count)
		}
		total += min(count, MaxBytes())
	}
	indices := Iota(total)[:0]
	for i, count := range counts {
		for range count {
			indices = append(indices, i)
		}
	}
	return Take(t, axis, indices)
}

// Select takes from a where condition holds and from b elsewhere, broadcasting all three.
func Select(condition, a, b *Tensor) *Tensor {
	shape := Broadcast(Known(condition.shape...), Broadcast(Known(a.shape...), Known(b.shape...))).Dims
	out := BroadcastTo(b, shape...).Clone()
	indices := make([]int, out.Size())
	for i, chosen := range BroadcastTo(condition, shape...).Bools() {
		indices[i] = -1
		if chosen {
			indices[i] = i
		}
	}
	out.data.gather(0, BroadcastTo(a, shape...).data, 0, indices, 1)
	return out
}

// Nonzero lists the flat positions of the values that are not zero.
func Nonzero(t *Tensor) []int {
	var positions []int
	for i, set := range t.Bools() {
		if set {
			positions = append(positions, i)
		}
	}
	return positions
}

// Unravel turns flat positions into an int64 matrix with one index per row.
func Unravel(positions, shape []int) *Tensor {
	out := New(Int64, len(positions), len(shape))
	indices := Data[int64](out)
	for i, position := range positions {
		for axis := len(shape) - 1; axis >= 0; axis-- {
			indices[i*len(shape)+axis] = int64(position % shape[axis])
			position /= shape[axis]
		}
	}
	return out
}

// split returns the sizes before, of and after an axis.
func split(shape []int, axis int) (outer, n, inner int) {
	return Product(shape[:axis]), shape[axis], Product(shape[axis+1:])
}
