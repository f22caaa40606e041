//go:build js && wasm

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"syscall/js"

	goapp "github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/wasm/internal/promise"
)

// pieceSize is how much of a file is in Go's memory at a time, which never shrinks.
const pieceSize = 1 << 20

// blobPiece is smaller, since a buffer of that size is made for each of a folder's files.
const blobPiece = 128 << 10

func (h *pageHost) Content(f protocol.File) io.ReaderAt {
	return &pageFile{boot: h.boot, content: h.contents.Call("get", f.Handle), size: f.Size}
}

func (h *pageHost) Text(f protocol.File) (string, error) {
	content, err := io.ReadAll(io.NewSectionReader(h.Content(f), 0, f.Size))
	if err != nil {
		return "", err
	}
	text, err := charset.Decode(content)
	return string(text), err
}

// pageFile reads ahead, since each read waits for the browser and a ZIP archive is read in small steps.
type pageFile struct {
	boot, content js.Value
	size          int64
	piece         []byte
	start         int64 // of the piece
}

func (f *pageFile) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at < 0 || at >= f.size {
			return n, io.EOF
		}
		if at < f.start || at >= f.start+int64(len(f.piece)) {
			err := f.fetch(at)
			if err != nil {
				return n, err
			}
		}
		n += copy(p[n:], f.piece[at-f.start:])
	}
	return n, nil
}

func (f *pageFile) fetch(start int64) error {
	length := int(min(pieceSize, f.size-start))
	array, err := promise.Await(f.boot.Call("read", f.content, start, length))
	if err != nil {
		return err
	}
	f.piece = slices.Grow(f.piece[:0], length)[:length]
	f.start = start
	js.CopyBytesToGo(f.piece, array)
	return nil
}

// blobWriter moves what is written out of Go's memory.
type blobWriter struct {
	pieces js.Value
	array  js.Value // is used for every piece: a Blob copies it
}

func (w *blobWriter) Write(p []byte) (int, error) {
	if w.array.IsUndefined() || w.array.Length() < len(p) {
		w.array = js.Global().Get("Uint8Array").New(len(p))
	}
	js.CopyBytesToJS(w.array, p)
	w.pieces.Call("push", js.Global().Get("Blob").New([]any{w.array.Call("subarray", 0, len(p))}))
	return len(p), nil
}

func blobOf(write func(io.Writer) error) (js.Value, error) {
	blob := &blobWriter{pieces: js.Global().Get("Array").New()}
	buffered := bufio.NewWriterSize(blob, blobPiece)
	err := errors.Join(write(buffered), buffered.Flush())
	return js.Global().Get("Blob").New(blob.pieces, map[string]any{"type": "application/octet-stream"}), err
}

func (h *pageHost) Hold(path string, content io.Reader) (protocol.File, error) {
	checksum := crc32.NewIEEE()
	blob, err := blobOf(func(w io.Writer) error {
		_, err := io.Copy(w, io.TeeReader(content, checksum))
		return err
	})
	if err != nil {
		return protocol.File{}, err
	}
	handle := h.boot.Call("newHandle", blob).Int()
	return protocol.File{Path: path, Size: int64(blob.Get("size").Float()), Handle: handle, Version: fmt.Sprint(checksum.Sum32())}, nil
}

func (h *pageHost) Blob(write func(io.Writer) error) (goapp.Value, error) {
	blob, err := blobOf(write)
	return goapp.ValueOf(blob), err
}

func (h *pageHost) ReadLesson(markdown string) (reading model.LessonReading, err error) {
	reply, err := promise.Await(h.boot.Call("readLesson", markdown))
	if err == nil {
		err = json.Unmarshal([]byte(reply.String()), &reading)
	}
	return reading, err
}
