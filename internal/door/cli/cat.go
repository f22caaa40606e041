package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/extract"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// shownValues is how many values of a field the text format prints.
const shownValues = 64

const (
	textFormat      = "text"
	protoJSONFormat = "proto-json"
)

var catCommand = command{
	name: "cat", operands: "FILE...", summary: "Print, filter, sort or convert records; the file - is a TFRecord on standard input",
	readsArrays: true,
	setup: withLabelMap(func(flags *pflag.FlagSet) action {
		var c catter
		flags.StringVar(&c.format, "format", textFormat, "the `FORMAT`: text, proto-json, jsonl, csv, tfrecord or npz")
		flags.StringVar(&c.spec.Where, "where", "", "keep the records for which a Python `EXPRESSION` over features holds")
		flags.StringVar(&c.spec.Search, "search", "", "keep the records with `TEXT` in a string or in the name of a class, in any case")
		flags.StringVar(&c.spec.Sort, "sort", "", "order the records by a feature or an `EXPRESSION`")
		flags.BoolVar(&c.spec.Descending, "descending", false, "sort from the greatest down")
		flags.StringVarP(&c.output, "output", "o", "", "write to `PATH`, whose extension is the default format")
		head := flags.Uint64P("head", "n", 0, "stop after `N` records in all")
		return func(ctx context.Context, streams Streams, operands []string) int {
			c.limit = catalog.All
			if flags.Changed("head") {
				c.limit = int64(min(*head, catalog.All))
			}
			if named := strings.TrimPrefix(filepath.Ext(c.output), "."); !flags.Changed("format") && extract.Format(named).MediaType() != "" {
				c.format = named
			}
			return c.run(ctx, streams, operands)
		}
	}),
}

type catter struct {
	spec           selection.Query
	format, output string
	limit          int64
	code           int // the exit code so far
}

func (c *catter) run(ctx context.Context, streams Streams, operands []string) int {
	q, err := explorer.NewInquiry(c.spec)
	exported := extract.Format(c.format).MediaType() != ""
	switch {
	case err != nil:
		return streams.fail("%v", err)
	case !exported && c.format != textFormat && c.format != protoJSONFormat:
		return streams.fail("there is no format %q: use text, proto-json, jsonl, csv, tfrecord or npz", c.format)
	case c.spec.Descending && !q.Sorts():
		return streams.fail("--descending needs --sort")
	case extract.Format(c.format) == extract.TFRecord && c.output == "" && streams.toTerminal():
		return streams.fail("a TFRecord is not for a terminal: give --output, or redirect it")
	case extract.Format(c.format) == extract.NPZ && c.output == "" && streams.toTerminal():
		return streams.fail("an npz file is not for a terminal: give --output, or redirect it")
	}
	inputs := streams.inputs(ctx, operands, explorer.AsRecords)
	sources := pathsOf(inputs)
	var problems []*catalog.Problem
	openOther := func(name string) []explorer.Input {
		others := streams.inputs(ctx, expand(name), explorer.AsRecords)
		sources = append(sources, pathsOf(others)...)
		return others
	}
	err = q.ReadOthers(ctx, openOther, func(problem *catalog.Problem) { problems = append(problems, problem) })
	c.code = streams.report(problems...)
	if err != nil {
		return streams.fail("%v", err)
	}
	if c.output == "" && streams.writesTo(sources) {
		return streams.fail("the output is a file that is being read")
	}
	chain := c.chain(streams, inputs, q)
	defer chain.Close()
	write := func(w io.Writer) error {
		if exported {
			err = chain.Write(ctx, w, extract.Format(c.format), q, c.limit)
		} else {
			err = c.print(ctx, w, q, chain)
		}
		if warnings := q.Warnings(); err == nil && warnings != nil {
			c.code = streams.fail("%s", strings.Join(warnings, "; "))
		}
		if err == nil && c.output != "" && c.code == exitFailed {
			return errors.New(c.output + " was not written")
		}
		return err
	}
	switch {
	case c.output != "":
		err = createFile(c.output, sources, write)
	case extract.Format(c.format) == extract.CSV && streams.toTerminal():
		err = write(forTerminal{streams.Stdout})
	default:
		err = write(streams.Stdout)
	}
	if err != nil {
		return streams.fail("%v", err)
	}
	return c.code
}

// chain joins the inputs, and tells the user what happens while they are read.
func (c *catter) chain(streams Streams, inputs []explorer.Input, q *explorer.Inquiry) *explorer.Chain {
	faults := &lister{print: func(line string) { streams.warn("%s", line) }}
	return &explorer.Chain{
		Inputs:  inputs,
		Replays: q.Sorts() || extract.Format(c.format).NeedsLayout(),
		Before: func(in explorer.Input) bool {
			if c.format == protoJSONFormat && in.Format() != media.TFRecord {
				c.code = streams.fail("%s: proto-json is for TFRecord files, and this file's format is %s", in.Path, in.Format())
				return false
			}
			if in.Dataset != nil {
				streams.noteGuess(in.Dataset)
			}
			q.NameClasses(streams.described.ClassNamesOf(in))
			return true
		},
		After: faults.sumUp,
		Fault: func(problem *catalog.Problem) {
			faults.add(problem)
			c.code = max(c.code, exitCodeOf(problem))
		},
	}
}

func (c *catter) print(ctx context.Context, w io.Writer, q *explorer.Inquiry, chain *explorer.Chain) error {
	var line []byte
	return chain.Each(ctx, q, c.limit, func(record *catalog.Record) error {
		if c.format == protoJSONFormat {
			line = appendProtoJSON(line[:0], record)
		} else {
			line = appendText(line[:0], record)
		}
		_, err := w.Write(append(line, '\n'))
		// If a whole file cannot be decoded, that is damage. An undecodable value inside a record
		// is not.
		if record.Origin.Record == catalog.Nowhere && record.Fields()[0].Err != nil {
			chain.Fault(catalog.NewProblem(record.Origin.Path, record.Fields()[0].Err))
		}
		return err
	})
}

func appendText(out []byte, record *catalog.Record) []byte {
	out = fmt.Appendf(out, "# %s\n", escape(record.Origin.String()))
	for _, field := range record.Fields() {
		out = fmt.Appendf(out, "%s: %s\n", escape(field.Name), escape(fieldText(field)))
		if field.Class == catalog.Message || field.Class == catalog.Binary && record.Kind == catalog.Other {
			for line := range strings.Lines(field.Dump()) {
				out = append(append(out, "  "...), line...)
			}
		}
	}
	return out
}

func fieldText(field catalog.Field) string {
	description := field.Describe()
	switch {
	case field.Err != nil:
		return strings.TrimSpace(description + " (" + field.Err.Error() + ")")
	case field.Cell != nil && field.Cell.IsMissing():
		return "null"
	case field.Class == catalog.Binary:
		data := field.Stored.Bytes[0]
		return description + " " + clipped(fmt.Sprintf("%x", data[:min(len(data), shownValues/2)]), len(data) > shownValues/2)
	case field.Class == catalog.Picture || field.Class == catalog.Audio || field.Class == catalog.Message || field.Class == catalog.Empty:
		return description
	}
	values, err := field.Rows(0, shownValues)
	if err != nil {
		return description + " (" + err.Error() + ")"
	}
	size := tensor.Product(field.Shape)
	text := clipped(spellValues(values.Flat().Rows(0, min(values.Size(), shownValues))), size > shownValues)
	switch {
	case field.Encoding != "" || len(field.Shape) > 1 || field.Cell != nil && field.Cell.Outline.Len() > 0 || size > shownValues:
		return description + " [" + text + "]"
	case len(field.Shape) == 1:
		return "[" + text + "]"
	case field.Cell != nil && field.DType != tensor.String && field.Details != "":
		return text + " (" + field.Details + ")"
	}
	return text
}

func clipped(text string, more bool) string {
	if more {
		return text + " ..."
	}
	return text
}

// spellValues lists the values of a vector exactly.
func spellValues(values *tensor.Tensor) string {
	words := make([]string, values.Size())
	dtype := values.DType()
	for i := range words {
		switch value := values.Row(i); {
		case dtype == tensor.String:
			words[i] = strconv.Quote(value.Strings()[0])
		case dtype == tensor.Bool:
			words[i] = strconv.FormatBool(value.Bools()[0])
		case dtype == tensor.Uint64:
			words[i] = strconv.FormatUint(tensor.Data[uint64](value)[0], 10)
		case dtype.IsInteger():
			words[i] = strconv.FormatInt(value.Int64s()[0], 10)
		case dtype.IsComplex():
			words[i] = strconv.FormatComplex(value.Complexes()[0], 'g', -1, 8*dtype.Size())
		default:
			words[i] = strconv.FormatFloat(value.Float(0), 'g', -1, max(8*dtype.Size(), 32))
		}
	}
	return strings.Join(words, ", ")
}
