package numpy

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// A ufunc is an elementwise function of one or two arrays.
type ufunc struct {
	name string
	// loop returns the dtype to compute in, given the operands' common one. Nil keeps that.
	loop func(tensor.DType) tensor.DType
	// One of unary and binary is the kernel, which fails with WrongDType for what it does not take.
	unary  func(x *tensor.Tensor) *tensor.Tensor
	binary func(x, y *tensor.Tensor) *tensor.Tensor
	// fold is the kernel's operation, if it can be reduced in any order.
	fold *tensor.Binary
	// object computes one element of an object array.
	object   func(t *python.Thread, operands []value) value
	compares bool

	builtin *python.Builtin
}

var ufuncClass = python.NewClass("numpy.ufunc").Open()

func (*ufunc) Type() *python.Class { return ufuncClass }

func (u *ufunc) Repr(*python.Thread) string { return "<ufunc '" + u.name + "'>" }

func (u *ufunc) Attr(_ *python.Thread, name string) value {
	if name == "__name__" {
		return python.Str(u.name)
	}
	return nil
}

// Builtin returns the function that has its signature.
func (u *ufunc) Builtin() *python.Builtin { return u.builtin }

func (u *ufunc) Call(t *python.Thread, args []value, kwargs []python.Kwarg) value {
	return u.builtin.Call(t, args, kwargs)
}

// apply computes the function in a dtype, or with the zero DType in the one that the operands call for.
func (u *ufunc) apply(t *python.Thread, dtype DType, operands ...value) *Array {
	common := resultType(t, operands)
	if dtype.Of == tensor.Invalid {
		dtype = u.loopDType(common, operands)
	}
	if dtype.isText() {
		return u.applyToText(t, operands)
	}
	if result := u.applyInBlocks(t, dtype, operands); result != nil {
		return result
	}
	arrays := make([]*Array, len(operands))
	for i, operand := range operands {
		arrays[i] = convert(t, operand, dtype)
	}
	shape := BroadcastShapes(shapesOf(arrays)...)
	Spend(t, tensor.Product(shape))
	if dtype.isObject() {
		return u.applyToObjects(t, arrays, shape)
	}
	var out *tensor.Tensor
	x := arrays[0].values()
	err := tensor.Catch(func() {
		if u.binary != nil {
			out = u.binary(x, arrays[1].values())
		} else {
			out = u.unary(x)
			if out == x {
				out = x.Clone()
			}
		}
	})
	if failure, ok := err.(*tensor.Error); ok && failure.Code == tensor.WrongDType { //nolint:errorlint // Catch wraps nothing.
		u.refuse()
	} else if ok {
		panic(failure)
	}
	return NewArray(out)
}

func shapesOf(arrays []*Array) [][]int {
	shapes := make([][]int, len(arrays))
	for i, a := range arrays {
		shapes[i] = a.Shape()
	}
	return shapes
}

func (u *ufunc) refuse() {
	python.Raise(python.TypeError, "ufunc '%s' not supported for the input types, and the inputs could not be safely coerced "+
		"to any supported types according to the casting rule ''safe''", u.name)
}

func (u *ufunc) loopDType(common DType, operands []value) DType {
	if u.compares && common.Of.IsInteger() {
		// A Python int compares by its value, even if the array's dtype cannot hold it.
		lowest, highest := common.Of.IntRange()
		for _, operand := range operands {
			if n, ok := operand.(python.Int); ok && (int64(n) < lowest || n > 0 && uint64(n) > highest) {
				return DType{Of: Promote(common.Of, tensor.Int64)}
			}
		}
	}
	if u.loop == nil || !common.isNumber() {
		return common
	}
	return DType{Of: u.loop(common.Of)}
}

func (u *ufunc) applyToObjects(t *python.Thread, arrays []*Array, shape []int) *Array {
	if u.object == nil {
		python.Unsupported("numpy.%s of an object array", u.name)
	}
	var columns [][]value
	for _, a := range arrays {
		columns = append(columns, a.broadcastTo(shape).items(t))
	}
	results := make([]value, len(columns[0]))
	operands := make([]value, len(columns))
	for i := range results {
		for j, column := range columns {
			operands[j] = column[i]
		}
		results[i] = python.MustKnow(u.object(t, operands))
	}
	if u.compares {
		return fromItems(t, results, shape, boolType)
	}
	return fromItems(t, results, shape, objectType)
}

// applyToText joins or compares strings. Strings are unequal to everything of another kind.
func (u *ufunc) applyToText(t *python.Thread, operands []value) *Array {
	if u.unary != nil {
		u.refuse()
	}
	a := ToArray(t, operands[0])
	b := ToArray(t, operands[1])
	shape := BroadcastShapes(a.Shape(), b.Shape())
	alike := a.dtype.kind() == b.dtype.kind()
	switch {
	case alike && u.compares:
		return NewArray(u.binary(a.values(), b.values()))
	case alike && u.fold == add:
		joined := a.dtype
		joined.width += b.dtype.width
		return typed(tensor.Add.Apply(a.values(), b.values()), joined)
	case u.name == "equal" || u.name == "not_equal":
		return NewArray(tensor.Full(tensor.Scalar(u.name != "equal"), shape...))
	}
	python.Raise(ufuncTypeError, "ufunc '%s' did not contain a loop with signature matching types (%s, %s) -> None", u.name, a.dtype.repr(), b.dtype.repr())
	return nil
}

// store writes a function's result to the array that was passed for it.
func store(t *python.Thread, name string, out, result *Array, casting string) {
	if !canCast(result.dtype, out.dtype, casting) {
		python.Raise(ufuncTypeError, "Cannot cast ufunc '%s' output from %s to %s with casting rule '%s'", name, result.dtype.repr(), out.dtype.repr(), casting)
	}
	if !broadcasts(result.Shape(), out.Shape()) {
		python.Raise(python.ValueError, "non-broadcastable output operand with shape %s doesn't match the broadcast shape %s",
			shapeText(out.Shape()), shapeText(result.Shape()))
	}
	out.change(t, func() { out.assign(result.cast(t, out.dtype)) })
}

// outArg returns the argument out, or nil.
func outArg(c *call) *Array {
	if !c.Has("out") {
		return nil
	}
	v := c.Value("out")
	if tuple, ok := v.(python.Tuple); ok && len(tuple) == 1 {
		v = python.MustKnow(tuple[0])
	}
	out, ok := v.(*Array)
	if !ok || out.scalar {
		python.Raise(python.TypeError, "return arrays must be of ArrayType")
	}
	return out
}

// deliver returns a function's result, through the argument out if that is given.
func deliver(c *call, result *Array) value {
	out := outArg(c)
	if out == nil {
		return result.result()
	}
	store(c.Thread, c.Builtin.Name, out, result, "unsafe")
	return out
}

func (u *ufunc) call(c *call) value {
	c.Ignore("order", "subok")
	operands := []value{c.At(0)}
	if u.binary != nil {
		operands = append(operands, c.At(1))
	}
	result := u.apply(c.Thread, dtypeArg(c, DType{}), operands...)
	out := outArg(c)
	casting := c.Str("casting")
	if out == nil {
		return result.result()
	}
	if mask := c.Value("where"); mask != python.True {
		result = where(c.Thread, mask, result, out)
	}
	store(c.Thread, u.name, out, result, casting)
	return out
}

func defineUfuncs(lib *python.Library) {
	for _, u := range allUfuncs() {
		operands := "x"
		if u.binary != nil {
			operands = "x1, x2"
		}
		u.builtin = python.NewBuiltin("numpy."+u.name+"("+operands+", /, out=None, *, where=True, casting='same_kind', order='K', dtype=None, subok=True)",
			func(c *call) value { return TranslateFailures(c, u.call) })
		lib.Const("numpy."+u.name, u)
	}
	lib.Class(ufuncClass).Use(TranslateFailures)
	ufuncClass.Method("reduce(array, axis=0, dtype=None, out=None, keepdims=False, initial=None, where=True)", func(c *call) value {
		return deliver(c, c.Self.(*ufunc).reduceCall(c))
	})
	ufuncClass.Method("accumulate(array, axis=0, dtype=None, out=None)", func(c *call) value {
		return c.Self.(*ufunc).accumulateCall(c)
	})
	ufuncClass.Method("outer(A, B, /)", func(c *call) value {
		a, b := arrayAt(c, 0), arrayAt(c, 1)
		return c.Call(c.Self, a.reshaped(slices.Concat(a.Shape(), slices.Repeat([]int{1}, b.rank()))...), b)
	})
	ufuncClass.Method("at(a, indices, b, /)", func(c *call) value {
		u := c.Self.(*ufunc)
		a, ok := c.At(0).(*Array)
		if !ok || u.fold == nil {
			python.Unsupported("numpy.%s.at of a %s", u.name, python.TypeName(c.At(0)))
		}
		targets := ToArray(c.Thread, NewArray(tensor.FromInts(tensor.Int64, tensor.Iota(a.size()), a.Shape()...)).GetItem(c.Thread, c.At(1)))
		updates := convert(c.Thread, c.At(2), a.dtype).broadcastTo(targets.Shape())
		a.change(c.Thread, func() {
			a.assign(NewArray(tensor.Scatter(u.fold, a.values(), targets.values().Ints(), updates.values(), 1)))
		})
		return nil
	})
}
