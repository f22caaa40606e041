package labelled

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/tables"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

const (
	// sampledRows is how many rows are searched for a column of file names, and sampledColumns how many columns.
	sampledRows    = 5000
	sampledColumns = 200
)

var (
	// fileColumn matches the names of columns that may hold file names, even where those are only numbers.
	fileColumn = regexp.MustCompile(`(?i)(^|[^a-z])(id|guid|fname)$|[a-z]id$|file|image|img|path|name|audio|clip|^column_1$`)
	// notLabels matches the tables that name files but say nothing about them.
	notLabels = regexp.MustCompile(`(?i)sample_?submission`)
)

// Table is the layout in which a CSV, TSV or JSON Lines file has a column that names images or audio files.
func Table(ctx context.Context, files []catalog.File) []*catalog.Dataset {
	t := newTree(files)
	var indexes []*index
	names := &classes{}
	misses := 0
	for _, file := range t.mayBeIndexes(isTableName) {
		if misses == maxMisses || ctx.Err() != nil {
			break
		}
		x := t.tableIndex(ctx, file, names)
		if x == nil {
			misses++
			continue
		}
		indexes = append(indexes, x)
	}
	return t.datasets(t.joinedSplits(indexes))
}

func isTableName(name string) bool {
	format := tables.Promises(name)
	return (format == media.CSV || format == media.JSONLines) && !notLabels.MatchString(stemOf(name))
}

// tableIndex returns nil unless a column of the file names media near it.
func (t *tree) tableIndex(ctx context.Context, file *catalog.File, names *classes) *index {
	dataset := tables.Open(*file)
	if dataset == nil {
		return nil
	}
	var sample []table.Row
	for len(sample) < sampledRows {
		rows, err := dataset.AsTable().Rows(ctx, int64(len(sample)), int64(sampledRows-len(sample)))
		if err != nil || rows.From == rows.To {
			break // The table's own dataset reports what is wrong with it.
		}
		for i := rows.From; i < rows.To; i++ {
			sample = append(sample, rows.Batch.Row(i))
		}
	}
	near := t.locatorFor(file)
	columns := dataset.AsTable().Table().Columns
	var key string
	var found []*catalog.File
	for _, column := range columns[:min(len(columns), sampledColumns)] {
		if files := near.filesInColumn(sample, column.Name); len(files) > len(found) {
			key, found = column.Name, files
		}
	}
	if found == nil {
		return nil
	}
	r := &tableReader{file: file, dataset: dataset, key: key, classes: &classes{}, rowsOf: map[string]*tableRows{}}
	x := &index{format: formatTable, files: []*catalog.File{file}, pool: near.poolOf(found, namesIn(sample, key), len(sample) < sampledRows), reader: r}
	if x.content == media.Picture {
		r.boxes = findBoxColumns(columns, sample)
	}
	if r.boxes != nil && r.boxes.ClassIsText {
		r.classes, x.numbersClasses = names, true
	}
	return x
}

// cellText returns a cell's one value, or "".
func cellText(row table.Row, column string) string {
	cell := row.Find(column)
	if cell == nil || cell.Depth > 0 {
		return ""
	}
	return strings.TrimSpace(row.Text(cell, 0))
}

// namesIn returns the different values of a column.
func namesIn(sample []table.Row, column string) (names []string) {
	seen := map[string]bool{"": true}
	for _, row := range sample {
		if name := cellText(row, column); !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// filesInColumn returns the files that a column names, or nil if it is not one of file names. One
// name with its extension is enough, as in a partial download. Ids without one may match by chance,
// so most of them must, and numbers count only under a fitting header.
func (l *locator) filesInColumn(sample []table.Row, column string) []*catalog.File {
	names := namesIn(sample, column)
	found := l.findAll(names)
	if len(found) == 0 || l.isOfAnotherSplit(found, names) {
		return nil
	}
	if slices.ContainsFunc(names, func(name string) bool { return holds(name) != 0 }) {
		return found
	}
	areNumbers := !slices.ContainsFunc(names, func(name string) bool { return strings.Trim(name, digits) != "" })
	isMost := 2*len(found) > len(names) || !areNumbers && 2*len(found) > len(l.within[path.Dir(found[0].Path)])
	// A column of classes has a few values that repeat, which may also be the names of a few pictures.
	isKey := fileColumn.MatchString(column) || !areNumbers && 2*len(names) > len(sample)
	if len(found) < 2 || !isMost || !isKey {
		return nil
	}
	return found
}
