package tables

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// parquetShard reads a Parquet file. Its footer counts the rows, so there is nothing to scan, and damage shows when it is read.
type parquetShard struct {
	*parquet.File
}

func openParquet(file catalog.File, report func(*catalog.Problem)) (shard, error) {
	opened, err := parquet.Open(file, file.Size)
	if err != nil {
		return nil, err
	}
	opened.OnLoss = func(err error) { report(catalog.NewProblem(file.Path, err)) }
	if opened.Damage != nil {
		opened.OnLoss(opened.Damage)
	}
	return parquetShard{opened}, nil
}

func (s parquetShard) columns() []*table.Column {
	columns := make([]*table.Column, len(s.Leaves))
	for i, leaf := range s.Leaves {
		columns[i] = &leaf.Column
	}
	return columns
}

// follow goes by the names alone: pandas gives one shard's column another type if it has a null there.
func (s parquetShard) follow(first shard) bool {
	names := func(columns []*table.Column) (all []string) {
		for _, column := range columns {
			all = append(all, column.Name)
		}
		slices.Sort(all)
		return all
	}
	return slices.Equal(names(s.columns()), names(first.columns()))
}

func (parquetShard) notes() []string { return nil }

func (s parquetShard) known() (rows int64, fraction float64, done bool) { return s.Rows, 1, true }

func (parquetShard) scan() error { return nil }

func (s parquetShard) read(row, count int64) (batch *table.Batch, first int64, err error) {
	batch, err = s.Read(s.Leaves, row, count)
	return batch, row, err
}

func (s parquetShard) rest() { s.Rest() }
