package python

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

func (f *frame) match(s *syntax.Match) flow {
	subject := f.eval(s.Subject)
	for i, c := range s.Cases {
		f.span = c.Pattern.Where()
		matched, u := f.t.test(f.t.Guard(func() Value {
			return Bool(f.matches(c.Pattern, subject) && (c.Guard == nil || f.t.Truth(f.eval(c.Guard))))
		}))
		if matched {
			return f.block(c.Body)
		}
		if u != nil {
			var blocks [][]syntax.Stmt
			for _, c := range s.Cases[i:] {
				f.forgetTargets([]syntax.Stmt{c.Pattern}, u)
				blocks = append(blocks, c.Body)
			}
			f.speculate(s, u, blocks...)
			break
		}
	}
	return onward
}

func (f *frame) matches(pattern syntax.Pattern, subject Value) bool {
	switch p := pattern.(type) {
	case *syntax.MatchAs:
		if p.Pattern != nil && !f.matches(p.Pattern, subject) {
			return false
		}
		if p.Name != nil {
			f.store(p.Name, subject)
		}
		return true
	case *syntax.MatchOr:
		return slices.ContainsFunc(p.Patterns, func(choice syntax.Pattern) bool { return f.matches(choice, subject) })
	case *syntax.MatchSequence:
		return f.matchesSequence(p.Patterns, MustKnow(subject))
	case *syntax.MatchMapping:
		return f.matchesMapping(p, MustKnow(subject))
	case *syntax.MatchClass:
		return f.matchesClass(p, MustKnow(subject))
	}
	value := f.eval(pattern)
	if _, isBool := value.(Bool); isBool || value == None {
		return MustKnow(subject) == value
	}
	return f.t.Equal(subject, value)
}

func (f *frame) matchesSequence(patterns []syntax.Pattern, subject Value) bool {
	if _, ok := AsSequence(subject); !ok && subject.Type() != RangeType {
		return false
	}
	star := slices.IndexFunc(patterns, func(p syntax.Pattern) bool {
		capture, ok := p.(*syntax.MatchAs)
		return ok && capture.Star
	})
	if n := f.t.Len(subject); n != len(patterns) && (star < 0 || n < len(patterns)-1) {
		return false
	}
	return slices.EqualFunc(patterns, f.t.spread(subject, len(patterns), star), f.matches)
}

func (f *frame) matchesMapping(p *syntax.MatchMapping, subject Value) bool {
	d, ok := AsDict(subject)
	if !ok {
		return false
	}
	rest := d.Copy()
	for i, key := range p.Keys {
		if value := rest.Delete(f.t, f.eval(key)); value == nil || !f.matches(p.Patterns[i], value) {
			return false
		}
	}
	if p.Rest != nil {
		f.store(p.Rest, rest)
	}
	return true
}

func (f *frame) matchesClass(p *syntax.MatchClass, subject Value) bool {
	t := f.t
	class, ok := MustKnow(f.eval(p.Class)).(*Class)
	if !ok {
		Raise(TypeError, "called match pattern must be a type")
	}
	if !t.isInstance(subject, class) {
		return false
	}
	positional := len(p.Patterns) - len(p.Attrs)
	names, _ := class.Lookup("__match_args__").(Tuple)
	for i, pattern := range p.Patterns {
		var value Value
		switch {
		case i >= positional:
			value = t.FindAttr(subject, p.Attrs[i-positional])
		case positional <= len(names):
			value = t.FindAttr(subject, t.ToStr(names[i]))
		case positional == 1 && class.Module == "builtins":
			value = subject
		default:
			Raise(TypeError, "%s() accepts %d positional sub-pattern%s (%d given)", class.Name, len(names), plural(len(names)), positional)
		}
		if value == nil || !f.matches(pattern, value) {
			return false
		}
	}
	return true
}
