package explorer

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/unpacked"
)

// Disk is the files that a command reads, with the folders of the archives that it has opened.
type Disk = unpacked.FS

// NewDisk returns a Disk with no archive open.
func NewDisk(fsys fs.FS) *Disk { return unpacked.New(fsys) }

// ScriptFiles returns a script's working directory, whose archives are opened once the script misses a path.
func ScriptFiles(directory fs.FS) fs.FS { return unpacked.Searching{FS: unpacked.New(directory)} }

// OpenPath opens a file, or the files of a folder or an archive.
func OpenPath(ctx context.Context, disk *Disk, path string, reading FolderReading) (all []Input, skipped []Skipped) {
	switch info, err := disk.Stat(path); {
	case err == nil && info.IsDir():
		return openFolderOrItsArchives(ctx, disk, path, reading)
	case disk.IsArchive(path):
		return openArchive(ctx, disk, path, reading)
	}
	return []Input{OpenFile(disk, path)}, nil
}

func openArchive(ctx context.Context, disk *Disk, path string, reading FolderReading) (all []Input, skipped []Skipped) {
	opened, err := disk.Add(ctx, path, unpacked.Options{})
	if err != nil {
		return []Input{{Path: path, Problem: archiveProblem(path, err)}}, nil
	}
	if len(opened[0].Members) == 0 {
		return []Input{{Path: path, Problem: emptyArchive(opened[0])}}, nil
	}
	all, skipped = OpenFolder(ctx, disk, opened[0].Folder, reading)
	all = append(all, problemInputs(opened)...)
	if len(all) == 0 {
		all = append(all, unsupportedInput(path, "the archive has no "+container.Readable("or")+" file"))
	}
	return all, skipped
}

func problemInputs(archives []*unpacked.Archive) (inputs []Input) {
	for _, a := range archives {
		for _, problem := range problemsOf(a) {
			inputs = append(inputs, Input{Path: problem.Path, Problem: problem})
		}
	}
	return inputs
}

// openFolderOrItsArchives leaves the archives closed if a folder has other records, since they are likely to be copies of those.
// Tables do not count, because a download often has its labels beside its archives.
func openFolderOrItsArchives(ctx context.Context, disk *Disk, folder string, reading FolderReading) (all []Input, skipped []Skipped) {
	all, skipped = OpenFolder(ctx, disk, folder, reading)
	var others []string
	for _, file := range skipped {
		others = append(others, file.Path)
	}
	archives := disk.ArchivesAmong(others, catalog.ShardPattern)
	if slices.ContainsFunc(all, func(in Input) bool { return !in.IsTable() }) {
		for i, file := range skipped {
			if slices.Contains(archives, file.Path) {
				skipped[i].Reason = "this is an archive beside other data, and is read only if it is given by name"
			}
		}
		return all, skipped
	}
	var failures []Input
	for _, path := range archives {
		opened, err := disk.Add(ctx, path, unpacked.Options{SkipsUnpacked: true})
		var already *unpacked.RedundantError
		if err != nil && !errors.As(err, &already) {
			failures = append(failures, Input{Path: path, Problem: archiveProblem(path, err)})
		}
		failures = append(failures, problemInputs(opened)...)
	}
	if archives != nil {
		all, skipped = OpenFolder(ctx, disk, folder, reading)
	}
	all = append(all, failures...)
	if len(all) == 0 {
		all = append(all, unsupportedInput(folder, "the folder has no "+container.Readable("or")+" file"))
	}
	return all, skipped
}

// Sources returns the files on the disk that an input is read from.
func (in Input) Sources() []string {
	if in.Dataset == nil {
		return []string{in.Path}
	}
	paths := in.Dataset.Paths()
	for _, a := range in.Dataset.Archives() {
		paths = append(paths, a.Path)
	}
	return paths
}

// Together makes one dataset of inputs that all have one. They must be of one kind.
func Together(inputs []Input) (*catalog.Dataset, error) {
	var paths []string
	var parts []*catalog.Dataset
	areFiles := true
	for _, in := range inputs {
		paths = append(paths, in.Path)
		parts = append(parts, in.Dataset)
		areFiles = areFiles && !in.isLayout
	}
	if areFiles {
		return OpenTogether(inputs[0].fsys, paths...)
	}
	for _, in := range inputs {
		if container.Family(in.Dataset) != container.Family(parts[0]) {
			return nil, unsupportedInput(in.Path, "this cannot be in one dataset with "+paths[0]).Problem
		}
	}
	return container.Merge(parts), nil
}

// Grouped makes datasets of inputs that all have one, as the page groups files.
func Grouped(ctx context.Context, inputs []Input) (datasets []*catalog.Dataset, err error) {
	var paths []string
	for _, in := range inputs {
		if in.isLayout {
			datasets = append(datasets, in.Dataset)
		} else {
			paths = append(paths, in.Path)
		}
	}
	slices.SortFunc(paths, catalog.CompareNames)
	found, others, err := container.FindAmong(ctx, inputs[0].fsys, slices.Compact(paths))
	if err == nil && others != nil {
		err = others[0]
	}
	return append(datasets, found...), err
}
