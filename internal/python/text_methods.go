package python

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// A text is the receiver of a method that str and bytes share. Bytes are handled as the str with
// the same code points (Latin-1), of which only the ASCII ones have case or are space.
type text struct {
	*Call
	s       string
	isBytes bool
}

func textMethod(signature string, fn func(text) Value) {
	StrType.Method(signature, func(c *Call) Value {
		s, ok := c.Self.(Str)
		if !ok {
			s = Str(c.ToStr(c.Self))
		}
		return fn(text{c, string(s), false})
	})
	isPrefixTest := strings.HasPrefix(signature, "startswith(")
	BytesType.Method(signature, func(c *Call) Value {
		data := c.ToBytes(c.Self)
		// Scripts test the signatures of whole files, and need not widen the rest.
		if isPrefixTest && len(c.Args) == 1 {
			data = data[:min(len(data), longestBytes(c.Args[0]))]
		}
		return fn(text{c, widen(data), true})
	})
}

// longestBytes returns the length of some bytes, or of the longest in a tuple. For anything else it is no limit.
func longestBytes(v Value) (length int) {
	switch v := v.(type) {
	case Bytes:
		return len(v)
	case Tuple:
		for _, item := range v {
			length = max(length, longestBytes(item))
		}
		return length
	}
	return math.MaxInt
}

func widen(data string) string {
	if strings.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }) < 0 {
		return data
	}
	return string(pytext.Latin1(data))
}

// value returns a result of the receiver's type.
func (x text) value(s string) Value {
	if !x.isBytes {
		return Str(s)
	}
	if isASCII(s) {
		return Bytes(s)
	}
	data := make([]byte, 0, len(s))
	for _, r := range s {
		data = append(data, byte(r))
	}
	return Bytes(data)
}

func (x text) values(parts ...string) []Value {
	x.Reserve(len(parts), 2*valueSize)
	items := make([]Value, len(parts))
	for i, part := range parts {
		items[i] = x.value(part)
	}
	return items
}

// operand returns an argument, which must be of the receiver's type.
func (x text) operand(v Value) string {
	if x.isBytes {
		return widen(x.ToBytes(v))
	}
	s, ok := Unwrap(MustKnow(v)).(Str)
	if !ok {
		Raise(TypeError, "must be str, not %s", TypeName(v))
	}
	return string(s)
}

// restrict limits a test of characters to ASCII for bytes.
func (x text) restrict(test func(rune) bool) func(rune) bool {
	return func(r rune) bool { return test(r) && (!x.isBytes || r < utf8.RuneSelf) }
}

func (x text) isSpace(r rune) bool {
	if x.isBytes {
		return r == ' ' || r >= '\t' && r <= '\r'
	}
	return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f
}

// window returns the substring that the start and end arguments select, and its offset. It reports false if
// start lies beyond end.
func (x text) window() (part string, offset int, ok bool) {
	start := x.Value("start")
	end := x.Value("end")
	if start == None && end == None {
		return x.s, 0, true
	}
	length := utf8.RuneCountInString(x.s)
	r := (&Slice{start, end, None}).Indices(x.Thread, length)
	ok = r.Start <= r.Stop && (start == None || x.sliceIndex(start) <= length)
	return string(x.strItem(x.s, &Slice{start, end, None}).(Str)), r.Start, ok
}

func (x text) needle() string {
	if n, ok := x.At(0).(Int); ok && x.isBytes {
		return widen(x.bytesFrom(Tuple{n}))
	}
	return x.operand(x.At(0))
}

func init() {
	defineSearching()
	defineSplitting()
	defineCasing()
	definePadding()
	textMethod("join(iterable, /)", func(x text) Value {
		items := x.Items("iterable")
		parts := make([]string, len(items))
		for i, item := range items {
			if !x.isBytes && !is[Str](Unwrap(MustKnow(item))) {
				Raise(TypeError, "sequence item %d: expected str instance, %s found", i, TypeName(item))
			}
			parts[i] = x.operand(item)
		}
		return x.value(x.join(parts, x.s))
	})
	textMethod("replace(old, new, count=-1, /)", func(x text) Value {
		old := x.operand(x.At(0))
		replacement := x.operand(x.At(1))
		x.Reserve(strings.Count(x.s, old), len(replacement))
		return x.value(strings.Replace(x.s, old, replacement, x.Int("count")))
	})
	textMethod("removeprefix(prefix, /)", func(x text) Value { return x.value(strings.TrimPrefix(x.s, x.operand(x.At(0)))) })
	textMethod("removesuffix(suffix, /)", func(x text) Value { return x.value(strings.TrimSuffix(x.s, x.operand(x.At(0)))) })
	for name, trim := range map[string]func(string, func(rune) bool) string{
		"strip": strings.TrimFunc, "lstrip": strings.TrimLeftFunc, "rstrip": strings.TrimRightFunc,
	} {
		textMethod(name+"(chars=None, /)", func(x text) Value {
			if !x.Has("chars") {
				return x.value(trim(x.s, x.isSpace))
			}
			chars := x.operand(x.At(0))
			return x.value(trim(x.s, func(r rune) bool { return strings.ContainsRune(chars, r) }))
		})
	}
}

func defineSearching() {
	for name, index := range map[string]func(string, string) int{
		"find": strings.Index, "rfind": strings.LastIndex, "index": strings.Index, "rindex": strings.LastIndex,
	} {
		textMethod(name+"(sub, start=None, end=None, /)", func(x text) Value {
			part, offset, ok := x.window()
			if i := index(part, x.needle()); ok && i >= 0 {
				return Int(offset + utf8.RuneCountInString(part[:i]))
			}
			if strings.HasSuffix(name, "index") {
				Raise(ValueError, "substring not found")
			}
			return Int(-1)
		})
	}
	textMethod("count(sub, start=None, end=None, /)", func(x text) Value {
		needle := x.needle()
		if part, _, ok := x.window(); ok {
			return Int(strings.Count(part, needle))
		}
		return Int(0)
	})
	for name, has := range map[string]func(string, string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix} {
		textMethod(name+"(affix, start=None, end=None, /)", func(x text) Value {
			part, _, ok := x.window()
			affixes, several := x.At(0).(Tuple)
			if !several {
				if kind := TypeName(x.value("")); !IsInstance(x.At(0), x.value("").Type()) {
					Raise(TypeError, "%s first arg must be %s or a tuple of %[2]s, not %s", name, kind, TypeName(x.At(0)))
				}
				affixes = Tuple{x.At(0)}
			}
			return Bool(ok && slices.ContainsFunc(affixes, func(affix Value) bool { return has(part, x.operand(affix)) }))
		})
	}
}

func reverseText(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

// split splits s at most limit times, or without limit if that is negative. An empty separator
// stands for runs of space.
func (x text) split(s, separator string, limit int) (parts []string) {
	if separator != "" {
		x.Reserve(strings.Count(s, separator), valueSize)
		if limit < 0 {
			return strings.Split(s, separator)
		}
		return strings.SplitN(s, separator, min(limit, len(s))+1)
	}
	// strings.Fields is several times as fast, and knows the same spaces in ordinary text.
	if limit < 0 && isOrdinaryASCII(s) {
		return strings.Fields(s)
	}
	for s = strings.TrimLeftFunc(s, x.isSpace); s != ""; s = strings.TrimLeftFunc(s, x.isSpace) {
		end := strings.IndexFunc(s, x.isSpace)
		if end < 0 || len(parts) == limit {
			end = len(s)
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
	return parts
}

func (x text) separator() string {
	separator := x.operand(x.At(0))
	if separator == "" {
		Raise(ValueError, "empty separator")
	}
	return separator
}

func defineSplitting() {
	optionalSeparator := func(x text) string {
		if x.Has("sep") {
			return x.separator()
		}
		return ""
	}
	textMethod("split(sep=None, maxsplit=-1)", func(x text) Value {
		return NewList(x.values(x.split(x.s, optionalSeparator(x), x.Int("maxsplit"))...)...)
	})
	textMethod("rsplit(sep=None, maxsplit=-1)", func(x text) Value {
		parts := x.split(reverseText(x.s), reverseText(optionalSeparator(x)), x.Int("maxsplit"))
		for i, part := range parts {
			parts[i] = reverseText(part)
		}
		slices.Reverse(parts)
		return NewList(x.values(parts...)...)
	})
	textMethod("partition(sep, /)", func(x text) Value {
		if before, after, found := strings.Cut(x.s, x.separator()); found {
			return Tuple(x.values(before, x.separator(), after))
		}
		return Tuple(x.values(x.s, "", ""))
	})
	textMethod("rpartition(sep, /)", func(x text) Value {
		separator := x.separator()
		if i := strings.LastIndex(x.s, separator); i >= 0 {
			return Tuple(x.values(x.s[:i], separator, x.s[i+len(separator):]))
		}
		return Tuple(x.values("", "", x.s))
	})
	textMethod("splitlines(keepends=False)", func(x text) Value {
		breaks := "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029"
		keep := x.Bool("keepends")
		if x.isBytes {
			breaks = "\n\r"
		}
		var lines []string
		for s := x.s; s != ""; {
			end, next := len(s), len(s)
			if i := strings.IndexAny(s, breaks); i >= 0 {
				_, size := utf8.DecodeRuneInString(s[i:])
				end, next = i, i+size
				if strings.HasPrefix(s[i:], "\r\n") {
					next++
				}
			}
			if keep {
				end = next
			}
			lines, s = append(lines, s[:end]), s[next:]
		}
		return NewList(x.values(lines...)...)
	})
}

func definePadding() {
	for name, align := range map[string]byte{"ljust": '<', "rjust": '>', "center": '^'} {
		textMethod(name+"(width, fillchar=None, /)", func(x text) Value {
			spec := formatSpec{fill: " ", align: align, width: x.Int("width")}
			if x.Has("fillchar") {
				spec.fill = x.operand(x.At(1))
				if utf8.RuneCountInString(spec.fill) != 1 {
					Raise(TypeError, "The fill character must be exactly one character long")
				}
			}
			s := x.s
			// Unlike format, center puts the odd character on the left if the width is odd.
			if missing := spec.width - utf8.RuneCountInString(s); align == '^' && missing > 0 && missing&spec.width&1 == 1 {
				s = spec.fill + s
			}
			return x.value(spec.pad(x.Thread, "", s))
		})
	}
	textMethod("zfill(width, /)", func(x text) Value {
		sign := 0
		if strings.HasPrefix(x.s, "-") || strings.HasPrefix(x.s, "+") {
			sign = 1
		}
		return x.value(formatSpec{fill: "0", align: '=', width: x.Int("width")}.pad(x.Thread, x.s[:sign], x.s[sign:]))
	})
}

// isOrdinaryASCII reports whether s is ASCII, without the four separators that only Python takes for spaces.
func isOrdinaryASCII(s string) bool {
	for _, b := range []byte(s) {
		if b > unicode.MaxASCII || b >= 0x1c && b <= 0x1f {
			return false
		}
	}
	return true
}
