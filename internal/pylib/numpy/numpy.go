// Package numpy is the NumPy that scripts import.
//
//   - array.go, dtype.go, convert.go: the ndarray, its dtypes, and making one from Python values.
//   - operators.go, index.go, print.go: operators, subscripts and text.
//   - the other files: a group of functions each.
package numpy

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds numpy to a library.
func Define(library *python.Library) {
	lib := library.With(translateFailures)
	defineDTypes(lib)
	defineArray(lib)
	defineLoad(lib)
	lib.Const("numpy.newaxis", python.None)
	lib.Const("numpy.pi", python.Float(math.Pi))
}

func translateFailures(c *python.Call, next python.Func) python.Value {
	defer raiseFailure(c.Thread)
	return next(c)
}

// raiseFailure, when deferred, turns a kernel's failure into NumPy's exception.
func raiseFailure(t *python.Thread) {
	recovered := recover()
	failure, ok := recovered.(*tensor.Error)
	switch {
	case recovered == nil:
	case !ok:
		panic(recovered)
	case failure.Code == tensor.TooLarge:
		t.Halt(python.MemoryLimit, "%s", failure.Message)
	case failure.Code == tensor.Unsupported || failure.Code == tensor.Unimplemented:
		python.Unsupported("%s", failure.Message)
	case failure.Code == tensor.WrongDType || failure.Code == tensor.BadType:
		python.Raise(python.TypeError, "%s", failure.Message)
	default:
		python.Raise(python.ValueError, "%s", failure.Message)
	}
}
