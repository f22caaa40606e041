package script

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

// Encode is the inverse of Decode: it returns a script in the encoding of an
// earlier version of its file, with that version's byte order mark.
func Encode(text string, earlier []byte) ([]byte, error) {
	const mark = "\ufeff"
	decoded := toUTF8(earlier)
	if notebookStart.Match(bytes.TrimPrefix(decoded, []byte(mark))) {
		return nil, errors.New("a notebook cannot be written back")
	}
	if bytes.HasPrefix(decoded, []byte(mark)) {
		text = mark + text
	}
	if utf8.Valid(earlier) {
		return []byte(text), nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(earlier) >= 2 && order.Uint16(earlier) == '\ufeff' {
			return binary.Append(nil, order, utf16.Encode([]rune(text)))
		}
	}
	var latin1 []byte
	for _, r := range text {
		if r > 0xff {
			return nil, errors.New("the new text does not fit the file's encoding, Latin-1")
		}
		latin1 = append(latin1, byte(r))
	}
	return latin1, nil
}
