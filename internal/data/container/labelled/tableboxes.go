package labelled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// boxColumns are the columns of a table that has a row for each box.
type boxColumns struct{ codegen.BoxColumns }

// boxSpellings lists the names of x, y and the other two numbers, in lower case and without separators.
var boxSpellings = []struct {
	names   [4]string
	isSized bool
}{
	{[4]string{"xmin", "ymin", "xmax", "ymax"}, false},
	{[4]string{"x1", "y1", "x2", "y2"}, false},
	{[4]string{"bboxx1", "bboxy1", "bboxx2", "bboxy2"}, false},
	{[4]string{"roix1", "roiy1", "roix2", "roiy2"}, false},
	{[4]string{"left", "top", "right", "bottom"}, false},
	{[4]string{"bboxx", "bboxy", "bboxwidth", "bboxheight"}, true},
	{[4]string{"xmin", "ymin", "w", "h"}, true},
	{[4]string{"x", "y", "w", "h"}, true},
	{[4]string{"x", "y", "width", "height"}, true},
}

// findBoxColumns returns nil unless four columns are named as the edges of a box.
func findBoxColumns(columns []*table.Column, sample []table.Row) *boxColumns {
	byName := map[string]string{}
	for _, column := range columns {
		byName[strings.Join(plainWords(column.Name), "")] = column.Name
	}
	take := func(names string) string {
		for name := range strings.FieldsSeq(names) {
			if column := byName[name]; column != "" {
				delete(byName, name)
				return column
			}
		}
		return ""
	}
	for _, spelling := range boxSpellings {
		if slices.ContainsFunc(spelling.names[:], func(name string) bool { return byName[name] == "" }) {
			continue
		}
		b := &boxColumns{}
		for i, name := range spelling.names {
			b.Edges[i] = take(name)
		}
		b.IsSized = spelling.isSized
		b.Height, b.Width = take("imageheight imgheight height"), take("imagewidth imgwidth width")
		b.Class = take("class classname label labelname category categoryname classid categoryid labelid")
		b.InFractions = true
		for _, row := range sample {
			for _, edge := range b.Edges {
				value, _ := cellNumber(row, edge)
				b.InFractions = b.InFractions && value < 2
			}
			cell := row.Find(b.Class)
			b.ClassIsText = b.ClassIsText || cell != nil && !cell.Type.IsWhole()
		}
		return b
	}
	return nil
}

func cellNumber(row table.Row, column string) (float64, error) {
	switch cell := row.Find(column); {
	case cell == nil || cell.Depth > 0:
		return 0, fmt.Errorf("%s is missing", column)
	case cell.Type.IsWhole():
		return float64(row.Ints(cell)[0]), nil
	case cell.Type.IsFloat():
		return row.Floats(cell)[0], nil
	}
	// One cell of words makes text of its whole column.
	number, err := strconv.ParseFloat(cellText(row, column), 64)
	if err != nil {
		return 0, fmt.Errorf("%s is %.40q, which is not a number", column, cellText(row, column))
	}
	return number, nil
}

func (b *boxColumns) uses(column string) bool {
	return b != nil && b.Uses(column)
}

// add takes in a row. One whose edges are all empty stands for an image without objects.
func (b *boxColumns) add(a *annotation, row table.Row) error {
	a.inFractions = b.InFractions
	height, _ := cellNumber(row, b.Height) // Without a size, that of the image is used.
	width, _ := cellNumber(row, b.Width)
	a.height, a.width = cmp.Or(a.height, side(height)), cmp.Or(a.width, side(width))
	if !slices.ContainsFunc(b.Edges[:], func(edge string) bool { return row.Find(edge) != nil }) {
		return nil
	}
	var numbers [4]float64
	for i, edge := range b.Edges {
		var err error
		numbers[i], err = cellNumber(row, edge)
		if err != nil {
			return err
		}
	}
	if b.IsSized {
		numbers[2] += numbers[0]
		numbers[3] += numbers[1]
	}
	o := object{box: [4]float32{float32(numbers[1]), float32(numbers[0]), float32(numbers[3]), float32(numbers[2])}, label: unknownClass}
	label, err := cellNumber(row, b.Class)
	switch {
	case b.Class == "":
		o.label = 1 // the only class
	case b.ClassIsText:
		o.name = cellText(row, b.Class)
	case err == nil:
		o.label = int64(label)
	}
	a.objects = append(a.objects, o)
	return nil
}
