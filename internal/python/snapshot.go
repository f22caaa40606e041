package python

// This file lists the objects that a statement could change: those that its globals lead to, those that libraries
// hold, and the Locals.

import (
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// maxReached and maxNesting end the walk through values that repeat or nest without bound.
const (
	maxReached = 1 << 26
	maxNesting = 32
)

// reflective lists the names through which code can reach variables that it does not name.
var reflective = strings.Fields("globals locals eval exec modules __main__")

// A snapshot is the state of the objects that a statement can reach, before it runs.
type snapshot struct {
	t     *Thread
	parts []savedPart
	index map[Part]int
	// signature sums up the types, numbers and texts that were reached. It differs between runs if the script has read the clock.
	signature uint64
	isRefused bool

	// copied, if set, says which parts' values are needed later. By default all are.
	copied func(index int) bool
	// inLibrary is set while only libraries hold the values. Their functions are then taken to have no state.
	inLibrary bool
	walked    int // how many of the parts have had their values reached
	reached   int
	opened    map[*Module]bool // the user's modules all of whose globals are reached

	// These are for finding out afterwards what the statement did.
	mark        threadMark
	from        checkpoint // where a later run can take over
	checkpoints int
	files       sandbox.Mark
	used        map[any]bool
	imported    int
	instances   map[*Class]*Instance
	lookups     []string
	isLooking   bool
}

type savedPart struct {
	part   Part
	state  any
	values []Value
}

// threadMark is what a statement that is kept must leave as it was.
type threadMark struct {
	gaps, patches, callbacks, leftOut, generators, modules, abandoned int
	stdout                                                            io.Writer
}

func (t *Thread) mark() threadMark {
	return threadMark{t.gaps, t.patches, t.callbacks, t.leftOut.calls, len(t.generators), len(t.own), len(t.abandoned), t.Stdout}
}

func takeSnapshot(t *Thread, statement syntax.Stmt, copied func(index int) bool) *snapshot {
	s := &snapshot{
		t: t, copied: copied, index: map[Part]int{}, opened: map[*Module]bool{},
		mark: t.mark(), files: t.Files.Mark(), imported: t.imported.count,
		from: checkpoint{marks: map[any]any{}, spent: t.spent()}, used: map[any]bool{},
		instances: maps.Clone(Local[definitions](t).instances),
	}
	s.addLibraries()
	for _, key := range slices.SortedFunc(maps.Keys(t.locals), compareTypes) {
		if part, ok := t.locals[key].(Part); ok {
			s.add(part)
		} else {
			s.from.marks[key] = markOf(t.locals[key])
		}
	}
	s.add(t.main)
	s.reachNames(statement, t.main)
	s.walk()
	return s
}

func compareTypes(a, b any) int {
	name := func(key any) string { return reflect.TypeOf(key).Elem().PkgPath() + reflect.TypeOf(key).String() }
	return strings.Compare(name(a), name(b))
}

// addLibraries adds what libraries hold, unless it is listed already.
func (s *snapshot) addLibraries() {
	s.inLibrary = true
	if s.t.searchPath != nil {
		s.add(s.t.searchPath)
	}
	for _, m := range s.t.libraryModules() {
		s.add(m)
	}
	s.walk()
	s.inLibrary = false
}

// lookup is Thread.lookup while the statement runs. A library that this loads is listed as it is before any use.
func (s *snapshot) lookup(name string) (v Value, absent bool) {
	s.isLooking = true
	defer func() { s.isLooking = false }()
	loads := s.t.loads()
	v, absent = s.t.lookup(name)
	if s.t.loads() != loads {
		s.lookups = append(s.lookups, name)
		s.addLibraries()
	}
	return v, absent
}

// loads counts the modules and definitions that have been loaded.
func (t *Thread) loads() int { return t.startedModules + len(t.loaded) }

func (s *snapshot) add(part Part) {
	if _, isListed := s.index[part]; isListed {
		return
	}
	state, values := part.Save(s.t)
	s.isRefused = s.isRefused || state == Unsavable
	s.index[part] = len(s.parts)
	s.parts = append(s.parts, savedPart{part, state, values})
	s.mix(uint64(len(reflect.TypeOf(part).String())))
}

func (s *snapshot) mix(n uint64) { s.signature = (s.signature ^ n) * 0x100000001b3 }

// walk reaches the values of the parts that were added, and of those that they lead to.
func (s *snapshot) walk() {
	for ; s.walked < len(s.parts) && !s.isRefused; s.walked++ {
		saved := s.parts[s.walked]
		if s.copied == nil || s.copied(s.walked) {
			s.parts[s.walked].values = slices.Clone(saved.values)
		}
		// Of the user's globals, code reaches only those that it names.
		if m, isModule := saved.part.(*Module); isModule && m.own {
			continue
		}
		s.reachAll(saved.values, 0)
		if fn, isFunction := saved.part.(*Function); isFunction && !fn.hidden {
			s.add(fn.module)
			for _, statement := range fn.def.Body {
				s.reachNames(statement, fn.module)
			}
		}
	}
}

func (s *snapshot) reachNames(code syntax.Stmt, m *Module) {
	syntax.Walk(code, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Name:
			s.isRefused = s.isRefused || slices.Contains(reflective, n.ID)
			if n.Binding.Kind != syntax.Slot {
				s.reach(m.globals.Lookup(n.ID), 0)
			}
		case *syntax.Attribute:
			s.isRefused = s.isRefused || n.Name == "modules"
		case *syntax.Import:
			for _, own := range s.t.own {
				s.reach(own, 0)
			}
		}
		return !s.isRefused
	})
}

func (s *snapshot) reachAll(values []Value, depth int) {
	s.reached += len(values)
	s.isRefused = s.isRefused || s.reached > maxReached || depth > maxNesting
	for _, value := range values {
		if n, isInt := value.(Int); isInt {
			s.mix(uint64(n))
		} else if !s.isRefused {
			s.reach(value, depth)
		}
	}
}

func (s *snapshot) reach(value Value, depth int) {
	switch v := value.(type) {
	case Int:
		s.mix(uint64(v))
	case Float:
		s.mix(math.Float64bits(float64(v)))
	case Str:
		s.mix(uint64(pytext.Hash(string(v))))
	case Tuple:
		s.reachAll(v, depth+1)
	case *Method:
		s.reachAll([]Value{v.Func, v.Self}, depth+1)
	case *property:
		s.reachAll([]Value{v.get, v.set, v.del}, depth+1)
	case *classMethod:
		s.reach(v.function, depth+1)
	case *staticMethod:
		s.reach(v.function, depth+1)
	case classCell:
		s.add(v.env)
	case *Module:
		s.reachModule(v, depth)
	case *Function:
		if !v.hidden || v.env != nil {
			s.add(v)
		}
	default:
		s.reachNative(value)
	}
}

func (s *snapshot) reachModule(m *Module, depth int) {
	if m.own && !s.opened[m] {
		s.opened[m] = true
		s.add(m)
		s.reachAll(m.globals.flat(nil), depth+1)
	}
}

func (s *snapshot) reachNative(value Value) {
	if isConstant(value) {
		return
	}
	if part, ok := value.(Part); ok {
		s.add(part)
		return
	}
	_, isCallable := value.(Callable)
	isStateless := s.inLibrary && (isCallable || is[*Unknown](value))
	s.isRefused = s.isRefused || !isStateless
}

// isConstant reports whether runs can share a value that holds no other.
func isConstant(value Value) bool {
	switch v := value.(type) {
	case nil, Int, Str, Float, Bool, Bytes, BigInt, Complex, Range, *singleton:
		return true
	case *Class:
		return !v.scripted
	case *Builtin:
		return v.isDefinition || v.owner != nil
	case *Slice:
		return isConstant(v.Start) && isConstant(v.Stop) && isConstant(v.Step)
	case typeUnion:
		return !slices.ContainsFunc(v, func(member Value) bool { return !isConstant(member) })
	case Constant:
		return v.IsConstant()
	}
	return false
}

// inUse is the mark of a Local that is not the zero value, and whose changes cannot be told.
type inUse struct{}

// markOf returns something by which a change of a Local that is no Part shows.
func markOf(local any) any {
	value := reflect.ValueOf(local).Elem()
	if marker, ok := local.(Marker); ok {
		return marker.Mark()
	}
	if value.IsZero() {
		return nil
	}
	if holdsNoReference(value.Type()) {
		return value.Interface()
	}
	return inUse{}
}

func holdsNoReference(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
	}
	for field := range t.Fields() {
		if !holdsNoReference(field.Type) {
			return false
		}
	}
	return true
}
