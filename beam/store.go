package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/gcs"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/local"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/s3"
)

// maxSkip is how far ahead a read may be, for reading on to be quicker than a new request.
const maxSkip = 1 << 20

func isLocal(name string) bool { return !strings.Contains(name, "://") }

// A store is an fs.FS of local paths and bucket addresses, for one piece of work. It keeps its last
// request open, so that reading a file in order takes one request. It is not safe for concurrent use.
type store struct {
	ctx   context.Context
	sizes map[string]int64
	// failure is the first read that failed. The readers above take it for a fault of one file, and go on.
	failure error

	name   string
	offset int64
	body   io.ReadCloser
}

func newStore(ctx context.Context) *store { return &store{ctx: ctx, sizes: map[string]int64{}} }

// Close ends the open request.
func (s *store) Close() {
	if s.body != nil {
		_ = s.body.Close()
		s.body = nil
	}
}

// Open implements fs.FS.
func (s *store) Open(name string) (fs.File, error) {
	size, isKnown := s.sizes[name]
	if !isKnown {
		system, err := systemOf(s.ctx, name)
		if err == nil {
			size, err = system.size(s.ctx, name)
		}
		if err != nil {
			s.failure = cmp.Or(s.failure, err)
			return nil, err
		}
		s.sizes[name] = size
	}
	return file{s.content(name, size), name}, nil
}

func (s *store) content(name string, size int64) *io.SectionReader {
	return io.NewSectionReader(object{s, name}, 0, size)
}

// readAt fills p. Its callers know the size of the file, so an early end is a failure too.
func (s *store) readAt(name string, p []byte, offset int64) (n int, err error) {
	err = s.seek(name, offset)
	if err == nil {
		n, err = io.ReadFull(s.body, p)
		s.offset += int64(n)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the data ended early: the file has shrunk, or the connection was lost")
	}
	if err != nil {
		s.Close()
		s.failure = cmp.Or(s.failure, err)
	}
	return n, err
}

func (s *store) seek(name string, offset int64) error {
	if ahead := offset - s.offset; s.body != nil && s.name == name && ahead >= 0 && ahead <= maxSkip {
		s.offset = offset
		_, err := io.CopyN(io.Discard, s.body, ahead)
		return err
	}
	s.Close()
	system, err := systemOf(s.ctx, name)
	if err != nil {
		return err
	}
	body, err := system.openAt(s.ctx, name, offset)
	if err != nil {
		return err
	}
	s.name, s.offset, s.body = name, offset, body
	return nil
}

type object struct {
	store *store
	name  string
}

func (o object) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	return o.store.readAt(o.name, p, offset)
}

// file is an fs.File, and its own fs.FileInfo.
type file struct {
	*io.SectionReader
	name string
}

func (f file) Stat() (fs.FileInfo, error) { return f, nil }
func (f file) Name() string               { return path.Base(f.name) }
func (file) Close() error                 { return nil }
func (file) Mode() fs.FileMode            { return 0o444 }
func (file) ModTime() time.Time           { return time.Time{} }
func (file) IsDir() bool                  { return false }
func (file) Sys() any                     { return nil }

// writeFile writes a file whole or not at all. A bucket sees to that itself.
func writeFile(ctx context.Context, name string, content []byte) error {
	system, err := filesystem.New(ctx, name)
	if err != nil {
		return err
	}
	defer system.Close()
	if !isLocal(name) {
		return filesystem.Write(ctx, system, name, content)
	}
	draft := filepath.Join(filepath.Dir(name), ".tensorloupe-"+rand.Text())
	defer os.Remove(draft)
	if err := filesystem.Write(ctx, system, draft, content); err != nil {
		return err
	}
	return os.Rename(draft, name)
}
