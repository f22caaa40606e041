// Package script runs a user's script and previews the pipelines that it makes.
//
//   - script.go: running the top level.
//   - budget.go: how much work a run may do, and how far it has come.
//   - memo.go: skipping the slow statements that an earlier run has done.
//   - decode.go: reading a script from a .py or notebook file, and encoding it
//     again.
//   - parse.go, assumed.go: parsing it, and saying what had to be assumed.
//   - modules.go, loader.go, python2.go: the user's own modules, and finding
//     and reading them.
//   - standins.go, misfits.go: the runs with stand-ins, and the failures that
//     those may have caused.
//   - arguments.go: the script's command line, and what it lacks.
//   - removed.go: going on past the names of TensorFlow 1.
//   - pipeline.go: the script's datasets, step by step.
//   - called.go: the calls that are made for the user, and the default pipeline.
//   - datasets.go: choosing which datasets to check.
//   - sources.go, globals.go, figures.go: the script's missing files, its
//     variables and its plots.
//   - preview.go, check.go: computing elements on demand, and checking them
//     all.
//   - holding.go: the memory of shuffles and caches during a check.
//   - epoch.go, batches.go: the elements of one epoch, and the rows of their batches.
//   - walk.go: the iteration state that previews and checks share.
//   - failures.go, signature.go, seek.go: listing failed elements, grouping
//     them by cause, and finding them again.
//   - verdict.go: checking every dataset, and reporting what was and was not
//     covered.
//   - lines.go, describe.go: the value of each statement for an element, and
//     its description.
//   - variables.go: the value of the variable at a position; outline.go, idle.go: where the
//     datasets and their functions are, and which code is not run.
//   - extending.go: what must be known of a step to add another after it.
//   - draws.go: more random draws for the same input.
//   - graph.go: listing the ops that a trace recorded.
//   - report.go: turning exceptions, failures and unsupported code into
//     findings.
//   - causes.go, places.go: naming the cause of an unknown value, and the
//     line, cell and file of a position.
//   - explain.go: choosing the rule and the explanation from an error's typed
//     cause.
//   - why.go: completing an error's explanation with package explain.
package script

import (
	"context"
	"io"
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/check/reach"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
	"github.com/tensorloupe/tensorloupe/internal/check/warning"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/pylib"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// The limits of a run.
const (
	// MaxSteps is the budget for work that makes no progress, in the top level and again in each element. A step
	// is a statement, a call, or a kernel's work on 64 values.
	MaxSteps = 30_000_000
	// MaxTotalSteps bounds the work that does make progress. It is about a quarter of an hour's.
	MaxTotalSteps = 20_000_000_000
	// maxLimits is how many top-level statements may exceed a limit before the
	// script is stopped.
	maxLimits = 8
	// MaxSource is the length of the longest script, in bytes.
	MaxSource = 4 << 20
	// MaxOutput is how much printed text is kept, in bytes.
	MaxOutput = 1 << 20
)

// Options say what to run, and on what.
type Options struct {
	Source string
	// Name is the script's path: in Files, or else absolute. It may be empty.
	Name string
	// Arguments are the script's command line, without its name.
	Arguments []string
	// Edited has texts that take the place of files in Files.
	Edited []File
	// Folder is the working directory, as a path in Files. By default it is their root.
	Folder string
	// Beside, if set, is the folder of a script that is not in Files. Only import reads it.
	Beside fs.FS
	Files  fs.FS // may be nil
	// Root is the absolute path at which the script sees Files; by default /workspace.
	Root string
	// Bindings maps a missing path or pattern to the files to use in its place.
	Bindings map[string][]string
	// NoStandIns leaves data that is not here unknown.
	NoStandIns bool
	// StandIns has the dtypes and shapes that the user states for stand-ins, by name. See standin.CheckStated.
	StandIns map[string]string
	// Plan, if set, is that of an earlier version of the script. Its stand-ins are used again, whether they fit or not.
	Plan *standin.Plan
	// Seed is the random seed for everything that the script does not seed
	// itself.
	Seed uint64
	// Limits bounds the work.
	Limits Limits
	// OnProgress, if set, is told a few times a second how far long work has come.
	OnProgress func(Progress)
	// Pictures, if set, caches decoded images across runs.
	Pictures *picture.Recent
	// Memo, if set, keeps the results of slow statements for later runs on the same files.
	Memo *python.Memo
	// Selected, if set, returns code that reads the data that the user has selected, or "". A map function that
	// is pasted by itself is mapped on that data.
	Selected func() string
	// Starter, if set, returns code that reads some files and folders as one dataset, or "". With it, they can be bound to a dataset.
	Starter func(paths []string) string

	code      *code    // set by Run
	needed    []string // see commandline.Empty
	supplying supplying
}

// Result is a script whose top level has run. It is for one goroutine at a time.
type Result struct {
	// SyntaxError reports that the script did not run at all. Stopped reports
	// that it was cancelled, or exceeded too many limits to continue. Findings
	// has the details.
	SyntaxError, Stopped bool
	// Pipelines has the datasets that the script's variables hold, and the others that need checking.
	Pipelines []*Pipeline
	// Default is the pipeline that is trained on, or else the one that was made last. It is nil if there is none.
	Default *Pipeline
	// Calls lists the functions that were called for the user, because the script never got to them.
	Calls []*reach.Call

	files    *source.FileSet
	file     *syntax.File
	modules  []*syntax.File // those that were imported
	findings []finding.Finding
	recorded map[findingKey]int // positions in findings
	stdout   output
	stderr   output
	thread   *python.Thread
	run      *tf.Run
	warnings *warning.Checker
	cursors  []*cursor
	check    *check
	failed   *tfdataset.Element // the element whose function made the last call of Element fail

	steps    map[*tfdataset.Dataset]*Step
	natures  map[*tfdataset.Dataset]nature
	checked  []*Pipeline // the pipelines that together cover all the script's datasets
	unlisted int         // how many datasets were left out of checked because of maxUnnamed
	surveyed []*Pipeline
	budget   int64 // for work that makes no progress
	limits   int   // how many limits the top level has exceeded

	advice        string // see Limits
	ranOutOfSteps bool

	rejected    map[source.Span]bool // the spans where tracing failed
	causes      map[source.Span]int  // how many errors each span has
	removed     map[removedUse]bool  // the names of TensorFlow 1 that have been reported
	failures    failureList
	lastFailure *graph.Error // the failure that ended the last attempt
	renewals    int          // how often the budget was renewed in this attempt

	examinedMisses int // how many of the paths that found nothing have been looked into

	calling   *tfdataset.Dataset   // the step whose Python code is running
	unchecked map[source.Span]bool // the steps that ran into something unsupported while computing an element

	supply     *standin.Supply
	reference  *reference        // the run with no guesses, if this one has some
	misfits    []finding.Finding // the errors that a stand-in may have caused
	excused    []finding.Finding // those of them that ended a statement outside the datasets' functions
	wasAborted bool              // an exception would have ended the script
	isProbing  bool              // this is a trial, whose elements are being computed
	loopsStart int64             // the steps spent when the top level first read a stand-in
}

// Run runs the script's top level. Close the result when done with it.
func Run(ctx context.Context, options Options) *Result {
	options.code = newCode(options)
	program, refusal := parse(options.Source)
	if refusal != nil {
		r := newResult(options)
		r.SyntaxError = true
		r.add(*refusal)
		return r
	}
	return runWithNeededArguments(ctx, program, options)
}

// runSettled runs the script so that the functions which TensorFlow rejects leave no trace.
func runSettled(ctx context.Context, program *python.Program, options Options) *Result {
	r := runOnce(ctx, program, options, nil)
	rejected := map[tf.TraceID]*tf.Trace{}
	for _, trace := range r.run.Traces {
		if trace.Error != nil {
			rejected[trace.ID] = trace
		}
	}
	if len(rejected) == 0 || r.Stopped {
		return r
	}
	// A failed trace may already have printed, drawn random numbers or changed
	// variables. Running the script again without that trace undoes those
	// effects.
	r.Close()
	again := runOnce(ctx, program, options, rejected)
	for _, f := range r.EveryFinding() {
		if f.Rule == rule.MissingData.ID || f.Rule == rule.Unsupported.ID { // some were met inside those traces
			again.add(f)
		}
	}
	return again
}

func newResult(options Options) *Result {
	return &Result{
		files: options.code.files, recorded: map[findingKey]int{}, steps: map[*tfdataset.Dataset]*Step{}, natures: map[*tfdataset.Dataset]nature{},
		rejected: map[source.Span]bool{}, causes: map[source.Span]int{}, unchecked: map[source.Span]bool{},
		removed: map[removedUse]bool{},
	}
}

func runOnce(ctx context.Context, program *python.Program, options Options, rejected map[tf.TraceID]*tf.Trace) *Result {
	t := pylib.NewThread(ctx, options.Seed)
	r := newResult(options)
	r.file, r.thread = program.File, t
	t.Files = sandbox.New(options.Files)
	t.Files.Context = t.Context
	t.Stdout = &r.stdout
	if options.Root != "" {
		t.Files.Root = options.Root
	}
	r.addSyntaxErrors()
	r.enableImports(options)
	for source, files := range options.Bindings {
		t.Files.Bind(source, files...)
	}
	r.run = tf.RunOf(t)
	r.startBudget(options)
	t.Files.Locate = func() any { return r.run.Site() }
	r.run.Rejected = rejected
	r.run.Stderr = &r.stderr
	r.run.Pictures = options.Pictures
	r.run.OnUnchecked = r.noteUnchecked
	r.run.Pass.Wrap = r.limitLoops
	r.startSupply(options)
	t.OnUncaught, t.OnLimit = r.carryOn, r.passLimit
	t.OnRemoved = r.passRemovedName
	r.useMemo(program, options)
	if err := t.Run(program); err != nil {
		stop := r.report(err)
		r.Stopped = stop.Rule == rule.Limit.ID || stop.Rule == rule.Cancelled.ID
	}
	t.Stdout, r.run.Aborted, t.OnLimit = &r.stdout, false, nil
	r.callUnreached(options)
	r.collectPipelines()
	r.warnings = &warning.Checker{
		Files: r.files, Script: r.file, Statements: r.statements(), Run: r.run, WasAborted: r.wasAborted || r.Stopped,
		IsMadeUp: r.dependsOnStandIn, Report: func(f finding.Finding) { r.add(f) },
	}
	if r.reference != nil {
		r.adoptReference()
	} else if err := t.Try(r.warnings.CheckTraces); err != nil {
		r.report(err)
	}
	// From here on, files may be opened by workers, which must not look at the script's stack.
	t.Files.Locate = nil
	r.warnOfNearMisses(nil)
	return r
}

// carryOn reports the exception that ends the script in Python, and lets the
// rest run so that its maps are checked. Since the rest starts from a state that
// Python never reaches, it prints nothing, yields no elements, and its own
// top-level exceptions are not reported.
func (r *Result) carryOn(exception *python.Exception) *python.Gap {
	if !r.wasAborted {
		r.report(exception)
		r.wasAborted, r.thread.Stdout = true, io.Discard
		// Stand-ins are only there to be looked at, so the maps that follow still get theirs.
		r.run.Aborted = r.reference == nil
	}
	return r.run.Vague()
}

// passLimit reports that a statement exceeded a limit, and lets the rest of the
// script run without that statement's results. Inside a dataset's function it
// returns nil, so that the enclosing statement is abandoned instead.
func (r *Result) passLimit(halt *python.Halt) *python.Gap {
	if r.limits == maxLimits || r.run.InDatasetFunction() {
		return nil
	}
	r.limits++
	f := r.describe(halt, nil)
	f.Why = "What this statement makes is unknown from here on. The code after it is still checked."
	r.add(r.judged(f, nil))
	// The rest gets less, because the user is already waiting.
	r.thread.SetSteps(r.budget / 4)
	return r.run.Vague()
}

// Close releases the files and generators that the script left open.
func (r *Result) Close() {
	if r.thread == nil {
		return
	}
	for _, c := range r.cursors {
		c.pass.Close()
	}
	if r.check != nil {
		r.check.pass.Close()
	}
	r.run.Pass.Close()
	r.thread.Close()
}

// Interrupted reports whether the top level or an element exceeded a limit, or
// was cancelled.
func (r *Result) Interrupted() bool {
	return r.Stopped || slices.ContainsFunc(r.findings, func(f finding.Finding) bool { return f.Rule == rule.Limit.ID })
}

// Stdout returns what the script has printed so far.
func (r *Result) Stdout() string { return r.stdout.String() }

// Stderr returns what tf.print has printed so far.
func (r *Result) Stderr() string { return r.stderr.String() }

func (r *Result) line(span source.Span) int { return r.files.File(span.Start).Line(span.Start) }

// output keeps the first MaxOutput bytes that are written to it.
type output struct {
	text []byte
	cut  bool
}

func (o *output) Write(p []byte) (int, error) {
	room := MaxOutput - len(o.text)
	o.text = append(o.text, p[:min(room, len(p))]...)
	o.cut = o.cut || len(p) > room
	return len(p), nil
}

func (o *output) String() string {
	if o.cut {
		return string(o.text) + "\n[the rest of the output was dropped]\n"
	}
	return string(o.text)
}
