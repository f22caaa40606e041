package python

import (
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
)

// A Cause says why a value is unknown.
type Cause uint8

const (
	// CauseUnsupported means that we do not implement a module, name, method or argument.
	CauseUnsupported Cause = iota
	// CauseMissing means that data is not available: a file, or a name that the script never defines.
	CauseMissing
)

// A Gap is something that could not be computed, through no fault of the script.
type Gap struct {
	Cause Cause
	// What describes the thing for the user: "cv2.resize", "the argument antialias of tensorflow.image.resize",
	// a missing path or an undefined name.
	What string
	// Name lets code classify the gap. It is the dotted name that we do not implement or, for an unsupported
	// argument, the dotted name of its function. It is empty for any other gap.
	Name string
	Span source.Span
	// Exception is what Python would raise for missing data. It may be nil.
	Exception *Exception
	// Internal marks a Go panic in the interpreter or a binding.
	Internal bool
	// Undefined marks a name that the script never defines. It may stand for code as well as for data.
	Undefined bool
	// Unparsed marks code that has a syntax error, which is reported as that.
	Unparsed bool
	// Argument marks a command-line argument that the user did not give. What is its flag.
	Argument bool

	dormant  bool // a name that has been imported or read, but not used
	reported bool
}

type gapKey struct {
	span source.Span
	what string
}

func (g *Gap) Error() string {
	if g.Cause == CauseMissing {
		return g.What + " is not here"
	}
	return g.What + " is not supported"
}

// An Unknown stands for a value that could not be computed. Operations that yield a Value yield
// another Unknown; those that yield a Go value (Truth, Len, ToInt, Repr, ...) call Propagate.
type Unknown struct {
	// Gap is the first thing that went missing on the way to this value.
	Gap *Gap
	// Name is the dotted name of an unknown module, library name or global; otherwise it is empty.
	Name string
	// Receiver and Attr are set if the value is the attribute Receiver.Attr.
	Receiver Value
	Attr     string
	// Nature is what the host knows about the value even though it is unknown, such as that it is a model. It
	// may be nil.
	Nature any
}

// Arithmetic is implemented by a Nature that passes from an operand to the result of an operator or a
// subscript. Its method returns the result's Nature.
type Arithmetic interface{ Arithmetic() any }

// Refusable is implemented by a Nature that tells that some of a library's functions do not take the value.
type Refusable interface {
	// GivenTo may raise. It is called when the script passes the value first to the function with this public name.
	GivenTo(function string)
}

// offerArgument lets an unknown first argument refuse a call, also from the head of a list.
func offerArgument(callee, first Value) {
	if list, isList := first.(*List); isList && len(list.Items) > 0 {
		first = list.Items[0]
	}
	if unknown, isUnknown := first.(*Unknown); isUnknown {
		if nature, ok := unknown.Nature.(Refusable); ok {
			nature.GivenTo(PublicName(callee))
		}
	}
}

// Data is the Nature of an unknown table, or of an array that came from one. Its attributes, its items and the
// results of operators on it are Data too.
type Data struct{}

// Arithmetic implements Arithmetic.
func (Data) Arithmetic() any { return Data{} }

// IsData reports whether a value is unknown and has the Nature Data.
func IsData(v Value) bool {
	u, isUnknown := v.(*Unknown)
	return isUnknown && u.Nature == Data{}
}

// inherit gives an unknown result the nature that follows from its operands.
func inherit(result Value, operands ...Value) Value {
	if unknown, ok := result.(*Unknown); ok {
		for _, operand := range operands {
			if u, ok := operand.(*Unknown); ok {
				if nature, ok := u.Nature.(Arithmetic); ok {
					return &Unknown{Gap: unknown.Gap, Nature: nature.Arithmetic()}
				}
			}
		}
	}
	return result
}

var unknownType = NewClass("unknown")

// Type implements Value.
func (*Unknown) Type() *Class { return unknownType }

// Propagate unwinds to the enclosing call or operator, whose result becomes unknown.
func (u *Unknown) Propagate() {
	if u.Gap.dormant {
		panic(&Gap{What: u.Name, Name: u.Name})
	}
	panic(u.Gap)
}

// MustKnow returns v, or propagates it if it is unknown.
func MustKnow(v Value) Value {
	if u, ok := settled(v).(*Unknown); ok {
		u.Propagate()
	}
	return v
}

// Unsupported unwinds to the enclosing call or operator, which reports the gap and yields an
// Unknown. The text is a noun phrase that names what we lack.
func Unsupported(format string, args ...any) {
	panic(&Gap{What: fmt.Sprintf(format, args...)})
}

// UnsupportedIn is like Unsupported, for one part of a function, such as an argument. function is the
// function's dotted name.
func UnsupportedIn(function, format string, args ...any) {
	panic(&Gap{What: fmt.Sprintf(format, args...) + " of " + function, Name: function})
}

// Missing is like Unsupported, for data that is not available. exception is what Python would raise, and may
// be nil. If the script would catch that exception, it is raised instead of the gap.
func Missing(exception *Exception, format string, args ...any) {
	panic(&Gap{Cause: CauseMissing, What: fmt.Sprintf(format, args...), Exception: exception})
}

// lacking returns the Unknown for a name that we lack, which is reported only once it is used.
func lacking(name string, receiver Value, attr string) *Unknown {
	return &Unknown{Gap: &Gap{What: name, Name: name, dormant: true}, Name: name, Receiver: receiver, Attr: attr}
}

// Absorb reports a gap, unless that has been done, and returns an Unknown that stems from it.
func (t *Thread) Absorb(gap *Gap) *Unknown {
	recorded, isNew := t.record(gap)
	t.gaps++
	t.Files.ExpectMore()
	if isNew && t.OnGap != nil {
		t.OnGap(recorded)
	}
	t.Runtime.MetGap(recorded, isNew)
	return &Unknown{Gap: recorded}
}

// record returns the first gap that was met at the same place for the same reason.
func (t *Thread) record(gap *Gap) (recorded *Gap, isNew bool) {
	if gap.reported {
		return gap, false
	}
	if gap.Exception != nil && t.WouldCatch(gap.Exception.class) {
		panic(gap.Exception)
	}
	if gap.Span == (source.Span{}) {
		gap.Span = t.Span()
	}
	key := gapKey{gap.Span, gap.What}
	if earlier := t.reported[key]; earlier != nil {
		return earlier, false
	}
	gap.reported = true
	t.reported[key] = gap
	return gap, true
}

// Derive returns the Unknown that results from using u, and reports u's gap if it has not been reported yet.
func (t *Thread) Derive(u *Unknown) *Unknown {
	if u.Gap.dormant {
		return t.Absorb(&Gap{What: u.Name, Name: u.Name})
	}
	return t.Absorb(u.Gap)
}

// Guard returns f(), or an Unknown if f ends in a gap.
func (t *Thread) Guard(f func() Value) (result Value) {
	before := t.place
	err := t.catch(func() { result = f() })
	if err == nil {
		return result
	}
	gap := asGap(err)
	if gap == nil {
		panic(err)
	}
	t.place = before
	return t.Absorb(gap)
}

// FirstUnknown returns the first of the values that is unknown, or nil.
func FirstUnknown(values ...Value) *Unknown {
	for _, v := range values {
		if u, ok := v.(*Unknown); ok {
			return u
		}
	}
	return nil
}

// unknownContent marks a container whose content is unknown because it was changed by code that may or may
// not have run.
type unknownContent struct{ unknown *Unknown }

func (d *unknownContent) contentMark() *unknownContent { return d }

func (d *unknownContent) mustBeKnown() {
	if d.unknown != nil {
		d.unknown.Propagate()
	}
}

// settled returns an Unknown if v is a container whose content is unknown, or an instance whose native part
// is unknown. It returns any other value unchanged.
func settled(v Value) Value {
	if u, ok := Unwrap(v).(*Unknown); ok {
		return u
	}
	if d := unknownContentOf(v); d != nil && d.unknown != nil {
		return d.unknown
	}
	return v
}

func unknownContentOf(v Value) *unknownContent {
	switch v := v.(type) {
	case *List:
		return v.contentMark()
	case *Dict:
		return v.contentMark()
	case *Set:
		return v.contentMark()
	case *Instance:
		return unknownContentOf(v.Native)
	}
	return nil
}
