package tfdataset

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Func is a user function on elements.
type Func struct {
	Call   func(env *graph.Env, v element.Value) element.Value
	Effect graph.Effect
	Seed   uint64 // the random seed for its draws
	// Counters says how many turns of each counter one call takes.
	Counters map[*graph.Counter]uint64
	// CounterOrder lists those counters, in the same order in every run of the script.
	CounterOrder []*graph.Counter
	// Identity says that it returns its argument, and does nothing else.
	Identity bool
	// Portable says that any goroutine may call it.
	Portable bool
}

// observedElements is how many of a step's elements Pass.Observe sees. It is
// limited because observing costs as much as computing.
const observedElements = 64

// An application is the state of a Func during one iteration of a step.
type application struct {
	Func
	pass     *Pass
	index    uint64
	observed int
}

// A call is an element produced by a user function. Its parts share one
// allocation, because there may be millions of calls.
type call struct {
	Element
	*application
	input   [1]*Element
	env     graph.Env
	kept    *graph.Watch
	outcome *outcome // if a worker has made the call, until that is taken
}

// start returns the function that applies f to successive elements of one iteration of d.
func (f Func) start(p *Pass, d *Dataset) func(input *Element) *Element {
	a := &application{Func: f, pass: p}
	// The epoch is part of each element's number, so that every epoch gets new
	// random draws.
	if f.Effect >= graph.Random {
		a.index = p.nextEpoch(d) << 40
	}
	return func(input *Element) *Element {
		a.index++
		c := &call{application: a, input: [1]*Element{input}, env: *p.Env(f.Seed, a.index)}
		c.env.Tickets = p.reserve(f.Counters)
		c.Element = Element{Parents: c.input[:], call: c, compute: computeCall}
		return &c.Element
	}
}

func computeCall(e *Element) element.Value {
	c, p := e.call, e.call.pass
	c.observed++
	if c.observed <= observedElements {
		c.env.Observe = p.Observe
	}
	if c.Effect == graph.Stateful {
		p.refuseInGlance()
		p.effects++
	}
	// A preview usually shows a step's first element, so keep its values now
	// rather than compute it twice.
	if p.Watching && (c.Effect == graph.Stateful || c.observed == 1) {
		c.env.Watch = &graph.Watch{}
		defer p.keepWatch(c)
	}
	argument := c.input[0].Value()
	if found := c.outcome; found != nil {
		c.outcome, c.env.Opened = nil, found.opened
		p.Spend(found.steps)
		return found.result
	}
	p.Unfinished = e
	result := c.Call(&c.env, argument)
	p.Unfinished = nil
	return result
}

// Map yields f of each element.
func Map(input *Dataset, f Func) *Dataset {
	return define(input.Count, func(p *Pass, d *Dataset) Iterator {
		next, apply := input.Open(p), f.start(p, d)
		if p.Strict && p.Workers > 1 && f.Portable {
			return (&ahead{pass: p, f: f, next: next, apply: apply, opens: make(chan openRequest), sharing: sharing{dataset: d}}).get
		}
		return func() *Element {
			e := next()
			if e == nil {
				return nil
			}
			e = apply(e)
			if p.Strict || f.Effect == graph.Stateful && !p.isGlance() {
				e.Value()
			}
			return e
		}
	}, input).recurringAs(input, f.Effect).droppedIf(f.Identity).mapping(f)
}

// scalar computes a user function's result, which must be a scalar of this dtype.
func scalar(result *Element, dtype tensor.DType, role string) *tensor.Tensor {
	v := known(result)
	if v.Kind != element.Dense || v.Tensor.DType() != dtype || v.Tensor.Rank() != 0 {
		tensor.Fail("`%s` must return a scalar %s, but it returned %s.", role, dtype, v.Type())
	}
	return v.Tensor
}

// known computes a result that decides which elements the dataset has, and
// fails if it cannot be computed.
func known(result *Element) element.Value {
	v := result.Value()
	if v.Kind == element.Unknown {
		tensor.FailWith(tensor.Missing, "its elements depend on a value that could not be computed")
	}
	return v
}

// Filter yields the elements for which a predicate holds. With stop, it ends at
// the first for which it does not.
func Filter(input *Dataset, predicate Func, stop bool) *Dataset {
	filter := define(UnknownCount, func(p *Pass, d *Dataset) Iterator {
		next := input.Open(p)
		apply := predicate.start(p, d)
		mayHang := d.recurs == cycles
		return func() *Element {
			for e := next(); e != nil; e = next() {
				test := apply(e)
				test.From = d
				if scalar(test, tensor.Bool, "predicate").Bools()[0] {
					if p.Watching { // a cached element can pass this filter again, so replace its earlier test
						e.Tests = append(slices.DeleteFunc(e.Tests, func(earlier *Element) bool { return earlier.From == d }), test)
					}
					mayHang = false
					return e
				}
				if stop {
					break
				}
				if mayHang && p.wrapped {
					mayHang = false
					mustPassAny(p, d)
				}
			}
			return nil
		}
	}, input)
	if stop {
		return filter
	}
	return filter.recurringAs(input, predicate.Effect)
}

// Scan calls f((state, element)) on each element. f returns a pair of the next
// state and the value to yield.
func Scan(input *Dataset, initial element.Value, f Func) *Dataset {
	return define(input.Count, func(p *Pass, d *Dataset) Iterator {
		next := input.Open(p)
		apply := f.start(p, d)
		state := initial
		return func() *Element {
			e := next()
			if e == nil {
				return nil
			}
			pair := known(apply(ready(element.TupleOf(state, e.Value()), e)))
			state = pair.Items[0]
			return ready(pair.Items[1], e)
		}
	}, input)
}

// Interleave maps each element to a dataset, keeps cycle of them open, and
// takes block elements from each in turn. A cycle of 1 is flat_map.
func Interleave(input *Dataset, f Func, cycle, block int) *Dataset {
	return define(UnknownCount, func(p *Pass, d *Dataset) Iterator {
		apply := f.start(p, d)
		return interleave(input.Open(p), cycle, block, func(e *Element) Iterator { return openResult(p, apply(e), e) })
	}, input).ending(false)
}

// openResult iterates the dataset that a user function returned for parents.
func openResult(p *Pass, result *Element, parents ...*Element) Iterator {
	v := known(result)
	if v.Kind != element.Dataset {
		tensor.FailWith(tensor.BadType, "The function must return a `Dataset` object, but it returned %s.", v.Type())
	}
	next := v.Nested().(*Dataset).Open(p)
	return func() *Element {
		inner := next()
		if inner == nil {
			return nil
		}
		return &Element{Parents: parents, inner: inner, compute: func(*Element) element.Value { return inner.Value() }}
	}
}

func interleave(inputs Iterator, cycle, block int, open func(*Element) Iterator) Iterator {
	var slots []Iterator
	at, taken, active, exhausted := 0, 0, 0, false
	advance := func() {
		at, taken = (at+1)%cycle, 0
		if exhausted && at >= len(slots) {
			at = 0
		}
	}
	return func() *Element {
		for !exhausted || active > 0 {
			if at == len(slots) {
				slots = append(slots, nil)
			}
			switch {
			case slots[at] != nil:
				if e := slots[at](); e != nil {
					taken++
					if taken == block {
						advance()
					}
					return e
				}
				slots[at] = nil
				active--
				advance()
			case exhausted:
				advance()
			default:
				input := inputs()
				exhausted = input == nil
				if !exhausted {
					slots[at] = open(input)
					active++
				}
			}
		}
		return nil
	}
}
