package media

import "io"

// A Window reads a Source in large pieces, since each read of a file may be a request. It is not
// safe for concurrent use.
type Window struct {
	source Source
	size   int
	start  int64
	data   []byte
}

// Window returns a reader that fetches at least size bytes at a time, and nothing that is in Head.
func (s Source) Window(size int) *Window { return &Window{source: s, size: size} }

// Peek returns n bytes at an offset, or fewer at the end of the source. They must not be changed.
func (w *Window) Peek(offset int64, n int) ([]byte, error) {
	if offset < 0 || offset >= w.source.Size {
		return nil, nil
	}
	end := offset + min(int64(n), w.source.Size-offset)
	if end <= int64(len(w.source.Head)) {
		return w.source.Head[offset:end], nil
	}
	if offset < w.start || end > w.start+int64(len(w.data)) {
		data := make([]byte, min(int64(max(n, w.size)), w.source.Size-offset))
		got, err := w.source.ReadAt(data, offset)
		if got < len(data) {
			return nil, err
		}
		w.start, w.data = offset, data
	}
	return w.data[offset-w.start : end-w.start], nil
}

// ReadAt implements io.ReaderAt.
func (w *Window) ReadAt(p []byte, offset int64) (int, error) {
	data, err := w.Peek(offset, len(p))
	if err == nil && len(data) < len(p) {
		err = io.EOF
	}
	return copy(p, data), err
}
