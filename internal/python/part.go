package python

// This file says how a Memo treats each kind of value. A native type that implements none of these interfaces is safe:
// a statement that could reach such a value is never skipped.

import (
	"maps"
	"slices"
	"strings"
)

// A Part is a changeable value, or a Local, that a Memo can copy into another run. It is a pointer to a struct,
// and a copy starts as the zero value of that. A type that embeds a Part beside other fields needs these methods of its own.
type Part interface {
	// Save returns the values that the part holds, and the rest of its state. The state must belong to no run, and must
	// never change; reflect.DeepEqual compares it. It is Unsavable if there is no such state.
	Save(t *Thread) (state any, values []Value)
	// Restore takes over what Save returned. It may keep the slice, and must not look into the values yet.
	Restore(t *Thread, state any, values []Value)
}

// Unsavable is the state of a Part that cannot be copied as it is now.
var Unsavable any = unsavable{}

type unsavable struct{}

// A LargePart shares its content with the Memo, and copies it before it next changes it.
type LargePart interface {
	Part
	SharedBytes() int
	Share()
}

// A Constant is a value that several runs can share while IsConstant is true: it never changes, and belongs to no run.
type Constant interface{ IsConstant() bool }

// A Marker is a Local that cannot be copied. A statement can be kept if it leaves the mark as it was, by ==.
type Marker interface{ Mark() any }

// Save implements Part.
func (l *List) Save(*Thread) (any, []Value) { return l.savedState(), l.Items }

// Restore implements Part.
func (l *List) Restore(_ *Thread, _ any, items []Value) { l.Items = items }

func (u unknownContent) savedState() any {
	if u.unknown != nil {
		return Unsavable
	}
	return nil
}

// flat appends the keys and the values in turn.
func (d *Dict) flat(values []Value) []Value {
	values = slices.Grow(values, 2*d.count)
	for key, value := range d.All() {
		values = append(values, key, value)
	}
	return values
}

func (d *Dict) refill(t *Thread, flat []Value) {
	*d = Dict{}
	for i := 0; i < len(flat); i += 2 {
		d.Set(t, flat[i], flat[i+1])
	}
}

// Save implements Part.
func (d *Dict) Save(*Thread) (any, []Value) { return d.savedState(), d.flat(nil) }

// Restore implements Part.
func (d *Dict) Restore(t *Thread, _ any, flat []Value) { d.refill(t, flat) }

// Save implements Part.
func (s *Set) Save(*Thread) (any, []Value) {
	if s.unknown != nil {
		return Unsavable, nil
	}
	return s.frozen, s.members.flat(nil)
}

// Restore implements Part.
func (s *Set) Restore(t *Thread, frozen any, flat []Value) {
	s.frozen = frozen.(bool)
	s.members.refill(t, flat)
}

// Save implements Part.
func (i *Instance) Save(*Thread) (any, []Value) {
	return i.attrs.savedState(), i.attrs.flat([]Value{i.class, i.Native})
}

// Restore implements Part.
func (i *Instance) Restore(t *Thread, _ any, values []Value) {
	i.class, i.Native = values[0].(*Class), values[1]
	i.attrs.refill(t, values[2:])
}

// Save implements Part. An exception has places in the script.
func (*Exception) Save(*Thread) (any, []Value) { return Unsavable, nil }

// Save implements Part.
func (c *Class) Save(*Thread) (any, []Value) {
	var related []Value
	for _, base := range c.bases {
		related = append(related, base)
	}
	if c.meta != nil {
		related = append(related, c.meta)
	}
	return len(related), c.attrs.flat(related)
}

// Restore implements Part.
func (c *Class) Restore(t *Thread, related any, values []Value) {
	c.attrs.refill(t, values[related.(int):])
}

// Save implements Part.
func (fn *Function) Save(*Thread) (any, []Value) {
	if fn.generator != nil && !fn.generator.finished {
		return Unsavable, nil
	}
	values := append(slices.Clone(fn.defaults), nil)
	if fn.env != nil {
		values[len(fn.defaults)] = fn.env
	}
	return fn.hasRun, fn.attrs.flat(values)
}

// Restore implements Part.
func (fn *Function) Restore(t *Thread, hasRun any, values []Value) {
	fn.hasRun = hasRun.(bool)
	copy(fn.defaults, values)
	fn.attrs.refill(t, values[len(fn.defaults)+1:])
}

// Type makes an env a Value, so that a Function can list it. No script sees one.
func (*env) Type() *Class { return ObjectType }

func (e *env) Save(*Thread) (any, []Value) {
	if e.outer == nil {
		return nil, e.vars
	}
	return nil, append(slices.Clone(e.vars), e.outer)
}

func (e *env) Restore(_ *Thread, _ any, values []Value) { copy(e.vars, values) }

// Save implements Part. Of a library's module it gives the variables: the rest is only a cache of definitions.
func (m *Module) Save(*Thread) (any, []Value) {
	if m.own {
		return m.open, m.globals.flat(nil)
	}
	values := make([]Value, len(m.variables))
	for i, name := range m.variables {
		values[i] = m.globals.Lookup(name)
	}
	return nil, values
}

// Restore implements Part.
func (m *Module) Restore(t *Thread, open any, values []Value) {
	if m.own {
		m.open = open.(bool)
		m.globals.refill(t, values)
		return
	}
	for i, value := range values {
		if value == nil {
			m.globals.remove(m.variables[i])
		} else {
			m.globals.Put(m.variables[i], value)
		}
	}
}

// listVariables notes what the source of a library's module has defined, other than plain functions and other modules.
func (m *Module) listVariables() {
	for name, value := range m.globals.All() {
		fn, isFunction := value.(*Function)
		if text, ok := name.(Str); ok && !is[*Module](value) && (!isFunction || fn.env != nil) {
			m.variables = append(m.variables, string(text))
		}
	}
}

// Save implements Part.
func (c *Counter) Save(*Thread) (any, []Value) { return c.count, nil }

// Restore implements Part.
func (c *Counter) Restore(_ *Thread, count any, _ []Value) { c.count = count.(uint64) }

func (a *assumptions) Mark() any { return len(a.firstUse) }

// Mark leaves out the instances, which an effect keeps by itself.
func (d *definitions) Mark() any { return [2]int{len(d.functions), len(d.locals)} }

// HasOwnModules reports whether the script has imported any of the user's modules.
func (t *Thread) HasOwnModules() bool { return len(t.own) > 0 }

// libraryModules returns the modules of libraries that have variables, by name.
func (t *Thread) libraryModules() []*Module {
	modules := slices.DeleteFunc(slices.Collect(maps.Values(t.modules)), func(m *Module) bool { return m.variables == nil })
	slices.SortFunc(modules, func(a, b *Module) int { return strings.Compare(a.Name, b.Name) })
	return modules
}
