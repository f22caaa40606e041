package script

import (
	"context"
	"errors"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

const (
	// maxBefore is how many of an element's parents are listed.
	maxBefore = 64
	// nestedElements is how many elements of a nested dataset are listed.
	nestedElements = 3
	// remembered is how many elements a cursor can go back without starting over.
	remembered = 16
	// maxCursors is how many steps can have an open cursor at once.
	maxCursors = 4
)

// Element is one computed element of a step.
type Element struct {
	Leaves  []element.Leaf // a nil Tensor is a value that could not be computed
	Origins []finding.Origin
	// Before holds the input elements that this one was made from, up to
	// maxBefore, and Parents is their total number. A source has none. For a step
	// that only selects or reorders, the input is the element itself.
	Before  []*Element
	Parents int
	IsRow   bool // it is one row of a batch

	source *tfdataset.Element
}

// cursor is a place in one walk over a step.
type cursor struct {
	walk
	next     tfdataset.Iterator
	position int     // the index of the element that next will return
	recent   []*slot // the slots just before position
}

// slot is one position of a step. An element that fails keeps its position, as it does in TensorFlow's iterator.
type slot struct {
	element *tfdataset.Element // nil if the step failed before it gave one
	failure *finding.Finding
	// unfinished is the element whose function raised the failure, if one did.
	unfinished *tfdataset.Element
}

func (r *Result) cursorAt(step *Step, index int) *cursor {
	i := slices.IndexFunc(r.cursors, func(c *cursor) bool { return c.step == step })
	if i >= 0 && index >= r.cursors[i].position-len(r.cursors[i].recent) {
		return r.cursors[i]
	}
	if i >= 0 || len(r.cursors) == maxCursors {
		r.drop(r.cursors[max(i, 0)])
	}
	c := &cursor{walk: r.newWalk(step)}
	c.pass.Watching = true
	c.next = step.dataset.Open(c.pass)
	r.cursors = append(r.cursors, c)
	return c
}

func (r *Result) drop(c *cursor) {
	c.pass.Close()
	r.cursors = slices.DeleteFunc(r.cursors, func(other *cursor) bool { return other == c })
}

func (c *cursor) push(s *slot) {
	c.recent = append(c.recent[max(0, len(c.recent)+1-remembered):], s)
	c.position++
}

// fail notes an error in a slot.
func (c *cursor) fail(s *slot, failure *finding.Finding) {
	s.failure = failure
	if e := c.pass.Unfinished; e != nil && slices.Equal(e.Origins(), failure.Origins) {
		s.unfinished = e
	}
}

// reach advances a cursor to an index and returns the slot there. It skips over
// errors in earlier elements, and computes no more than it has to. Past the end
// of the step it returns nil, nil. If anything else stops it, it returns a nil
// slot and the finding.
func (r *Result) reach(ctx context.Context, c *cursor, index int) (*slot, *finding.Finding) {
	for passed := 0; c.position <= index; passed++ {
		ended := false
		stop := r.attemptWalk(ctx, c.walk, func() {
			for !ended && c.position <= index {
				e := c.next()
				ended = e == nil
				if e != nil {
					c.push(&slot{element: e})
					r.renewBudget()
				}
				// A function with side effects computes every element on the way.
				// Release their values, since the cursor remembers the most recent
				// elements.
				if e != nil && c.position <= index {
					e.Release()
				}
			}
		})
		switch {
		case ended:
			return nil, nil
		case stop == nil:
		case stop.Severity != finding.Error || passed == maxEndless || ctx.Err() != nil:
			r.drop(c)
			return nil, stop
		default:
			failed := &slot{}
			c.fail(failed, stop)
			c.push(failed)
		}
	}
	return c.recent[len(c.recent)-(c.position-index)], nil
}

// Element computes the element of a step at an index, counted from 0. Past the
// end it returns nil, nil. If the element fails, the returned finding describes
// that element, while Findings has one entry for all failures with that cause.
func (r *Result) Element(ctx context.Context, step *Step, index int) (*Element, *finding.Finding) {
	r.failed = nil
	if index < 0 {
		return nil, nil
	}
	c := r.cursorAt(step, index)
	reached, stop := r.reach(ctx, c, index)
	if reached == nil {
		return nil, stop
	}
	if reached.failure == nil {
		var shown *Element
		stop = r.attemptWalk(ctx, c.walk, func() { shown = showWithParents(c.walk, reached.element) })
		if stop == nil {
			r.showToModels(step, reached.element.Value())
			return shown, nil
		}
		if stop.Severity != finding.Error {
			r.drop(c)
			return nil, stop
		}
		c.fail(reached, stop)
	}
	r.failed = reached.unfinished
	return nil, reached.failure
}

func showWithParents(w walk, e *tfdataset.Element) *Element {
	shown := show(w.pass, e)
	parents := e.Parents
	if !slices.ContainsFunc(w.step.dataset.Inputs, isShown) {
		parents = nil
	} else if e.From != w.step.dataset {
		parents = []*tfdataset.Element{e}
	}
	shown.Parents = len(parents)
	for _, parent := range parents[:min(len(parents), maxBefore)] {
		shown.Before = append(shown.Before, show(w.pass, parent))
	}
	return shown
}

func isShown(d *tfdataset.Dataset) bool { return !d.Hidden || slices.ContainsFunc(d.Inputs, isShown) }

func show(pass *tfdataset.Pass, e *tfdataset.Element) *Element {
	return &Element{Leaves: leavesOf(pass, e.Value()), Origins: e.Origins(), source: e}
}

// attempt runs dataset code under a fresh budget, and reports what stops it.
func (r *Result) attempt(ctx context.Context, step *Step, f func()) *finding.Finding {
	r.thread.SetContext(ctx)
	r.thread.SetSteps(r.budget)
	r.renewals = 0
	var failure *graph.Error
	done := r.watchStandIns(step)
	err := r.thread.Try(func() { failure = graph.Catch(f) })
	done()
	r.warnOfNearMisses(step)
	r.lastFailure = failure
	if failure != nil {
		err = failure
		if failure.Site == nil {
			failure.Site = step.dataset.Site
		}
		r.noteUnsupported(failure)
	}
	if err == nil {
		return nil
	}
	if halt, ok := errors.AsType[*python.Halt](err); ok && halt.Span == (source.Span{}) {
		halt.Span = step.Span
	}
	stop := r.reportFor(step, err)
	return &stop
}
