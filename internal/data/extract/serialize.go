package extract

import "github.com/tensorloupe/tensorloupe/internal/data/flat"

// Serialize returns a record as a TFRecord file holds it: its own bytes if it has them, and otherwise an Example of its fields.
func Serialize(record *flat.Record) ([]byte, error) {
	if record.Raw != nil {
		return record.Raw, nil
	}
	return asExample(record)
}
