package python

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isCased(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsTitle(r) }

// recase changes the case of each character as toUpper decides. toUpper also receives the previous character,
// or -1 for the first.
func (x text) recase(toUpper func(previous, r rune) bool) string {
	var b strings.Builder
	previous := rune(-1)
	for _, r := range x.s {
		switch upper := toUpper(previous, r); {
		case x.isBytes && r >= utf8.RuneSelf:
			b.WriteRune(r)
		case upper && r == 'ß':
			b.WriteString("SS")
		case upper:
			b.WriteRune(unicode.ToUpper(r))
		case r == 'İ':
			b.WriteString("i\u0307")
		default:
			b.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return b.String()
}

func defineCasing() {
	rules := map[string]func(previous, r rune) bool{
		"upper":      func(_, _ rune) bool { return true },
		"lower":      func(_, _ rune) bool { return false },
		"capitalize": func(previous, _ rune) bool { return previous < 0 },
		"title":      func(previous, _ rune) bool { return !isCased(previous) },
		"swapcase":   func(_, r rune) bool { return unicode.IsLower(r) },
	}
	for name, rule := range rules {
		onASCII := map[string]func(string) string{"upper": strings.ToUpper, "lower": strings.ToLower}[name]
		textMethod(name+"()", func(x text) Value {
			if onASCII != nil && isASCII(x.s) {
				return x.value(onASCII(x.s))
			}
			return x.value(x.recase(rule))
		})
	}
	for _, name := range []string{"upper", "lower", "title"} {
		textMethod("is"+name+"()", func(x text) Value {
			return Bool(strings.ContainsFunc(x.s, x.restrict(isCased)) && x.recase(rules[name]) == x.s)
		})
	}
	every := func(s string, test func(rune) bool) Value {
		return Bool(s != "" && strings.TrimLeftFunc(s, test) == "")
	}
	for name, test := range map[string]func(rune) bool{
		"isalpha":   unicode.IsLetter,
		"isdecimal": unicode.IsDigit,
		"isdigit": func(r rune) bool {
			return unicode.IsDigit(r) || strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", r)
		},
		"isnumeric": unicode.IsNumber,
		"isalnum":   func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) },
	} {
		textMethod(name+"()", func(x text) Value { return every(x.s, x.restrict(test)) })
	}
	textMethod("isspace()", func(x text) Value { return every(x.s, x.isSpace) })
	textMethod("isascii()", func(x text) Value { return Bool(isASCII(x.s)) })
}
