package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

var inspectCommand = command{
	name: "inspect", operands: "FILE...", summary: "Show each file's format, schema, statistics and anomalies",
	readsArrays: true,
	setup: withLabelMap(func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print one JSON document")
		merge := flags.Bool("merge", false, "profile all the files as one dataset")
		htmlPath := flags.String("html", "", "also save that profile as a report at `PATH`; implies --merge")
		savePath := flags.String("save", "", "also store that profile at `PATH`, for inspect, compare and the page to open; implies --merge")
		var options profile.Options
		flags.BoolVar(&options.Decode, "decode", false, "decode every picture and sound, not only those that look damaged")
		return func(ctx context.Context, streams Streams, operands []string) (code int) {
			var reports []inspectReport
			show := func(r inspectReport) {
				code = max(code, r.exitCode())
				if *asJSON {
					r.profiled = nil // its counts are large, and done with
					reports = append(reports, r)
					return
				}
				r.print(streams.Stdout)
				streams.report(r.problems...)
			}
			if *merge || *htmlPath != "" || *savePath != "" {
				inputs := streams.inputsOrProfiles(ctx, operands, explorer.AsRecords)
				read := explorer.ProfileInputs
				if *savePath != "" {
					read = explorer.StoreInputs
				}
				whole := describeProfile(inputs, read(ctx, inputs, options), streams.described.ClassNamesOf)
				show(whole)
				if *htmlPath != "" {
					code = max(code, saveHTML(streams, *htmlPath, whole, max(len(inputs), len(whole.Shards)), pathsOf(inputs)))
				}
				if *savePath != "" {
					code = max(code, saveProfile(ctx, streams, *savePath, whole, pathsOf(inputs)))
				}
			} else {
				inputs := streams.inputsOrProfiles(ctx, operands, explorer.FileByFile)
				explorer.InOrder(inputs, func(in explorer.Input) inspectReport { return inspect(ctx, streams.described, in, options) }, show)
			}
			if *asJSON {
				return streams.printJSON(map[string]any{"files": reports, "skipped": streams.skipped.list()}, code)
			}
			return code
		}
	}),
}

type inspectReport struct {
	Path        string              `json:"path"`
	Format      media.Format        `json:"format"`
	Bytes       int64               `json:"bytes,omitempty"`
	Compression string              `json:"compression"`
	Records     int64               `json:"records"`
	Kind        catalog.Kind        `json:"kind"`
	Arrays      selection.ArrayMode `json:"arrays,omitempty"`
	Features    []featureReport     `json:"features,omitzero"`
	Anomalies   []anomalyReport     `json:"anomalies,omitzero"`
	Shards      []shardReport       `json:"shards,omitzero"`
	Notes       []string            `json:"notes,omitzero"`
	Tensors     []tensorReport      `json:"tensors,omitzero"`
	*labelledReport
	verdict

	profiled    *explorer.Profiled // nil if nothing was profiled
	classNames  report.ClassNames
	arrayChoice selection.ArrayChoice
}

func newInspectReport(in explorer.Input) inspectReport {
	r := inspectReport{Path: in.Path, Format: in.Format(), Compression: "none", Kind: catalog.Other, verdict: newVerdict()}
	if in.Dataset != nil {
		r.Bytes = in.Dataset.Bytes
		_, r.arrayChoice = in.Dataset.Arrays()
		r.Arrays = r.arrayChoice.Mode
	}
	return r
}

func inspect(ctx context.Context, described *explorer.Descriptions, in explorer.Input, options profile.Options) inspectReport {
	r := newInspectReport(in)
	switch {
	case in.Problem != nil:
		r.add(in.Problem)
	case in.HasManyRecords(), in.Stored != nil:
		return profileInputs(ctx, described, []explorer.Input{in}, options)
	default:
		r.Tensors = describeTensors(explorer.MeasureTensors(ctx, in.Dataset, r.add))
		r.Records = in.Dataset.Progress().Records
	}
	return r
}

// describeTables adds what was assumed about tables. It also narrows each range to the finite values: in a table,
// an infinity is more often a marker than a measurement, and the statistics count those.
func (r *inspectReport) describeTables(inputs []explorer.Input) {
	if !r.profiled.IsOfTables() {
		return
	}
	for _, in := range inputs {
		if in.IsTable() && r.profiled.Stored == nil {
			r.Notes = append(r.Notes, in.Dataset.AsTable().Table().Notes...)
		}
	}
	for i := range r.Features {
		f := &r.Features[i]
		if numbers := f.Statistics[profile.Numbers].numbersReport; numbers != nil && numbers.Min != nil {
			f.Min, f.Max = numbers.Min, numbers.Max
		}
	}
}

func saveHTML(streams Streams, path string, r inspectReport, files int, inputs []string) int {
	if r.profiled == nil {
		return streams.fail("%s was not written", path)
	}
	statistics := report.Statistics(r.profiled.Summary, r.classNames, "", profile.MaxFeatures)
	statistics.Pass = model.Pass{Read: r.Records, Done: true}
	statistics.Warnings = r.warnings()
	err := createFile(path, inputs, func(w io.Writer) error { return report.WriteHTML(w, r.Path, files, r.Bytes, statistics) })
	if err != nil {
		return streams.fail("%v", err)
	}
	return exitFine
}

// warnings tells the reader of a saved report what could not be read, with one line for each damaged TFRecord.
func (r inspectReport) warnings() (lines []string) {
	const listed = 20
	others := int64(0)
	for _, problem := range r.problems {
		if problem.Loss != nil {
			continue
		}
		others++
		if others <= listed {
			lines = append(lines, "Not read: "+problem.Error())
		}
	}
	if others > listed {
		lines = append(lines, "And "+humanize.Counted(others-listed, "more problem")+".")
	}
	for _, loss := range r.Lost {
		lines = append(lines, loss.Path+": "+loss.String()+".")
	}
	return lines
}

func (r inspectReport) print(w io.Writer) {
	if r.Format == media.Unknown && r.profiled == nil {
		return
	}
	var facts []string
	if r.Format != catalog.Computed {
		facts = append(facts, r.Format.Description())
	}
	if r.profiled != nil && r.Format.IsPicture() {
		facts[0] = "images" // they may be of several formats
	}
	if r.Compression != "none" {
		facts = append(facts, escape(r.Compression))
	}
	if r.Bytes > 0 {
		facts = append(facts, humanize.ByteSize(r.Bytes))
	}
	if r.profiled != nil {
		noun := map[catalog.Kind]string{catalog.Example: "Example", catalog.SequenceExample: "SequenceExample", catalog.Other: "record"}
		facts = append(facts, humanize.Counted(r.Records, noun[r.Kind]))
		facts = append(facts, r.facts()...)
	}
	if r.Shards != nil {
		facts = append(facts, "profiled in "+humanize.Counted(int64(len(r.Shards)), "shard"))
	}
	fmt.Fprintf(w, "%s: %s\n", escape(r.Path), strings.Join(facts, ", "))
	if r.profiled != nil {
		printProfile(w, r.profiled.Summary, r.classNames)
		r.printWaysToRecords(w)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(w, " ", escape(note))
	}
	var rows [][]string
	for _, t := range r.Tensors {
		rows = append(rows, t.cells())
	}
	printTable(w, rows)
	if r.Arrays != "" && (r.profiled != nil || len(r.Tensors) > 0) {
		fmt.Fprintln(w, " ", describeArrayChoice(r.arrayChoice))
	}
}

func (t tensorReport) cells() []string {
	var facts []string
	if t.Min != nil {
		facts = append(facts, formatRange(*t.Min, *t.Max), "mean "+humanize.Rounded(float64(*t.Mean), 6))
	}
	if t.NaNs > 0 {
		facts = append(facts, humanize.Counted(t.NaNs, "NaN"))
	}
	if t.SampleRate > 0 {
		facts = append(facts, fmt.Sprintf("%s at %d Hz", t.Encoding, t.SampleRate))
	}
	if t.Note != "" {
		facts = append(facts, t.Note)
	}
	return []string{escape(t.Name), escape(t.DType) + tensor.Known(t.Shape...).String(), escape(strings.Join(facts, ", "))}
}

// formatRange rounds fractions, and leaves whole numbers as they are.
func formatRange(low, high number) string {
	spell := func(n number) string {
		if n == number(int64(n)) {
			return humanize.Rounded(float64(n), 16)
		}
		return humanize.Rounded(float64(n), 6)
	}
	if low == high {
		return "always " + spell(low)
	}
	return spell(low) + " to " + spell(high)
}
