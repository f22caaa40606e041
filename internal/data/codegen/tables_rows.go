package codegen

import (
	"fmt"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/format/jsonl"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// defineRows defines the generator of the rows of all the files.
func (t *tableScript) defineRows() {
	var body []string
	switch t.dataset.Format {
	case media.Parquet:
		body = t.parquetRows()
	case media.CSV:
		body = t.inOpenFile(`newline=""`, t.csvRows())
	default:
		body = t.inOpenFile(`newline="\n"`, t.jsonRows())
	}
	t.define("rows", "", append([]string{"for path in files:"}, indented(1, body)...)...)
}

func (t *tableScript) parquetRows() []string {
	const batchBytes, maxRows = 1 << 20, 1024
	t.use("import pyarrow.parquet as pq")
	size := maxRows
	for size > 1 && int64(size)*t.RowBytes > batchBytes {
		size /= 2
	}
	return []string{
		fmt.Sprintf("for batch in pq.ParquetFile(path).iter_batches(batch_size=%d):", size),
		"    yield from batch.to_pylist()",
	}
}

func (t *tableScript) inOpenFile(newline string, body []string) []string {
	opener, options := "open", `encoding="utf-8-sig", `+newline
	if t.IsUTF16 {
		options = `encoding="utf-16", ` + newline
	}
	if t.IsDamaged {
		options += `, errors="replace"`
	}
	if t.IsGzipped {
		t.use("import gzip")
		opener, options = "gzip.open", `"rt", `+options
	}
	lines := append([]string{fmt.Sprintf("with %s(path, %s) as file:", opener, options)}, indented(1, body)...)
	if t.IsGzipped && t.IsDamaged {
		lines = slices.Concat([]string{"try:"}, indented(1, lines), []string{"except EOFError:  # The file is cut short.", "    pass"})
	}
	return lines
}

func (t *tableScript) csvRows() []string {
	t.use("import itertools")
	t.use("import csv")
	d := t.Dialect
	options := ""
	if d.Separator != ',' {
		options = ", delimiter=" + quote(string(rune(d.Separator)))
	}
	if !d.Quoted {
		options += ", quoting=csv.QUOTE_NONE"
	}
	t.setup = append(t.setup, fmt.Sprintf("csv.field_size_limit(%d << 20)", table.MaxLine>>20))
	lines := []string{
		"reader = csv.reader(file" + options + ", skipinitialspace=True)",
		fmt.Sprintf("for row in itertools.islice(reader, %d, None):", d.Skipped),
	}
	if t.IsDamaged {
		lines = append(lines, fmt.Sprintf(`    if "".join(row[%d:]).strip() or "\ufffd" in "".join(row):`, d.Width), "        continue  # It has too many cells, or is not UTF-8.")
	}
	row := "row"
	if t.HasShortRows || !t.schema.Complete {
		row = fmt.Sprintf(`row + [""] * (%d - len(row))`, d.Width)
	}
	return append(lines, `    if "".join(row).strip():`, "        yield "+row)
}

func (t *tableScript) jsonRows() []string {
	t.use("import json")
	give := []string{"yield json.loads(line)"}
	if slices.ContainsFunc(t.Columns, func(c *table.Column) bool { return c.Logical == jsonl.WholeLine }) {
		give = []string{"row = json.loads(line)", fmt.Sprintf("yield row if isinstance(row, dict) else {%s: row}", quote(jsonl.ValueColumn))}
	}
	if !t.IsDamaged {
		return append([]string{"for line in file:", "    if line.strip():"}, indented(2, give)...)
	}
	return slices.Concat(
		[]string{"for line in file:", `    if "\ufffd" in line:  # It is not UTF-8.`, "        continue", "    try:"},
		indented(2, give), []string{"    except ValueError:  # It is not JSON.", "        continue"})
}
