package script

import (
	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// holding keeps the shuffles and caches of a check from filling the memory. Once that runs short, their
// elements lose their values, which are computed a second time when they are needed.
type holding struct {
	feedsShuffle map[*tfdataset.Dataset]bool
	// splits says that a step reads the rows of a batch, which therefore has to keep its value.
	splits     bool
	unmeasured int // the bytes computed since the heap was measured
	isShort    bool
}

// heldShare is the part of the memory limit at which a check stops holding values.
const heldShare = 8

// newHolding returns nil if no step up to last holds elements.
func newHolding(last *tfdataset.Dataset) *holding {
	h := &holding{feedsShuffle: map[*tfdataset.Dataset]bool{}}
	steps := map[*tfdataset.Dataset]bool{last: true}
	markInputs(last, steps)
	holds := false
	for d := range steps {
		if d.Operation == "shuffle" && len(d.Inputs) == 1 {
			h.feedsShuffle[d.Inputs[0]] = true
		}
		holds = holds || d.Operation == "shuffle" || d.Operation == "cache"
		h.splits = h.splits || d.Operation == "unbatch" || d.Operation == "rebatch"
	}
	if !holds {
		return nil
	}
	return h
}

// pass is called with each element that a step gives.
func (h *holding) pass(d *tfdataset.Dataset, e *tfdataset.Element) {
	if h == nil || !h.feedsShuffle[d] {
		return
	}
	h.finish(e)
}

// finish is called with an element whose value is not needed for now.
func (h *holding) finish(e *tfdataset.Element) {
	switch {
	case h == nil:
	case !h.isShort:
		h.measure(e)
	case h.splits:
		e.Release()
	default:
		e.Forget()
	}
}

func (h *holding) measure(e *tfdataset.Element) {
	// An element also holds those that it was made from, which may be far larger. So the heap is measured often.
	const bytesPerMeasure, leastBytes = 4 << 20, 1 << 10
	h.unmeasured += max(bytesOf(e.Value()), leastBytes)
	if h.unmeasured >= bytesPerMeasure {
		h.unmeasured = 0
		h.isShort = memory.InUse() > memory.Limit()/heldShare
	}
}

// bytesOf returns the size of a value's numbers.
func bytesOf(v element.Value) (size int) {
	if v.Tensor != nil {
		size = v.Tensor.Size() * v.Tensor.DType().Size()
	}
	for _, item := range v.Items {
		size += bytesOf(item)
	}
	return size
}
