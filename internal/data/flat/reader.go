package flat

import (
	"context"
	"errors"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

const (
	// pollWork is how many bytes are read between two checks of the context. Each entry counts as
	// entryCost bytes, and a record that had to be described in full as fullCost.
	pollWork  = 512 << 10
	entryCost = 64
	fullCost  = pollWork / 8
)

// Reader goes through records once, in order. It can stop and carry on.
type Reader struct {
	// OnProblem is called for whatever cannot be read. The reader then carries on.
	OnProblem func(*catalog.Problem)

	record  Record
	read    int64
	done    bool
	dataset *catalog.Dataset // nil for a pipe

	stream   catalog.Stream
	files    []catalog.File // the shards not yet opened
	finished int64          // the bytes of those that are done
	current  int64          // the size of the open one

	batch []*catalog.Record

	table catalog.TableSource // or nil
	rows  catalog.Rows
}

// Read returns a Reader of a dataset. It does not touch the dataset's own scan.
func Read(dataset *catalog.Dataset) *Reader {
	r := &Reader{dataset: dataset, table: dataset.AsTable()}
	if dataset.Container.Streams != nil {
		r.files = dataset.Files
	}
	return r
}

// ReadStream returns a Reader of one streamed file, or of the rest of one.
func ReadStream(stream catalog.Stream) *Reader { return &Reader{stream: stream} }

// Records returns how many have been read.
func (r *Reader) Records() int64 { return r.read }

// Done reports whether the end has been reached.
func (r *Reader) Done() bool { return r.done }

// Compression returns the compression of the last streamed file that was read.
func (r *Reader) Compression() string {
	if r.table != nil {
		return r.table.Table().Compression
	} else if r.stream == nil {
		return "none"
	}
	return r.stream.Compression()
}

// Fraction returns how much of a dataset has been read, from 0 to 1. It is negative if there is no telling.
func (r *Reader) Fraction() float64 {
	switch {
	case r.done:
		return 1
	case r.dataset == nil || r.read == 0:
		return 0
	}
	if known := r.dataset.Progress(); known.Done || r.stream == nil {
		return known.Fraction * float64(r.read) / float64(max(known.Records, 1))
	}
	return float64(r.finished+r.stream.BytesRead()) / float64(max(r.dataset.Bytes, 1))
}

// Each visits the next records until visit fails, the records end, or ctx is cancelled. Every few
// milliseconds it calls ctx.Err and then pause, if pause is not nil. Each returns early if pause
// returns true.
func (r *Reader) Each(ctx context.Context, pause func() bool, visit func(*Record) error) error {
	for work := 0; !r.done; {
		if work >= pollWork {
			if err := ctx.Err(); err != nil || pause != nil && pause() {
				return err
			}
			work = 0
		}
		if !r.next(ctx) {
			work += fullCost
			continue
		}
		r.record.Index = r.read
		r.read++
		if err := visit(&r.record); err != nil {
			return err
		}
		work += len(r.record.Raw) + entryCost*(1+len(r.record.Entries))
		if r.record.IsFile || r.dataset != nil && r.dataset.Format == catalog.Computed { // These may each take long.
			work = pollWork
		} else if r.record.full != nil {
			work += fullCost
		}
	}
	return nil
}

// next takes a step, and reports whether that gave a record.
func (r *Reader) next(ctx context.Context) bool {
	if r.table != nil {
		return r.nextRow(ctx)
	}
	if r.dataset != nil && r.dataset.Container.Streams == nil {
		return r.nextItem(ctx)
	}
	if r.stream != nil {
		if data, problem, ok := r.stream.Next(); problem != nil {
			r.report(problem)
			return false
		} else if ok {
			r.record.parse(data)
			r.record.Raw, r.record.stream = data, r.stream
			return true
		}
	}
	r.done = len(r.files) == 0
	if !r.done {
		file := r.files[0]
		r.files = r.files[1:]
		r.finished = r.finished + r.current
		r.current = file.Size
		r.stream = r.dataset.Container.Streams.Stream(file.Path, file.Reader(), file.Size)
	}
	return false
}

func (r *Reader) nextItem(ctx context.Context) bool {
	if len(r.batch) == 0 {
		// This fails only if the context has ended, which Each is about to notice.
		var err error
		r.batch, err = r.dataset.Records(ctx, r.read, max(r.dataset.Container.Batch, 1))
		if err != nil {
			return false
		}
	}
	r.done = len(r.batch) == 0
	if r.done {
		for _, problem := range r.dataset.Progress().Problems {
			r.report(problem)
		}
		return false
	}
	r.record.Load(r.batch[0])
	r.batch[0], r.batch = nil, r.batch[1:] // so that its decoded rows can go
	return true
}

func (r *Reader) nextRow(ctx context.Context) bool {
	if r.rows.From < r.rows.To {
		r.record.loadRow(r.rows.Batch.Row(r.rows.From))
		r.record.rows = &r.rows
		r.rows.From++
		return true
	}
	var err error
	r.rows, err = r.table.Rows(ctx, r.read, catalog.All)
	if r.rows.From < r.rows.To || err != nil && ctx.Err() != nil {
		return false
	}
	r.done = true
	problems := r.dataset.Progress().Problems
	if failure := (*catalog.Problem)(nil); errors.As(err, &failure) && !slices.Contains(problems, failure) {
		problems = append(slices.Clip(problems), failure)
	}
	for _, problem := range problems {
		r.report(problem)
	}
	return false
}

func (r *Reader) report(problem *catalog.Problem) {
	if r.OnProblem != nil {
		r.OnProblem(problem)
	}
}
