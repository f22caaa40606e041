package keras

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

var (
	layerInGraph = rule.VariableInGraph.Because("This layer keeps its state, such as its random seed, in a tf.Variable, " +
		"which a traced function cannot make for each element. Make the layer once, outside the function, and only call it inside.")
	noVocabulary = rule.Advice("This layer has no vocabulary, and does not learn one by being called. " +
		"Call its `adapt` on the training data before this line, or give it a `vocabulary`.")
	notConverted = rule.ValueInGraph.Because("Keras calls a layer's code without AutoGraph, so if, for and while cannot " +
		"depend on a tensor there. Use tf.cond or tf.where, or decorate the function with @tf.function.")
)

// defineHost adds the module keras._host: what the Python sources cannot do themselves.
func defineHost(lib *python.Library) {
	defineDescriptions(lib)
	defineDatasets(lib)
	defineMisfits(lib)
	lib.Def("keras._host.parameters(function)", func(c *python.Call) python.Value { return parameters(c.Thread, c.At(0)) })
	lib.Def("keras._host.may_lack_files(folder)", func(c *python.Call) python.Value { return python.Bool(c.Files.MayLack(c.Path("folder"))) })
	lib.Def("keras._host.is_bound(folder)", func(c *python.Call) python.Value { return python.Bool(c.Files.IsBound(c.Path("folder"))) })
	lib.Def("keras._host.unpack_download(folder, first_name, second_name)", func(c *python.Call) python.Value {
		c.CheckFile(c.Files.UnpackDownload([]string{c.Str("first_name"), c.Str("second_name")}, c.Path("folder")), c.Path("folder"))
		return python.None
	})
	lib.Def("keras._host.is_stand_in(path)", func(c *python.Call) python.Value { return python.Bool(c.Files.IsInvented(c.Path("path"))) })
	lib.Def("keras._host.unconverted(function, arguments, keywords)", unconverted)
	lib.Def("keras._host.can_trace(function, spec)", canTrace)
	lib.Def("keras._host.new_state()", func(c *python.Call) python.Value {
		tf.RunOf(c.Thread).NewState(layerInGraph)
		return python.None
	})
	// Warnings are based on the calls that a script makes, so this records a layer's random draw as such a
	// call. A layer with a random seed draws the same numbers as another layer with that seed.
	lib.Def("keras._host.note_draw(layer, images, seed)", func(c *python.Call) python.Value {
		args := []python.Value{c.Value("images")}
		if c.Has("seed") {
			args = append(args, c.Value("seed"))
		}
		c.Runtime.Called("keras.layers."+c.Str("layer"), args, nil, python.None)
		return nil
	})
	lib.Def("keras._host.note_subset(source, result, name, fraction, seed, files, is_by_class)", noteSubset)
	lib.Def("keras._host.look_up_in_nothing(keys, dtype)", tf.Bind(lookUpInNothing))
}

// parameters returns a function's named parameters as a dict from name to default, with None for
// no default. It looks through decorators and methods, and returns None for what is not Python.
func parameters(t *python.Thread, callable python.Value) python.Value {
	skipped := 0
	for {
		if method, ok := callable.(*python.Method); ok {
			callable = method.Func
			skipped++
			continue
		}
		if python.FirstUnknown(callable) != nil {
			return python.None
		}
		wrapped := t.FindAttr(callable, "__wrapped__")
		if wrapped == nil {
			break
		}
		t.Step()
		callable = wrapped
	}
	function, ok := callable.(*python.Function)
	if !ok {
		return python.None
	}
	defaults := &python.Dict{}
	for i, param := range function.Params() {
		if i < skipped || param.Kind == syntax.VarPositional || param.Kind == syntax.VarKeyword {
			continue
		}
		defaults.Put(param.Name, python.None)
		if param.Optional {
			defaults.Put(param.Name, function.Default(i))
		}
	}
	return defaults
}

// unconverted calls a layer's code. AutoGraph stops at Keras's own functions, and so never reaches it.
func unconverted(c *python.Call) (result python.Value) {
	var keywords []python.Kwarg
	given, _ := python.AsDict(c.Value("keywords"))
	for name, value := range given.All() {
		keywords = append(keywords, python.Kwarg{Name: c.ToStr(name), Value: value})
	}
	function := c.Value("function")
	arguments := c.Items("arguments")
	exception := c.Catch(tf.NotAllowedInGraph, func() {
		tf.RunOf(c.Thread).WithoutAutoGraph(func() { result = c.CallWith(function, arguments, keywords) })
	})
	if exception != nil {
		exception.Origin = notConverted
		panic(exception)
	}
	return result
}

// canTrace reports whether a function raises nothing on a symbolic tensor of a spec.
func canTrace(c *python.Call) python.Value {
	function := c.Value("function")
	spec, ok := c.Value("spec").(*tf.Spec)
	if !ok {
		return python.True
	}
	exception := c.Catch(python.ExceptionType, func() {
		tf.RunOf(c.Thread).TraceAside(spec.Of, func(x python.Value) { c.Call(function, x) })
	})
	return python.Bool(exception == nil)
}

// lookUpInNothing is a lookup in the table of a layer that has no vocabulary yet. It traces, and fails when it runs.
func lookUpInNothing(c *tf.Call) python.Value {
	dtype := c.DType("dtype")
	op := graph.Single("LookupTableFindV2",
		func(in []*graph.Value) graph.Spec { return graph.Of(dtype, in[0].Shape) },
		func(*graph.Call) *tensor.Tensor {
			tensor.FailFor(noVocabulary, tensor.FailedPrecondition, "Table not initialized.")
			return nil
		})
	op.Effect = graph.Deferred
	return tf.Wrap(c.Apply(op, c.Tensor("keys")))
}
