package script

import (
	"context"
	"errors"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// Tracing does not look inside a py_function or a generator. We learn that one
// draws random numbers or uses something unsupported only when an element is
// computed. The functions below attribute that to the step that made the call.

// maxRenewals limits how often the budget is renewed while computing one
// element, so that a filter that rejects everything eventually stops.
const maxRenewals = 1_000_000

// trackCallbacks is a tfdataset.Pass.Wrap that keeps Result.calling up to date.
func (r *Result) trackCallbacks(d *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
	if !d.CallsPython() {
		return next
	}
	return func() *tfdataset.Element {
		outer := r.calling
		defer func() { r.calling = outer }()
		r.calling = d
		return next()
	}
}

// noteUnchecked marks the step whose Python code is running as not fully
// checked.
func (r *Result) noteUnchecked() {
	if r.calling != nil {
		r.unchecked[r.calling.Site.Span()] = true
	}
}

// noteUnsupported marks the function that failed as not fully checked, if it
// failed on something that tensorloupe does not support.
func (r *Result) noteUnsupported(failure *graph.Error) {
	gap, isGap := errors.AsType[*python.Gap](failure)
	isOurs := failure.Err.Code == tensor.Unsupported || isGap && r.run.IsLacking(gap)
	if !isOurs {
		return
	}
	place := failure.Site.Span()
	for _, trace := range r.run.Traces {
		if slices.ContainsFunc(failure.Site, func(frame finding.Frame) bool { return frame.Span == trace.ID.Span }) {
			place = trace.ID.Span
		}
	}
	r.unchecked[place] = true
}

// A walk is one pass over a step. It starts from the random state that the script left, so each
// walk over a step gives the same elements.
type walk struct {
	step   *Step
	pass   *tfdataset.Pass
	branch *python.Branch
}

// newWalk starts where the script left off, and lets the warning rules see the first values.
func (r *Result) newWalk(step *Step) walk {
	pass := r.run.Pass.Fork()
	if !r.isMadeUp(step.dataset) {
		pass.Observe = r.warnings.CheckValues
	}
	pass.Wrap = r.trackCallbacks
	labelDraws := func() {
		if drawing := r.steps[r.calling]; drawing != nil {
			drawing.OwnDraws = true
		} else {
			step.OwnDraws = true // the draw came from a dataset inside one of the functions
		}
	}
	return walk{step: step, pass: pass, branch: &python.Branch{OnUnseededDraw: labelDraws}}
}

// attemptWalk is attempt for code that computes a walk's elements.
func (r *Result) attemptWalk(ctx context.Context, w walk, f func()) *finding.Finding {
	r.thread.Branch = w.branch
	defer func() { r.thread.Branch = nil }()
	return r.attempt(ctx, w.step, f)
}

// renewBudget resets the budget, so that each element computed during one
// attempt has a full budget of its own.
func (r *Result) renewBudget() {
	if r.renewals < maxRenewals {
		r.renewals++
		r.thread.Refund()
	}
}
