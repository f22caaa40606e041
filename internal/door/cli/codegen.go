package cli

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

var codegenCommand = command{
	name: "codegen", operands: "FILE...", summary: "Print Python that parses the files into a dataset, ds",
	readsArrays: true,
	setup: func(flags *pflag.FlagSet) action {
		head := flags.Uint64P("head", "n", 0, "infer the schema from the first `N` records, not from all")
		return func(ctx context.Context, streams Streams, operands []string) int {
			limit := int64(catalog.All)
			if flags.Changed("head") {
				limit = int64(min(*head, catalog.All))
			}
			return generate(ctx, streams, operands, limit)
		}
	},
}

func generate(ctx context.Context, streams Streams, operands []string, limit int64) (code int) {
	inputs := streams.inputs(ctx, operands, explorer.AsRecords)
	for _, in := range inputs {
		switch {
		case in.Pipe != nil:
			return streams.fail("%s: the generated code needs a file to name, not a pipe", in.Path)
		case in.Problem != nil:
			code = max(code, streams.report(in.Problem))
		}
	}
	if code != exitFine {
		return code
	}
	dataset, err := streams.openDataset(inputs)
	if err != nil {
		return streams.fail("%v", err)
	}
	source, overflowed, err := explorer.Code(ctx, dataset, limit)
	if err != nil {
		return streams.fail("%v", err)
	}
	if overflowed {
		return streams.fail("the records have more than %d different features, which is the limit for a schema", catalog.MaxColumns)
	}
	fmt.Fprint(streams.Stdout, source)
	return streams.report(dataset.Progress().Problems...)
}
