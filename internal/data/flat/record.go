// Package flat reads every kind of dataset as flat lists of values, for the
// passes that look at each record: statistics, filters and exports. For a
// TFRecord of plain features it allocates nothing per record.
//
//   - record.go: Record, which each next record overwrites.
//   - reader.go: the records of a dataset or a pipe, in order.
package flat

import (
	"encoding/binary"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// maxNames is how many different names a Record remembers before it starts afresh.
const maxNames = 50_000

// Record is the reader's current record. The zero Record is ready for use.
type Record struct {
	Index int64
	Kind  catalog.Kind
	// Raw is the record of a TFRecord file, and nil for any other.
	Raw []byte
	// IsFile is set if the record is a whole file, which the first entry holds.
	IsFile  bool
	Entries []*Entry

	// Row is set if the record is a row of a table.
	Row table.Row

	full     *catalog.Record
	rows     *catalog.Rows // that Row is from, if full is yet to be made
	borrowed bool          // the entries' slices are not their own to overwrite
	stream   catalog.Stream
	serial   int64
	hints    catalog.Hint
	previous []*Entry
	features map[string]*Entry
	lists    map[string]*Entry
}

// Entry is a feature or a feature list. The same name has the same Entry in each record.
type Entry struct {
	Name   string
	IsList bool
	// Slot is a small number that no other Entry in use has.
	Slot int
	catalog.Values
	// Unstored is set for an array or a large file, which has no Feature and is decoded through its
	// Field.
	Unstored bool
	// Cell is set for a cell of a table, and says what the Feature stands for.
	Cell *table.Cell
	// Float64s is set if Floats has only rounded these values.
	Float64s []float64

	hint   catalog.Hint
	serial int64 // of the last record that had it
}

// Present reports whether the entry has more than its name.
func (e *Entry) Present() bool { return e.Kind != tfrecord.NoKind || e.IsList || e.Unstored }

// Holds reports whether the entry is a cell of a table with values of a type.
func (e *Entry) Holds(t table.Type) bool { return e.Cell != nil && e.Cell.Type == t }

// Find returns the record's feature or feature list of a name, or nil.
func (r *Record) Find(name string, isList bool) *Entry {
	if e := r.named(isList)[name]; e != nil && e.serial == r.serial {
		return e
	}
	return nil
}

func (r *Record) named(isList bool) map[string]*Entry {
	if isList {
		return r.lists
	}
	return r.features
}

// Full returns the record as the catalog describes it, which may be kept.
func (r *Record) Full() *catalog.Record {
	if r.full == nil && r.rows != nil {
		r.full = r.rows.Record(int(r.Index - r.rows.Index))
	} else if r.full == nil {
		r.full = r.stream.Record(r.Raw)
		r.full.Index = r.Index
	}
	return r.full
}

// Content says what an entry holds. Its field is nil for plain numbers and strings, and set for
// images, audio, tensors and arrays.
func (r *Record) Content(e *Entry) (catalog.Class, *catalog.Field) {
	class, sure := catalog.Series, !e.Unstored
	switch count := e.Len(); {
	case count == 0:
		class = catalog.Empty
	case e.Cell != nil && e.Cell.Type == table.Text:
		return catalog.Text, nil
	case e.Cell != nil && e.Cell.Depth > 1 && e.Kind != tfrecord.BytesList && r.Row.Outline(e.Cell).Shape(count) != nil:
		return catalog.Matrix, nil
	case e.Kind == tfrecord.BytesList && isPrintable(e.Bytes[0]):
		class = catalog.Text
	case e.Kind == tfrecord.BytesList:
		class, sure = catalog.Glance(e.Bytes[0])
	case e.IsList && count > len(e.Steps) && e.Steps[0].Len()*len(e.Steps) == count:
		class = catalog.Matrix
	case count == 1:
		class = catalog.Scalar
	}
	if sure && (r.hints == 0 || e.IsList || !catalog.MayBeRawMedia(&e.Feature, e.hint, r.hints)) {
		return class, nil
	}
	fields := r.Full().Fields()
	for i := range fields {
		f := &fields[i]
		if f.Name == e.Name && f.IsList == e.IsList && (e.Unstored || f.Encoding != "" || f.ShapeFrom != nil || f.Class == catalog.Audio) {
			return f.Class, f
		}
	}
	return class, nil
}

// Word returns fewer than 8 bytes as a little-endian number. It avoids a loop, whose exit the
// processor would mispredict.
func Word(data []byte) uint64 {
	last := len(data) - 1
	switch {
	case last >= 3:
		return uint64(binary.LittleEndian.Uint32(data)) | uint64(binary.LittleEndian.Uint32(data[last-3:]))<<(8*(last-3)&63)
	case last >= 0:
		return uint64(data[0]) | uint64(data[last>>1])<<(last>>1*8&63) | uint64(data[last])<<(8*last&63)
	}
	return 0
}

// isPrintable is the quick way to know most text.
func isPrintable(data []byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	if len(data) < 8 { // all bytes at once: only those from ' ' to '~' neither borrow nor reach the top bit
		word := Word(data) | ' '*ones<<(8*len(data))
		return (word|(word-' '*ones)|(word+ones))&tops == 0
	}
	for _, b := range data {
		if b < ' ' || b > '~' {
			return false
		}
	}
	return true
}

// File returns the content of a record that IsFile.
func (r *Record) File() ([]byte, error) {
	if first := r.Entries[0]; !first.Unstored {
		return first.Bytes[0], nil
	}
	return r.full.File.Content()
}

// Load overwrites r with a record of a dataset.
func (r *Record) Load(record *catalog.Record) {
	switch {
	case record.Raw != nil:
		r.parse(record.Raw)
	case record.Row != nil:
		r.loadRow(*record.Row)
	default:
		r.reset(record.Kind)
		for _, field := range record.Fields() {
			r.loadField(field)
		}
	}
	r.Index = record.Index
	r.Raw = record.Raw
	r.full = record
	r.IsFile = record.File != nil
}

// parse overwrites r with a serialized record.
func (r *Record) parse(raw []byte) {
	if r.borrowed {
		r.features, r.borrowed = nil, false
	}
	r.reset(catalog.Example)
	r.Kind = catalog.ParseExample(raw, func(name []byte, isList bool) *catalog.Values { return &r.entry(name, isList).Values })
	if r.Kind == catalog.Other {
		r.reset(catalog.Other)
		e := r.entry([]byte(catalog.RecordField), false)
		e.Feature = tfrecord.Feature{Kind: tfrecord.BytesList, Bytes: append(e.Bytes[:0], raw)}
	}
}

// loadRow overwrites r with a row of a table. It allocates nothing.
func (r *Record) loadRow(row table.Row) {
	r.reset(catalog.Other)
	r.Row, r.borrowed = row, true
	for i := range row.Cells {
		cell := &row.Cells[i]
		e := r.entry([]byte(cell.Column.Name), false)
		e.Feature, e.Cell = catalog.CellFeature(row, cell), cell
		if cell.Type == table.Float64 {
			e.Float64s = row.Floats(cell)
		}
	}
}

func (r *Record) loadField(field catalog.Field) {
	e := r.entry([]byte(field.Name), false)
	e.Feature = tfrecord.Feature{}
	switch {
	case field.Items() > 0:
		e.Feature = tfrecord.Bytes(field.Stored.Bytes[0])
	case field.DType == tensor.String:
		if texts, err := field.Tensor(); err == nil {
			e.Kind = tfrecord.BytesList
			for _, text := range texts.Strings() {
				e.Bytes = append(e.Bytes, []byte(text))
			}
		}
	}
	e.Unstored = e.Kind == tfrecord.NoKind
}

func (r *Record) reset(kind catalog.Kind) {
	if r.features == nil || len(r.features)+len(r.lists) > maxNames {
		r.features, r.lists, r.Entries = map[string]*Entry{}, map[string]*Entry{}, nil
	}
	r.serial++
	r.Kind, r.hints, r.full = kind, 0, nil
	r.Row, r.rows = table.Row{}, nil
	r.Entries, r.previous = r.previous[:0], r.Entries
}

// entry adds a name to the record, unless it is there.
func (r *Record) entry(name []byte, isList bool) *Entry {
	var e *Entry
	// Most writers keep the features in one order.
	if at := len(r.Entries); at < len(r.previous) && r.previous[at].Name == string(name) && r.previous[at].IsList == isList {
		e = r.previous[at]
	} else {
		e = r.named(isList)[string(name)]
		if e == nil {
			e = &Entry{Name: string(name), IsList: isList, Slot: len(r.features) + len(r.lists), hint: catalog.HintOf(string(name))}
			r.named(isList)[e.Name] = e
		}
	}
	if e.serial != r.serial {
		e.serial, e.Unstored = r.serial, false
		e.Cell, e.Float64s = nil, nil
		r.Entries = append(r.Entries, e)
		r.hints |= e.hint
	}
	return e
}
