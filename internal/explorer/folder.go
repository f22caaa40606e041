package explorer

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Skipped is a file in a folder that holds no records.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// FolderReading says what the inputs of a folder are.
type FolderReading bool

// The ways to read a folder.
const (
	// FileByFile makes an input of each file.
	FileByFile FolderReading = false
	// AsRecords makes one input of files that make records together, such as images and their annotations.
	AsRecords FolderReading = true
)

// OpenFolder opens the files in and below a folder. Files that hold no records are returned in
// skipped, except for metadata files, which are left out silently.
func OpenFolder(ctx context.Context, fsys fs.FS, folder string, reading FolderReading) (all []Input, skipped []Skipped) {
	paths, err := container.List(fsys, folder)
	for _, failure := range unjoin(err) {
		all = append(all, unlistedInput(folder, failure))
	}
	if disk, ok := fsys.(*Disk); ok {
		paths = slices.DeleteFunc(paths, disk.IsOpen)
	}
	if reading == AsRecords {
		var labelled []Input
		labelled, paths = openLayouts(ctx, fsys, paths)
		all = append(all, labelled...)
	}
	opened := make([]Input, len(paths))
	series := container.SeriesKeys(paths)
	shardFormats := map[string]media.Format{} // by their series
	for i, path := range paths {
		opened[i] = regularInput(fsys, path)
		if d := opened[i].Dataset; d != nil && d.Container.Sharded && d.Bytes > 0 {
			shardFormats[series[i]] = d.Format
		}
	}
	for i, in := range opened {
		format, hasFellows := shardFormats[series[i]]
		switch {
		case in.Problem == nil || in.Problem.Kind != catalog.Unsupported:
			all = append(all, in)
		case hasFellows && isRegular(fsys, in.Path):
			// Files with the same name pattern are shards, so treat this one as a damaged shard
			// rather than as a file of another kind.
			dataset, err := container.OpenAs(fsys, in.Path, format)
			all = append(all, newInput(fsys, in.Path, dataset, err))
		case !metadata.IsMetadata(in.Path):
			skipped = append(skipped, Skipped{in.Path, in.Problem.Cause})
		}
	}
	if reading == AsRecords {
		return withoutStrayTables(all, skipped)
	}
	return all, skipped
}

// withoutStrayTables skips the tables that lie among records of another kind, such as an index beside shards.
func withoutStrayTables(all []Input, skipped []Skipped) ([]Input, []Skipped) {
	if !slices.ContainsFunc(all, func(in Input) bool { return in.Dataset != nil && !in.IsTable() }) {
		return all, skipped
	}
	for _, in := range all {
		if in.IsTable() {
			skipped = append(skipped, Skipped{in.Path, "this is a table among other data, and is read only if it is given by name"})
		}
	}
	return slices.DeleteFunc(all, Input.IsTable), skipped
}

// openLayouts returns an input for each dataset that some of the files make together, and the other paths.
func openLayouts(ctx context.Context, fsys fs.FS, paths []string) (inputs []Input, rest []string) {
	regular := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isRegular(fsys, path) })
	files, _ := container.StatFiles(fsys, regular) // The rest are opened next, which reports their problems.
	datasets, _ := container.FindLayouts(ctx, files)
	taken := map[string]bool{}
	for _, dataset := range datasets {
		inputs = append(inputs, Input{Path: dataset.Name, Dataset: dataset, fsys: fsys, isLayout: true})
		for _, file := range dataset.Files {
			taken[file.Path] = true
		}
	}
	return inputs, slices.DeleteFunc(paths, func(path string) bool { return taken[path] })
}

func unjoin(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	if err != nil {
		return []error{err}
	}
	return nil
}

// unlistedInput stands for a folder that could not be listed.
func unlistedInput(folder string, err error) Input {
	var failure *fs.PathError
	if errors.As(err, &failure) {
		folder = failure.Path
	}
	return Input{Path: folder, Problem: catalog.NewProblem(folder, err)}
}

func unsupportedInput(path, cause string) Input {
	problem := &catalog.Problem{Path: path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: catalog.Unsupported, Cause: cause}
	return Input{Path: path, Problem: problem}
}

func isRegular(fsys fs.FS, path string) bool {
	info, err := fs.Stat(fsys, path)
	return err == nil && info.Mode().IsRegular()
}

// regularInput is OpenFile for a name that the user did not type. It accepts only regular files,
// because opening a pipe could block forever.
func regularInput(fsys fs.FS, path string) Input {
	info, err := fs.Stat(fsys, path)
	switch {
	case err != nil || info.Mode().IsRegular():
		return OpenFile(fsys, path)
	case info.IsDir():
		return unsupportedInput(path, "this is a link to a folder, which is followed only if it is given by name")
	}
	return unsupportedInput(path, "this is a pipe or a device, and not a regular file")
}
