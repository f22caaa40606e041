package shards

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// These limits guard against a small file that inflates to endless records. Real records take
// several compressed bytes each, since their checksums do not compress.
const (
	freeRecords       = 1 << 20
	maxRecordsPerByte = 4
	maxDamagePerFile  = 100_000
)

// stream reads one TFRecord file from start to end, carrying on past damage.
// It needs no random access, so it also serves a pipe.
type stream struct {
	path   string
	reader *tfrecord.Reader
	source *tap  // nil if the stream starts in mid-file
	size   int64 // of the file, or Nowhere
	ended  bool

	// These describe what Next returned last.
	lastIsSound bool
	lastSize    int

	records int64
	loss    *catalog.Loss // nil until there is damage
}

// A tap keeps the start of what passes through it, and counts the rest.
type tap struct {
	io.Reader
	head  []byte
	read  int64
	ended bool
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	t.head = append(t.head, p[:min(n, media.SniffSize-len(t.head))]...)
	t.read += int64(n)
	t.ended = errors.Is(err, io.EOF)
	return n, err
}

func newStream(path string, r io.Reader, size int64) *stream {
	source := &tap{Reader: r}
	return &stream{path: path, reader: tfrecord.NewReader(source), source: source, size: size}
}

type streamer struct{}

func (streamer) Stream(path string, content io.Reader, size int64) catalog.Stream {
	return newStream(path, content, size)
}

// Splits returns false for a compressed file, which can be inflated only from its start.
func (streamer) Splits(file catalog.File) bool {
	head, err := file.Head(media.SniffSize)
	return err == nil && tfrecord.DetectCompression(head) == tfrecord.None
}

func (streamer) Resume(path string, content io.ReaderAt, size int64, from catalog.Place) catalog.Stream {
	file := io.NewSectionReader(content, 0, size)
	if from.Bytes == 0 {
		return newStream(path, file, catalog.Nowhere)
	}
	// A reader from an index counts records and bytes from the start of the file, in its messages too.
	var index tfrecord.Index
	index.Add(tfrecord.Position{Record: from.Records, Offset: from.Bytes}, 0)
	reader, _ := index.Open(file, 0) // It reads nothing for its first record, so it cannot fail.
	return &stream{path: path, reader: reader, size: catalog.Nowhere}
}

// End allows a split only after an intact record, so that the next piece does not meet the same
// damage again.
func (s *stream) End() (catalog.Place, bool) {
	const framing = 16
	last := s.reader.Position()
	end := catalog.Place{Records: last.Record + 1, Bytes: last.Offset + framing + int64(s.lastSize)}
	return end, s.lastIsSound && s.reader.Compression == tfrecord.None
}

// Next returns the next record's bytes, valid until the next call, or the next
// problem. At the end of the file ok is false.
func (s *stream) Next() (data []byte, problem *catalog.Problem, ok bool) {
	if s.ended {
		return nil, nil, false
	}
	data, err := s.reader.Next()
	s.lastIsSound = err == nil
	s.lastSize = len(data)
	if err == nil {
		s.records++
		if s.records > freeRecords && s.source != nil && s.records-freeRecords > maxRecordsPerByte*s.source.read {
			return nil, s.refuse(s.reader.Position(), "it inflates to more than the limit of %d records for each byte of the file", maxRecordsPerByte), true
		}
		return data, nil, true
	}
	s.ended = true
	if errors.Is(err, io.EOF) {
		s.Loss()
		return nil, nil, false
	}
	problem = s.passOver(err)
	s.Loss()
	return nil, problem, true
}

// passOver describes an error of the reader, and moves on to the next frame if there is one.
func (s *stream) passOver(err error) *catalog.Problem {
	problem := catalog.NewProblem(s.path, err)
	if problem.Offset == 0 && s.source != nil && len(s.source.head) > 1 && !startsTFRecord(s.source.head) {
		if format := media.Sniff(s.source.head); format != media.Unknown && format != media.Gzip {
			return catalog.NotOfFormat(s.path, format.Description(), media.TFRecord)
		}
	}
	if s.loss != nil && s.loss.Places == maxDamagePerFile {
		at := tfrecord.Position{Record: problem.Record, Offset: problem.Offset}
		return s.refuse(at, "it is damaged in more than the limit of %d places", maxDamagePerFile)
	}
	if problem.IsDamage() {
		if s.loss == nil {
			s.loss = &catalog.Loss{Path: s.path}
		}
		s.loss.Places++
		problem.Loss = s.loss
	}
	s.ended = !s.reader.Recover()
	return problem
}

// Loss brings the summary of the file's damage up to date, and returns it. It is nil while there is no damage.
func (s *stream) Loss() *catalog.Loss {
	loss := s.loss
	if loss == nil {
		return nil
	}
	loss.Sound, loss.Tally, loss.Done = s.records, s.reader.Tally(), s.ended
	switch {
	case !s.ended:
	case s.size != catalog.Nowhere:
		loss.Unreached = max(s.size-loss.FileBytes, 0)
	case s.source != nil:
		loss.Unreached = s.source.read - loss.FileBytes
		loss.Endless = !s.source.ended && loss.Unreached > 0
	}
	return loss
}

func (s *stream) refuse(at tfrecord.Position, format string, limit int) *catalog.Problem {
	s.ended = true
	s.Loss()
	cause := fmt.Sprintf(format, limit) + "; the rest is not read"
	return &catalog.Problem{Path: s.path, Record: at.Record, Offset: at.Offset, Kind: catalog.OverLimit, Cause: cause}
}

// Record makes a record from the data that Next just returned. It copies the bytes, so the record
// may be kept.
func (s *stream) Record(data []byte) *catalog.Record {
	at := s.reader.Position()
	return catalog.ParseRecord(catalog.Origin{Path: s.path, Record: at.Record, Offset: at.Offset}, bytes.Clone(data))
}

// BytesRead returns how much of the file has been read, which runs ahead of Next.
func (s *stream) BytesRead() int64 {
	if s.source == nil {
		return s.reader.Position().Offset
	}
	return s.source.read
}

// Compression returns the file's compression, once Next has been called.
func (s *stream) Compression() string { return s.reader.Compression.String() }
