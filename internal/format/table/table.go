// Package table is the model of rows that CSV, JSON Lines and Parquet share. Nested values are
// flattened as TFDS does it: each leaf is a column, whose name joins its keys with "/".
//
//   - table.go: columns, and a Batch of rows.
//   - row.go: reading one row; outline.go: how the values of a cell are nested.
//   - text.go: what the parsers of text files have in common.
package table

// MaxColumns is how many columns a table may have.
const MaxColumns = 100_000

// Type is the type of a cell's values.
type Type uint8

// The types. Dates and times are Text, in ISO 8601.
const (
	Null Type = iota // the cell is missing, or is a list that has no values of a known type
	Bool
	Int
	Uint // stored as the bits of an int64
	Float32
	Float64
	Text
	Bytes
	Lost // the cell is in a damaged part of the file
)

// IsWhole reports whether values of the type are stored in Batch.Ints.
func (t Type) IsWhole() bool { return t == Bool || t == Int || t == Uint }

// IsFloat reports whether values of the type are stored in Batch.Floats.
func (t Type) IsFloat() bool { return t == Float32 || t == Float64 }

// Column is what is known of a column apart from its cells. It never changes.
type Column struct {
	Name string
	// Path leads from a row to the values, through any lists: a string is a key of a dict, and an int is a
	// place in a tuple.
	Path []any
	// Logical names the type that the values stand for, such as "date" or "decimal", or is empty.
	Logical string
	// ClassNames names the integers from 0 on.
	ClassNames []string
	// DecimalComma is set if its numbers are written as 1.234,5, and Grouped if they may have marks between thousands.
	DecimalComma, Grouped bool
	// Declared is set if the file states the Type and the Depth of every cell, and whether any is missing.
	Declared bool
	Type     Type
	Depth    int
	HasNulls bool
}

// Cell is the values of one column in one row.
type Cell struct {
	Column *Column
	Type   Type
	// Depth is the number of lists around each value. It is 0 for a cell that is missing.
	Depth uint8
	// Values spans the slice of the Batch that suits the Type.
	Values Span
	// Outline spans Batch.Outlines. It is empty for one value, and for a plain list of values.
	Outline Span
	// Note is 1 more than the index in Batch.Notes of how a number was spelled, or of why the cell is Lost.
	Note int32
}

// IsMissing reports whether the cell holds nothing, not even an empty list.
func (c *Cell) IsMissing() bool { return c.Type == Lost || c.Type == Null && c.Depth == 0 }

// Span is a part of a slice.
type Span struct{ From, To int32 }

// Len returns the number of items.
func (s Span) Len() int { return int(s.To - s.From) }

// Batch is a run of rows, whose cells share a few slices. It does not change once it is filled.
type Batch struct {
	Cells []Cell
	// Ends holds the index after each row's last cell.
	Ends []int32
	// Lines holds the line on which each row starts. It is nil for a file that is not text.
	Lines []int64

	Ints   []int64
	Floats []float64
	// Singles holds each of Floats as a float32, which is how an Example stores it.
	Singles  []float32
	Strings  [][]byte
	Outlines []int32
	Notes    []string
}

// Len returns the number of rows.
func (b *Batch) Len() int { return len(b.Ends) }

// Row returns the i-th row.
func (b *Batch) Row(i int) Row {
	from := int32(0)
	if i > 0 {
		from = b.Ends[i-1]
	}
	return Row{Batch: b, Cells: b.Cells[from:b.Ends[i]]}
}

// Count returns how many values of a type the batch has, which is where the next one goes.
func (b *Batch) Count(t Type) int32 {
	switch {
	case t.IsWhole():
		return int32(len(b.Ints))
	case t.IsFloat():
		return int32(len(b.Floats))
	}
	return int32(len(b.Strings))
}

// AppendFloat adds a value to Floats and Singles.
func (b *Batch) AppendFloat(x float64) {
	b.Floats = append(b.Floats, x)
	b.Singles = append(b.Singles, float32(x))
}

// AddNote keeps a text, and returns the value for Cell.Note.
func (b *Batch) AddNote(text string) int32 {
	b.Notes = append(b.Notes, text)
	return int32(len(b.Notes))
}

// AddNull adds a missing cell to the current row.
func (b *Batch) AddNull(column *Column) { b.Cells = append(b.Cells, Cell{Column: column}) }

// AddWhole adds a cell with one Bool, Int or Uint.
func (b *Batch) AddWhole(column *Column, t Type, n int64) {
	b.Ints = append(b.Ints, n)
	b.addLast(column, t)
}

// AddFloat adds a cell with one Float64.
func (b *Batch) AddFloat(column *Column, x float64) {
	b.AppendFloat(x)
	b.addLast(column, Float64)
}

// AddString adds a cell with one Text or Bytes. It keeps data.
func (b *Batch) AddString(column *Column, t Type, data []byte) {
	b.Strings = append(b.Strings, data)
	b.addLast(column, t)
}

func (b *Batch) addLast(column *Column, t Type) {
	end := b.Count(t)
	b.Cells = append(b.Cells, Cell{Column: column, Type: t, Values: Span{end - 1, end}})
}

// EndLine ends a row of a text file.
func (b *Batch) EndLine(line int64) {
	b.Ends = append(b.Ends, int32(len(b.Cells)))
	b.Lines = append(b.Lines, line)
}

// Like returns an empty batch with room for a little more than b holds.
func (b *Batch) Like() *Batch {
	return &Batch{
		Cells: roomFor(b.Cells), Ends: roomFor(b.Ends), Lines: roomFor(b.Lines), Ints: roomFor(b.Ints),
		Floats: roomFor(b.Floats), Singles: roomFor(b.Singles), Strings: roomFor(b.Strings), Outlines: roomFor(b.Outlines),
	}
}

func roomFor[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return make([]T, 0, len(items)+len(items)/8)
}
