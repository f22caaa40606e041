package extract

import (
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/tensorproto"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// unstored returns what an entry without a feature holds: a file's bytes, or an array's row.
func unstored(record *flat.Record, e *flat.Entry) (file []byte, row *tensor.Tensor, err error) {
	if record.IsFile {
		file, err = record.File()
	} else if _, field := record.Content(e); field != nil {
		row, err = field.Tensor()
	}
	if err != nil {
		err = fmt.Errorf("%v: %s: %w", record.Full().Origin, e.Name, err)
	}
	return file, row, err
}

// unlisted is like unstored, and also returns strings of two axes or more, whose shape their list has lost.
func unlisted(record *flat.Record, e *flat.Entry) (file []byte, row *tensor.Tensor, err error) {
	if e.Unstored {
		return unstored(record, e)
	}
	for _, field := range record.Full().Fields() {
		if field.Name == e.Name && field.DType == tensor.String && len(field.Shape) > 1 {
			row, _ = field.Tensor() // It was decoded for the entry already.
			break
		}
	}
	return nil, row, nil
}

// addCell stores a cell of a table, unless it is missing. Lists of lists are joined, and their lengths go
// beside them, as tf.io.RaggedFeature reads them.
func addCell(example tfrecord.Example, record *flat.Record, e *flat.Entry) {
	if e.Cell.IsMissing() {
		return
	}
	example[e.Name] = e.Feature
	if e.Cell.Depth < 2 {
		return
	}
	lengths := record.Row.Outline(e.Cell).Lengths()
	for depth := 1; depth < int(e.Cell.Depth); depth++ {
		feature := tfrecord.Int64s()
		if depth < len(lengths) {
			feature = tfrecord.Int64s(lengths[depth]...)
		}
		example[fmt.Sprintf("%s/row_lengths_%d", e.Name, depth-1)] = feature
	}
}

// asExample serializes a file or a row as an Example. An array is stored as a serialized tensor if
// a plain list would lose its shape or precision.
func asExample(record *flat.Record) ([]byte, error) {
	example := tfrecord.Example{}
	for _, e := range record.Entries {
		if e.Cell != nil {
			addCell(example, record, e)
			continue
		}
		example[e.Name] = e.Feature
		data, row, err := unlisted(record, e)
		if !e.Unstored && row == nil {
			continue
		}
		switch {
		case err != nil || row == nil:
		case row.Rank() <= 1 && (row.DType() == tensor.Bool || row.DType().IsInteger() && row.DType() != tensor.Uint64):
			example[e.Name] = tfrecord.Int64s(tensor.Cast(row, tensor.Int64).Int64s()...)
			continue
		case row.Rank() <= 1 && row.DType().IsFloat() && row.DType() != tensor.Float64:
			example[e.Name] = tfrecord.Floats(tensor.Cast(row, tensor.Float32).Float32s()...)
			continue
		default:
			data, err = tensorproto.Encode(row)
		}
		if err != nil {
			return nil, err
		}
		example[e.Name] = tfrecord.Bytes(data)
	}
	return example.Marshal(), nil
}
