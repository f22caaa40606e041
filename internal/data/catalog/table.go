package catalog

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// A TableSource is a Source whose records are the rows of a table.
type TableSource interface {
	Source
	// Rows returns the next few rows from index first on: at least one and at most count, or none at the end.
	Rows(ctx context.Context, first, count int64) (Rows, error)
	// Table opens the first file, and returns what is known of the table so far.
	Table() Table
}

// Table describes a dataset of rows.
type Table struct {
	// Columns are in the file's order. JSON Lines may have more further on.
	Columns []*table.Column
	// Notes says in sentences what was assumed about the files.
	Notes []string
	// Compression is "gzip" or "none".
	Compression string
}

// Rows is the rows from From up to To of a batch.
type Rows struct {
	Batch    *table.Batch
	From, To int
	Path     string
	// Index and InFile are the numbers of the batch's row 0 in the dataset and in its file.
	Index, InFile int64
}

// Record returns the batch's i-th row as a record, which does not hold on to the batch.
func (r *Rows) Record(i int) *Record {
	origin := Origin{Path: r.Path, Record: r.InFile + int64(i), Offset: Nowhere}
	if r.Batch.Lines != nil {
		origin.Line = r.Batch.Lines[i]
	}
	return &Record{Index: r.Index + int64(i), Origin: origin, Kind: Other, Row: new(r.Batch.Row(i).Clone())}
}

// AsTable returns the dataset's source if its records are rows, and otherwise nil.
func (d *Dataset) AsTable() TableSource {
	source, _ := d.source.(TableSource)
	return source
}

// EachRow is Source.Each for a table.
func EachRow(ctx context.Context, source TableSource, first, count int64, visit func(*Record) bool) error {
	for count > 0 {
		rows, err := source.Rows(ctx, first, count)
		if err != nil || rows.From == rows.To {
			return err
		}
		for i := rows.From; i < rows.To; i++ {
			if !visit(rows.Record(i)) {
				return nil
			}
		}
		first += int64(rows.To - rows.From)
		count -= int64(rows.To - rows.From)
	}
	return nil
}
