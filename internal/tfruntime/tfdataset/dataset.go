// Package tfdataset implements tf.data's iterators. It does not depend on
// Python: user functions are passed in as Go functions on elements.
//
// Each element remembers its parents, and the file and record that it came
// from. Elements are computed on demand wherever that cannot change their
// values, so previewing one batch after a large shuffle decodes only that
// batch.
//
//   - dataset.go, element.go, pass.go: a pipeline step, what it yields, and one
//     pass over it.
//   - glance.go: a pass that only looks at the order of the elements.
//   - sources.go, files.go, tfrecords.go, csv.go: steps that start a pipeline.
//   - apply.go: steps that call a user function.
//   - watch.go, release.go: keeping and freeing the values that a function
//     computed.
//   - ahead.go, together.go: computing a map, or a batch, on several cores; away.go: on other engines.
//   - select.go, repeat.go, shuffle.go: steps that drop, repeat or reorder
//     elements.
//   - cache.go, held.go: elements that stay in memory, and the effect of
//     writing into them.
//   - iteration.go, options.go, verify.go: the state, options and shape checks
//     of an outermost iterator.
//   - group.go: batches and windows.
//   - bulk.go: a fast path for batching records straight from a file.
//   - combine.go: steps with several inputs.
//   - limits.go: size limits that are checked before anything is read.
//   - progress.go: telling the host which steps come to an end.
//   - cycle.go: detecting a filter that would never yield an element.
//   - causes.go: the typed causes of failures to read a file.
//
// Iterators fail by panicking, as kernels do; see graph.Catch. An iterator that
// has failed can still be asked for its next element.
package tfdataset

import (
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// These are the special values of Count. They match TensorFlow's cardinality
// constants.
const (
	Infinite     = -1
	UnknownCount = -2
)

// Batching names the operations that join the next so many elements into one.
var Batching = []string{"batch", "padded_batch", "ragged_batch"}

// Step describes a dataset for display. The constructors do not fill it in;
// their caller does.
type Step struct {
	Operation string // the method or class, such as "map"
	Label     string // the user function's name, if there is one
	Site      finding.Site
	Type      element.Type
	// Eager says that the function is called on real values instead of running as a graph.
	Eager bool
	// OwnDraws reports that the step's random numbers are not the ones TensorFlow
	// would draw.
	OwnDraws bool
	// ShufflesUnasked marks a list_files that was given neither shuffle nor seed.
	ShufflesUnasked bool
	// Reshuffles marks a shuffle, or a Dataset.random, that draws anew each time it is read.
	Reshuffles bool
	// Counts has the step's integer arguments, such as the size of a batch or a buffer. It is nil if one is not known.
	Counts []int
	// InFunction marks a step that a traced function makes, which TensorFlow does not rewrite.
	InFunction bool
	// Hidden marks a step that a library call created internally, and that the
	// script did not write.
	Hidden bool
	// Function is the traced user function, if there is one.
	Function *graph.Function
}

// CallsPython reports whether computing the step's elements may run the script's code, or have other side effects.
func (s *Step) CallsPython() bool {
	return s.Eager || s.Operation == "from_generator" || s.Function != nil && s.Function.Effect == graph.Stateful
}

// Dataset is one step of a pipeline. It is immutable once its Step is filled in.
type Dataset struct {
	Step
	Inputs []*Dataset
	Count  int // the number of elements, Infinite or UnknownCount

	// Options holds what with_options has set, in this step or before it.
	Options Options
	// MachineOrder says that in TensorFlow the step's order depends on the machine's cores, or on timing.
	MachineOrder bool

	takesSeeds bool // opening this step uses up a random seed, its own or an earlier step's
	shuffles   bool // this step is a shuffle, or a no-op after a shuffle, which TensorFlow optimizes away
	draws      bool // a step before it draws random numbers
	mayRace    bool // this step or an earlier one keeps its order only if the options ask for that

	open        func(p *Pass, d *Dataset) Iterator
	lender      func() *Dataset // if set, returns an equivalent dataset that reuses one Element for every record
	depth       int             // how many steps lie before it
	mapped      *Func           // of a map that any goroutine may compute
	store       *Store          // of a cache
	unavailable bool
	mayNotEnd   bool
	recurs      recurrence
}

// Iterator returns the next element, or nil at the end.
type Iterator func() *Element

func define(count int, open func(p *Pass, d *Dataset) Iterator, inputs ...*Dataset) *Dataset {
	d := &Dataset{Inputs: inputs, Count: count, Options: mergedOptions(inputs), open: open, depth: depthAfter(inputs)}
	for _, input := range inputs {
		d.unavailable = d.unavailable || input.unavailable
		d.takesSeeds = d.takesSeeds || input.takesSeeds
		d.draws = d.draws || input.draws || input.OwnDraws
		d.mayRace = d.mayRace || input.mayRace
		d.mayNotEnd = d.mayNotEnd || input.mayNotEnd
	}
	if count != UnknownCount {
		d.mayNotEnd = count == Infinite || count > maxFinite
	}
	return d
}

// Unavailable reports whether the dataset depends on missing data, in which
// case TensorFlow may know its Count although we do not.
func (d *Dataset) Unavailable() bool { return d.unavailable }

// ElementType returns the element_spec.
func (d *Dataset) ElementType() element.Type { return d.Type }

// Open starts iterating. Nothing is read until the first element is asked for.
func (d *Dataset) Open(p *Pass) Iterator {
	var next Iterator
	if d.takesSeeds {
		// A shuffle takes its random seed when the iterator is created, even if it
		// is never read. A failure here is ignored, because it happens again on the
		// first element.
		d.yieldIfDeep()
		_ = graph.Catch(func() { next = d.start(p) })
	}
	done, produced := false, 0
	var turn func()
	iterator := func() *Element {
		defer d.locate()
		if done {
			return nil
		}
		if turn == nil {
			turn = d.follow(p)
		}
		turn()
		p.Spend(1)
		if next == nil {
			next = d.start(p)
		}
		d.yieldIfDeep()
		e := next()
		done = e == nil
		if !done && e.From == nil {
			e.From, e.Index = d, produced
			produced++
		}
		return e
	}
	if d.depth%stepsPerYield == stepsPerYield-1 {
		iterator = rethrowing(iterator)
	}
	if p.Wrap != nil {
		return p.Wrap(d, iterator)
	}
	return iterator
}

func (d *Dataset) start(p *Pass) Iterator {
	if len(d.Inputs) == 0 {
		p.endless = p.endless || d.Count < 0
		p.finite = p.finite || d.Count >= 0
	}
	return d.open(p, d)
}

// locate must be deferred. It attributes a failure to this step, unless the
// failure already has a site.
func (d *Dataset) locate() {
	if failure := recover(); failure != nil {
		panic(graph.Locate(failure, d.Operation, d.Site))
	}
}

// Identity returns a step that changes nothing, such as prefetch.
func Identity(input *Dataset) *Dataset {
	return define(input.Count, func(p *Pass, _ *Dataset) Iterator { return input.Open(p) }, input).recurringAs(input, graph.Pure)
}

// Failing returns a dataset whose iteration calls fail, which must panic.
func Failing(fail func(), inputs ...*Dataset) *Dataset {
	d := define(UnknownCount, func(*Pass, *Dataset) Iterator {
		fail()
		return nil
	}, inputs...)
	d.unavailable = true
	return d
}

// WithoutEndAfter wraps an iterator so that, once it has failed on missing
// data, it repeats that failure instead of ending. Without the data, we do not
// know where the real end is.
func (next Iterator) WithoutEndAfter(isMissing func(*graph.Error) bool) Iterator {
	var missing *graph.Error
	return func() (e *Element) {
		if failure := graph.Catch(func() { e = next() }); failure != nil {
			if isMissing(failure) {
				missing = failure
			}
			panic(failure)
		}
		if e == nil && missing != nil {
			panic(missing)
		}
		return e
	}
}

// take collects up to n elements.
func (next Iterator) take(n int) []*Element {
	elements := make([]*Element, 0, min(n, 1024))
	for len(elements) < n {
		e := next()
		if e == nil {
			break
		}
		elements = append(elements, e)
	}
	return elements
}

func iterate(elements []*Element) Iterator {
	return func() *Element {
		if len(elements) == 0 {
			return nil
		}
		e := elements[0]
		elements = elements[1:]
		return e
	}
}
