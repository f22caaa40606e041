package delimited

import "bytes"

// A splitter cuts rows into cells by the rules of Python's csv module, which the starter code uses.
// encoding/csv has other rules for stray quotes, does not end a line at a lone CR, and cannot leave quotes alone.
type splitter struct {
	separator byte
	// quoted is false if a quote is a character like any other.
	quoted bool

	cells [][]byte
	// lines counts the line ends in the row, and strays the cells that go on after their closing quote.
	lines, strays int
}

type outcome uint8

const (
	complete outcome = iota
	// cutShort is a row that may go on after the data.
	cutShort
	// unclosed is a row with a quote that the data never closes.
	unclosed
)

// split reads the row at the start of data, and returns its size with its line end.
func (s *splitter) split(data []byte, isLast bool) (size int, _ outcome) {
	s.cells, s.lines, s.strays = s.cells[:0], 1, 0
	for at := 0; ; at++ {
		for at < len(data) && data[at] == ' ' {
			at++
		}
		var inQuotes []byte
		hasQuotes := s.quoted && at < len(data) && data[at] == '"'
		if hasQuotes {
			inQuotes, at = s.unquote(data, at+1)
			if at < 0 {
				return 0, unclosed
			}
		}
		start := at
		for at < len(data) && data[at] != s.separator && data[at] != '\n' && data[at] != '\r' {
			at++
		}
		cell := data[start:at:at]
		if hasQuotes {
			s.strays += min(len(bytes.TrimSpace(cell)), 1)
			cell = append(inQuotes, cell...)
		}
		s.cells = append(s.cells, cell)
		if at == len(data) || data[at] != s.separator {
			return endOfLine(data, at, isLast)
		}
	}
}

// endOfLine returns the place after the line end that is at a place.
func endOfLine(data []byte, at int, isLast bool) (int, outcome) {
	switch {
	case !isLast && (at == len(data) || at == len(data)-1 && data[at] == '\r'):
		return 0, cutShort
	case bytes.HasPrefix(data[at:], []byte("\r\n")):
		return at + 2, complete
	}
	return min(at+1, len(data)), complete
}

// unquote returns the text from at to the closing quote, and the place after that, or -1.
func (s *splitter) unquote(data []byte, at int) (text []byte, end int) {
	end = at
	for {
		quote := bytes.IndexByte(data[end:], '"')
		if quote < 0 {
			return nil, -1
		}
		end += quote + 1
		if end == len(data) || data[end] != '"' {
			break
		}
		end++
	}
	text = data[at : end-1 : end-1]
	for i, c := range text {
		if c == '\n' || c == '\r' && data[at+i+1] != '\n' {
			s.lines++
		}
	}
	if bytes.IndexByte(text, '"') >= 0 {
		text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return text, end
}

// filled returns the number of cells up to the last one that is not blank.
func filled(cells [][]byte) int {
	count := len(cells)
	for count > 0 && len(bytes.TrimSpace(cells[count-1])) == 0 {
		count--
	}
	return count
}
