package tars

import (
	"bytes"
	"encoding/json"

	"github.com/tensorloupe/tensorloupe/internal/format/jsonl"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// maxJSON is the size up to which a JSON file's values become features. A larger one is more than a sample's description.
const maxJSON = 1 << 20

// addJSON adds each value of a JSON object as a feature such as json/width, so that statistics and filters reach it.
func addJSON(example tfrecord.Example, field string, content []byte) {
	var line bytes.Buffer
	if len(content) > maxJSON || json.Compact(&line, content) != nil || !bytes.HasPrefix(line.Bytes(), []byte("{")) {
		return
	}
	var batch table.Batch
	jsonl.New(line.Bytes(), true).Parse(&table.Window{Data: line.Bytes(), IsLast: true}, &batch)
	if batch.Len() != 1 {
		return
	}
	row := batch.Row(0)
	for i := range row.Cells {
		cell := &row.Cells[i]
		name := field + "/" + cell.Column.Name
		switch cell.Type {
		case table.Bool, table.Int:
			example[name] = tfrecord.Int64s(row.Ints(cell)...)
		case table.Float32, table.Float64:
			example[name] = tfrecord.Floats(row.Singles(cell)...)
		case table.Text:
			example[name] = tfrecord.Bytes(row.Strings(cell)...)
		default: // An Example has no null and no uint64. The text of the file has them.
		}
	}
}
