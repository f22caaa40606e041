package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// maxDepth is how deeply the values of a line may nest.
const maxDepth = 64

type kind uint8

const (
	scalar kind = iota
	list
	object
)

// A node is one JSON value. Its children follow it, up to the node at end.
type node struct {
	kind  kind
	typ   table.Type // of a scalar
	end   int32
	whole int64
	real  float64
	key   []byte // within an object
	text  []byte // a string's content, or the source of anything else
}

// A scanner parses one line into nodes, which it reuses. encoding/json would lose the order of the keys, allocate
// for every value, and refuse the NaN and Infinity that Python writes.
type scanner struct {
	line  []byte
	at    int
	nodes []node
}

// parse replaces the nodes by those of a line.
func (s *scanner) parse(line []byte) error {
	s.line, s.at, s.nodes = line, 0, s.nodes[:0]
	err := s.value(nil, 0)
	if err == nil && s.peek() != 0 || err == nil && s.at < len(line) {
		return s.expected("the end of the line")
	}
	return err
}

// peek skips spaces, and returns the next byte or 0.
func (s *scanner) peek() byte {
	for ; s.at < len(s.line); s.at++ {
		if c := s.line[s.at]; c != ' ' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (s *scanner) expected(what string) error {
	if s.at >= len(s.line) {
		return fmt.Errorf("it ends where %s should follow", what)
	}
	return fmt.Errorf("%s should be at byte %d", what, s.at+1)
}

func (s *scanner) value(key []byte, depth int) (err error) {
	first := s.peek()
	index, start := len(s.nodes), s.at
	s.nodes = append(s.nodes, node{key: key})
	switch first {
	case '"':
		s.nodes[index].typ = table.Text
		s.nodes[index].text, err = s.quoted()
	case '[':
		s.nodes[index].kind = list
		err = s.children(']', depth)
	case '{':
		s.nodes[index].kind = object
		err = s.children('}', depth)
	default:
		err = s.word(&s.nodes[index])
	}
	if first != '"' {
		s.nodes[index].text = s.line[start:s.at]
	}
	s.nodes[index].end = int32(len(s.nodes))
	return err
}

func (s *scanner) children(closing byte, depth int) error {
	if depth == maxDepth {
		return fmt.Errorf("it nests deeper than the limit of %d levels", maxDepth)
	}
	s.at++
	for more := s.peek() != closing; more; {
		var key []byte
		var err error
		if closing == '}' {
			key, err = s.key()
		}
		if err == nil {
			err = s.value(key, depth+1)
		}
		if err != nil {
			return err
		}
		more = s.peek() == ','
		if more {
			s.at++
		}
	}
	if s.peek() != closing {
		return s.expected("a comma or " + string(closing))
	}
	s.at++
	return nil
}

func (s *scanner) key() ([]byte, error) {
	if s.peek() != '"' {
		return nil, s.expected("a key in double quotes")
	}
	key, err := s.quoted()
	if err != nil {
		return nil, err
	}
	if s.peek() != ':' {
		return nil, s.expected("a colon")
	}
	s.at++
	return key, nil
}

func (s *scanner) quoted() ([]byte, error) {
	start, escaped := s.at, false
	for s.at++; s.at < len(s.line); s.at++ {
		switch c := s.line[s.at]; {
		case c == '\\':
			escaped = true
			s.at = min(s.at+1, len(s.line)-1)
		case c < ' ':
			return nil, s.expected("an escape in place of a control character")
		case c == '"' && !escaped:
			s.at++
			return s.line[start+1 : s.at-1], nil
		case c == '"':
			s.at++
			var text string
			if json.Unmarshal(s.line[start:s.at], &text) != nil {
				return nil, fmt.Errorf("the string at byte %d has a wrong escape", start+1)
			}
			return []byte(text), nil
		}
	}
	return nil, s.expected("a closing quote")
}

// word reads a number or a constant.
func (s *scanner) word(n *node) error {
	start := s.at
	for s.at < len(s.line) && isInWord(s.line[s.at]) {
		s.at++
	}
	word := s.line[start:s.at]
	switch string(word) {
	case "null":
		return nil
	case "true":
		n.typ, n.whole = table.Bool, 1
		return nil
	case "false":
		n.typ = table.Bool
		return nil
	case "NaN", "Infinity", "-Infinity":
	default:
		if !isNumber(word) {
			s.at = start
			return s.expected("a value")
		}
	}
	n.whole, n.typ = table.ParseWhole(word)
	if n.typ == table.Null {
		n.typ = table.Float64
		n.real, _ = strconv.ParseFloat(string(word), 64) // What is out of range is infinite, as in Python.
	}
	return nil
}

func isInWord(c byte) bool {
	return c-'0' <= 9 || c == '.' || c == '-' || c == '+' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// isNumber follows JSON's grammar.
func isNumber(word []byte) bool {
	word = bytes.TrimPrefix(word, []byte("-"))
	rest, ok := cutDigits(word)
	ok = ok && (word[0] != '0' || len(word)-len(rest) == 1)
	if ok && len(rest) > 0 && rest[0] == '.' {
		rest, ok = cutDigits(rest[1:])
	}
	if ok && len(rest) > 1 && rest[0]|0x20 == 'e' {
		rest = rest[1:]
		if rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, ok = cutDigits(rest)
	}
	return ok && len(rest) == 0
}

func cutDigits(text []byte) (rest []byte, found bool) {
	count := 0
	for count < len(text) && text[count]-'0' <= 9 {
		count++
	}
	return text[count:], count > 0
}
