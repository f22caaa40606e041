package tfcontrol

import (
	"github.com/tensorloupe/tensorloupe/internal/element"
	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/ops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

var missingTout = &tf.Explained{Rule: "missing-tout", Why: "TensorFlow does not look inside the wrapped function while tracing, " +
	"so it has to be told what comes out. Give Tout a dtype, or a list with a dtype for each result."}

// callback is a script's function as an op.
type callback struct {
	function python.Value
	out      python.Value // Tout
	asNumpy  bool
}

func defineCallbacks(lib *tf.Library) {
	lib.Def("py_function(func=None, inp=None, Tout=None, name=None)", func(c *tf.Call) python.Value { return wrapOrCall(c, false) })
	lib.Def("numpy_function(func=None, inp=None, Tout=None, stateful=True, name=None)", func(c *tf.Call) python.Value {
		c.Ignore("stateful")
		return wrapOrCall(c, true)
	})
}

// wrapOrCall serves the plain call, and the decorator that leaves out func or inp.
func wrapOrCall(c *tf.Call, asNumpy bool) python.Value {
	if !c.Has("Tout") {
		missingTout.Raise(python.TypeError, "Missing required argument: 'Tout'")
	}
	out := c.Value("Tout")
	decorate := func(function python.Value) python.Value {
		return wrapping(function, func(c *tf.Call) python.Value { return callback{function, out, asNumpy}.call(c, c.Rest()) })
	}
	switch {
	case !c.Has("func"):
		return decorator(decorate)
	case !c.Has("inp"):
		return decorate(c.Value("func"))
	}
	inputs, isList := python.AsSequence(c.Value("inp"))
	if x, isTensor := python.MustKnow(c.Value("inp")).(*tf.Tensor); isTensor && x.Symbolic() && !x.Vague {
		python.Raise(python.TypeError, "Expected list for 'input' argument to 'EagerPyFunc' Op, not %s.", c.Repr(x))
	} else if !isList {
		inputs = c.Items("inp")
	}
	return callback{c.Value("func"), out, asNumpy}.call(c, inputs)
}

// resultTypes reads Tout, and says whether it lists several results.
func (f callback) resultTypes(c *tf.Call) (types []element.Type, several bool) {
	items, several := python.AsSequence(python.MustKnow(f.out))
	if !several {
		items = []python.Value{f.out}
	}
	for _, item := range items {
		if spec, ok := item.(*tf.Spec); ok && !f.asNumpy {
			types = append(types, spec.Of)
		} else if dtype, ok := tf.AsDType(item); ok {
			types = append(types, element.TensorType(dtype, tensor.Shape{}))
		} else {
			missingTout.Raise(python.TypeError, "Expected DataType for argument 'Tout' not %s.", c.Display(item))
		}
	}
	return types, several
}

func (f callback) call(c *tf.Call, arguments []python.Value) python.Value {
	r := c.Run
	if python.FirstUnknown(f.function) == nil && !python.IsCallable(f.function) {
		python.Raise(python.ValueError, "Expected func to be callable. Received func=%s.", c.Display(f.function))
	}
	in := element.TupleType()
	var inputs []*graph.Value
	for _, argument := range arguments {
		if _, isDataset := argument.(*tf.Dataset); isDataset && f.asNumpy {
			python.Raise(python.ValueError, "Attempt to convert a value (a Dataset) with an unsupported type to a Tensor.")
		}
		of, parts := r.FlattenLeaf(argument, tensor.Invalid)
		if of.Kind == element.None {
			c.Convert(argument)
		}
		in.Items, inputs = append(in.Items, of), append(inputs, parts...)
	}
	types, several := f.resultTypes(c)
	out := element.TupleType(types...)
	results := r.Pack(out, r.ApplyAll(&graph.Op{
		Name: map[bool]string{false: "EagerPyFunc", true: "PyFunc"}[f.asNumpy], Effect: graph.Stateful, SetsShape: true,
		Rule: func([]*graph.Value) []graph.Spec { return out.Components() },
		Kernel: func(k *graph.Call) (results []*tensor.Tensor) {
			r.Callback(k.Env, func() { results = f.run(r, r.FromElement(in.Pack(k.In)).(python.Tuple), types) }, tf.StatusOf)
			return results
		},
	}, inputs...)).(python.Tuple)
	switch {
	case len(results) == 0:
		return python.None
	case !several || f.asNumpy && len(results) == 1:
		return results[0]
	}
	return python.NewList(results...)
}

func (f callback) run(r *tf.Run, arguments []python.Value, types []element.Type) (results []*tensor.Tensor) {
	for i, argument := range arguments {
		if x, ok := argument.(*tf.Tensor); ok && f.asNumpy {
			arguments[i] = x.Numpy()
		}
	}
	returned := r.Thread.Call(f.function, arguments...)
	items, several := python.AsSequence(returned)
	if python.FirstUnknown(returned) != nil {
		return element.TupleType(types...).Unpack(element.Value{})
	}
	if !several && returned != python.None {
		items = []python.Value{returned}
	}
	// py_function pairs results with Tout, and drops those that are left over.
	if len(items) < len(types) || f.asNumpy && len(items) > len(types) && len(types) > 0 {
		tensor.Fail("pyfunc returns %d values, but expects to see %d values.", len(items), len(types))
	}
	for i, want := range types {
		if unknown := python.FirstUnknown(items[i]); unknown != nil {
			r.Thread.Derive(unknown)
			results = append(results, want.Unpack(element.Value{})...)
			continue
		}
		got, parts := f.convert(r, items[i], want.DType)
		if _, alike := want.Join(got); !alike {
			tensor.Fail("%d-th value returned by pyfunc is %s, but expects %s", i, got, want)
		}
		results = append(results, tf.Tensors(parts)...)
	}
	return results
}

// convert makes a tensor of one result. py_function converts to Tout's dtype,
// whereas numpy_function takes the dtype that NumPy gives it.
func (f callback) convert(r *tf.Run, result python.Value, dtype tensor.DType) (element.Type, []*graph.Value) {
	if _, isTensor := result.(*tf.Tensor); isTensor || !f.asNumpy {
		if x, isFloat := result.(python.Float); isFloat && dtype.IsInteger() && x == python.Float(int(x)) {
			result = tf.Wrap(ops.Cast(r.Const(tensor.Scalar(float64(x))), dtype))
		}
		return r.FlattenLeaf(result, dtype)
	}
	switch result.(type) {
	case python.Str, python.Bytes:
	default:
		result = numpy.ToArray(r.Thread, result)
	}
	return r.FlattenLeaf(result, tensor.Invalid)
}
