package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

// profileInputs reports on the inputs as one dataset.
func profileInputs(ctx context.Context, described *explorer.Descriptions, inputs []explorer.Input, options profile.Options) inspectReport {
	return profileNamed(ctx, inputs, options, described.ClassNamesOf)
}

// profileNamed is profileInputs with a function that gives the class names for the inputs.
func profileNamed(ctx context.Context, inputs []explorer.Input, options profile.Options, namesFor func(...explorer.Input) report.ClassNames) inspectReport {
	return describeProfile(inputs, explorer.ProfileInputs(ctx, inputs, options), namesFor)
}

func describeProfile(inputs []explorer.Input, profiled *explorer.Profiled, namesFor func(...explorer.Input) report.ClassNames) inspectReport {
	whole := newInspectReport(inputs[0])
	if len(inputs) > 1 {
		whole.Path = fmt.Sprintf("%s and %s", whole.Path, humanize.Counted(int64(len(inputs)-1), "more file"))
	}
	if !shareArrayMode(profiled.Inputs) {
		whole.Arrays = ""
	}
	whole.Bytes = 0
	for _, in := range profiled.Inputs {
		if in.Dataset != nil {
			whole.Bytes += in.Dataset.Bytes
		}
	}
	for _, problem := range profiled.Problems {
		whole.add(problem)
	}
	if profiled.Summary == nil {
		if whole.Format == media.Profile {
			whole.Format = media.Unknown
		}
		return whole
	}
	whole.profiled = profiled
	whole.Format = profiled.Format
	whole.Compression = profiled.Compression
	whole.classNames = namesFor(append([]explorer.Input{profiled.First}, profiled.Inputs...)...)
	whole.Records = profiled.Summary.Records
	whole.Kind = profiled.Summary.Kind
	whole.countLabelled()
	whole.Features = []featureReport{}
	whole.Anomalies = []anomalyReport{}
	for _, f := range profiled.Summary.Features {
		whole.Features = append(whole.Features, describeFeature(f, whole.classNames))
	}
	for _, a := range profiled.Summary.AnomaliesGiven(whole.classNames) {
		whole.Anomalies = append(whole.Anomalies, anomalyReport{
			Kind: a.Kind, Feature: a.Feature, Message: a.Message, Count: a.Count, Records: a.Records, Twins: a.Twins, Where: a.Where,
		})
	}
	whole.describeTables(inputs)
	whole.describeShards()
	return whole
}

// labelledReport is what the report on labelled datasets adds.
type labelledReport struct {
	Boxes  int64    `json:"boxes"`
	Splits []string `json:"splits"`
	// Extra counts the records that are profiled but are not in the report's Records: annotations
	// without a file, files that an earlier split has too, and the rows of other tables.
	Extra int64 `json:"extra_records"`
}

// countLabelled makes Records count the images or audio files of labelled datasets, and counts their boxes.
func (r *inspectReport) countLabelled() {
	counts, ok := explorer.CountLabelled(r.profiled.Inputs)
	if !ok {
		return
	}
	r.labelledReport = &labelledReport{Extra: r.Records - counts.Files}
	r.Records -= r.Extra
	r.Bytes -= counts.SharedBytes
	for _, in := range r.profiled.Inputs {
		if in.Dataset != nil && in.Dataset.IsLabelled() {
			r.Splits = append(r.Splits, in.Path)
		}
	}
	if len(r.Splits) > 1 && len(r.Splits) == len(r.profiled.Inputs) {
		r.Path = fmt.Sprintf("%s and %s", r.Splits[0], humanize.Counted(int64(len(r.Splits)-1), "more split"))
	}
	for _, f := range r.profiled.Summary.Features {
		switch m := f.Measure(profile.Numbers); {
		case m != nil && f.Name == "image/object/bbox/xmin":
			r.Boxes += m.Count
		case m != nil && strings.HasSuffix(f.Name, "bbox"): // a table's column, with four numbers for each
			r.Boxes += m.Count / 4
		}
	}
}

// facts words the counts for the first line of a report.
func (r *labelledReport) facts() (facts []string) {
	if r == nil {
		return nil
	}
	if r.Extra > 0 {
		facts = append(facts, humanize.Grouped(r.Extra)+" more without a file of their own")
	}
	if r.Boxes == 1 {
		facts = append(facts, "1 box")
	} else if r.Boxes > 1 {
		facts = append(facts, humanize.Grouped(r.Boxes)+" boxes")
	}
	return facts
}

func printProfile(w io.Writer, s *profile.Summary, names report.ClassNames) {
	shown := report.Statistics(s, names, "", 0)
	var rows [][]string
	if len(s.Features) > 0 {
		rows = append(rows, []string{"feature", "type", "values", "missing", "content"})
	}
	for _, f := range s.Features {
		described := describeFeature(f, nil)
		values := humanize.Grouped(described.MinValues)
		if described.MaxValues > described.MinValues {
			values += " to " + humanize.Grouped(described.MaxValues)
		}
		if f.IsList {
			values += " a step"
		}
		row := []string{escape(f.Name), f.Type, values, humanize.Grouped(f.Missing), escape(f.Content)}
		for i, line := range report.Lines(f, names) {
			if i == 0 && !strings.Contains(f.Content, " ") {
				row[len(row)-1] += ", " + escape(line)
			} else {
				rows, row = append(rows, row), []string{"", "", "", "", escape(line)}
			}
		}
		rows = append(rows, row)
	}
	printTable(w, rows)
	for _, a := range shown.Anomalies {
		fmt.Fprintf(w, "  ! %s (%s)\n", escape(strings.TrimSpace(a.Feature+" "+a.Message)), escape(a.Links()))
	}
	for _, note := range shown.Notes {
		if note != report.AllExact {
			fmt.Fprintln(w, " ", escape(note))
		}
	}
}
