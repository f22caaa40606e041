package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/convert"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

var convertCommand = command{
	name: "convert", operands: "FILE...", summary: "Save datasets as sharded TFRecords in the usual keys, with code that reads them",
	readsArrays: true,
	setup: func(flags *pflag.FlagSet) action {
		var c converter
		flags.StringVarP(&c.folder, "output", "o", "tfrecords", "the `FOLDER` to write to, which must be new or empty")
		flags.IntVar(&c.shards, "shards", 0, "write `N` shards for each dataset (default: one for each 150 MiB)")
		flags.BoolVar(&c.merge, "merge", false, "convert all the files as one dataset, and not each split by itself")
		flags.BoolVar(&c.asJSON, "json", false, "print one JSON document")
		return func(ctx context.Context, streams Streams, operands []string) int {
			if flags.Changed("shards") && (c.shards < 1 || c.shards > convert.MaxShards) {
				return streams.fail("--shards takes a number from 1 to %d", convert.MaxShards)
			}
			return c.run(ctx, streams, operands)
		}
	},
}

type converter struct {
	folder        string
	shards        int
	merge, asJSON bool
	code          int // the exit code so far
}

func (c *converter) run(ctx context.Context, streams Streams, operands []string) int {
	entries, err := os.ReadDir(c.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return streams.fail("%v", err)
	}
	if len(entries) > 0 {
		// Shards of an earlier run would match the pattern that reads the new ones.
		return streams.fail("%s is not empty; give another folder with --output", c.folder)
	}
	datasets, err := c.open(ctx, streams, operands)
	if err != nil {
		return streams.fail("%v", err)
	}
	written := &writtenFiles{folder: c.folder, isNew: !exists(c.folder)}
	defer beforeEnding(written.discard)()
	defer written.discard()
	faults := &lister{print: func(line string) { streams.warn("%s", line) }}
	job := &convert.Job{Folder: filepath.ToSlash(c.folder), Shards: c.shards, Create: written.create, Fault: func(problem *catalog.Problem) {
		faults.add(problem)
		c.code = max(c.code, exitCodeOf(problem))
	}}
	results, err := explorer.Convert(ctx, job, datasets)
	faults.sumUp()
	if err != nil {
		return streams.fail("%v", err)
	}
	if c.code == exitFailed {
		return streams.fail("nothing was written, since data that may be sound would be missing")
	}
	written.keep()
	return c.print(streams, results)
}

// open returns the datasets among the operands. It reports the files that are damaged, and goes on without them.
func (c *converter) open(ctx context.Context, streams Streams, operands []string) (datasets []*catalog.Dataset, err error) {
	var inputs []explorer.Input
	for _, in := range streams.inputs(ctx, operands, explorer.AsRecords) {
		switch {
		case in.Pipe != nil:
			return nil, fmt.Errorf("%s: convert needs a file, not a pipe", in.Path)
		case in.Problem != nil && !in.Problem.IsDamage():
			return nil, in.Problem
		case in.Problem != nil:
			c.code = max(c.code, streams.report(in.Problem))
		default:
			inputs = append(inputs, in)
		}
	}
	if inputs == nil {
		return nil, errors.New("there is nothing to convert")
	}
	if c.merge {
		dataset, err := streams.openDataset(inputs)
		return []*catalog.Dataset{dataset}, err
	}
	datasets, err = explorer.Grouped(ctx, inputs)
	for i := 0; i < len(datasets) && err == nil; i++ {
		datasets[i], err = streams.arrays.apply(datasets[i])
	}
	return datasets, err
}

func (c *converter) print(streams Streams, results []convert.Result) int {
	if c.asJSON {
		return streams.printJSON(map[string]any{"folder": c.folder, "datasets": results, "skipped": streams.skipped.list()}, c.code)
	}
	for _, result := range results {
		fmt.Fprintf(streams.Stdout, "%s: %s in %s, which %s reads\n", escape(result.Name), humanize.Counted(result.Records, "record"),
			humanize.Counted(int64(len(result.Shards)), "shard"), escape(filepath.Join(c.folder, result.Code)))
		for _, note := range result.Notes {
			fmt.Fprintln(streams.Stdout, " ", escape(note))
		}
	}
	return c.code
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// writtenFiles are the files of one conversion, which are kept all or none. A signal may discard them at any moment.
type writtenFiles struct {
	folder string
	isNew  bool // the folder was made for them

	mutex sync.Mutex
	paths []string
}

func (w *writtenFiles) create(name string, write func(io.Writer) error) error {
	path := filepath.Join(w.folder, name)
	w.mutex.Lock()
	w.paths = append(w.paths, path)
	w.mutex.Unlock()
	// The folder was empty, so no input is in it.
	return createFile(path, nil, write)
}

func (w *writtenFiles) keep() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.paths = nil
}

func (w *writtenFiles) discard() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range w.paths {
		_ = os.Remove(path) // The last one may not be there yet.
	}
	if w.paths != nil && w.isNew {
		_ = os.Remove(w.folder)
	}
}
