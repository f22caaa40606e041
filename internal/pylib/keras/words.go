package keras

import (
	"strings"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/python"
)

// wordsPerStep is how many words of a text these loops go through for one step of the budget.
const wordsPerStep = 4

// defineWords adds the Tokenizer's loops over the words of a text, which in Python would use up the steps on a usual corpus.
func defineWords(lib *python.Library) {
	lib.Def("keras._host.split_words(text, filters, split)", splitWords)
	lib.Def("keras._host.count_words(words, counts, documents)", countWords)
	lib.Def("keras._host.number_words(words, numbers, limit, other)", numberWords)
}

// splitWords cuts a text at the separator, and at each character of the filters.
func splitWords(c *python.Call) python.Value {
	text, filters, separator := c.Str("text"), c.Str("filters"), c.Str("split")
	if separator == "" {
		python.Raise(python.ValueError, "empty separator")
	}
	var isFiltered [utf8.RuneSelf]bool
	for _, r := range filters {
		if r < utf8.RuneSelf {
			isFiltered[r] = true
		}
	}
	cuts := func(r rune) bool {
		if r < utf8.RuneSelf {
			return isFiltered[r]
		}
		return strings.ContainsRune(filters, r)
	}
	var words []string
	for part := range strings.SplitSeq(text, separator) {
		for word := range strings.FieldsFuncSeq(part, cuts) {
			words = append(words, word)
		}
	}
	c.Spend(len(words) / wordsPerStep)
	return python.StrList(words)
}

func dictArgument(c *python.Call, name string) *python.Dict {
	entries, ok := python.AsDict(c.Value(name))
	if !ok {
		python.Unsupported("a %s as a Tokenizer's table", python.TypeName(c.Value(name)))
	}
	return entries
}

func wordsArgument(c *python.Call) []python.Value {
	words, ok := python.AsSequence(c.Value("words"))
	if !ok {
		words = c.Items("words")
	}
	c.Spend(len(words) / wordsPerStep)
	return words
}

// countWords adds a text to how often each word occurs, and to how many texts it occurs in.
func countWords(c *python.Call) python.Value {
	counts, documents := dictArgument(c, "counts"), dictArgument(c, "documents")
	increase := func(table *python.Dict, word python.Value, amount python.Int) {
		if !table.Increase(c.Thread, word, amount) {
			n, _ := table.Get(c.Thread, word).(python.Int)
			table.Set(c.Thread, word, n+amount)
		}
	}
	// The large tables are searched once for each different word of the text.
	here := python.NewDict()
	for _, word := range wordsArgument(c) {
		increase(here, python.MustKnow(word), 1)
	}
	for word, count := range here.All() {
		increase(counts, word, count.(python.Int))
		increase(documents, word, 1)
	}
	return python.None
}

// numberWords looks up each word. One that has no number below the limit gets the other number, or with None is left out.
func numberWords(c *python.Call) python.Value {
	numbers, limit, other := dictArgument(c, "numbers"), c.Int("limit"), c.Value("other")
	found := python.NewList()
	for _, word := range wordsArgument(c) {
		number := numbers.Get(c.Thread, python.MustKnow(word))
		if number == nil || limit > 0 && c.ToInt(number) >= limit {
			number = other
		}
		if number != python.None {
			found.Items = append(found.Items, number)
		}
	}
	return found
}
