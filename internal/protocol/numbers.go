package protocol

import (
	"encoding/binary"
	"math"
	"strconv"
)

// Numbers is a list of numbers in little-endian form.
type Numbers struct {
	Type string // uint8, int64, uint64, float32 or float64
	Data Buffer `json:"-"`
}

// Len returns how many numbers there are.
func (n Numbers) Len() int {
	switch n.Type {
	case "uint8":
		return len(n.Data)
	case "float32":
		return len(n.Data) / 4
	}
	return len(n.Data) / 8
}

// Float returns the i-th number. It rounds integers beyond 2^53.
func (n Numbers) Float(i int) float64 {
	switch n.Type {
	case "uint8":
		return float64(n.Data[i])
	case "float32":
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(n.Data[4*i:])))
	case "int64":
		return float64(int64(n.word(i)))
	case "uint64":
		return float64(n.word(i))
	}
	return math.Float64frombits(n.word(i))
}

// Text returns the i-th number exactly, in as few digits as tell it from its neighbours.
func (n Numbers) Text(i int) string {
	switch n.Type {
	case "int64":
		return strconv.FormatInt(int64(n.word(i)), 10)
	case "uint64":
		return strconv.FormatUint(n.word(i), 10)
	case "float32":
		return formatFloat(n.Float(i), 32)
	}
	return formatFloat(n.Float(i), 64)
}

func (n Numbers) word(i int) uint64 { return binary.LittleEndian.Uint64(n.Data[8*i:]) }

// Rounded returns x to so many significant digits.
func Rounded(x float64, digits int) string {
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64); err == nil {
		x = rounded
	}
	return formatFloat(x, 64)
}

func formatFloat(x float64, bits int) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size != 0 && (size < 1e-4 || size >= 1e12):
		return strconv.FormatFloat(x, 'e', -1, bits)
	case size >= 1<<24: // the shortest digits of a float32 would be padded with zeros that it does not have
		bits = 64
	}
	return strconv.FormatFloat(x, 'f', -1, bits)
}

// Grouped returns n with commas between its thousands.
func Grouped(n int64) string {
	text := strconv.FormatInt(n, 10)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Counted returns "1 file" or "1,024 files".
func Counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}

// ByteSize returns a size in decimal units, as in "1.67 MB" with a no-break space.
func ByteSize(n int64) string {
	size, units := float64(n), []string{"B", "kB", "MB", "GB", "TB"}
	for size >= 999.5 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return Rounded(size, 3) + "\u00a0" + units[0]
}
