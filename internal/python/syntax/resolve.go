package syntax

import (
	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// maxTreeDepth bounds chains such as a+b+c+..., over which all later stages recurse. A browser
// worker's stack does not hold many more levels.
const maxTreeDepth = 250

// ClassCell is the one slot of a class body's scope.
const ClassCell = "__class__"

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	functionScope
	classScope
	comprehensionScope
)

// A scopeBuilder gathers the variables of a Scope.
type scopeBuilder struct {
	*Scope
	kind     scopeKind
	parent   *scopeBuilder
	function *Function
	slots    map[string]int
	declared map[string]*Declare
	loops    int
}

// A resolver records each use of a name with its scope, and binds them all once every scope's
// variables are known.
type resolver struct {
	scope *scopeBuilder
	uses  []use
	depth int
}

type use struct {
	name  *Name
	scope *scopeBuilder
}

func resolve(file *File) {
	r := &resolver{}
	r.within(moduleScope, func() { r.all(file.Body...) })
	for _, u := range r.uses {
		u.name.Binding = u.scope.lookup(u.name.ID)
		u.name.hash = pytext.Hash(u.name.ID)
	}
}

func (r *resolver) within(kind scopeKind, f func()) *Scope {
	s := &scopeBuilder{Scope: &Scope{}, kind: kind, parent: r.scope, slots: map[string]int{}}
	r.scope = s
	f()
	r.scope = s.parent
	return s.Scope
}

func (s *scopeBuilder) bind(name string) {
	if _, bound := s.slots[name]; bound || s.declared[name] != nil {
		return
	}
	s.slots[name] = len(s.Names)
	if s.kind != classScope {
		s.Names = append(s.Names, name)
	}
}

func (s *scopeBuilder) lookup(name string) Binding {
	var nonlocal *Declare
	for depth := 0; s.kind != moduleScope; depth, s = depth+1, s.parent {
		if s.kind == classScope && depth > 0 {
			if name == ClassCell {
				return Binding{Slot, depth, 0}
			}
			continue
		}
		index, bound := s.slots[name]
		switch declared := s.declared[name]; {
		case declared != nil && declared.Global:
			return Binding{}
		case declared != nil:
			nonlocal = declared
		case bound && s.kind == classScope:
			return Binding{Kind: ClassVariable}
		case bound:
			return Binding{Slot, depth, index}
		}
	}
	if nonlocal != nil {
		fail(nonlocal, "no binding for nonlocal '%s' found", name)
	}
	return Binding{}
}

func (r *resolver) all(nodes ...Node) { visitor(r.visit).each(nodes...) }

func (r *resolver) bindTargets(node Node, scope *scopeBuilder) {
	Targets(node, func(target Expr) {
		if name, ok := target.(*Name); ok {
			scope.bind(name.ID)
		}
	})
}

func (r *resolver) visit(node Node) {
	r.depth++
	if r.depth > maxTreeDepth {
		fail(node, "too deeply nested: the limit is %d levels", maxTreeDepth)
	}
	r.check(node)
	switch n := node.(type) {
	case *Name:
		r.uses = append(r.uses, use{n, r.scope})
	case *Lambda:
		r.function(n.Func)
	case *FunctionDef:
		r.bindTargets(n, r.scope)
		r.all(n.Name)
		r.all(n.Decorators...)
		r.function(n.Func)
	case *ClassDef:
		r.class(n)
	case *Comprehension:
		r.comprehension(n)
	case *Walrus:
		scope := r.scope
		for scope.kind == comprehensionScope {
			scope = scope.parent
		}
		r.bindTargets(n, scope)
		Children(n, r.visit)
	case *While:
		r.all(n.Test)
		r.loop(n.Body, n.Else)
	case *For:
		r.bindTargets(n, r.scope)
		r.all(n.Iter, n.Target)
		r.loop(n.Body, n.Else)
	case *Declare:
		r.declare(n)
	default:
		r.bindTargets(n, r.scope)
		Children(n, r.visit)
	}
	r.depth--
}

// check rejects what cannot stand where it does.
func (r *resolver) check(node Node) {
	switch s := r.scope; node.(type) {
	case *Return:
		if s.function == nil {
			fail(node, "'return' outside function")
		}
	case *Yield:
		if s.function == nil {
			fail(node, "'yield' outside function")
		}
		s.function.Generator = true
	case *Break:
		if s.loops == 0 {
			fail(node, "'break' outside loop")
		}
	case *Continue:
		if s.loops == 0 {
			fail(node, "'continue' not properly in loop")
		}
	}
}

func (r *resolver) loop(body, orElse []Stmt) {
	r.scope.loops++
	r.all(body...)
	r.scope.loops--
	r.all(orElse...)
}

func (r *resolver) declare(d *Declare) {
	s := r.scope
	if s.kind == moduleScope && !d.Global {
		fail(d, "nonlocal declaration not allowed at module level")
	}
	if s.declared == nil {
		s.declared = map[string]*Declare{}
	}
	for _, name := range d.Names {
		s.declared[name] = d
		r.uses = append(r.uses, use{&Name{ID: name}, s})
	}
}

func (r *resolver) function(f *Function) {
	for _, param := range f.Params {
		r.all(param.Default)
	}
	f.Scope = r.within(functionScope, func() {
		r.scope.function = f
		for i, param := range f.Params {
			r.scope.bind(param.Name)
			if len(r.scope.Names) <= i {
				fail(param, "duplicate argument '%s' in function definition", param.Name)
			}
		}
		r.all(f.Body...)
	})
}

func (r *resolver) class(c *ClassDef) {
	r.bindTargets(c, r.scope)
	r.all(c.Name)
	r.all(c.Decorators...)
	r.all(c.Bases...)
	visitor(r.visit).keywords(c.Keywords)
	c.Scope = r.within(classScope, func() { r.all(c.Body...) })
	c.Scope.Names = []string{ClassCell}
}

// comprehension resolves all but the first iterable in a scope of its own.
func (r *resolver) comprehension(c *Comprehension) {
	first := c.Clauses[0].Iter
	r.visit(first)
	c.Scope = r.within(comprehensionScope, func() {
		r.bindTargets(c, r.scope)
		Children(c, func(child Node) {
			if child != first {
				r.visit(child)
			}
		})
	})
}
