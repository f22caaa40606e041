package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

var compareCommand = command{
	name: "compare", operands: "A B", summary: "Show how two datasets differ, and the records in both; each is a file, a folder, a quoted pattern or a stored profile",
	readsArrays: true,
	setup: withLabelMap(func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print one JSON document")
		htmlPath := flags.String("html", "", "also save the comparison as a report at `PATH`")
		return func(ctx context.Context, streams Streams, operands []string) int {
			if len(operands) != 2 {
				return streams.fail("compare needs A and B; see tensorloupe compare --help")
			}
			return compare(ctx, streams, [2]string(operands), comparisonOutput{asJSON: *asJSON, htmlPath: *htmlPath, ofFiles: true})
		}
	}),
}

func compare(ctx context.Context, streams Streams, operands [2]string, output comparisonOutput) int {
	var sides [2]inspectReport
	for i, operand := range operands {
		inputs := streams.inputsOrProfiles(ctx, expand(operand), explorer.AsRecords)
		sides[i] = profileInputs(ctx, streams.described, inputs, profile.Options{})
		sides[i].Path = operand
		output.inputs = append(output.inputs, pathsOf(inputs)...)
	}
	return showComparison(ctx, streams, sides, output)
}

// comparisonOutput says how to show a comparison.
type comparisonOutput struct {
	asJSON   bool
	htmlPath string
	inputs   []string // the files that must not be written to
	ofFiles  bool     // cat can read the two sides
}

func showComparison(ctx context.Context, streams Streams, sides [2]inspectReport, output comparisonOutput) (code int) {
	document := comparisonReport{Features: []skewReport{}}
	for i, side := range sides {
		code = max(code, streams.report(side.problems...))
		document.Datasets[i] = sideReport{side.Path, side.Records, side.verdict}
	}
	document.Skipped = streams.skipped.list()
	switch {
	case sides[0].profiled != nil && sides[1].profiled != nil:
		c, err := explorer.CompareInputs(ctx, sides[0].profiled, sides[1].profiled)
		if err != nil {
			code = streams.fail("%v", err)
		}
		document.fill(c)
		differences := report.Differences(c, [2]string{sides[0].Path, sides[1].Path}, sides[0].classNames, profile.MaxFeatures)
		if !output.asJSON {
			printComparison(streams.Stdout, sides, differences, output.ofFiles)
		}
		if output.htmlPath != "" {
			code = max(code, saveComparison(streams, output.htmlPath, sides, differences, output.inputs))
		}
	case output.htmlPath != "":
		code = streams.fail("%s was not written", output.htmlPath)
	}
	if output.asJSON {
		return streams.printJSON(document, code)
	}
	return code
}

func saveComparison(streams Streams, path string, sides [2]inspectReport, d *model.Differences, inputs []string) int {
	for i, side := range sides {
		d.Covered[i] = model.Pass{Read: side.Records, Done: true}.Coverage()
		d.Damage = append(d.Damage, side.warnings()...)
	}
	err := createFile(path, inputs, func(w io.Writer) error {
		return report.WriteComparisonHTML(w, [2]string{sides[0].Path, sides[1].Path}, d)
	})
	if err != nil {
		return streams.fail("%v", err)
	}
	return exitFine
}

// expand returns the files that a pattern names, or else the operand itself.
func expand(operand string) []string {
	if _, err := (disk{}).Stat(operand); err != nil {
		if matches, _ := filepath.Glob(operand); matches != nil {
			return matches
		}
	}
	return []string{operand}
}

type comparisonReport struct {
	Datasets    [2]sideReport      `json:"datasets"`
	Shared      *matchesReport     `json:"shared,omitempty"`
	SharedMedia *matchesReport     `json:"shared_media,omitempty"`
	SharedApart *matchesReport     `json:"shared_apart,omitempty"`
	Features    []skewReport       `json:"features"`
	Skipped     []explorer.Skipped `json:"skipped"`
}

type sideReport struct {
	Path    string `json:"path"`
	Records int64  `json:"records"`
	verdict
}

type matchesReport struct {
	Count int64      `json:"count"`
	OneIn int64      `json:"sampled_one_in"`
	Pairs [][2]int64 `json:"pairs,omitempty"`
	// Places gives Pairs by shard and number, with null for a side that is not a stored profile.
	Places  [][2]*placeReport `json:"places,omitempty"`
	Ignored []string          `json:"ignored,omitempty"`
	Where   string            `json:"where"`
}

type skewReport struct {
	Name   string         `json:"name"`
	Skew   float64        `json:"skew"`
	Error  float64        `json:"error"`
	Aspect profile.Aspect `json:"aspect"`
}

func (r *comparisonReport) fill(c *profile.Comparison) {
	describe := func(m profile.Matches, like selection.Likeness) *matchesReport {
		matches := &matchesReport{Count: m.Count, OneIn: m.OneIn, Pairs: m.Pairs, Ignored: like.Ignore}
		if !c.HasStored() {
			matches.Where = spell.AlsoIn(r.Datasets[0].Path, like)
			return matches
		}
		for _, pair := range m.Pairs {
			matches.Places = append(matches.Places, [2]*placeReport{placeOf(c.A.Shards, pair[0]), placeOf(c.B.Shards, pair[1])})
		}
		return matches
	}
	r.Shared = describe(c.Shared, selection.Likeness{})
	r.SharedMedia = describe(c.SharedMedia, selection.Likeness{Media: true})
	if apart := c.Apart; apart != nil && apart.Done && apart.IsTelling() {
		r.SharedApart = describe(apart.Matches, selection.Likeness{Ignore: apart.Ignored})
	}
	for _, skew := range c.Features {
		r.Features = append(r.Features, skewReport{skew.Name, skew.Distance, skew.Bound, skew.Aspect})
	}
}

func printComparison(w io.Writer, sides [2]inspectReport, d *model.Differences, ofFiles bool) {
	for i, side := range sides {
		fmt.Fprintf(w, "%c: %s, %s\n", 'A'+i, escape(side.Path), humanize.Counted(side.Records, "record"))
	}
	b := escape(shellWord(sides[1].Path))
	for _, shared := range d.Shared {
		if shared.Records != nil {
			shared.Message += " (" + shared.Links() + ")"
		}
		fmt.Fprintln(w, escape(shared.Message))
		if shared.Where != "" && ofFiles {
			fmt.Fprintf(w, "  To list them: tensorloupe cat --where %s %s\n", escape(shellWord(shared.Where)), b)
			fmt.Fprintf(w, "  To save B without them: tensorloupe cat --where %s -o clean.tfrecord %s\n", escape(shellWord("not "+shared.Where)), b)
		}
	}
	rows := [][]string{{"feature", "skew", "in", "A", "B"}}
	for _, f := range d.Features {
		var figures [2][]string
		for _, row := range f.Rows {
			if row[1] != row[2] && row[0] != "deviation" {
				figures[0], figures[1] = append(figures[0], row[0]+" "+row[1]), append(figures[1], row[0]+" "+row[2])
			}
		}
		rows = append(rows, []string{
			escape(f.Name), f.Distance.String(), f.Distance.Name, escape(strings.Join(figures[0], ", ")), escape(strings.Join(figures[1], ", ")),
		})
	}
	printTable(w, rows)
	for _, f := range d.Features {
		if f.Caveat != "" {
			fmt.Fprintf(w, "  %s: %s\n", escape(f.Name), f.Caveat)
		}
	}
}

var plainWord = regexp.MustCompile(`^[\w./*?\[\]@+=:,-]+$`)

// shellWord quotes a text for a POSIX shell. A plain pattern stays bare, for the shell to expand.
func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
