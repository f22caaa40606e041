package tfrecord

import "fmt"

// Damage is a way in which a file can be unreadable.
type Damage uint8

// The kinds of damage.
const (
	// Truncated: the file ends inside a record.
	Truncated Damage = iota + 1
	// Unfinished: the compressed stream ends between records but lacks its
	// trailer, as when a writer is never closed.
	Unfinished
	// BadLength: a record's length does not match its checksum.
	BadLength
	// BadData: a record's data does not match its checksum.
	BadData
	// BadCompression: the gzip or zlib stream is invalid.
	BadCompression
	// TooLarge: a record is longer than [Reader.MaxRecordSize].
	TooLarge
)

var damageNames = [...]string{
	Truncated:      "truncated",
	Unfinished:     "unfinished",
	BadLength:      "bad length",
	BadData:        "bad data",
	BadCompression: "bad compression",
	TooLarge:       "too large",
}

// String names the damage in a word or two.
func (d Damage) String() string {
	if d == 0 || int(d) >= len(damageNames) {
		return fmt.Sprintf("Damage(%d)", uint8(d))
	}
	return damageNames[d]
}

// A DamageError says which record cannot be read, and why. Errors of the
// underlying reader are not damage, and are returned as they are.
type DamageError struct {
	Position
	Kind  Damage
	Cause string // in words, for people
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("tfrecord: record %d at byte %d: %s", e.Record, e.Offset, e.Cause)
}
