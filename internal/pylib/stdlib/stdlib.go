// Package stdlib is the part of Python's standard library that data scripts use.
//
// Modules that touch files, bytes or numbers are Go. Those that are mostly classes are Python,
// in source/, and are parsed when a script first uses them.
//
//   - io.go, os.go, ospath.go: files and paths.
//   - base64.go, json.go, math.go, operator.go, struct.go, unicodedata.go: the module of that name.
//   - imports.go: what sys, importlib and ast need of the interpreter.
//   - random.go: random; sha512.go: the digest with which it seeds from a text.
//   - re.go, rematch.go: patterns and matches, on the engine in package regex.
//   - system.go: sys, time, string and the like. types.go: namedtuple, typing, numbers and copy.
package stdlib

import (
	"embed"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

//go:embed source/*.py
var sources embed.FS

// Package is the standard library, with the builtin open and the module _gap.
var Package = &python.Package{
	Modules: strings.Fields(`__future__ _bytearray _counting _gap _imports abc ast base64 binascii builtins collections contextlib copy csv dataclasses enum fnmatch
		functools gc glob importlib io itertools json keyword logging math multiprocessing numbers operator os pathlib posixpath random re
		shutil six string struct sys tempfile time tqdm types typing typing_extensions unicodedata warnings wave`),
	Define:  define,
	Sources: sources,
	Refusals: []python.Refusal{
		{
			Module: "glob", Functions: "glob", Parameters: "pathname",
			Class: python.ValueError, Message: "Attempting to slice scalar input.",
		},
	},
	Advice: []python.Advice{
		{Names: "open io.open builtins.open wave", Cause: rule.FileInGraph},
		{Names: "os pathlib glob", Cause: rule.PathInGraph},
		{Names: "str re json", Cause: rule.StrMethodInGraph},
	},
}

func define(lib *python.Library) {
	for _, defineModule := range []func(*python.Library){
		defineIO, defineOS, definePath, defineRe, defineJSON, defineMath, defineRandom, defineStruct,
		defineOperator, defineCounting, defineSystem, defineTypes, defineImports, defineUnicodeData, defineBase64,
	} {
		defineModule(lib)
	}
	defineGap(lib)
	lib.Alias("builtins.bytearray", "_bytearray.bytearray")
	lib.Alias("builtins.display", "IPython.display.display") // A notebook has it.
	lib.Alias("shutil.unpack_archive", "_archives.shell.unpack_archive")
	lib.Alias("six.moves.cPickle", "pickle")
}

// defineGap defines the module through which the Python sources of every library deal with what is not known.
func defineGap(lib *python.Library) {
	lib.TakingUnknown().Def("_gap.is_unknown(value)", func(c *call) value { return python.Bool(python.FirstUnknown(c.At(0)) != nil) })
	// These two do not unwind the Python code that calls them. They give it an unknown value to return.
	lib.Def("_gap.missing(what, error=None)", func(c *call) value {
		exception, _ := c.Value("error").(*python.Exception)
		python.Missing(exception, "%s", c.Str("what"))
		return nil
	})
	lib.Def("_gap.unsupported(what, of=None)", func(c *call) value {
		if c.Has("of") {
			python.UnsupportedIn(c.Str("of"), "%s", c.Str("what"))
		}
		python.Unsupported("%s", c.Str("what"))
		return nil
	})
}

type (
	call  = python.Call
	value = python.Value
)

// ignoring is a function whose arguments cannot change any result.
func ignoring(c *call) value {
	c.Ignore()
	return python.None
}

// textOf returns the content of a str or bytes, and which it is.
func textOf(v value) (text string, isBytes, ok bool) {
	switch v := python.Unwrap(python.MustKnow(v)).(type) {
	case python.Str:
		return string(v), false, true
	case python.Bytes:
		return string(v), true, true
	}
	return "", false, false
}

func textValue(text string, isBytes bool) value {
	if isBytes {
		return python.Bytes(text)
	}
	return python.Str(text)
}
