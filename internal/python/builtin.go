package python

import (
	"strings"
	"sync"
)

// A Func is the Go body of a Builtin. A nil result stands for None.
type Func func(c *Call) Value

// A Builtin is a function written in Go, with a Python signature.
type Builtin struct {
	// Name is the dotted name: "tensorflow.reshape", "str.split".
	Name string

	text         string
	parseOnce    sync.Once
	signature    *signature
	fn           Func
	owner        *Class // of a method, whose first argument is the receiver
	isDefinition bool   // of a library, so that all runs share it
	takesUnknown bool
	mutates      bool
	setDefaults  func([]Value) bool // if the script may set __defaults__
}

// NewBuiltin returns a function that is in no library; see Library.Def for the signature.
func NewBuiltin(signature string, fn Func) *Builtin {
	name, _, _ := strings.Cut(signature, "(")
	return &Builtin{Name: name, text: signature[len(name):], fn: fn}
}

// TakesUnknown lets the function run when an argument is unknown. Otherwise such a call yields
// an Unknown at once.
func (b *Builtin) TakesUnknown() *Builtin {
	b.takesUnknown = true
	return b
}

// Type implements Value.
func (*Builtin) Type() *Class { return BuiltinType }

// Repr implements HasRepr.
func (b *Builtin) Repr(*Thread) string { return "<built-in function " + b.shortName() + ">" }

func (b *Builtin) shortName() string {
	_, last := splitName(b.Name)
	return last
}

// Attr implements HasAttrs.
func (b *Builtin) Attr(_ *Thread, name string) Value {
	switch name {
	case "__name__", "__qualname__":
		return Str(b.shortName())
	case "__doc__":
		return None
	}
	if strings.HasPrefix(name, "_") || b.owner != nil {
		return nil
	}
	// The attribute may exist in the real library, where this function may be a class or a ufunc.
	return lacking(b.Name+"."+name, b, name)
}

// SetAttr implements HasSetAttr.
func (b *Builtin) SetAttr(_ *Thread, name string, value Value) bool {
	defaults, isSequence := AsSequence(value)
	return name == "__defaults__" && isSequence && b.setDefaults != nil && b.setDefaults(defaults)
}

// Call implements Callable.
func (b *Builtin) Call(t *Thread, args []Value, kwargs []Kwarg) Value {
	if b.owner == nil {
		return b.invoke(t, nil, args, kwargs)
	}
	if len(args) == 0 {
		Raise(TypeError, "unbound method %s() needs an argument", b.Name)
	}
	if !IsInstance(MustKnow(args[0]), b.owner) {
		Raise(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", b.shortName(), b.owner.Name, TypeName(args[0]))
	}
	return b.invoke(t, args[0], args[1:], kwargs)
}

func (b *Builtin) invoke(t *Thread, receiver Value, args []Value, kwargs []Kwarg) Value {
	finished := false
	result := t.Guard(func() Value {
		result := b.run(t, receiver, args, kwargs)
		finished = true
		return result
	})
	if b.mutates && finished {
		t.mutated(receiver)
	} else if b.mutates {
		unknownContentOf(receiver).unknown = result.(*Unknown)
	}
	return result
}

// Params returns the parameters, without a method's receiver.
func (b *Builtin) Params() []Param {
	b.parseOnce.Do(func() { b.signature = parseSignature(b.shortName(), b.text) })
	return b.signature.params
}

func (b *Builtin) run(t *Thread, receiver Value, args []Value, kwargs []Kwarg) Value {
	params := b.Params()
	if !b.takesUnknown {
		for _, arg := range args {
			MustKnow(arg)
		}
		for _, kwarg := range kwargs {
			MustKnow(kwarg.Value)
		}
	}
	c := &Call{Thread: t, Builtin: b, Self: receiver, Receiver: receiver, Args: args, Kwargs: kwargs}
	if b.owner != nil && b.owner != ObjectType {
		c.Self = MustKnow(t.native(receiver))
	}
	if n := len(params); n <= len(c.few) {
		c.values = c.few[:n]
	} else {
		c.values = make([]Value, n)
	}
	c.rest, c.keywords = b.signature.bind(c.values, args, kwargs)
	result := b.fn(c)
	if result == nil {
		result = None
	}
	if _, unknown := result.(*Unknown); !unknown {
		c.checkAllRead()
	}
	return result
}
