// Package extract writes records as TFRecord, npz, JSON lines or CSV.
//
//   - records.go: Records, the way in.
//   - extract.go: the formats, and their writer; layout.go: the columns, found in a first pass.
//   - example.go: a record as an Example; json.go, csv.go: as a line of text; npz.go: as rows of arrays.
package extract

import (
	"bufio"
	"fmt"
	"io"

	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	TFRecord  Format = "tfrecord"
	NPZ       Format = "npz"
	JSONLines Format = "jsonl"
	CSV       Format = "csv"
)

// MediaType returns the format's media type, which is empty if there is no such format.
func (f Format) MediaType() string {
	return map[Format]string{TFRecord: "application/octet-stream", NPZ: "application/octet-stream", JSONLines: "application/jsonl", CSV: "text/csv"}[f]
}

// NeedsLayout reports whether the records must be seen once before they are written.
func (f Format) NeedsLayout() bool { return f == JSONLines || f == CSV }

// writer writes records. The file is complete only after Close.
type writer struct {
	format  Format
	columns []*column
	frames  *tfrecord.Writer
	arrays  stacks
	text    *bufio.Writer
	line    []byte
	cell    []byte
}

// newWriter starts a file. The layout must have seen every record that will be written, if the format needs one.
func newWriter(w io.Writer, format Format, l *layout) (*writer, error) {
	if format == TFRecord {
		return &writer{format: format, frames: tfrecord.NewWriter(w, tfrecord.None)}, nil
	}
	if l.tooWide {
		return nil, fmt.Errorf("the records have more than %d different features, which is the limit for %s", MaxColumns, format)
	}
	out := &writer{format: format, columns: l.ordered(), text: bufio.NewWriterSize(w, 64<<10)}
	if format == CSV && len(out.columns) > 0 {
		_, _ = out.text.Write(out.header()) // the error stays, for Close
	}
	return out, nil
}

// Write adds a record.
func (w *writer) Write(record *flat.Record) (err error) {
	switch w.format {
	case TFRecord:
		data, err := Serialize(record)
		if err != nil {
			return err
		}
		return w.frames.WriteRecord(data)
	case NPZ:
		return w.arrays.add(record.Full())
	case CSV:
		w.line, err = w.appendRow(w.line[:0], record)
	case JSONLines:
		w.line, err = w.appendObject(w.line[:0], record)
	}
	if err == nil {
		_, err = w.text.Write(w.line)
	}
	return err
}

// Close completes the file, and leaves the underlying writer open.
func (w *writer) Close() error {
	if w.format == TFRecord {
		return w.frames.Close()
	}
	if w.format == NPZ {
		if err := w.arrays.writeTo(w.text); err != nil {
			return err
		}
	}
	return w.text.Flush()
}
