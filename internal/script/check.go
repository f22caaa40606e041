package script

import (
	"context"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/dataset"
	"github.com/tensorloupe/tensorloupe/internal/finding"
)

// maxEndless is how many elements of a dataset that has no end are checked.
const maxEndless = 100_000

// CheckAll computes every element of a step as TensorFlow would, going once
// through an endless repeat, and returns how many there were. It goes on past
// failures, each kind of which joins Findings once, with how often it happened.
func (r *Result) CheckAll(ctx context.Context, step *Step) (checked int) {
	pass := r.newPass()
	defer pass.Close()
	pass.Strict, pass.Once = true, true
	next, failures := step.dataset.Open(pass), map[finding.Span]int{}
	for done := false; !done; checked++ {
		if checked == maxEndless && pass.Endless() {
			r.add(finding.Finding{Rule: "limit", Severity: finding.Unchecked, Span: step.Span,
				Message: fmt.Sprintf("this dataset may have no end, so only its first %d elements were checked", maxEndless)})
			break
		}
		stop := r.attempt(ctx, step, func() {
			e := next()
			if done = e == nil; !done {
				e.Value()
			}
		})
		if stop != nil && stop.Severity == finding.Error {
			// A step that fails on every call, as one that cannot start does, has no end of its own.
			failures[stop.Span]++
			done = stop.Origins == nil && failures[stop.Span] > maxEndless
		} else if stop != nil || done {
			break
		}
	}
	for i, f := range r.findings {
		if n := failures[f.Span]; n > 0 && f.Severity == finding.Error {
			r.findings[i].Message += fmt.Sprintf(" [%d of %d elements]", n, checked)
		}
	}
	return checked
}

// newPass starts where the script left off, and lets the warning rules see the first values.
func (r *Result) newPass() *dataset.Pass {
	pass := r.run.Pass.Fork()
	pass.Observe = r.warnings.CheckValues
	return pass
}
