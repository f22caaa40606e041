package python

import "github.com/tensorloupe/tensorloupe/internal/python/syntax"

type frame struct {
	name   string
	span   Span
	caller *frame
	module *Module
	file   *syntax.File
	hidden bool
}

// A Function is a script's def or lambda.
type Function struct {
	attrs Dict
}

func (*Function) Type() *Class { return FunctionType }

// Name returns the name after def, or "<lambda>".
func (*Function) Name() string { panic("pending") }

// Span returns the whole def or lambda.
func (*Function) Span() Span { panic("pending") }

// Params returns the parameters.
func (*Function) Params() []Param { panic("pending") }

// Syntax returns the definition.
func (*Function) Syntax() *syntax.Function { panic("pending") }

func (*Function) Call(*Thread, []Value, []Kwarg) Value { panic("pending") }

// A Generator is a running generator function.
type Generator struct{}

func (*Generator) abandon(*Thread) {}

type dictView struct{ class *Class }

func (v *dictView) Type() *Class { return v.class }

var dictValuesType *Class
var allocator Value

// NewNamedTuple returns a native namedtuple class with a dotted name. Defaults are for the last
// fields. Call it with Thread.Call, or use Class.Make.
func NewNamedTuple(name string, fields []string, defaults ...Value) *Class { return NewClass(name) }

// Make returns a value of a namedtuple class.
func (c *Class) Make(items ...Value) Value { return &Instance{class: c, Native: Tuple(items)} }

// Format is format(v, spec).
func (t *Thread) Format(v Value, spec string) string { panic("pending") }

// WouldCatch reports whether an enclosing try statement of the script has a handler for the class.
func (t *Thread) WouldCatch(class *Class) bool { return false }

// Speculating reports whether the code that is running may not run at all in Python, because it
// is under an unknown condition. Its errors are not the script's.
func (t *Thread) Speculating() bool { return t.doubts > 0 }

func (t *Thread) mutated(Value)                                {}
func (t *Thread) enter(*frame, []syntax.Stmt) Value            { return nil }
func (t *Thread) classFromArgs(*Class, []Value, []Kwarg) Value { return nil }
func inheritedSlot(Value, string) Value                        { return nil }
func specialAttr(Value, string) Value                          { return nil }
func literal(*syntax.Literal) Value                            { return nil }
func defineBuiltins(*Library)                                  {}
