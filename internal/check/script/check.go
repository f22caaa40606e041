package script

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

const (
	// maxEndless is how many elements of a dataset that has no end are checked.
	maxEndless = 100_000
	// maxFailedStarts is how often a source may fail before it has given any element.
	maxFailedStarts = 1000
)

// check is a pass over all of a step's elements.
type check struct {
	walk
	next    tfdataset.Iterator
	checked int
	done    bool
	// unplaced counts the failures that cannot be attributed to a file or a
	// record.
	unplaced int
	holding  *holding // nil if no step holds elements
	// counts holds the progress of each step's latest iteration.
	counts map[*tfdataset.Dataset]*count
	// places records where each failure began, while it propagates to the last
	// step.
	places map[*graph.Error]position
}

// count is how far one iteration of a step has come.
type count struct {
	asked  int // how many times the step was asked for an element
	given  int
	failed int // failures that began in this step, not in an earlier one
}

// position is an element of a step, counted from 0.
type position struct {
	step  *Step
	index int
}

// CheckAll computes every element of a step as TensorFlow would, and returns
// how many there were. It goes through an endless repeat only once, and
// continues after failures. Each distinct cause is added to Findings, and each
// failure to Failures. If advance is not nil, it is called after each element.
func (r *Result) CheckAll(ctx context.Context, step *Step, advance func()) int {
	r.StartCheck(step)
	for {
		checked, done := r.CheckNext(ctx)
		if done || ctx.Err() != nil {
			return checked
		}
		if advance != nil {
			advance()
		}
	}
}

// Scan adds to Findings the failures among a step's first elements.
func (r *Result) Scan(ctx context.Context, step *Step, elements int) {
	r.StartCheck(step)
	for checked, done := 0, false; !done && checked < elements && ctx.Err() == nil; {
		checked, done = r.CheckNext(ctx)
	}
}

// StartCheck begins the same check as CheckAll. The caller then drives it with
// CheckNext, and so can show progress.
func (r *Result) StartCheck(step *Step) { r.startCheck(step, nil) }

func (r *Result) startCheck(step *Step, crew Crew) {
	if r.check != nil {
		r.check.pass.Close()
	}
	c := &check{
		walk: r.newWalk(step), holding: newHolding(step.dataset),
		counts: map[*tfdataset.Dataset]*count{}, places: map[*graph.Error]position{},
	}
	c.pass.Strict, c.pass.Once, c.pass.Workers = true, true, runtime.GOMAXPROCS(0)
	if crew != nil {
		c.pass.Crew, c.pass.Workers = numberingCrew{crew, r.run.Made}, tasksAhead
	}
	if len(r.run.RoleOf(step.dataset).Readers) == 0 {
		c.pass.IgnoreValues(step.dataset)
	}
	c.pass.Wrap = func(d *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
		return r.watchStep(c, d, r.trackCallbacks(d, next))
	}
	c.next = step.dataset.Iterate(c.pass)
	feedsAnother := slices.ContainsFunc(r.run.Made, func(d *tfdataset.Dataset) bool { return slices.Contains(d.Inputs, step.dataset) })
	if r.run.Used[step.dataset] || !feedsAnother {
		c.next = step.dataset.Verified(c.next)
	}
	r.check = c
}

// watchStep counts the elements of one of the pipeline's steps, and notes the failures that begin in it.
func (r *Result) watchStep(c *check, d *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
	step := r.steps[d]
	if step == nil {
		return next
	}
	counted := &count{}
	c.counts[d] = counted
	notePlace := func() {
		failure := recover()
		if failure == nil {
			return
		}
		if err, ok := failure.(*graph.Error); ok && c.places[err].step == nil {
			c.places[err] = position{step, counted.asked - 1}
			counted.failed++
		}
		panic(failure)
	}
	return func() *tfdataset.Element {
		defer notePlace()
		counted.asked++
		e := next()
		if e == nil {
			return nil
		}
		counted.given++
		// A shuffle or a batch asks for thousands of elements before it gives one.
		r.renewBudget()
		c.holding.pass(d, e)
		return e
	}
}

// CheckNext checks one more element, and returns the number checked so far.
func (r *Result) CheckNext(ctx context.Context) (checked int, done bool) {
	c := r.check
	if c == nil {
		return 0, true
	}
	if !c.done && c.checked == maxEndless && c.pass.Endless() {
		c.done = true
		r.add(rule.Limit.Finding(c.step.Span,
			fmt.Sprintf("this dataset may have no end, so only its first %d elements were checked", maxEndless)))
	}
	if c.done {
		return c.checked, true
	}
	var value element.Value
	stop := r.attemptWalk(ctx, c.walk, func() {
		e := c.next()
		c.done = e == nil
		if e != nil {
			value = e.Value()
			c.holding.finish(e)
		}
	})
	switch {
	case stop != nil && stop.Severity == finding.Error:
		r.noteCheckFailure(c, *stop)
	case stop != nil:
		c.done = true
	case c.done:
		r.finishCheck(c)
	default:
		r.showToModels(c.step, value)
		c.checked++
		c.step.computed = max(c.step.computed, c.checked)
	}
	return c.checked, c.done
}

func (r *Result) noteCheckFailure(c *check, f finding.Finding) {
	place, known := c.places[r.lastFailure]
	if !known {
		place = position{c.step, c.checked}
	}
	delete(c.places, r.lastFailure)
	r.failures.add(r.indexOf(f), f, place)
	c.checked++
	c.step.computed = max(c.step.computed, c.checked)
	if f.Origins == nil {
		c.unplaced++
	}
	// A step that fails on every call, such as one that cannot start, would never
	// end, so we stop it.
	source := c.counts[place.step.dataset]
	neverStarts := len(place.step.dataset.Inputs) == 0 && source != nil && source.given == 0 && f.Origins == nil
	c.done = c.unplaced > maxEndless || neverStarts && source.failed > maxFailedStarts
}

// finishCheck records which steps were gone through to their end, and how many elements each tried to make.
func (r *Result) finishCheck(c *check) {
	read := map[*tfdataset.Dataset]bool{}
	markRead(c.step.dataset, true, read)
	for d := range read {
		step := r.steps[d]
		if step == nil {
			continue
		}
		step.isChecked = true
		if counted := c.counts[d]; counted != nil {
			step.tried = counted.given + counted.failed
		}
	}
}

// CheckIsWhole reports whether the latest check reached the end of its step,
// rather than stopping at a limit or at missing data.
func (r *Result) CheckIsWhole() bool { return r.check != nil && r.check.done && r.check.step.isChecked }
