package catalog

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var textExtensions = []string{".txt", ".csv", ".tsv", ".json", ".jsonl", ".xml", ".md", ".py", ".pbtxt", ".yaml", ".yml"}

// Extension returns a file name's extension, in lower case and with its dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// HasTextName reports whether a file is named as text of some kind.
func HasTextName(name string) bool { return slices.Contains(textExtensions, Extension(name)) }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// cutRun splits off the leading run of digits, or of other bytes.
func cutRun(s string) (run, rest string) {
	end := 0
	for end < len(s) && isDigit(s[end]) == isDigit(s[0]) {
		end++
	}
	return s[:end], s[end:]
}

// ShardTotal returns the 4 of "train-00001-of-00004", or 0.
func ShardTotal(base string) int {
	before, after, found := strings.Cut(base, "-of-")
	if !found || before == "" || !isDigit(before[len(before)-1]) {
		return 0
	}
	digits, _ := cutRun(after)
	total, _ := strconv.Atoi(digits)
	return total
}

// ShardPattern replaces each number in a file's name with *, except the total number of shards and
// the number of a fold, so that all shards of one dataset have the same pattern.
func ShardPattern(name string) string {
	pattern, rest := path.Split(name)
	for rest != "" {
		var run string
		run, rest = cutRun(rest)
		if isDigit(run[0]) && !strings.HasSuffix(pattern, "*-of-") && !endsInFold(pattern) {
			run = "*"
		}
		pattern += run
	}
	return pattern
}

func endsInFold(text string) bool {
	text = strings.TrimRight(text, "_- ")
	return strings.EqualFold(text[max(len(text)-len("fold"), 0):], "fold")
}

// CommonPattern returns a pattern that matches all the paths: their ShardPattern if they share one, and
// otherwise their common start and end around a * for each folder in between.
func CommonPattern(paths []string) string {
	pattern := ShardPattern(paths[0])
	if !slices.ContainsFunc(paths, func(name string) bool { return ShardPattern(name) != pattern }) {
		return pattern
	}
	start, end := []rune(paths[0]), []rune(paths[0])
	for _, name := range paths {
		for !strings.HasPrefix(name, string(start)) {
			start = start[:len(start)-1]
		}
	}
	for _, name := range paths {
		for !strings.HasSuffix(name[len(string(start)):], string(end)) {
			end = end[1:]
		}
	}
	middle := strings.TrimSuffix(paths[0][len(string(start)):], string(end))
	return string(start) + strings.Repeat("*/", strings.Count(middle, "/")) + "*" + string(end)
}

var splitWord = regexp.MustCompile(`(?i)(^|[^a-z])(train(ing)?|test(ing)?|val(id(ation)?)?|trainval|dev|eval(uation)?|holdout|fold)(_?set|_?data)?([^a-z]|$)`)

// IsSplitName reports whether a folder is named like a part of a dataset, such as train, val2017, seg_test or fold3.
func IsSplitName(base string) bool { return splitWord.MatchString(base) }

// CompareNames sorts as people do: "shard_2" before "shard_10".
func CompareNames(a, b string) int {
	// Paths share long starts. Only the run in which they part, and those after it, can decide.
	start := 0
	for start < len(a) && start < len(b) && a[start] == b[start] {
		start++
	}
	for last := start - 1; start > 0 && isDigit(a[start-1]) == isDigit(a[last]); {
		start--
	}
	for x, y := a[start:], b[start:]; x != "" && y != ""; {
		var left, right string
		left, x = cutRun(x)
		right, y = cutRun(y)
		if isDigit(left[0]) && isDigit(right[0]) {
			left, right = strings.TrimLeft(left, "0"), strings.TrimLeft(right, "0")
			if len(left) != len(right) {
				return cmp.Compare(len(left), len(right))
			}
		}
		if left != right {
			return strings.Compare(left, right)
		}
	}
	return strings.Compare(a, b)
}
