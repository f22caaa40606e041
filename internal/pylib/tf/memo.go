package tf

// This file says which of TensorFlow's values a python.Memo can keep: those of eager code that draws no random number.

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// runMark is what a statement changes if it has to do with datasets, traces, variables, warnings or random ops.
type runMark struct {
	made, used, traces, notRun, discarded, warnings, unknownCalls, gaps, draws int

	reads      readMark
	isAborted  bool
	globalSeed *globalSeed
	variables  variables
}

// Mark implements python.Marker.
func (r *Run) Mark() any {
	mark := runMark{
		made: len(r.built), reads: r.readMark(), used: len(r.Used), traces: len(r.Traces), notRun: len(r.NotRun), discarded: len(r.Discarded), warnings: len(r.Warnings),
		unknownCalls: r.UnknownCalls, gaps: len(r.Gaps), draws: r.draws, isAborted: r.Aborted, globalSeed: r.globalSeed, variables: r.variables,
	}
	if r.Builder != nil {
		mark.draws += r.Env.Draws()
	}
	return mark
}

// IsRebuilt implements python.Rebuilder.
func (*Run) IsRebuilt() {}

// IsConstant implements python.Constant.
func (DType) IsConstant() bool { return true }

// IsConstant implements python.Constant.
func (*Shape) IsConstant() bool { return true }

type savedTensor struct {
	value               graph.Value // only its Spec and its Tensor
	formless, ofElement bool
}

// Save implements python.Part.
func (x *Tensor) Save(*python.Thread) (any, []python.Value) {
	if x.Symbolic() || x.Assign != nil {
		return python.Unsavable, nil
	}
	return savedTensor{graph.Value{Spec: x.Spec, Tensor: x.Tensor}, x.formless, x.ofElement}, nil
}

// Restore implements python.Part.
func (x *Tensor) Restore(t *python.Thread, state any, _ []python.Value) {
	saved := state.(savedTensor)
	*x = Tensor{Value: RunOf(t).Real(saved.value.Tensor), formless: saved.formless, ofElement: saved.ofElement}
	x.Spec = saved.value.Spec
}

// SharedBytes implements python.LargePart.
func (x *Tensor) SharedBytes() int {
	if x.Symbolic() {
		return 0
	}
	return x.Tensor.Size() * max(x.DType.Size(), 1)
}

// Share implements python.LargePart. A tensor never changes anyway.
func (*Tensor) Share() {}

// Save implements python.Part.
func (w *Writers) Save(t *python.Thread) (any, []python.Value) {
	// An edit moves the positions in the user's modules, which follow the script's.
	if w.Site != nil && t.HasOwnModules() {
		return python.Unsavable, nil
	}
	return *w, nil
}

// Restore implements python.Part.
func (w *Writers) Restore(_ *python.Thread, state any, _ []python.Value) { *w = state.(Writers) }
