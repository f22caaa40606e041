package tfstrings

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

const asciiSpace = " \t\n\v\f\r"

func defineText(lib *tf.Library) {
	for name, change := range map[string]func(string) string{"lower": toLower, "upper": toUpper} {
		lib.Elementwise("strings."+name+"(input, encoding='', name=None)", func(c *tf.Call, x *graph.Value) *graph.Value {
			if c.Str("encoding") == "" {
				return ops.MapStrings("String"+name, x, func(s string) string { return changeASCII(s, change) })
			}
			requireUTF8(c, "encoding")
			return ops.MapStrings("String"+name, x, change)
		})
	}
	lib.Elementwise("strings.strip(input, name=None)", func(_ *tf.Call, x *graph.Value) *graph.Value {
		return ops.MapStrings("StringStrip", x, func(s string) string { return strings.Trim(s, asciiSpace) })
	})
	lib.Elementwise("strings.length(input, unit='BYTE', name=None)", func(c *tf.Call, x *graph.Value) *graph.Value {
		characters := byCharacter(c)
		return measure("StringLength", x, tensor.Int32, func(s string) int { return len(boundaries(s, characters)) - 1 })
	})
	lib.Elementwise("strings.substr(input, pos, len, unit='BYTE', name=None)", substr)
	lib.Elementwise("strings.regex_full_match(input, pattern, name=None)", func(c *tf.Call, x *graph.Value) *graph.Value {
		return withPattern(c, "RegexFullMatch", x, tensor.Bool, `^(?:`, `)$`, func(k *graph.Call, pattern *regexp.Regexp) *tensor.Tensor {
			matches := make([]bool, k.In[0].Size())
			for i, s := range k.In[0].Strings() {
				matches[i] = pattern.MatchString(s)
			}
			return tensor.From(matches, k.Dims()...)
		})
	})
	lib.Elementwise("strings.regex_replace(input, pattern, rewrite, replace_global=True, name=None)", func(c *tf.Call, x *graph.Value) *graph.Value {
		global := c.Bool("replace_global")
		return withPattern(c, "RegexReplace", x, tensor.String, "", "", func(k *graph.Call, pattern *regexp.Regexp) *tensor.Tensor {
			out := k.In[0].Clone()
			template := goTemplate(k.In[2].Strings()[0])
			replaceAll := replacer(pattern, template, out.Strings())
			for i, s := range out.Strings() {
				k.Spend(len(s) / 4)
				if global {
					out.Strings()[i] = replaceAll(s)
				} else if match := pattern.FindStringSubmatchIndex(s); match != nil {
					out.Strings()[i] = s[:match[0]] + string(pattern.ExpandString(nil, template, s, match)) + s[match[1]:]
				}
			}
			return out
		}, c.TensorOf("rewrite", tensor.String))
	})
}

// changeASCII changes the case of ASCII letters, and leaves all other bytes.
func changeASCII(s string, change func(string) string) string {
	var out strings.Builder
	for s != "" {
		end := 0
		for end < len(s) && s[end] < utf8.RuneSelf {
			end++
		}
		out.WriteString(change(s[:end]))
		s = s[end:]
		if s != "" {
			out.WriteByte(s[0])
			s = s[1:]
		}
	}
	return out.String()
}

// boundaries lists where each byte or character of s starts, and where s ends.
func boundaries(s string, characters bool) []int {
	return slices.DeleteFunc(tensor.Iota(len(s)+1), func(i int) bool { return characters && i < len(s) && !utf8.RuneStart(s[i]) })
}

func substr(c *tf.Call, x *graph.Value) *graph.Value {
	characters := byCharacter(c)
	position, length := c.Pair("pos", "len")
	return c.Apply(graph.Single("Substr", func(in []*graph.Value) graph.Spec {
		ops.Require("Substr", in[0], isString)
		ops.Require("Substr", in[1], ops.IsIndex)
		return graph.Of(tensor.String, tensor.Broadcast(in[0].Shape, in[1].Shape.Merge(in[2].Shape)))
	}, func(k *graph.Call) *tensor.Tensor {
		out := tensor.BroadcastTo(k.In[0], k.Dims()...).Clone()
		positions := tensor.BroadcastTo(k.In[1], k.Dims()...).Ints()
		lengths := tensor.BroadcastTo(k.In[2], k.Dims()...).Ints()
		for i, s := range out.Strings() {
			n := len(s)
			at := func(i int) int { return i }
			if characters {
				starts := boundaries(s, true)
				n, at = len(starts)-1, func(i int) int { return starts[i] }
			}
			from, to := positions[i], n
			if from < -n || from > n {
				tensor.Fail("pos %d out of range for string of length %d at index %d", from, n, i)
			}
			if from < 0 {
				from += n
			}
			if lengths[i] >= 0 || characters {
				to = from + max(0, min(lengths[i], n-from))
			}
			out.Strings()[i] = s[at(from):at(to)]
		}
		return out
	}), x, position, length)
}

// withPattern applies a kernel that needs the argument pattern, between a prefix
// and a suffix. Go's regular expressions have the syntax of TensorFlow's RE2.
func withPattern(c *tf.Call, name string, x *graph.Value, dtype tensor.DType, prefix, suffix string,
	kernel func(*graph.Call, *regexp.Regexp) *tensor.Tensor, extra ...*graph.Value,
) *graph.Value {
	compile := func(text *tensor.Tensor) (*regexp.Regexp, error) {
		return regexp.Compile(prefix + text.Strings()[0] + suffix)
	}
	source := c.TensorOf("pattern", tensor.String)
	var constant *regexp.Regexp
	if text := source.Const(); text != nil && text.Rank() == 0 {
		constant, _ = compile(text) // TensorFlow reports a bad pattern only at run time
	}
	return c.Apply(graph.Single(name, func(in []*graph.Value) graph.Spec {
		ops.Require(name, in[0], isString)
		for _, scalar := range in[1:] {
			scalar.Shape.WithRank(0)
		}
		return graph.Of(dtype, in[0].Shape)
	}, func(k *graph.Call) *tensor.Tensor {
		if constant != nil {
			return kernel(k, constant)
		}
		pattern, err := compile(k.In[1])
		if err != nil {
			tensor.Fail("Invalid pattern: %s, error: %v", k.In[1].Strings()[0], err)
		}
		return kernel(k, pattern)
	}), append([]*graph.Value{x, source}, extra...)...)
}

var rewriteParts = regexp.MustCompile(`\\[0-9\\]|\$`)

// goTemplate turns RE2's \1 into Go's ${1}.
func goTemplate(rewrite string) string {
	return rewriteParts.ReplaceAllStringFunc(rewrite, func(part string) string {
		switch part {
		case "$":
			return "$$"
		case `\\`:
			return `\`
		}
		return "${" + part[1:] + "}"
	})
}
