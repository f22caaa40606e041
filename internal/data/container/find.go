package container

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/items"
	"github.com/tensorloupe/tensorloupe/internal/data/workspace"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// fewFiles is the most files that Find identifies by opening each one. With more it trusts
	// their extensions, since a read costs a millisecond in the browser. Every file is still
	// decoded according to its content.
	fewFiles = 64
	// manyArrays is how many npy files make a folder one dataset.
	manyArrays = 16
)

// List returns the files in and below a folder, leaving out litter such as .DS_Store.
// The error joins those of the folders that could not be listed; the files of the others are returned all the same.
func List(fsys fs.FS, folder string) (paths []string, err error) {
	var failures []error
	_ = fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		switch litter := err == nil && name != folder && workspace.IsLitter(entry.Name()); {
		case litter && entry.IsDir():
			return fs.SkipDir
		case err == nil && !litter && !entry.IsDir():
			paths = append(paths, name)
		}
		failures = append(failures, err)
		return nil
	})
	slices.SortFunc(paths, catalog.CompareNames)
	return paths, errors.Join(failures...)
}

// StatFiles returns the files at some paths, and the problems of those that cannot be reached.
func StatFiles(fsys fs.FS, paths []string) (files []catalog.File, problems []*catalog.Problem) {
	for _, name := range paths {
		file, err := catalog.StatFile(fsys, name)
		if err != nil {
			problems = append(problems, catalog.NewProblem(name, err))
			continue
		}
		files = append(files, file)
	}
	return files, problems
}

// Find groups all the files of fsys into datasets, sorted by name. It reads
// only the starts of some files. Each file that is in no dataset has a problem,
// which is damage only if the file's name promised data. err is that of ctx,
// or of listing the files.
func Find(ctx context.Context, fsys fs.FS) (datasets []*catalog.Dataset, others []*catalog.Problem, err error) {
	paths, err := List(fsys, ".")
	if err != nil {
		return nil, nil, err
	}
	return FindAmong(ctx, fsys, paths)
}

// FindAmong is Find for some of the files, whose paths are sorted as those of List.
func FindAmong(ctx context.Context, fsys fs.FS, paths []string) (datasets []*catalog.Dataset, others []*catalog.Problem, err error) {
	s := sorter{trustNames: len(paths) > fewFiles, folders: map[folderKey][]catalog.File{}}
	var files []catalog.File
	files, s.others = StatFiles(fsys, paths)
	s.datasets, files = FindLayouts(ctx, files)
	series := map[string][]catalog.File{}
	for i, key := range SeriesKeys(pathsOf(files)) {
		series[key] = append(series[key], files[i])
	}
	for _, pattern := range slices.SortedFunc(maps.Keys(series), catalog.CompareNames) {
		if err := s.addSeries(ctx, series[pattern]); err != nil {
			return nil, nil, err
		}
	}
	s.groupFolders()
	sortByName(s.datasets)
	return s.datasets, s.others, nil
}

func sortByName(datasets []*catalog.Dataset) {
	slices.SortFunc(datasets, func(a, b *catalog.Dataset) int {
		return catalog.CompareNames(a.Name+"\x00"+a.Files[0].Path, b.Name+"\x00"+b.Files[0].Path)
	})
}

func pathsOf(files []catalog.File) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths
}

// A sorter sorts files into datasets.
type sorter struct {
	trustNames bool
	folders    map[folderKey][]catalog.File
	datasets   []*catalog.Dataset
	others     []*catalog.Problem
}

type folderKey struct {
	folder string
	field  string // see items.FieldOf
}

// addSeries adds files that have one of SeriesKeys. If one is a shard, all are treated
// as shards, and a scan later reports any that are not.
func (s *sorter) addSeries(ctx context.Context, files []catalog.File) error {
	formats := make([]media.Format, len(files))
	problems := make([]*catalog.Problem, len(files))
	for i, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		formats[i], problems[i] = s.identify(file)
		if problems[i] == nil && isSharded(formats[i]) {
			s.datasets = append(s.datasets, newDataset(formats[i], files))
			return nil
		}
	}
	if first := slices.Index(problems, nil); first >= 0 && groupsItself(formats[first]) {
		for _, group := range readerOf(formats[first], 1).Group(ctx, formats[first], files) {
			s.datasets = append(s.datasets, newDataset(formats[first], group))
		}
		return ctx.Err()
	}
	for i, file := range files {
		switch field := items.FieldOf(formats[i]); {
		case problems[i] != nil:
			s.others = append(s.others, problems[i])
		case field == "":
			s.datasets = append(s.datasets, newDataset(formats[i], files[i:i+1]))
		default:
			key := folderKey{path.Dir(file.Path), field}
			s.folders[key] = append(s.folders[key], file)
		}
	}
	return nil
}

func (s *sorter) identify(file catalog.File) (media.Format, *catalog.Problem) {
	promised := promisedBy(file.Path)
	switch {
	case s.trustNames && catalog.HasTextName(file.Path) && promised == media.Unknown:
		return media.Text, otherFormat(file.Path, media.Text.Description())
	case s.trustNames && promised != media.Unknown && !isSharded(promised):
		return promised, nil
	case file.Size == 0 && promised == media.Unknown:
		return media.Unknown, otherFormat(file.Path, "empty file")
	}
	return identify(file)
}

// groupFolders makes one dataset of sibling folders, whose names are labels. Folders such as train and test
// stay apart, if there are two of them: a train alone is a vehicle.
func (s *sorter) groupFolders() {
	siblings, splits := map[folderKey]int{}, map[folderKey]int{}
	for key := range s.folders {
		parent := folderKey{path.Dir(key.folder), key.field}
		siblings[parent]++
		if catalog.IsSplitName(path.Base(key.folder)) {
			splits[parent]++
		}
	}
	groups := map[folderKey][]catalog.File{}
	for key, files := range s.folders {
		parent := folderKey{path.Dir(key.folder), key.field}
		areSplits := splits[parent] > 1 && 2*splits[parent] >= siblings[parent]
		if parent.folder != "." && siblings[parent] > 1 && !areSplits {
			key = parent
		}
		groups[key] = append(groups[key], files...)
	}
	for _, files := range groups {
		slices.SortFunc(files, func(a, b catalog.File) int { return catalog.CompareNames(a.Path, b.Path) })
		size := len(files)
		if first, _ := s.identify(files[0]); !AreItems(first, size) {
			size = 1
		}
		for group := range slices.Chunk(files, size) {
			format, _ := s.identify(group[0])
			s.datasets = append(s.datasets, newDataset(format, group))
		}
	}
}

// Open makes one dataset of one or more files, in the order given, whatever their names. They must
// be of one family: shards of one format, or images, audio files or arrays. The error is a
// *Problem.
func Open(fsys fs.FS, paths ...string) (*catalog.Dataset, error) {
	files := make([]catalog.File, len(paths))
	var first media.Format
	for i, name := range paths {
		var err error
		files[i], err = catalog.StatFile(fsys, name)
		if err != nil {
			return nil, catalog.NewProblem(name, err)
		}
		format, problem := identify(files[i])
		switch field := items.FieldOf(format); {
		case problem != nil:
			return nil, problem
		case i == 0:
			first = format
		case field != items.FieldOf(first) || field == "" && (!isSharded(format) && !groupsItself(format) || first != format):
			cause := "this " + format.Description() + " cannot be in one dataset with " + paths[0]
			return nil, &catalog.Problem{Path: name, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: catalog.Unsupported, Cause: cause}
		}
	}
	return newDataset(first, files), nil
}

// AreItems reports whether this number of files of a format make one dataset with a record for each
// file. A few npy files do not, since each is more likely a table of its own, as in x_train.npy and
// y_train.npy.
func AreItems(format media.Format, files int) bool {
	return items.FieldOf(format) != "" && (readerOf(format, 1) == items.Container || files >= manyArrays)
}

// OpenAs opens a file as the given format regardless of its content, so that reading it reports
// what is wrong with it.
func OpenAs(fsys fs.FS, name string, format media.Format) (*catalog.Dataset, error) {
	file, err := catalog.StatFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return newDataset(format, []catalog.File{file}), nil
}
