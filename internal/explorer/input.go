package explorer

import (
	"context"
	"io"
	"io/fs"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/container/shards"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// An Input is one file to read. One of Dataset, Pipe, Stored and Problem is set.
type Input struct {
	Path    string
	Dataset *catalog.Dataset
	// Pipe opens a TFRecord file that can be read only once, in order.
	Pipe func() (io.ReadCloser, error)
	// Stored is set only by OpenProfiles.
	Stored  *profile.Stored
	Problem *catalog.Problem
	// OnRead, if set, is called with the number of bytes of each read of a streamed input (see
	// IsStreamed).
	OnRead func(bytes int64)

	fsys     fs.FS
	isLayout bool // its Path is the name of a dataset of several files
}

// OpenFile opens one file as a dataset.
func OpenFile(fsys fs.FS, path string) Input {
	dataset, err := OpenTogether(fsys, path)
	return newInput(fsys, path, dataset, err)
}

// OpenTogether makes one dataset of several files of one kind, in the order given.
func OpenTogether(fsys fs.FS, paths ...string) (*catalog.Dataset, error) {
	return container.Open(fsys, paths...)
}

func newInput(fsys fs.FS, path string, dataset *catalog.Dataset, err error) Input {
	if err != nil {
		return Input{Path: path, Problem: catalog.NewProblem(path, err)}
	}
	return Input{Path: path, Dataset: dataset, fsys: fsys}
}

// Format returns the input's format, or Unknown if it could not be opened.
func (in Input) Format() media.Format {
	switch {
	case in.Dataset != nil:
		return in.Dataset.Format
	case in.Pipe != nil:
		return media.TFRecord
	case in.Stored != nil:
		return media.Profile
	}
	return media.Unknown
}

// HasManyRecords reports whether the input is a run of records, and not one image, sound or array.
func (in Input) HasManyRecords() bool {
	return in.IsStreamed() || in.IsTable() || in.Dataset != nil && in.Dataset.Container.Sharded
}

// IsStreamed reports whether the input is a run of serialized records, which is read from start to end.
func (in Input) IsStreamed() bool { return in.streamer() != nil }

// IsTable reports whether the input's records are rows.
func (in Input) IsTable() bool { return in.Dataset != nil && in.Dataset.AsTable() != nil }

func (in Input) streamer() catalog.Streamer {
	switch {
	case in.Dataset != nil:
		return in.Dataset.Container.Streams
	case in.Pipe != nil:
		return shards.Container.Streams
	}
	return nil
}

// groupItems combines many npy files into one input, in which each file is one record rather than a
// table of rows.
func groupItems(inputs []Input) []Input {
	var paths []string
	for _, in := range inputs {
		if !container.AreItems(in.Format(), len(inputs)) {
			return inputs
		}
		_, choice := in.Dataset.Arrays()
		isItemAlready := choice.Mode == ""
		userWantsRows := choice == selection.ArrayChoice{Mode: selection.ArrayRows}
		if isItemAlready || userWantsRows {
			return inputs
		}
		paths = append(paths, in.Path)
	}
	first := inputs[0]
	dataset, err := OpenTogether(first.fsys, paths...)
	if err != nil {
		return inputs
	}
	return []Input{newInput(first.fsys, first.Path, dataset, nil)}
}

// open returns the content of a streamed input and its size in bytes. The size of a pipe is
// catalog.Nowhere.
func (in Input) open(ctx context.Context) (content io.ReadCloser, size int64, err error) {
	open := in.Pipe
	size = catalog.Nowhere
	if open == nil {
		open = in.Dataset.Files[0].Open
		size = in.Dataset.Bytes
	}
	file, err := open()
	return watched{file, ctx, in.OnRead}, size, err
}

// read calls use with a reader of the input's records, and returns use's error. The bytes of a
// streamed input are also copied to spool.
func (in Input) read(ctx context.Context, spool io.Writer, fault func(*catalog.Problem), use func(*flat.Reader) error) error {
	var reader *flat.Reader
	if in.IsStreamed() {
		file, size, err := in.open(ctx)
		if err != nil {
			fault(catalog.NewProblem(in.Path, err))
			return nil
		}
		defer file.Close()
		reader = flat.ReadStream(in.streamer().Stream(in.Path, io.TeeReader(file, spool), size))
	} else {
		reader = flat.Read(in.Dataset)
	}
	reader.OnProblem = fault
	return use(reader)
}

// readInputs visits the records of some inputs in turn. It never pauses, so it is called only once.
func readInputs(inputs []Input, fault func(*catalog.Problem)) readOn {
	return func(ctx context.Context, _ func() bool, visit func(*flat.Record) error) (bool, error) {
		for _, in := range inputs {
			if in.Problem != nil {
				fault(in.Problem)
				continue
			}
			err := in.read(ctx, io.Discard, fault, func(reader *flat.Reader) error { return reader.Each(ctx, nil, visit) })
			if err != nil {
				return false, err
			}
		}
		return true, nil
	}
}

// watched is a reader that reports how many bytes it reads, and fails once its context has ended.
type watched struct {
	io.ReadCloser
	ctx    context.Context
	onRead func(bytes int64)
}

func (w watched) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.ReadCloser.Read(p)
	if w.onRead != nil {
		w.onRead(int64(n))
	}
	return n, err
}
