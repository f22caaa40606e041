package tf

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// TraceID identifies one call of a dataset method. It is the same in every run of a script.
type TraceID struct {
	Span       source.Span
	Occurrence int
}

// Trace is the outcome of tracing a function that the script passed to a dataset method.
type Trace struct {
	ID     TraceID
	Method string
	// Callable is the function as the script passed it.
	Callable python.Value
	// Computed says that the function has given a whole result for some element.
	Computed *atomic.Bool
	// Error is what TensorFlow would raise while tracing, if anything.
	Error *python.Exception
	// Unchecked says that the function uses something that we lack.
	Unchecked bool
	// Function is the graph, if tracing finished. Calls and Assignments record what the Python code did while
	// it was traced.
	Function    *graph.Function
	Calls       []TracedCall
	Assignments []Assignment
	// Parameters has what each function that ran during the trace was given.
	Parameters []Assignment
	// Entered is the latest call that was given a symbolic tensor.
	Entered TracedCall
	// ReadOpenShape says that the function looked at a static shape that is not fully known.
	ReadOpenShape bool

	outer *Trace
}

// Traced is a script's function as a graph.
type Traced struct {
	Graph   *graph.Function
	In, Out element.Type
}

// TraceBody calls body once on symbolic values of a type, with AutoGraph on.
func (r *Run) TraceBody(in element.Type, nest Nest, body func(argument python.Value) python.Value) *Traced {
	traced := &Traced{In: in}
	traced.Graph = r.Trace(in.Components(), func(params []*graph.Value) (results []*graph.Value) {
		defer r.startSeeds()()
		r.Thread.WithStager(stager{r}, func() {
			result := r.Thread.Guard(func() python.Value { return body(r.Pack(in, params)) })
			defer r.RaiseFailure()
			traced.Out, results = r.Flatten(result, nest)
		})
		return results
	})
	return traced
}

// TraceAside traces body only to see whether tracing fails. The calls and assignments in body are not added
// to the Trace of the enclosing dataset function.
func (r *Run) TraceAside(in element.Type, body func(argument python.Value)) {
	tracing, variables := r.tracing, r.variables
	r.tracing = nil
	defer func() { r.tracing, r.variables = tracing, variables }()
	r.TraceBody(in, GeneralNest, func(argument python.Value) python.Value {
		body(argument)
		return python.None
	})
}

// UserFunc is a function that a dataset calls on each element.
type UserFunc struct {
	// Step describes a pipeline step that applies the function. Its Type is the type of the function's
	// results.
	Step tfdataset.Step
	// Captures are inputs of the step's op, whose real values Bind needs.
	Captures []*graph.Value

	run      *Run
	function python.Value
	traced   *Traced
	outcome  *Trace
}

// TraceUserFunc traces a function for a dataset method. If TensorFlow would reject the function, the error is
// recorded and the function will be called on real values instead. check may be nil; it raises if the method
// does not accept the type of the function's results.
func (r *Run) TraceUserFunc(method string, function python.Value, in element.Type, check func(out element.Type)) *UserFunc {
	f := &UserFunc{Step: tfdataset.Step{Operation: method, Label: label(r.Thread, function)}, run: r, function: function}
	span := r.Thread.Span()
	trace := &Trace{ID: TraceID{span, r.occurrences[span]}, Method: method, Callable: function, Computed: new(atomic.Bool), outer: r.tracing}
	r.occurrences[span]++
	if earlier := r.Rejected[trace.ID]; earlier != nil && !r.Tracing() {
		trace = earlier
	} else {
		r.tracing = trace
		err := r.Thread.Try(func() { f.trace(in, check) })
		r.tracing = trace.outer
		if err != nil {
			trace.Error = r.rejection(err, trace)
		} else {
			trace.Function = f.traced.Graph
		}
	}
	r.Traces = append(r.Traces, trace)
	f.outcome = trace
	if trace.Error != nil || in.Any(func(part element.Type) bool { return part.Previewed }) && !r.Tracing() {
		f.traced = nil
		f.Step.Eager = true
		f.Step.Type = element.Type{Previewed: true}
		return f
	}
	f.Step.Function = f.traced.Graph
	f.Step.Type = f.traced.Out
	f.Captures = f.traced.Graph.Captures
	f.Step.OwnDraws = f.traced.Graph.Draws
	return f
}

// rejection returns the exception to record for a failed trace, unless the failure must keep unwinding.
func (r *Run) rejection(err error, trace *Trace) *python.Exception {
	var exception *python.Exception
	if !errors.As(err, &exception) || r.Tracing() || r.Thread.Speculating() || r.Thread.WouldCatch(exception.Type()) {
		if exception == nil {
			trace.Unchecked = true
			r.Traces = append(r.Traces, trace)
		}
		panic(err)
	}
	return exception
}

func (f *UserFunc) trace(in element.Type, check func(element.Type)) {
	defer f.run.RaiseFailure()
	if python.FirstUnknown(f.function) == nil && !python.IsCallable(f.function) {
		python.Raise(python.ValueError, "Argument `func` must be a callable. Received func=%s (of type %s)",
			f.run.Thread.Display(f.function), python.TypeName(f.function))
	}
	f.run.TraceFunction(true, func() { f.traced = f.run.TraceBody(in, DataNest, f.call) })
	if check != nil && f.traced.Out.Exact() {
		check(f.traced.Out)
	}
}

// call passes an element to the function as tf.data does: a plain tuple is
// spread over its parameters, and a list that it returns is a tuple.
func (f *UserFunc) call(argument python.Value) python.Value {
	if x, ok := argument.(*Tensor); ok && x.formless || python.FirstUnknown(argument) != nil {
		return f.callOnUnknown(argument)
	}
	arguments, spread := argument.(python.Tuple)
	if !spread {
		arguments = python.Tuple{argument}
	}
	// TensorFlow has rejected a function of one parameter for such elements. The preview shows what was meant.
	if spread && len(arguments) > 1 && !f.run.Tracing() && takesOneArgument(f.function) {
		arguments = python.Tuple{argument}
	}
	return f.callWith(arguments)
}

func (f *UserFunc) callWith(arguments python.Tuple) python.Value {
	f.run.Calling(f.function, arguments, nil)
	result := f.run.Thread.Call(f.function, arguments...)
	if list, ok := result.(*python.List); ok {
		return python.Tuple(list.Items)
	}
	return result
}

func takesOneArgument(callable python.Value) bool {
	function, ok := callable.(*python.Function)
	return ok && len(function.Params()) == 1 && function.Params()[0].Kind <= syntax.PositionalOrKeyword
}

// requiredArguments counts the positional arguments that a callable needs, as far as can be told.
func requiredArguments(t *python.Thread, callable python.Value) int {
	switch callable := callable.(type) {
	case *python.Function:
		n := 0
		for _, param := range callable.Params() {
			if isRequired(param) {
				n++
			}
		}
		return n
	case *python.Method:
		return requiredArguments(t, callable.Func) - 1
	case *python.Unknown, *python.Builtin:
		return 1
	}
	if wrapped := t.FindAttr(callable, "__wrapped__"); wrapped != nil {
		return requiredArguments(t, wrapped)
	}
	if inner, isPartial := t.FindAttr(callable, "func"), t.FindAttr(callable, "keywords") != nil; inner != nil && isPartial {
		return requiredArguments(t, inner) - t.Len(t.GetAttr(callable, "args")) - requiredAmong(inner, t.GetAttr(callable, "keywords"))
	}
	if method, ok := t.FindAttr(callable, "__call__").(*python.Method); ok {
		return requiredArguments(t, method)
	}
	return 1
}

func isRequired(param python.Param) bool {
	return !param.Optional && param.Kind <= syntax.PositionalOrKeyword
}

// requiredAmong counts how many of a function's required parameters are supplied by keywords.
func requiredAmong(callable, keywords python.Value) int {
	function, isFunction := callable.(*python.Function)
	given, isDict := python.AsDict(keywords)
	if !isFunction || !isDict {
		return 0
	}
	n := 0
	for _, param := range function.Params() {
		if isRequired(param) && given.Lookup(param.Name) != nil {
			n++
		}
	}
	return n
}

func label(t *python.Thread, function python.Value) string {
	if unknown := python.FirstUnknown(function); unknown != nil {
		return unknown.Name
	}
	if name, ok := t.FindAttr(function, "__name__").(python.Str); ok {
		return string(name)
	}
	return python.TypeName(function)
}

// Bind returns the function for a real dataset, given the values of Captures.
func (f *UserFunc) Bind(env *graph.Env, captures []*tensor.Tensor) tfdataset.Func {
	bound := tfdataset.Func{Seed: env.Rand().Uint64()}
	if traced := f.traced; traced != nil {
		bound.Effect, bound.Portable = traced.Graph.Effect, traced.Graph.Portable()
		bound.Identity = len(traced.Graph.Nodes) == 0 && slices.Equal(traced.Graph.Params, traced.Graph.Results)
		bound.Counters = traced.Graph.Counters()
		bound.CounterOrder = traced.Graph.CounterOrder()
		bound.Call = func(env *graph.Env, v element.Value) element.Value {
			return f.noted(traced.Out.Pack(traced.Graph.Run(env, traced.In.Unpack(v), captures)))
		}
		return bound
	}
	bound.Effect = graph.Stateful
	bound.Call = func(env *graph.Env, v element.Value) (result element.Value) {
		f.run.Callback(env, func() { result = f.run.ToElement(f.call(f.run.FromElement(v))) },
			func(*python.Exception) tensor.Code { return tensor.Raised })
		return f.noted(result)
	}
	return bound
}

// noted records whether a result of the function is whole, and returns it.
func (f *UserFunc) noted(result element.Value) element.Value {
	if !f.outcome.Computed.Load() && isWhole(result) {
		f.outcome.Computed.Store(true)
	}
	return result
}

func isWhole(v element.Value) bool {
	return v.Kind != element.Unknown && !slices.ContainsFunc(v.Items, func(item element.Value) bool { return !isWhole(item) })
}

// Callback runs script code from inside a kernel, on real values. If the code raises, the kernel fails with
// the code that status returns for the exception.
func (r *Run) Callback(env *graph.Env, code func(), status func(*python.Exception) tensor.Code) {
	r.Thread.NoteCallback()
	var err error
	r.CallEagerly(env, func() {
		err = r.Thread.Try(func() {
			defer r.RaiseFailure()
			code()
		})
	})
	var exception *python.Exception
	var gap *python.Gap
	switch {
	case err == nil:
	case errors.As(err, &exception):
		failure := &graph.Error{Err: &tensor.Error{Code: status(exception), Message: exception.Message, Cause: exception}}
		if !python.IsInstance(exception, OpError) {
			failure.Err.Message = exception.Error()
		}
		// Only the frames of the code that we called say where it went wrong.
		if callers := len(r.Thread.Stack()); len(exception.Traceback) > callers {
			failure.Site = SiteOf(exception.Traceback[callers:])
		}
		panic(failure)
	case errors.As(err, &gap):
		gap = r.Thread.Absorb(gap).Gap
		panic(&tensor.Error{Code: tensor.Missing, Message: gap.Error(), Cause: gap})
	default:
		panic(err)
	}
}
