package script

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// A trial is what one run with stand-ins achieved.
type trial struct {
	supply *standin.Supply
	// computed counts the functions and generators that gave a whole result.
	computed int
	// misfits are the failures that the stand-ins may have caused.
	misfits []finding.Finding
	// next, if set, is a plan that is surely better.
	next *standin.Plan
	// stuck lists the maps on stand-ins that gave no whole result.
	stuck []source.Span
	// isUsed says that some dataset depends on a stand-in.
	isUsed bool
}

// isBetterThan reports whether a trial computed more, failed less, or failed further on.
func (t *trial) isBetterThan(other *trial) bool {
	if t.computed != other.computed {
		return t.computed > other.computed
	}
	if len(t.misfits) != len(other.misfits) || len(t.misfits) == 0 {
		return len(t.misfits) < len(other.misfits)
	}
	byEnd := func(a, b finding.Frame) int { return a.Span.End - b.Span.End }
	return slices.CompareFunc(t.misfits[0].Calls, other.misfits[0].Calls, byEnd) > 0
}

// planSearch looks for the plan with which most of a script's functions can be computed.
type planSearch struct {
	ctx      context.Context
	program  *python.Program
	options  Options
	trials   int
	attempts map[source.Span]int // the trials that were spent on each failure
	spent    int64
}

func (s *planSearch) isOver() bool {
	return s.trials >= maxTrials || s.spent > trialSteps || s.ctx.Err() != nil
}

// best returns nil if no dataset needs a stand-in.
func (s *planSearch) best() *standin.Plan {
	best := s.try(s.options.supplying.plan)
	if !best.isUsed && best.next == nil || s.ctx.Err() != nil {
		return nil
	}
	// A plan that the caller gave is kept as it is, so that two versions of a script get the same data.
	for s.options.Plan == nil && !s.isOver() {
		better := s.improve(best)
		if better == nil {
			break
		}
		best = better
	}
	if s.options.Plan == nil {
		best = s.giveUpOnWrapped(best)
	}
	if !best.isUsed {
		return nil
	}
	return best.supply.Plan()
}

// improve returns a better trial, or nil if it finds none.
func (s *planSearch) improve(best *trial) *trial {
	for next := best.next; next != nil && !s.isOver(); {
		tried := s.try(next)
		isProgress := tried.isBetterThan(best) || tried.isUsed && !best.isUsed || next == best.supply.Plan() || next.HasMoreKeysThan(best.supply.Plan()) || len(tried.misfits) > len(best.misfits)
		if isProgress {
			return tried
		}
		next = tried.next
	}
	for _, misfit := range best.misfits {
		// Each failure gets a share of the trials, since one may be beyond any guess.
		share := max(maxTrials/len(best.misfits), 4)
		for plan := range best.supply.Alternatives(misfit) {
			if s.isOver() || s.attempts[misfit.Span] >= share {
				break
			}
			s.attempts[misfit.Span]++
			if tried := s.try(plan); tried.isBetterThan(best) {
				return tried
			}
		}
	}
	return nil
}

// giveUpOnWrapped is the last resort for a py_function that no guess lets run to its end. Its Tout says what it would give,
// so the lines and the maps after it can still have values.
func (s *planSearch) giveUpOnWrapped(best *trial) *trial {
	const lastTrials = 8
	s.trials = min(s.trials, maxTrials-lastTrials)
	for len(best.stuck) > 0 && !s.isOver() {
		plan := best.supply.WithoutWrapped(best.stuck[0])
		if plan == nil {
			best.stuck = best.stuck[1:]
			continue
		}
		tried := s.try(plan)
		if tried.computed <= best.computed {
			// The stand-in's shape may be all that is wrong now.
			tried = cmp.Or(s.improve(tried), tried)
		}
		if tried.computed > best.computed {
			best = tried
		} else {
			best.stuck = best.stuck[1:]
		}
	}
	return best
}

func (s *planSearch) try(plan *standin.Plan) *trial {
	options := s.options
	options.supplying.plan = plan
	r := runSettled(s.ctx, s.program, options)
	defer r.Close()
	t := &trial{supply: r.supply}
	if r.supply.Learn() {
		t.next = plan
	}
	r.Findings() // which judges the rejected functions
	hasSpoiledFiles := r.thread.Files.HasSpoiled()
	probed := map[string]bool{}
	for _, d := range r.run.Made {
		isSuspect := d.CallsPython() || readsFiles(d)
		mayLackFiles := r.supply.Lacked(d.Site) || hasSpoiledFiles
		isWanted := isSuspect || mayLackFiles && strings.HasSuffix(d.Operation, "Dataset") || d.Function != nil && r.isMadeUp(d)
		// One line of a helper may make the training set from stand-ins, and the test set from real paths.
		calls := fmt.Sprint(d.Site)
		if !isWanted || probed[calls] || len(probed) == maxProbed {
			continue
		}
		probed[calls] = true
		known := len(r.findings)
		isWhole, next := r.probe(s.ctx, d)
		hasError := finding.HasErrors(r.findings[known:])
		t.next = cmp.Or(t.next, next)
		if !isWhole && !hasError && !d.Eager && r.isMadeUp(d) {
			t.stuck = append(t.stuck, d.Site.Span())
		}
		if isWhole && d.Operation == "from_generator" {
			t.computed++
		}
	}
	for _, status := range r.Maps() {
		if status.Previewed {
			t.computed++
		}
	}
	// A statement that no map depends on is no reason to change a stand-in.
	t.misfits = slices.Clone(r.misfits)
	if t.computed < len(r.Maps()) || r.unreachedMaps() != nil {
		t.misfits = append(t.misfits, r.excused[:min(len(r.excused), 1)]...)
	}
	if t.next == nil && len(t.misfits) > 0 {
		t.next = r.supply.WithKeyOf(t.misfits[0])
	}
	t.isUsed = len(r.supply.List()) > 0 && slices.ContainsFunc(r.run.Made, r.dependsOnStandIn) || t.next != nil && t.next != plan
	s.trials++
	s.spent += r.thread.Spent()
	return t
}

// probe computes a step's first element. If that is not whole, next may be a plan that gives the step what it lacked.
func (r *Result) probe(ctx context.Context, d *tfdataset.Dataset) (isWhole bool, next *standin.Plan) {
	uses, hadMissed := r.supply.Uses(), r.supply.Missed()
	// It is not yet known whether the step will use a stand-in, and a failure has to be judged as if it had.
	r.isProbing = true
	e, stop := r.Element(ctx, r.stepOf(d), 0)
	if r.supply.Uses() > uses {
		r.supply.NoteLack(d.Site)
	}
	isWhole = e != nil && !slices.ContainsFunc(e.Leaves, func(leaf element.Leaf) bool { return leaf.Tensor == nil })
	switch {
	case isWhole:
	case d.Operation == "from_generator" && (r.supply.Uses() > 0 || r.supply.Missed() > hadMissed || len(r.thread.Files.Missing()) > 0):
		next = r.supply.WithoutGenerator(d.Site.Span())
	case e == nil && stop == nil && r.isMadeUp(d):
		next = r.supply.WithMoreExamples()
	}
	return isWhole, next
}
