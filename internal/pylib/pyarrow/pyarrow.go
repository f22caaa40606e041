// Package pyarrow is the part of PyArrow that reads Parquet files into Python values or pandas. The classes are
// Python, in source/, and hold lists of such values. file.go reads those.
package pyarrow

import "github.com/tensorloupe/tensorloupe/internal/python"

type (
	value = python.Value
	call  = python.Call
)

// Package is PyArrow.
var Package = &python.Package{Modules: []string{"pyarrow"}, Define: define, Sources: sources, DataReaders: []string{"pyarrow"}}

var fileClass = python.NewClass("pyarrow._native.File")

func define(lib *python.Library) {
	lib.Const("pyarrow.__version__", python.Str("23.0.0"))
	lib.Def("pyarrow._native.open_file(source)", openFile)
	fileClass.Method("describe()", describe)
	fileClass.Method("read(names, first, count)", read)
}
