package plot

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

const (
	none      = -1
	maxSeries = 8
)

// layout gives each dimension of a tensor its part in a plot. Dimensions of size 1 have none.
type layout struct {
	rank    int
	x, y    int
	channel int // a pixel's colours, or a line plot's series
	slices  []protocol.Slice
}

// spread returns the dimensions whose size is not 1.
func spread(shape []int) []int {
	var dims []int
	for dim, size := range shape {
		if size != 1 {
			dims = append(dims, dim)
		}
	}
	return dims
}

// hasSeries reports whether the last dimension holds a few series that run along the one before.
func hasSeries(shape, dims []int) bool {
	n := len(dims)
	return n >= 2 && shape[dims[n-1]] <= maxSeries && shape[dims[n-2]] > 4*maxSeries
}

func layOut(shape []int, options protocol.Options) layout {
	dims := spread(shape)
	// fromEnd(1) is the last dimension.
	fromEnd := func(n int) int {
		if n > len(dims) {
			return none
		}
		return dims[len(dims)-n]
	}
	l := layout{rank: len(shape), x: fromEnd(1), y: fromEnd(2), channel: none}
	deep := len(dims) >= 3 && shape[len(shape)-1] != 1
	switch view := options.View; {
	case view == protocol.ViewValues:
	case view == protocol.ViewLine || view == protocol.ViewSpectrogram:
		if l.y = none; hasSeries(shape, dims) {
			l.x = fromEnd(2)
			if view == protocol.ViewLine {
				l.channel = fromEnd(1)
			}
		}
	case view == protocol.ViewImage && deep && (shape[l.x] == 3 || shape[l.x] == 4):
		l.y, l.x, l.channel = fromEnd(3), fromEnd(2), fromEnd(1)
	case view == protocol.ViewImage && deep && shape[fromEnd(3)] == 3:
		l.channel = fromEnd(3)
	case deep && 2*shape[l.x] <= min(shape[l.y], shape[fromEnd(3)]): // channels last
		l.y, l.x = fromEnd(3), fromEnd(2)
	}
	if options.View == protocol.ViewHeatMap && options.Transpose {
		l.x, l.y = l.y, l.x
	}
	for _, dim := range dims {
		if dim != l.x && dim != l.y && dim != l.channel {
			l.slices = append(l.slices, protocol.Slice{Dim: dim, Size: shape[dim]})
		}
	}
	return l
}

// start returns the index of the first value of the slice at the given positions.
func (l layout) start(positions []int) []int {
	at := make([]int, l.rank)
	for i, slice := range l.slices {
		at[slice.Dim] = positions[i]
	}
	return at
}

// section views the given dimensions of t, in that order, through the index at.
// A dimension of none becomes one of size 1.
func section(t *tensor.Tensor, at []int, dims ...int) tensor.View {
	whole := t.View()
	var view tensor.View
	for dim, position := range at {
		if !slices.Contains(dims, dim) {
			view.Offset += position * whole.Strides[dim]
		}
	}
	for i, dim := range dims {
		if dim == none {
			view = view.Insert(i, 1, 0)
		} else {
			view = view.Insert(i, whole.Shape[dim], whole.Strides[dim])
		}
	}
	return view
}
