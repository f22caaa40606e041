package delimited

import (
	"bytes"
	"slices"
)

// Dialect is how a file is written.
type Dialect struct {
	Separator byte
	// Quoted is false if a quote is a character like any other, as in many TSV files.
	Quoted bool
	// Skipped is the number of rows before the first record: any title, empty rows among it, and the header.
	Skipped int
	// Width is the number of columns.
	Width int
}

// judgedRows is how many rows decide the separator and the header.
const judgedRows = 200

// A row is one of the first rows of a file that is not empty.
type row struct {
	cells [][]byte
	// index counts all the rows before it, and offset and line are where it starts.
	index, offset int
	line          int64
}

// firstRows splits the start of a file. strays counts the signs that quotes do not enclose cells.
func firstRows(s splitter, sample []byte, isWhole bool, limit int) (rows []row, strays int) {
	at := row{line: 1}
	for at.offset < len(sample) && len(rows) < limit {
		size, outcome := s.split(sample[at.offset:], isWhole)
		if outcome == unclosed && isWhole {
			strays++
		}
		if outcome != complete {
			break
		}
		if filled(s.cells) > 0 {
			at.cells = slices.Clone(s.cells)
			rows = append(rows, at)
		}
		strays += s.strays
		at = row{index: at.index + 1, offset: at.offset + size, line: at.line + int64(s.lines)}
	}
	return rows, strays
}

// usualWidth returns the commonest number of cells, the larger of two that are as common, and its share of the rows.
func usualWidth(rows []row) (width int, share float64) {
	counts := map[int]int{}
	for _, r := range rows {
		cells := len(r.cells)
		counts[cells]++
		if counts[cells] > counts[width] || counts[cells] == counts[width] && cells > width {
			width = cells
		}
	}
	return width, float64(counts[width]) / float64(max(len(rows), 1))
}

// chooseSplitter returns the way to split that gives the most rows the same number of cells.
func chooseSplitter(sample []byte, isWhole bool, expected byte) splitter {
	best, bestScore := splitter{separator: expected, quoted: true}, 0.0
	// Commas come late: where another separator does as well, they are decimal commas or parts of text.
	for _, separator := range []byte("\t;|,") {
		s := splitter{separator: separator, quoted: true}
		rows, strays := firstRows(s, sample, isWhole, len(sample))
		if (separator == '\t' || separator == '|') && strays > 0 {
			s.quoted = false
			rows, _ = firstRows(s, sample, isWhole, judgedRows)
		}
		rows = rows[:min(len(rows), judgedRows)]
		width, score := usualWidth(rows)
		if width < 2 || separator != expected && isInOneColumn(rows, width) {
			continue
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	if best.separator == ',' && isColumnOfDecimals(sample, isWhole) {
		best.separator = ';'
	}
	return best
}

// isInOneColumn reports whether a separator is only a part of some cells: no row of that width can be a header or follow a title.
func isInOneColumn(rows []row, width int) bool {
	_, share := usualWidth(rows)
	start := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) > 1 })
	_, shareBelow := usualWidth(rows[start:])
	return start > 0 && (shareBelow < 0.9 || len(rows[start].cells) != width) || share < 0.3
}

// isColumnOfDecimals reports whether the file is one name above numbers with decimal commas.
func isColumnOfDecimals(sample []byte, isWhole bool) bool {
	rows, _ := firstRows(splitter{separator: ';', quoted: true}, sample, isWhole, judgedRows)
	if len(rows) < 2 || bytes.ContainsRune(rows[0].cells[0], ',') {
		return false
	}
	return !slices.ContainsFunc(rows[1:], func(r row) bool {
		return len(r.cells) > 1 || !isMissing(r.cells[0]) && !isNumber(bytes.TrimSpace(r.cells[0]))
	})
}
