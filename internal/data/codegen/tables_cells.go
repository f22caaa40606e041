package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/delimited"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// fromText returns the expression that converts a column's cell of a CSV row.
func (t *tableScript) fromText(c tableColumn) string {
	column := c.Cells.Column
	cell := fmt.Sprintf("row[%d]", column.Path[0])
	convert := "float"
	switch {
	case len(c.dims) > 0:
		t.use("import json")
		return t.shaped(c, t.found(fmt.Sprintf("json.loads(%s)", t.orMissing(c, "str", cell, `"null"`)), nil))
	case c.dtype == tensor.String:
		convert = "str"
	case c.Cells.Has(table.Bool):
		convert = "boolean"
		t.helper(convert, "cell", `return cell.strip().lower() == "true"`)
	case column.DecimalComma || column.Grouped:
		convert = t.localNumber(column.DecimalComma, c.dtype.IsInteger())
	case c.dtype.IsInteger():
		convert = "int"
	}
	if !c.mayLack {
		return t.orMissing(c, convert, cell, "")
	}
	return t.orMissing(c, convert, cell, t.absent(c))
}

func (t *tableScript) orMissing(c tableColumn, convert, cell, absent string) string {
	switch {
	case c.mayLack:
	case convert == "str":
		return cell
	default:
		return convert + "(" + cell + ")"
	}
	words := make([]string, len(delimited.Missing))
	for i, word := range delimited.Missing {
		words[i] = quote(word)
	}
	half := 1 + len(words)/2
	missing := "MISSING = {\n    " + strings.Join(words[:half], ", ") + ",\n    " + strings.Join(words[half:], ", ") + ",\n}"
	if !slices.Contains(t.setup, missing) {
		t.setup = append(t.setup, missing)
	}
	t.helper("read", "cell, convert, default", "return default if cell.strip() in MISSING else convert(cell)")
	return fmt.Sprintf("read(%s, %s, %s)", cell, convert, absent)
}

// localNumber defines a function that reads numbers with a decimal comma or marks between thousands, and returns its name.
func (t *tableScript) localNumber(decimalComma, isWhole bool) string {
	t.use("import re")
	name, convert := "grouped_float", "float"
	if isWhole {
		name, convert = "grouped_int", "int"
	}
	text := fmt.Sprintf(`re.sub(%s, "", cell)`, quote("[,"+delimited.Spaces+"]"))
	if decimalComma {
		name = "comma_" + convert
		text = fmt.Sprintf(`re.sub(%s, "", cell).replace(",", ".")`, quote("[."+delimited.Spaces+"]"))
	}
	t.helper(name, "cell", fmt.Sprintf("return %s(%s)", convert, text))
	return name
}

// fromValue returns the expression that takes a column's value from a row of JSON Lines or Parquet.
func (t *tableScript) fromValue(c tableColumn) string {
	column := c.Cells.Column
	convert := ""
	switch {
	case c.isMixed:
		convert = "str"
	case column.Logical == "decimal":
		convert = "float"
	case column.Logical == "seconds":
		convert = "seconds"
		t.helper(convert, "duration", "return duration if isinstance(duration, float) else duration.total_seconds()")
	}
	var keys []string
	value := "row"
	for _, key := range column.Path {
		text, isText := key.(string)
		if isText {
			text = quote(text)
		} else {
			text = fmt.Sprint(key)
		}
		keys = append(keys, text)
		value += "[" + text + "]"
	}
	isPlainList := len(c.dims) == 1 && len(keys) == 1 && c.Cells.Depth == 1 && !c.Cells.Uneven && t.schema.Complete && c.Values.Count > 0
	switch {
	case !c.mayLack && (len(c.dims) == 0 || isPlainList && convert == ""):
	case len(c.dims) > 0 && convert != "":
		return t.shaped(c, fmt.Sprintf("[%s(value) for value in %s]", convert, t.found("row", keys)))
	case len(c.dims) > 0:
		return t.shaped(c, t.found("row", keys))
	default:
		t.helper("first", "values, default", "return values[0] if values else default")
		value = fmt.Sprintf("first(%s, %s)", t.found("row", keys), t.absent(c))
	}
	if convert != "" {
		return convert + "(" + value + ")"
	}
	return value
}

// found returns the expression for a flat list of the values that keys lead to.
func (t *tableScript) found(value string, keys []string) string {
	body := []string{
		`"""Lists the values that the keys lead to, through any lists, without nulls."""`,
		"if isinstance(cell, list):",
		"    return [value for item in cell for value in find(item, *keys)]",
		"if isinstance(cell, dict):",
		"    return find(cell.get(keys[0]), *keys[1:]) if keys else []",
	}
	if t.dataset.Format == media.Parquet {
		body = append(body, "if isinstance(cell, tuple):  # an entry of a map", "    return find(cell[keys[0]], *keys[1:])")
	}
	t.helper("find", "cell, *keys", append(body, "return [] if cell is None or keys else [cell]")...)
	return "find(" + strings.Join(append([]string{value}, keys...), ", ") + ")"
}

func (t *tableScript) shaped(c tableColumn, values string) string {
	if len(c.dims) == 1 {
		return values
	}
	t.use("import numpy as np")
	return fmt.Sprintf("np.reshape(%s, %s)", values, strings.Replace(shapeLiteral(tensor.Shape{Ranked: true, Dims: c.dims}), "None", "-1", 1))
}
