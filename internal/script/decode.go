package script

import (
	"bytes"
	"encoding/binary"
	"errors"
	"regexp"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// notebookStart is how the JSON of a notebook begins, and a script never does.
var notebookStart = regexp.MustCompile(`^\s*\{\s*"(cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:`)

// Decode returns the script in a .py or .ipynb file, told apart by content. It
// takes UTF-8, UTF-16 with a byte order mark, and otherwise Latin-1.
func Decode(content []byte) (string, error) {
	content = bytes.TrimPrefix(toUTF8(content), []byte("\ufeff"))
	if bytes.IndexByte(content, 0) >= 0 {
		return "", errors.New("this is not a text file: it holds zero bytes")
	}
	if notebookStart.Match(content) {
		return syntax.NotebookScript(content)
	}
	return string(content), nil
}

func toUTF8(content []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(content) >= 2 && order.Uint16(content) == '\ufeff' {
			units := make([]uint16, len(content)/2)
			for i := range units {
				units[i] = order.Uint16(content[2*i:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	if utf8.Valid(content) {
		return content
	}
	var text []byte
	for _, b := range content {
		text = utf8.AppendRune(text, rune(b))
	}
	return text
}
