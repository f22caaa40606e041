package explorer

import (
	"context"
	"io"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/shards"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// Verify reads all of an input, calls fault with each problem, and returns the number of intact
// records.
func Verify(ctx context.Context, in Input, fault func(*catalog.Problem)) (records int64) {
	switch {
	case in.Problem != nil:
		fault(in.Problem)
		return 0
	case in.IsStreamed():
		return verifyStream(ctx, in, fault)
	case in.HasManyRecords():
		return verifyRecords(ctx, in, fault)
	}
	sound := true
	MeasureTensors(ctx, in.Dataset, func(problem *catalog.Problem) {
		sound = false
		fault(problem)
	})
	// In a truncated npy file, the rows before the cut are intact. Any other damaged file counts as
	// wholly lost.
	if !sound && in.Format() != media.NPY {
		return 0
	}
	return in.Dataset.Progress().Records
}

func verifyRecords(ctx context.Context, in Input, fault func(*catalog.Problem)) (records int64) {
	reader := flat.Read(in.Dataset)
	reader.OnProblem = fault
	_ = reader.Each(ctx, nil, func(record *flat.Record) error { // It fails only if the context has ended.
		if !slices.ContainsFunc(record.Entries, func(e *flat.Entry) bool { return e.Holds(table.Lost) }) {
			records++
		}
		return nil
	})
	return records
}

func verifyStream(ctx context.Context, in Input, fault func(*catalog.Problem)) (records int64) {
	file, size, err := in.open(ctx)
	if err != nil {
		fault(catalog.NewProblem(in.Path, err))
		return 0
	}
	defer file.Close()
	stream := in.streamer().Stream(in.Path, file, size)
	for {
		_, problem, ok := stream.Next()
		switch {
		case problem != nil:
			fault(problem)
		case ok:
			records++
		default:
			return records
		}
	}
}

// Salvage copies the intact records of a TFRecord file to w, and returns how many it copied. It
// calls fault for each damaged place.
func Salvage(ctx context.Context, in Input, w io.Writer, fault func(*catalog.Problem)) (records int64, err error) {
	file, size, err := in.open(ctx)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return shards.Salvage(ctx, in.Path, file, size, w, fault)
}

// Salvage returns a copy of an open TFRecord file without its damaged records.
func (e *Explorer) Salvage(name string) *Output {
	files := e.Files().fs
	in := Input{Path: name, Pipe: func() (io.ReadCloser, error) { return files.Open(name) }}
	write := func(ctx context.Context, w io.Writer) error {
		_, err := Salvage(ctx, in, w, func(*catalog.Problem) {})
		return err
	}
	// A prefix keeps the copy from matching the pattern that reads the shards.
	return &Output{"repaired-" + path.Base(name), "application/octet-stream", write}
}
