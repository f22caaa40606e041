package catalog

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// CellFeature returns a cell's values as an Example would store them. It allocates nothing.
func CellFeature(row table.Row, cell *table.Cell) tfrecord.Feature {
	switch {
	case cell.IsMissing():
		return tfrecord.Feature{}
	case cell.Type.IsWhole():
		return tfrecord.Feature{Kind: tfrecord.Int64List, Int64s: row.Ints(cell)}
	case cell.Type.IsFloat():
		return tfrecord.Feature{Kind: tfrecord.FloatList, Floats: row.Singles(cell)}
	}
	return tfrecord.Feature{Kind: tfrecord.BytesList, Bytes: row.Strings(cell)}
}

// RowFields returns a field for each cell of a row, in its order.
func RowFields(row table.Row) []Field {
	fields := make([]Field, len(row.Cells))
	var around *neighbours
	for i := range row.Cells {
		cell, f := &row.Cells[i], &fields[i]
		*f = cellField(row, cell)
		f.Name, f.Cell = cell.Column.Name, cell
		mayBeMedia := cell.Values.Len() >= minPixels && cell.Depth == 1 || cell.Type == table.Bytes
		if f.Encoding != "" || !mayBeMedia {
			continue
		}
		if around == nil {
			around = rowNeighbours(row)
		}
		around.refine(f)
		if f.Encoding == "" && f.ShapeFrom == nil {
			around.shapeSpectrogram(f)
		}
		f.Cell = cell
		if f.ShapeFrom != nil && cell.Type != table.Bytes && cell.Type != table.Text {
			exact := numbersField(row, cell, f.Shape)
			f.DType, f.decode = exact.DType, exact.decode
		}
	}
	return fields
}

func rowNeighbours(row table.Row) *neighbours {
	features := make(tfrecord.Example, len(row.Cells))
	for i := range row.Cells {
		features[row.Cells[i].Column.Name] = CellFeature(row, &row.Cells[i])
	}
	return &neighbours{features: features, names: slices.Sorted(maps.Keys(features))}
}

func cellField(row table.Row, cell *table.Cell) (f Field) {
	feature := CellFeature(row, cell)
	shape, nesting := cellShape(row, cell)
	switch {
	case cell.Type == table.Lost:
		return Field{Err: errors.New(row.Note(cell))}
	case cell.IsMissing():
		return Field{}
	case cell.Type == table.Bytes:
		f = featureField(feature)
	case feature.Kind == tfrecord.BytesList:
		f = plainField(feature, shape...)
	default:
		f = numbersField(row, cell, shape)
	}
	f.Stored = feature
	details := []string{f.Details, cell.Column.Logical, nesting}
	if cell.Note != 0 {
		details = append(details, "written as "+row.Note(cell))
	}
	f.Details = strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), ", ")
	return f
}

// cellShape returns the shape of a cell's tensor. Lists that make no array give a vector, and words for what that leaves out.
func cellShape(row table.Row, cell *table.Cell) (shape []int, nesting string) {
	const listed = 12
	count, outline := cell.Values.Len(), row.Outline(cell)
	if cell.Depth == 0 {
		return nil, ""
	} else if outline == nil {
		return []int{count}, ""
	}
	if shape := outline.Shape(count); shape != nil {
		return shape, ""
	}
	var words []string
	if lengths := outline.Lengths(); len(lengths) > 1 {
		innermost := lengths[len(lengths)-1]
		for _, length := range innermost[:min(len(innermost), listed)] {
			words = append(words, strconv.FormatInt(length, 10))
		}
		words[0] = "joined from lists of " + words[0]
		if len(innermost) > listed {
			words = append(words, "…")
		}
	}
	if nulls := outline.Nulls(); nulls > 0 {
		words = append(words, fmt.Sprintf("nulls left out: %d", nulls))
	}
	return []int{count}, strings.Join(words, ", ")
}

// CellDType returns the dtype that holds values of a type exactly.
func CellDType(t table.Type) tensor.DType {
	return [...]tensor.DType{
		table.Null: tensor.String, table.Bool: tensor.Bool, table.Int: tensor.Int64, table.Uint: tensor.Uint64, table.Float32: tensor.Float32,
		table.Float64: tensor.Float64, table.Text: tensor.String, table.Bytes: tensor.String, table.Lost: tensor.Invalid,
	}[t]
}

func numbersField(row table.Row, cell *table.Cell, shape []int) Field {
	dtype := CellDType(cell.Type)
	return LazyField(dtype, shape, func() (*tensor.Tensor, error) {
		switch cell.Type {
		case table.Float32:
			return tensor.From(row.Singles(cell), shape...), nil
		case table.Float64:
			return tensor.From(row.Floats(cell), shape...), nil
		case table.Uint:
			return tensor.FromBytes(dtype, tensor.From(row.Ints(cell), shape...).Bytes(), shape...)
		}
		return tensor.Cast(tensor.From(row.Ints(cell), shape...), dtype), nil
	})
}

// Cells sums up the cells of a table's column.
type Cells struct {
	// Column is nil if the field is no column of a table.
	Column *table.Column
	// Depth is the greatest number of lists around a value.
	Depth int
	// Uneven is set if some cell has nulls in it, has lists of several lengths, or is less deep than another.
	Uneven bool
	// Inexact is set if some integer is too large for a float64 to hold, and Negative if some is below 0.
	Inexact, Negative bool
	// Spelled is set if some number was written with leading zeros.
	Spelled bool

	types uint16
}

// Has reports whether some cell has values of a type.
func (c *Cells) Has(t table.Type) bool { return c.types&(1<<t) != 0 }

func (c *Cells) add(f *Field) {
	cell := f.Cell
	c.Column = cell.Column
	if cell.IsMissing() {
		return
	}
	depth := int(cell.Depth)
	if cell.Values.Len() > 0 {
		isFlattened := cell.Outline.Len() > 0 && (depth == 1 || len(f.Shape) != depth)
		c.Uneven = c.Uneven || isFlattened || c.types != 0 && depth != c.Depth
		c.types |= 1 << cell.Type
	}
	c.Depth = max(c.Depth, depth)
	c.Spelled = c.Spelled || cell.Note != 0
	for _, n := range f.Stored.Int64s {
		c.Inexact = c.Inexact || cell.Type != table.Bool && !table.FitsFloat(n, table.Int)
		c.Negative = c.Negative || n < 0 && cell.Type == table.Int
	}
}
