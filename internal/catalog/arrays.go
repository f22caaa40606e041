package catalog

import (
	"context"
	"slices"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/media/npy"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Array is an array of an npy or npz file, or a column of a structured one.
type Array struct {
	*npy.Array
	Member string // its name in an npz
	Column string // its name in a structured array
}

// FieldName returns the name of the field that shows the array.
func (a Array) FieldName() string {
	switch {
	case a.Member != "" && a.Column != "":
		return a.Member + "/" + a.Column
	case a.Member == "" && a.Column == "":
		return ArrayField
	}
	return a.Member + a.Column
}

// Field returns the whole array as a field.
func (a Array) Field() Field {
	field := npyField(a.Array, nil)
	field.Name = a.FieldName()
	return field
}

// Arrays returns the arrays of an ArrayFile in stored order, and whether each
// row along their first axis is a record. If not, they make one record.
func (d *Dataset) Arrays() (arrays []Array, byRow bool) {
	rows, ok := d.source.(*arrayRows)
	if !ok {
		return nil, false
	}
	rows.step()
	return rows.arrays, rows.byRow
}

// arrayRows is the source of a dataset of one npy or npz file.
type arrayRows struct {
	file   File
	format media.Format

	once     sync.Once
	arrays   []Array
	byRow    bool
	count    int64
	problems []*Problem
}

func newArrayRows(file File, format media.Format) *arrayRows {
	return &arrayRows{file: file, format: format}
}

func (a *arrayRows) step() bool {
	a.once.Do(a.open)
	return true
}

func (a *arrayRows) progress() Progress {
	a.step()
	return Progress{Records: a.count, Fraction: 1, Done: true, Problems: a.problems}
}

func (a *arrayRows) report(err error) {
	if err != nil && len(a.problems) < MaxProblems {
		a.problems = append(a.problems, NewProblem(a.file.Path, err))
	}
}

func (a *arrayRows) open() {
	members := make([]npy.Member, 1)
	var err error
	if a.format == media.NPZ {
		members, err = npy.OpenArchive(a.file, a.file.Size)
	} else {
		members[0].Array, members[0].Err = npy.Open(a.file, a.file.Size)
	}
	a.report(err)
	for _, member := range members {
		if a.report(member.Err); member.Err != nil {
			continue
		}
		a.report(member.Array.Damage)
		if member.Array.Columns == nil {
			a.arrays = append(a.arrays, Array{Array: member.Array, Member: member.Name})
		}
		for _, column := range member.Array.Columns {
			a.arrays = append(a.arrays, Array{column, member.Name, column.Name})
		}
	}
	if a.byRow = hasRows(a.arrays); !a.byRow {
		a.count = int64(min(len(a.arrays), 1))
		return
	}
	a.count = All
	for _, array := range a.arrays {
		a.count = min(a.count, int64(array.SoundRows()))
	}
}

// hasRows reports whether the arrays read better as rows than as one record.
// A lone signal or picture does not, nor do arrays of different lengths.
func hasRows(arrays []Array) bool {
	if len(arrays) == 0 || slices.ContainsFunc(arrays, func(a Array) bool {
		return len(a.Shape) == 0 || a.Len() != arrays[0].Len()
	}) {
		return false
	}
	only := arrays[0]
	if len(arrays) > 1 || only.Column != "" || only.DType == tensor.String {
		return true
	}
	return len(only.Shape) > 1 && (len(only.Shape) != 3 || !isPictureShape(only.Shape))
}

func (a *arrayRows) each(ctx context.Context, first, count int64, visit func(*Record) bool) error {
	a.step()
	rowSize := 0
	for _, array := range a.arrays {
		rowSize += array.RowSize()
	}
	perStep := int64(max(stepSize/(rowSize+recordCost), 1))
	for n, end := first, min(first+count, a.count); n < end; n += perStep {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, record := range a.read(int(n), int(min(n+perStep, end))) {
			if !visit(record) {
				return nil
			}
		}
	}
	return nil
}

// read returns records [from, to), with one read of each array. Large rows
// are left to be read on demand.
func (a *arrayRows) read(from, to int) []*Record {
	records := make([]*Record, to-from)
	for i := range records {
		records[i] = &Record{Index: int64(from + i), Origin: Origin{a.file.Path, Nowhere, Nowhere}, Kind: Other}
	}
	for _, array := range a.arrays {
		if !a.byRow {
			records[0].fields = append(records[0].fields, array.Field())
			continue
		}
		rows := sync.OnceValues(func() (*tensor.Tensor, error) { return array.Rows(from, to) })
		for i, record := range records {
			field := lazyField(array.DType, array.Shape[1:], func() (*tensor.Tensor, error) {
				block, err := rows()
				if err != nil {
					return nil, err
				}
				return block.Row(i), nil
			})
			field.Name, field.Err = array.FieldName(), array.Unreadable()
			record.Origin.Record, record.fields = record.Index, append(record.fields, field)
		}
	}
	return records
}
