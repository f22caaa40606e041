package tf

import (
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

// Tensor is a tf.Tensor, eager or symbolic.
type Tensor struct {
	*graph.Value
	// formless marks a symbolic value that might really be a tuple or a dict of tensors.
	formless bool
	// ofElement marks a formless value that is a dataset's element, or an item of one.
	ofElement bool
	// Assign is the method of that name, which only a slice of a tf.Variable has.
	Assign python.Value
}

// The classes of tensors.
var (
	TensorClass = python.NewClass("tensorflow.Tensor").Lacks("device backing_device op graph value_index consumers eval ref " +
		"_id _rank _shape_as_list _shape_tuple _as_tf_output")
	eagerClass    = python.NewClass("tensorflow.python.framework.ops.EagerTensor", TensorClass).Lacks("_numpy _num_elements _copy _handle_data")
	symbolicClass = python.NewClass("tensorflow.python.framework.ops.SymbolicTensor", TensorClass).Lacks("_dtype _name _op _shape _shape_val _set_shape")
)

// Wrap makes a graph value a Python value.
func Wrap(v *graph.Value) *Tensor { return &Tensor{Value: v} }

// WrapAll wraps each value.
func WrapAll(values []*graph.Value) []python.Value {
	wrapped := make([]python.Value, len(values))
	for i, v := range values {
		wrapped[i] = Wrap(v)
	}
	return wrapped
}

// Type implements python.Value.
func (x *Tensor) Type() *python.Class {
	if x.Symbolic() {
		return symbolicClass
	}
	return eagerClass
}

// Numpy is the method numpy() of an eager tensor.
func (x *Tensor) Numpy() python.Value {
	if x.DType == tensor.BFloat16 || x.DType == tensor.Variant {
		python.Unsupported("a NumPy array of %s", x.DType)
	}
	return numpy.Borrow(x.Tensor)
}

// Array implements numpy.ArrayLike.
func (x *Tensor) Array(t *python.Thread) *tensor.Tensor {
	if x.Symbolic() {
		python.RaiseFor(numpy.OnSymbolic, python.NotImplementedError, "Cannot convert a symbolic tf.Tensor (%s) to a numpy array. "+
			"This error may indicate that you're trying to pass a Tensor to a NumPy call, which is not supported.", x.graphName())
	}
	t.Spend(x.Tensor.Size() / 64)
	return x.Tensor
}

// OverridesNumPy implements numpy.Overrides.
func (*Tensor) OverridesNumPy() {}

func (x *Tensor) graphName() string {
	switch node := x.Node(); {
	case node != nil:
		return strings.NewReplacer("AddV2", "add", "Mul", "mul", "Sub", "sub", "RealDiv", "truediv",
			"StridedSlice", "strided_slice").Replace(node.Op.Name) + ":0"
	case x.Const() != nil:
		return "Const:0"
	}
	return fmt.Sprintf("args_%d:0", x.Slot())
}

// shown returns the values as text, with NumPy's str or repr.
func (x *Tensor) shown(show func(python.Value) string) string {
	text := show(x.Numpy())
	if strings.Contains(text, "\n") {
		return "\n" + text
	}
	return text
}

// Str implements python.HasStr.
func (x *Tensor) Str(t *python.Thread) string {
	if !x.Symbolic() {
		return fmt.Sprintf("tf.Tensor(%s, shape=%s, dtype=%s)", x.shown(t.ToStr), x.Shape.Tuple(), x.DType)
	}
	if !x.Shape.Ranked {
		return fmt.Sprintf("Tensor(%q, dtype=%s)", x.graphName(), x.DType)
	}
	return fmt.Sprintf("Tensor(%q, shape=%s, dtype=%s)", x.graphName(), x.Shape.Tuple(), x.DType)
}

// Repr implements python.HasRepr.
func (x *Tensor) Repr(t *python.Thread) string {
	if x.Symbolic() {
		return fmt.Sprintf("<tf.Tensor '%s' shape=%s dtype=%s>", x.graphName(), x.Shape.Tuple(), x.DType)
	}
	values := ""
	if x.Rank() == 0 && x.DType != tensor.Variant {
		values = t.Repr(numpy.Item(x.Tensor, 0))
	} else {
		values = x.shown(t.Repr)
	}
	return fmt.Sprintf("<tf.Tensor: shape=%s, dtype=%s, numpy=%s>", x.Shape.Tuple(), x.DType, values)
}

// Format implements python.HasFormat.
func (x *Tensor) Format(t *python.Thread, spec string) string {
	if !x.Symbolic() {
		return t.Format(x.Numpy(), spec)
	}
	if spec != "" {
		python.RaiseFor(rule.ValueInGraph, python.TypeError, "unsupported format string passed to SymbolicTensor.__format__")
	}
	return x.Str(t)
}

// Len implements python.HasLen.
func (x *Tensor) Len(t *python.Thread) int {
	x.needValue(t, python.TypeError, "len is not well defined for a symbolic Tensor (%s). Please call `x.shape` rather than `len(x)` for shape information.", x.graphName())
	if x.Rank() == 0 {
		python.Raise(python.TypeError, "Scalar tensor has no `len()`")
	}
	return x.Dim(0)
}

// Iter implements python.Iterable.
func (x *Tensor) Iter(t *python.Thread) python.Iterator {
	if x.formless {
		panic(RunOf(t).vague)
	}
	if x.Symbolic() {
		python.RaiseFor(rule.IterationInGraph, NotAllowedInGraph, "Iterating over a symbolic `tf.Tensor` is not allowed.")
	}
	if x.Rank() == 0 {
		python.Raise(python.TypeError, "Cannot iterate over a scalar tensor.")
	}
	i, r := -1, RunOf(t)
	return python.NewIterator(func() (python.Value, bool) {
		i++
		if i >= x.Dim(0) {
			return nil, false
		}
		if r.Tracing() {
			return Wrap(ops.Pick(x.Value, 0, i)), true
		}
		return Wrap(r.Real(x.Tensor.Row(i))), true
	})
}

// Contains implements python.HasContains.
func (x *Tensor) Contains(t *python.Thread, item python.Value) bool {
	x.needValue(t, python.TypeError, "argument of type 'SymbolicTensor' is not iterable")
	return t.Contains(x.Iter(t), item)
}

// Truth implements python.HasTruth.
func (x *Tensor) Truth(t *python.Thread) bool {
	x.needValue(t, NotAllowedInGraph, "Using a symbolic `tf.Tensor` as a Python `bool` is not allowed.")
	return t.Truth(x.Numpy())
}

// Int implements python.HasInt.
func (x *Tensor) Int(t *python.Thread) python.Value {
	x.needValue(t, python.TypeError, "int() argument must be a string, a bytes-like object or a real number, not 'SymbolicTensor'")
	return t.Call(python.IntType, x.Numpy())
}

// Float implements python.HasFloat.
func (x *Tensor) Float(t *python.Thread) float64 {
	if x.isElementPart(t) {
		x = Wrap(x.Value) // A tuple or a dict is no number either.
	}
	x.needValue(t, python.TypeError, "must be real number, not SymbolicTensor")
	return t.ToFloat(t.Call(python.FloatType, x.Numpy()))
}

// Index implements python.HasIndex.
func (x *Tensor) Index(t *python.Thread) int64 {
	if x.formless && !x.isElementPart(t) {
		panic(RunOf(t).vague)
	}
	if x.Symbolic() {
		python.RaiseFor(rule.TensorAsIndex, python.TypeError, "'SymbolicTensor' object cannot be interpreted as an integer")
	}
	return int64(t.ToInt(x.Numpy()))
}

// Hash implements python.HasHash.
func (x *Tensor) Hash(*python.Thread) int64 {
	python.RaiseFor(rule.TensorAsKey, python.TypeError, "Tensor is unhashable. Instead, use tensor.ref() as the key.")
	return 0
}

// SetItem implements python.HasSetItem.
func (x *Tensor) SetItem(t *python.Thread, key, _ python.Value) {
	isSlice := func(v python.Value) bool { return v == python.Ellipsis || v.Type() == (&python.Slice{}).Type() }
	if !x.formless || holds(key, isSlice, 1) && x.isElementPart(t) {
		python.RaiseFor(rule.AssignmentIntoTensor, python.TypeError, "'%s' object does not support item assignment", python.TypeName(x))
	}
}

func defineTensor(lib *Library) {
	class := lib.Class(TensorClass)
	self := func(c *Call) *Tensor { return c.Self.(*Tensor) }
	shape := func(c *Call) python.Value {
		if self(c).Vague {
			return c.Absorb(c.Run.vague)
		}
		if trace := c.Run.tracing; trace != nil && !self(c).Shape.Full() {
			trace.ReadOpenShape = true
		}
		return &Shape{self(c).Shape}
	}
	class.Property("shape", shape)
	class.Method("get_shape()", shape)
	class.Property("ndim", func(c *Call) python.Value {
		rank := c.GetAttr(shape(c), "rank")
		if rank == python.None {
			return python.Int(-1)
		}
		return rank
	})
	class.Property("dtype", func(c *Call) python.Value {
		if self(c).DType == tensor.Invalid {
			return c.Absorb(c.Run.vague)
		}
		return DType(self(c).DType)
	})
	class.Method("__round__(ndigits=None)", func(c *Call) python.Value {
		return c.GetAttr(c.Self, "astype") // TensorFlow's needs the NumPy behaviour that is off by default.
	})
	class.Method("set_shape(shape)", func(c *Call) python.Value {
		if x := self(c); python.FirstUnknown(c.Value("shape")) == nil {
			x.Shape = MergeShapes(x.Shape, c.Shape("shape"))
		} else {
			x.Vague = x.Symbolic()
		}
		return python.None
	})
	Class{symbolicClass}.Property("name", func(c *Call) python.Value { return python.Str(self(c).graphName()) })
	symbolicClass.Method("eval(feed_dict=None, session=None)", func(*python.Call) python.Value {
		python.RaiseFor(rule.EvalInGraph, python.ValueError, "Cannot evaluate tensor using `eval()`: No default session is registered.")
		return nil
	}).TakesUnknown()
	Class{eagerClass}.Method("numpy()", func(c *Call) python.Value { return self(c).Numpy() })
}

// Formless reports whether so little is known about the value that it might really be a tuple or a dict of
// tensors.
func (x *Tensor) Formless() bool { return x.formless }

// Count implements python.Countable.
func (x *Tensor) Count() (float64, bool) {
	if x.Tensor == nil || x.Tensor.Rank() > 0 || !x.Tensor.DType().IsInteger() {
		return 0, false
	}
	return x.Tensor.Float(0), true
}
