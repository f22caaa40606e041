package graph

import (
	"io"
	"math/rand/v2"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Effect says what an op does besides computing from its inputs.
type Effect uint8

// The effects, from least to most constraining.
const (
	Pure     Effect = iota
	Deferred        // deterministic, but must not be computed while tracing
	Checked         // can fail, so it must run even if its result is unused
	Random          // draws from Env.Rand
	Stateful        // must run once for each element, in order, even if its result is unused
)

// Op is an operation on tensors.
type Op struct {
	Name string
	// Rule checks the inputs and describes the outputs. It sees partial shapes
	// while tracing, and runs again on the real inputs before each Kernel call,
	// which may therefore trust them.
	Rule   func(in []*Value) []Spec
	Kernel func(k *Call) []*tensor.Tensor
	Effect Effect
	// Entries returns the values of a small integer result, such as a shape, that
	// is only partly constant. Values that are not known while tracing are
	// UnknownEntry.
	Entries func(in []*Value) []int
	// SetsShape means that the output specs do not depend on the input specs, so
	// they are exact even if an input is marked Vague.
	SetsShape bool
	// KeepsUnits means that an axis whose size is unchanged keeps its
	// tensor.Unit.
	KeepsUnits bool
	// TakesAbsent means that the kernel runs even if an input could not be
	// computed, and so is nil.
	TakesAbsent bool
	// Tied means that the kernel uses the script's state. Although it has no side
	// effects, it cannot run on another goroutine.
	Tied bool
	// Counter, if set, counts the runs of the op.
	Counter *Counter
	// Bodies are the functions that the kernel runs.
	Bodies []Body
}

// Body is a function inside an op, with its role there.
type Body struct {
	Role string
	*Function
}

// Single makes an op with one output.
func Single(name string, rule func(in []*Value) Spec, kernel func(k *Call) *tensor.Tensor) *Op {
	return &Op{
		Name:   name,
		Rule:   func(in []*Value) []Spec { return []Spec{rule(in)} },
		Kernel: func(k *Call) []*tensor.Tensor { return []*tensor.Tensor{kernel(k)} },
	}
}

// Call is what a kernel is given.
type Call struct {
	*Env
	In  []*tensor.Tensor
	Out []Spec // what Rule returned for these inputs
}

// Dims returns the dimensions that the rule gave the first output.
func (k *Call) Dims() []int { return k.Out[0].Shape.Dims }

// File is an open file that is read by ranges.
type File interface {
	io.ReaderAt
	io.Closer
	Size() int64
}

// Host is a kernel's only access to the world outside it.
type Host interface {
	// Open opens a file by the name that the script gave it, or fails.
	Open(name string) File
	// Spend charges steps to the script's budget, and unwinds if that is used
	// up or the run was cancelled.
	Spend(steps int)
}

// Env is the environment in which one element is computed.
type Env struct {
	Host
	// Seed fixes the draws of Random ops. Each element has its own, so that its
	// draws do not depend on which other elements were computed.
	Seed [2]uint64
	// Opened lists the files read so far, for the element's provenance.
	Opened []string
	// Datasets is the state of the pass over a pipeline that this element belongs to.
	Datasets any
	// Observe, if set, is called with every value that a function computes.
	Observe func(f *Function, values []*tensor.Tensor)
	// Watch, if set, keeps the values that functions compute.
	Watch *Watch

	// Tickets holds the element's turns at the ops that count their runs.
	Tickets map[*Counter]Ticket

	turnsTaken map[counterCopy]uint64
	calls      any // the callChain that is running
	rand       *rand.Rand
	draws      int
}

// Draws counts the uses of the random stream.
func (e *Env) Draws() int { return e.draws }

// Rand returns the element's random stream.
func (e *Env) Rand() *rand.Rand {
	e.draws++
	if e.rand == nil {
		e.rand = rand.New(rand.NewPCG(e.Seed[0], e.Seed[1]))
	}
	return e.rand
}

// ReadFile returns a whole file, and notes it as a source of the element.
func (e *Env) ReadFile(name string) []byte {
	file := e.Open(name)
	defer func() { _ = file.Close() }()
	content := tensor.Data[uint8](tensor.New(tensor.Uint8, int(file.Size())))
	if n, err := file.ReadAt(content, 0); n < len(content) {
		panic(&tensor.Error{Code: tensor.Unsupported, Message: "could not read " + name + ": " + err.Error(), Cause: err})
	}
	e.Opened = append(e.Opened, name)
	return content
}

// run applies an op to real tensors. A nil tensor is one that we could not
// compute, and makes every result that depends on it nil too.
func (op *Op) run(env *Env, inputs []*tensor.Tensor, outputs int) []*tensor.Tensor {
	values := make([]Value, len(inputs))
	in := make([]*Value, len(inputs))
	work := 0
	for i, t := range inputs {
		switch {
		case t != nil:
			values[i] = Value{Spec: SpecOf(t), Tensor: t}
			work += t.Size()
		case op.TakesAbsent:
			values[i].Vague = true
		default:
			return make([]*tensor.Tensor, outputs)
		}
		in[i] = &values[i]
	}
	call := &Call{Env: env, In: inputs, Out: op.Rule(in)}
	results := op.Kernel(call)
	for i, t := range results {
		if t == nil {
			continue
		}
		work += t.Size()
		if op.KeepsUnits {
			for _, source := range inputs {
				results[i] = results[i].WithUnitsOf(source)
			}
		}
	}
	env.Spend(stepsPerOp + work/valuesPerStep)
	return results
}

// These set the cost of a kernel, in interpreter steps.
const (
	stepsPerOp    = 16
	valuesPerStep = 64
)
