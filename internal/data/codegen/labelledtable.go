package codegen

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// typedRows is how many rows of a table that names files decide the types of its columns.
const typedRows = 50_000

// A TableRecipe says how to read a table that names files.
type TableRecipe struct {
	Dataset *catalog.Dataset
	Reading TableReading
	// Key is the column of names.
	Key string
	// HasSeveralRows is set if some file has more than one row.
	HasSeveralRows bool
	Boxes          *BoxColumns
}

// BoxColumns are the columns of a table that has a row for each box. All but the edges may be "".
type BoxColumns struct {
	// Edges are x and y, and then the opposite corner or, if IsSized is set, the width and the height.
	Edges                             [4]string
	Height, Width, Class              string
	IsSized, InFractions, ClassIsText bool
}

// Uses reports whether a column is one of those of the boxes.
func (b *BoxColumns) Uses(column string) bool {
	return b != nil && (slices.Contains(b.Edges[:], column) || column == b.Class || column == b.Height || column == b.Width)
}

// joinedTable writes the code that reads the cells of a table beside media.
type joinedTable struct {
	*tableScript
	byName map[string]tableColumn
	all    []tableColumn
}

func (t *joinedTable) value(c tableColumn) string {
	if t.dataset.Format == media.CSV {
		return t.fromText(c)
	}
	return t.fromValue(c)
}

// text returns the expression for a cell as it is written, so that an id of 007 stays so.
func (t *joinedTable) text(column string) string {
	c := t.byName[column]
	if t.dataset.Format == media.CSV {
		return fmt.Sprintf("row[%d].strip()", c.Cells.Column.Path[0])
	}
	c.dtype, c.isMixed = tensor.String, !c.Cells.Has(table.Text)
	return t.fromValue(c)
}

// number returns the expression for a cell as a float, which is NaN if it is missing.
func (t *joinedTable) number(column string) string {
	c := t.byName[column]
	if c.Cells.Has(table.Text) {
		t.helper("number", "cell", "try:", "    return float(cell)", "except ValueError:", `    return float("nan")`)
		return "number(" + t.text(column) + ")"
	}
	c.dtype = tensor.Float64
	return t.value(c)
}

func (l *labelledScript) readJoinedTable() {
	schema, _ := l.Table.Dataset.Schema(context.Background(), typedRows) // The scan has read these rows, and reported any failure.
	own := &script{dataset: l.Table.Dataset, schema: schema, imports: l.imports}
	t := &joinedTable{tableScript: &tableScript{script: own, TableReading: l.Table.Reading}, byName: map[string]tableColumn{}}
	t.listTables()
	for _, column := range t.columns() {
		t.byName[column.Name] = t.plan(column)
		if column.Name != l.Table.Key && !l.Table.Boxes.Uses(column.Name) {
			t.all = append(t.all, t.byName[column.Name])
		}
	}
	ofName, ofPath, named := l.joinKeys("table")
	body := []string{fmt.Sprintf("found = table[%s]", ofPath)}
	var outputs []output
	if l.Table.Boxes != nil {
		var more []string
		more, outputs = l.tableBoxes(t)
		body = append(body, more...)
	} else {
		more, columns := l.tableColumns(t)
		body, outputs = append(body, more...), columns
	}
	key := fmt.Sprintf(ofName, t.text(l.Table.Key))
	t.defineRows()
	l.imports = own.imports
	l.use("from collections import defaultdict")
	// The table is read before the files are listed, so its functions go among the setup.
	reading := slices.Concat([]string{strings.Join(own.setup, "\n\n")}, own.functions,
		[]string{"table = defaultdict(list)\nfor row in rows():\n    table[" + key + "].append(row)"})
	l.setup = append(l.setup, strings.Join(reading, "\n\n\n"))
	l.listItems(named)
	l.generate(body, outputs...)
	l.parseBoxes(l.Table.Boxes != nil && !l.Table.Boxes.InFractions)
}

// tableColumns gives each column one value or, if a file may have several rows, a list of those of all.
func (l *labelledScript) tableColumns(t *joinedTable) (body []string, outputs []output) {
	mayLackRow := slices.ContainsFunc(l.Items, func(item RecipeItem) bool { return item.Name == "" })
	switch {
	case l.Table.HasSeveralRows || t.all == nil:
	case mayLackRow:
		body = []string{"row = found[0] if found else None  # Some files have no row."}
	default:
		body = []string{"row = found[0]"}
	}
	for _, c := range t.all {
		o := output{c.Name, t.value(c), shapeLiteral(tensor.Shape{Ranked: true, Dims: c.dims}), c.dtype.String()}
		if o.key == "path" || o.key == l.Feature {
			o.key = "table/" + o.key
		}
		switch {
		case l.Table.HasSeveralRows && len(c.dims) == 0:
			o.value, o.shape = "["+o.value+" for row in found]", "[None]"
		case l.Table.HasSeveralRows:
			o.value = "[value for row in found for value in " + o.value + "]"
		case mayLackRow:
			o.value += " if row else " + t.withoutRow(c)
		}
		if len(c.dims) > 1 && (mayLackRow || l.Table.HasSeveralRows) { // An empty list has too few dimensions.
			t.use("import numpy as np")
			o.value = fmt.Sprintf("np.reshape(%s, %s)", o.value, strings.Replace(o.shape, "None", "-1", 1))
		}
		outputs = append(outputs, o)
	}
	return body, outputs
}

// withoutRow returns a column's value for a file that has no row.
func (t *joinedTable) withoutRow(c tableColumn) string {
	switch {
	case len(c.dims) > 0:
		return "[]"
	case c.dtype == tensor.Bool:
		return "False"
	case c.dtype == tensor.Uint64:
		return "0"
	case c.dtype.IsInteger():
		return "-1"
	}
	return t.absent(c)
}

func (l *labelledScript) tableBoxes(t *joinedTable) (body []string, outputs []output) {
	b := l.Table.Boxes
	t.use("import numpy as np")
	var edges []string
	for _, edge := range b.Edges {
		edges = append(edges, t.number(edge))
	}
	names, box := "xmin, ymin, xmax, ymax", "[ymin, xmin, ymax, xmax]"
	if b.IsSized {
		names, box = "x, y, width, height", "[y, x, y + height, x + width]"
	}
	label := "1"
	switch {
	case b.ClassIsText:
		l.listClasses()
		l.setup[len(l.setup)-1] += "\nLABELS = {name: label for label, name in CLASSES.items()}"
		label = fmt.Sprintf("LABELS.get(%s, -1)", t.text(b.Class))
	case b.Class != "":
		label = fmt.Sprintf("int(%s)", t.number(b.Class))
	}
	body = []string{
		"boxes, labels, size = [], [], [0.0, 0.0]",
		"for row in found:",
		fmt.Sprintf("    %s = %s", names, strings.Join(edges, ", ")),
		fmt.Sprintf("    if not np.isnan([%s]).any():", names),
		fmt.Sprintf("        boxes.append(%s)", box),
		fmt.Sprintf("        labels.append(%s)", label),
	}
	outputs = []output{boxesOutput("boxes"), {"labels", "labels", "[None]", "int64"}}
	if b.ClassIsText {
		outputs = append(outputs, output{"names", `[CLASSES.get(label, "") for label in labels]`, "[None]", "string"})
	}
	if b.InFractions {
		body[0] = "boxes, labels = [], []"
		return body, outputs
	}
	if b.Height != "" && b.Width != "" {
		body = append(body, fmt.Sprintf("    size = [%s, %s]", t.number(b.Height), t.number(b.Width)))
	}
	return body, append(outputs, output{"size", "size", "[2]", "float32"})
}
