package delimited

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// Missing lists the cells that stand for no value. They are those of pandas.
var Missing = []string{
	"", "NA", "N/A", "n/a", "NaN", "nan", "-NaN", "-nan", "NULL", "null", "None", "<NA>", "#N/A", "#NA", "#N/A N/A",
	"1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN",
}

var missing = func() map[string]bool {
	set := map[string]bool{}
	for _, word := range Missing {
		set[word] = true
	}
	return set
}()

func isMissing(cell []byte) bool {
	return len(cell) == 0 || cell[len(cell)-1] > '9' && missing[string(cell)]
}

// parseBool reads true or false, in any case.
func parseBool(cell []byte) (n int64, ok bool) {
	if bytes.EqualFold(cell, []byte("true")) {
		return 1, true
	}
	return 0, bytes.EqualFold(cell, []byte("false"))
}

// number is the value of a cell. Its type is Null if the cell is no number, and Text for an integer beyond 64 bits.
type number struct {
	typ   table.Type
	whole int64
	real  float64
}

// parsePlain reads a number as programs write it.
func parsePlain(cell []byte) (n number) {
	n.whole, n.typ = table.ParseWhole(cell)
	if n.typ != table.Null {
		return n
	}
	for _, c := range cell {
		if c == '_' || c|0x20 == 'x' { // Go would take 1_0 and 0x1p4.
			return n
		}
	}
	x, err := strconv.ParseFloat(string(cell), 64)
	if err == nil {
		n.typ, n.real = table.Float64, x
	}
	return n
}

// Spaces lists what may stand between thousands, whichever the decimal mark is.
const Spaces = " \u00a0\u202f'’"

// parseLocal reads a number whose thousands may be grouped, with a decimal point or a decimal comma.
func parseLocal(cell []byte, decimalComma bool) number {
	decimal, grouping := ',', '.'
	if !decimalComma {
		decimal, grouping = grouping, decimal
	}
	plain := make([]byte, 0, 32)
	digits, isGrouped := 0, false
	for len(cell) > 0 {
		r, size := utf8.DecodeRune(cell)
		switch {
		case r >= '0' && r <= '9':
			digits++
			plain = append(plain, byte(r))
		case (r == '-' || r == '+') && len(plain) == 0:
			plain = append(plain, byte(r))
		case r == grouping || bytes.ContainsRune([]byte(Spaces), r):
			if digits == 0 || digits > 3 || isGrouped && digits != 3 || !isGrouped && plain[len(plain)-digits] == '0' {
				return number{}
			}
			digits, isGrouped = 0, true
		case bytes.ContainsAny(cell[size:], ".,") || isGrouped && digits != 3:
			return number{}
		case r == decimal:
			return parsePlain(append(append(plain, '.'), cell[size:]...))
		default:
			return parsePlain(append(plain, cell...))
		}
		cell = cell[size:]
	}
	if isGrouped && digits != 3 {
		return number{}
	}
	return parsePlain(plain)
}

// isNumber reports whether a cell is a number in any spelling.
func isNumber(cell []byte) bool {
	return parseLocal(cell, false).typ != table.Null || parseLocal(cell, true).typ != table.Null
}

// hasLeadingZero reports whether a whole number loses something as a number, as the id 007 does.
func hasLeadingZero(cell []byte) bool { return len(cell) > 1 && cell[0] == '0' }
