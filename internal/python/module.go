package python

import (
	"slices"
	"strings"
)

// A Module is one run's view of a namespace of a Package, or one of the user's files.
type Module struct {
	Name    string
	globals Dict
	own     bool // it is the script, or was supplied by the Loader
	started bool // its source has begun to run
	// variables names the globals of a library's module that may change, or hold something that may.
	variables []string

	// These describe the user's modules.
	file    string // its absolute path, if it has one
	program *Program
	running bool // its top level has not finished
	open    bool // it imports * from a module whose names we do not all know
}

func (m *Module) isPackage() bool { return m.own && m.globals.Lookup("__path__") != nil }

// ownAttr returns an attribute that one of the user's modules does not hold, or nil.
func (m *Module) ownAttr(t *Thread, name string) Value {
	if strings.HasPrefix(name, "__") {
		return nil
	}
	if fallback := m.globals.Lookup("__getattr__"); fallback != nil {
		return t.Call(fallback, Str(name))
	}
	if m.open {
		return lacking(m.Name+"."+name, m, name)
	}
	return nil
}

func newModule(name string) *Module {
	m := &Module{Name: name}
	m.globals.Put("__name__", Str(name))
	return m
}

// Type implements Value.
func (*Module) Type() *Class { return ModuleType }

// Repr implements HasRepr.
func (m *Module) Repr(*Thread) string { return "<module '" + m.Name + "'>" }

// Attr implements HasAttrs.
func (m *Module) Attr(t *Thread, name string) Value {
	if v := m.globals.Lookup(name); v != nil {
		return v
	}
	if m.own {
		return m.ownAttr(t, name)
	}
	v, absent := t.lookup(m.Name + "." + name)
	switch {
	case absent:
		return nil
	case v == nil:
		return lacking(m.Name+"."+name, m, name)
	}
	m.globals.Put(name, v)
	return v
}

// SetAttr implements HasSetAttr.
func (m *Module) SetAttr(t *Thread, name string, value Value) bool {
	if !m.own && !slices.Contains(m.variables, name) {
		m.variables = append(m.variables, name)
		t.patches++
	}
	m.globals.Put(name, value)
	return true
}

// Import returns the module or definition of a Package that has the given dotted name, or an Unknown.
func (t *Thread) Import(name string) Value {
	v, absent := t.lookup(name)
	switch {
	case absent:
		Raise(ModuleNotFoundError, "No module named '%s'", name)
	case v == nil:
		return lacking(name, nil, "")
	}
	return v
}

// lookup returns what a dotted name stands for, or nil and whether it is known not to exist.
func (t *Thread) lookup(name string) (v Value, absent bool) {
	if t.watching != nil && !t.watching.isLooking {
		return t.watching.lookup(name)
	}
	for _, spelling := range t.Packages.spellings(name, (*Package).load) {
		for _, p := range t.Packages.owners(spelling) {
			lib := p.load()
			if d := lib.definitions[spelling]; d != nil {
				v := t.load(d)
				return v, v == nil
			}
			if lib.modules[spelling] {
				// The module keeps the name that the script used, so that definitions under an alias still
				// override those of its target.
				return t.module(name), false
			}
			parent, last := splitName(spelling)
			if source := lib.sources[parent]; source != nil {
				if v := t.sourceGlobals(parent, source).Lookup(last); v != nil {
					return v, false
				}
			}
		}
	}
	return nil, false
}

func (t *Thread) load(d *definition) Value {
	if d.load == nil {
		return d.value
	}
	if t.loaded[d] == nil {
		t.loaded[d] = d.load(t)
	}
	return t.loaded[d]
}

func (t *Thread) module(name string) *Module {
	if t.modules[name] == nil {
		t.modules[name] = newModule(name)
	}
	return t.modules[name]
}

func (t *Thread) sourceGlobals(name string, source *sourceModule) *Dict {
	m := t.module(name)
	if !m.started {
		m.started = true
		if err := t.runImported(m, source.parse()); err != nil {
			m.started = false
			panic(err)
		}
		m.listVariables()
		t.startedModules++
	}
	return &m.globals
}

// runImported runs the top level of a module. The module's definitions stay known even if the import is in
// code that is only being speculated on.
func (t *Thread) runImported(m *Module, program *Program) error {
	speculations := t.speculations
	t.speculations = 0
	err := t.Try(func() { t.runModule(m, program) })
	t.speculations = speculations
	return err
}

// publicNames returns what "from module import *" binds.
func (t *Thread) publicNames(m *Module) []string {
	var names []string
	if m.own {
		for name := range m.globals.All() {
			names = append(names, t.ToStr(name))
		}
		return names
	}
	for _, spelling := range t.Packages.spellings(m.Name, (*Package).load) {
		for _, name := range t.Packages.namesIn(t.Packages.owners(spelling)) {
			if rest, ok := strings.CutPrefix(name, spelling+"."); ok {
				names = append(names, topModule(rest))
			}
		}
	}
	return slices.Compact(names)
}
