package syntax

import (
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
)

// A Node is a piece of a syntax tree.
type Node interface{ Where() source.Span }

// An Expr is an expression node.
type Expr = Node

// A Stmt is a statement node.
type Stmt = Node

// An Op is a unary, binary or comparison operator.
type Op uint8

// The operators.
const (
	Add Op = iota
	Sub
	Mul
	MatMul
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	BitAnd
	BitOr
	BitXor
	Neg
	Pos
	Invert
	Abs
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	In
	NotIn
	Is
	IsNot
	Not
	And
	Or
)

var opTexts = [...]string{
	"+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "-", "+", "~", "abs",
	"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not", "not", "and", "or",
}

func (op Op) String() string { return opTexts[op] }

// Expressions.
type (
	// Name is a variable. Resolve fills in where it lives.
	Name struct {
		source.Span
		ID      string
		Binding Binding
		hash    int64 // of ID, once it is resolved
	}
	// Literal holds nil (None), bool, int64, *big.Int, float64, complex128, string, Bytes or Ellipsis.
	Literal struct {
		source.Span
		Value any
		// Evaluated is where an interpreter keeps its own form of Value.
		Evaluated atomic.Value
	}
	// FString is a formatted string; its parts are string Literals and Fields.
	FString struct {
		source.Span
		Parts []Expr
	}
	// Field is one {value!conversion:spec} of an FString.
	Field struct {
		source.Span
		Value      Expr
		Conversion byte
		Spec       *FString
	}
	// Tuple is a tuple display or target.
	Tuple struct {
		source.Span
		Items []Expr
	}
	// List is a list display or target.
	List struct {
		source.Span
		Items []Expr
	}
	// Set is a set display.
	Set struct {
		source.Span
		Items []Expr
	}
	// Dict is a dict display. A nil key marks **value.
	Dict struct {
		source.Span
		Keys, Values []Expr
	}
	// Starred is *Value.
	Starred struct {
		source.Span
		Value Expr
	}
	// Attribute is Value.Name.
	Attribute struct {
		source.Span
		Value Expr
		Name  string
	}
	// Subscript is Value[Index].
	Subscript struct {
		source.Span
		Value, Index Expr
	}
	// Slice is Start:Stop:Step, each of which may be nil.
	Slice struct {
		source.Span
		Low, High, Step Expr
	}
	// Call is Func(Args, Keywords).
	Call struct {
		source.Span
		Func     Expr
		Args     []Expr
		Keywords []Keyword
		// Shortened says that "..." stood for further arguments.
		Shortened bool
	}
	// Omitted is a value that a fragment leaves out, as in "images = ...".
	Omitted struct {
		source.Span
		// Name is the variable that the value is assigned to, or empty.
		Name string
		// Unparsed says that the value was written, but in code that does not parse.
		Unparsed bool
	}
	// Magic is a notebook's command: a magic, a shell line, or a cell that is not Python.
	Magic struct {
		source.Span
		// Name is "!" for a shell line, and otherwise the magic's name with its percent signs.
		Name      string
		Arguments string
		// Body is the rest of the cell, for a cell magic.
		Body source.Span
	}
	// Unary is an operator with one operand, "not" included.
	Unary struct {
		source.Span
		Op    Op
		Value Expr
	}
	// Binary is an operator with two operands, "and" and "or" included.
	Binary struct {
		source.Span
		Op          Op
		Left, Right Expr
	}
	// Compare is a chain of comparisons, with one more operand than operators.
	Compare struct {
		source.Span
		Ops      []Op
		Operands []Expr
	}
	// Conditional is Then if Test else Else.
	Conditional struct {
		source.Span
		Test, Then, Else Expr
	}
	// Walrus is Target := Value.
	Walrus struct {
		source.Span
		Target *Name
		Value  Expr
	}
	// Lambda is an anonymous function, whose body is one Return.
	Lambda struct {
		source.Span
		Func *Function
	}
	// Comprehension is a list, set or dict comprehension, or a generator expression.
	Comprehension struct {
		source.Span
		Kind       ComprehensionKind
		Key, Value Expr // Key only for dicts
		Clauses    []Clause
		Scope      *Scope
	}
	// Yield is yield or yield from.
	Yield struct {
		source.Span
		Value Expr
		From  bool
	}
	// Await is await Value.
	Await struct {
		source.Span
		Value Expr
	}
)

// Bytes is the value of a bytes Literal.
type Bytes string

// Ellipsis is the value of the Literal "...".
type Ellipsis struct{}

// A Keyword is Name=Value in a call; an empty name marks **Value.
type Keyword struct {
	Name  string
	Value Expr
}

// A ComprehensionKind says what a Comprehension builds.
type ComprehensionKind uint8

// The kinds of comprehension.
const (
	ListComprehension ComprehensionKind = iota
	SetComprehension
	DictComprehension
	GeneratorExpression
)

// A Clause is one "for" of a comprehension, with its conditions.
type Clause struct {
	Target, Iter Expr
	Conditions   []Expr
}

// A ParamKind says how a parameter takes its argument.
type ParamKind uint8

// The kinds of parameter, in the order in which they may appear.
const (
	PositionalOnly ParamKind = iota
	PositionalOrKeyword
	VarPositional
	KeywordOnly
	VarKeyword
)

// A Param is a parameter of a function.
type Param struct {
	source.Span
	Name                string
	Kind                ParamKind
	Default, Annotation Expr
}

// A Function is what def and lambda share. Its parameters are the first slots of its Scope.
type Function struct {
	source.Span
	Name      string
	Params    []Param
	Returns   Expr
	Body      []Stmt
	Async     bool
	Generator bool
	Scope     *Scope
}

// NamedEscape is the value of a string Literal that contains a \N{...} escape, and holds that escape. It is
// not decoded, because that would require Unicode's table of names.
type NamedEscape string

// Hash returns pytext.Hash of the name.
func (n *Name) Hash() int64 {
	if n.hash == 0 {
		return pytext.Hash(n.ID)
	}
	return n.hash
}
