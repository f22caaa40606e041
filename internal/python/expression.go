package python

import (
	"math/big"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// literal keeps the value in the node, since making a Value of a str or a number allocates.
func literal(e *syntax.Literal) Value {
	if kept, ok := e.Evaluated.Load().(*Value); ok {
		return *kept
	}
	value := newLiteral(e)
	e.Evaluated.Store(&value)
	return value
}

func newLiteral(e *syntax.Literal) Value {
	switch v := e.Value.(type) {
	case bool:
		return Bool(v)
	case int64:
		return Int(v)
	case *big.Int:
		return BigInt{v}
	case float64:
		return Float(v)
	case complex128:
		return Complex(v)
	case string:
		return Str(v)
	case syntax.Bytes:
		return Bytes(v)
	case syntax.Ellipsis:
		return Ellipsis
	case syntax.NamedEscape:
		Unsupported("the escape %s", string(v))
	}
	return None
}

// eval evaluates an expression. Each operation first evaluates its operands and then sets f.span.
func (f *frame) eval(expr syntax.Expr) Value {
	t := f.t
	switch e := expr.(type) {
	case *syntax.Name:
		return f.filled(e, f.load(e))
	case *syntax.Literal:
		return literal(e)
	case *syntax.Attribute:
		return f.attribute(e, f.eval(e.Value))
	case *syntax.Subscript:
		object := f.eval(e.Value)
		key := f.eval(e.Index)
		f.begin(e, e.Span, object, key)
		if f.mayBeLeftOut(object, key) {
			return t.Absorb(leftOut())
		}
		return f.filled(e, settled(t.GetItem(object, key)))
	case *syntax.Call:
		if e.Shortened {
			return settled(f.callShortened(e))
		}
		return f.filled(e, settled(f.call(e)))
	case *syntax.Magic:
		return f.magic(e)
	case *syntax.Omitted:
		return f.omitted(e)
	case *syntax.Binary:
		left := f.eval(e.Left)
		if e.Op == syntax.And || e.Op == syntax.Or {
			return f.logical(e, e.Op, left, func() Value { return f.eval(e.Right) })
		}
		right := f.eval(e.Right)
		f.begin(e, e.Span, left, right)
		return t.Binary(e.Op, left, right)
	case *syntax.Compare:
		return f.compare(e, 0, f.eval(e.Operands[0]))
	case *syntax.Unary:
		return f.unary(e)
	case *syntax.Conditional:
		return f.conditional(e)
	case *syntax.Slice:
		return &Slice{f.evalOrNone(e.Low), f.evalOrNone(e.High), f.evalOrNone(e.Step)}
	case *syntax.Walrus:
		value := f.eval(e.Value)
		f.store(e.Target, value)
		return value
	case *syntax.Lambda:
		return f.function(e.Func)
	case *syntax.Yield:
		return f.yield(e)
	}
	return t.Guard(func() Value { return f.build(expr) })
}

func (f *frame) attribute(e *syntax.Attribute, object Value) Value {
	t := f.t
	f.begin(e, e.Span, object, nil)
	return f.filled(e, settled(t.Guard(func() Value { return t.GetAttr(object, e.Name) })))
}

func (f *frame) evalOrNone(e syntax.Expr) Value {
	if e == nil {
		return None
	}
	return f.eval(e)
}

// build evaluates the expressions that make a container or a str.
func (f *frame) build(expr syntax.Expr) Value {
	switch e := expr.(type) {
	case *syntax.Tuple:
		return Tuple(f.items(e.Items))
	case *syntax.List:
		return NewList(f.items(e.Items)...)
	case *syntax.Set:
		return NewSet(f.t, f.items(e.Items)...)
	case *syntax.Dict:
		return f.dict(e)
	case *syntax.Comprehension:
		return f.comprehension(e)
	case *syntax.FString:
		return Str(f.formatted(e))
	case *syntax.Await:
		f.span = e.Span
		Unsupported("await")
	}
	f.span = expr.Where()
	Raise(TypeError, "can't use starred expression here")
	return nil
}

func (f *frame) items(exprs []syntax.Expr) []Value {
	items := make([]Value, 0, len(exprs))
	for _, e := range exprs {
		star, ok := e.(*syntax.Starred)
		if !ok {
			items = append(items, f.eval(e))
			continue
		}
		iterable := f.eval(star.Value)
		f.span = star.Span
		items = append(items, f.t.Collect(iterable)...)
	}
	return items
}

func (f *frame) dict(e *syntax.Dict) *Dict {
	d := NewDict()
	for i, keyExpr := range e.Keys {
		if keyExpr != nil {
			key := f.eval(keyExpr)
			value := f.eval(e.Values[i])
			f.span = keyExpr.Where()
			d.Set(f.t, key, value)
			continue
		}
		mapping := f.eval(e.Values[i])
		f.span = e.Values[i].Where()
		entries, ok := f.t.mappingEntries(mapping)
		if !ok {
			Raise(TypeError, "'%s' object is not a mapping", TypeName(mapping))
		}
		d.update(f.t, entries)
	}
	return d
}

func (f *frame) formatted(e *syntax.FString) string {
	parts := make([]string, len(e.Parts))
	for i, part := range e.Parts {
		field, ok := part.(*syntax.Field)
		if !ok {
			parts[i] = string(f.eval(part).(Str))
			continue
		}
		value, spec := f.eval(field.Value), ""
		if field.Spec != nil {
			spec = f.formatted(field.Spec)
		}
		f.span = field.Span
		parts[i] = f.t.Format(f.t.applyConversion(value, field.Conversion), spec)
	}
	return f.t.join(parts, "")
}

// test returns the truth of v, or else the Unknown that prevents us from deciding it.
func (t *Thread) test(v Value) (bool, *Unknown) {
	truth, ok := v.(Bool)
	if !ok {
		v = t.Guard(func() Value { return Bool(t.Truth(v)) })
		truth, ok = v.(Bool)
		if !ok {
			return false, v.(*Unknown)
		}
	}
	return bool(truth), nil
}

func (f *frame) unary(e *syntax.Unary) Value {
	operand := f.eval(e.Value)
	f.span = e.Span
	if e.Op != syntax.Not {
		return f.t.Unary(e.Op, operand)
	}
	if f.staged(operand) {
		return f.t.Guard(func() Value { return f.stager.Not(operand) })
	}
	truth, u := f.t.test(operand)
	if u != nil {
		return u
	}
	return Bool(!truth)
}

// logical is "left and right()" or "left or right()".
func (f *frame) logical(e syntax.Expr, op Op, left Value, right func() Value) Value {
	f.begin(nil, e.Where(), nil, nil)
	if f.staged(left) {
		stage := f.stager.And
		if op == syntax.Or {
			stage = f.stager.Or
		}
		return f.t.Guard(func() Value { return stage(left, f.keepingSpan(right)) })
	}
	truth, u := f.t.test(left)
	switch {
	case u != nil:
		f.t.explore(u, func() { right() })
		return u
	case truth == (op == syntax.Or):
		return left
	}
	return right()
}

// compare evaluates a chain of comparisons from its i-th operator on.
func (f *frame) compare(e *syntax.Compare, i int, left Value) Value {
	t, right := f.t, f.eval(e.Operands[i+1])
	f.begin(e, e.Span, left, right)
	var result Value
	switch op := e.Ops[i]; op {
	case syntax.Is, syntax.IsNot:
		result = Bool(Is(left, right) == (op == syntax.Is))
		if u := FirstUnknown(left, right); u != nil {
			result = t.Derive(u)
		}
	case syntax.In, syntax.NotIn:
		result = t.Guard(func() Value { return Bool(t.Contains(right, left) == (op == syntax.In)) })
	default:
		result = t.Compare(op, left, right)
	}
	if i+1 == len(e.Ops) {
		return result
	}
	return f.logical(e, syntax.And, result, func() Value { return f.compare(e, i+1, right) })
}

func (f *frame) conditional(e *syntax.Conditional) Value {
	cond := f.eval(e.Test)
	f.begin(e, e.Test.Where(), cond, nil)
	if f.staged(cond) {
		return f.stageConditional(e, cond)
	}
	truth, u := f.t.test(cond)
	switch {
	case u != nil:
		f.t.explore(u, func() { f.eval(e.Then) })
		f.t.explore(u, func() { f.eval(e.Else) })
		return u
	case truth:
		return f.eval(e.Then)
	}
	return f.eval(e.Else)
}
