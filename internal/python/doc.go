// Package python evaluates Python scripts. It knows no TensorFlow: a tensor is a [Value] that
// implements some of the optional interfaces in protocol.go.
//
// A [Thread] is one run. Its methods are Python's operations (Call, GetAttr, Binary, Repr, ...).
// They fail by panicking with an [*Exception] (the script's error), a [*Gap] (something we lack)
// or a [*Halt] (a limit). [Thread.Try] turns these into errors, and no panic leaves it.
//
// What a script can import is a list of [Package] values, each with Go functions (see [Call]) and
// Python sources, and the user's own modules if the host sets a [Loader].
// A value that we cannot compute is an [*Unknown], and only the code that depends on it is affected.
// A gap is the reason for it: a feature that we lack, or data that is missing. While a [Stager]
// is set, control flow that depends on its values (symbolic tensors) is handed to it, as AutoGraph does.
//
// In these comments, the host is the Go program that embeds the interpreter, and a native class or
// value is one that is implemented in Go.
//
// The files:
//
//	value, protocol, dict, set, range     the values, and the interfaces that give them abilities
//	thread, limits, exception, unknown    a run, its limits, and the three ways to fail
//	progress, approach                    telling long work from an endless loop
//	package, packages, import, module     what can be imported, and how it is found and loaded
//	ownmodule, modulesearch               the same for the user's own modules
//	library, builtin, call, signature     what bindings are made of
//	runtime                               the hooks through which TensorFlow observes a run
//	filler, definitions                   the hooks for stand-ins; the functions that can be called for the user
//	causes                                typed causes of the interpreter's own exceptions
//	class, instance, attribute, object    the object model
//	operator, number, compare, item,
//	iterate, convert, repr, float,
//	format, interpolate, codec            the operations
//	run, frame, statement, expression,
//	call_*, comprehension,
//	function, classdef, generator,
//	try, recover, match, literaleval      the evaluator, which walks the tree of package syntax
//	speculate, stage                      control flow on unknown values, and (with package autograph) on staged ones
//	fragment, self, magic, unbound        what is assumed in pasted code, in notebooks, and after missing data
//	abandon, branch                       continuing after a limit; separate random state for each pass over a dataset
//	memo, snapshot, effect, part          skipping the slow statements that an earlier run has done
//	builtins*, *_methods, text_case       the builtins module and the methods of its types
package python
