package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

var repairCommand = command{
	name: "repair", operands: "FILE...", summary: "Save the sound records of damaged TFRecords as clean copies",
	setup: func(flags *pflag.FlagSet) action {
		// A copy beside its original would match the pattern that reads the shards.
		output := flags.StringP("output", "o", "repaired/", "the folder for the copies, or for one FILE the `PATH` of its copy")
		asJSON := flags.Bool("json", false, "print one JSON document")
		return func(ctx context.Context, streams Streams, operands []string) (code int) {
			inputs := streams.inputs(ctx, operands, explorer.FileByFile)
			reports := []repairReport{}
			r := repairer{output: *output, toFolder: len(inputs) > 1 || namesFolder(*output)}
			for _, in := range inputs {
				report := r.repair(ctx, in)
				if report.Error != "" {
					code = exitFailed
				}
				reports = append(reports, report)
				if !*asJSON {
					report.print(streams)
				}
			}
			if *asJSON {
				return streams.printJSON(map[string]any{"files": reports, "skipped": streams.skipped.list()}, code)
			}
			return code
		}
	},
}

func namesFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(path), "/")
}

type repairReport struct {
	Path    string `json:"path"`
	Output  string `json:"output,omitempty"`
	Records int64  `json:"records"`
	Error   string `json:"error,omitempty"`
	verdict
}

type repairer struct {
	output   string
	toFolder bool
}

func (r repairer) repair(ctx context.Context, in explorer.Input) repairReport {
	report := repairReport{Path: in.Path, verdict: newVerdict()}
	if err := r.copySound(ctx, in, &report); err != nil {
		report.Error = catalog.NewProblem(in.Path, err).Cause
	}
	return report
}

func (r repairer) copySound(ctx context.Context, in explorer.Input, report *repairReport) error {
	output := r.output
	switch {
	case in.Problem != nil:
		return in.Problem
	case in.Format() != media.TFRecord:
		return errors.New("only TFRecords can be repaired, and this is another format: " + in.Format().Description())
	case r.toFolder && in.Pipe != nil:
		return errors.New("a pipe has no name for its copy; give one with --output")
	case r.toFolder:
		if checked := verify(ctx, in); len(checked.problems) == 0 {
			report.Records = checked.Records
			return nil
		}
		output = filepath.Join(output, nameInFolder(in.Path))
	}
	// Never overwrite: the existing file may be the original of another copy.
	if _, err := os.Lstat(output); err == nil {
		return fmt.Errorf("%s exists already, and repair replaces nothing", output)
	}
	in.OnRead = nil // the progress bar expects each file to be read once
	err := createFile(output, nil, func(w io.Writer) (err error) {
		report.Records, err = explorer.Salvage(ctx, in, w, report.add)
		if err == nil && report.Records == 0 && len(report.problems) > 0 {
			return errors.New("no record survives")
		}
		return err
	})
	if err == nil {
		report.Output = filepath.ToSlash(output)
	}
	return err
}

// nameInFolder returns a copy's path within the output folder. It keeps a relative path, so that
// shards with the same name in two folders get separate copies.
func nameInFolder(path string) string {
	if filepath.IsLocal(path) {
		return path
	}
	return filepath.Base(path)
}

func (r repairReport) print(streams Streams) {
	for _, line := range listProblems(r.problems) {
		fmt.Fprintln(streams.Stdout, escape(line))
	}
	switch path, records := escape(r.Path), humanize.Counted(r.Records, "sound record"); {
	case r.Error != "":
		streams.warn("%s: no copy was saved: %s", r.Path, r.Error)
	case r.Output == "":
		fmt.Fprintf(streams.Stdout, "%s: nothing to repair, %s\n", path, records)
	default:
		fmt.Fprintf(streams.Stdout, "%s: saved %s as %s\n", path, records, escape(r.Output))
	}
	streams.flush()
}
