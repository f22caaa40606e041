package syntax

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/source"
)

func (p *parser) atom() Expr {
	start := p.token.Start
	switch p.token.kind {
	case nameToken:
		return p.name()
	case numberToken:
		t := p.next()
		return &Literal{Span: t.Span, Value: t.value}
	case stringToken, fStringStartToken:
		return p.strings()
	case magicToken:
		return p.next().value.(*Magic)
	default:
	}
	switch {
	case p.accept("None"):
		return &Literal{Span: p.from(start), Value: nil}
	case p.accept("True"):
		return &Literal{Span: p.from(start), Value: true}
	case p.accept("False"):
		return &Literal{Span: p.from(start), Value: false}
	case p.accept("..."):
		return &Literal{Span: p.from(start), Value: Ellipsis{}}
	case p.accept("("):
		return p.parenthesized(start)
	case p.accept("["):
		if p.accept("]") {
			return &List{p.from(start), nil}
		}
		first := p.starred()
		if p.atComprehension() {
			return p.comprehension(start, ListComprehension, nil, first, "]")
		}
		items := p.moreItems(first, "]")
		return &List{p.from(start), items}
	case p.accept("{"):
		return p.braced(start)
	}
	p.invalid()
	return nil
}

// moreItems parses the rest of a display after its first item.
func (p *parser) moreItems(first Expr, closing string) []Expr {
	items := []Expr{first}
	if p.acceptComma() {
		p.commaList(closing, func() { items = append(items, p.starred()) })
	} else {
		p.suspectComma(first.Where().Start)
		p.expect(closing)
	}
	return items
}

func (p *parser) parenthesized(start int) Expr {
	if p.accept(")") {
		return &Tuple{p.from(start), nil}
	}
	if p.at("yield") {
		e := p.expressions()
		p.expect(")")
		return e
	}
	first := p.starred()
	if p.atComprehension() {
		return p.comprehension(start, GeneratorExpression, nil, first, ")")
	}
	if p.accept(")") {
		return first
	}
	items := p.moreItems(first, ")")
	return &Tuple{p.from(start), items}
}

func (p *parser) braced(start int) Expr {
	dict := &Dict{}
	add := func(key, value Expr) {
		dict.Keys = append(dict.Keys, key)
		dict.Values = append(dict.Values, value)
	}
	if !p.at("}") && !p.at("**") {
		first := p.starred()
		if p.atComprehension() {
			return p.comprehension(start, SetComprehension, nil, first, "}")
		}
		if !p.accept(":") {
			items := p.moreItems(first, "}")
			return &Set{p.from(start), items}
		}
		value := p.expression()
		if p.atComprehension() {
			return p.comprehension(start, DictComprehension, first, value, "}")
		}
		add(first, value)
		if !p.at("}") && !p.acceptComma() {
			p.suspectComma(value.Where().Start)
			p.invalid()
		}
	}
	p.commaList("}", func() {
		if p.accept("**") {
			add(nil, p.bitwise())
			return
		}
		key := p.expression()
		if p.fragment != nil && IsEllipsis(key) && !p.at(":") {
			add(key, key)
			return
		}
		if !p.accept(":") {
			fail(key, "':' expected after dictionary key")
		}
		add(key, p.expression())
	})
	dict.Span = p.from(start)
	return dict
}

func (p *parser) atComprehension() bool { return p.at("for") || p.at("async") }

func (p *parser) comprehension(start int, kind ComprehensionKind, key, value Expr, closing string) Expr {
	c := &Comprehension{Kind: kind, Key: key, Value: value}
	for p.atComprehension() {
		p.accept("async")
		p.expect("for")
		clause := Clause{Target: assignable(p.targets())}
		p.expect("in")
		clause.Iter = p.operand(orLevel)
		for p.accept("if") {
			clause.Conditions = append(clause.Conditions, p.operand(orLevel))
		}
		c.Clauses = append(c.Clauses, clause)
	}
	if closing != "" {
		p.expect(closing)
	}
	c.Span = p.from(start)
	return c
}

// strings parses adjacent string literals as one.
func (p *parser) strings() Expr {
	start := p.token.Start
	var parts []Expr
	for p.token.kind == stringToken || p.token.kind == fStringStartToken {
		if t := p.next(); t.kind == stringToken {
			parts = append(parts, &Literal{Span: t.Span, Value: t.value})
			continue
		}
		parts = p.formattedParts(parts)
		if p.token.kind != fStringEndToken {
			p.invalid()
		}
		p.next()
	}
	var text strings.Builder
	plain, bytes := 0, 0
	for _, part := range parts {
		if literal, ok := part.(*Literal); ok {
			switch value := literal.Value.(type) {
			case string:
				text.WriteString(value)
				plain++
			case Bytes:
				text.WriteString(string(value))
				bytes++
			}
		}
	}
	switch span := p.from(start); {
	case plain == len(parts):
		return &Literal{Span: span, Value: text.String()}
	case bytes == len(parts):
		return &Literal{Span: span, Value: Bytes(text.String())}
	case bytes > 0:
		fail(span, "cannot mix bytes and nonbytes literals")
	}
	return &FString{p.from(start), parts}
}

func (p *parser) formattedParts(parts []Expr) []Expr {
	for {
		switch t := p.token; {
		case t.kind == stringToken:
			p.next()
			parts = append(parts, &Literal{Span: t.Span, Value: t.value})
		case p.accept("{"):
			parts = p.field(t.Start, parts)
		default:
			return parts
		}
	}
}

func (p *parser) field(start int, parts []Expr) []Expr {
	if p.at("}") {
		fail(p.token, "f-string: valid expression required before '}'")
	}
	f := &Field{Value: p.expressions()}
	if p.accept("=") {
		label := source.Span{Start: start + 1, End: p.token.Start}
		parts = append(parts, &Literal{Span: label, Value: p.text[label.Start-p.base : label.End-p.base]})
		if p.at("}") {
			f.Conversion = 'r'
		}
	}
	if p.accept("!") {
		name := p.name()
		if name.ID != "r" && name.ID != "s" && name.ID != "a" {
			fail(name, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", name.ID)
		}
		f.Conversion = name.ID[0]
	}
	if p.accept(":") {
		specStart := p.token.Start
		spec := p.formattedParts(nil)
		f.Spec = &FString{p.from(specStart), spec}
	}
	if !p.accept("}") {
		fail(p.token, "f-string: expecting '}'")
	}
	f.Span = p.from(start)
	return append(parts, f)
}

// assignable returns e, if it can be assigned to.
func assignable(e Expr) Expr {
	var items []Expr
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
	case *Tuple:
		items = e.Items
	case *List:
		items = e.Items
	case *Starred:
		fail(e, "starred assignment target must be in a list or tuple")
	case *Call:
		fail(e, "cannot assign to function call here. Maybe you meant '==' instead of '='?")
	case *Literal:
		fail(e, "cannot assign to literal here. Maybe you meant '==' instead of '='?")
	default:
		fail(e, "cannot assign to expression here. Maybe you meant '==' instead of '='?")
	}
	stars := 0
	for _, item := range items {
		if star, ok := item.(*Starred); ok {
			item = star.Value
			stars++
		}
		assignable(item)
	}
	if stars > 1 {
		fail(e, "multiple starred expressions in assignment")
	}
	return e
}
