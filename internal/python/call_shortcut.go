package python

// dict.get and list.append are the commonest calls in the inner loops of scripts. Where nothing observes
// them, they are made here without allocating a method, a list of arguments and a Call.

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

func (f *frame) isShortcut(e *syntax.Call, name string, object Value) bool {
	mostArgs := 0
	switch {
	case name == "get" && is[*Dict](object):
		mostArgs = 2
	case name == "append" && is[*List](object):
		mostArgs = 1
	}
	if len(e.Args) == 0 || len(e.Args) > mostArgs || len(e.Keywords) > 0 {
		return false
	}
	isStarred := func(arg syntax.Expr) bool {
		_, ok := arg.(*syntax.Starred)
		return ok
	}
	t := f.t
	return t.Stager == nil && t.speculations == 0 && !t.Filler.MakesUpData() && !slices.ContainsFunc(e.Args, isStarred)
}

// callShortcut falls back on the ordinary call for whatever might fail or is unknown.
func (f *frame) callShortcut(e *syntax.Call, method *syntax.Attribute, object Value) Value {
	t := f.t
	args := [2]Value{None, None}
	if u := t.Guard(func() Value {
		for i, arg := range e.Args {
			args[i] = f.eval(arg)
		}
		return nil
	}); u != nil {
		return u
	}
	f.span = e.Span
	t.Step()
	switch object := object.(type) {
	case *Dict:
		if object.unknown == nil && (is[Str](args[0]) || is[Int](args[0])) {
			if value := object.Get(t, args[0]); value != nil {
				return value
			}
			return args[1]
		}
	case *List:
		if object.unknown == nil && !is[*Unknown](args[0]) && !is[*List](args[0]) {
			t.reserveGrowth(len(object.Items), 1)
			object.Items = append(object.Items, args[0])
			return None
		}
	}
	return f.callEvaluated(e, f.attribute(method, object), slices.Clone(args[:len(e.Args)]), nil)
}
