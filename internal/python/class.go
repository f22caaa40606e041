package python

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// A Class is a Python type: a native one, made by NewClass and shared by runs, or a script's.
type Class struct {
	Name   string
	Module string

	bases, mro []*Class
	attrs      Dict
	meta       *Class   // nil for type
	fields     []string // of a namedtuple
	scripted   bool     // made by a class statement, and so private to its run

	constructor *Builtin
	// immutable marks a native class whose values are made by __new__ rather than __init__.
	immutable  bool
	middleware []Middleware
	lacks      string
	open       bool
	isInstance func(Value) bool
}

func newRootClass() *Class {
	class := &Class{Name: "object", Module: "builtins"}
	class.mro = []*Class{class}
	return class
}

// NewClass returns a native class with a dotted name, as in "tensorflow.TensorShape". Its values
// are of any Go type whose Type method returns it. With an exception class as a base, it is an
// exception class. Scripts can subclass it if it has a constructor.
func NewClass(name string, bases ...*Class) *Class {
	class := &Class{}
	class.Module, class.Name = splitName(name)
	if class.Module == "" {
		class.Module = "builtins"
	}
	if !class.inherit(bases) {
		panic("the bases of " + name + " have no consistent order")
	}
	return class
}

// inherit sets the bases and merges their method resolution orders by the C3 rule, if it can.
func (c *Class) inherit(bases []*Class) bool {
	if len(bases) == 0 {
		bases = []*Class{ObjectType}
	}
	c.bases, c.mro = bases, []*Class{c}
	var orders [][]*Class
	for _, base := range bases {
		orders = append(orders, base.mro)
		if c.fields == nil {
			c.fields = base.fields
		}
	}
	orders = append(orders, bases)
	for len(orders) > 0 {
		i := slices.IndexFunc(orders, func(order []*Class) bool {
			return !slices.ContainsFunc(orders, func(other []*Class) bool { return slices.Contains(other[1:], order[0]) })
		})
		if i < 0 {
			return false
		}
		next := orders[i][0]
		c.mro = append(c.mro, next)
		for j, order := range orders {
			if order[0] == next {
				orders[j] = order[1:]
			}
		}
		orders = slices.DeleteFunc(orders, func(order []*Class) bool { return len(order) == 0 })
	}
	return true
}

// Type implements Value.
func (c *Class) Type() *Class {
	if c.meta != nil {
		return c.meta
	}
	return TypeType
}

// FullName returns the name with its module, unless that is builtins.
func (c *Class) FullName() string {
	if c.Module == "builtins" {
		return c.Name
	}
	return c.Module + "." + c.Name
}

// IsSubclass reports whether c is base or derives from it.
func (c *Class) IsSubclass(base *Class) bool { return slices.Contains(c.mro, base) }

// IsInstance reports whether v is an instance of class or of a subclass.
func IsInstance(v Value, class *Class) bool {
	return v.Type().IsSubclass(class) || class.isInstance != nil && class.isInstance(v)
}

// Use wraps the constructor, methods and properties that are defined afterwards in the middleware.
func (c *Class) Use(middleware Middleware) *Class {
	c.middleware = append(c.middleware, middleware)
	return c
}

func (c *Class) builtin(signature string, fn Func) *Builtin {
	return NewBuiltin(c.Name+"."+signature, wrap(fn, c.middleware))
}

// Constructor defines what calling the class does; params is a list like "(shape, dtype=None)".
// For a script's subclass it runs as super().__init__, and its result becomes Instance.Native.
func (c *Class) Constructor(params string, fn Func) *Builtin {
	c.constructor = NewBuiltin(c.FullName()+params, wrap(fn, c.middleware))
	return c.constructor
}

// Method defines a method by a signature without self, as in "batch(size, drop_remainder=False)".
// Special methods such as "__len__()" work too, where the Go type lacks the matching interface.
func (c *Class) Method(signature string, fn Func) *Builtin {
	b := c.builtin(signature, fn)
	b.owner = c
	c.attrs.Put(b.shortName(), b)
	return b
}

// StaticMethod defines a function in the class that takes no receiver.
func (c *Class) StaticMethod(signature string, fn Func) *Builtin {
	b := c.builtin(signature, fn)
	c.attrs.Put(b.shortName(), b)
	return b
}

// ClassMethod defines a method whose Self is the class.
func (c *Class) ClassMethod(signature string, fn Func) *Builtin {
	b := c.builtin(signature, fn)
	b.owner = TypeType
	c.attrs.Put(b.shortName(), &classMethod{b})
	return b
}

// Property defines a read-only attribute of the class's values.
func (c *Class) Property(name string, get Func) {
	b := c.builtin(name+"()", get)
	b.owner = c
	c.attrs.Put(name, &property{get: b})
}

// Set defines a class attribute.
func (c *Class) Set(name string, value Value) { c.attrs.Put(name, value) }

// Lacks lists, separated by spaces, attributes that the real class has and we do not. Reading
// one yields an Unknown rather than an AttributeError.
func (c *Class) Lacks(names string) *Class {
	c.lacks += " " + names + " "
	return c
}

// Open treats every public attribute that the class does not define as if it were listed with Lacks.
func (c *Class) Open() *Class {
	c.open = true
	return c
}

// Recognize makes isinstance true also for the values that test accepts.
func (c *Class) Recognize(test func(Value) bool) *Class {
	c.isInstance = test
	return c
}

// Lookup returns an attribute of the class or its bases, unbound, or nil.
func (c *Class) Lookup(name string) Value { return lookupIn(c.mro, name) }

func lookupIn(classes []*Class, name string) Value {
	hash := pytext.Hash(name)
	for _, class := range classes {
		if i := class.attrs.findName(name, hash); i >= 0 {
			return class.attrs.entries[i].value
		}
	}
	return nil
}

// mayHave reports whether the real class may have an attribute that this one does not.
func (c *Class) mayHave(name string) bool {
	open := slices.ContainsFunc(c.mro, func(class *Class) bool { return class.open })
	return open && !strings.HasPrefix(name, "_") || c.listsAsLacking(name)
}

func (c *Class) listsAsLacking(name string) bool {
	return slices.ContainsFunc(c.mro, func(class *Class) bool { return strings.Contains(class.lacks, " "+name+" ") })
}

// nativeBase returns the nearest class that has a constructor, or nil.
func (c *Class) nativeBase() *Class {
	for _, class := range c.mro {
		if class.constructor != nil {
			return class
		}
	}
	return nil
}

// Attributes lists the public names that the class itself defines.
func (c *Class) Attributes() (names []string) {
	for key := range c.attrs.All() {
		if name := string(key.(Str)); !strings.HasPrefix(name, "_") {
			names = append(names, name)
		}
	}
	return names
}
