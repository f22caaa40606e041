// Package parquet reads Parquet files as tables. It reads only the pages that are asked for, and of a large page only
// the start, so the first rows of a remote file are cheap however it was written.
//
//   - file.go: File, and its batches of rows; footer.go: finding the metadata, also in a file that is cut short.
//   - schema.go: columns and their nesting; huggingface.go: class names; arrow.go: durations.
//   - chunk.go: the pages of one column in one row group; page.go: one of them; cells.go: its levels as cells.
//   - values.go: logical types.
//
// Package pages says what decoding takes, and package library does it.
package parquet

import (
	"errors"
	"fmt"
	"io"
	"sort"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// A batch has about batchBytes of values, and at most batchCells cells.
const (
	batchBytes = 1 << 20
	batchCells = 1 << 15
)

// File is an open Parquet file. It is not safe for concurrent use.
type File struct {
	// Root is the struct that each row is, and Leaves lists its columns.
	Root   *Node
	Leaves []*Leaf
	Rows   int64
	// Metadata is what the writer added to the footer.
	Metadata map[string]string
	// Damage says what is lost, if only a part of the footer could be read.
	Damage error
	// OnLoss is called once for each damaged place that a read meets. The cells that it takes are Lost.
	OnLoss func(error)

	content  io.ReaderAt
	size     int64
	groups   []group
	reported map[string]bool

	// chunks are those of the group that was read last.
	chunks []*chunk
	latest *table.Batch
}

type group struct {
	pages.Group
	first int64
}

// Open reads a file's footer.
func Open(content io.ReaderAt, size int64) (*File, error) {
	f := &File{content: content, size: size, OnLoss: func(error) {}, reported: map[string]bool{}, latest: &table.Batch{}}
	footer, err := f.readFooter()
	if err != nil {
		return nil, err
	}
	f.Metadata = footer.Metadata
	f.Root, f.Leaves, err = buildSchema(footer.Schema)
	if err != nil {
		return nil, err
	}
	for i, g := range footer.Groups {
		if err := f.addGroup(g); err != nil {
			return nil, media.Parquet.Damaged(media.NoOffset, "the footer's row group %d %v", i, err)
		}
	}
	markDurations(f.Leaves, footer.Metadata["ARROW:schema"])
	nameClasses(f.Leaves, footer.Metadata["huggingface"])
	return f, nil
}

func (f *File) addGroup(g pages.Group) error {
	const maxRows = 1 << 48
	if len(g.Chunks) != len(f.Leaves) {
		return fmt.Errorf("has %d columns, and its schema %d", len(g.Chunks), len(f.Leaves))
	}
	if g.Rows < 0 || g.Rows > maxRows-f.Rows {
		return fmt.Errorf("states %d rows", g.Rows)
	}
	if g.Rows == 0 || len(f.Leaves) == 0 {
		return nil
	}
	mostValues := int64(0)
	for i, chunk := range g.Chunks {
		leaf := f.Leaves[i]
		leaf.HasNulls = leaf.HasNulls || leaf.MaxDefinition > 0 && !chunk.HasNoNulls
		mostValues = max(mostValues, chunk.Values)
	}
	if mostValues < g.Rows && g.Chunks[0].Unsupported == "" {
		return fmt.Errorf("states %d rows, and has values for %d", g.Rows, mostValues)
	}
	f.groups = append(f.groups, group{g, f.Rows})
	f.Rows += g.Rows
	return nil
}

// Groups returns the number of the first row of each row group.
func (f *File) Groups() (firsts []int64) {
	for _, g := range f.groups {
		firsts = append(firsts, g.first)
	}
	return firsts
}

// RowBytes returns about how many bytes a row has.
func (f *File) RowBytes() int64 {
	if len(f.groups) == 0 {
		return 0
	}
	return f.groups[0].rowBytes(f.Leaves)
}

func (g *group) rowBytes(leaves []*Leaf) int64 {
	total := 0.0
	for i := range leaves { // Dictionaries and runs make values far smaller than they are in a batch.
		total += max(float64(g.Chunks[i].Inflated), 8*float64(g.Chunks[i].Values), 1)
	}
	return int64(min(total/float64(g.Rows), pages.MaxSize)) + 1
}

// Rest frees the pages that were kept for the next read.
func (f *File) Rest() { f.chunks, f.latest = nil, &table.Batch{} }

// Read returns at least one row from first on, and at most count. Each has a cell for each of the leaves.
func (f *File) Read(leaves []*Leaf, first, count int64) (*table.Batch, error) {
	at := sort.Search(len(f.groups), func(i int) bool { return f.groups[i].first > first }) - 1
	g := &f.groups[at]
	if f.chunks == nil || f.chunks[0].group != g {
		f.chunks = make([]*chunk, len(f.Leaves))
		for i, leaf := range f.Leaves {
			f.chunks[i] = &chunk{Chunk: g.Chunks[i], file: f, leaf: leaf, group: g, next: g.Chunks[i].Start}
		}
	}
	row := first - g.first
	rows := int(min(count, g.Rows-row, max(min(batchBytes/g.rowBytes(f.Leaves), int64(batchCells/max(len(leaves), 1))), 1)))
	b := f.latest.Like()
	b.Cells = append(b.Cells, make([]table.Cell, rows*len(leaves))...)
	for i := range rows {
		b.Ends = append(b.Ends, int32((i+1)*len(leaves)))
	}
	for i, leaf := range leaves {
		if err := f.chunks[leaf.Index].fill(b, b.Cells[i:], len(leaves), row, rows); err != nil {
			f.Rest()
			return nil, err
		}
	}
	f.latest = b
	return b, nil
}

// isFault reports whether an error is about the file's data, which another try would not change.
func isFault(err error) bool {
	return errors.As(err, new(*media.DamagedError)) || errors.As(err, new(*media.UnsupportedError)) || errors.As(err, new(*tensor.Error))
}

// placed gives a decoder's verdict the place in the file that it is about.
func placed(err error, offset int64) error {
	var verdict *pages.Error
	switch {
	case !errors.As(err, &verdict):
		return err
	case verdict.Unsupported:
		return media.Parquet.Unsupported("%s", verdict.Cause)
	}
	return media.Parquet.Damaged(offset, "%s", verdict.Cause)
}

// reportLoss reports a column's rows from up to end as lost, once for each cause.
func (f *File) reportLoss(leaf *Leaf, from, end int64, cause error) {
	key := leaf.Name + cause.Error()
	if f.reported[key] {
		return
	}
	f.reported[key] = true
	if errors.As(cause, new(*media.UnsupportedError)) {
		f.OnLoss(fmt.Errorf("%w; the column %q cannot be read where it uses that", cause, leaf.Name))
		return
	}
	f.OnLoss(fmt.Errorf("%w; the column %q is lost in rows %s to %s", cause, leaf.Name, humanize.Grouped(from), humanize.Grouped(end-1)))
}

func (f *File) readAt(offset int64, size int) ([]byte, error) {
	if offset < 0 || offset > f.size || int64(size) > f.size-offset {
		return nil, media.Parquet.Damaged(min(max(offset, 0), f.size), "a page lies outside the file")
	}
	data := make([]byte, size)
	return data, media.Parquet.ReadAt(f.content, data, offset)
}
