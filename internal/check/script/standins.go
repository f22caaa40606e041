package script

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// A script first runs with no guesses. That run, the reference, finds the errors that hold for any data.
// If a pipeline lacks data, trial runs then look for stand-ins that fit, and a last run uses the best of them.

const (
	// maxTrials is how often a script may be run in search of stand-ins that fit.
	maxTrials = 24
	// trialSteps bounds the work of all trials together, so that a slow script gets fewer of them.
	trialSteps = MaxSteps / 2
	// maxProbed is how many of a trial's steps have an element computed.
	maxProbed = 40
	// cheapSteps is the most that a top level may take, to be run again only on the suspicion that a function lacks data.
	cheapSteps = 1_000_000
	// spareSteps is how much longer than the reference a top level may take with stand-ins.
	spareSteps = 8_000_000
	// loopSteps is how much the script's own loops over stand-ins may compute. That is enough to look at a batch, but not to train.
	loopSteps = 1_000_000
	// adaptedElements is how many stand-ins a layer learns from. There are far fewer different ones.
	adaptedElements = 1200
)

// supplying says which stand-ins a run uses.
type supplying struct {
	plan *standin.Plan
	mode standin.Mode
	// reference is the run with no guesses, for a run that has some.
	reference *reference
}

func runWithStandIns(ctx context.Context, program *python.Program, options Options) *Result {
	options.supplying = supplying{plan: standin.NewPlan(options.StandIns), mode: standin.Exact}
	if options.Plan != nil {
		options.supplying.plan = options.Plan.ForAnotherVersion()
	}
	if options.NoStandIns {
		options.supplying.mode = standin.BoundOnly
	}
	first := runWithoutGuesses(ctx, program, options)
	mayGuess := !options.NoStandIns && !first.Interrupted() && (options.Plan == nil || options.Plan.HasGuesses)
	if !mayGuess || !first.lacksData() && !first.mayLackData(ctx) {
		return first
	}
	first.supply.Learn()
	options.supplying = supplying{plan: first.supply.Plan(), mode: standin.Guessing, reference: first.asReference()}
	// A script is run many times from here on, which would take too long with all of a large named dataset.
	if small := options.supplying.plan.WithFewRows(); small != nil && first.supply.HasDeclared() && first.thread.Spent() > cheapSteps {
		options.supplying.plan = small
	}
	search := &planSearch{ctx: ctx, program: program, options: options, attempts: map[source.Span]int{}}
	plan := search.best()
	if plan == nil {
		return first
	}
	first.Close()
	plan.HasGuesses = true
	options.supplying.plan = plan
	return runSettled(ctx, program, options)
}

func runWithoutGuesses(ctx context.Context, program *python.Program, options Options) *Result {
	r := runSettled(ctx, program, options)
	// Only now is it known what the script expects of the files that stand for a dataset.
	if r.supply.HasBoundDataset() && r.supply.Learn() {
		r.Close()
		r = runSettled(ctx, program, options)
	}
	if small := options.supplying.plan.WithFewRows(); small != nil && r.Interrupted() && r.supply.HasDeclared() && ctx.Err() == nil {
		r.Close()
		options.supplying.plan = small
		r = runSettled(ctx, program, options)
	}
	return r
}

// startSupply gives a run its stand-ins.
func (r *Result) startSupply(options Options) {
	with := options.supplying
	r.reference = with.reference
	r.supply = standin.Start(r.run, with.plan, with.mode)
	if options.Starter != nil {
		r.supply.Starter = func(name string) string { return options.Starter(options.Bindings[name]) }
	}
	r.thread.Filler.Excuse = r.excuseMisfit
	r.run.IsGuessing = r.reference != nil
	r.run.IsMadeUp = func(d *tfdataset.Dataset) bool { return r.hasStandIns() && (d == nil || r.isMadeUp(d)) }
	if r.reference != nil {
		r.thread.SetSteps(min(r.budget, r.reference.spent+spareSteps))
	}
}

// lacksData reports whether a pipeline, or the way to one, depends on something that is not here.
func (r *Result) lacksData() bool {
	hasMissed := r.supply.Missed() > 0 || len(r.thread.Files.Missing()) > 0
	hasSpoiledFiles := r.thread.Files.HasSpoiled()
	isLacking := func(d *tfdataset.Dataset) bool {
		isEmpty := d.Count == 0 || d.Unavailable()
		isReader := len(d.Inputs) == 1 && d.Inputs[0].Hidden
		readsNoFiles := isReader && (d.Inputs[0].Count == 0 || hasSpoiledFiles)
		mayBeHit := isEmpty || readsNoFiles || d.CallsPython()
		isBlocked := r.isMadeUp(d) && r.uncheckedLines() != nil
		return r.supply.Lacked(d.Site) || isBlocked || mayBeHit && hasMissed || d.Unavailable()
	}
	return slices.ContainsFunc(r.run.Made, isLacking) || hasMissed && r.unreachedMaps() != nil
}

// mayLackData reports whether a function might turn out to lack data, which only computing an element would show.
func (r *Result) mayLackData(ctx context.Context) bool {
	isSuspect := func(d *tfdataset.Dataset) bool { return d.CallsPython() || readsFiles(d) && !r.startsWithFiles(ctx, d) }
	return r.thread.Spent() < cheapSteps && slices.ContainsFunc(r.run.Made, isSuspect)
}

func readsFiles(d *tfdataset.Dataset) bool {
	return d.Function != nil && slices.ContainsFunc(d.Function.Nodes, func(node *graph.Node) bool { return node.Op.Name == "ReadFile" })
}

// startsWithFiles reports whether the first element of a dataset's source names a file that is here.
func (r *Result) startsWithFiles(ctx context.Context, d *tfdataset.Dataset) bool {
	first := inputsFirst(d)[0]
	if first.Operation != "from_tensor_slices" && first.Operation != "list_files" {
		return false
	}
	e, _ := r.Element(ctx, r.stepOf(first), 0)
	return e != nil && slices.ContainsFunc(e.Leaves, func(leaf element.Leaf) bool {
		isText := leaf.Tensor != nil && leaf.Tensor.DType() == tensor.String && leaf.Tensor.Size() > 0
		return isText && r.thread.Files.Has(leaf.Tensor.Strings()[0])
	})
}

// StandIns lists what has been made up so far. Computing elements can add to it.
func (r *Result) StandIns() []standin.StandIn {
	if r.supply == nil {
		return nil
	}
	list := r.supply.List()
	for i, entry := range list {
		list[i].File, list[i].Line = r.fileOf(entry.Span), r.line(entry.Span)
	}
	return list
}

// Plan returns what was decided about the run's stand-ins, for Options.Plan. It is nil if the script did not run.
func (r *Result) Plan() *standin.Plan {
	if r.supply == nil {
		return nil
	}
	return r.supply.Plan()
}

// limitLoops is a tfdataset.Pass.Wrap for the top level. It ends a loop over stand-ins, as missing data would, once such loops have done enough.
func (r *Result) limitLoops(d *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
	next = r.trackCallbacks(d, next)
	if !r.isMadeUp(d) && (r.reference == nil || !d.CallsPython() || r.supply.Uses() == 0) {
		return next
	}
	// A layer that learns from a dataset has to come to its end, so that is brought nearer instead.
	if strings.Contains(r.files.Text(r.thread.Span()), ".adapt(") {
		return shortened(d, next)
	}
	return func() *tfdataset.Element {
		r.loopsStart = cmp.Or(r.loopsStart, r.thread.Spent())
		if r.thread.Spent()-r.loopsStart > loopSteps {
			panic(&tensor.Error{Code: tensor.Missing, Message: r.run.Vague().Error(), Cause: r.run.Vague()})
		}
		return next()
	}
}

// shortened ends a source, or a repeat, after its first elements.
func shortened(d *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
	if len(d.Inputs) > 0 && d.Operation != "repeat" {
		return next
	}
	left := adaptedElements
	return func() *tfdataset.Element {
		if left == 0 {
			return nil
		}
		left--
		return next()
	}
}

// surveyRealPart checks the steps of a pipeline that come before any stand-in, and computes one element of the whole.
func (r *Result) surveyRealPart(ctx context.Context, pipeline *Pipeline, elements int, advance func()) {
	for _, step := range pipeline.Steps {
		feedsStandIn := slices.ContainsFunc(pipeline.Steps, func(next *Step) bool {
			return r.isMadeUp(next.dataset) && slices.Contains(next.dataset.Inputs, step.dataset)
		})
		switch {
		case r.isMadeUp(step.dataset) || !feedsStandIn || step.Count == tfdataset.Infinite:
		case elements == AllElements:
			r.CheckAll(ctx, step, advance)
		default:
			r.computeFirst(ctx, step, elements)
		}
	}
	r.Element(ctx, pipeline.Last(), 0)
}

// previewStandIns computes an element of each function on stand-ins that has none, since a later step may never have asked for it.
func (r *Result) previewStandIns(ctx context.Context) {
	if r.run == nil || !r.hasStandIns() {
		return
	}
	computed := map[source.Span]bool{}
	for _, trace := range r.run.Traces {
		computed[trace.ID.Span] = computed[trace.ID.Span] || trace.Computed.Load()
	}
	for _, d := range r.run.Made {
		if isComputed, isFunction := computed[d.Site.Span()]; isFunction && !isComputed && len(d.Inputs) > 0 && r.isMadeUp(d) {
			computed[d.Site.Span()] = true
			r.Element(ctx, r.stepOf(d), 0)
		}
	}
}
