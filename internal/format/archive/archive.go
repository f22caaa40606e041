// Package archive lists the files of a zip or tar archive, and reads each in place. Nothing is unpacked, and no name reaches a disk.
//
//   - archive.go: List, and what it returns; limits.go: what it refuses.
//   - zip.go: a zip's directory; zipmember.go: the content of a member; zipsalvage.go: a zip that has lost its directory.
//   - tar.go: the entries of a tar, in order; tarlist.go: its files.
//   - readahead.go: large reads in place of many small ones.
package archive

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/tensorloupe/tensorloupe/internal/format/gunzip"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Tar is the format of a tar archive, also of a gzipped one.
const Tar media.Format = "tar"

// extensions end the names of the archives that can be read in place.
var extensions = []string{".zip", ".tar", ".tgz", ".tar.gz"}

// Stem returns an archive's name without its extension. ok is false if the name is not that of an archive.
func Stem(name string) (stem string, ok bool) {
	for _, extension := range extensions {
		cut := len(name) - len(extension)
		if cut >= 0 && strings.EqualFold(name[cut:], extension) {
			return name[:cut], true
		}
	}
	return name, false
}

// Identify returns media.Zip or Tar for an archive, and otherwise media.Unknown. An npz file is not counted as an archive.
func Identify(file io.ReaderAt, size int64) media.Format {
	format := sniff(file)
	if format == media.Gzip && sniff(gunzip.New(file, min(size, gzipHead))) == Tar {
		return Tar
	}
	if format == media.Zip || format == Tar {
		return format
	}
	return media.Unknown
}

// gzipHead is enough of a gzip file to hold its header and the start of its content.
const gzipHead = 16 << 10

func sniff(file io.ReaderAt) media.Format {
	head := make([]byte, media.SniffSize)
	n, _ := file.ReadAt(head, 0) // What cannot be read is of no format.
	// A tar starts with a name, which may look like any signature.
	if isTarHeader(head[:n]) {
		return Tar
	}
	return media.Sniff(head[:n])
}

// A Member is a file in an archive.
type Member struct {
	// Name is a relative path without "." or "..".
	Name string
	Size int64
	io.ReaderAt
}

// Listing is the files of an archive.
type Listing struct {
	Format  media.Format
	Members []Member // in stored order; of two with one name, the later one counts
	Folders []string // those that have an entry of their own
	// Problems says what is damaged, lost or not supported.
	Problems []error
	// IsPartial is set if the listing ended at Budget.MaxRead.
	IsPartial bool
}

// List reads the names of an archive's files. That takes a zip's directory, a tar's headers, or all of a gzipped tar.
// A damaged archive gives the files that can be read. The error is that of ctx, of a limit, or of reading the file.
func List(ctx context.Context, file io.ReaderAt, size int64, budget *Budget) (*Listing, error) {
	if format := sniff(file); format == media.Zip || format == media.NPZ {
		return listZip(ctx, file, size, budget)
	}
	return listTar(ctx, OpenTar(file, size), budget)
}

// maxProblems is how many problems a listing spells out.
const maxProblems = 100

func (l *Listing) note(problem error) {
	isKnown := func(known error) bool { return known.Error() == problem.Error() }
	if len(l.Problems) < maxProblems && !slices.ContainsFunc(l.Problems, isKnown) {
		l.Problems = append(l.Problems, problem)
	}
}

func isDamage(err error) bool {
	var damaged *media.DamagedError
	return errors.As(err, &damaged)
}

// cleanName returns where a stored name would be unpacked, which is never outside the target folder. It may be empty.
func cleanName(stored string) string {
	if !utf8.ValidString(stored) {
		// This is the zip format's own default, in which every byte has a meaning.
		stored, _ = charmap.CodePage437.NewDecoder().String(stored)
	}
	parts := strings.FieldsFunc(stored, func(r rune) bool { return r == '/' || r == '\\' })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
	if len(parts) > 1 && len(parts[0]) == 2 && parts[0][1] == ':' { // a drive
		parts = parts[1:]
	}
	return strings.Join(parts, "/")
}

// unreadable is the content of a member that cannot be read.
type unreadable struct{ err error }

func (u unreadable) ReadAt([]byte, int64) (int, error) { return 0, u.err }
