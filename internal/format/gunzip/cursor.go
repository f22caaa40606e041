package gunzip

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// chunkSize is how much is inflated at once, and so how far a read may go back for free.
	chunkSize = 64 << 10
	// packedWindow is how much of the file is read at once.
	packedWindow = 256 << 10
)

// A cursor inflates from the start of the file or from a checkpoint. It drives the deflate stream itself,
// because package gzip cannot start in the middle of one.
type cursor struct {
	of     *Reader
	file   *io.SectionReader
	packed *bufio.Reader

	member    io.Reader // nil between two members
	sum       uint32
	sumsWhole bool // the member was read from its start

	chunk []byte // the bytes that were inflated last
	start int64  // the offset of the chunk
	err   error  // what follows the chunk
}

func newCursor(r *Reader, from *flate.InflateCheckpoint) *cursor {
	size := r.packed.Size()
	c := &cursor{of: r, file: io.NewSectionReader(r.packed, 0, size), chunk: make([]byte, 0, chunkSize)}
	c.packed = bufio.NewReaderSize(c.file, int(min(size, packedWindow)))
	if from != nil {
		_, _ = c.file.Seek(from.CompressedOffset, io.SeekStart) // The offset is not negative.
		c.start = from.UncompressedOffset
		c.member = flate.NewReaderOpts(c.packed, flate.WithResumeFrom(*from), c.checkpoints(0, 0))
	}
	return c
}

// checkpoints returns the option that hands on the checkpoints of a stream, which counts its offsets from the given ones.
func (c *cursor) checkpoints(packed, inflated int64) flate.ReaderOpt {
	return flate.WithEobCallback(func(at flate.InflateCheckpoint) {
		at.CompressedOffset += packed
		at.UncompressedOffset += inflated
		if !at.Final {
			c.of.remember(at)
		}
	})
}

func (c *cursor) end() int64 { return c.start + int64(len(c.chunk)) }

func (c *cursor) packedOffset() int64 {
	offset, _ := c.file.Seek(0, io.SeekCurrent)
	return offset - int64(c.packed.Buffered())
}

// isInterrupted reports whether the file could not be read, which may work at the next try.
func (c *cursor) isInterrupted() bool {
	var damaged *media.DamagedError
	return !errors.Is(c.err, io.EOF) && !errors.As(c.err, &damaged)
}

// readAt is ReadAt for an offset that is not before the chunk.
func (c *cursor) readAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		switch at := offset + int64(n); {
		case at < c.end():
			n += copy(p[n:], c.chunk[at-c.start:])
		case c.err != nil:
			return n, c.err
		default:
			c.nextChunk()
		}
	}
	return n, nil
}

func (c *cursor) nextChunk() {
	c.start = c.end()
	c.chunk = c.chunk[:0]
	for len(c.chunk) < chunkSize && c.err == nil {
		c.err = c.explain(c.inflate())
	}
}

// inflate adds to the chunk. It returns io.EOF after the last member.
func (c *cursor) inflate() error {
	if c.member == nil {
		return c.startMember()
	}
	free := c.chunk[len(c.chunk):chunkSize]
	n, err := c.member.Read(free)
	c.chunk = c.chunk[:len(c.chunk)+n]
	if c.sumsWhole {
		c.sum = crc32.Update(c.sum, crc32.IEEETable, free[:n])
	}
	if errors.Is(err, io.EOF) && c.of.isGzip {
		return c.endMember()
	}
	return err
}

func (c *cursor) startMember() error {
	if c.of.isGzip {
		if _, err := gzip.NewReader(c.packed); err != nil {
			return err
		}
		c.sum = 0
		c.sumsWhole = true
	}
	c.member = flate.NewReaderOpts(c.packed, c.checkpoints(c.packedOffset(), c.end()))
	return nil
}

// endMember reads a trailer. Like gzip itself, it passes over bytes after it that start no other member.
func (c *cursor) endMember() error {
	c.member = nil
	var trailer [8]byte
	_, err := io.ReadFull(c.packed, trailer[:])
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return err
	case c.sumsWhole && binary.LittleEndian.Uint32(trailer[:]) != c.sum:
		return gzip.ErrChecksum
	}
	next, err := c.packed.Peek(2)
	if err == nil && string(next) != "\x1f\x8b" {
		return io.EOF
	}
	return err
}

// explain turns what the decoder says of the data into damage with a place.
func (c *cursor) explain(err error) error {
	format := media.Zip
	if c.of.isGzip {
		format = media.Gzip
	}
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return format.Damaged(c.of.packed.Size(), "it is cut short")
	case errors.Is(err, gzip.ErrChecksum):
		return format.Damaged(c.packedOffset(), "its content does not match its checksum")
	case errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		return format.Damaged(c.packedOffset(), "its compressed data is invalid, and nothing after that can be inflated")
	}
	return err
}
