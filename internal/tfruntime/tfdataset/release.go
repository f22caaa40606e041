package tfdataset

import (
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Release frees the values that maps computed for an element and for those it was made from. They
// are computed again if they are asked for. The result of a function with side effects is kept.
func (e *Element) Release() { e.release(false) }

// Forget is Release that also frees batches. An unbatch that is still reading one would have to compute it again.
func (e *Element) Forget() { e.release(true) }

func (e *Element) release(joined bool) {
	// The parents may go back further than the browser's stack is deep, so this does not recurse.
	waiting := []*Element{e}
	for len(waiting) > 0 {
		e, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		c := e.call
		if c != nil && c.Effect != graph.Stateful && e.compute == nil {
			c.env = graph.Env{Host: c.env.Host, Seed: c.env.Seed, Datasets: c.env.Datasets, Tickets: c.env.Tickets}
			e.value = element.Value{}
			e.compute = computeCall
		}
		if joined && e.rejoin != nil {
			e.value, e.compute = element.Value{}, e.rejoin
		}
		waiting = append(waiting, e.Parents...)
	}
}

// Cached lists the elements that a cache holds, among this one and those that it was made from.
func (e *Element) Cached() (cached []*Element) {
	waiting := []*Element{e}
	for len(waiting) > 0 {
		e, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		if e.cachedAs != nil {
			cached = append(cached, e.cachedAs)
		} else {
			waiting = append(waiting, e.Parents...)
		}
	}
	return cached
}
