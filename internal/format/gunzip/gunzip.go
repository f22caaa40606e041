// Package gunzip reads the content of a gzip file or of a deflate stream by ranges. Reading on from the
// last place is cheap, and going back resumes from a checkpoint that an earlier read left.
//
//   - gunzip.go: Reader, which chooses where to inflate from.
//   - cursor.go: one run of inflating.
package gunzip

import (
	"io"
	"slices"
	"sort"
	"sync"

	"github.com/klauspost/compress/flate"
)

const (
	// A checkpoint takes 32 KiB. They lie at least minSpacing compressed bytes apart, and a file has at most maxCheckpoints.
	minSpacing     = 512 << 10
	maxCheckpoints = 512
	// maxCursors lets a scan, a pass of statistics and the records in view each keep their place.
	maxCursors = 3
)

// Reader is the inflated content, whose size is known only once a read has met its end. It is safe for concurrent use.
type Reader struct {
	packed *io.SectionReader
	isGzip bool

	mutex       sync.Mutex
	checkpoints []flate.InflateCheckpoint // in the order of the file
	idle        []*cursor                 // the last one was used last
	reached     int64                     // the furthest compressed byte that was inflated
}

// New returns the content of a gzip file of size bytes, which may have several members. It reads nothing yet.
func New(file io.ReaderAt, size int64) *Reader {
	return &Reader{packed: io.NewSectionReader(file, 0, size), isGzip: true}
}

// NewDeflate is like New, for a stream with neither header nor checksum, as in a zip archive.
func NewDeflate(stream io.ReaderAt, size int64) *Reader {
	return &Reader{packed: io.NewSectionReader(stream, 0, size)}
}

// ReadAt implements io.ReaderAt. Past the place where the file is cut short or damaged, the error is a
// *media.DamagedError. A checksum is tested when reads have gone through its member in order.
func (r *Reader) ReadAt(p []byte, offset int64) (int, error) {
	c := r.nearest(offset)
	n, err := c.readAt(p, offset)
	r.release(c, err)
	return n, err
}

// Reached returns how many bytes of the compressed file have been inflated, for showing progress.
func (r *Reader) Reached() int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.reached
}

// nearest takes the cursor that has the least to inflate before an offset. No lock is held while it is used,
// because a read may wait for the network.
func (r *Reader) nearest(offset int64) *cursor {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var from *flate.InflateCheckpoint
	best := int64(0)
	after := sort.Search(len(r.checkpoints), func(i int) bool { return r.checkpoints[i].UncompressedOffset > offset })
	if after > 0 {
		from = &r.checkpoints[after-1]
		best = from.UncompressedOffset
	}
	chosen := -1
	for i, c := range r.idle {
		// A cursor that is a little behind a checkpoint still wins, since it can test the checksum.
		if c.start <= offset && c.end()+chunkSize >= best {
			chosen = i
			best = c.end() + chunkSize
		}
	}
	if chosen < 0 {
		return newCursor(r, from)
	}
	c := r.idle[chosen]
	r.idle = slices.Delete(r.idle, chosen, chosen+1)
	return c
}

// release keeps a cursor for the next read, unless its own has failed.
func (r *Reader) release(c *cursor, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.reached = max(r.reached, c.packedOffset())
	if err != nil && c.isInterrupted() {
		return
	}
	if len(r.idle) == maxCursors {
		r.idle = slices.Delete(r.idle, 0, 1)
	}
	r.idle = append(r.idle, c)
}

// Rest frees the buffers of a reader that will not be used soon. It stays usable, and keeps its checkpoints.
func (r *Reader) Rest() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.idle = nil
}

// remember keeps a checkpoint if it is far enough past the last one.
func (r *Reader) remember(at flate.InflateCheckpoint) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	last := int64(0)
	if len(r.checkpoints) > 0 {
		last = r.checkpoints[len(r.checkpoints)-1].CompressedOffset
	}
	if at.CompressedOffset-last >= max(minSpacing, r.packed.Size()/maxCheckpoints) {
		at.Window = slices.Clone(at.Window)
		r.checkpoints = append(r.checkpoints, at)
	}
}
