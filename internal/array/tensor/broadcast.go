package tensor

import "slices"

// blockSize is how many values of an operand are broadcast at a time: few enough to stay in the cache.
const blockSize = 1 << 14

// A pairKernel fills out from two operands. Each has as many values as out, or a single one.
type pairKernel func(out, a, b *Tensor)

// pairUp applies a kernel to two operands that broadcast together. It never expands one of them whole.
func pairUp(dtype DType, a, b *Tensor, kernel pairKernel) *Tensor {
	shape := a.shape
	if !slices.Equal(a.shape, b.shape) {
		shape = Broadcast(Known(a.shape...), Known(b.shape...)).Dims
	}
	out := New(dtype, shape...)
	switch {
	case out.Size() == 0:
	case isReady(a, out) && isReady(b, out):
		kernel(out, a, b)
	default:
		pairBlocks(out, newExpander(a, shape), newExpander(b, shape), kernel)
	}
	return out
}

func isReady(operand, out *Tensor) bool { return operand.Size() == 1 || operand.Size() == out.Size() }

// pairBlocks goes through the result in blocks, each of which is some steps along one axis and all of the later axes.
func pairBlocks(out *Tensor, a, b *expander, kernel pairKernel) {
	axis, inner := out.Rank()-1, 1
	for axis > 0 && inner*out.shape[axis] <= blockSize {
		inner *= out.shape[axis]
		axis--
	}
	length, steps := out.shape[axis], blockSize/inner
	flat := out.Flat()
	for outer := range Product(out.shape[:axis]) {
		for from := 0; from < length; from += steps {
			count := min(steps, length-from)
			at := (outer*length + from) * inner
			kernel(flat.Rows(at, at+count*inner), a.block(axis, outer, from, count), b.block(axis, outer, from, count))
		}
	}
}

// An expander gives blocks of an operand as if it had been broadcast.
type expander struct {
	source *Tensor
	view   View
	// held is the block that was expanded last, which starts at an offset. Often the next one is the same.
	held   *Tensor
	offset int
}

func newExpander(t *Tensor, shape []int) *expander {
	return &expander{source: t, view: t.View().BroadcastTo(shape)}
}

// block returns count steps along an axis. outer is the flat position among the axes before it. No later block is larger than the first.
func (e *expander) block(axis, outer, from, count int) *Tensor {
	if e.source.Size() == 1 {
		return e.source
	}
	view := View{e.view.Offset, e.view.Shape[axis:], e.view.Strides[axis:]}.Narrow(0, from, count, 1)
	for before := axis - 1; before >= 0; before-- {
		view.Offset += outer % e.view.Shape[before] * e.view.Strides[before]
		outer /= e.view.Shape[before]
	}
	switch {
	case view.Contiguous():
		return e.source.Read(view)
	case e.held == nil:
		e.held, e.offset = e.source.Read(view), view.Offset
	case e.offset != view.Offset:
		e.held.Write(RowMajor(view.Shape...), e.source, view)
		e.offset = view.Offset
	}
	return e.held.Rows(0, count)
}
