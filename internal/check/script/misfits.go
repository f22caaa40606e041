package script

import (
	"errors"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// A stand-in only gives values to look at. This file keeps what happens to one from being taken for a fact about the user's data.

// anyDataRules lists the errors that no choice of data would remove.
var anyDataRules = []*rule.Rule{
	rule.DatasetAsTensor, rule.DatasetInPyFunction, rule.DictInPyFunction, rule.EagerSwitch, rule.EvalInGraph,
	rule.FileInGraph, rule.LibrosaInGraph, rule.MakeNdarray, rule.MissingTout, rule.NoResult, rule.NumpyInGraph,
	rule.NumpyOnKerasTensor, rule.OpenCVInGraph, rule.OutOfScope, rule.PandasInGraph, rule.PathInGraph, rule.PILInGraph, rule.RemovedName,
	rule.ReturnInLoop, rule.ScipyInGraph, rule.SkimageInGraph, rule.StrMethodInGraph, rule.SyntaxError, rule.TensorAsKey, rule.TensorAsText,
	rule.VariableInGraph, rule.ValueInGraph, rule.TensorAsIndex, rule.AlbumentationsInGraph, rule.TensorForArray,
}

// dependsOnStandIn reports whether a stand-in went into a dataset in any way, even as its batch size.
func (r *Result) dependsOnStandIn(d *tfdataset.Dataset) bool {
	return r.hasStandIns() && slices.ContainsFunc(inputsFirst(d), r.usesStandIn)
}

// isMadeUp reports whether a stand-in went into a dataset's values, and not only into their number or order.
func (r *Result) isMadeUp(d *tfdataset.Dataset) bool {
	return r.hasStandIns() && slices.ContainsFunc(inputsFirst(d), func(step *tfdataset.Dataset) bool {
		isCounting := slices.Contains([]string{"batch", "shuffle", "repeat", "take", "skip", "shard", "prefetch", "cache"}, step.Operation)
		return !isCounting && r.usesStandIn(step)
	})
}

func (r *Result) hasStandIns() bool { return r.reference != nil || r.supply.HasDeclared() }

func (r *Result) usesStandIn(d *tfdataset.Dataset) bool {
	return r.reference != nil && r.supply.Lacked(d.Site) && !d.InFunction || r.supply.MayHoldDeclared(d)
}

// watchStandIns returns a function that marks the steps which may have read a stand-in since. The trials probe only the
// first element of some steps, so a made-up file can still turn up in one that was taken for real.
func (r *Result) watchStandIns(step *Step) (done func()) {
	if r.reference == nil || step == nil || r.isMadeUp(step.dataset) {
		return func() {}
	}
	uses := r.supply.Uses()
	return func() {
		for _, d := range inputsFirst(step.dataset) {
			if r.supply.Uses() > uses && (readsFiles(d) || d.CallsPython()) {
				r.supply.NoteLack(d.Site)
			}
		}
	}
}

// stands reports whether an error is the script's own, and not something that a stand-in may have caused.
// attempted is the step whose element failed, or nil.
func (r *Result) stands(f finding.Finding, attempted *Step) bool {
	isCertain := slices.ContainsFunc(anyDataRules, func(certain *rule.Rule) bool { return certain.ID == f.Rule })
	// A guessed tensor may really be a dict.
	if missing, ok := errors.AsType[*python.NoAttribute](f.Cause); ok && r.reference != nil && python.DictType.Lookup(missing.Name) != nil {
		isCertain = false
	}
	if r.supply == nil || isCertain && !r.supply.HelpedBefore(f.Calls) {
		return true
	}
	isOnRealData := attempted != nil && !r.isMadeUp(attempted.dataset) && (!r.isProbing || r.supply.Uses() == 0)
	if r.reference != nil {
		return isOnRealData || r.reference.hasError(f)
	}
	// Without guesses, dtypes and shapes are the true ones. Only values are made up: those of a named dataset, and the text of a path.
	isGeneral := f.Rule == rule.Exception.ID || f.Rule == rule.RunTimeError.ID
	if attempted != nil {
		return isOnRealData || !isGeneral
	}
	isOfValues := f.Rule == rule.RunTimeError.ID || slices.Contains([]string{"IndexError", "KeyError", "ValueError", "AssertionError"}, f.Exception)
	return !isGeneral || !isOfValues || !r.supply.HasDeclared() && (!r.supply.HasRoots() || f.Origins != nil)
}

// judged returns a finding as it is, or the note that takes its place if a stand-in may have caused it.
func (r *Result) judged(f finding.Finding, attempted *Step) finding.Finding {
	isLimit := f.Rule == rule.Limit.ID && r.reference != nil && (attempted == nil || r.isMadeUp(attempted.dataset))
	if !isLimit && (f.Severity != finding.Error || r.stands(f, attempted)) {
		return f
	}
	if !slices.ContainsFunc(r.misfits, func(other finding.Finding) bool { return other.Span == f.Span }) {
		r.misfits = append(r.misfits, f)
	}
	return misfitNote(f)
}

func misfitNote(f finding.Finding) finding.Finding {
	note := rule.StandInMisfit.Finding(f.Span, "this fails on stand-in data: "+strings.TrimPrefix(f.Exception+": "+f.Message, ": "))
	note.Why = rule.StandInMisfit.Why
	note.Calls = f.Calls
	return note
}

// Misfits returns the errors that were not reported because a stand-in may have caused them.
func (r *Result) Misfits() []finding.Finding {
	misfits := slices.Clone(r.misfits)
	for i := range misfits {
		misfits[i].Locate(r.files)
	}
	return misfits
}

// excuseMisfit implements python.Filler's Excuse. A statement that fails on a stand-in costs only its own results.
func (r *Result) excuseMisfit(exception *python.Exception) *python.Gap {
	if r.thread.Speculating() {
		return nil
	}
	if gap := r.absenceBehind(exception); gap != nil {
		return gap
	}
	if !r.hasStandIns() && !r.supply.HasRoots() || r.run.InDatasetFunction() {
		return nil
	}
	f, _ := plainFinding(exception)
	if r.stands(f, nil) {
		return nil
	}
	// Later statements mostly fail for the same reason, and none of them is part of a pipeline.
	if r.excused == nil && !r.wasAborted {
		r.add(misfitNote(f))
	}
	r.excused = append(r.excused, f)
	return r.run.Vague()
}

// isEager reports whether a step is previewed eagerly because TensorFlow would reject it or an earlier one.
func (r *Result) isEager(d *tfdataset.Dataset) bool {
	return d.Eager && (r.reference == nil || slices.ContainsFunc(inputsFirst(d), func(step *tfdataset.Dataset) bool { return r.isRejected(step.Site.Span()) }))
}

// inUsersWords returns a gap that names the expression for which a path was made up, since the user has never seen that path.
func (r *Result) inUsersWords(gap *python.Gap) *python.Gap {
	root := r.supply.RootOf(gap.What)
	if gap.Cause != python.CauseMissing || gap.Undefined || root == "" {
		return gap
	}
	renamed := *gap
	renamed.What = root
	return &renamed
}

// isAboutMadeUpPath reports whether a gap says nothing to the user: it is a path that we made up, or a name for which files were found.
func (r *Result) isAboutMadeUpPath(gap *python.Gap) bool {
	if gap.Cause != python.CauseMissing {
		return false
	}
	root := r.supply.RootOf(gap.What)
	return r.supply.IsFound(gap.What) || root != "" && !gap.Undefined && slices.ContainsFunc(r.run.Gaps, func(other *python.Gap) bool { return other.What == root })
}
