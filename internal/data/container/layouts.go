package container

import (
	"context"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/labelled"
)

// layouts lists the ways in which files of several kinds make a dataset. The first to take a file has it.
var layouts = []catalog.Layout{labelled.COCO, labelled.Paired, labelled.Table}

// FindLayouts returns the datasets that some of the files make together, and the other files.
func FindLayouts(ctx context.Context, files []catalog.File) (datasets []*catalog.Dataset, rest []catalog.File) {
	rest = slices.Clone(files)
	for _, find := range layouts {
		if ctx.Err() != nil {
			break
		}
		taken := map[string]bool{}
		for _, dataset := range find(ctx, rest) {
			datasets = append(datasets, dataset)
			for _, file := range dataset.Files {
				taken[file.Path] = true
			}
		}
		rest = slices.DeleteFunc(rest, func(file catalog.File) bool { return taken[file.Path] })
	}
	return datasets, rest
}
