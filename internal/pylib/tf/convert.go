package tf

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

// Convertible is a value of another package that stands for a tensor, such as a tf.Variable.
type Convertible interface {
	ToTensor(r *Run) *graph.Value
}

// Convert is tf.convert_to_tensor. If dtype is Invalid, it is inferred from the value.
func (r *Run) Convert(v python.Value, dtype tensor.DType) *graph.Value {
	x := r.convert(v, dtype)
	if dtype != x.DType && dtype != tensor.Invalid && x.DType != tensor.Invalid {
		python.RaiseFor(tensor.Mixing(dtype, x.DType), python.ValueError, "Tensor conversion requested dtype %s for Tensor with dtype %s", dtype, x.DType)
	}
	return x
}

// Operand is like Convert, for an op's input: a tensor of another dtype is reported as the op's error.
func (r *Run) Operand(v python.Value, dtype tensor.DType) *graph.Value {
	x := r.convert(v, dtype)
	if dtype != x.DType && dtype != tensor.Invalid && x.DType != tensor.Invalid {
		tensor.FailFor(tensor.Mixing(dtype, x.DType), tensor.WrongDType, "Expected a tensor of dtype %s, but got one of dtype %s.", dtype, x.DType)
	}
	return x
}

// Operands converts values to the dtype of the first tensor among them, or else
// of the first value. Tensors that disagree are left for the op to refuse.
func (r *Run) Operands(values ...python.Value) []*graph.Value {
	dtype, vague := tensor.Invalid, false
	for _, v := range slices.Backward(values) {
		if found, ok := r.dtypeInside(v); ok && found != tensor.Invalid {
			dtype = found
		} else {
			vague = vague || ok
		}
	}
	converted := make([]*graph.Value, len(values))
	for i, v := range values {
		converted[i] = r.convert(v, dtype)
		if dtype == tensor.Invalid && vague {
			converted[i] = r.Opaque(graph.Spec{Shape: converted[i].Shape, Vague: true})
		}
		if dtype == tensor.Invalid {
			dtype = converted[i].DType
		}
	}
	return converted
}

// dtypeInside returns the dtype of the first tensor in v, if there is one.
func (r *Run) dtypeInside(v python.Value) (dtype tensor.DType, found bool) {
	switch v := v.(type) {
	case *Tensor:
		return v.DType, true
	case *python.Unknown:
		return tensor.Invalid, true
	case Convertible:
		return v.ToTensor(r).DType, true
	}
	items, _ := python.AsSequence(v)
	r.Thread.Descend()
	for _, item := range items {
		if itemType, ok := r.dtypeInside(item); ok {
			dtype, found = itemType, true
			if dtype != tensor.Invalid {
				break
			}
		}
	}
	r.Thread.Ascend()
	return dtype, found
}

// ownArray returns the array of an object that has an __array__ method, such as a table's column. It returns any other value as it is.
func (r *Run) ownArray(v python.Value) python.Value {
	if _, isInstance := v.(*python.Instance); isInstance && v.Type().Lookup("__array__") != nil {
		r.refuseDates(v)
		return r.Thread.CallMethod(v, "__array__")
	}
	return v
}

// refuseDates raises for a column that NumPy would hold as datetime64. Our arrays hold such times as objects.
func (r *Run) refuseDates(v python.Value) {
	if v.Type().Lookup("dtype") == nil {
		return
	}
	name := r.Thread.ToStr(r.Thread.GetAttr(v, "dtype"))
	if strings.HasPrefix(name, "datetime64") && !strings.Contains(name, ",") {
		python.RaiseFor(ofDates, python.ValueError, "Failed to convert a NumPy array to a Tensor (Unsupported numpy type: NPY_DATETIME).")
	}
}

// denseOnly matches the functions that take no SparseTensor. Others may, such as tf.cast and the unary ops.
var denseOnly = regexp.MustCompile(`^tensorflow\.((io|image)\.(decode_\w+|parse_tensor|read_file|resize)|audio\.\w+|strings\.(to_number|split)|` +
	`(math\.)?(stack|concat|reshape|one_hot|gather|reduce_\w+|expand_dims|squeeze|transpose|pad|argmax|convert_to_tensor|unstack|split|slice|` +
	`maximum|minimum|equal|tile|clip_by_value|where|ensure_shape))$`)

func (r *Run) refuseSparse(v python.Value) {
	if _, isSparse := v.(*Sparse); !isSparse || !denseOnly.MatchString(python.PublicName(r.Thread.Operation().First)) {
		return
	}
	class := python.ValueError
	if r.Tracing() {
		class = python.TypeError
	}
	python.RaiseFor(rule.SparseAsDense, class, "Failed to convert a SparseTensor to a Tensor.")
}

// convert leaves a tensor as it is, whatever its dtype.
func (r *Run) convert(v python.Value, dtype tensor.DType) *graph.Value {
	switch v := r.ownArray(v).(type) {
	case *Tensor:
		return v.Value
	case Convertible:
		return v.ToTensor(r)
	case *python.Unknown:
		if !r.Tracing() {
			v.Propagate()
		}
		r.use(v)
		return r.Opaque(graph.Spec{DType: dtype, Vague: true})
	case *Sparse, *Ragged:
		r.refuseSparse(v)
		python.Unsupported("a %s as an argument here", python.TypeName(v))
	case *numpy.Array:
		return r.Const(r.castArray(v.Snapshot(), dtype))
	}
	inside, packed := r.dtypeInside(v)
	if !packed {
		return r.Const(r.literal(v, dtype))
	}
	items, _ := python.AsSequence(v)
	if dtype == tensor.Invalid {
		dtype = inside
	}
	parts := r.Operands(items...)
	for i, item := range items {
		if _, isTensor := item.(*Tensor); parts[i].DType != dtype && dtype != tensor.Invalid && parts[i].DType != tensor.Invalid {
			parts[i] = r.convert(item, dtype)
			if isTensor && dtype == inside && r.Tracing() {
				python.RaiseFor(tensor.Mixing(parts[i].DType, dtype), python.TypeError, "Cannot convert a list containing a tensor of dtype %s to %s", parts[i].DType, dtype)
			}
			parts[i] = ops.Cast(parts[i], dtype)
		}
	}
	return ops.Stack(0, parts...)
}

func (r *Run) castArray(t *tensor.Tensor, dtype tensor.DType) *tensor.Tensor {
	switch {
	case t.DType() == tensor.Variant:
		return r.fromObjects(t, dtype)
	case dtype == tensor.Invalid || dtype == t.DType():
		return t
	case t.Size() == 0:
		return tensor.New(dtype, t.Shape()...)
	case dtype == tensor.String || t.DType() == tensor.String:
		python.RaiseFor(tensor.Mixing(t.DType(), dtype), python.TypeError, "Cannot convert an array of %s to a tensor of dtype %s", t.DType(), dtype)
	}
	return tensor.Cast(t, dtype)
}

// fromObjects converts an array of objects that are not all strings, such as a table with mixed columns or with gaps.
// TensorFlow takes it only if it is told a dtype of numbers.
func (r *Run) fromObjects(t *tensor.Tensor, dtype tensor.DType) *tensor.Tensor {
	var culprit python.Value
	isNumbers := dtype != tensor.Invalid && dtype != tensor.String
	for _, object := range t.Objects() {
		item := object.(python.Value)
		_, isText := item.(python.Str)
		_, isBytes := item.(python.Bytes)
		if culprit == nil && !isText && !isBytes {
			culprit = item
		}
		array, isArray := item.(*numpy.Array)
		isNumbers = isNumbers && (leafDType(item) != tensor.String && (!isArray || len(array.Shape()) == 0))
	}
	if isNumbers {
		numbers := r.Thread.CallMethod(numpy.NewArray(t), "astype", numpy.DType{Of: dtype})
		return numpy.ToArray(r.Thread, numbers).Tensor()
	}
	name := python.TypeName(culprit)
	if _, isArray := culprit.(*numpy.Array); isArray {
		name = culprit.Type().FullName()
	}
	python.RaiseFor(&ObjectArray{Objects: t}, python.ValueError, "Failed to convert a NumPy array to a Tensor (Unsupported object type %s).", name)
	return nil
}

// literal converts Python values that hold no tensor.
func (r *Run) literal(v python.Value, dtype tensor.DType) *tensor.Tensor {
	l := &literalReader{run: r, rank: -1}
	l.read(v, 0)
	if dtype == tensor.Invalid {
		dtype = l.natural()
	}
	out := tensor.New(dtype, l.shape...)
	at := 0
	for _, leaf := range l.leaves {
		if array, ok := leaf.(*numpy.Array); ok {
			part := r.castArray(array.Tensor(), dtype)
			out.CopyRun(at, part, 0, part.Size())
			at += part.Size()
			continue
		}
		if !store(out, at, leaf) {
			python.RaiseFor(refusedLiteral(leaf, dtype), python.TypeError,
				"Expected %s, but got %s of type '%s'.", dtype, r.Thread.Display(leaf), python.TypeName(leaf))
		}
		at++
	}
	return out
}

// refusedLiteral returns the cause to report for a Python value that a dtype cannot hold. Strings are treated
// separately, because a cast would not fix them.
func refusedLiteral(leaf python.Value, dtype tensor.DType) error {
	if leafDType(leaf) == tensor.String {
		return python.WrongTypeOf(leaf)
	}
	return tensor.Mixing(dtype, leafDType(leaf))
}

// literalReader flattens nested sequences, and checks that they are rectangular.
type literalReader struct {
	run    *Run
	shape  []int
	rank   int // once a leaf has shown it
	leaves []python.Value
}

func (l *literalReader) refuseNone(depth int) {
	// These two catch the TypeError, and raise a ValueError of their own.
	catches := slices.Contains([]string{"tensorflow.stack", "tensorflow.image.resize"}, python.PublicName(l.run.Thread.Operation().First))
	if depth > 0 && l.run.Tracing() && !catches {
		python.RaiseFor(python.WrongTypeOf(python.None), python.TypeError, "Failed to convert the elements of a list to a Tensor: one of them is None.")
	}
	python.RaiseFor(python.WrongTypeOf(python.None), python.ValueError, "None values not supported.")
}

func (l *literalReader) read(v python.Value, depth int) {
	t := l.run.Thread
	t.Step()
	if _, isInstance := v.(*python.Instance); isInstance && depth > 0 && v.Type().Lookup("tolist") != nil {
		v = t.CallMethod(v, "tolist") // Inside a list, a table's column is read as Python's numbers.
	}
	items, isSequence := python.AsSequence(v)
	switch leaf := python.Unwrap(python.MustKnow(l.run.ownArray(v))).(type) {
	case python.Range, *Shape:
		items, isSequence = t.Collect(v), true
	case *numpy.Array:
		for i, size := range leaf.Tensor().Shape() {
			l.dimension(depth+i, size)
		}
		depth += leaf.Tensor().Rank()
	case numpy.ArrayLike:
		l.read(numpy.NewArray(leaf.Array(t)), depth)
		return
	case python.Bool, python.Int, python.BigInt, python.Float, python.Complex, python.Str, python.Bytes, python.Tuple, *python.List:
	default:
		if v == python.None {
			l.refuseNone(depth)
		}
		var cause error = &Unconvertible{python.WrongTypeOf(v)}
		if isDataset(v) {
			cause = rule.DatasetAsTensor
		}
		python.RaiseFor(cause, l.run.unconvertible(), "Failed to convert a value of type %s to a Tensor.", python.TypeName(v))
	}
	if !isSequence {
		if l.rank >= 0 && l.rank != depth || len(l.shape) != depth {
			failRagged()
		}
		l.rank, l.leaves = depth, append(l.leaves, python.Unwrap(v))
		return
	}
	l.dimension(depth, len(items))
	t.Descend()
	for _, item := range items {
		l.read(item, depth+1)
	}
	t.Ascend()
}

// unconvertible returns the exception class for a value that cannot be converted to a tensor. The class
// differs between eager and graph mode.
func (r *Run) unconvertible() *python.Class {
	if r.Tracing() {
		return python.TypeError
	}
	return python.ValueError
}

func (l *literalReader) dimension(depth, size int) {
	if depth == len(l.shape) && l.rank < 0 {
		l.shape = append(l.shape, size)
	} else if depth >= len(l.shape) || l.shape[depth] != size {
		failRagged()
	}
}

func failRagged() {
	python.RaiseFor(ErrUneven, python.ValueError, "Can't convert non-rectangular Python sequence to Tensor.")
}

// natural returns the dtype that TensorFlow infers for the leaves.
func (l *literalReader) natural() tensor.DType {
	if len(l.leaves) == 0 {
		return tensor.Float32
	}
	dtype := tensor.Invalid
	for _, leaf := range l.leaves {
		own := l.dtypeInSequence(leaf)
		if dtype != tensor.Invalid && ((own == tensor.String) != (dtype == tensor.String) || (own == tensor.Bool) != (dtype == tensor.Bool)) {
			python.RaiseFor(ErrMixedItems, l.run.unconvertible(), "Can't convert Python sequence with mixed types to Tensor.")
		}
		if !dtype.IsFloat() || own.IsComplex() {
			dtype = max(dtype, own)
		}
	}
	return dtype
}

// dtypeInSequence is leafDType, except that TensorFlow reads NumPy's integers in a list as it does Python's.
// While tracing it narrows only 64 bits.
func (l *literalReader) dtypeInSequence(leaf python.Value) tensor.DType {
	dtype := leafDType(leaf)
	array, isArray := leaf.(*numpy.Array)
	if !isArray || !dtype.IsInteger() || l.run.Tracing() && dtype != tensor.Int64 {
		return dtype
	}
	if dtype.Size() >= 4 && slices.ContainsFunc(array.Tensor().Floats(), func(x float64) bool { return x < math.MinInt32 || x > math.MaxInt32 }) {
		return max(dtype, tensor.Int64)
	}
	return tensor.Int32
}

// sharedArrayDType returns the dtype of a list, or a list of lists, of arrays that all have it, or else Invalid.
func sharedArrayDType(v python.Value, depth int) tensor.DType {
	if array, ok := v.(*numpy.Array); ok && array.Type().Name == "ndarray" && array.DType().Of.IsInteger() {
		return array.DType().Of
	}
	items, _ := python.AsSequence(v)
	if len(items) == 0 || depth == 0 {
		return tensor.Invalid
	}
	dtype := sharedArrayDType(items[0], depth-1)
	if dtype == tensor.Invalid || slices.ContainsFunc(items[1:], func(item python.Value) bool { return sharedArrayDType(item, depth-1) != dtype }) {
		return tensor.Invalid
	}
	return dtype
}

func leafDType(leaf python.Value) tensor.DType {
	switch leaf := leaf.(type) {
	case *numpy.Array:
		return leaf.DType().Of
	case python.Bool:
		return tensor.Bool
	case python.Int:
		if leaf >= math.MinInt32 && leaf <= math.MaxInt32 {
			return tensor.Int32
		}
		return tensor.Int64
	case python.BigInt:
		return tensor.Uint64
	case python.Float:
		return tensor.Float32
	case python.Complex:
		return tensor.Complex128
	}
	return tensor.String
}

// store writes one Python value into a tensor, and reports whether its dtype takes it.
func store(out *tensor.Tensor, at int, leaf python.Value) bool {
	dtype := out.DType()
	switch leaf := leaf.(type) {
	case python.Str:
		return store(out, at, python.Bytes(leaf))
	case python.Bytes:
		if dtype != tensor.String {
			return false
		}
		out.Strings()[at] = string(leaf)
	case python.Bool:
		if dtype >= tensor.String {
			return false
		}
		if leaf {
			out.WriteInts(at, []int64{1})
		}
	case python.Int:
		if !dtype.IsNumeric() {
			return false
		}
		out.WriteInts(at, []int64{int64(leaf)})
	case python.BigInt:
		if dtype == tensor.Uint64 && leaf.IsUint64() {
			tensor.Data[uint64](out)[at] = leaf.Uint64()
			return true
		}
		approximate, _ := leaf.Float64()
		return store(out, at, python.Float(approximate))
	case python.Float:
		if !dtype.IsFloat() && !dtype.IsComplex() {
			return false
		}
		out.WriteFloats(at, []float64{float64(leaf)})
	case python.Complex:
		if !dtype.IsComplex() {
			return false
		}
		out.CopyRun(at, tensor.Cast(tensor.Scalar(complex128(leaf)), dtype), 0, 1)
	}
	return true
}
