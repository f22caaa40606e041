package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// A form is a way to give a feature to Python. An expression's use of a name decides it.
type form uint8

const (
	plain    form = iota // one value as itself, and any other number of them as a list
	optional             // as plain, but None if missing
	sequence             // as plain, but one number is a list too
	asValues
	asNumbers
	asSteps
	asKinds
	asInfo
)

// forms are the functions that take a feature's name.
var forms = map[string]form{"values": asValues, "numbers": asNumbers, "steps": asSteps, "kinds": asKinds, "info": asInfo}

// overLists are the builtins whose only argument, or any argument of zip, is a sequence.
var overLists = []string{"len", "any", "all", "sum", "min", "max", "sorted", "set", "list", "tuple", "zip", "enumerate", "reversed", "mean"}

// A reference is one use of a feature's name.
type reference struct {
	name     string
	form     form
	quoted   bool
	span     source.Span
	variable string // which the expression now reads
	found    bool   // some record has had it
}

// unquote replaces each name in backticks with an identifier of the same length, so that offsets do
// not shift, and returns the names by their offsets.
func unquote(code string) (string, map[int]string, *syntax.Error) {
	text := []byte(code)
	names := map[int]string{}
	for at := 0; at < len(text); at++ {
		mark := text[at]
		if mark != '`' && mark != '"' && mark != '\'' {
			continue
		}
		end := at + 1
		for ; end < len(text) && text[end] != mark; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		if mark == '`' {
			failure := &syntax.Error{Class: "SyntaxError", Message: "this backtick is never closed", Span: source.Span{Start: at, End: at + 1}}
			if end >= len(text) {
				return "", nil, failure
			}
			name, err := strconv.Unquote(`"` + strings.ReplaceAll(code[at+1:end], `"`, `\"`) + `"`)
			if err != nil {
				failure.Message = `this name has an invalid escape; write a backslash as \\`
				return "", nil, failure
			}
			names[at] = name
			copy(text[at:], strings.Repeat("_", end+1-at))
		}
		at = end
	}
	return string(text), names, nil
}

// A binder finds the features that an expression names, and gives each use a variable of its own.
type binder struct {
	quoted     map[int]string
	uses       map[syntax.Expr]form
	notFeature map[syntax.Expr]bool
	assigned   map[string]bool
	references []*reference
	lookups    []*Lookup
	failure    *syntax.Error
}

func bind(root syntax.Expr, quoted map[int]string) *binder {
	b := binder{quoted: quoted, uses: map[syntax.Expr]form{}, notFeature: map[syntax.Expr]bool{}, assigned: map[string]bool{}}
	syntax.Walk(root, b.noteUses)
	syntax.Walk(root, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			b.rename(name)
		}
		return true
	})
	return &b
}

func (b *binder) noteUses(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Walrus:
		b.assigned[n.Target.ID] = true
	case *syntax.Subscript:
		b.uses[n.Value] = sequence
	case *syntax.Comprehension:
		for _, clause := range n.Clauses {
			b.uses[clause.Iter] = sequence
		}
	case *syntax.Compare:
		b.noteComparison(n)
	case *syntax.Call:
		b.noteCall(n)
	}
	return true
}

func (b *binder) noteComparison(n *syntax.Compare) {
	for i, op := range n.Ops {
		left, right := n.Operands[i], n.Operands[i+1]
		switch op {
		case syntax.Is, syntax.IsNot:
			b.uses[left], b.uses[right] = optional, optional
		case syntax.In, syntax.NotIn:
			b.uses[right] = sequence
			syntax.Children(right, bytesAsText)
		case syntax.Eq, syntax.Ne:
			bytesAsText(left)
			bytesAsText(right)
		}
	}
}

// bytesAsText turns a bytes literal into a str. Text features are str here, and label == b"cat"
// should still be true, as it is in TensorFlow.
func bytesAsText(node syntax.Node) {
	if literal, ok := node.(*syntax.Literal); ok {
		if data, ok := literal.Value.(syntax.Bytes); ok && strings.ToValidUTF8(string(data), "") == string(data) {
			literal.Value = string(data)
		}
	}
}

func (b *binder) noteCall(n *syntax.Call) {
	function, ok := n.Func.(*syntax.Name)
	if !ok || function.Binding.Kind != syntax.Global {
		return
	}
	b.notFeature[function] = true
	if function.ID == spell.AlsoInName || function.ID == spell.RepeatedName {
		b.noteLookup(function.ID, n)
	}
	if slices.Contains(overLists, function.ID) && (len(n.Args) == 1 || function.ID == "zip") {
		for _, arg := range n.Args {
			b.uses[arg] = sequence
		}
	}
	wanted, takesName := forms[function.ID]
	if !takesName {
		return
	}
	if len(n.Args) == 1 {
		if literal, ok := n.Args[0].(*syntax.Literal); ok {
			if name, ok := literal.Value.(string); ok {
				n.Args[0], b.quoted[literal.Start] = &syntax.Name{Span: literal.Span}, name
			}
		}
		if name, ok := n.Args[0].(*syntax.Name); ok && name.Binding.Kind == syntax.Global {
			b.uses[name] = wanted
			return
		}
	}
	b.failure = &syntax.Error{Class: "TypeError", Message: function.ID + "() takes the name of one feature", Span: n.Span}
}

func (b *binder) rename(n *syntax.Name) {
	name, quoted := b.quoted[n.Start]
	if !quoted {
		name = n.ID
		if n.Binding.Kind != syntax.Global || b.notFeature[n] || b.assigned[name] {
			return
		}
	}
	r := &reference{name: name, form: b.uses[n], quoted: quoted, span: n.Span, variable: fmt.Sprint("feature ", len(b.references))}
	*n = syntax.Name{Span: n.Span, ID: r.variable}
	b.references = append(b.references, r)
}
