package stdlib

import (
	"errors"
	"iter"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/pylib/stdlib/regex"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

var (
	patternType = python.NewClass("re.Pattern")
	matchType   = python.NewClass("re.Match").Lacks("endpos lastgroup lastindex pos regs")
	reError     = python.NewClass("re.error", python.ExceptionType)
)

type pattern struct {
	*regex.Regexp
	source  value
	isBytes bool
}

func (*pattern) Type() *python.Class { return patternType }

func (p *pattern) Repr(t *python.Thread) string { return "re.compile(" + t.Repr(p.source) + ")" }

// characters returns the code points of a str, or the bytes of bytes.
func characters(text string, isBytes bool) []rune {
	if isBytes {
		text = python.Decode(text, "latin-1", "strict")
	}
	return []rune(text)
}

func (p *pattern) value(text []rune) value {
	if p.isBytes {
		return python.Bytes(python.Encode(string(text), "latin-1", "strict"))
	}
	return python.Str(text)
}

type patternKey struct {
	source value
	flags  regex.Flags
}

// A patternCache holds the patterns that a run has compiled.
type patternCache map[patternKey]*pattern

const maxCachedPatterns = 512

func compilePattern(c *call) *pattern {
	if p, ok := c.Value("pattern").(*pattern); ok {
		return p
	}
	text, isBytes, ok := textOf(c.Value("pattern"))
	if !ok {
		python.Raise(python.TypeError, "first argument must be string or compiled pattern")
	}
	key := patternKey{textValue(text, isBytes), regex.Flags(c.Int("flags"))}
	cache := python.Local[patternCache](c.Thread)
	if isBytes {
		key.flags |= regex.ASCII
	}
	if p := (*cache)[key]; p != nil {
		return p
	}
	compiled, err := regex.Compile(characters(text, isBytes), key.flags)
	if fault, ok := errors.AsType[*regex.Error](err); ok && fault.Unsupported {
		python.Unsupported("%v", err)
	} else if err != nil {
		python.Raise(reError, "%v", err)
	}
	if len(*cache)%maxCachedPatterns == 0 {
		*cache = patternCache{}
	}
	(*cache)[key] = &pattern{compiled, key.source, isBytes}
	return (*cache)[key]
}

// operand returns a text to search or insert, which must be of the pattern's type.
func (p *pattern) operand(v value) []rune {
	text, isBytes, ok := textOf(v)
	switch {
	case !ok:
		python.Raise(python.TypeError, "expected string or bytes-like object, got '%s'", python.TypeName(v))
	case isBytes && !p.isBytes:
		python.Raise(python.TypeError, "cannot use a string pattern on a bytes-like object")
	case !isBytes && p.isBytes:
		python.Raise(python.TypeError, "cannot use a bytes pattern on a string-like object")
	}
	return characters(text, isBytes)
}

// search returns the terms that a call's string, pos and endpos give.
func (p *pattern) search(c *call) regex.Search {
	s := regex.Search{Text: p.operand(c.Value("string")), Step: func(held int) {
		c.Step()
		if held > python.MaxAllocation() {
			c.Reserve(held, 1)
		}
	}}
	if c.Takes("pos") {
		if c.Has("endpos") {
			s.Text = s.Text[:min(max(c.Int("endpos"), 0), len(s.Text))]
		}
		s.Start = min(max(c.Int("pos"), 0), len(s.Text))
	}
	return s
}

// next returns the next match, or nil, and moves the search past it.
func (p *pattern) next(s *regex.Search) *match {
	bounds := p.Find(*s)
	if bounds == nil {
		return nil
	}
	s.Start, s.Advance = bounds[1], bounds[0] == bounds[1]
	return &match{p, s.Text, bounds}
}

// matches iterates over at most limit matches, or over all for 0.
func (p *pattern) matches(s regex.Search, limit int) iter.Seq[*match] {
	return func(yield func(*match) bool) {
		for n := 0; limit == 0 || n < limit; n++ {
			s.Step(0)
			if m := p.next(&s); m == nil || !yield(m) {
				return
			}
		}
	}
}

func finder(anchored, full bool) func(*call, *pattern) value {
	return func(c *call, p *pattern) value {
		s := p.search(c)
		s.Anchored, s.Full = anchored, full
		if m := p.next(&s); m != nil {
			return m
		}
		return python.None
	}
}

func substitute(c *call, p *pattern) python.Tuple {
	s := p.search(c)
	replacement := c.Value("repl")
	out := make([]rune, 0, len(s.Text))
	end, count := 0, 0
	for m := range p.matches(s, c.Int("count")) {
		var inserted []rune
		if python.IsCallable(replacement) {
			inserted = p.operand(c.Call(replacement, m))
		} else {
			inserted = m.expand(c.Thread, p.operand(replacement))
		}
		c.Reserve(len(inserted), 4)
		out = append(append(out, s.Text[end:m.bounds[0]]...), inserted...)
		end, count = m.bounds[1], count+1
	}
	return python.Tuple{p.value(append(out, s.Text[end:]...)), python.Int(count)}
}

// patternFunctions are both methods of a pattern and functions of the module. Those that are
// positioned take pos and endpos as methods.
var patternFunctions = []struct {
	name, params string
	positioned   bool
	run          func(*call, *pattern) value
}{
	{"search", "string", true, finder(false, false)},
	{"match", "string", true, finder(true, false)},
	{"fullmatch", "string", true, finder(true, true)},
	{"finditer", "string", true, func(c *call, p *pattern) value {
		s := p.search(c)
		return python.NewIterator(func() (value, bool) {
			m := p.next(&s)
			return m, m != nil
		})
	}},
	{"findall", "string", true, func(c *call, p *pattern) value {
		found := python.NewList()
		for m := range p.matches(p.search(c), 0) {
			if groups := m.groups(p.value(nil)); len(groups) > 1 {
				found.Items = append(found.Items, groups)
			} else {
				found.Items = append(found.Items, m.group(len(groups), p.value(nil)))
			}
		}
		return found
	}},
	{"split", "string, maxsplit=0", false, func(c *call, p *pattern) value {
		s, end := p.search(c), 0
		var parts []value
		for m := range p.matches(s, c.Int("maxsplit")) {
			parts = append(append(parts, p.value(s.Text[end:m.bounds[0]])), m.groups(python.None)...)
			end = m.bounds[1]
		}
		return python.NewList(append(parts, p.value(s.Text[end:]))...)
	}},
	{"sub", "repl, string, count=0", false, func(c *call, p *pattern) value { return substitute(c, p)[0] }},
	{"subn", "repl, string, count=0", false, func(c *call, p *pattern) value { return substitute(c, p) }},
}

func defineRe(lib *python.Library) {
	lib.Class(patternType)
	lib.Class(matchType)
	lib.Class(reError)
	for names, flag := range map[string]regex.Flags{
		"I IGNORECASE": regex.IgnoreCase, "M MULTILINE": regex.Multiline, "S DOTALL": regex.DotAll,
		"U UNICODE": regex.Unicode, "X VERBOSE": regex.Verbose, "A ASCII": regex.ASCII,
	} {
		for name := range strings.FieldsSeq(names) {
			lib.Const("re."+name, python.Int(flag))
		}
	}
	lib.Def("re.compile(pattern, flags=0)", func(c *call) value { return compilePattern(c) })
	for _, f := range patternFunctions {
		lib.Def("re."+f.name+"(pattern, "+f.params+", flags=0)", func(c *call) value { return f.run(c, compilePattern(c)) })
	}
	lib.Def("re.escape(pattern)", func(c *call) value {
		var escaped []byte
		for _, b := range []byte(c.Path("pattern")) {
			if strings.IndexByte("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", b) >= 0 {
				escaped = append(escaped, '\\')
			}
			escaped = append(escaped, b)
		}
		return pathLike(c.At(0), string(escaped))
	})
}

func init() {
	for _, f := range patternFunctions {
		params := f.params
		if f.positioned {
			params += ", pos=0, endpos=None"
		}
		patternType.Method(f.name+"("+params+")", func(c *call) value { return f.run(c, c.Self.(*pattern)) })
	}
	patternType.Lacks("flags")
	patternType.Property("groupindex", func(c *call) value {
		numbers := python.NewDict()
		for i, name := range c.Self.(*pattern).Names {
			if name != "" {
				numbers.Put(name, python.Int(i))
			}
		}
		return numbers
	})
	patternType.Property("pattern", func(c *call) value { return c.Self.(*pattern).source })
	patternType.Property("groups", func(c *call) value { return python.Int(len(c.Self.(*pattern).Names) - 1) })
}
