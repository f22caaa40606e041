package tfstrings

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// longText is the number of bytes from which it pays to look at a pattern before using it.
const longText = 512

// replacer returns a function that replaces every match. Most patterns that clean text are one class of
// characters, for which a table is twenty times as fast as the matcher.
func replacer(pattern *regexp.Regexp, template string, texts []string) func(string) string {
	general := func(s string) string { return pattern.ReplaceAllString(s, template) }
	if len(texts) == 1 && len(texts[0]) < longText || strings.Contains(template, "$") {
		return general
	}
	parsed, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil || parsed.Op != syntax.OpCharClass {
		return general
	}
	var inClass [256]bool
	isASCII := true
	for i := 0; i < len(parsed.Rune); i += 2 {
		first, last := parsed.Rune[i], parsed.Rune[i+1]
		isASCII = isASCII && last < utf8.RuneSelf
		for r := first; r <= min(last, utf8.RuneSelf-1); r++ {
			inClass[r] = true
		}
	}
	return func(s string) string {
		out := make([]byte, 0, len(s))
		for _, b := range []byte(s) {
			switch {
			case b >= utf8.RuneSelf && !isASCII:
				return general(s)
			case inClass[b]:
				out = append(out, template...)
			default:
				out = append(out, b)
			}
		}
		return string(out)
	}
}
