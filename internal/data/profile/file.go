package profile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// A profile file is media.ProfileSignature, the version in 4 bytes, the size of the body in 8, the
// body, and a CRC-32C of all that in 4. These numbers are little-endian.
const (
	// Version is that of the files that Encode writes.
	Version = 1
	// MaxFileSize is the limit on a profile file.
	MaxFileSize = catalog.MaxWholeFile

	versionAt    = len(media.ProfileSignature)
	bodySizeAt   = versionAt + 4
	headerSize   = bodySizeAt + 8
	checksumSize = 4
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Encode returns the content of a profile file.
func (s *Stored) Encode() ([]byte, error) {
	c := &codec{data: make([]byte, headerSize)}
	s.code(c)
	if c.err != nil {
		return nil, fmt.Errorf("the profile cannot be stored: %w", c.err)
	}
	if size := len(c.data) + checksumSize; size > MaxFileSize {
		return nil, fmt.Errorf("the profile would have %d bytes, and the limit is %d MiB", size, MaxFileSize>>20)
	}
	return seal(c.data), nil
}

// seal fills in the header, for which data starts with room, and appends the checksum.
func seal(data []byte) []byte {
	copy(data, media.ProfileSignature)
	binary.LittleEndian.PutUint32(data[versionAt:], Version)
	binary.LittleEndian.PutUint64(data[bodySizeAt:], uint64(len(data)-headerSize))
	return binary.LittleEndian.AppendUint32(data, checksum(data))
}

// Decode reads the content of a profile file, which it does not trust. name is for the error, which is a *catalog.Problem.
func Decode(name string, data []byte) (*Stored, error) {
	refuse := func(kind, format string, args ...any) (*Stored, error) {
		return nil, &catalog.Problem{Path: name, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: kind, Cause: fmt.Sprintf(format, args...)}
	}
	const damaged = "damaged"
	if !media.HasAt(data, 0, media.ProfileSignature) {
		return refuse(catalog.WrongFormat, "this is not a profile")
	}
	if len(data) < headerSize+checksumSize {
		return refuse(damaged, "the profile is cut short after %d bytes", len(data))
	}
	end := len(data) - checksumSize
	switch version, size := binary.LittleEndian.Uint32(data[versionAt:]), binary.LittleEndian.Uint64(data[bodySizeAt:]); {
	case version != Version:
		return refuse(catalog.Unsupported, "the profile is of version %d, and this release reads version %d; a newer tensorloupe may open it", version, Version)
	case size > uint64(end-headerSize):
		return refuse(damaged, "the profile is cut short: its content needs %d bytes, and only %d are there", size, end-headerSize)
	case size < uint64(end-headerSize):
		return refuse(damaged, "other bytes follow the end of the profile; to join profiles, use inspect --save")
	case checksum(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return refuse(damaged, "the profile does not match its checksum")
	}
	s, c := NewStored(), &codec{data: data[headerSize:end], reading: true}
	s.code(c)
	switch {
	case c.err == nil && len(c.data) > 0:
		c.err = errors.New("it goes on after its last value")
	case c.err == nil:
		c.err = s.check()
	}
	if c.err != nil {
		return refuse(damaged, "the profile is invalid: %v", c.err)
	}
	return s, nil
}

// DecodeFile is Decode for a file.
func DecodeFile(file catalog.File) (*Stored, error) {
	data, err := file.Content()
	if err != nil {
		return nil, catalog.NewProblem(file.Path, err)
	}
	return Decode(file.Path, data)
}

type className struct {
	feature, name string
	class         uint64
}

func (s *Stored) code(c *codec) {
	list(c, &s.runs, math.MaxInt32, func(run **Run) { required(c, run, (*Run).code) })
	var names []className
	for _, feature := range slices.Sorted(maps.Keys(s.ClassNames)) {
		for _, class := range slices.Sorted(maps.Keys(s.ClassNames[feature])) {
			names = append(names, className{feature, s.ClassNames[feature][class], uint64(class)})
		}
	}
	list(c, &names, math.MaxInt32, func(n *className) {
		text(c, &n.feature)
		c.word(&n.class)
		text(c, &n.name)
		if s.ClassNames[n.feature] == nil {
			if len(s.ClassNames) == MaxFeatures {
				c.fail(errors.New("it names the classes of too many features"))
			}
			s.ClassNames[n.feature] = map[int64]string{}
		}
		if c.reading {
			s.ClassNames[n.feature][int64(n.class)] = n.name
		}
	})
	s.profile.code(c)
}

func (s *Stored) check() error {
	left, bytes := s.profile.records, int64(0)
	for i, run := range s.runs {
		left -= run.Records
		bytes += run.To - run.From
		if run.From > run.To || run.To > run.Size || bytes > maxCount {
			return fmt.Errorf("it covers bytes that %.200q does not have", run.Path)
		}
		if run.Loss != nil && run.Loss.SoundBytes < run.Loss.Sound {
			return fmt.Errorf("the intact records of %.200q have no bytes", run.Path)
		}
		if i > 0 && (compareRuns(s.runs[i-1], run) > 0 || s.runs[i-1].clashes(run)) {
			return fmt.Errorf("it lists %.200q twice, or out of order", run.Path)
		}
		if left < 0 {
			break
		}
	}
	if left != 0 {
		return errors.New("the records of its shards do not add up")
	}
	return s.profile.check()
}
