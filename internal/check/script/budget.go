package script

import (
	"cmp"
	"time"
)

// Limits says how much work a run may do. A number that is 0 means its default.
type Limits struct {
	// Steps replaces MaxSteps, and TotalSteps replaces MaxTotalSteps.
	Steps, TotalSteps int64
	// IsBrief bounds all the work by Steps. It is for callers that run a script many times.
	IsBrief bool
}

// Unlimited is a number of steps that no run reaches.
const Unlimited = 1 << 60

// Progress says how far long work has come.
type Progress struct {
	// File is the module that is running, or "" for the script. Line is 0 if none of the user's code is running.
	File string
	Line int
	// Done and Total count the turns of the outermost loop whose length is known. Total is 0 if there is none.
	Done, Total int
}

// progressPause is the time between two calls of Options.OnProgress.
const progressPause = 200 * time.Millisecond

func (r *Result) startBudget(options Options) {
	t, limits := r.thread, options.Limits
	total := cmp.Or(limits.TotalSteps, MaxTotalSteps)
	r.budget = min(cmp.Or(limits.Steps, MaxSteps), total)
	t.SetSteps(r.budget)
	if !limits.IsBrief && options.supplying.reference == nil {
		t.Patience = func() int64 {
			// Made-up data is only there to be looked at, and is not worth a wait.
			if r.supply.HasDeclared() || r.wasAborted {
				return 0
			}
			return total
		}
	}
	if options.OnProgress != nil {
		t.OnProgress = r.progressReporter(options.OnProgress)
	}
}

func (r *Result) progressReporter(report func(Progress)) func(done, total int) {
	reported := time.Now()
	return func(done, total int) {
		if time.Since(reported) < progressPause {
			return
		}
		reported = time.Now()
		progress := Progress{Done: done, Total: total}
		if span := r.thread.Span(); span.End > 0 {
			progress.File, progress.Line = r.fileOf(span), r.line(span)
		}
		report(progress)
	}
}
