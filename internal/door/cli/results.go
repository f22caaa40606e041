package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

var resultsCommand = command{
	name: "results", operands: "SCRIPT", summary: "Profile, compare, filter or save all that a step of a tf.data script gives",
	setup: withLabelMap(func(flags *pflag.FlagSet) action {
		r := &resultsJob{script: declareScriptFlags(flags), flags: flags}
		r.subject.declare(flags)
		r.other.declareOther(flags)
		flags.StringVar(&r.batches, "batches", "", "`rows` makes each row of a batch a record, and whole each batch (default: rows after a batch step)")
		flags.Uint64Var(&r.take, "take", 0, "read only the first `N` records")
		flags.StringVar(&r.spec.Where, "where", "", "list or save only the records for which a Python `EXPRESSION` holds")
		flags.StringVar(&r.spec.Sort, "sort", "", "list or save the records in the order of an `EXPRESSION`")
		flags.BoolVar(&r.spec.Descending, "descending", false, "sort from the greatest down")
		flags.StringVarP(&r.output, "output", "o", "", "save the records at `PATH`: .tfrecord, .npz, .jsonl, .csv, or .png for a contact sheet")
		flags.StringVar(&r.htmlPath, "html", "", "also save the profile or the comparison as a report at `PATH`")
		return r.run
	}),
}

// resultsJob is one call of the command.
type resultsJob struct {
	script           *scriptFlags
	flags            *pflag.FlagSet
	subject, other   stepChoice
	batches          string
	take             uint64
	spec             selection.Query
	output, htmlPath string
}

func (r *resultsJob) compares() bool { return r.other != stepChoice{} }

func (r *resultsJob) wantsRecords() bool { return r.output != "" || r.spec != selection.Query{} }

func (r *resultsJob) format() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(r.output), "."))
}

func (r *resultsJob) checkFlags() error {
	for _, name := range []string{"step", "epoch", "against-step", "against-epoch", "take"} {
		if flag := r.flags.Lookup(name); flag.Changed && flag.Value.String() == "0" {
			return fmt.Errorf("--%s must be 1 or more", name)
		}
	}
	switch {
	case r.batches != "" && r.batches != "rows" && r.batches != "whole":
		return fmt.Errorf("--batches is rows or whole, not %q", r.batches)
	case r.spec.Descending && r.spec.Sort == "":
		return errors.New("--descending needs --sort")
	case r.output != "" && explorer.MediaTypeOf(r.format()) == "":
		return fmt.Errorf("%s names no format: end it in .tfrecord, .npz, .jsonl, .csv or .png", r.output)
	case r.wantsRecords() && (r.compares() || r.htmlPath != "" || r.script.asJSON):
		return errors.New("--output, --where and --sort give records, so they do not go with --against, --html or --json")
	}
	return nil
}

func (r *resultsJob) run(ctx context.Context, streams Streams, operands []string) int {
	if err := r.checkFlags(); err != nil {
		return r.script.fail(streams, err)
	}
	run, err := r.script.start(ctx, streams, operands[0])
	if err != nil {
		return r.script.fail(streams, err)
	}
	defer run.Close()
	code, err := r.serve(ctx, streams, run)
	run.printFindingsIfAny(streams)
	if err != nil {
		code = r.script.fail(streams, err)
	}
	return max(code, run.exitCode())
}

func (r *resultsJob) serve(ctx context.Context, streams Streams, run *scriptRun) (code int, _ error) {
	results, err := r.open(streams, run, r.subject)
	if err != nil {
		return 0, err
	}
	defer finishResults(streams, results)
	switch {
	case r.wantsRecords():
		return r.giveRecords(ctx, streams, run, results)
	case !r.compares():
		return r.profile(ctx, streams, run, results), nil
	}
	other, err := r.open(streams, run, r.other.besides(r.subject))
	if err != nil {
		return 0, err
	}
	defer finishResults(streams, other)
	if other.Name == results.Name {
		return 0, fmt.Errorf("%s cannot be compared with itself", results.Name)
	}
	sides := [2]inspectReport{profileResults(ctx, streams, results), profileResults(ctx, streams, other)}
	return showComparison(ctx, streams, sides, comparisonOutput{asJSON: r.script.asJSON, htmlPath: r.htmlPath, inputs: append(run.FilesRead(), run.path)}), nil
}

func (r *resultsJob) open(streams Streams, run *scriptRun, choice stepChoice) (*explorer.Results, error) {
	options, err := choice.resolve(run)
	if err != nil {
		return nil, err
	}
	options.Split = r.batches == "rows" || r.batches == "" && options.Pipeline.Steps[options.Step].Batched
	options.Limit = int64(min(r.take, catalog.All))
	results, err := run.Results(options, nil)
	if err == nil {
		noteCaveats(streams, results.Name, options)
	}
	return results, err
}

func finishResults(streams Streams, results *explorer.Results) {
	for _, note := range results.Notes() {
		streams.warn("%s: %s", results.Name, note)
	}
	results.Close()
}

func profileResults(ctx context.Context, streams Streams, results *explorer.Results) inspectReport {
	classNames := func(feature string) map[int64]string {
		if file := results.DescribedBy(); file != "" {
			return streams.described.ClassNames(file)(feature)
		}
		return nil
	}
	return profileNamed(ctx, []explorer.Input{results.Input()}, profile.Options{}, func(...explorer.Input) report.ClassNames { return classNames })
}

func (r *resultsJob) profile(ctx context.Context, streams Streams, run *scriptRun, results *explorer.Results) int {
	profiled := profileResults(ctx, streams, results)
	code := profiled.exitCode()
	if r.htmlPath != "" {
		code = max(code, saveHTML(streams, r.htmlPath, profiled, 0, append(run.FilesRead(), run.path)))
	}
	if r.script.asJSON {
		return streams.printJSON(profiled, code)
	}
	profiled.print(streams.Stdout)
	streams.report(profiled.problems...)
	return code
}

// giveRecords saves the records that match, or else prints them.
func (r *resultsJob) giveRecords(ctx context.Context, streams Streams, run *scriptRun, results *explorer.Results) (code int, _ error) {
	q, err := explorer.NewInquiry(r.spec)
	if err != nil {
		return 0, err
	}
	sources := []string{run.path}
	openOther := func(name string) []explorer.Input {
		others := streams.inputs(ctx, expand(name), explorer.AsRecords)
		sources = append(sources, pathsOf(others)...)
		return others
	}
	if err := q.ReadOthers(ctx, openOther, func(problem *catalog.Problem) { code = max(code, streams.report(problem)) }); err != nil {
		return 0, err
	}
	write := func(w io.Writer) (err error) {
		if r.output != "" {
			err = results.Write(ctx, w, r.format(), q, streams.described)
		} else {
			err = printResults(ctx, w, results, q)
		}
		if warnings := q.Warnings(); err == nil && warnings != nil {
			return errors.New(strings.Join(warnings, "; "))
		}
		return err
	}
	if r.output == "" {
		err = write(streams.Stdout)
	} else {
		// Which files the script reads is known only once its elements have been computed.
		err = createFile(r.output, sources, func(w io.Writer) error { return cmp.Or(write(w), refuseInput(r.output, run.FilesRead())) })
	}
	if err != nil {
		return 0, err
	}
	return max(code, streams.report(results.Problems()...)), nil
}

func printResults(ctx context.Context, w io.Writer, results *explorer.Results, q *explorer.Inquiry) error {
	return results.EachMatch(ctx, q, func(record *catalog.Record) error {
		_, err := w.Write(append(appendText(nil, record), '\n'))
		return err
	})
}
