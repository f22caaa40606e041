package catalog

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// MaxColumns is how many different fields a schema keeps.
const MaxColumns = 100_000

// Schema sums up the records that were added to it. The zero Schema is empty.
type Schema struct {
	Records int64
	// Complete is set by Dataset.Schema if the schema has seen every record of the dataset.
	Complete bool
	// Overflowed is set if fields were left out for being past MaxColumns.
	Overflowed bool

	sequences, others int64
	columns           []*Column // in order of appearance
	byKey             map[columnKey]*Column
}

type columnKey struct {
	name   string
	isList bool
}

// Column sums up one field over many records.
type Column struct {
	Name   string
	IsList bool // it is a feature list
	// Kinds lists the kinds that the field is stored as. More than one means that the records are
	// inconsistent.
	Kinds []tfrecord.Kind
	// Present counts the records that have the field. Kindless counts those that have its name but
	// no list of values.
	Present, Kindless int64
	// Values spans the number of values in a record, or in a step of a list.
	Values Span
	// Numbers spans the stored numbers, other than NaN.
	Numbers Span

	// First is the field in the first record where it has content.
	First Field
	// Shape holds the dimensions on which the decoded shapes in all those records agree.
	Shape tensor.Shape
	// Encodings lists the formats in which the values are stored.
	Encodings []media.Format
	// MixesDTypes is set if they decode to several dtypes, as images of 8 and 16 bits do.
	MixesDTypes bool
	// Irregular counts the values that have an error or cannot be decoded the way First is. Refused
	// counts those that TensorFlow refuses, and Blank counts the empty strings.
	Irregular, Refused, Blank int64

	// Cells is more about a column of a table.
	Cells Cells

	hasContent bool
}

// Span is the least and the greatest of Count numbers.
type Span struct {
	Min, Max float64
	Count    int64
}

// Add takes in a number, unless it is NaN.
func (s *Span) Add(x float64) {
	if math.IsNaN(x) {
		return
	}
	if s.Count == 0 || x < s.Min {
		s.Min = x
	}
	if s.Count == 0 || x > s.Max {
		s.Max = x
	}
	s.Count++
}

// Schema sums up the first limit records, or All.
func (d *Dataset) Schema(ctx context.Context, limit int64) (*Schema, error) {
	schema := &Schema{Complete: true}
	err := d.Each(ctx, 0, min(limit, All-1)+1, func(record *Record) bool {
		schema.Complete = schema.Records < limit
		if schema.Complete {
			schema.Add(record)
		}
		return schema.Complete
	})
	return schema, err
}

// Add takes in a record.
func (s *Schema) Add(record *Record) {
	s.Records++
	switch record.Kind {
	case SequenceExample:
		s.sequences++
	case Other:
		s.others++
	}
	fields := record.Fields()
	for i := range fields {
		key := columnKey{fields[i].Name, fields[i].IsList}
		if s.byKey[key] == nil {
			if len(s.columns) == MaxColumns {
				s.Overflowed = true
				continue
			}
			if s.byKey == nil {
				s.byKey = map[columnKey]*Column{}
			}
			s.byKey[key] = &Column{Name: key.name, IsList: key.isList}
			s.columns = append(s.columns, s.byKey[key])
		}
		s.byKey[key].add(&fields[i])
	}
}

// Kind returns the kind of most of the records. One SequenceExample among Examples makes the result
// SequenceExample, because an Example is also a valid SequenceExample without feature lists.
func (s *Schema) Kind() Kind {
	switch {
	case 2*s.others >= s.Records:
		return Other
	case s.sequences > 0:
		return SequenceExample
	}
	return Example
}

// Strays counts the records that are not Examples, if most are.
func (s *Schema) Strays() int64 {
	if s.Kind() == Other {
		return 0
	}
	return s.others
}

// Columns returns the fields in the order that a record has them.
func (s *Schema) Columns() []*Column {
	columns := slices.Clone(s.columns)
	if s.Kind() != Other {
		slices.SortFunc(columns, func(a, b *Column) int {
			if a.IsList == b.IsList {
				return cmp.Compare(a.Name, b.Name)
			} else if a.IsList {
				return 1
			}
			return -1
		})
	}
	return columns
}

func (c *Column) add(f *Field) {
	if f.Cell != nil {
		c.Cells.add(f)
	}
	if f.IsList {
		for _, step := range f.Steps {
			c.addFeature(step)
		}
	} else if f.Stored.Kind != tfrecord.NoKind {
		c.addFeature(f.Stored)
	} else if f.DType == tensor.Invalid && f.Err == nil {
		c.Kindless++
		return
	}
	c.Present++
	switch {
	case f.Err != nil:
		c.Irregular++
	case f.Class == Empty && f.Encoding == "":
	case f.Items() == 1 && len(f.Stored.Bytes[0]) == 0:
		c.Blank++
	default:
		c.addContent(f)
	}
}

func (c *Column) addFeature(feature tfrecord.Feature) {
	if feature.Kind != tfrecord.NoKind && !slices.Contains(c.Kinds, feature.Kind) {
		c.Kinds = append(c.Kinds, feature.Kind)
	}
	c.Values.Add(float64(feature.Len()))
	for _, x := range feature.Floats {
		c.Numbers.Add(float64(x))
	}
	for _, x := range feature.Int64s {
		c.Numbers.Add(float64(x))
	}
}

func (c *Column) addContent(f *Field) {
	if !c.hasContent {
		c.First, c.Shape, c.hasContent = *f, tensor.Known(f.Shape...), true
	} else if !slices.Equal(f.Shape, c.First.Shape) {
		c.Shape = c.Shape.Relax(tensor.Known(f.Shape...))
	}
	if !slices.Contains(c.Encodings, f.Encoding) {
		c.Encodings = append(c.Encodings, f.Encoding)
	}
	if f.Refusal != nil {
		c.Refused++
	}
	bothPictures := f.Encoding.IsPicture() && c.First.Encoding.IsPicture()
	bothSounds := f.Encoding.Holds() == media.Sound && c.First.Encoding.Holds() == media.Sound
	c.MixesDTypes = c.MixesDTypes || f.DType != c.First.DType
	if !bothPictures && !bothSounds && (f.Encoding != c.First.Encoding || f.DType != c.First.DType || !slices.Equal(f.ShapeFrom, c.First.ShapeFrom)) {
		c.Irregular++
	}
}
