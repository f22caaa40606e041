package table

import "fmt"

// MaxLine is the size in bytes of the longest row of a text file.
const MaxLine = 64 << 20

// MaxExactInt is the integer up to which a float64 holds them all.
const MaxExactInt = 1 << 53

// A Parser reads the rows of one text file, a window at a time. It is not safe for concurrent use.
type Parser interface {
	// Start returns the place of the first row.
	Start() (offset int, line int64)
	// Columns returns the columns that are known so far.
	Columns() []*Column
	// Notes says in sentences what was assumed about the file.
	Notes() []string
	// Parse adds the whole rows of a window to a batch, which keeps parts of the window's data.
	Parse(w *Window, into *Batch)
}

// Window is a part of a text file that starts at the start of a row.
type Window struct {
	// Data and Line advance past each row that is parsed.
	Data []byte
	Line int64
	// IsLast is set if no row goes on after Data.
	IsLast bool
	// Faults lists the rows that were damaged.
	Faults []Fault
	// Short lists the lines of rows that lack cells at their end.
	Short []int64
}

// Fault is what is wrong with a line.
type Fault struct {
	Line  int64
	Cause string
}

// Fail notes a fault of a line.
func (w *Window) Fail(line int64, format string, args ...any) {
	w.Faults = append(w.Faults, Fault{line, fmt.Sprintf(format, args...)})
}

// NotUTF8 is the cause of a fault of a line in another encoding.
const NotUTF8 = "is not UTF-8 text; save the file as UTF-8"

// ParseWhole reads an optional sign and digits. The type is Int, Uint, or Text for an integer that 64 bits
// cannot hold. It is Null for any other text.
func ParseWhole(text []byte) (n int64, t Type) {
	const maxUint = 1<<64 - 1
	negative := len(text) > 0 && text[0] == '-'
	if negative || len(text) > 0 && text[0] == '+' {
		text = text[1:]
	}
	size, overflows := uint64(0), false
	for _, c := range text {
		digit := uint64(c - '0')
		if digit > 9 {
			return 0, Null
		}
		overflows = overflows || size >= maxUint/10 && (size > maxUint/10 || digit > maxUint%10)
		size = 10*size + digit
	}
	switch {
	case len(text) == 0:
		return 0, Null
	case overflows || negative && size > 1<<63:
		return 0, Text
	case negative:
		return -int64(size), Int
	case size >= 1<<63:
		return int64(size), Uint
	}
	return int64(size), Int
}

// FitsFloat reports whether a float64 holds an integer exactly, as it does all the smaller ones.
func FitsFloat(n int64, t Type) bool { return t == Int && -MaxExactInt <= n && n <= MaxExactInt }
