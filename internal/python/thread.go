package python

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python/autograph"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// A Thread is one run of a script. It is not safe for concurrent use. The host may change its
// exported fields between calls.
type Thread struct {
	Packages *Packages
	Files    *sandbox.FS
	Stdout   io.Writer
	// Seed is the random seed for generators that the script does not seed itself.
	Seed uint64
	// Stager, while it is not nil, makes calls of script functions run their AutoGraph-converted form. See
	// also WithStager.
	Stager Stager
	// Branch, while it is not nil, gives random generators a state apart from the top level's.
	Branch *Branch

	// Runtime follows what the script does. It is never nil.
	Runtime Runtime
	imports

	// Filler may put values in the place of unknown ones.
	Filler Filler

	// OnGap is told of each gap, once for each place.
	OnGap func(*Gap)
	// OnBareValue is told the value of each expression that is a statement of the script's top level.
	OnBareValue func(Value)
	// OnUncaught is called with an exception that would end the script. If it returns a gap, only the failing
	// statement ends, and the variables that the statement would have assigned become unknown.
	OnUncaught func(*Exception) *Gap
	// OnRemoved is called with the exception for a name that a library is known not to have, if nothing would catch it.
	// If it returns a dotted name, the script goes on with that instead.
	OnRemoved func(*Exception) string
	// OnLimit is called when exceeding a limit would end the script. If it returns a gap, only the statement
	// that is to blame ends, and its results become unknown. OnLimit may call SetSteps before it returns.
	OnLimit func(*Halt) *Gap

	ctx         context.Context
	steps       int64 // left
	budget      int64
	allocated   int  // since the heap was last measured
	yieldedAt   int  // the least depth since the last runtime.Gosched
	translating bool // the Runtime is looking at a panic, and must not be offered its own

	progress
	closedLoops map[*syntax.While]bool // see hasNoExit

	leftOut leftOutCalls
	memoUse
	startedModules int // of libraries

	// See abandon.go for these.
	spentEarlier int64       // under earlier budgets
	outermost    syntax.Stmt // the statement of the script's top level that is running
	abandoned    map[syntax.Stmt]bool
	rehearsal    *Unknown // what the abandoned statement makes, while that is rehearsed
	skips        int

	place
	main       *Module
	builtins   *Module // nil until it is needed
	modules    map[string]*Module
	loaded     map[*definition]Value
	locals     map[any]any
	reported   map[gapKey]*Gap
	generators map[*Generator]struct{}
	// libraryGuesses counts the explorations in progress in the frames of libraries.
	libraryGuesses int
	journal        []func(*Unknown) // see speculate.go
	converted      map[*syntax.Function]*autograph.Function
	printing       []Value // the containers that Repr is inside
}

// place is the part of a Thread that a panic leaves behind and catch restores.
type place struct {
	frame        *frame
	depth        int
	speculations int        // open speculations
	speculatedOn *Unknown   // what the innermost one is about
	handling     *Exception // what the innermost except clause caught
	askedAt      int64      // see nextFor
	closedLoop   *Pace      // of the outermost `while True` that has no exit
}

// NewThread returns a Thread with an empty file system that discards what is printed.
func NewThread(ctx context.Context, packages *Packages) *Thread {
	t := &Thread{
		Packages:    packages,
		Runtime:     NoRuntime{},
		imports:     newImports(),
		Files:       sandbox.New(nil),
		Stdout:      io.Discard,
		ctx:         ctx,
		modules:     map[string]*Module{},
		loaded:      map[*definition]Value{},
		converted:   map[*syntax.Function]*autograph.Function{},
		locals:      map[any]any{},
		reported:    map[gapKey]*Gap{},
		generators:  map[*Generator]struct{}{},
		abandoned:   map[syntax.Stmt]bool{},
		closedLoops: map[*syntax.While]bool{},
	}
	t.main = newModule("__main__")
	t.main.own = true
	t.main.globals.Put("__package__", None)
	t.imported.Put("__main__", t.main)
	t.frame = &frame{t: t, module: t.main, hidden: true}
	t.SetSteps(DefaultSteps)
	return t
}

// Context returns the context whose end stops the script.
func (t *Thread) Context() context.Context { return t.ctx }

// SetContext replaces the context.
func (t *Thread) SetContext(ctx context.Context) { t.ctx = ctx }

// SetSteps gives the thread a fresh budget of steps.
func (t *Thread) SetSteps(steps int64) {
	t.spentEarlier = t.spent()
	t.steps, t.budget = steps, steps
	t.restartProgress()
}

// Close stops the generators that have not finished. None of their code runs.
func (t *Thread) Close() {
	for generator := range t.generators {
		generator.abandon(t)
	}
}

// Globals returns the script's global variables, in the order of their first assignment.
func (t *Thread) Globals() *Dict { return &t.main.globals }

// WithStager runs f with the given stager, which may be nil, and then restores the one before.
func (t *Thread) WithStager(stager Stager, f func()) {
	before := t.Stager
	defer func() { t.Stager = before }()
	t.Stager = stager
	f()
}

// Local returns the run's own T, which starts as the zero value. Libraries keep their state in it.
func Local[T any](t *Thread) *T {
	key := (*T)(nil)
	if t.watching != nil {
		t.watching.used[key] = true
	}
	state, ok := t.locals[key].(*T)
	if !ok {
		state = new(T)
		t.locals[key] = state
	}
	return state
}

// A Frame is a call in progress: the function, and the place in it that is being evaluated.
type Frame struct {
	Function string
	Span     source.Span
}

// Span returns the script's call, operator or other expression that is being evaluated.
func (t *Thread) Span() source.Span {
	for f := t.frame; f != nil; f = f.caller {
		if !f.hidden {
			return f.span
		}
	}
	return source.Span{}
}

// Variable returns the value that a name has in the script's innermost frame, or nil.
func (t *Thread) Variable(name string) Value {
	f := t.frame
	for f != nil && f.hidden {
		f = f.caller
	}
	if f == nil {
		return nil
	}
	for e := f.env; e != nil; e = e.outer {
		if i := slices.Index(e.scope.Names, name); i >= 0 && e.vars[i] != nil {
			return e.vars[i]
		}
	}
	return f.module.globals.Lookup(name)
}

// Stack returns the script's calls in progress, outermost ("<module>") first.
func (t *Thread) Stack() []Frame {
	var stack []Frame
	for f := t.frame; f != nil; f = f.caller {
		if !f.hidden {
			stack = append(stack, Frame{f.name, f.span})
		}
	}
	slices.Reverse(stack)
	return stack
}

// Try runs f and returns the *Exception, *Gap or *Halt that ended it, or nil. A returned gap has not been
// reported to OnGap; Absorb does that. Throw resumes unwinding with any of the three.
func (t *Thread) Try(f func()) error {
	before := t.place
	err := t.catch(f)
	if err != nil {
		t.place = before
	}
	return err
}

// catch is Try without restoring the place. Callers panic again only after it has returned, since
// doing so in a deferred call would make unwinding quadratic.
func (t *Thread) catch(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = t.failure(r)
		}
	}()
	f()
	return nil
}

// failure turns a recovered value into an *Exception, *Gap or *Halt, and records in it where it happened.
// Frames are popped only on success, so they are still as they were at the panic.
func (t *Thread) failure(recovered any) error {
	switch r := recovered.(type) {
	case *Exception:
		if r.Traceback == nil {
			r.Traceback = t.Stack()
			r.Operations = t.operations()
			if r.Context == nil && r != t.handling {
				r.Context = t.handling
			}
		}
		return r
	case *Gap:
		if r.Span == (source.Span{}) && !r.dormant {
			r.Span = t.Span()
		}
		return r
	case *Halt:
		return r
	}
	if !t.translating {
		t.translating = true
		defer func() { t.translating = false }()
		if err := t.catch(func() { t.Runtime.Translate(recovered) }); err != nil {
			return err
		}
	}
	return &Gap{What: fmt.Sprintf("this operation (internal error in %s: %v)", panicSite(), recovered), Span: t.Span(), Internal: true}
}

// panicSite names the file and line of the first of the panics that are unwinding, for a bug report.
func panicSite() (site string) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for panicked, more := false, true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "runtime.gopanic" {
			panicked = true
		} else if _, file, ours := strings.Cut(frame.File, "/internal/"); panicked && ours && strings.Contains(frame.Function, "tensorloupe") {
			panicked, site = false, fmt.Sprint(file, ":", frame.Line)
		}
	}
	return site
}

// Throw unwinds with err: an *Exception, *Gap or *Halt as itself, and any other error as a
// RuntimeError whose Origin it is.
func Throw(err error) {
	switch err.(type) { //nolint:errorlint // Only these very types unwind.
	case *Exception, *Gap, *Halt:
		panic(err)
	}
	exception := NewException(RuntimeError, "%v", err)
	exception.Origin = err
	panic(exception)
}

// Catch runs f and returns the exception of the given class that ended it, or nil. Other failures
// pass through.
func (t *Thread) Catch(class *Class, f func()) *Exception {
	err := t.Try(f)
	if err == nil {
		return nil
	}
	if exception := asException(err); exception != nil && exception.class.IsSubclass(class) {
		return exception
	}
	panic(err)
}

func asException(err error) *Exception {
	exception, _ := err.(*Exception) //nolint:errorlint // What Try returns is never wrapped.
	return exception
}

func asGap(err error) *Gap {
	gap, _ := err.(*Gap) //nolint:errorlint // What Try returns is never wrapped.
	return gap
}
