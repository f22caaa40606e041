package tf

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// Run is TensorFlow's state during one run of a script, and the thread's python.Runtime.
type Run struct {
	*graph.Builder
	Thread *python.Thread
	// Pass is the pass in which datasets run when the script itself iterates over them.
	Pass *tfdataset.Pass
	// Made lists the datasets that the script made outside traced functions, in order.
	Made []*tfdataset.Dataset
	// Used holds the datasets in Made that the script iterates over, or passes to code that we do not run.
	Used map[*tfdataset.Dataset]bool
	// OnUnchecked, if set, is called when script code that runs for an element uses something that we cannot
	// check.
	OnUnchecked func()
	// OnGap, if set, is called each time a gap makes a value unknown.
	OnGap func(*python.Gap)
	// StandIns makes the data of named datasets. It is nil if stand-ins are turned off.
	StandIns StandIns
	// IsGuessing says that stand-ins whose dtypes and shapes are guesses may take the place of missing data.
	IsGuessing bool
	// IsMadeUp reports whether a stand-in went into a dataset's values. For nil, it reports whether there is any stand-in.
	IsMadeUp func(*tfdataset.Dataset) bool
	// DatasetFor, if set, may give the dataset that an unknown value stands for. It returns nil to leave it unknown.
	DatasetFor func(*python.Unknown) *Dataset
	// Stderr takes what tf.print prints.
	Stderr io.Writer
	// Pictures, if set, caches the images that earlier runs have decoded.
	Pictures *picture.Recent
	// Traces has an entry for each function that the script passed to a dataset method.
	Traces []*Trace
	// Rejected holds the traces that failed in an earlier run of the same script. They are not tried again,
	// so their side effects do not happen in this run.
	Rejected map[TraceID]*Trace
	// NotRun holds the calls outside traced functions that use a model, such as model.fit(ds).
	NotRun map[source.Span]bool
	// Discarded lists the statements that made a dataset or a traced tensor, and did nothing with it.
	Discarded []finding.Site
	// OnWarning, if set, is given each warning of a library. Warnings holds those from before it was set.
	OnWarning func(Warning)
	Warnings  []Warning
	// Aborted says that Python would have stopped before this point, so datasets made now have no elements.
	Aborted bool
	// Unreached is the gap that such datasets fail with.
	Unreached *python.Gap
	// UnknownCalls counts the calls of functions that we lack.
	UnknownCalls int
	// Gaps lists what could not be computed, in the order in which it was met.
	Gaps []*python.Gap

	// vague is a placeholder for whichever gap left a tensor's dtype or shape unknown. It is never reported
	// itself.
	vague       *python.Gap
	seeds       *rand.Rand
	draws       int // how many seeds have been handed out
	globalSeed  *globalSeed
	tracedSeeds tracedSeeds
	usedInTrace map[*python.Gap]bool
	tracing     *Trace
	inKernel    bool // script code is running for one element
	occurrences map[source.Span]int
	loopOptions *loopOptions
	variables   variables
	built       []*Dataset // as Made, with the hidden ones
	roles       map[*tfdataset.Dataset]*Role
}

// RunOf returns the thread's TensorFlow state. The first call creates that state and installs it as the
// thread's Runtime.
func RunOf(t *python.Thread) *Run {
	r := python.Local[Run](t)
	if r.Thread == nil {
		r.Thread, r.Stderr, r.seeds = t, io.Discard, rand.New(rand.NewPCG(t.Seed, 0))
		r.Pass = tfdataset.NewPass(host{t})
		r.Pass.Follow = t.Follow
		r.occurrences = map[source.Span]int{}
		r.Builder = &graph.Builder{Env: r.Pass.Env(r.NewSeed(), 0), Site: func() finding.Site { return SiteOf(t.Stack()) }}
		r.Operation = func() any { return t.Operation() }
		r.NotRun, r.usedInTrace = map[source.Span]bool{}, map[*python.Gap]bool{}
		r.Unreached = &python.Gap{Cause: python.CauseMissing, What: "a step that Python never reaches"}
		r.vague = &python.Gap{Cause: python.CauseMissing, What: "a value that this depends on"}
		r.IsMadeUp = func(*tfdataset.Dataset) bool { return false }
		t.Runtime = r
		r.Used, r.roles = map[*tfdataset.Dataset]bool{}, map[*tfdataset.Dataset]*Role{}
		python.Local[reads](t)
	}
	return r
}

// NewSeed returns a random seed for an op that the script left unseeded.
func (r *Run) NewSeed() uint64 {
	r.draws++
	return r.seeds.Uint64()
}

// SiteOf converts a Python stack to a finding.Site.
func SiteOf(stack []python.Frame) finding.Site {
	site := make(finding.Site, len(stack))
	for i, frame := range stack {
		site[i] = finding.Frame{Function: frame.Function, Span: frame.Span}
	}
	return site
}

// CallEagerly runs script code from a kernel. The code runs on real values, without AutoGraph, and in the
// environment of the current element.
func (r *Run) CallEagerly(env *graph.Env, f func()) {
	tracing, inKernel := r.tracing, r.inKernel
	r.tracing, r.inKernel = nil, true
	defer func() { r.tracing, r.inKernel = tracing, inKernel }()
	r.Eagerly(env, func() { r.Thread.WithStager(nil, f) })
}

// InDatasetFunction reports whether the code that is running is being traced for a dataset, or works on one element.
func (r *Run) InDatasetFunction() bool { return r.tracing != nil || r.inKernel }

// host gives kernels the script's files and budget.
type host struct{ thread *python.Thread }

func (h host) Open(name string) graph.File {
	file, err := h.thread.Files.Open(name)
	var gap *python.Gap
	switch {
	case errors.As(err, &gap):
		panic(&tensor.Error{Code: tensor.Missing, Message: gap.Error(), Cause: gap})
	case errors.Is(err, fs.ErrNotExist):
		panic(&tensor.Error{Code: tensor.NotFound, Message: name + "; No such file or directory", Cause: &MissingFile{name}})
	case err != nil:
		panic(&tensor.Error{Code: tensor.FailedPrecondition, Message: err.Error(), Cause: err})
	}
	return file
}

func (h host) Spend(steps int) { h.thread.Spend(steps) }

// MissingFile is the cause of a failure to find a file or pattern, which may
// well exist where the script's author runs it.
type MissingFile struct{ Path string }

func (m *MissingFile) Error() string { return m.Path + " is not here" }
