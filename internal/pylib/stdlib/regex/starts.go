package regex

import "unicode/utf8"

// barStarts finds the characters that a search can skip without running the program.
func (re *Regexp) barStarts() {
	var tests []func(rune) bool
	seen := map[int]bool{}
	for waiting := []int{0}; len(waiting) > 0; waiting = waiting[1:] {
		pc := waiting[0]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		if pc >= len(re.program) {
			return // A match may be empty.
		}
		switch i := re.program[pc]; i.op {
		case character:
			tests = append(tests, i.test)
		case split:
			waiting = append(waiting, pc+i.x, pc+i.y)
		case jump:
			waiting = append(waiting, pc+i.x)
		case leaveIfEmpty:
			waiting = append(waiting, pc+1, pc+2)
		case assertion, save, look:
			waiting = append(waiting, pc+1)
		case backreference, atomic:
			return
		}
	}
	for r := range rune(utf8.RuneSelf) {
		re.barred[r] = true
		for _, test := range tests {
			re.barred[r] = re.barred[r] && !test(r)
		}
	}
}

// nextStart returns the first position from start at which a match may begin.
func (re *Regexp) nextStart(text []rune, start int) int {
	for start < len(text) && text[start] < utf8.RuneSelf && re.barred[text[start]] {
		start++
	}
	return start
}
