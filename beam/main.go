// Command tensorloupe-beam verifies and profiles the shards of a dataset on Apache Beam, and writes
// one profile file. docs/beam.md is its manual.
//
//   - main.go: the flags and the exit code; pipeline.go: the steps, and how they join.
//   - list.go: the shards; read.go: profiling stretches of them; settle.go: counting each byte once; merge.go: the one profile.
//   - store.go: files and buckets; ranges.go: reading one from an offset.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/options/jobopts"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners"

	// Package beamx would also link the SDK's generated calls, which are slow to compile and which no step here needs.
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/dataflow"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/flink"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/prism"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/spark"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/universal"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
)

// The exit codes are those of tensorloupe.
const (
	exitFine = iota
	exitDamage
	exitFailed
)

// leastSplitBytes keeps a slip such as 256 for 256 MiB from making billions of stretches.
const leastSplitBytes = 4096

func main() {
	var j job
	flag.Func("input", "the shards, as a quoted `GLOB`: local, gs:// or s3://. It may be given several times.", func(glob string) error {
		j.globs = append(j.globs, glob)
		return nil
	})
	flag.StringVar(&j.output, "output", "", "write the profile to `FILE`: local, gs:// or s3://")
	flag.Int64Var(&j.splitBytes, "split_bytes", 256<<20, "read a plain TFRecord file in stretches of about this size")
	flag.BoolVar(&j.options.Decode, "decode", false, "decode every picture and sound, not only those that look damaged")
	verbose := flag.Bool("verbose", false, "print the runner's log of a local job too")
	flag.Parse()
	beam.Init() // On a worker, this does not return.
	if *runners.Runner == "" {
		*runners.Runner = "prism"
	}
	if *runners.Runner == "prism" && *jobopts.Endpoint == "" && !*verbose {
		slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	}
	code, err := run(context.Background(), j)
	if err != nil {
		fmt.Fprintln(os.Stderr, "tensorloupe-beam:", err)
		code = exitFailed
	}
	os.Exit(code)
}

func run(ctx context.Context, j job) (code int, err error) {
	switch {
	case len(j.globs) == 0 || j.output == "":
		return 0, errors.New("--input and --output are needed; see --help")
	case flag.NArg() > 0:
		return 0, fmt.Errorf("%q belongs to no flag; put the pattern of --input in quotes", flag.Arg(0))
	case j.splitBytes < leastSplitBytes:
		return 0, fmt.Errorf("--split_bytes must be at least %d", leastSplitBytes)
	}
	paths, err := listShards(ctx, j.globs, j.output)
	if err != nil {
		return 0, err
	}
	if _, err := beam.Run(ctx, *runners.Runner, j.pipeline(paths)); err != nil {
		return 0, err
	}
	if !waitsForJob() {
		return exitFine, nil
	}
	return sumUp(ctx, j.output)
}

// waitsForJob is false if a flag of the runners lets this program end before there is a profile.
func waitsForJob() bool {
	return !slices.ContainsFunc([]string{"async", "execute_async", "dry_run", "template_location"}, func(name string) bool {
		f := flag.Lookup(name)
		return f != nil && f.Value.String() != f.DefValue
	})
}

// sumUp reads the profile back, says what it covers, and returns the exit code.
func sumUp(ctx context.Context, output string) (code int, err error) {
	system, err := filesystem.New(ctx, output)
	if err != nil {
		return 0, err
	}
	defer system.Close()
	content, err := filesystem.Read(ctx, system, output)
	if err != nil {
		return 0, fmt.Errorf("the job has ended, but its profile cannot be read from here: %w", err)
	}
	stored, err := profile.Decode(output, content)
	if err != nil {
		return 0, err
	}
	summary := stored.Summary()
	shards := summary.Shards
	fmt.Printf("%s: %s in %s of %s\n", output, humanize.Counted(summary.Records, "record"),
		humanize.Counted(int64(len(shards.Runs)), "shard"), humanize.ByteSize(shards.Bytes()))
	for _, loss := range shards.Losses() {
		fmt.Fprintf(os.Stderr, "tensorloupe-beam: %q: %v\n", loss.Path, loss)
		code = exitDamage
	}
	for _, problem := range slices.DeleteFunc(shards.Problems(), func(p *catalog.Problem) bool { return p.Loss != nil }) {
		fmt.Fprintf(os.Stderr, "tensorloupe-beam: %q: %s\n", problem.Path, problem.Cause)
		code = max(code, exitDamage)
		if !problem.IsDamage() {
			code = exitFailed
		}
	}
	return code, nil
}
