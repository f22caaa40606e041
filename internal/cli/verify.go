package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/catalog"
	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

var verifyCommand = command{
	name: "verify", operands: "FILE...", summary: "Check every checksum, and locate each damage",
	setup: func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print one JSON document")
		return func(ctx context.Context, streams Streams, operands []string) (code int) {
			var reports []verifyReport
			for _, in := range streams.inputs(operands) {
				report := verify(ctx, in)
				if code = max(code, report.exitCode()); *asJSON {
					reports = append(reports, report)
				} else {
					report.print(streams)
				}
			}
			if *asJSON {
				return streams.printJSON(map[string]any{"files": reports}, code)
			}
			return code
		}
	},
}

type verifyReport struct {
	Path    string       `json:"path"`
	Format  media.Format `json:"format"`
	Records int64        `json:"records"` // the sound ones
	verdict
}

func verify(ctx context.Context, in input) verifyReport {
	report := verifyReport{Path: in.path, Format: in.format(), verdict: newVerdict()}
	switch {
	case in.problem != nil:
		report.add(in.problem)
	case report.Format == media.TFRecord:
		in.stream(ctx, func(*catalog.Stream, []byte) bool {
			report.Records++
			return true
		}, report.add)
	default:
		readTensors(ctx, in.dataset, &report.verdict)
		if len(report.problems) == 0 || report.Format == media.NPY {
			report.Records = in.dataset.Progress().Records
		}
	}
	return report
}

// print gives damage on stdout, since finding it is this command's job.
func (r verifyReport) print(streams Streams) {
	for _, problem := range r.problems {
		if problem.IsDamage() {
			fmt.Fprintln(streams.Stdout, escape(problem.Error()))
		} else {
			streams.report(problem)
		}
	}
	r.printSummary(streams.Stdout)
	streams.flush()
}

func (r verifyReport) printSummary(w io.Writer) {
	switch path := escape(r.Path); {
	case len(r.problems) == 0:
		fmt.Fprintf(w, "%s: OK, %s\n", path, protocol.Counted(r.Records, "record"))
	case len(r.Damage) > 0 && r.Format != media.Unknown:
		fmt.Fprintf(w, "%s: damaged in %s, %s\n", path,
			protocol.Counted(int64(len(r.Damage)), "place"), protocol.Counted(r.Records, "sound record"))
	}
}
