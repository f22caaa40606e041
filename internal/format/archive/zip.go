package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// The signatures of a zip's records.
const (
	localSignature      = "PK\x03\x04"
	descriptorSignature = "PK\x07\x08"
	directorySignature  = "PK\x01\x02"
	end64Signature      = "PK\x06\x06"
)

func listZip(ctx context.Context, file io.ReaderAt, size int64, budget *Budget) (*Listing, error) {
	if err := budget.checkEntries(statedEntries(file, size)); err != nil {
		return nil, err
	}
	source := &directorySource{ctx: ctx, ReaderAt: &readAhead{file: file}}
	directory, err := zip.NewReader(source, size)
	if source.failure != nil {
		return nil, source.failure
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return salvageZip(ctx, file, size, budget)
	}
	// From now on the library reads only the header of a member, when that member is first read.
	*source = directorySource{ReaderAt: file}
	listing := &Listing{Format: media.Zip}
	archive := &zipArchive{file: file}
	for _, entry := range directory.File {
		err := budget.spend(entry.Name, entry.UncompressedSize64)
		if err != nil {
			return nil, err
		}
		archive.add(listing, &entry.FileHeader, entry.DataOffset)
	}
	return listing, nil
}

// directorySource tells a failure of the file or the end of ctx apart from a damaged directory.
type directorySource struct {
	io.ReaderAt
	ctx     context.Context // nil once the directory has been read
	failure error
}

func (s *directorySource) ReadAt(p []byte, offset int64) (int, error) {
	if s.ctx == nil {
		return s.ReaderAt.ReadAt(p, offset)
	}
	s.failure = s.ctx.Err()
	if s.failure != nil {
		return 0, s.failure
	}
	n, err := s.ReaderAt.ReadAt(p, offset)
	if !errors.Is(err, io.EOF) {
		s.failure = err
	}
	return n, err
}

// statedEntries returns the number of entries that a zip64 archive states at its end, and 0 for a smaller archive.
// The library would read them all before it tells.
func statedEntries(file io.ReaderAt, size int64) uint64 {
	const searched, countAt = 1024, 32
	tail := make([]byte, min(size, searched))
	_, _ = file.ReadAt(tail, size-int64(len(tail))) // The library meets the same error.
	at := bytes.LastIndex(tail, []byte(end64Signature))
	if at < 0 || at+countAt+8 > len(tail) {
		return 0
	}
	return binary.LittleEndian.Uint64(tail[at+countAt:])
}

// methodNames names the compression methods that people meet, and that we do not read.
var methodNames = map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "xz", 98: "PPMd"}

// refusalOf returns why a member cannot be read, or nil.
func refusalOf(header *zip.FileHeader) error {
	const encrypted = 0x1
	switch {
	case header.Flags&encrypted != 0:
		return media.Zip.Unsupported("files that need a password; unpack it first")
	case header.Method == zip.Store || header.Method == zip.Deflate:
		return nil
	case methodNames[header.Method] != "":
		return media.Zip.Unsupported("files that are compressed with %s; unpack it first", methodNames[header.Method])
	}
	return media.Zip.Unsupported("files that are compressed by method %d; unpack it first", header.Method)
}

// add puts an entry into the listing. start gives the offset of its stored bytes.
func (a *zipArchive) add(listing *Listing, header *zip.FileHeader, start func() (int64, error)) {
	name := cleanName(header.Name)
	size := int64(header.UncompressedSize64)
	switch refusal := refusalOf(header); {
	case name == "":
	case header.Mode().IsDir() || strings.HasSuffix(header.Name, `\`):
		listing.Folders = append(listing.Folders, name)
	case header.Mode()&fs.ModeSymlink != 0:
		listing.note(media.Zip.Unsupported("%s is a symbolic link", name))
	case refusal != nil:
		listing.note(refusal)
		listing.Members = append(listing.Members, Member{name, size, unreadable{refusal}})
	default:
		listing.Members = append(listing.Members, Member{name, size, &zipMember{archive: a, header: header, start: start}})
	}
}
