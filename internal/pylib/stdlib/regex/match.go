package regex

import (
	"slices"
	"unicode"
)

type opcode uint8

const (
	character     opcode = iota // take one that passes test
	assertion                   // go on if holds
	split                       // go x ahead; on failure, y
	jump                        // go x ahead
	save                        // put the position in register x
	leaveIfEmpty                // skip the jump back if the position is still that in register x
	backreference               // take the text of group x
	look                        // go on if inner matches (or, negated, does not) x characters back
	atomic                      // take inner's first match, and never another
)

type instruction struct {
	op                opcode
	negated, foldCase bool
	x, y              int
	test              func(rune) bool
	holds             func(text []rune, i int) bool
	inner             []instruction
}

// A Search holds the parameters of one search.
type Search struct {
	Text  []rune
	Start int
	// Anchored matches only at Start, and Full only to the end of Text.
	Anchored, Full bool
	// Advance rejects an empty match at Start. Set it when the previous match was empty.
	Advance bool
	// Step is called periodically with the number of bytes that the search is using. It may panic to stop the
	// search.
	Step func(held int)
}

const instructionsPerStep = 16

// A choice is what to undo on failure: a branch to try, or (with pc below 0) a register to restore.
type choice struct{ pc, pos, register int }

const choiceSize = 24

type machine struct {
	Search
	// registers holds the starts of loop turns, for negative x, and then the groups' bounds.
	registers []int
	loops     int
	choices   []choice
	executed  int
}

// Find returns the start and end of each group in the first match, -1 for one that took no part,
// or nil if there is no match.
func (re *Regexp) Find(s Search) []int {
	m := &machine{Search: s, registers: slices.Repeat([]int{-1}, re.loops+2*len(re.Names)), loops: re.loops}
	for start := s.Start; start <= len(s.Text); start++ {
		if !s.Anchored {
			start = re.nextStart(s.Text, start)
		}
		end := m.run(re.program, start, func(end int) bool {
			return (!s.Full || end == len(s.Text)) && (!s.Advance || end > s.Start)
		})
		if end >= 0 {
			groups := m.registers[re.loops:]
			groups[0], groups[1] = start, end
			return groups
		}
		if s.Anchored {
			break
		}
	}
	return nil
}

// run returns the end of the program's first match that accept allows, or -1. A nil accept allows any match.
// After a match, the stack keeps the entries that restore registers, but none of the program's untried
// branches.
func (m *machine) run(program []instruction, pos int, accept func(end int) bool) int {
	base := len(m.choices)
	for pc := 0; ; {
		m.executed++
		if m.executed%instructionsPerStep == 0 {
			m.Step(len(m.choices) * choiceSize)
		}
		if pc < len(program) {
			pc, pos = m.execute(&program[pc], pc, pos)
		} else if accept == nil || accept(pos) {
			kept := slices.DeleteFunc(m.choices[base:], func(c choice) bool { return c.pc >= 0 })
			m.choices = m.choices[:base+len(kept)]
			return pos
		} else {
			pos = -1
		}
		for pos < 0 {
			if len(m.choices) == base {
				return -1
			}
			c := m.choices[len(m.choices)-1]
			m.choices = m.choices[:len(m.choices)-1]
			if c.pc < 0 {
				m.registers[c.register] = c.pos
			} else {
				pc, pos = c.pc, c.pos
			}
		}
	}
}

// execute returns the next instruction and position; the position is -1 on failure.
func (m *machine) execute(i *instruction, pc, pos int) (int, int) {
	ok := true
	switch register := m.loops + i.x; i.op {
	case character:
		ok = pos < len(m.Text) && i.test(m.Text[pos])
		pos++
	case assertion:
		ok = i.holds(m.Text, pos)
	case split:
		m.choices = append(m.choices, choice{pc: pc + i.y, pos: pos})
		return pc + i.x, pos
	case jump:
		return pc + i.x, pos
	case save:
		m.choices = append(m.choices, choice{-1, m.registers[register], register})
		m.registers[register] = pos
	case leaveIfEmpty:
		if m.registers[register] == pos {
			pc++
		}
	case backreference:
		start := m.registers[m.loops+2*i.x]
		end := m.registers[m.loops+2*i.x+1]
		same := func(a, b rune) bool { return a == b || i.foldCase && unicode.ToLower(a) == unicode.ToLower(b) }
		ok = start >= 0 && end >= start && slices.EqualFunc(m.Text[start:end], m.Text[pos:min(pos+end-start, len(m.Text))], same)
		pos += end - start
	case look:
		ok = (pos >= i.x && m.run(i.inner, pos-i.x, nil) >= 0) != i.negated
	case atomic:
		pos = m.run(i.inner, pos, nil)
	}
	if !ok {
		return 0, -1
	}
	return pc + 1, pos
}
