package numpy

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Text tells apart the arrays whose storage is strings.
type Text uint8

// The kinds of string array.
const (
	Objects Text = iota // dtype object holding bytes, as a string tensor's .numpy() gives
	Bytes               // dtype S
	Unicode             // dtype U
)

// DType is a numpy.dtype.
type DType struct {
	Of   tensor.DType
	Text Text // if Of is tensor.String
}

var (
	dtypeClass   = python.NewClass("numpy.dtype").Open()
	genericClass = python.NewClass("numpy.generic").Open()
	// scalarClasses has np.float32 and its kin.
	scalarClasses = map[tensor.DType]*python.Class{}
)

// Type implements python.Value.
func (DType) Type() *python.Class { return dtypeClass }

// Str implements python.HasStr.
func (d DType) Str(*python.Thread) string { return d.Of.String() }

// Repr implements python.HasRepr.
func (d DType) Repr(*python.Thread) string { return "dtype('" + d.Of.String() + "')" }

// Compare implements python.HasCompare.
func (d DType) Compare(_ *python.Thread, op python.Op, other python.Value) python.Value {
	if to, ok := AsDType(other); ok && (op == python.OpEq || op == python.OpNe) {
		return python.Bool((d == to) == (op == python.OpEq))
	}
	return nil
}

// AsDType reads anything that names a dtype: a dtype, a scalar class, a builtin type or a name.
func AsDType(v python.Value) (DType, bool) {
	switch v := python.MustKnow(v).(type) {
	case DType:
		return v, true
	case python.Str:
		of, ok := tensor.ParseDType(string(v))
		return DType{Of: of}, ok && of < tensor.String
	case *python.Class:
		builtins := map[*python.Class]tensor.DType{
			python.BoolType: tensor.Bool, python.IntType: tensor.Int64,
			python.FloatType: tensor.Float64, python.ComplexType: tensor.Complex128,
		}
		for of, class := range scalarClasses {
			builtins[class] = of
		}
		of, ok := builtins[v]
		return DType{Of: of}, ok
	}
	return DType{}, false
}

func toDType(t *python.Thread, v python.Value) DType {
	dtype, ok := AsDType(v)
	if !ok {
		python.Unsupported("the NumPy dtype %s", t.Repr(v))
	}
	return dtype
}

// Promote returns the dtype that NumPy computes in for arrays of two numeric dtypes.
func Promote(a, b tensor.DType) tensor.DType {
	a, b = min(a, b), max(a, b)
	switch {
	case a == b || a == tensor.Bool:
		return b
	case b.IsComplex():
		return Promote(a.Real(), b.Real()).Complex()
	case b.IsFloat() && a.IsInteger():
		return max(b, floatFor(a))
	case a.IsSigned() && b == tensor.Uint64:
		return tensor.Float64
	case a.IsSigned() && b.IsUnsigned():
		return max(a, b-tensor.Uint8+tensor.Int16)
	}
	return b
}

// floatFor returns the smallest float type that holds every value of an integer type.
func floatFor(integer tensor.DType) tensor.DType {
	switch integer.Size() {
	case 1:
		return tensor.Float16
	case 2:
		return tensor.Float32
	}
	return tensor.Float64
}

func defineDTypes(lib *python.Library) {
	lib.Class(dtypeClass)
	lib.Class(genericClass)
	for of := tensor.Bool; of < tensor.String; of++ {
		if of == tensor.BFloat16 {
			continue
		}
		class := lib.Class(python.NewClass("numpy."+of.String(), genericClass)).Use(translateFailures)
		class.Constructor("(value=0, /)", func(c *python.Call) python.Value {
			return Wrap(tensor.Cast(ToArray(c.Thread, c.Value("value")).Tensor(), of))
		})
		scalarClasses[of] = class
	}
}
