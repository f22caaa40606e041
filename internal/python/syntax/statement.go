package syntax

// A File is a parsed script.
type File struct {
	// Source is the original text, into which all spans point.
	Source string
	Body   []Stmt
	// Skipped holds the notebook magics and shell lines that were left out.
	Skipped []Span
}

// Text returns the source of a node.
func (f *File) Text(node Node) string { return f.Source[node.Where().Start:node.Where().End] }

// Statements.
type (
	// ExprStmt is an expression on its own.
	ExprStmt struct {
		Span
		Value Expr
	}
	// Assign is Targets[0] = Targets[1] = ... = Value.
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
	}
	// AugAssign is Target Op= Value.
	AugAssign struct {
		Span
		Target Expr
		Op     Op
		Value  Expr
	}
	// AnnAssign is Target: Annotation = Value, where Value may be nil.
	AnnAssign struct {
		Span
		Target, Annotation, Value Expr
	}
	// Delete is a del statement.
	Delete struct {
		Span
		Targets []Expr
	}
	// Pass is pass.
	Pass struct{ Span }
	// Break is break.
	Break struct{ Span }
	// Continue is continue.
	Continue struct{ Span }
	// Return is return Value, where Value may be nil.
	Return struct {
		Span
		Value Expr
	}
	// Raise is raise Value from Cause, where both may be nil.
	Raise struct {
		Span
		Value, Cause Expr
	}
	// Assert is assert Test, Message, where Message may be nil.
	Assert struct {
		Span
		Test, Message Expr
	}
	// Declare is a global or nonlocal statement.
	Declare struct {
		Span
		Names  []string
		Global bool
	}
	// Import is import Names, or from From import Names.
	Import struct {
		Span
		From  string // with its leading dots
		Names []Alias
	}
	// If is an if statement; an elif is an If alone in Else.
	If struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// While is a while loop.
	While struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}
	// For is a for loop. The parser leaves Test nil; a rewrite sets it to end the loop early.
	For struct {
		Span
		Target, Iter, Test Expr
		Body, Else         []Stmt
	}
	// With is a with statement of one item; several nest.
	With struct {
		Span
		Context, Target Expr
		Body            []Stmt
	}
	// Try is a try statement; Star marks except*.
	Try struct {
		Span
		Body          []Stmt
		Handlers      []Handler
		Else, Finally []Stmt
		Star          bool
	}
	// FunctionDef is a def statement.
	FunctionDef struct {
		Span
		Name       *Name
		Decorators []Expr
		Func       *Function
	}
	// ClassDef is a class statement.
	ClassDef struct {
		Span
		Name       *Name
		Decorators []Expr
		Bases      []Expr
		Keywords   []Keyword
		Body       []Stmt
		Scope      *Scope
	}
	// TypeAlias is type Name = Value.
	TypeAlias struct {
		Span
		Name  *Name
		Value Expr
	}
	// Match is a match statement.
	Match struct {
		Span
		Subject Expr
		Cases   []Case
	}
)

// An Alias is one name of an Import. Target is the variable that it binds, and nil for "*".
type Alias struct {
	Name    string
	Target  *Name
	Renamed bool
}

// A Handler is an except clause. Type and Name may be nil.
type Handler struct {
	Type Expr
	Name *Name
	Body []Stmt
}

// A Case is a case of a Match. Guard may be nil.
type Case struct {
	Pattern Pattern
	Guard   Expr
	Body    []Stmt
}

// A Pattern is one of the Match nodes below, or an expression that the subject must equal.
type Pattern = Node

// Patterns.
type (
	// MatchAs is "Pattern as Name". A capture has no Pattern, and the wildcard no Name either.
	MatchAs struct {
		Span
		Pattern Pattern
		Name    *Name
		Star    bool
	}
	// MatchOr is a choice of patterns.
	MatchOr struct {
		Span
		Patterns []Pattern
	}
	// MatchSequence is [Patterns].
	MatchSequence struct {
		Span
		Patterns []Pattern
	}
	// MatchMapping is {Keys: Patterns, **Rest}.
	MatchMapping struct {
		Span
		Keys     []Expr
		Patterns []Pattern
		Rest     *Name
	}
	// MatchClass is Class(Patterns); the last len(Attrs) patterns are given by keyword.
	MatchClass struct {
		Span
		Class    Expr
		Patterns []Pattern
		Attrs    []string
	}
)

// A Scope is the variables of a function, comprehension or class body. At run time each has an
// environment of len(Names) slots, linked to that of the scope around it. A class body's only slot
// is __class__.
type Scope struct {
	Names []string
}

// A BindingKind says where a variable is kept.
type BindingKind uint8

// The kinds of binding.
const (
	// Global is a variable of the module, or a builtin.
	Global BindingKind = iota
	// Slot is a variable in an environment.
	Slot
	// ClassVariable is an attribute of the class being defined; until it is set, a global is read.
	ClassVariable
)

// A Binding locates a variable. A Slot is at Index in the environment that is Depth scopes out.
type Binding struct {
	Kind         BindingKind
	Depth, Index int
}

// An Error is a SyntaxError, IndentationError or TabError.
type Error struct {
	Class   string
	Message string
	Span    Span
}

func (e *Error) Error() string { return e.Class + ": " + e.Message }
