package explorer

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/check/marking"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/pylib"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
)

// Run is a script whose top level has run, and whose elements can be asked for. It is for one goroutine at a time.
type Run struct {
	*script.Result
	// ID is the number by which the caller refers to the run in KeepOnlyResultsOf. It must be set
	// before calling Preview.
	ID int

	files  fs.FS
	root   string
	stated map[string]string
}

// Start runs a script's top level. Close the run after its last use.
func Start(ctx context.Context, options script.Options) *Run {
	return &Run{Result: script.Run(ctx, options), files: options.Files, root: options.Root, stated: options.StandIns}
}

// Script is a script that reads the open files.
type Script struct {
	Source string
	// Path is the open file that Source came from, if any.
	Path string
	// Arguments is the command line, as typed.
	Arguments string
	// Dataset is the ID of the selected dataset, on which a map function by itself is run.
	Dataset string
	// Edited has texts that take the place of open files.
	Edited []script.File
	Seed   uint64
	// Bindings maps sources that the script names, but that are missing, to the open files and
	// folders to read instead.
	Bindings map[string][]string
	// StandIns has the dtypes and shapes that the user states for stand-ins, by name.
	StandIns map[string]string
	Limits   script.Limits
	// OnProgress, if set, is told how far long work has come.
	OnProgress func(script.Progress)
}

func (e *Explorer) scriptOptions(ctx context.Context, s Script) (options script.Options, err error) {
	options = script.Options{Source: s.Source, Name: s.Path, Edited: s.Edited, Files: e.Files().fs, Seed: s.Seed, Bindings: s.Bindings, Pictures: &e.pictures}
	options.StandIns, options.Limits, options.OnProgress = s.StandIns, s.Limits, s.OnProgress
	options.Memo = &e.Files().memo
	options.Selected = e.selectedData(ctx, s.Dataset)
	options.Starter = StarterIn(ctx, options.Files)
	// A folder's script runs in that folder, as it does for its author.
	if folder, _, isInFolder := strings.Cut(s.Path, "/"); isInFolder {
		options.Folder = folder
	}
	options.Arguments, err = splitArguments(s.Arguments)
	return options, err
}

// Run is Start for a script that reads the open files.
func (e *Explorer) Run(ctx context.Context, s Script) (*Run, error) {
	options, err := e.scriptOptions(ctx, s)
	if err != nil {
		return nil, err
	}
	options.Memo.Follow(s.Source)
	memory.SetRelief(options.Memo.Forget)
	return Start(ctx, options), nil
}

// Describe returns the run's findings and figures, and its pipelines if there is anything to preview.
func (r *Run) Describe(ctx context.Context) *model.Run {
	described := &model.Run{Report: r.Report(), Unapplied: r.Unapplied(), UsesSelection: r.usesSelection()}
	figures, more := r.Figures()
	for _, f := range figures {
		if ctx.Err() != nil {
			break
		}
		drawn := plot.Figure(f)
		file := r.Files().File(f.Offset)
		drawn.File, drawn.Line = moduleName(file), file.Line(f.Offset)
		described.Figures = append(described.Figures, drawn)
		described.MoreFigures = more
	}
	r.addTables(described)
	if r.Stopped || r.Default == nil {
		return described
	}
	described.Default = slices.Index(r.Pipelines, r.Default)
	for _, pipeline := range r.Pipelines {
		described.Pipelines = append(described.Pipelines, r.describePipeline(pipeline))
	}
	return described
}

func (r *Run) describePipeline(pipeline *script.Pipeline) model.Pipeline {
	described := model.Pipeline{Name: pipeline.Name, Called: r.describeCall(pipeline)}
	for _, step := range pipeline.Steps {
		described.Steps = append(described.Steps, model.Step{
			Operation: step.Operation, Label: step.Label, File: moduleName(r.Files().File(step.Span.Start)), Line: step.Line,
			Spec: step.Type.String(), Eager: step.Eager, OwnDraws: step.OwnDraws, Count: int64(step.Count),
			MachineOrder: step.MachineOrder, StandIn: step.StandIn, MadeUp: step.MadeUp, Batched: step.Batched, Endless: step.Endless,
		})
	}
	return described
}

// Mark judges a learner's script against a lesson's solution. It returns what the answer lacks, or "" if it is right.
func (e *Explorer) Mark(ctx context.Context, answer string, solution model.Solution) (string, error) {
	return marking.Lack(ctx, e.Files().fs, answer, solution)
}

// PythonNames lists the names that scripts can use.
func PythonNames() []string { return pylib.Names() }
