package explorer

import (
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// withTableClasses adds the class names that a Parquet file holds. ok is false if the file could not be opened yet.
func withTableClasses(described *metadata.Metadata, d *catalog.Dataset) (_ *metadata.Metadata, ok bool) {
	if d == nil || d.Format != media.Parquet || d.AsTable() == nil {
		return described, true
	}
	columns := d.AsTable().Table().Columns
	for _, column := range columns {
		if column.ClassNames != nil {
			described = described.WithClassNames(column.Name, column.ClassNames)
		}
	}
	return described, columns != nil
}

// isNull reports whether an item is a cell of a table that holds nothing.
func isNull(it *scene.Item) bool { return it.Cell != nil && it.Cell.IsMissing() && it.Err == nil }
