package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

var verifyCommand = command{
	name: "verify", operands: "FILE...", summary: "Check every checksum, and locate each damage",
	setup: func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print one JSON document")
		return func(ctx context.Context, streams Streams, operands []string) (code int) {
			var reports, damaged []verifyReport
			inputs := streams.inputs(ctx, operands, explorer.FileByFile)
			for _, in := range inputs {
				report := verify(ctx, in)
				if len(report.Damage) > 0 {
					damaged = append(damaged, report)
				}
				code = max(code, report.exitCode())
				if *asJSON {
					reports = append(reports, report)
				} else {
					report.print(streams)
				}
			}
			if *asJSON {
				return streams.printJSON(map[string]any{"files": reports, "skipped": streams.skipped.list()}, code)
			}
			if len(inputs) > 1 && damaged != nil {
				printDamaged(streams.Stdout, damaged, len(inputs))
			}
			return code
		}
	},
}

// printDamaged repeats each damaged file's first problem and its loss, because among many intact
// shards those lines will have scrolled away.
func printDamaged(w io.Writer, damaged []verifyReport, files int) {
	fmt.Fprintf(w, "\nDamage in %d of %d files:\n", len(damaged), files)
	var all []*catalog.Loss
	for _, r := range damaged {
		fmt.Fprintln(w, " ", escape(r.problems[slices.IndexFunc(r.problems, (*catalog.Problem).IsDamage)].Error()))
		for _, loss := range r.Lost {
			fmt.Fprintln(w, "   ", loss)
			all = append(all, loss)
		}
	}
	if lost := catalog.LostIn(all); lost != "" && len(all) > 1 {
		fmt.Fprintf(w, "In all, %s.\n", lost)
	}
	if slices.ContainsFunc(damaged, func(r verifyReport) bool { return r.Format == media.TFRecord && r.Records > 0 }) {
		fmt.Fprintln(w, "`tensorloupe repair` on the same files saves clean copies of the damaged TFRecords.")
	}
}

type verifyReport struct {
	Path    string       `json:"path"`
	Format  media.Format `json:"format"`
	Records int64        `json:"records"` // the intact ones
	verdict
}

func verify(ctx context.Context, in explorer.Input) verifyReport {
	report := verifyReport{Path: in.Path, Format: in.Format(), verdict: newVerdict()}
	report.Records = explorer.Verify(ctx, in, report.add)
	return report
}

// print writes damage to stdout rather than stderr, since finding it is this command's job.
func (r verifyReport) print(streams Streams) {
	listed := 0
	for _, problem := range r.problems {
		switch {
		case !problem.IsDamage():
			streams.report(problem)
		case listed < catalog.ListedPlaces:
			fmt.Fprintln(streams.Stdout, escape(problem.Error()))
			listed++
		}
	}
	if more := len(r.Damage) - listed; more > 0 {
		fmt.Fprintf(streams.Stdout, "%s: and %s, which --json lists\n", escape(r.Path), humanize.Counted(int64(more), "more damaged place"))
	}
	r.printSummary(streams)
	streams.flush()
}

func (r verifyReport) printSummary(streams Streams) {
	switch path := escape(r.Path); {
	case len(r.problems) == 0:
		fmt.Fprintf(streams.Stdout, "%s: %s, %s\n", path, streams.paint(green, "OK"), humanize.Counted(r.Records, "record"))
	case len(r.Lost) > 0:
		fmt.Fprintf(streams.Stdout, "%s: %s %s\n", path, streams.paint(red, "damaged"), r.Lost[0].Extent())
	case len(r.Damage) > 0 && r.Format != media.Unknown:
		fmt.Fprintf(streams.Stdout, "%s: %s in %s, %s\n", path, streams.paint(red, "damaged"),
			humanize.Counted(int64(len(r.Damage)), "place"), humanize.Counted(r.Records, "sound record"))
	}
}
