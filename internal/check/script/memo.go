package script

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// useMemo lets the top level skip the slow statements that an earlier run has done.
func (r *Result) useMemo(program *python.Program, options Options) {
	if options.Memo == nil {
		return
	}
	python.Local[printed](r.thread).of = r
	python.Local[observed](r.thread).of = r
	settings := fmt.Sprintf("%q %q %q %q %q %q %d %q %t %q %v", options.Name, options.Arguments, options.Edited, options.Folder, options.Root,
		options.Bindings, options.Seed, options.needed, options.NoStandIns, options.StandIns, program.Conventions)
	settings = fmt.Sprint(maphash.String(contextSeed, settings), len(program.Shortened))
	r.thread.UseMemo(options.Memo, program, func() (string, bool) {
		return settings + r.history(), !r.hasMadeUp(options.supplying.mode)
	})
}

var contextSeed = maphash.MakeSeed()

// hasMadeUp reports whether the state of the run may depend on its plan of stand-ins, which the code further down decides.
func (r *Result) hasMadeUp(mode standin.Mode) bool {
	mayGuess := mode == standin.Guessing && (r.supply.Missed() > 0 || len(r.thread.Files.Missing()) > 0)
	return mayGuess || r.supply.Uses() > 0 || r.supply.HasDeclared() || r.supply.HasBoundDataset() || len(r.supply.List()) > 0
}

// history sums up what has gone wrong so far. Two runs of the same text differ in it if one skips a function that TensorFlow rejects.
func (r *Result) history() string {
	var hash maphash.Hash
	hash.SetSeed(contextSeed)
	for _, f := range r.findings {
		// A syntax error further down is reported before the run starts, and changes nothing above it.
		if f.Rule != rule.SyntaxError.ID {
			_, _ = hash.WriteString(f.Rule + f.Message) // Hashing cannot fail.
		}
	}
	skipsTrace := r.run.Rejected != nil && slices.ContainsFunc(r.run.Traces, func(trace *tf.Trace) bool { return trace.Error != nil })
	return fmt.Sprint(hash.Sum64(), skipsTrace)
}

// printed is a python.Part for what the script prints.
type printed struct{ of *Result }

func (p *printed) Save(*python.Thread) (any, []python.Value) {
	// The text only grows, so it can be shared.
	return [2]output{{slices.Clip(p.of.stdout.text), p.of.stdout.cut}, {slices.Clip(p.of.stderr.text), p.of.stderr.cut}}, nil
}

func (p *printed) Restore(_ *python.Thread, state any, _ []python.Value) {
	outputs := state.([2]output)
	p.of.stdout, p.of.stderr = outputs[0], outputs[1]
}

// observed is a python.Marker for what the checks have noted of the run.
type observed struct{ of *Result }

func (o *observed) Mark() any {
	r := o.of
	return [...]int{len(r.findings), len(r.misfits), len(r.removed), r.limits, r.supply.Uses(), r.supply.Missed(), len(r.supply.List())}
}
