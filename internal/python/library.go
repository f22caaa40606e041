package python

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Library holds the definitions of one Package by dotted name. The package's modules are derived from those
// names. A later definition of a name replaces an earlier one.
type Library struct {
	*registry
	middleware   []Middleware
	takesUnknown bool
}

type registry struct {
	topModules  []string // those in which names may be defined
	definitions map[string]*definition
	aliases     map[string]string
	modules     map[string]bool
	sources     map[string]*sourceModule
	forwards    map[string]forward
}

// A definition is a shared value, a value made once in each run, or (with neither) a name that
// is known not to exist.
type definition struct {
	value Value
	load  func(*Thread) Value
}

// A sourceModule is a module written in Python.
type sourceModule struct{ parse func() *Program }

// A Middleware wraps the calls of a group of definitions, after their arguments are bound.
type Middleware func(c *Call, next Func) Value

func newLibrary(topModules []string) *Library {
	return &Library{registry: &registry{
		topModules:  topModules,
		definitions: map[string]*definition{},
		aliases:     map[string]string{},
		modules:     map[string]bool{},
		sources:     map[string]*sourceModule{},
		forwards:    map[string]forward{},
	}}
}

// clone returns a copy to which definitions can be added while other threads read the original.
func (l *Library) clone() *Library {
	return &Library{registry: &registry{
		topModules:  l.topModules,
		definitions: maps.Clone(l.definitions),
		aliases:     maps.Clone(l.aliases),
		modules:     maps.Clone(l.modules),
		sources:     maps.Clone(l.sources),
		forwards:    maps.Clone(l.forwards),
	}}
}

// With returns a view of the library whose Def wraps each function in the middleware.
func (l *Library) With(middleware Middleware) *Library {
	view := *l
	view.middleware = append(slices.Clip(l.middleware), middleware)
	return &view
}

// TakingUnknown returns a view of the library whose Def applies Builtin.TakesUnknown.
func (l *Library) TakingUnknown() *Library {
	view := *l
	view.takesUnknown = true
	return &view
}

// Def defines a function by its dotted name and Python signature, as in
// "tensorflow.reshape(tensor, shape, name=None)". A default is a literal, or the dotted name of
// something in the library.
func (l *Library) Def(signature string, fn Func) *Builtin {
	b := NewBuiltin(signature, wrap(fn, l.middleware))
	b.takesUnknown = l.takesUnknown
	b.isDefinition = true
	l.Const(b.Name, b)
	return b
}

func wrap(fn Func, middleware []Middleware) Func {
	for _, outer := range slices.Backward(middleware) {
		next := fn
		fn = func(c *Call) Value { return outer(c, next) }
	}
	return fn
}

// Const defines a value that all runs share, and that they must not be able to change.
func (l *Library) Const(name string, value Value) { l.define(name, &definition{value: value}) }

// Lazy defines a value that each run makes when it first reads it.
func (l *Library) Lazy(name string, load func(*Thread) Value) {
	l.define(name, &definition{load: load})
}

// Class defines a native class under the dotted name that NewClass was given, and returns it.
func (l *Library) Class(class *Class) *Class {
	l.Const(class.Module+"."+class.Name, class)
	return class
}

// Absent records names that the real library does not have. Reading one raises AttributeError, whereas any
// other undefined name is assumed to exist and is reported as unsupported.
func (l *Library) Absent(names ...string) {
	for _, name := range names {
		l.define(name, &definition{})
	}
}

// Lacks records names that the real library has and we do not, where an alias would otherwise
// lead to a name that is Absent.
func (l *Library) Lacks(names ...string) {
	for _, name := range names {
		l.Const(name, lacking(name, nil, ""))
	}
}

// Alias makes name stand for target, which is a definition or a whole namespace and need not be
// defined yet. What is defined under name itself overrides the target's.
func (l *Library) Alias(name, target string) {
	l.aliases[name] = target
	l.addParents(name)
}

func (l *Library) addSource(module, text string) {
	l.sources[module] = &sourceModule{sync.OnceValue(func() *Program {
		program, err := Parse(text)
		if err != nil {
			panic(err)
		}
		return program
	})}
	l.addParents(module + ".")
}

func (l *Library) define(name string, d *definition) {
	l.definitions[name] = d
	l.addParents(name)
}

func (l *Library) addParents(name string) {
	if !slices.Contains(l.topModules, topModule(name)) {
		// No import could ever find this name.
		panic("python: " + name + " is outside the Modules of its Package")
	}
	for parent, _ := splitName(name); parent != "" && !l.modules[parent]; parent, _ = splitName(parent) {
		l.modules[parent] = true
	}
}

// splitName cuts a dotted name at its last dot.
func splitName(name string) (parent, last string) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], name[i+1:]
}

// topModule returns a dotted name up to its first dot.
func topModule(name string) string {
	top, _, _ := strings.Cut(name, ".")
	return top
}

// provides reports whether the library has a working definition of exactly this name.
func (l *Library) provides(name string) bool {
	if d := l.definitions[name]; d != nil {
		return d.value != nil && !is[*Unknown](d.value) || d.load != nil
	}
	module, last := splitName(name)
	source := l.sources[module]
	return source != nil && slices.Contains(source.parse().definedNames(), last)
}
