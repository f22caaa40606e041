package graph

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// A Counter counts the runs of an op whose random draws depend on how often it
// has run before.
//
// Elements are computed on demand and in any order, so the op cannot keep the
// count itself. Instead, each element gets a Ticket in iteration order, whether
// or not it is ever computed.
type Counter struct {
	// Restarts means that each iterator counts from zero, as it does for an op
	// with a random seed. Otherwise the count carries over between iterators, as
	// it does for a Keras layer.
	Restarts bool
}

// A Ticket reserves Count consecutive turns of a Counter for one element. A
// turn is one run of the op.
type Ticket struct{ First, Count uint64 }

// counterCopy identifies a counter together with the chain of calls through
// which it was reached.
type counterCopy struct {
	counter *Counter
	calls   any
}

// callChain identifies a sequence of nested calls. It is comparable, so it can
// be part of a map key.
type callChain struct {
	outer any
	call  *Op
}

// runCalled runs a function for the op that calls it.
func (e *Env) runCalled(call *Op, f *Function, params, captures []*tensor.Tensor) []*tensor.Tensor {
	if e.Tickets != nil {
		outer := e.calls
		e.calls = callChain{outer, call}
		defer func() { e.calls = outer }()
	}
	return f.Run(e, params, captures)
}

// Counters returns how many nodes of the function, and of those inside it, use each Counter.
// Two calls of one function are separate copies of its seeded ops, which take the same turns.
func (f *Function) Counters() map[*Counter]uint64 {
	uses := map[*Counter]uint64{}
	for _, node := range f.Nodes {
		if node.Op.Counter != nil {
			uses[node.Op.Counter]++
		}
		for _, body := range node.Op.Bodies {
			for counter, count := range body.Counters() {
				uses[counter] += count
				if counter.Restarts {
					uses[counter] = 1
				}
			}
		}
	}
	return uses
}

// CounterOrder lists the keys of Counters in an order that is the same in every run of the script.
func (f *Function) CounterOrder() (counters []*Counter) {
	add := func(counter *Counter) {
		if counter != nil && !slices.Contains(counters, counter) {
			counters = append(counters, counter)
		}
	}
	for _, node := range f.Nodes {
		add(node.Op.Counter)
		for _, body := range node.Op.Bodies {
			for _, counter := range body.CounterOrder() {
				add(counter)
			}
		}
	}
	return counters
}

// Turn uses up the element's next turn of a Counter. It reports false if the element has no ticket.
func (e *Env) Turn(counter *Counter) (turn uint64, ok bool) {
	ticket, ok := e.Tickets[counter]
	if !ok {
		return 0, false
	}
	if e.turnsTaken == nil {
		e.turnsTaken = map[counterCopy]uint64{}
	}
	key := counterCopy{counter: counter}
	if counter.Restarts {
		key.calls = e.calls
	}
	taken := e.turnsTaken[key]
	e.turnsTaken[key]++
	if taken < ticket.Count {
		return ticket.First + taken, true
	}
	// A loop can run an op more often than the ticket reserved. The extra turns
	// are spaced far apart, so that they do not coincide with the next element's.
	const loopStride = 1_000_003
	return ticket.First + taken*loopStride, true
}

// Fresh returns a new Env in which the element makes the same random draws
// again.
func (e *Env) Fresh() *Env {
	return &Env{Host: e.Host, Seed: e.Seed, Datasets: e.Datasets, Tickets: e.Tickets}
}
