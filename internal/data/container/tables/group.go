package tables

import (
	"context"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

const (
	// maxCompared is the most files whose columns are compared before any is asked for. More are taken
	// for shards, and one that differs is reported when it is read.
	maxCompared = 64
	// glanceSize is how much of a text file is read for that.
	glanceSize = 32 << 10
)

// group parts files whose names differ only in numbers into those whose columns agree.
func group(ctx context.Context, format media.Format, files []catalog.File) (groups [][]catalog.File) {
	if len(files) == 1 || len(files) > maxCompared || catalog.ShardTotal(path.Base(files[0].Path)) > 0 {
		return [][]catalog.File{files}
	}
	var firsts []shard
	for _, file := range files {
		var opened shard
		if ctx.Err() == nil {
			opened, _ = openShard(file, format, glanceSize, func(*catalog.Problem) {})
		}
		// A file that is empty or cannot be opened stays with the one before it, whose dataset reports it.
		at := len(groups) - 1
		if opened != nil && len(opened.columns()) > 0 {
			at = slices.IndexFunc(firsts, func(first shard) bool { return first == nil || opened.follow(first) })
		} else {
			opened = nil
		}
		if at < 0 {
			at = len(groups)
			groups, firsts = append(groups, nil), append(firsts, nil)
		}
		groups[at] = append(groups[at], file)
		if firsts[at] == nil {
			firsts[at] = opened
		}
	}
	return groups
}

// shareKeys reports whether two files of JSON Lines have much the same keys. A key may be rare, and so
// be seen in only one.
func shareKeys(a, b []*table.Column) bool {
	keys := map[any]int{}
	for i, columns := range [][]*table.Column{a, b} {
		for _, column := range columns {
			keys[column.Path[0]] |= 1 << i
		}
	}
	shared := 0
	for _, in := range keys {
		if in == 0b11 {
			shared++
		}
	}
	return 3*shared >= 2*len(keys)
}
