// Package regex matches Python's regular expressions. Go's regexp cannot stand in: it lacks
// lookaround and backreferences, and its \w, \b and $ mean other things.
//
// A pattern compiles (compile.go, with its character classes in class.go) to a program that a
// backtracking machine runs (match.go). The caller bounds the time that takes.
package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Flags have the values of Python's re.I and so on.
type Flags int

// The flags.
const (
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

const (
	maxProgram = 200_000
	maxNesting = 100
)

// An Error is a fault in a pattern.
type Error struct {
	Message string
	// Unsupported marks a pattern that Python takes and this package does not.
	Unsupported bool
}

func (e *Error) Error() string { return e.Message }

// A Regexp is a compiled pattern.
type Regexp struct {
	// Names has the name, or "", of each group, beginning with the whole match.
	Names []string
	Flags Flags

	program []instruction
	loops   int
	barred  [utf8.RuneSelf]bool // the ASCII characters with which no match starts
}

// A fragment is part of a program. Jumps are relative, so it can be moved and repeated.
type fragment struct {
	code  []instruction
	width int // of what it matches, or -1 if that varies
}

func single(width int, i instruction) fragment { return fragment{[]instruction{i}, width} }

type compiler struct {
	*Regexp
	pattern []rune
	pos     int
	flags   Flags
	depth   int
}

// Compile compiles a pattern. Its error is an *Error.
func Compile(pattern []rune, flags Flags) (re *Regexp, err error) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = fault
		}
	}()
	c := &compiler{Regexp: &Regexp{Names: []string{""}}, pattern: pattern, flags: flags}
	c.program = c.alternatives().code
	if c.pos < len(pattern) {
		c.fail(c.pos, "unbalanced parenthesis")
	}
	c.Flags = c.flags
	c.barStarts()
	return c.Regexp, nil
}

func (c *compiler) fail(at int, format string, args ...any) {
	panic(&Error{Message: fmt.Sprintf(format, args...) + " at position " + strconv.Itoa(at)})
}

func unsupported(what string) { panic(&Error{what + " in a regular expression", true}) }

// peek returns the next character, or -1.
func (c *compiler) peek() rune {
	if c.pos >= len(c.pattern) {
		return -1
	}
	return c.pattern[c.pos]
}

func (c *compiler) accept(text string) bool {
	found := string(c.pattern[c.pos:min(c.pos+len(text), len(c.pattern))]) == text
	if found {
		c.pos += len(text)
	}
	return found
}

// run consumes up to limit characters from a set.
func (c *compiler) run(set string, limit int) string {
	start := c.pos
	for c.pos-start < limit && strings.ContainsRune(set, c.peek()) {
		c.pos++
	}
	return string(c.pattern[start:c.pos])
}

func (c *compiler) alternatives() fragment {
	f := c.sequence()
	for c.accept("|") {
		other := c.sequence()
		f.code = slices.Concat([]instruction{{op: split, x: 1, y: len(f.code) + 2}}, f.code, []instruction{{op: jump, x: len(other.code) + 1}}, other.code)
		if f.width != other.width {
			f.width = -1
		}
	}
	return f
}

func (c *compiler) skipLayout() {
	for inComment := false; c.flags&Verbose != 0 && c.peek() >= 0; c.pos++ {
		inComment = c.peek() == '#' || inComment && c.peek() != '\n'
		if !inComment && !unicode.IsSpace(c.peek()) {
			return
		}
	}
}

func (c *compiler) sequence() (f fragment) {
	for c.skipLayout(); c.peek() >= 0 && c.peek() != '|' && c.peek() != ')'; c.skipLayout() {
		item := c.repeated(c.atom())
		f.code = append(f.code, item.code...)
		if len(f.code) > maxProgram {
			unsupported("so many repeats")
		}
		if f.width < 0 || item.width < 0 {
			f.width = -1
		} else {
			f.width += item.width
		}
	}
	return f
}

// quantifier parses one, if it is next. Most is -1 for no limit.
func (c *compiler) quantifier() (least, most int, ok bool) {
	start := c.pos
	switch {
	case c.accept("*"):
		return 0, -1, true
	case c.accept("+"):
		return 1, -1, true
	case c.accept("?"):
		return 0, 1, true
	case c.accept("{") && c.peek() != '}':
		low := c.run(decimalDigits, 9)
		high := low
		if c.accept(",") {
			high = c.run(decimalDigits, 9)
		}
		if c.accept("}") {
			least, _ = strconv.Atoi(low)
			most, _ = strconv.Atoi(high)
			if high == "" {
				return least, -1, true
			}
			if most < least {
				c.fail(start+1, "min repeat greater than max repeat")
			}
			return least, most, true
		}
	}
	c.pos = start
	return 0, 0, false
}

func (c *compiler) repeated(f fragment) fragment {
	c.skipLayout()
	least, most, ok := c.quantifier()
	if !ok {
		return f
	}
	lazy := c.accept("?")
	if max(least, most) > maxProgram/(len(f.code)+1) {
		unsupported("so many repeats")
	}
	optional := func(skip int) instruction {
		if lazy {
			return instruction{op: split, x: skip, y: 1}
		}
		return instruction{op: split, x: 1, y: skip}
	}
	code := slices.Repeat(f.code, least)
	for left := most - least; left > 0; left-- {
		code = append(append(code, optional(left*(len(f.code)+1))), f.code...)
	}
	if body := f.code; most < 0 {
		if f.width <= 0 { // A turn that matches nothing must be the last.
			c.loops++
			body = slices.Concat([]instruction{{op: save, x: -c.loops}}, body, []instruction{{op: leaveIfEmpty, x: -c.loops}})
		}
		code = slices.Concat(code, []instruction{optional(len(body) + 2)}, body, []instruction{{op: jump, x: -len(body) - 1}})
	}
	if !lazy && c.accept("+") {
		code = []instruction{{op: atomic, inner: code}}
	}
	if least == most && f.width >= 0 {
		return fragment{code, least * f.width}
	}
	return fragment{code, -1}
}

func (c *compiler) atom() fragment {
	start := c.pos
	if _, _, ok := c.quantifier(); ok {
		c.fail(start, "nothing to repeat")
	}
	r, flags := c.peek(), c.flags
	c.pos++
	switch r {
	case '(':
		return c.group(start)
	case '[':
		return c.character(c.set(start))
	case '.':
		return c.character(func(r rune) bool { return r != '\n' || flags&DotAll != 0 })
	case '^':
		return anchor(func(text []rune, i int) bool { return i == 0 || flags&Multiline != 0 && text[i-1] == '\n' })
	case '$':
		return anchor(func(text []rune, i int) bool {
			return i == len(text) || text[i] == '\n' && (flags&Multiline != 0 || i == len(text)-1)
		})
	case '\\':
		return c.escape(start)
	}
	return c.character(c.folded(equal(r)))
}

func (c *compiler) character(test func(rune) bool) fragment {
	return single(1, instruction{op: character, test: test})
}

func anchor(holds func(text []rune, i int) bool) fragment {
	return single(0, instruction{op: assertion, holds: holds})
}

func (c *compiler) escape(start int) fragment {
	isWord := c.category('w')
	switch r := c.peek(); {
	case c.accept("A"):
		return anchor(func(_ []rune, i int) bool { return i == 0 })
	case c.accept("Z"):
		return anchor(func(text []rune, i int) bool { return i == len(text) })
	case c.accept("b") || c.accept("B"):
		return anchor(func(text []rune, i int) bool {
			return ((i > 0 && isWord(text[i-1])) != (i < len(text) && isWord(text[i]))) == (r == 'b')
		})
	case r >= '1' && r <= '9':
		if len(c.run(octalDigits, 3)) < 3 {
			c.pos = start + 1
			group, _ := strconv.Atoi(c.run(decimalDigits, 2))
			return c.reference(start+1, group)
		}
		c.pos = start + 1
	}
	if test := c.category(c.peek()); test != nil {
		c.pos++
		return c.character(test)
	}
	return c.character(c.folded(equal(c.escapedCharacter())))
}

func (c *compiler) reference(at, group int) fragment {
	if group < 0 || group >= len(c.Names) {
		c.fail(at, "invalid group reference %d", group)
	}
	return single(-1, instruction{op: backreference, x: group, foldCase: c.flags&IgnoreCase != 0})
}

func (c *compiler) until(end rune) string {
	n := slices.Index(c.pattern[c.pos:], end)
	if n < 0 {
		c.fail(c.pos, "missing %c, unterminated name", end)
	}
	c.pos += n + 1
	return string(c.pattern[c.pos-n-1 : c.pos-1])
}

func (c *compiler) group(start int) fragment {
	body := func() fragment {
		c.depth++
		if c.depth > maxNesting {
			unsupported("such deep nesting")
		}
		f := c.alternatives()
		c.depth--
		if !c.accept(")") {
			c.fail(start, "missing ), unterminated subpattern")
		}
		return f
	}
	name := ""
	switch {
	case c.accept("?P<"):
		name = c.until('>')
	case c.accept("?P="):
		return c.reference(c.pos, slices.Index(c.Names, c.until(')')))
	case c.accept("?#"):
		c.until(')')
		return fragment{}
	case c.accept("?>"):
		f := body()
		return single(f.width, instruction{op: atomic, inner: f.code})
	case c.accept("?=") || c.accept("?!") || c.accept("?<=") || c.accept("?<!"):
		i := instruction{op: look, negated: c.pattern[c.pos-1] == '!'}
		behind := c.pattern[c.pos-2] == '<'
		f := body()
		i.inner = f.code
		if behind {
			i.x = f.width
			if f.width < 0 {
				panic(&Error{Message: "look-behind requires fixed-width pattern"})
			}
		}
		return single(0, i)
	case c.accept("?("):
		unsupported("a conditional group")
	case c.accept("?"):
		return c.flagged(start, body)
	}
	index := len(c.Names)
	c.Names = append(c.Names, name)
	f := body()
	f.code = slices.Concat([]instruction{{op: save, x: 2 * index}}, f.code, []instruction{{op: save, x: 2*index + 1}})
	return f
}

// flagged parses (?flags), (?flags-flags:...) and (?:...).
func (c *compiler) flagged(start int, body func() fragment) fragment {
	letters := func() (flags Flags) {
		for _, letter := range c.run("imsuxa", 8) {
			flags |= [...]Flags{IgnoreCase, Multiline, DotAll, Unicode, Verbose, ASCII}[strings.IndexRune("imsuxa", letter)]
		}
		return flags
	}
	outer := c.flags
	c.flags |= letters()
	if c.accept(")") {
		return fragment{}
	}
	if c.accept("-") {
		c.flags &^= letters()
	}
	if !c.accept(":") {
		c.fail(start+1, "unknown extension ?%c", c.peek())
	}
	f := body()
	c.flags = outer
	return f
}
