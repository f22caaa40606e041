package archive

import (
	"io"
	"slices"
)

const (
	minWindow = 4 << 10
	maxWindow = 1 << 20
	// nearby is the longest gap that is cheaper to read through than to skip.
	nearby = 256 << 10
)

// readAhead serves small reads from a window, since a read costs a millisecond in the browser and a request by URL.
// The window grows while the reads stay close together. It is not safe for concurrent use.
type readAhead struct {
	file   io.ReaderAt
	window []byte
	start  int64
}

func (r *readAhead) ReadAt(p []byte, offset int64) (int, error) {
	end := r.start + int64(len(r.window))
	if offset >= r.start && offset+int64(len(p)) <= end {
		return copy(p, r.window[offset-r.start:]), nil
	}
	if len(p) > maxWindow/2 {
		return r.file.ReadAt(p, offset)
	}
	size := max(minWindow, len(p))
	if offset >= r.start && offset < end+nearby {
		size = max(size, min(2*len(r.window), maxWindow))
	}
	r.window = slices.Grow(r.window[:0], size)[:size]
	n, err := r.file.ReadAt(r.window, offset)
	r.window = r.window[:n]
	r.start = offset
	if n >= len(p) {
		err = nil
	}
	return copy(p, r.window), err
}
