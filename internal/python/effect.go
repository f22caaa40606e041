package python

// This file works out what a statement has changed, in a form that belongs to no run, and does the same in another run.

import (
	"math"
	"reflect"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// An effect is all that a statement did. It never changes once a Memo has it.
type effect struct {
	// lookups load the libraries that the statement loaded. After that the snapshot has so many parts, and this signature.
	lookups   []string
	parts     int
	signature uint64
	// checkpoint is how far the statement has to be repeated.
	checkpoint int

	changed   map[int]keptPart // by their place in the snapshot
	made      []keptPart       // their places follow those of the snapshot
	locals    map[any]Value    // the new ones, by key
	instances []Value          // each class, followed by its latest instance
	imported  []Value          // the new names and modules of sys.modules
	files     *sandbox.Changes
	steps     int64

	bytes int
	large []LargePart // of the run that did the work, until they are shared
}

type keptPart struct {
	kind   reflect.Type
	state  any
	values []Value
	isFlat bool // all the values are constants
}

// These stand for the values that belong to a run.
type (
	unchanged struct{} // the value that was at the same position before
	partAt    int
	libraryOf string
	tupleOf   []Value
)

func (unchanged) Type() *Class { return ObjectType }
func (partAt) Type() *Class    { return ObjectType }
func (libraryOf) Type() *Class { return ObjectType }
func (tupleOf) Type() *Class   { return ObjectType }

// A keeper builds an effect.
type keeper struct {
	*snapshot
	made    *effect
	newOnes []Part
	work    int
}

// effect returns what has changed since the snapshot, or nil if that cannot be done again.
func (s *snapshot) effect() *effect {
	t := s.t
	if s.isRefused || t.mark() != s.mark || !s.leavesLocals() {
		return nil
	}
	k := &keeper{snapshot: s, made: &effect{
		lookups: s.lookups, parts: len(s.parts), signature: s.signature, changed: map[int]keptPart{}, locals: map[any]Value{},
		files: t.Files.Since(s.files), steps: t.spent() - s.from.spent, checkpoint: s.from.number,
	}}
	for i, before := range s.parts {
		state, values := before.part.Save(t)
		if before.differs(state, values) {
			k.made.changed[i] = k.keep(before.part, state, values, before.values)
		}
	}
	k.keepRoots()
	for i := 0; i < len(k.newOnes) && !k.isRefused; i++ {
		state, values := k.newOnes[i].Save(t)
		k.made.made = append(k.made.made, k.keep(k.newOnes[i], state, values, nil))
	}
	if k.isRefused || k.made.files == nil || k.splitsAttributes() {
		return nil
	}
	k.made.bytes += k.made.files.Bytes()
	return k.made
}

// leavesLocals reports whether the Locals that cannot be copied are as they were at the checkpoint.
func (s *snapshot) leavesLocals() bool {
	for key, local := range s.t.locals {
		if _, isPart := local.(Part); isPart {
			continue
		}
		before, existed := s.from.marks[key]
		if !existed {
			before = markOf(reflect.New(reflect.TypeOf(key).Elem()).Interface())
		}
		if now := markOf(local); now != before || now == (inUse{}) && s.used[key] {
			return false
		}
	}
	return true
}

// keepRoots keeps what the thread itself has come to hold.
func (k *keeper) keepRoots() {
	t := k.t
	for key, local := range t.locals {
		if part, isPart := local.(Part); isPart {
			k.made.locals[key] = k.placeOf(part)
		}
	}
	for class, instance := range Local[definitions](t).instances {
		// Only the user's own classes are asked for their latest instance.
		if k.instances[class] != instance && class.scripted && t.modules[class.Module] == nil {
			k.made.instances = append(k.made.instances, k.encode(class, 0), k.encode(instance, 0))
		}
	}
	if t.imported.count < k.imported {
		k.isRefused = true
		return
	}
	for _, value := range t.imported.flat(nil)[2*k.imported:] {
		k.made.imported = append(k.made.imported, k.encode(value, 0))
	}
}

// splitsAttributes reports whether a new dict is the __dict__ of an instance, whose copies would be two dicts.
func (k *keeper) splitsAttributes() bool {
	for part := range k.index {
		if instance, ok := part.(*Instance); ok && k.index[&instance.attrs] >= k.made.parts {
			return true
		}
	}
	return false
}

func isSame(a, b Value) bool {
	switch x := a.(type) {
	case Int:
		y, ok := b.(Int)
		return ok && x == y
	case Float:
		y, ok := b.(Float)
		return ok && math.Float64bits(float64(x)) == math.Float64bits(float64(y))
	case Tuple:
		y, ok := b.(Tuple)
		return ok && len(x) == len(y) && (len(x) == 0 || &x[0] == &y[0])
	case Complex:
		y, ok := b.(Complex)
		return ok && isSame(Float(real(x)), Float(real(y))) && isSame(Float(imag(x)), Float(imag(y)))
	case typeUnion:
		y, ok := b.(typeUnion)
		return ok && isSame(Tuple(x), Tuple(y))
	}
	return a == nil && b == nil || a != nil && reflect.TypeOf(a).Comparable() && a == b
}

func (k *keeper) keep(part Part, state any, values, before []Value) keptPart {
	kept := keptPart{kind: reflect.TypeOf(part).Elem(), state: state, values: slices.Clone(values), isFlat: true}
	k.isRefused = k.isRefused || state == Unsavable || !hasPlainKeys(part)
	k.made.bytes += valueSize * (len(values) + 8)
	for i, value := range values {
		switch {
		case k.isShared(value, 0):
			continue
		case i < len(before) && isSame(value, before[i]):
			kept.values[i] = unchanged{}
		default:
			kept.values[i] = k.encode(value, 0)
		}
		kept.isFlat = false
	}
	if large, ok := part.(LargePart); ok {
		k.made.bytes += large.SharedBytes()
		k.made.large = append(k.made.large, large)
	}
	return kept
}

// hasPlainKeys reports whether a dict or a set can be filled again without running any of the script's code.
func hasPlainKeys(part Part) bool {
	dict, isDict := part.(*Dict)
	if set, isSet := part.(*Set); isSet {
		dict, isDict = &set.members, true
	}
	return !isDict || !slices.ContainsFunc(dict.Keys(), func(key Value) bool { return !new(keeper).isConstantTree(key, 0) })
}

// isShared is isConstantTree for a value that the effect is to hold.
func (k *keeper) isShared(value Value, depth int) bool {
	switch v := value.(type) {
	case Int:
		return true
	case Str:
		k.made.bytes += len(v)
	case Bytes:
		k.made.bytes += len(v)
	}
	return k.isConstantTree(value, depth)
}

// isConstantTree reports whether a value is a constant, or a tuple of such.
func (k *keeper) isConstantTree(value Value, depth int) bool {
	tuple, isTuple := value.(Tuple)
	if !isTuple {
		return isConstant(value)
	}
	k.work += len(tuple)
	if depth > maxNesting || k.work > maxReached {
		return false
	}
	return !slices.ContainsFunc(tuple, func(item Value) bool { return !k.isConstantTree(item, depth+1) })
}

func (k *keeper) encode(value Value, depth int) Value {
	k.isRefused = k.isRefused || depth > maxNesting || k.work > maxReached
	if k.isRefused || k.isShared(value, depth) {
		return value
	}
	if m, isModule := value.(*Module); isModule && !m.own {
		return libraryOf(m.Name)
	}
	switch v := value.(type) {
	case Tuple:
		encoded := make(tupleOf, len(v))
		for i, item := range v {
			encoded[i] = k.encode(item, depth+1)
		}
		return encoded
	case Part:
		return k.placeOf(v)
	}
	k.isRefused = true
	return nil
}

// placeOf returns a part's place, and gives one to a part that the statement has made.
func (k *keeper) placeOf(part Part) partAt {
	if at, isListed := k.index[part]; isListed {
		return partAt(at)
	}
	switch part.(type) {
	case *Function, *Class, *Module, *env: // These hold code, which belongs to one version of the script.
		k.isRefused = true
	}
	k.index[part] = k.made.parts + len(k.newOnes)
	k.newOnes = append(k.newOnes, part)
	return partAt(k.index[part])
}

// share tells the large parts that the Memo holds their content too.
func (e *effect) share() {
	for _, part := range e.large {
		part.Share()
	}
	e.large = nil
}

// apply does what the statement did, and reports whether the run's state allowed that.
func (e *effect) apply(f *frame, statement syntax.Stmt) bool {
	t := f.t
	s := takeSnapshot(t, statement, func(index int) bool {
		_, changes := e.changed[index]
		return changes || e.checkpoint > 0
	})
	for _, name := range e.lookups {
		s.lookup(name)
	}
	if s.isRefused || len(s.parts) != e.parts || s.signature != e.signature {
		return false
	}
	if e.checkpoint > 0 {
		if !f.runToCheckpoint(statement, e.checkpoint) {
			return true
		}
		s.undo(e.changed)
	}
	for _, kept := range e.made {
		s.parts = append(s.parts, savedPart{part: reflect.New(kept.kind).Interface().(Part)})
	}
	// What was built on the way to the checkpoint may hold a Local that is new.
	for key, at := range e.locals {
		if existing, ok := t.locals[key].(Part); ok {
			s.parts[at.(partAt)].part = existing
		}
	}
	for i, kept := range e.made {
		s.restore(s.parts[e.parts+i], kept)
	}
	for i, kept := range e.changed {
		s.restore(s.parts[i], kept)
	}
	e.applyToThread(s)
	return true
}

func (e *effect) applyToThread(s *snapshot) {
	t := s.t
	for key, at := range e.locals {
		t.locals[key] = s.parts[at.(partAt)].part
	}
	known := Local[definitions](t)
	for i := 0; i < len(e.instances); i += 2 {
		if known.instances == nil {
			known.instances = map[*Class]*Instance{}
		}
		known.instances[s.decode(e.instances[i]).(*Class)] = s.decode(e.instances[i+1]).(*Instance)
	}
	for i := 0; i < len(e.imported); i += 2 {
		t.imported.Set(t, e.imported[i], s.decode(e.imported[i+1]))
	}
	t.Files.Apply(e.files)
	t.spentEarlier += e.steps
}

func (s *snapshot) restore(before savedPart, kept keptPart) {
	values := slices.Clone(kept.values)
	for i := 0; i < len(values) && !kept.isFlat; i++ {
		if is[unchanged](values[i]) {
			values[i] = before.values[i]
		} else {
			values[i] = s.decode(values[i])
		}
	}
	before.part.Restore(s.t, kept.state, values)
}

func (s *snapshot) decode(value Value) Value {
	switch v := value.(type) {
	case partAt:
		return s.parts[v].part.(Value)
	case libraryOf:
		return s.t.module(string(v))
	case tupleOf:
		tuple := make(Tuple, len(v))
		for i, item := range v {
			tuple[i] = s.decode(item)
		}
		return tuple
	}
	return value
}
