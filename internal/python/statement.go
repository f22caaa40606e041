package python

import (
	"cmp"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// A flow says how a statement ended.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
)

// block runs statements until one jumps.
func (f *frame) block(body []syntax.Stmt) (ended flow) {
	t := f.t
	isOutermost := t.outermost == nil
	if isOutermost {
		defer func() { t.outermost = nil }()
	}
	mayReuse := t.memo != nil && t.watching == nil && f.env == nil && f.module == t.main
	for _, s := range body {
		if isOutermost {
			t.outermost = s
			t.eldest, t.leader = min(t.eldest, t.spent()), nil // Getting to the next statement is progress.
		}
		before, started := t.place, t.spent()
		err := t.catch(func() {
			if mayReuse && t.statements[s] {
				ended = f.execOrReuse(s)
			} else {
				ended = f.exec(s)
			}
		})
		if err != nil {
			ended = f.giveUp(s, before, started, f.excused(err, before))
		}
		if ended != onward {
			break
		}
	}
	return ended
}

func (f *frame) exec(statement syntax.Stmt) flow {
	if span := statement.Where(); span != (source.Span{}) {
		f.span = span
	}
	f.t.Step()
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		value := f.eval(s.Value)
		f.report(s, "", value)
		if f.name == "<module>" && f.module == f.t.main && f.t.OnBareValue != nil {
			f.t.OnBareValue(value)
		}
	case *syntax.Assign:
		value := f.eval(s.Value)
		for _, target := range s.Targets {
			f.assign(s, target, value)
		}
	case *syntax.AugAssign:
		f.augment(s)
	case *syntax.AnnAssign:
		f.annotate(s)
	case *syntax.Return:
		f.result = f.evalOrNone(s.Value)
		f.report(s, "return", f.result)
		return returning
	case *syntax.Break:
		return breaking
	case *syntax.Continue:
		return continuing
	case *syntax.If:
		return f.ifStatement(s)
	case *syntax.While:
		return f.while(s)
	case *syntax.For:
		return f.forStatement(s)
	case *syntax.Try:
		return f.try(s)
	case *syntax.With:
		return f.with(s)
	case *syntax.Match:
		return f.match(s)
	case *syntax.Raise:
		f.raise(s)
	case *syntax.Assert:
		f.assert(s)
	case *syntax.Delete:
		syntax.Targets(s, f.delete)
	case *syntax.Import:
		f.importStatement(s)
	case *syntax.FunctionDef:
		f.define(s.Name, s.Decorators, func() Value { return f.noteDefinition(f.function(s.Func)) })
	case *syntax.ClassDef:
		f.define(s.Name, s.Decorators, func() Value { return f.class(s) })
	case *syntax.TypeAlias:
		f.store(s.Name, Str(f.file.Text(s.Value)))
	}
	return onward
}

// annotate keeps a class's annotations as text, as under "from __future__ import annotations".
func (f *frame) annotate(s *syntax.AnnAssign) {
	if s.Value != nil {
		f.assign(s, s.Target, f.eval(s.Value))
	}
	name, ok := s.Target.(*syntax.Name)
	if !ok || f.namespace == nil {
		return
	}
	annotations, ok := f.namespace.Lookup("__annotations__").(*Dict)
	if !ok {
		annotations = NewDict()
		f.namespace.Put("__annotations__", annotations)
	}
	annotations.Put(name.ID, Str(f.file.Text(s.Annotation)))
}

func (f *frame) define(name *syntax.Name, decorators []syntax.Expr, build func() Value) {
	functions := f.items(decorators)
	value := build()
	for i := len(functions) - 1; i >= 0; i-- {
		f.span = decorators[i].Where()
		value = f.t.Call(functions[i], value)
	}
	f.store(name, value)
}

func (f *frame) ifStatement(s *syntax.If) flow {
	cond := f.eval(s.Test)
	f.approachExit(s, cond)
	f.begin(s, s.Test.Where(), cond, nil)
	f.latestIf = s
	if f.staged(cond) {
		f.stageIf(s, cond)
		return onward
	}
	truth, u := f.decided(s, cond)
	switch {
	case u != nil:
		f.speculate(s, u, s.Body, s.Else)
		return onward
	case truth:
		return f.block(s.Body)
	}
	return f.block(s.Else)
}

func (f *frame) while(s *syntax.While) flow {
	first, staged := true, false
	t, outer, outerClosed := f.t, f.running, f.t.closedLoop
	running, pace := &runningLoop{born: t.spent()}, t.NewPace(MayNotEnd)
	// One turn of such a loop may take minutes, so it is checked on the way too.
	if outerClosed == nil && f.generator == nil && t.hasNoExit(s) {
		t.closedLoop = &Pace{length: MayNotEnd, turns: 2, born: running.born, checked: running.born, heap: t.heap}
	}
	f.running = running
	defer func() { f.running = outer }()
	ended := f.loop(s, s.Body, s.Else, nil, func() (bool, *Unknown) {
		cond := f.eval(s.Test)
		f.span = s.Test.Where()
		f.approach(running, s.Test, cond)
		t.Turn(&pace)
		if f.staged(cond) {
			staged = first
			if staged {
				return false, nil
			}
			f.rejectLateStaging(cond, "The condition of while loop started as non-Tensor, then changed to Tensor. "+
				"This may happen either because variables changed type, or when a break or return statement "+
				"inside the loop depends on a Tensor condition.")
		}
		first = false
		return f.t.test(cond)
	})
	t.closedLoop = outerClosed
	if staged {
		f.stageWhile(s)
	}
	return ended
}

func (f *frame) forStatement(s *syntax.For) flow {
	t := f.t
	iterable := f.eval(s.Iter)
	f.begin(s, s.Iter.Where(), iterable, nil)
	if f.staged(iterable) {
		f.stageFor(s, iterable)
		return onward
	}
	source := t.Guard(func() Value { return t.Iter(iterable) })
	outer, running := f.running, &runningLoop{born: t.spent()}
	f.running = running
	defer func() { f.running = outer }()
	return f.loop(s, s.Body, s.Else, s.Target, func() (more bool, u *Unknown) {
		if u, ok := source.(*Unknown); ok {
			return false, u
		}
		if s.Test != nil {
			cond := f.eval(s.Test)
			if f.staged(cond) {
				f.rejectLateStaging(cond, "break and return statements which depend on a TF condition are not "+
					"supported in Python for loops. Did you intend to make it a TF loop?")
			}
			more, u = t.test(cond)
			if !more {
				return false, u
			}
		}
		f.begin(s, s.Iter.Where(), iterable, nil)
		var item Value
		if gap := t.Guard(func() Value {
			item, more = t.nextFor(running.born, source.(Iterator))
			return nil
		}); gap != nil {
			return false, gap.(*Unknown)
		}
		if more {
			f.assign(nil, s.Target, item)
		}
		return more, nil
	})
}

// loop runs body while advance says so. Once it is unknown whether the loop goes on, the body
// runs one last time, speculatively, with an unknown target.
func (f *frame) loop(s syntax.Stmt, body, orElse []syntax.Stmt, target syntax.Expr, advance func() (bool, *Unknown)) flow {
	outer := f.jump
	f.jump = nil
	leftOutBefore := f.t.leftOut.calls
	for {
		f.t.Step()
		more, u := advance()
		ended := onward
		if more {
			ended = f.block(body)
			// One iteration is enough for a rehearsal (see abandon.go) to find what the loop changes.
			u = cmp.Or(f.jump, f.t.rehearsal)
			if u == nil && (ended == onward || ended == continuing) {
				u = f.t.leftOut.restOfLoop(leftOutBefore)
			}
		}
		if u == nil && more && (ended == onward || ended == continuing) {
			continue
		}
		f.jump = outer
		switch {
		case u != nil:
			if outer == nil && f.exit == nil {
				f.settle()
			}
			if target != nil {
				f.t.explore(u, func() { f.assign(nil, target, u) })
			}
			f.speculate(s, u, body, orElse)
		case !more:
			return f.block(orElse)
		case ended == returning:
			return returning
		}
		return onward
	}
}

func (f *frame) assert(s *syntax.Assert) {
	cond := f.eval(s.Test)
	f.span = s.Span
	if truth, u := f.t.test(cond); truth || u != nil {
		return
	}
	var args []Value
	if s.Message != nil {
		args = append(args, f.eval(s.Message))
	}
	f.beginFailing(s, s.Test)
	panic(f.t.exceptionOf(AssertionError, args...))
}
