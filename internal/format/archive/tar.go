package archive

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/gunzip"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	blockSize = 512
	// maxSearch is how far past a damaged header the next one is looked for.
	maxSearch = 256 << 20
)

// An Entry is a file, a folder or a link in a tar.
type Entry struct {
	*tar.Header
	// Path is the name without "." or "..".
	Path string
	// Offset is where the content starts. In a gzipped tar it counts inflated bytes.
	Offset int64
}

// IsFile reports whether the entry's content is the Size bytes at Offset.
func (e Entry) IsFile() bool {
	for key := range e.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return false
		}
	}
	return e.Typeflag == tar.TypeReg || e.Typeflag == tar.TypeCont
}

// A TarReader goes through the entries of a tar, plain or gzipped. It is not safe for concurrent use, but its Content is.
type TarReader struct {
	// Content is the bytes of the tar.
	Content io.ReaderAt

	inflated *gunzip.Reader // nil for a plain tar
	size     int64          // of the file
	stream   *io.SectionReader
	next     int64 // the offset of the next header
	done     bool
}

// OpenTar reads no more than the start of a file.
func OpenTar(file io.ReaderAt, size int64) *TarReader {
	r := &TarReader{Content: io.NewSectionReader(file, 0, size), size: size}
	ahead := io.ReaderAt(&readAhead{file: r.Content})
	if sniff(file) == media.Gzip {
		r.inflated = gunzip.New(file, size)
		r.Content = r.inflated
		ahead = r.inflated
	}
	r.stream = io.NewSectionReader(ahead, 0, math.MaxInt64)
	return r
}

// IsGzipped reports whether the tar is compressed.
func (r *TarReader) IsGzipped() bool { return r.inflated != nil }

// Reached returns how many bytes of the file lie behind.
func (r *TarReader) Reached() int64 {
	if r.inflated != nil {
		return r.inflated.Reached()
	}
	return min(r.next, r.size)
}

// Rest frees the buffers of the Content, which stays readable. It is safe for concurrent use.
func (r *TarReader) Rest() {
	if r.inflated != nil {
		r.inflated.Rest()
	}
}

// Next returns the next entry whose content is whole, and io.EOF after the last. It asks the budget before it passes over content.
// After a *media.DamagedError the next call carries on behind the damage, if it can; the entry may then name what was lost.
// After a failure to read the file, the next call tries again.
func (r *TarReader) Next(budget *Budget) (Entry, error) {
	if r.done {
		r.stream = nil // Its window is large.
		return Entry{}, io.EOF
	}
	_, _ = r.stream.Seek(r.next, io.SeekStart) // The offset is not negative.
	header, err := tar.NewReader(r.stream).Next()
	switch {
	case errors.Is(err, io.EOF):
		return Entry{}, r.finish()
	case errors.Is(err, tar.ErrHeader), errors.Is(err, tar.ErrFieldTooLong):
		return Entry{}, r.skipDamage()
	case err != nil && !errors.Is(err, tar.ErrInsecurePath):
		return Entry{}, r.stop(err, "a header")
	}
	entry := Entry{Header: header, Path: cleanName(header.Name)}
	entry.Offset, _ = r.stream.Seek(0, io.SeekCurrent)
	err = budget.spend(header.Name, uint64(header.Size))
	if err != nil {
		r.done = true
		return Entry{}, err
	}
	end, err := r.endOf(entry)
	if err != nil {
		return entry, r.stop(err, entry.Path)
	}
	r.next = (end + blockSize - 1) / blockSize * blockSize
	return entry, nil
}

// endOf returns where an entry's content ends, and fails if the tar ends before that.
func (r *TarReader) endOf(entry Entry) (int64, error) {
	if !entry.IsFile() {
		// Only the library knows how much is stored of a sparse file, or of a kind that has a size and no content.
		_, _ = r.stream.Seek(r.next, io.SeekStart)
		library := tar.NewReader(r.stream)
		_, _ = library.Next() // It has just read this header.
		if _, err := io.Copy(io.Discard, library); err != nil {
			return 0, err
		}
		return r.stream.Seek(0, io.SeekCurrent)
	}
	end := entry.Offset + entry.Size
	if r.inflated == nil && end > r.size {
		return 0, io.ErrUnexpectedEOF
	}
	if r.inflated != nil {
		if _, err := r.inflated.ReadAt(make([]byte, 1), end-1); err != nil {
			return 0, err
		}
	}
	return end, nil
}

// stop explains an error after which nothing more can be read.
func (r *TarReader) stop(err error, inside string) error {
	var damaged *media.DamagedError
	switch {
	case errors.As(err, &damaged):
		r.done = true
		return Tar.Damaged(damaged.Offset, "%s; %s and all that follows is lost", damaged.Cause, inside)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		r.done = true
		return Tar.Damaged(r.size, "it is cut short; %s and all that follows is lost", inside)
	}
	return err
}

// finish looks at the end of the tar, where blocks of zeros belong, and tests a gzip file's checksum.
func (r *TarReader) finish() error {
	at, err := r.search(r.next)
	switch {
	case err == nil:
		// Zeros in the middle are a hole in a download, or the end of the first of several tars.
		from := r.next
		r.next = at
		return Tar.Damaged(from, "more files follow the mark of its end; they are read here, but tar and Python stop at that mark")
	case !errors.Is(err, io.EOF):
		return r.stop(err, "anything after the last file")
	}
	r.done = true
	if at < r.next+blockSize {
		return Tar.Damaged(r.size, "it lacks the mark of its end, so it may be cut short between two files")
	}
	r.stream = nil
	return io.EOF
}

// skipDamage moves on to the next intact header.
func (r *TarReader) skipDamage() error {
	from := r.next
	at, err := r.search(from + blockSize)
	switch {
	case err == nil:
		r.next = at
		return Tar.Damaged(from, "a header is invalid; the %d bytes up to the next one are lost", at-from)
	case errors.Is(err, io.EOF), isDamage(err):
		r.done = true
		return Tar.Damaged(from, "a header is invalid, and no other was found after it")
	}
	return err
}

// search returns the offset of the first header from a block on. If there is none it returns io.EOF, and the offset at which it stopped.
func (r *TarReader) search(from int64) (int64, error) {
	block := make([]byte, blockSize)
	at := from
	for ; at < from+maxSearch; at += blockSize {
		n, err := r.stream.ReadAt(block, at)
		if n < blockSize {
			return at, err
		}
		if isTarHeader(block) {
			return at, nil
		}
	}
	return at, io.EOF
}

// isTarHeader tests a block's checksum, since the oldest tars have no signature.
func isTarHeader(block []byte) bool {
	const sumAt, sumEnd = 148, 156
	if len(block) < blockSize {
		return false
	}
	stated, err := strconv.ParseUint(string(bytes.Trim(block[sumAt:sumEnd], " \x00")), 8, 32)
	if err != nil {
		return false
	}
	sum := uint64(0)
	for i, b := range block[:blockSize] {
		if i >= sumAt && i < sumEnd {
			b = ' '
		}
		sum += uint64(b)
	}
	return sum == stated
}
