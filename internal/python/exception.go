package python

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// An Exception is a Python exception: a Value, an error, and what Raise panics with.
type Exception struct {
	Instance
	// Message is str(exception).
	Message string
	// Format is the format string of Message, so it is equal for exceptions that differ only in their values.
	// It is empty for an exception that the script creates.
	Format string
	Args   Tuple
	// Traceback is the script's stack where it was raised, outermost first.
	Traceback []Frame
	// Operations has what the innermost frames of the Traceback were doing, innermost first.
	Operations []Operation
	// Cause is set by "raise ... from"; Context is the exception that was being handled.
	Cause, Context *Exception
	// Origin is for the host: the Go error, or any payload, behind the exception.
	Origin error
}

// NewException returns an exception with one argument, its message.
func NewException(class *Class, format string, args ...any) *Exception {
	message := fmt.Sprintf(format, args...)
	return &Exception{Instance: Instance{class: class}, Message: message, Format: format, Args: Tuple{Str(message)}}
}

// Raise unwinds with a new exception.
func Raise(class *Class, format string, args ...any) {
	panic(NewException(class, format, args...))
}

// RaiseFor is Raise for an exception whose Origin is a typed cause.
func RaiseFor(cause error, class *Class, format string, args ...any) {
	exception := NewException(class, format, args...)
	exception.Origin = cause
	panic(exception)
}

// With sets an attribute and returns e.
func (e *Exception) With(name string, value Value) *Exception {
	e.attrs.Put(name, value)
	return e
}

// Error returns the last line of Python's traceback.
func (e *Exception) Error() string {
	if e.Message == "" {
		return e.class.Name
	}
	return e.class.Name + ": " + e.Message
}

// Unwrap returns the Origin.
func (e *Exception) Unwrap() error { return e.Origin }

// Span returns where the exception was raised.
func (e *Exception) Span() source.Span {
	if len(e.Traceback) == 0 {
		return source.Span{}
	}
	return e.Traceback[len(e.Traceback)-1].Span
}

// exceptionOf returns an exception of the given arguments, with the message that Python derives.
func (t *Thread) exceptionOf(class *Class, args ...Value) *Exception {
	e := &Exception{Instance: Instance{class: class}}
	e.setArgs(t, args)
	return e
}

func (e *Exception) setArgs(t *Thread, args Tuple) {
	e.Args = args
	switch {
	case len(args) == 0:
		e.Message = ""
	case len(args) >= 2 && len(args) <= 3 && e.class.IsSubclass(OSError):
		e.attrs.Put("errno", args[0])
		e.attrs.Put("strerror", args[1])
		e.Message = fmt.Sprintf("[Errno %s] %s", t.Display(args[0]), t.Display(args[1]))
		if len(args) == 3 {
			e.attrs.Put("filename", args[2])
			e.Message += ": " + t.Repr(args[2])
		}
	case len(args) > 1:
		e.Message = t.Display(args)
	case e.class.IsSubclass(KeyError):
		e.Message = t.Repr(args[0])
	default:
		e.Message = t.Display(args[0])
	}
}

// RaiseKeyError raises the KeyError for key.
func (t *Thread) RaiseKeyError(key Value) {
	exception := t.exceptionOf(KeyError, key)
	exception.Origin = &MissingKey{Key: key}
	panic(exception)
}

// CheckFile turns the sandbox's error for path into the failure that Python would have, and does nothing if
// err is nil. A file that does not exist is reported through Missing. A file whose content was marked unknown
// with a *Gap ends in that gap.
func (t *Thread) CheckFile(err error, path string) {
	if gap, ok := errors.AsType[*Gap](err); ok {
		panic(gap)
	}
	osError := func(class *Class, errno Int, text Str) *Exception {
		e := t.exceptionOf(class, errno, text, Str(path))
		e.Origin = err
		return e
	}
	switch {
	case err == nil:
	case errors.Is(err, fs.ErrNotExist):
		Missing(osError(FileNotFoundError, 2, "No such file or directory"), "%s", path)
	case errors.Is(err, sandbox.ErrUnfilled):
		Missing(nil, "%s", path)
	case errors.Is(err, fs.ErrExist):
		panic(osError(FileExistsError, 17, "File exists"))
	case errors.Is(err, sandbox.ErrNotDir):
		panic(osError(NotADirectoryError, 20, "Not a directory"))
	case errors.Is(err, sandbox.ErrIsDir):
		panic(osError(IsADirectoryError, 21, "Is a directory"))
	case errors.Is(err, sandbox.ErrNotEmpty):
		panic(osError(OSError, 39, "Directory not empty"))
	case errors.Is(err, sandbox.ErrFull):
		t.Halt(MemoryLimit, "%v. %s", err, memory.Explain())
	default:
		panic(osError(OSError, 5, Str(err.Error())))
	}
}

var builtinExceptions []*Class

func builtinException(name string, bases ...*Class) *Class {
	class := NewClass(name, bases...)
	builtinExceptions = append(builtinExceptions, class)
	return class
}

// The built-in exception classes. NewClass with one of them as a base makes another.
var (
	BaseException       = builtinException("BaseException")
	ExceptionType       = builtinException("Exception", BaseException)
	GeneratorExit       = builtinException("GeneratorExit", BaseException)
	SystemExit          = builtinException("SystemExit", BaseException)
	ArithmeticError     = builtinException("ArithmeticError", ExceptionType)
	AssertionError      = builtinException("AssertionError", ExceptionType)
	AttributeError      = builtinException("AttributeError", ExceptionType)
	EOFError            = builtinException("EOFError", ExceptionType)
	ImportError         = builtinException("ImportError", ExceptionType)
	ModuleNotFoundError = builtinException("ModuleNotFoundError", ImportError)
	LookupError         = builtinException("LookupError", ExceptionType)
	IndexError          = builtinException("IndexError", LookupError)
	KeyError            = builtinException("KeyError", LookupError)
	MemoryError         = builtinException("MemoryError", ExceptionType)
	NameError           = builtinException("NameError", ExceptionType)
	UnboundLocalError   = builtinException("UnboundLocalError", NameError)
	OSError             = builtinException("OSError", ExceptionType)
	FileExistsError     = builtinException("FileExistsError", OSError)
	FileNotFoundError   = builtinException("FileNotFoundError", OSError)
	IsADirectoryError   = builtinException("IsADirectoryError", OSError)
	NotADirectoryError  = builtinException("NotADirectoryError", OSError)
	OverflowError       = builtinException("OverflowError", ArithmeticError)
	ZeroDivisionError   = builtinException("ZeroDivisionError", ArithmeticError)
	RuntimeError        = builtinException("RuntimeError", ExceptionType)
	NotImplementedError = builtinException("NotImplementedError", RuntimeError)
	RecursionError      = builtinException("RecursionError", RuntimeError)
	StopIteration       = builtinException("StopIteration", ExceptionType)
	TypeError           = builtinException("TypeError", ExceptionType)
	ValueError          = builtinException("ValueError", ExceptionType)
	UnicodeError        = builtinException("UnicodeError", ValueError)
	UnicodeDecodeError  = builtinException("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError  = builtinException("UnicodeEncodeError", UnicodeError)
	Warning             = builtinException("Warning", ExceptionType)
)

var syntaxError = builtinException("SyntaxError", ExceptionType)

func init() {
	builtinException("KeyboardInterrupt", BaseException)
	builtinException("FloatingPointError", ArithmeticError)
	builtinException("IndentationError", syntaxError)
	for _, name := range []string{"BufferError", "ReferenceError", "StopAsyncIteration", "SystemError"} {
		builtinException(name, ExceptionType)
	}
	for _, name := range []string{"BrokenPipeError", "ConnectionError", "InterruptedError", "PermissionError", "TimeoutError"} {
		builtinException(name, OSError)
	}
	for _, kind := range []string{"Bytes", "Deprecation", "Future", "Import", "PendingDeprecation", "Resource", "Runtime", "Syntax", "Unicode", "User"} {
		builtinException(kind+"Warning", Warning)
	}

	self := func(c *Call) *Exception { return c.Self.(*Exception) }
	BaseException.Lacks("__traceback__ add_note")
	BaseException.Method("__init__(*args)", func(c *Call) Value {
		self(c).setArgs(c.Thread, c.Rest())
		return None
	}).TakesUnknown()
	BaseException.Method("__str__()", func(c *Call) Value { return Str(self(c).Message) })
	BaseException.Method("__repr__()", func(c *Call) Value {
		return Str(TypeName(c.Self) + c.reprItems(nil, "(", self(c).Args, ")"))
	})
	BaseException.Method("with_traceback(tb, /)", func(c *Call) Value {
		c.Ignore("tb")
		return c.Self
	}).TakesUnknown()
	BaseException.Property("args", func(c *Call) Value { return self(c).Args })
	BaseException.Property("__cause__", func(c *Call) Value { return self(c).Cause.orNone() })
	BaseException.Property("__context__", func(c *Call) Value { return self(c).Context.orNone() })
	firstArg := func(c *Call) Value {
		if args := self(c).Args; len(args) > 0 {
			return args[0]
		}
		return None
	}
	StopIteration.Property("value", firstArg)
	SystemExit.Property("code", firstArg)
	for _, name := range []string{"errno", "strerror", "filename"} {
		OSError.Set(name, None)
	}
}

func (e *Exception) orNone() Value {
	if e == nil {
		return None
	}
	return e
}
