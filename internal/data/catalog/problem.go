package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Nowhere is the record number or offset of something that has no such position.
const Nowhere = media.NoOffset

// The kinds of problem that are not damage to the data.
const (
	Unsupported = "unsupported" // a format or feature that we do not read
	OverLimit   = "over limit"
	Unreadable  = "unreadable" // the file system failed
)

// WrongFormat is the kind of damage of a file whose format is not the one that its name, or the
// files it is grouped with, suggest.
const WrongFormat = "wrong format"

// Problem is something that cannot be read: where, and why.
type Problem struct {
	Path   string
	Record int64 // or Nowhere
	Offset int64 // or Nowhere; in a compressed TFRecord it counts inflated bytes
	// Kind is one of the constants above, the name of a tfrecord.Damage,
	// or "damaged".
	Kind  string
	Cause string
	// Loss is set for damage to the records of a TFRecord file. All of the file's problems share
	// one Loss, which grows as the file is read, so only the reading goroutine may access it.
	Loss *Loss `json:"-"`
	// IsProfile is set if the file has no records because it is a stored profile.
	IsProfile bool `json:"-"`
}

// IsDamage reports whether the fault is in the data, and not ours or the system's.
func (p *Problem) IsDamage() bool {
	return p.Kind != Unsupported && p.Kind != OverLimit && p.Kind != Unreadable
}

// LeavesRecords reports whether a TFRecord file's other records can be salvaged.
func (p *Problem) LeavesRecords() bool { return p.IsDamage() && p.Kind != WrongFormat }

func (p *Problem) Error() string {
	switch {
	case p.Record != Nowhere && p.Offset != Nowhere:
		return fmt.Sprintf("%s: record %d at byte %d: %s", p.Path, p.Record, p.Offset, p.Cause)
	case p.Offset != Nowhere:
		return fmt.Sprintf("%s: byte %d: %s", p.Path, p.Offset, p.Cause)
	}
	return p.Path + ": " + p.Cause
}

// NewProblem describes an error of a reader or decoder of the file at path.
func NewProblem(path string, err error) *Problem {
	var (
		known       *Problem
		frame       *tfrecord.DamageError
		damaged     *media.DamagedError
		unsupported *media.UnsupportedError
		refused     *tensor.Error
		system      *fs.PathError
	)
	p := &Problem{Path: path, Record: Nowhere, Offset: Nowhere, Kind: Unreadable, Cause: err.Error()}
	switch {
	case errors.As(err, &known):
		return known
	case errors.As(err, &frame):
		p.Record, p.Offset, p.Kind, p.Cause = frame.Record, frame.Offset, frame.Kind.String(), frame.Cause
	case errors.As(err, &damaged):
		placeless := *damaged
		placeless.Offset = Nowhere
		p.Offset, p.Kind = damaged.Offset, "damaged"
		p.Cause = strings.Replace(p.Cause, damaged.Error(), placeless.Error(), 1)
	case errors.As(err, &unsupported):
		p.Kind = Unsupported
	case errors.As(err, &refused) && refused.Code == tensor.TooLarge:
		p.Kind = OverLimit
	case errors.As(err, &refused):
		p.Kind = "damaged"
	case errors.As(err, &system):
		p.Cause = system.Err.Error()
	}
	return p
}

// NotOfFormat returns the problem of a file whose format is not the one that its name, or the files
// it is grouped with, suggest.
func NotOfFormat(path, is string, want media.Format) *Problem {
	cause := fmt.Sprintf("this is %s, not %s", withArticle(is), withArticle(want.Description()))
	return &Problem{Path: path, Record: Nowhere, Kind: WrongFormat, Cause: cause}
}

// NotRead is the problem of a file whose format we do not read. readable lists those that we do.
func NotRead(path, is, readable string) *Problem {
	cause := fmt.Sprintf("this is %s; records are read from %s files", withArticle(is), readable)
	return &Problem{Path: path, Record: Nowhere, Offset: Nowhere, Kind: Unsupported, Cause: cause}
}

// OnlyProfile is the problem of asking a stored profile for records.
func OnlyProfile(path string) *Problem {
	const cause = "this is a profile, which holds no records; inspect and compare open it if it is given by name"
	return &Problem{Path: path, Record: Nowhere, Offset: Nowhere, Kind: Unsupported, Cause: cause, IsProfile: true}
}

func withArticle(noun string) string {
	for _, vowelSound := range []string{"A", "O", "e", "np", "xz", "HTML", "HDF", "MP", "SQL", "XML"} {
		if strings.HasPrefix(noun, vowelSound) {
			return "an " + noun
		}
	}
	return "a " + noun
}
