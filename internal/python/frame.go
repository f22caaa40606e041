package python

import (
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python/autograph"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// An env holds the variables of a syntax.Scope. A variable without a value is nil.
type env struct {
	vars  []Value
	scope *syntax.Scope
	outer *env
}

func newEnv(scope *syntax.Scope, outer *env) *env {
	return &env{make([]Value, len(scope.Names)), scope, outer}
}

// A frame is a module, function, class body or comprehension that is running.
type frame struct {
	t      *Thread
	name   string
	span   source.Span
	caller *frame
	hidden bool // of a library's code

	file      *syntax.File
	module    *Module
	env       *env
	namespace *Dict // of a class body
	generator *Generator

	stager Stager // nil unless the code is converted
	states map[syntax.Stmt]*autograph.State

	operation Operation // the latest that it began
	latestIf  *syntax.If
	running   *runningLoop // the innermost

	result   Value
	handlers []*syntax.Try // whose bodies are running
	lingering
}

// child returns a frame for a scope inside f's.
func (f *frame) child(name string, scope *syntax.Scope) *frame {
	return &frame{t: f.t, name: name, span: f.span, hidden: f.hidden, file: f.file, module: f.module, env: newEnv(scope, f.env)}
}

func (f *frame) push() { f.caller, f.t.frame = f.t.frame, f }

func (f *frame) pop() { f.t.frame = f.caller }

// run runs the frame's body and returns its result.
func (f *frame) run(body []syntax.Stmt) Value {
	f.push()
	f.result = None
	f.block(body)
	if f.exit != nil {
		f.result = f.exit
	}
	f.settle()
	f.pop()
	return f.result
}

func (f *frame) slot(binding syntax.Binding) *Value {
	e := f.env
	for range binding.Depth {
		e = e.outer
	}
	return &e.vars[binding.Index]
}

// find returns the value of a variable, or nil.
func (f *frame) find(name *syntax.Name) Value {
	switch name.Binding.Kind {
	case syntax.Slot:
		return *f.slot(name.Binding)
	case syntax.ClassVariable:
		if v := f.namespace.Lookup(name.ID); v != nil {
			return v
		}
	case syntax.Global:
	}
	globals := &f.module.globals
	if v := globals.valueAt(globals.findName(name.ID, name.Hash())); v != nil {
		return v
	}
	return f.t.builtin(name.ID)
}

func (t *Thread) builtin(name string) Value {
	if t.builtins == nil {
		t.builtins = t.module("builtins")
	}
	m := t.builtins
	v := m.globals.Lookup(name)
	if v == nil {
		v, _ = t.lookup("builtins." + name)
		if v != nil {
			m.globals.Put(name, v)
		}
	}
	return v
}

func (f *frame) load(name *syntax.Name) Value {
	v := f.find(name)
	if v != nil {
		return settled(v)
	}
	f.span = name.Span
	if name.Binding.Kind == syntax.Slot {
		if v := f.skippedValue(name); v != nil {
			return v
		}
	}
	switch {
	case name.Binding.Kind == syntax.Slot && name.Binding.Depth == 0:
		RaiseFor(&Unbound{Name: name.ID}, UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", name.ID)
	case name.Binding.Kind == syntax.Slot:
		Raise(NameError, "cannot access free variable '%s' where it is not associated with a value in enclosing scope", name.ID)
	}
	if v := f.assumed(name.ID); v != nil {
		return v
	}
	return f.t.undefined(name.ID, NewException(NameError, "name '%s' is not defined", name.ID))
}

// store sets a variable, or with nil takes its value away.
func (f *frame) store(name *syntax.Name, value Value) {
	if name.Binding.Kind == syntax.Slot {
		slot := f.slot(name.Binding)
		*slot = value
		if f.t.speculations > 0 && name.Binding.Depth > 0 {
			f.t.journal = append(f.t.journal, func(u *Unknown) { *slot = u })
		}
		return
	}
	namespace := &f.module.globals
	if name.Binding.Kind == syntax.ClassVariable {
		namespace = f.namespace
	}
	switch {
	case value == nil:
		namespace.remove(name.ID)
	case f.env == nil:
		namespace.put(name.ID, name.Hash(), value) // The top level's own variables need no journal.
	default:
		f.t.storeIn(namespace, name.ID, value)
	}
}

// report tells the runtime of a value that a statement made.
func (f *frame) report(statement syntax.Stmt, name string, value Value) {
	if !f.hidden {
		f.t.Runtime.Assigned(statement.Where(), name, value)
	}
}

// assign assigns value to target. statement is the statement that does so, or nil if the assignment need not
// be reported to the runtime.
func (f *frame) assign(statement syntax.Stmt, target syntax.Expr, value Value) {
	switch e := target.(type) {
	case *syntax.Name:
		f.store(e, value)
		if e.Span == (source.Span{}) {
			if e.ID == autograph.Result {
				f.report(statement, "return", value)
			}
			return
		}
	case *syntax.Attribute:
		object := f.eval(e.Value)
		f.span = e.Span
		f.t.SetAttr(object, e.Name, value)
	case *syntax.Subscript:
		object := f.eval(e.Value)
		key := f.eval(e.Index)
		f.begin(e, e.Span, object, key)
		f.operation.Assigned = value
		f.t.SetItem(object, key, value)
	case *syntax.Tuple:
		f.unpack(statement, e, e.Items, value)
		return
	case *syntax.List:
		f.unpack(statement, e, e.Items, value)
		return
	case *syntax.Starred:
		f.assign(statement, e.Value, value)
		return
	}
	if statement != nil {
		f.report(statement, f.file.Text(target), value)
	}
}

func (f *frame) unpack(statement syntax.Stmt, whole syntax.Expr, targets []syntax.Expr, value Value) {
	f.begin(whole, whole.Where(), value, nil)
	star := -1
	for i, target := range targets {
		if _, ok := target.(*syntax.Starred); ok {
			star = i
		}
	}
	items, ok := value.(Tuple)
	if !IsData(value) && (!ok || star >= 0 || len(items) != len(targets)) {
		value = f.t.Guard(func() Value { return f.t.spread(value, len(targets), star) })
		items, ok = value.(Tuple)
	}
	for i, target := range targets {
		if ok {
			value = items[i]
		}
		f.assign(statement, target, value)
	}
}

// spread unpacks v into exactly n items. Unless star is -1, the item at index star is a list of the values
// left over.
func (t *Thread) spread(v Value, n, star int) Tuple {
	iterator := t.findIter(v)
	if iterator == nil {
		RaiseFor(WrongTypeOf(v), TypeError, "cannot unpack non-iterable %s object", TypeName(v))
	}
	var items Tuple
	if star >= 0 {
		all := t.Collect(iterator)
		if len(all) < n-1 {
			Raise(ValueError, "not enough values to unpack (expected at least %d, got %d)", n-1, len(all))
		}
		end := len(all) - (n - 1 - star)
		items = append(append(items, all[:star]...), NewList(all[star:end:end]...))
		return append(items, all[end:]...)
	}
	for item := range t.Iterate(iterator) {
		items = append(items, item)
		if len(items) > n {
			Raise(ValueError, "too many values to unpack (expected %d)", n)
		}
	}
	if len(items) < n {
		Raise(ValueError, "not enough values to unpack (expected %d, got %d)", n, len(items))
	}
	return items
}

func (f *frame) augment(s *syntax.AugAssign) {
	t := f.t
	apply := func(current Value) Value {
		operand := f.eval(s.Value)
		f.begin(s, s.Span, current, operand)
		return t.InPlace(s.Op, current, operand)
	}
	var result Value
	switch target := s.Target.(type) {
	case *syntax.Name:
		result = apply(f.load(target))
		f.store(target, result)
	case *syntax.Attribute:
		object := f.eval(target.Value)
		f.span = target.Span
		result = apply(t.GetAttr(object, target.Name))
		t.SetAttr(object, target.Name, result)
	case *syntax.Subscript:
		object := f.eval(target.Value)
		key := f.eval(target.Index)
		f.span = target.Span
		result = apply(t.GetItem(object, key))
		t.SetItem(object, key, result)
	}
	f.report(s, f.file.Text(s.Target), result)
}

func (f *frame) delete(target syntax.Expr) {
	switch e := target.(type) {
	case *syntax.Name:
		f.load(e)
		f.store(e, nil)
	case *syntax.Attribute:
		f.t.delAttr(f.eval(e.Value), e.Name)
	case *syntax.Subscript:
		f.t.DelItem(f.eval(e.Value), f.eval(e.Index))
	}
}
