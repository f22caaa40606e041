package explorer

import (
	"context"
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/check/reach"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
)

// maxSearched is the most files and folders among which OnlyData looks. The working directory may be someone's
// whole disk.
const maxSearched = 20_000

// OnlyData returns a value for script.Options.Selected. It selects the given files and folders or, if there are
// none, the one dataset in fsys.
func OnlyData(ctx context.Context, fsys fs.FS, paths []string) func() string {
	return func() string {
		if paths != nil {
			return starterOf(ctx, openAll(ctx, fsys, paths))
		}
		if !isSmall(fsys) {
			return ""
		}
		found, _, err := container.Find(ctx, fsys)
		if err != nil || len(found) != 1 {
			return ""
		}
		return starterOf(ctx, found[0])
	}
}

// StarterIn returns a value for script.Options.Starter.
func StarterIn(ctx context.Context, fsys fs.FS) func(paths []string) string {
	return func(paths []string) string { return starterOf(ctx, openAll(ctx, fsys, paths)) }
}

// openAll makes one dataset of files and folders, or returns nil.
func openAll(ctx context.Context, fsys fs.FS, paths []string) *catalog.Dataset {
	var files []string
	for _, path := range paths {
		if isRegular(fsys, path) {
			files = append(files, path)
			continue
		}
		inputs, _ := OpenFolder(ctx, fsys, path, FileByFile)
		for _, in := range inputs {
			files = append(files, in.Path)
		}
	}
	dataset, err := OpenTogether(fsys, files...)
	if err != nil {
		return nil
	}
	return dataset
}

func isSmall(fsys fs.FS) bool {
	entries := 0
	err := fs.WalkDir(fsys, ".", func(string, fs.DirEntry, error) error {
		entries++
		if entries > maxSearched {
			return fs.ErrInvalid
		}
		return nil
	})
	return err == nil
}

// starterOf returns code that reads a dataset, or "" if there is none or it cannot be read.
func starterOf(ctx context.Context, dataset *catalog.Dataset) string {
	if dataset == nil {
		return ""
	}
	code, _, err := Code(ctx, dataset, minSchemaRecords)
	if err != nil {
		return ""
	}
	return code
}

// selectedData returns a value for script.Options.Selected that selects one of the open datasets.
func (e *Explorer) selectedData(ctx context.Context, id string) func() string {
	return func() string {
		if d := e.Files().find(id); d != nil {
			return starterOf(ctx, d.Dataset)
		}
		return ""
	}
}

// usesSelection reports whether the run would differ if another dataset were selected.
func (r *Run) usesSelection() bool {
	return slices.ContainsFunc(r.Calls, func(call *reach.Call) bool { return call.Mapped })
}

// describeCall says which call was made for the user to get a pipeline. It returns "" if the script made the pipeline.
func (r *Run) describeCall(pipeline *script.Pipeline) string {
	if call := r.CallOf(pipeline); call != nil {
		return call.Text
	}
	return ""
}
