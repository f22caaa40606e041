package stdlib

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/gunzip"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

const (
	// largeText is the size from which a text file is read in pieces, for as long as it is read by lines.
	// The preview of a large table then reads only its start.
	largeText = 2 << 20
	pieceSize = 256 << 10
)

// pieces is the part of a stream's file that is not in its data.
type pieces struct {
	thread *python.Thread
	source io.ReaderAt
	// offset is where the next piece starts in the source, and dropped is the size of the text before the stream's data.
	offset  int64
	dropped int
	isDone  bool
}

// openInPieces makes a stream of a large file in UTF-8, and reports whether its file is one.
func (s *stream) openInPieces(t *python.Thread, isGzip bool) bool {
	encoding := strings.ReplaceAll(strings.ToLower(s.encoding), "_", "-")
	if !s.text || s.writable || encoding != "utf-8" && encoding != "utf8" && encoding != "utf-8-sig" {
		return false
	}
	file, err := t.Files.Open(s.name)
	t.CheckFile(err, s.name)
	if file.Size() < largeText {
		t.CheckFile(file.Close(), s.name)
		return false
	}
	s.pieces, s.undecoded = &pieces{thread: t, source: file}, false
	if isGzip {
		s.pieces.source = gunzip.New(file, file.Size())
	}
	return true
}

// openGzipText returns None unless the file is one to read in pieces.
func openGzipText(c *call) value {
	s := &stream{
		class: textFileType, name: c.Path("file"), mode: "rt", readable: true, text: true,
		encoding: strOr(c, "encoding", "utf-8"), errors: strOr(c, "errors", "strict"), newline: c.Value("newline"),
	}
	if !s.openInPieces(c.Thread, true) {
		return python.None
	}
	return s
}

// nextPiece returns the text of the next whole lines.
func (s *stream) nextPiece() string {
	p := s.pieces
	for size := pieceSize; ; size *= 2 {
		p.thread.Reserve(size, 1)
		data := make([]byte, size)
		n, err := p.source.ReadAt(data, p.offset)
		p.isDone = err != nil
		if _, isGzip := p.source.(*gunzip.Reader); isGzip && err != nil && !errors.Is(err, io.EOF) {
			s.failure = python.NewException(python.EOFError, "%v", err)
		} else if !errors.Is(err, io.EOF) {
			p.thread.CheckFile(err, s.name)
		}
		if !errors.Is(err, io.EOF) {
			n = bytes.LastIndexByte(data[:n], '\n') + 1
		}
		if n == 0 && !p.isDone {
			continue
		}
		encoding := "utf-8"
		if p.offset == 0 {
			encoding = s.encoding
		}
		p.offset += int64(n)
		return s.translated(python.Decode(string(data[:n]), encoding, s.errors))
	}
}

// unreadLines is like unread, but may stop after any line.
func (s *stream) unreadLines() []byte {
	if s.pieces == nil {
		return s.unread()
	}
	s.require(s.readable, "readable")
	if s.pos == len(s.data) && !s.pieces.isDone {
		s.pieces.dropped += len(s.data)
		s.data, s.pos = []byte(s.nextPiece()), 0
	}
	return s.data[s.pos:]
}

// loadWhole ends the reading in pieces, and keeps the position.
func (s *stream) loadWhole() {
	p := s.pieces
	if p == nil {
		return
	}
	var whole []byte
	for p.offset, p.isDone = 0, false; !p.isDone; {
		whole = append(whole, s.nextPiece()...)
		if len(whole) > python.MaxAllocation() {
			p.thread.Reserve(len(whole), 1)
		}
	}
	s.data, s.pos, s.pieces = whole, p.dropped+s.pos, nil
}
