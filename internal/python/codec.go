package python

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// A codec is a text encoding. A single-byte encoding covers the code points below limit.
type codec struct {
	name  string
	limit rune // 0 for UTF-8
	mark  string
}

func findCodec(encoding string) codec {
	switch codecSpelling.Replace(strings.ToLower(encoding)) {
	case "utf8", "u8", "utf":
		return codec{name: "utf-8"}
	case "utf8sig":
		return codec{name: "utf-8", mark: "\ufeff"}
	case "ascii", "usascii":
		return codec{name: "ascii", limit: 0x80}
	case "latin1", "latin", "iso88591", "l1":
		return codec{name: "latin-1", limit: 0x100}
	}
	Unsupported("the encoding %s", encoding)
	return codec{}
}

// substitute returns the text that an error handler inserts for input that cannot be converted. It reports
// false for the handler "strict".
func substitute(errors, replacement, escaped string) (string, bool) {
	switch errors {
	case "strict":
		return "", false
	case "ignore":
		return "", true
	case "replace":
		return replacement, true
	case "backslashreplace":
		return escaped, true
	}
	Unsupported("the error handler %s", errors)
	return "", false
}

// Decode is bytes.decode.
func Decode(data, encoding, errors string) string {
	if codecSpelling.Replace(strings.ToLower(encoding)) == "utf16" && (strings.HasPrefix(data, "\xff\xfe") || strings.HasPrefix(data, "\xfe\xff")) {
		text, _ := charset.Decode([]byte(data)) // Only UTF-8 can fail.
		return string(text)
	}
	c := findCodec(encoding)
	data = strings.TrimPrefix(data, c.mark)
	if c.limit == 0 && utf8.ValidString(data) {
		return data
	}
	var b strings.Builder
	for i := 0; i < len(data); {
		r, size := rune(data[i]), 1
		valid, reason := r < c.limit, "ordinal not in range(128)"
		if c.limit == 0 {
			r, size = utf8.DecodeRuneInString(data[i:])
			valid = r != utf8.RuneError || size > 1
			if !valid {
				size, reason = invalidUTF8(data[i:])
			}
		}
		if valid {
			b.WriteRune(r)
		} else {
			escaped := pytext.QuoteBytes(data[i : i+size])
			text, ok := substitute(errors, "\ufffd", escaped[2:len(escaped)-1])
			if !ok {
				Raise(UnicodeDecodeError, "'%s' codec can't decode %s: %s", c.name, describeBytes(data, i, size), reason)
			}
			b.WriteString(text)
		}
		i += size
	}
	return b.String()
}

// invalidUTF8 returns the length of the broken sequence with which data starts, and what broke it.
func invalidUTF8(data string) (size int, reason string) {
	if utf8.FullRuneInString(data[:1]) {
		return 1, "invalid start byte"
	}
	for size = 1; size < len(data); size++ {
		if utf8.FullRuneInString(data[:size+1]) {
			return size, "invalid continuation byte"
		}
	}
	return size, "unexpected end of data"
}

func describeBytes(data string, at, size int) string {
	if size == 1 {
		return fmt.Sprintf("byte %#02x in position %d", data[at], at)
	}
	return fmt.Sprintf("bytes in position %d-%d", at, at+size-1)
}

// Encode is str.encode.
func Encode(text, encoding, errors string) string {
	c := findCodec(encoding)
	if c.limit == 0 {
		return c.mark + text
	}
	var data []byte
	for i, r := range []rune(text) {
		if r < c.limit {
			data = append(data, byte(r))
			continue
		}
		text, ok := substitute(errors, "?", pytext.EscapeRune(r))
		if !ok {
			Raise(UnicodeEncodeError, "'%s' codec can't encode character '%s' in position %d: ordinal not in range(%d)", c.name, pytext.EscapeRune(r), i, c.limit)
		}
		data = append(data, text...)
	}
	return string(data)
}

// bytesFrom returns the content of a bytes-like value, or of an iterable of ints.
func (t *Thread) bytesFrom(v Value) string {
	if data, ok := t.asBytes(v); ok {
		return data
	}
	var data []byte
	for _, item := range t.Collect(v) {
		n := t.ToInt(item)
		if n < 0 || n > 0xff {
			Raise(ValueError, "bytes must be in range(0, 256)")
		}
		data = append(data, byte(n))
	}
	return string(data)
}

func init() {
	const options = "encoding='utf-8', errors='strict')"
	StrType.Lacks("expandtabs")
	StrType.Constructor("(object='', "+options, func(c *Call) Value {
		if !c.Given("encoding") && !c.Given("errors") {
			return Str(c.ToStr(c.At(0)))
		}
		return Str(Decode(c.Bytes("object"), c.Str("encoding"), c.Str("errors")))
	})
	StrType.Method("encode("+options, func(c *Call) Value { return Bytes(Encode(c.ToStr(c.Self), c.Str("encoding"), c.Str("errors"))) })
	StrType.Method("casefold()", func(c *Call) Value { return Str(strings.ReplaceAll(strings.ToLower(c.ToStr(c.Self)), "ß", "ss")) })
	StrType.Method("isidentifier()", func(c *Call) Value { return Bool(pytext.IsIdentifier(c.ToStr(c.Self))) })
	StrType.Method("isprintable()", func(c *Call) Value { return Bool(strings.TrimLeftFunc(c.ToStr(c.Self), unicode.IsPrint) == "") })
	StrType.StaticMethod("maketrans(x, y=None, z='', /)", makeTranslation)
	StrType.Method("translate(table, /)", translate)

	BytesType.Lacks("expandtabs maketrans translate")
	BytesType.Constructor("(source=b'', "+options, func(c *Call) Value {
		switch source := Unwrap(c.At(0)).(type) {
		case Str:
			if !c.Given("encoding") {
				Raise(TypeError, "string argument without an encoding")
			}
			return Bytes(Encode(string(source), c.Str("encoding"), c.Str("errors")))
		case Int:
			if source < 0 {
				Raise(ValueError, "negative count")
			}
			return c.repeat(Bytes("\x00"), source)
		}
		return Bytes(c.bytesFrom(c.At(0)))
	})
	BytesType.Method("decode("+options, func(c *Call) Value { return Str(Decode(c.ToBytes(c.Self), c.Str("encoding"), c.Str("errors"))) })
	BytesType.Method("hex(sep='', bytes_per_sep=1)", func(c *Call) Value { return Str(hex.EncodeToString([]byte(c.ToBytes(c.Self)))) })
	BytesType.StaticMethod("fromhex(string, /)", func(c *Call) Value {
		data, err := hex.DecodeString(strings.Join(strings.Fields(c.Str("string")), ""))
		if err != nil {
			Raise(ValueError, "non-hexadecimal number found in fromhex() arg")
		}
		return Bytes(data)
	})
}

func makeTranslation(c *Call) Value {
	table := NewDict()
	if entries, ok := AsDict(c.At(0)); ok {
		for key, value := range entries.All() {
			if is[Str](key) {
				key = c.Call(c.builtin("ord"), key)
			}
			table.Set(c.Thread, key, value)
		}
		return table
	}
	from := []rune(c.Str("x"))
	to := []rune(c.Str("y"))
	if len(from) != len(to) {
		Raise(ValueError, "the first two maketrans arguments must have equal length")
	}
	for i, r := range from {
		table.Set(c.Thread, Int(r), Int(to[i]))
	}
	for _, r := range c.Str("z") {
		table.Set(c.Thread, Int(r), None)
	}
	return table
}

func translate(c *Call) Value {
	table, ok := AsDict(c.At(0))
	if !ok {
		Unsupported("str.translate with a %s", TypeName(c.At(0)))
	}
	var parts []string
	var isKept [utf8.RuneSelf]bool // the characters that the table is known to lack
	s, kept := c.ToStr(c.Self), 0
	for at, r := range s {
		if r < utf8.RuneSelf && isKept[r] {
			continue
		}
		found := table.Get(c.Thread, Int(r))
		if found == nil {
			if r < utf8.RuneSelf {
				isKept[r] = true
			}
			continue
		}
		_, size := utf8.DecodeRuneInString(s[at:])
		parts, kept = append(parts, s[kept:at]), at+size
		switch to := found.(type) {
		case Str:
			parts = append(parts, string(to))
		case *singleton:
		default:
			parts = append(parts, character(c.ToInt(to)))
		}
	}
	return Str(c.join(append(parts, s[kept:]), ""))
}

// codecSpelling brings the ways of writing a codec's name to one.
var codecSpelling = strings.NewReplacer("-", "", "_", "", " ", "")
