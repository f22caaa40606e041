package region

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// MaxSide is the greatest height or width of a mask.
const MaxSide = 1 << 16

// CheckSize returns an error for a size that no mask may have.
func CheckSize(height, width int) error {
	if min(height, width) < 1 || max(height, width) > MaxSide {
		return fmt.Errorf("a mask cannot be %d high and %d wide; each side must be from 1 to %d", height, width, MaxSide)
	}
	return media.CheckPixels(1, height, width)
}

// Runs is COCO's run-length encoding: the lengths of alternate runs of background and foreground, down each column in turn.
type Runs struct {
	height, width int
	lengths       []byte // varints
}

// NewRuns checks that the runs fit in their image.
func NewRuns(height, width int, lengths []int) (*Runs, error) {
	if err := CheckSize(height, width); err != nil {
		return nil, err
	}
	r := &Runs{height: height, width: width}
	left := height * width
	for _, length := range lengths {
		if length < 0 || length > left {
			return nil, fmt.Errorf("the runs do not fit in a mask that is %d high and %d wide", height, width)
		}
		left -= length
		r.lengths = binary.AppendUvarint(r.lengths, uint64(length))
	}
	return r, nil
}

// ParseLengths reads the text in which COCO packs run lengths. A number is written five bits to a
// character, lowest first, and from the fourth on it is the difference from the last run of its kind.
func ParseLengths(text string) (lengths []int, err error) {
	const zero, payload, sign, more, maxBits = '0', 0x1f, 0x10, 0x20, 40
	value, shift := 0, 0
	for _, c := range []byte(text) {
		bits := int(c) - zero
		if bits < 0 || bits > payload|more || shift > maxBits {
			return nil, errors.New("the counts are not COCO's run-length text")
		}
		value |= (bits & payload) << shift
		shift += 5
		if bits&more != 0 {
			continue
		}
		if bits&sign != 0 {
			value -= 1 << shift
		}
		if len(lengths) > 2 {
			value += lengths[len(lengths)-2]
		}
		lengths = append(lengths, value)
		value, shift = 0, 0
	}
	if shift > 0 {
		return nil, errors.New("the counts are cut short")
	}
	return lengths, nil
}

// Mask returns a mask of the size that the runs state.
func (r *Runs) Mask(_, _ int) Mask {
	var spans []span
	at, inside := 0, false
	for rest := r.lengths; len(rest) > 0; inside = !inside {
		length, size := binary.Uvarint(rest)
		rest = rest[size:]
		if inside {
			spans = append(spans, span{at, at + int(length)})
		}
		at += int(length)
	}
	return Mask{r.height, r.width, unite(spans)}
}
