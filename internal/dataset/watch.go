package dataset

import (
	"github.com/tensorloupe/tensorloupe/internal/element"
	"github.com/tensorloupe/tensorloupe/internal/graph"
)

// watchedBytes bounds what a pass keeps of the calls that cannot be made again.
const watchedBytes = 64 << 20

// Watch returns what the step's function computed on the way to a computed
// element. It is nil if no function made the element, or if that is no longer kept.
func (e *Element) Watch() *graph.Watch {
	if e.watch == nil {
		return nil
	}
	return e.watch()
}

// CanRedraw reports whether a random function with no side effects made a computed element.
func (e *Element) CanRedraw() bool { return e.redraw != nil }

// Redraw returns what that function gives for the same input with another random stream.
func (e *Element) Redraw(draw uint64) element.Value { return e.redraw(draw) }

// keepWatch remembers a call with side effects, and forgets the oldest ones.
func (p *Pass) keepWatch(e *Element, watch *graph.Watch) {
	const overhead = 4 << 10 // of the maps and notes around the tensors
	watch.Bytes += overhead
	e.watch = func() *graph.Watch { return watch }
	p.watched, p.watchedBytes = append(p.watched, e), p.watchedBytes+watch.Bytes
	for p.watchedBytes > watchedBytes && len(p.watched) > 1 {
		oldest := p.watched[0]
		p.watchedBytes -= oldest.watch().Bytes
		oldest.watch, p.watched[0], p.watched = nil, nil, p.watched[1:]
	}
}
