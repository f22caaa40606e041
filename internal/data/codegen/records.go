package codegen

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func (s *script) readRecords() {
	s.openShards()
	s.parseRecords()
}

// NewShards returns a script for uncompressed TFRecords that are being written, given their path or a pattern of them.
func NewShards(path string, isPattern bool, schema *catalog.Schema) string {
	return write(&catalog.Dataset{}, schema, func(s *script) {
		files := list([]string{quote(path)})
		if isPattern {
			files = fmt.Sprintf("sorted(tf.io.gfile.glob(%s))", quote(path))
		}
		s.setup = append(s.setup, "files = "+files)
		s.source = []string{"ds = " + recordDataset("files", tfrecord.None)}
		s.parseRecords()
	})
}

func (s *script) parseRecords() {
	if s.schema.Kind() == catalog.Other {
		s.parseBytes()
		return
	}
	context := s.describe("example", false)
	lists := s.describe("sequences", true)
	if !s.schema.Complete {
		context.heading = fmt.Sprintf("# Inferred from the first %d records.\n", s.schema.Records)
	}
	switch {
	case len(lists.decoded) > 0:
		s.setup = append(s.setup, context.heading+"FEATURES = "+dict(context.specs), "SEQUENCES = "+dict(lists.specs))
		s.addMap("parse", "record", slices.Concat(
			[]string{"example, sequences = tf.io.parse_single_sequence_example(record, FEATURES, SEQUENCES)"},
			context.lines, lists.lines, []string{"return example, sequences"})...)
	case len(context.decoded) > 0:
		s.setup = append(s.setup, context.heading+"FEATURES = "+dict(context.specs))
		s.addMap("parse", "record", slices.Concat(
			[]string{"example = tf.io.parse_single_example(record, FEATURES)"}, context.lines, []string{"return example"})...)
	default:
		s.maps = append(s.maps, "# No feature can be parsed, so the records stay serialized.")
		return
	}
	if strays := s.schema.Strays(); strays > 0 {
		s.maps = append(s.maps, fmt.Sprintf("ds = ds.ignore_errors()  # records that are not Examples: %d", strays))
	}
	if len(lists.decoded) == 0 {
		s.prepareExample(context.decoded)
	}
}

// openShards makes one source for each run of files with the same compression.
func (s *script) openShards() {
	type run struct {
		compression tfrecord.Compression
		paths       []string
	}
	var runs []run
	for _, file := range s.dataset.Files {
		head, _ := file.Head(media.SniffSize) // a file that cannot be read counts as uncompressed
		if c := tfrecord.DetectCompression(head); len(runs) == 0 || file.Size > 0 && runs[len(runs)-1].compression != c {
			runs = append(runs, run{compression: c})
		}
		last := &runs[len(runs)-1]
		last.paths = append(last.paths, quote(file.Path))
	}
	if len(runs) == 1 {
		s.listFiles()
		s.source = []string{"ds = " + recordDataset("files", runs[0].compression)}
		return
	}
	s.source = []string{"# The files differ in compression.", "ds = " + recordDataset(list(runs[0].paths), runs[0].compression)}
	for _, r := range runs[1:] {
		s.source = append(s.source, "ds = ds.concatenate("+recordDataset(list(r.paths), r.compression)+")")
	}
}

func recordDataset(files string, c tfrecord.Compression) string {
	if c != tfrecord.None {
		files += ", compression_type=" + quote(strings.ToUpper(c.String()))
	}
	return "tf.data.TFRecordDataset(" + files + ")"
}

// parseBytes handles records that are not Examples.
func (s *script) parseBytes() {
	for _, column := range s.schema.Columns() {
		if column.Name != catalog.RecordField {
			continue
		}
		if d := s.decode(column, "record"); d.call != "" {
			s.addMap("parse", "record", "return "+d.call)
			s.prepareValue(d)
		} else if column.First.Class == catalog.Message {
			s.maps = append(s.maps, "# These protocol buffers are not tf.train.Examples: parse them with their own class.")
		}
	}
}

// A parser is the description of the features, or of the feature lists, and
// the lines that finish parsing them.
type parser struct {
	heading string
	specs   []string
	lines   []string
	decoded []decoded // one for each spec that is not a comment
}

func (s *script) describe(variable string, lists bool) (p parser) {
	for _, column := range s.schema.Columns() {
		if column.IsList != lists || column.Name == catalog.RecordField && s.schema.Strays() > 0 {
			continue
		}
		if why := unparsable(column); why != "" {
			p.specs = append(p.specs, fmt.Sprintf("# %s is left out: %s.", quote(column.Name), why))
			continue
		}
		value := subscript(variable, column.Name)
		spec, sparse := s.spec(column)
		p.specs = append(p.specs, fmt.Sprintf("%s: %s,", quote(column.Name), spec))
		if sparse {
			p.lines = append(p.lines, fmt.Sprintf("%s = tf.sparse.to_dense(%s)", value, value))
		}
		d := s.decode(column, value)
		p.lines = append(p.lines, d.assign(value)...)
		p.decoded = append(p.decoded, d)
	}
	return p
}

func unparsable(column *catalog.Column) string {
	switch {
	case len(column.Kinds) == 0:
		return "it never has a value"
	case len(column.Kinds) > 1:
		return fmt.Sprintf("it is %v in some records and %v in others", column.Kinds[0], column.Kinds[1])
	case !utf8.ValidString(column.Name):
		return "its name is not UTF-8"
	}
	return ""
}

// spec returns a column's entry in a feature description, and whether it parses as sparse.
func (s *script) spec(column *catalog.Column) (spec string, sparse bool) {
	dtype := "tf." + catalog.StoredDType(column.Kinds[0]).String()
	count := int(column.Values.Max)
	missing := s.isMissing(column)
	varies := count == 0 || column.Values.Min != column.Values.Max || isVariableByName(column.Name)
	// In a SequenceExample, TensorFlow applies no default to a feature of no kind.
	noDefault := count > 1 || column.Kindless > 0 && s.schema.Kind() == catalog.SequenceExample
	if varies || missing && noDefault && !column.IsList {
		return fmt.Sprintf("tf.io.VarLenFeature(%s)", dtype), true
	}
	arguments := "[], " + dtype
	if count > 1 {
		arguments = fmt.Sprintf("[%d], %s", count, dtype)
	}
	switch {
	case column.IsList && missing:
		return "tf.io.FixedLenSequenceFeature(" + arguments + ", allow_missing=True)", false
	case column.IsList:
		return "tf.io.FixedLenSequenceFeature(" + arguments + ")", false
	case missing:
		zero := [...]string{tfrecord.BytesList: `""`, tfrecord.FloatList: "0.0", tfrecord.Int64List: "0"}
		arguments += ", default_value=" + zero[column.Kinds[0]]
	}
	return "tf.io.FixedLenFeature(" + arguments + ")", false
}

func (s *script) isMissing(column *catalog.Column) bool {
	return column.Present < s.schema.Records-s.schema.Strays()
}

// isVariableByName recognises the Object Detection API's lists, which have one value per box. Their
// length can vary even if every record seen so far has the same number of boxes.
func isVariableByName(name string) bool { return strings.HasPrefix(name, "image/object/") }
