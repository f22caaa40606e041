package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/delimited"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// TableReading is how the files of a table are read.
type TableReading struct {
	Columns []*table.Column
	// LeftOut lists the files that give no rows.
	LeftOut []string
	// IsDamaged is set if some lines or files are left out.
	IsDamaged bool

	IsGzipped, IsUTF16, HasShortRows bool
	Dialect                          delimited.Dialect
	// Declared lists the columns of each Parquet file that has been opened, and IsWhole is set if all have been.
	Declared []*table.Column
	IsWhole  bool
	// RowBytes is the size of a row of Parquet.
	RowBytes int64
}

// Table returns a script for CSV, JSON Lines or Parquet. A generator reads the rows as they are needed,
// so the first elements of a large file come at once.
func Table(dataset *catalog.Dataset, schema *catalog.Schema, reading TableReading) string {
	return write(dataset, schema, func(s *script) {
		t := &tableScript{script: s, TableReading: reading}
		t.write()
	})
}

type tableScript struct {
	*script
	TableReading
	stated map[string][]*table.Column
}

// A tableColumn is a column with the tensor that holds it.
type tableColumn struct {
	*catalog.Column
	dtype tensor.DType
	// dims has None first, or is empty for one value.
	dims    []int
	mayLack bool
	// isMixed is set for text that not every cell gives as a str.
	isMixed bool
}

func (t *tableScript) write() {
	t.listTables()
	var specs, values, decoding []string
	var all []decoded
	for _, column := range t.columns() {
		c := t.plan(column)
		specs = append(specs, fmt.Sprintf("%s: tf.TensorSpec(%s, tf.%v),%s", quote(c.Name), shapeLiteral(tensor.Shape{Ranked: true, Dims: c.dims}), c.dtype, c.remark()))
		if t.dataset.Format == media.CSV {
			values = append(values, fmt.Sprintf("%s: %s,", quote(c.Name), t.fromText(c)))
		} else {
			values = append(values, fmt.Sprintf("%s: %s,", quote(c.Name), t.fromValue(c)))
		}
		d := t.decodeCell(c)
		decoding = append(decoding, d.assign(subscript("example", c.Name))...)
		all = append(all, d)
	}
	if specs == nil {
		t.source = []string{"# The table has no values that can be read.", "ds = tf.data.Dataset.range(0)"}
		return
	}
	heading := ""
	if t.dataset.Format == media.Parquet && !t.IsWhole {
		heading = "# Inferred from the first files.\n"
	} else if !t.schema.Complete && t.dataset.Format != media.Parquet {
		heading = fmt.Sprintf("# Inferred from the first %d records. Whole numbers are floats, since a later one may be missing.\n", t.schema.Records)
	}
	t.setup = append(t.setup, heading+"COLUMNS = "+dict(specs))
	t.defineRows()
	t.define("examples", "", slices.Concat([]string{"for row in rows():", "    yield {"}, indented(2, values), []string{"    }"})...)
	t.source = []string{"ds = tf.data.Dataset.from_generator(examples, output_signature=COLUMNS)"}
	if slices.ContainsFunc(all, func(d decoded) bool { return d.call != "" }) {
		t.addMap("decode", "example", append(decoding, "return example")...)
	} else {
		t.maps = append(t.maps, decoding...)
	}
	t.prepareExample(all)
	slices.SortStableFunc(t.imports, func(a, b string) int { return strings.Compare(importOrder(a), importOrder(b)) })
}

// importOrder puts the standard library first, as isort does.
func importOrder(statement string) string {
	isStandard := slices.Contains([]string{"csv", "gzip", "io", "itertools", "json", "math", "re"}, strings.TrimPrefix(statement, "import "))
	return fmt.Sprint(!isStandard, strings.HasPrefix(statement, "from "), statement)
}

func indented(levels int, lines []string) (deeper []string) {
	for _, line := range lines {
		deeper = append(deeper, strings.Repeat("    ", levels)+line)
	}
	return deeper
}

func (t *tableScript) listTables() {
	if t.LeftOut == nil {
		t.listFiles()
		return
	}
	var paths []string
	for _, path := range t.dataset.Paths() {
		if !slices.Contains(t.LeftOut, path) {
			paths = append(paths, quote(path))
		}
	}
	t.setup = append(t.setup, "# The files that cannot be read are left out.\nfiles = "+list(paths))
}

// columns returns the columns in the file's order, with those that no record has shown yet.
func (t *tableScript) columns() (columns []*catalog.Column) {
	seen := map[string]*catalog.Column{}
	for _, column := range t.schema.Columns() {
		seen[column.Name] = column
	}
	for _, declared := range t.Columns {
		column := seen[declared.Name]
		if column == nil {
			column = &catalog.Column{Name: declared.Name, Cells: catalog.Cells{Column: declared}}
		}
		columns = append(columns, column)
	}
	return columns
}

func (t *tableScript) plan(column *catalog.Column) tableColumn {
	cells, declared := &column.Cells, column.Cells.Column
	c := tableColumn{Column: column, mayLack: t.isMissing(column) || cells.Has(table.Lost) || column.Irregular > 0}
	depth := cells.Depth
	isWhole := cells.Has(table.Int) || cells.Has(table.Uint)
	isNumber := isWhole || cells.Has(table.Float64)
	switch {
	case declared.Declared:
		stated := t.statedByAll(declared)
		c.dtype, depth = catalog.CellDType(stated.Type), stated.Depth
		c.mayLack = stated.HasNulls && (c.mayLack || !t.schema.Complete)
		c.isMixed = declared.Logical != "" && c.dtype == tensor.String
	case cells.Has(table.Text) || isNumber == cells.Has(table.Bool):
		c.dtype, c.isMixed = tensor.String, isNumber || cells.Has(table.Bool) || !t.schema.Complete
	case cells.Has(table.Bool):
		c.dtype = tensor.Bool
	case cells.Has(table.Float64) || cells.Has(table.Uint) && cells.Negative:
		c.dtype = tensor.Float64
	case cells.Has(table.Uint):
		c.dtype = tensor.Uint64
	default:
		c.dtype = tensor.Int64
	}
	c.mayLack = c.mayLack || !declared.Declared && !t.schema.Complete
	// As in pandas, NaN stands for a missing number. What a float would round stays text.
	if depth == 0 && c.mayLack && (c.dtype.IsInteger() || c.dtype == tensor.Bool) {
		c.dtype = tensor.Float64
	}
	if c.dtype == tensor.Float64 && cells.Inexact {
		c.dtype, c.isMixed = tensor.String, true
	}
	if t.dataset.Format == media.CSV && c.dtype == tensor.String {
		depth = 0
	}
	c.dims = listDims(column, depth, t.schema.Complete)
	return c
}

// statedByAll widens a column of Parquet to what it is in any shard.
func (t *tableScript) statedByAll(column *table.Column) table.Column {
	if t.stated == nil {
		t.stated = map[string][]*table.Column{}
		for _, other := range t.Declared {
			t.stated[other.Name] = append(t.stated[other.Name], other)
		}
	}
	stated := *column
	for _, other := range t.stated[column.Name] {
		stated.Type = max(stated.Type, other.Type)
		stated.Depth = max(stated.Depth, other.Depth)
		stated.HasNulls = stated.HasNulls || other.HasNulls
	}
	return stated
}

// listDims gives lists of lists their inner dimensions if every cell has the same, and otherwise one dimension.
func listDims(column *catalog.Column, depth int, isComplete bool) []int {
	if depth == 0 {
		return nil
	}
	shape := column.Shape
	if !isComplete || column.Cells.Uneven || shape.Rank() != depth || slices.Contains(shape.Dims[1:], tensor.None) {
		return []int{tensor.None}
	}
	return append([]int{tensor.None}, shape.Dims[1:]...)
}

func (c tableColumn) remark() string {
	switch {
	case len(c.dims) == 1 && max(c.Cells.Depth, c.Cells.Column.Depth) > 1:
		return "  # its lists are joined"
	case len(c.dims) == 0 && c.Kindless > 0 && c.dtype == tensor.String:
		return `  # "" where it is missing`
	case len(c.dims) == 0 && c.Kindless > 0:
		return "  # NaN where it is missing"
	}
	return ""
}

// absent returns the value of a missing cell.
func (t *tableScript) absent(c tableColumn) string {
	if c.dtype == tensor.String {
		return `""`
	}
	t.use("import math")
	return "math.nan"
}

// decodeCell decodes images and audio. Other values are tensors already.
func (t *tableScript) decodeCell(c tableColumn) decoded {
	if c.First.Encoding.Codec() == nil {
		d := decoded{name: c.Name, dtype: c.dtype, rank: len(c.dims), rate: c.First.SampleRate}
		if c.First.Class == catalog.Audio && !t.isMissing(c.Column) {
			d.class = catalog.Audio
		}
		return d
	}
	column := *c.Column
	if len(c.dims) > 0 {
		column.Values.Max = max(column.Values.Max, 2) // It is a list, however short.
	}
	return t.decode(&column, subscript("example", c.Name))
}

// helper defines a function, once.
func (t *tableScript) helper(name, parameters string, body ...string) {
	if !slices.ContainsFunc(t.functions, func(function string) bool { return strings.HasPrefix(function, "def "+name+"(") }) {
		t.define(name, parameters, body...)
	}
}
