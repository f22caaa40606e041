package catalog

import (
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Kind is the type of message that a record holds.
type Kind string

// The kinds of record, by the names that JSON output uses.
const (
	Example         Kind = "example"
	SequenceExample Kind = "sequence_example"
	Other           Kind = "other"
)

// RecordField is the only field of a TFRecord's record of kind Other.
const RecordField = "record"

// The fields of a record that is a whole file. It has one of the first four.
const (
	ImageField  = "image"
	AudioField  = "audio"
	ArrayField  = "array"
	TensorField = "tensor"
	PathField   = "path"
	FolderField = "folder" // the name of the file's folder, which is often its label
)

// Origin is where a record is stored.
type Origin struct {
	Path   string
	Record int64 // within the file, or Nowhere if it is the whole file
	Offset int64 // of a TFRecord's frame, or Nowhere
	Line   int64 // of a row of a text file, or 0
}

func (o Origin) String() string {
	switch {
	case o.Record == Nowhere:
		return o.Path
	case o.Line > 0:
		return fmt.Sprintf("%s, line %d", o.Path, o.Line)
	case o.Offset == Nowhere:
		return fmt.Sprintf("%s, row %d", o.Path, o.Record)
	}
	return fmt.Sprintf("%s, record %d at byte %d", o.Path, o.Record, o.Offset)
}

// Record is one item of a dataset. It is not safe for concurrent use.
type Record struct {
	Index  int64 // in its dataset
	Origin Origin
	Kind   Kind
	// Raw and Message are set for a record of a TFRecord file. An Example is
	// a Message without feature lists.
	Raw     []byte
	Message tfrecord.SequenceExample
	// Row is set for a row of a table.
	Row *table.Row
	// File is set if the record is a whole file, which its first field holds.
	File *File
	// MadeFrom is the one whole file that a computed record was made from, if there is one.
	MadeFrom string

	fields []Field
}

// NewRecord returns a record whose fields are known already.
func NewRecord(index int64, origin Origin, fields []Field) *Record {
	return &Record{Index: index, Origin: origin, Kind: Other, fields: fields}
}

// ParseRecord returns the record that a serialized message makes. It keeps raw.
func ParseRecord(origin Origin, raw []byte) *Record {
	type feature struct {
		name   []byte
		isList bool
		Values
	}
	var features []*feature
	kind := ParseExample(raw, func(name []byte, isList bool) *Values {
		f := &feature{name: name, isList: isList}
		features = append(features, f)
		return &f.Values
	})
	r := &Record{Index: origin.Record, Origin: origin, Kind: kind, Raw: raw}
	if kind == Other {
		return r
	}
	r.Message = tfrecord.SequenceExample{Context: make(tfrecord.Example, len(features)), FeatureLists: map[string][]tfrecord.Feature{}}
	for _, f := range features {
		if f.isList {
			r.Message.FeatureLists[string(f.name)] = f.Steps
		} else {
			r.Message.Context[string(f.name)] = f.Feature
		}
	}
	return r
}

// Fields returns the record's fields: features by name, then feature lists by name.
func (r *Record) Fields() []Field {
	switch {
	case r.fields != nil:
	case r.Row != nil:
		r.fields = RowFields(*r.Row)
	case r.Kind == Other:
		r.fields = []Field{BytesField(r.Raw)}
		r.fields[0].Name = RecordField
	default:
		r.fields = messageFields(r.Message)
	}
	return r.fields
}

// RecordOf reads a byte string from anywhere, such as a string tensor, as a record of a TFRecord file.
func RecordOf(raw []byte) *Record {
	return ParseRecord(Origin{Record: Nowhere, Offset: Nowhere}, raw)
}
