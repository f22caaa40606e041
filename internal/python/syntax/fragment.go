package syntax

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
)

// A part of a fragment is parsed again after each error. These bound how often, and how many bytes that is in all.
const (
	maxAttempts    = 200
	maxParsedBytes = 16 << 20
)

// A fragment is what one attempt at parsing has found and taken.
type fragment struct {
	// unparsed maps the offset of a statement that does not parse to that of its end.
	unparsed map[int]int
	isCell   bool
	lines    []int // the offsets of the logical lines so far
	readings []Reading
	errors   []*Error
}

func (f *fragment) note(kind ReadingKind, at Node) {
	f.readings = append(f.readings, Reading{kind, at.Where()})
}

// tolerate records an error that parsing can go on after. Outside a fragment it raises the error.
func (f *fragment) tolerate(err *Error) {
	if f == nil {
		panic(err)
	}
	f.errors = append(f.errors, err)
}

// ParseFragment is ParseFile for a script, a notebook's cells, or code as people post it in a question. It goes on
// after a syntax error, and lists that in the file's Errors. It fails only if no statement is left.
func ParseFragment(original *source.File) (*File, error) {
	file := &File{Name: original.Name, Source: original.Text, Base: original.Base}

	for _, part := range original.Cells() {
		body := parsePart(original, part, file)
		file.Body = append(file.Body, body...)
	}
	if len(file.Errors) > 0 && !slices.ContainsFunc(file.Body, isParsed) {
		return nil, file.Errors[0]
	}
	readEllipses(file)
	return file, nil
}

// parsePart returns the statements of one cell, and adds its errors and readings to the file.
func parsePart(original *source.File, cell source.Cell, file *File) []Stmt {
	text := original.Text
	start, end := cell.Span.Start-original.Base, cell.Span.End-original.Base
	part := parseTolerantly(text[:end], start, original.Base, cell.Number > 0)
	if len(part.Errors) > 0 {
		if plain, prompted := withoutPrompts(text[start:end]); prompted {
			part = parseTolerantly(text[:start]+plain, start, original.Base, cell.Number > 0)
		}
	}
	file.Errors = append(file.Errors, part.Errors...)
	file.Readings = append(file.Readings, part.Readings...)
	return part.Body
}

// parseTolerantly parses text from an offset on. After each error it sets the statement aside, and starts again.
func parseTolerantly(text string, start, base int, isCell bool) *File {
	unparsed := map[int]int{}
	var errors []*Error
	for range min(maxAttempts, maxParsedBytes/(len(text)-start+1)) {
		f := &fragment{unparsed: unparsed, isCell: isCell}
		l := &lexer{input: text, base: base, pos: start, fragment: f}
		l.tokenize()
		file := &File{}
		err := parseTokens(l, file)
		if err == nil {
			file.Readings = f.readings
			file.Errors = append(errors, f.errors...)
			slices.SortStableFunc(file.Errors, func(a, b *Error) int { return a.Span.Start - b.Span.Start })
			return file
		}
		isNew, ok := f.setAside(text, err.Span.Start-base)
		if isNew || !ok {
			errors = append(errors, err)
		}
		if !ok {
			break
		}
	}
	whole := source.Span{Start: base + start, End: base + len(text)}
	return &File{Body: unparsedStatements(text[start:], whole, false), Errors: errors[:1]}
}

// topStatement is statement, for the top level. A return right after a function has lost its indentation.
func (p *parser) topStatement(body []Stmt) []Stmt {
	if p.fragment == nil || !p.at("return") || len(body) == 0 {
		return p.statement(body)
	}
	def, ok := body[len(body)-1].(*FunctionDef)
	if !ok || endsInReturn(def.Func) {
		return p.statement(body)
	}
	p.fragment.tolerate(&Error{"SyntaxError", "'return' outside function", p.token.Span})
	p.functions++
	def.Func.Body = p.statement(def.Func.Body)
	p.functions--
	def.End, def.Func.End = p.end, p.end
	return body
}

func endsInReturn(f *Function) bool {
	_, returns := f.Body[len(f.Body)-1].(*Return)
	return returns
}

// fragmentStatement parses a simple statement that only a fragment may have. It returns nil if none is next.
func (p *parser) fragmentStatement() Stmt {
	switch {
	case p.fragment == nil:
	case p.functions == 0 && (p.at("return") || p.at("yield")):
		keyword := p.next()
		p.fragment.note(FunctionBody, keyword)
		p.accept("from")
		if !p.startsExpression() {
			return &Pass{keyword.Span}
		}
		value := p.expressions()
		return &ExprStmt{p.from(keyword.Start), value}
	case p.atWord("print") && startsOldPrint(p.peek()):
		return p.oldPrint()
	}
	return nil
}

// startsOldPrint reports whether a token after "print" can only be the start of what Python 2 prints.
func startsOldPrint(next token) bool {
	switch next.kind {
	case nameToken, numberToken, stringToken, fStringStartToken:
		return true
	default:
		return next.kind == symbolToken && slices.Contains(strings.Fields("[ { True False None"), next.text)
	}
}

func (p *parser) oldPrint() Stmt {
	name := p.name()
	call := &Call{Func: name}
	for more := true; more; more = p.accept(",") {
		if !p.startsExpression() {
			call.Keywords = []Keyword{{"end", &Literal{Span: p.from(p.end), Value: " "}}}
			break
		}
		call.Args = append(call.Args, p.expression())
	}
	call.Span = p.from(name.Start)
	p.fragment.note(OldPrint, name)
	return &ExprStmt{call.Span, call}
}
