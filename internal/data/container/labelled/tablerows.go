package labelled

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/data/container/tables"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// tableRows is the rows that give one name.
type tableRows struct {
	name    string
	line    int64 // of the first
	numbers []int64
}

// A tableReader notes which rows name each file. Their cells are read again when a record needs them.
type tableReader struct {
	file    *catalog.File
	dataset *catalog.Dataset
	key     string
	boxes   *boxColumns // nil unless each row is a box
	classes *classes

	next     int64
	rowsOf   map[string]*tableRows
	inOrder  []*tableRows
	problems []*catalog.Problem
}

func (r *tableReader) advance() (fraction float64, done bool) {
	rows, err := r.dataset.AsTable().Rows(context.Background(), r.next, catalog.All-r.next)
	if err != nil {
		r.problems = append(r.problems, catalog.NewProblem(r.file.Path, err))
	}
	for i := rows.From; i < rows.To; i++ {
		row := rows.Batch.Row(i)
		name := cellText(row, r.key)
		named := r.rowsOf[name]
		if named == nil || name == "" {
			named = &tableRows{name: name, line: rows.Batch.Lines[i]}
			r.rowsOf[name] = named
			r.inOrder = append(r.inOrder, named)
		}
		named.numbers = append(named.numbers, r.next)
		r.next++
		if r.boxes != nil && r.boxes.ClassIsText {
			r.classes.meet(cellText(row, r.boxes.Class))
		}
	}
	return max(r.dataset.Progress().Fraction, 0), rows.From == rows.To
}

func (r *tableReader) result(fileOf func(string) *catalog.File) indexContent {
	r.classes.numberMet()
	content := indexContent{classes: r.classes, problems: slices.Concat(r.dataset.Progress().Problems, r.problems)}
	content.recipe.Table = codegen.TableRecipe{Dataset: r.dataset, Reading: tables.Reading(r.dataset), Key: r.key}
	byFile := map[*catalog.File]*tableRows{}
	for _, rows := range r.inOrder {
		file := fileOf(rows.name)
		if first := byFile[file]; first != nil && file != nil { // the same file, spelled in another way
			first.numbers = append(first.numbers, rows.numbers...)
			content.recipe.Table.HasSeveralRows = true
			continue
		}
		byFile[file] = rows
		content.recipe.Table.HasSeveralRows = content.recipe.Table.HasSeveralRows || len(rows.numbers) > 1
		place := fmt.Sprintf("%s, line %d", r.file.Path, rows.line)
		content.mentions = append(content.mentions, mention{name: rows.name, place: place, annotation: func() *annotation { return r.read(rows) }})
	}
	if r.boxes != nil {
		content.parts = withBoxes
		content.recipe.Table.Boxes = &r.boxes.BoxColumns
	}
	r.rowsOf, r.inOrder = nil, nil
	return content
}

// read makes one annotation of a file's rows. A column then has a value from each.
func (r *tableReader) read(rows *tableRows) *annotation {
	a := &annotation{columns: tfrecord.Example{}}
	err := r.dataset.Pick(context.Background(), rows.numbers, func(record *catalog.Record) error {
		row := *record.Row
		if r.boxes != nil {
			if err := r.boxes.add(a, row); err != nil {
				a.problems = append(a.problems, damage(r.file, "line %d: the box is left out: %v", record.Origin.Line, err))
			}
		}
		for i := range row.Cells {
			cell := &row.Cells[i]
			if name := cell.Column.Name; !cell.IsMissing() && name != r.key && !r.boxes.uses(name) {
				a.columns[name] = concatenate(a.columns[name], cellValues(row, cell))
			}
		}
		return nil
	})
	if err != nil {
		a.problems = append(a.problems, catalog.NewProblem(r.file.Path, err))
	}
	return a
}

// cellValues also reads a box that a cell spells as text, such as "[10, 20, 5, 5]" or "10 20 5 5".
func cellValues(row table.Row, cell *table.Cell) tfrecord.Feature {
	feature := catalog.CellFeature(row, cell)
	if len(feature.Bytes) != 1 || !strings.HasSuffix(cell.Column.Name, "bbox") {
		return feature
	}
	var numbers []float32
	for _, field := range strings.FieldsFunc(row.Text(cell, 0), func(r rune) bool { return strings.ContainsRune("[](), ", r) }) {
		number, err := strconv.ParseFloat(field, 32)
		if err != nil {
			return feature
		}
		numbers = append(numbers, float32(number))
	}
	return tfrecord.Floats(numbers...)
}

// concatenate joins the values of two rows. If their kinds differ, it takes the one that can hold both.
func concatenate(a, b tfrecord.Feature) tfrecord.Feature {
	switch {
	case a.Len() == 0:
		return tfrecord.Feature{Kind: b.Kind, Bytes: slices.Clone(b.Bytes), Floats: slices.Clone(b.Floats), Int64s: slices.Clone(b.Int64s)}
	case b.Len() == 0:
		return a
	case a.Kind == tfrecord.BytesList || b.Kind == tfrecord.BytesList:
		return tfrecord.Bytes(append(asText(a), asText(b)...)...)
	case a.Kind == tfrecord.FloatList || b.Kind == tfrecord.FloatList:
		return tfrecord.Floats(append(asFloats(a), asFloats(b)...)...)
	}
	return tfrecord.Int64s(append(a.Int64s, b.Int64s...)...)
}

func asFloats(f tfrecord.Feature) []float32 {
	return append(f.Floats, each(f.Int64s, func(n *int64) float32 { return float32(*n) })...)
}

func asText(f tfrecord.Feature) [][]byte {
	texts := append(f.Bytes, each(f.Int64s, func(n *int64) []byte { return strconv.AppendInt(nil, *n, 10) })...)
	return append(texts, each(f.Floats, func(x *float32) []byte { return strconv.AppendFloat(nil, float64(*x), 'g', -1, 32) })...)
}
