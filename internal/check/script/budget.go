package script

import (
	"cmp"
	"runtime"
	"strings"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// Limits says how much work a run may do. A number that is 0 means its default.
type Limits struct {
	// Steps replaces MaxSteps, and TotalSteps replaces MaxTotalSteps.
	Steps, TotalSteps int64
	// IsBrief bounds all the work by Steps. It is for callers that run a script many times.
	IsBrief bool
	// Advice tells the user how to raise the limits on steps.
	Advice string
}

// Unlimited is a number of steps that no run reaches.
const Unlimited = python.Unlimited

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
	r.advice = limits.Advice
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
	// The decoders tell the supply what they make of a stand-in, which only one goroutine may do.
	r.run.Pass.Cores = func() int {
		if r.reference != nil || r.hasStandIns() {
			return 1
		}
		return runtime.GOMAXPROCS(0)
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

// RanOutOfSteps reports whether the run would have gone further with Unlimited steps.
func (r *Result) RanOutOfSteps() bool { return r.ranOutOfSteps }

func (r *Result) limitFinding(halt *python.Halt) finding.Finding {
	message := halt.Message
	if halt.Limit == python.StepLimit && r.thread.Patience != nil && r.thread.Patience() > 0 {
		r.ranOutOfSteps = true
		if !strings.HasSuffix(message, "?") {
			message += "."
		}
		message = strings.TrimSpace(message + " " + r.advice)
	}
	return rule.Limit.Finding(halt.Span, message)
}
