package python

import "github.com/tensorloupe/tensorloupe/internal/python/syntax"

// A Filler lets the host put values in the place of unknown ones. Its functions are called only for the user's own code,
// and each may be nil.
type Filler struct {
	// Fill is given each name, attribute, subscript or call whose value is unknown. It returns the value to use, which may be u.
	Fill func(file *syntax.File, expr syntax.Expr, u *Unknown) Value
	// Call makes each call, in place of the interpreter. It may change the call before it invokes it, and the result after.
	Call func(call *CallSite) Value
	// Decide may choose the branch of an if statement whose condition is unknown.
	Decide func(file *syntax.File, statement *syntax.If, u *Unknown) (truth, isDecided bool)
	// Excuse is given each exception that nothing would catch. If it returns a gap, only the failing statement ends, and what
	// that would have assigned becomes unknown.
	Excuse func(*Exception) *Gap
}

// A CallSite is a call in the user's code, whose arguments have been evaluated.
type CallSite struct {
	File   *syntax.File
	Syntax *syntax.Call
	Callee Value
	Args   []Value
	Kwargs []Kwarg

	frame *frame
}

// Invoke makes the call.
func (c *CallSite) Invoke() Value {
	c.frame.span = c.Syntax.Span
	return c.frame.observeCall(c.Syntax, c.Callee, c.Args, c.Kwargs)
}

// filled returns the value of an expression, or what the host puts in its place if it is unknown.
func (f *frame) filled(expr syntax.Expr, value Value) Value {
	u, isUnknown := value.(*Unknown)
	if !isUnknown || f.hidden || f.t.Filler.Fill == nil {
		return value
	}
	return f.t.Filler.Fill(f.file, expr, u)
}

// decided is Thread.test for an if statement, whose branch the host may choose.
func (f *frame) decided(statement *syntax.If, condition Value) (bool, *Unknown) {
	truth, u := f.t.test(condition)
	if u == nil || f.hidden || f.t.Filler.Decide == nil {
		return truth, u
	}
	if chosen, isDecided := f.t.Filler.Decide(f.file, statement, u); isDecided {
		return chosen, nil
	}
	return false, u
}

// excused returns the gap with which the host replaces a statement's exception, or else err.
func (f *frame) excused(err error, before place) error {
	exception := asException(err)
	if exception == nil || f.hidden || f.t.Filler.Excuse == nil || exception.class.IsSubclass(SystemExit) {
		return err
	}
	failed := f.t.place
	f.t.place = before
	defer func() { f.t.place = failed }()
	if f.t.WouldCatch(exception.class) {
		return err
	}
	if gap := f.t.Filler.Excuse(exception); gap != nil {
		return gap
	}
	return err
}

// File returns the file that defines the function.
func (fn *Function) File() *syntax.File { return fn.file }

// Spent returns how many steps the thread has taken under all its budgets.
func (t *Thread) Spent() int64 { return t.spent() }

// MakesUpData reports whether this run guesses at data that is not here.
func (f Filler) MakesUpData() bool { return f.Decide != nil }
