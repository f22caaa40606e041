package delimited

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// maxTitle is how many rows that are not empty may stand above the header.
const maxTitle = 100

// titleRows counts the rows above the table. They are comments, or fill few of the cells that the table's rows fill.
func titleRows(rows []row) int {
	if len(rows) == 0 {
		return 0
	}
	width, _ := usualWidth(rows)
	reach := 0
	for _, r := range rows {
		if len(r.cells) == width {
			reach = max(reach, filled(r.cells))
		}
	}
	for i, r := range rows[:min(len(rows)-1, maxTitle)] {
		count := filled(r.cells)
		isComment := bytes.HasPrefix(r.cells[0], []byte("#")) && (len(r.cells) != width || bytes.HasPrefix(rows[i+1].cells[0], []byte("#")))
		isNarrow := count == 1 && reach > 1 || count < reach-1 || count < reach && len(r.cells) == width && i+1 < len(rows) && isAllText(rows[i+1], reach)
		// A narrow row is a title only if a better header follows, or if it has no separator at all.
		hasBetter := slices.ContainsFunc(rows[i+1:min(len(rows), maxTitle+1)], func(r row) bool { return isAllText(r, reach) })
		if !isComment && (!isNarrow || !hasBetter && len(r.cells) > 1) {
			return i
		}
	}
	return min(len(rows)-1, maxTitle)
}

// isAllText reports whether a row could name so many columns.
func isAllText(r row, width int) bool {
	return filled(r.cells) >= width && !slices.ContainsFunc(r.cells[:width], func(cell []byte) bool { return isValue(bytes.TrimSpace(cell)) })
}

func isValue(cell []byte) bool {
	_, isBool := parseBool(cell)
	return isBool || isNumber(cell)
}

// isHeader reports whether the first row names the columns of the others. It does unless its cells look like theirs.
func isHeader(first row, others []row) bool {
	var numbers []int64
	alike := false
	for i, cell := range first.cells {
		cell = bytes.TrimSpace(cell)
		below := cellsBelow(others, i)
		values := 0
		for _, other := range below {
			if isValue(other) {
				values++
			}
		}
		switch {
		case isMissing(cell):
		case isValue(cell):
			whole, _ := table.ParseWhole(cell)
			numbers = append(numbers, whole)
			alike = alike || 2*values >= len(below)
		case 2*values > len(below):
			return true
		default:
			alike = alike || isLikeThose(cell, below) || isNumberedLikeThose(cell, below)
		}
	}
	return !alike || areNumberedColumns(numbers)
}

func cellsBelow(rows []row, column int) (cells [][]byte) {
	for _, r := range rows {
		if column < len(r.cells) && !isMissing(bytes.TrimSpace(r.cells[column])) {
			cells = append(cells, bytes.TrimSpace(r.cells[column]))
		}
	}
	return cells
}

// isLikeThose reports whether a text is a file name of the same kind as all the others.
func isLikeThose(cell []byte, others [][]byte) bool {
	extension := []byte(path.Ext(string(cell)))
	return len(extension) > 1 && len(others) > 0 && !slices.ContainsFunc(others, func(other []byte) bool { return !bytes.HasSuffix(other, extension) })
}

// isNumberedLikeThose reports whether an id such as LJ001-0001 differs from all the others only in its digits.
func isNumberedLikeThose(cell []byte, others [][]byte) bool {
	blankDigits := func(text []byte) []byte {
		return bytes.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return '0'
			}
			return r
		}, text)
	}
	pattern := blankDigits(cell)
	return bytes.Contains(pattern, []byte("00")) && len(others) > 0 &&
		!slices.ContainsFunc(others, func(other []byte) bool { return !bytes.Equal(blankDigits(other), pattern) })
}

// areNumberedColumns recognises the 0, 1, 2 that pandas writes for columns without names, and years in a row.
func areNumberedColumns(numbers []int64) bool {
	for i, n := range numbers {
		if n != numbers[0]+int64(i) {
			return false
		}
	}
	return len(numbers) >= 2 && (numbers[0] == 0 || numbers[0] >= 1800 && numbers[0] <= 2200)
}

// columnNames makes the cells of a header distinct and not empty, as pandas does.
func columnNames(cells [][]byte, width int) []string {
	names := make([]string, width)
	copies := map[string]int{}
	for i := range names {
		written := ""
		if i < len(cells) {
			written = strings.ToValidUTF8(string(bytes.TrimSpace(cells[i])), "\uFFFD")
		}
		if written == "" {
			written = "Unnamed: " + strconv.Itoa(i)
		}
		names[i] = written
		for copies[names[i]] > 0 {
			names[i] = written + "." + strconv.Itoa(copies[written])
			copies[written]++
		}
		copies[names[i]]++
	}
	return names
}
