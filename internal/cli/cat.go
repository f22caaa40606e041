package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/catalog"
	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// shownValues is how many values of a field the text format prints.
const shownValues = 64

var catCommand = command{
	name: "cat", operands: "FILE...", summary: "Print records; the file - is a TFRecord on standard input",
	setup: func(flags *pflag.FlagSet) action {
		format := flags.String("format", "text", "the `FORMAT`: text, or proto-json for a record a line")
		head := flags.Uint64P("head", "n", 0, "stop after `N` records in all")
		return func(ctx context.Context, streams Streams, operands []string) int {
			p := printer{Streams: streams, asJSON: *format == "proto-json", left: catalog.All}
			if !p.asJSON && *format != "text" {
				return streams.fail("there is no format %q: use text or proto-json", *format)
			}
			if flags.Changed("head") {
				p.left = int64(min(*head, catalog.All))
			}
			for _, in := range streams.inputs(operands) {
				p.printInput(ctx, in)
			}
			return p.code
		}
	},
}

type printer struct {
	Streams
	asJSON bool
	left   int64 // records
	code   int
	line   []byte
}

func (p *printer) fault(problem *catalog.Problem) { p.code = max(p.code, p.report(problem)) }

func (p *printer) printInput(ctx context.Context, in input) {
	switch {
	case in.problem != nil:
		p.fault(in.problem)
	case p.left == 0:
	case in.format() == media.TFRecord:
		in.stream(ctx, func(stream *catalog.Stream, data []byte) bool { return p.print(stream.Record(data)) }, p.fault)
	case p.asJSON:
		p.code = p.fail("%s: proto-json is for TFRecord files, and this file's format is %s", in.path, in.format())
	default:
		if err := in.dataset.Each(ctx, 0, p.left, p.print); err != nil {
			p.fault(catalog.NewProblem(in.path, err))
		}
		for _, problem := range in.dataset.Progress().Problems {
			p.fault(problem)
		}
	}
}

// print writes a record, and reports whether more are wanted.
func (p *printer) print(record *catalog.Record) bool {
	if p.asJSON {
		p.line = appendProtoJSON(p.line[:0], record)
	} else {
		p.line = appendText(p.line[:0], record)
	}
	_, err := p.Stdout.Write(append(p.line, '\n'))
	if p.left--; err != nil {
		p.left = 0
	}
	// A whole file that cannot be decoded is damaged; a record is only odd.
	if record.Origin.Record == catalog.Nowhere && record.Fields()[0].Err != nil {
		p.fault(catalog.NewProblem(record.Origin.Path, record.Fields()[0].Err))
	}
	return p.left > 0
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
	case field.Encoding != "" || len(field.Shape) > 1 || size > shownValues:
		return description + " [" + text + "]"
	case len(field.Shape) == 1:
		return "[" + text + "]"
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
