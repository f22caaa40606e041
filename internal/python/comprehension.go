package python

import "github.com/tensorloupe/tensorloupe/internal/python/syntax"

// A clauseWalker steps through the bindings that a comprehension's clauses make. It needs no
// goroutine, so an unfinished generator expression costs nothing.
type clauseWalker struct {
	*frame
	*syntax.Comprehension
	iterators []Iterator // of the clauses that have been entered
	unknown   *Unknown   // the first clause's iterable, if that is unknown
}

var comprehensionNames = [...]string{"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}

func (f *frame) comprehension(e *syntax.Comprehension) Value {
	t := f.t
	iterable := f.eval(e.Clauses[0].Iter)
	f.span = e.Span
	w := &clauseWalker{frame: f.child(comprehensionNames[e.Kind], e.Scope), Comprehension: e}
	w.stager = f.stager
	first := t.Guard(func() Value { return t.Iter(iterable) })
	if u, ok := first.(*Unknown); ok {
		// As with a loop, the code is checked on one unknown item.
		w.iterators = []Iterator{IterateItems([]Value{u})}
		w.unknown = u
		t.explore(u, func() { w.next() })
		return u
	}
	w.iterators = []Iterator{first.(Iterator)}
	if e.Kind == syntax.GeneratorExpression {
		return newIteratorOf(GeneratorType, w.next)
	}
	items := t.Collect(NewIterator(w.next))
	switch e.Kind {
	case syntax.SetComprehension:
		return NewSet(t, items...)
	case syntax.DictComprehension:
		d := NewDict()
		for _, item := range items {
			pair := item.(Tuple)
			d.Set(t, pair[0], pair[1])
		}
		return d
	default:
		return NewList(items...)
	}
}

// next returns the next item; for a dict, a pair.
func (w *clauseWalker) next() (item Value, ok bool) {
	w.push()
	ok = w.advance()
	if ok && w.Key != nil {
		item = Tuple{w.eval(w.Key), w.eval(w.Value)}
	} else if ok {
		item = w.eval(w.Value)
	}
	w.pop()
	return item, ok
}

func (w *clauseWalker) advance() bool {
	for len(w.iterators) > 0 {
		w.t.Step()
		last := len(w.iterators) - 1
		clause := &w.Clauses[last]
		item, ok := w.iterators[last].Next(w.t)
		if !ok {
			w.iterators = w.iterators[:last]
			continue
		}
		w.assign(nil, clause.Target, item)
		if !w.accepts(clause) {
			continue
		}
		if last+1 == len(w.Clauses) {
			return true
		}
		w.iterators = append(w.iterators, w.t.Iter(w.eval(w.Clauses[last+1].Iter)))
	}
	return false
}

func (w *clauseWalker) accepts(clause *syntax.Clause) bool {
	for _, condition := range clause.Conditions {
		value := w.eval(condition)
		w.span = condition.Where()
		if w.unknown == nil && !w.t.Truth(value) {
			return false
		}
	}
	return true
}
