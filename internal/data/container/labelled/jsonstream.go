package labelled

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

// maxJSONValue is the limit for one image, one annotation or any other single value of a JSON file.
const maxJSONValue = 64 << 20

var errLongValue = fmt.Errorf("one value is over the limit of %d MiB", maxJSONValue>>20)

// A jsonStream reads a JSON object whose values are long lists, one item at a time.
type jsonStream struct {
	decoder *json.Decoder
	source  *pythonJSON
	// key is that of the list being read, and item counts the items before the current one.
	key            string
	item           int
	begun, inItems bool
}

func newJSONStream(file *catalog.File, window int) *jsonStream {
	text := transform.NewReader(bufio.NewReaderSize(file.Reader(), window), unicode.BOMOverride(transform.Nop))
	source := &pythonJSON{source: text}
	return &jsonStream{decoder: json.NewDecoder(source), source: source}
}

// next moves to the next item of any list, which the caller must then decode. It returns io.EOF after the last.
func (s *jsonStream) next() error {
	for {
		s.source.allowance = maxJSONValue
		if s.inItems && s.decoder.More() {
			s.item++
			return nil
		}
		token, err := s.token()
		switch {
		case err != nil:
			return err
		case !s.begun && token != json.Delim('{'):
			return errors.New("it is not a JSON object")
		case !s.begun || s.inItems:
			s.begun, s.inItems = true, false
			continue
		case token == json.Delim('}'):
			return io.EOF
		}
		s.key, _ = token.(string)
		s.item = -1
		if err := s.enterValue(); err != nil {
			return err
		}
	}
}

// enterValue steps into a list, and over any other value.
func (s *jsonStream) enterValue() error {
	for depth := 0; ; {
		token, err := s.token()
		switch {
		case err != nil:
			return err
		case token == json.Delim('[') && depth == 0:
			s.inItems = true
			return nil
		case token == json.Delim('[') || token == json.Delim('{'):
			depth++
		case token == json.Delim(']') || token == json.Delim('}'):
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}

func (s *jsonStream) token() (json.Token, error) {
	token, err := s.decoder.Token()
	return token, unexpected(err)
}

func (s *jsonStream) decode(item any) error { return unexpected(s.decoder.Decode(item)) }

// isMistyped reports whether an item was valid JSON of the wrong shape, after which reading can go on.
func isMistyped(err error) bool {
	_, ok := errors.AsType[*json.UnmarshalTypeError](err)
	return ok
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// pythonJSON respells the NaN and Infinity that Python writes, in as many bytes of valid JSON.
type pythonJSON struct {
	source            io.Reader
	allowance         int // of bytes
	inString, escaped bool
	pending           string
}

func (r *pythonJSON) Read(p []byte) (int, error) {
	if r.allowance <= 0 {
		return 0, errLongValue
	}
	n, err := r.source.Read(p)
	r.allowance -= n
	for i, c := range p[:n] {
		switch {
		case r.pending != "":
			p[i], r.pending = r.pending[0], r.pending[1:]
		case r.escaped:
			r.escaped = false
		case c == '"':
			r.inString = !r.inString
		case r.inString:
			r.escaped = c == '\\'
		case c == 'N':
			p[i], r.pending = '"', `?"`
		case c == 'I':
			p[i], r.pending = '1', "e999999"
		}
	}
	return n, err
}

// parseNumber reads a JSON number, also in quotes. Anything else is NaN.
func parseNumber(data []byte) float64 {
	value, err := strconv.ParseFloat(string(bytes.Trim(data, "\" \t\r\n")), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return math.NaN()
	}
	return value
}

// A number may also be written as a string or a boolean.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	*n = number(parseNumber(data))
	if string(data) == "true" {
		*n = 1
	}
	return nil
}

// numbers is a list of them, which is read without reflection since polygons are most of a COCO file.
type numbers []float64

func (n *numbers) UnmarshalJSON(data []byte) error {
	*n = parseNumbers(data)
	return nil
}

// parseNumbers flattens a list.
func parseNumbers(data []byte) numbers {
	const padding = "[] \t\r\n"
	data = bytes.Trim(data, padding)
	if len(data) == 0 || string(data) == "null" {
		return nil
	}
	all := make(numbers, 0, 1+bytes.Count(data, []byte(",")))
	for field := range bytes.SplitSeq(data, []byte(",")) {
		value, err := strconv.ParseFloat(string(field), 64)
		if err != nil {
			value = parseNumber(bytes.Trim(field, padding))
		}
		all = append(all, value)
	}
	return all
}

// An identifier is a number or a string. 7, 7.0 and "7" are the same.
type identifier string

func (id *identifier) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(id))
	}
	*id = identifier(bytes.TrimSuffix(data, []byte(".0")))
	return nil
}
