package python

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

func (f *frame) call(e *syntax.Call) Value {
	t := f.t
	var callee Value
	if method, isMethod := e.Func.(*syntax.Attribute); isMethod {
		object := f.eval(method.Value)
		if f.isShortcut(e, method.Name, object) {
			return f.callShortcut(e, method, object)
		}
		callee = f.attribute(method, object)
	} else {
		callee = f.eval(e.Func)
	}
	var args []Value
	var kwargs []Kwarg
	// The only gap that can occur here comes from unpacking an unknown *args or **kwargs.
	if u := t.Guard(func() Value {
		args, kwargs = f.items(e.Args), f.keywords(e.Keywords)
		return nil
	}); u != nil {
		return u
	}
	return f.callEvaluated(e, callee, args, kwargs)
}

func (f *frame) callEvaluated(e *syntax.Call, callee Value, args []Value, kwargs []Kwarg) Value {
	t := f.t
	f.begin(e, e.Span, callee, nil)
	f.operation.Args, f.operation.Kwargs = args, kwargs
	if callee == Value(superType) && len(args) == 0 {
		return f.super()
	}
	if len(args) > 0 && !f.hidden {
		offerArgument(callee, args[0])
	}
	if t.Filler.Call != nil && !f.hidden {
		return t.Filler.Call(&CallSite{File: f.file, Syntax: e, Callee: callee, Args: args, Kwargs: kwargs, frame: f})
	}
	return f.observeCall(e, callee, args, kwargs)
}

// observeCall makes a call, and tells the runtime of it while a function is traced.
func (f *frame) observeCall(e *syntax.Call, callee Value, args []Value, kwargs []Kwarg) Value {
	t := f.t
	if t.Stager == nil || f.hidden {
		return f.invoke(callee, args, kwargs)
	}
	t.Runtime.Calling(callee, args, kwargs)
	result := f.invoke(callee, args, kwargs)
	if name := libraryName(callee); name != "" {
		f.span = e.Span
		t.Runtime.Called(name, args, kwargs, result)
	}
	return result
}

// PublicName returns the dotted name by which a script imports a function or class, whether we
// have it or not, or "".
func PublicName(callee Value) string {
	name := libraryName(callee)
	switch callee := callee.(type) {
	case *Unknown:
		name = callee.Name
	case *Class:
		name = callee.FullName()
	case *Instance:
		name = libraryName(callee.class.Lookup("__call__"))
	}
	isPrivate := func(part string) bool { return strings.HasPrefix(part, "_") }
	return strings.Join(slices.DeleteFunc(strings.Split(name, "."), isPrivate), ".")
}

// A Wrapper is a host's callable that goes by the name of the function inside it.
type Wrapper interface{ Wrapped() Value }

// libraryName returns the dotted name of a library's function or method, or "".
func libraryName(callee Value) string {
	switch callee := callee.(type) {
	case *Builtin:
		return callee.Name
	case *Method:
		return libraryName(callee.Func)
	case Wrapper:
		return libraryName(callee.Wrapped())
	case *Function:
		if callee.hidden {
			return callee.module.Name + "." + callee.def.Name
		}
	}
	return ""
}

func (f *frame) invoke(callee Value, args []Value, kwargs []Kwarg) Value {
	t := f.t
	if f.stager == nil {
		return t.CallWith(callee, args, kwargs)
	}
	if name := overloadedName(callee); name != "" {
		if result := t.Guard(func() Value {
			if result, ok := f.stager.Overload(name, args, kwargs); ok {
				return result
			}
			return nil
		}); result != nil {
			return result
		}
	}
	return t.CallWith(callee, args, kwargs)
}

// overloadedName returns the name of a builtin that AutoGraph overloads, and otherwise "".
func overloadedName(callee Value) string {
	var name string
	switch callee := callee.(type) {
	case *Builtin:
		name, _ = strings.CutPrefix(callee.Name, "builtins.")
	case *Class:
		name = callee.FullName()
	}
	switch name {
	case "abs", "all", "any", "enumerate", "filter", "float", "int", "len", "map", "print", "range", "sorted", "zip":
		return name
	}
	return ""
}

func (f *frame) keywords(keywords []syntax.Keyword) (kwargs []Kwarg) {
	add := func(name string, value Value) {
		if slices.ContainsFunc(kwargs, func(k Kwarg) bool { return k.Name == name }) {
			Raise(TypeError, "got multiple values for keyword argument '%s'", name)
		}
		kwargs = append(kwargs, Kwarg{name, value})
	}
	for _, keyword := range keywords {
		value := f.eval(keyword.Value)
		if keyword.Name != "" {
			add(keyword.Name, value)
			continue
		}
		f.span = keyword.Value.Where()
		entries, ok := f.t.mappingEntries(value)
		if !ok {
			Raise(TypeError, "argument after ** must be a mapping, not %s", TypeName(value))
		}
		for key, value := range entries.All() {
			name, ok := Unwrap(key).(Str)
			if !ok {
				Raise(TypeError, "keywords must be strings")
			}
			f.t.Step()
			add(string(name), value)
		}
	}
	return kwargs
}

// super is super() without arguments: the class around the method, and the method's first argument.
func (f *frame) super() Value {
	for e := f.env; e != nil && e.outer != nil; e = e.outer {
		if names := e.outer.scope.Names; len(names) == 1 && names[0] == syntax.ClassCell && len(e.vars) > 0 {
			if class, ok := e.outer.vars[0].(*Class); ok && e.vars[0] != nil {
				return &super{class, e.vars[0]}
			}
		}
	}
	Raise(RuntimeError, "super(): no arguments")
	return nil
}
