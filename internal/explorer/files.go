package explorer

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/data/samples"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/data/unpacked"
	"github.com/tensorloupe/tensorloupe/internal/data/workspace"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	// listedProblems is how many of a dataset's problems are spelled out.
	listedProblems = 20
	// freeBytes is the size up to which a remote dataset is read without asking.
	freeBytes = 8 << 20
	// A statement that takes keptStatement is not run again after an edit below it, while all such results fit into keptBytes.
	keptStatement = 20 * time.Millisecond
	keptBytes     = 3 << 29
)

// File is a file of the user's that is read by ranges.
type File struct {
	Path string
	Size int64
	// Handle is the caller's identifier for the content. If the content changes, so must the
	// handle.
	Handle int
	// Remote is set if reading the file means downloading it.
	Remote  bool
	Content io.ReaderAt `json:"-"`
}

// Files is the set of files that one call of Open opened. It never changes, so a running script
// keeps the files that it started with.
type Files struct {
	Datasets []*Dataset
	// Profiles are the stored profiles. They have statistics, and no records.
	Profiles []*Dataset
	// Code lists the scripts, the likeliest to start training first, and then the files of settings.
	Code []string

	// Unpacked gives the folder of each archive among the user's files.
	Unpacked map[string]string

	memo    python.Memo // of the scripts that read these files
	given   *workspace.FS
	fs      *unpacked.FS              // given, with the folders of its archives
	sources map[string]openFile       // by path
	samples map[string][]samples.File // by name
	unread  []*catalog.Problem        // of the files that are in no dataset

	subjects map[*Dataset]*Dataset // for each of Profiles, the dataset that it was made of, or nil
}

// openFile is a file of the user's, or of a sample.
type openFile struct {
	File
	sample string
	inside *unpacked.Archive // Its Handle and Remote are then those of the archive.
	sketch *sketch           // of a script
}

// Dataset is a dataset among the open files.
type Dataset struct {
	*catalog.Dataset
	// ID changes when the dataset's files do.
	ID string
	// OnDemand is set if the dataset is remote and large. Only what the user asks for should then
	// be read.
	OnDemand bool

	sample  string
	results *Results     // nil if the dataset is made of files
	kept    *keptProfile // nil unless it is a stored profile
	meaning meaning
	// archives are those that its files are in, and pieces is how many datasets it can be split into.
	archives atomic.Pointer[[]*unpacked.Archive]
	pieces   int
}

func noFiles() *Files {
	given := new(workspace.FS)
	return &Files{
		Unpacked: map[string]string{}, memo: python.Memo{Worth: keptStatement, MaxBytes: keptBytes}, given: given, fs: unpacked.New(given),
		sources: map[string]openFile{}, samples: map[string][]samples.File{},
	}
}

// Files returns what is open now.
func (e *Explorer) Files() *Files {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.files
}

func (f *Files) find(id string) *Dataset {
	if i := slices.IndexFunc(f.Datasets, func(d *Dataset) bool { return d.ID == id }); i >= 0 {
		return f.Datasets[i]
	}
	return nil
}

// Dataset returns the dataset with an ID.
func (f *Files) Dataset(id string) (*Dataset, error) {
	if d := f.find(id); d != nil {
		return d, nil
	}
	return nil, errors.New("this dataset is no longer open")
}

// Open replaces everything that is open with the given files and samples. A dataset whose files are
// unchanged keeps what is already known about it.
func (e *Explorer) Open(ctx context.Context, files []File, sampleNames []string, grouping selection.Grouping) error {
	next := noFiles()
	previous := e.Files()
	for _, name := range sampleNames {
		if err := next.addSample(name, previous); err != nil {
			return err
		}
	}
	for _, file := range files {
		err := ctx.Err()
		if err != nil {
			return err
		}
		next.sources[workspace.Clean(file.Path)] = openFile{File: file}
		if err := next.given.Add(file.Path, file.Content, file.Size); err != nil {
			next.unread = append(next.unread, catalog.NewProblem(file.Path, err))
		}
	}
	if err := next.openArchives(ctx, previous, grouping.ListedWhole); err != nil {
		return err
	}
	if err := next.listCode(ctx, previous); err != nil {
		return err
	}
	found, unread, err := container.Find(ctx, next.fs)
	if err != nil {
		return err
	}
	next.addUnread(unread)
	for i, d := range found {
		found[i] = d.WithArrayMode(grouping.Arrays[d.Files[0].Path])
	}
	for _, d := range container.Regroup(found, grouping.Regroupings) {
		id := next.identify(d.Paths(), d.Name) + string(grouping.Arrays[d.Files[0].Path])
		known := previous.find(id) // its scan need not start again
		if known == nil {
			known = &Dataset{Dataset: d, ID: id, sample: next.sources[d.Files[0].Path].sample, pieces: container.Pieces(d)}
			known.OnDemand = next.isOnDemand(known)
		}
		known.archives.Store(new(d.Archives()))
		next.Datasets = append(next.Datasets, known)
	}
	next.openProfiles(previous)
	return e.install(ctx, next)
}

// install makes files the open ones, unless a later call has cancelled this one.
func (e *Explorer) install(ctx context.Context, next *Files) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	select {
	case <-ctx.Done(): // not Err, which may yield with the lock held
		return context.Canceled
	default:
	}
	e.files = next
	return nil
}

// identify returns an ID that depends only on the files' names and content handles, so every
// Explorer gives the same files the same ID.
func (f *Files) identify(paths []string, name string) string {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q", name) // Two datasets may share all their files.
	var entry []byte
	for _, path := range paths {
		source := f.sources[path]
		entry = binary.AppendVarint(entry[:0], int64(source.Handle))
		for _, text := range [...]string{path, source.sample} {
			entry = binary.AppendVarint(entry, int64(len(text)))
			entry = append(entry, text...)
		}
		hash.Write(entry)
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

func (f *Files) isOnDemand(d *Dataset) bool {
	return d.Bytes > freeBytes && slices.ContainsFunc(d.Paths(), func(path string) bool { return f.sources[path].Remote })
}

// Describe says what the dataset is, and how much of it has been scanned.
func (d *Dataset) Describe() model.Dataset {
	progress := d.Progress()
	described := model.Dataset{
		ID: d.ID, Name: d.Name, Format: strings.TrimSuffix(d.Format.Description(), " file"), Sample: d.sample, Paths: d.Paths(), Bytes: d.Bytes,
		Records: progress.Records, Progress: progress.Fraction, Scanned: progress.Done, Stalled: progress.Stalled, OnDemand: d.OnDemand,
	}
	if d.results != nil {
		described.Computed, described.LaterEpoch = true, d.results.source.Epoch > 0
		return described
	}
	describeDamage(&described, progress)
	describeArchives(&described, *d.archives.Load())
	described.Family, described.Pieces = container.Family(d.Dataset), d.pieces
	_, described.Array = d.Arrays()
	if d.Format.IsPicture() && len(d.Files) > 1 { // they may be of several formats
		described.Format = "images"
	}
	if d.MissingShards > 0 {
		described.Format += ", lacking " + humanize.Counted(int64(d.MissingShards), "shard")
	}
	return described
}

// Unread gathers the files that are in no dataset, the damaged ones first. It returns false if there are none.
func (f *Files) Unread() (model.Dataset, bool) {
	var damaged, other []*catalog.Problem
	for _, problem := range f.unread {
		switch {
		case f.sources[problem.Path].sample != "":
		case problem.Kind == catalog.Unsupported, model.IsScript(problem.Path):
			other = append(other, problem)
		default:
			damaged = append(damaged, problem)
		}
	}
	problems := slices.Concat(damaged, other)
	return f.describeUnread(problems), len(problems) > 0
}

func (f *Files) describeUnread(problems []*catalog.Problem) model.Dataset {
	unread := model.Dataset{Name: "Not read as records", Scanned: true, Unread: true}
	unread.Problems = listProblems(slices.DeleteFunc(slices.Clone(problems), func(p *catalog.Problem) bool {
		return isCompanion(p.Path) || p.Kind == catalog.Unsupported && f.isPaperwork(p.Path)
	}))
	for _, problem := range problems {
		unread.Paths = append(unread.Paths, problem.Path)
		unread.Bytes += f.sources[problem.Path].Size
	}
	describeArchives(&unread, f.archivesOf(unread.Paths))
	unread.ID = f.identify(unread.Paths, unread.Name)
	return unread
}

// isCompanion reports whether a file is a script or metadata, which is useful although it holds no
// records.
func isCompanion(name string) bool {
	return model.IsScript(name) || metadata.IsMetadata(name)
}

func listProblems(problems []*catalog.Problem) []string {
	var lines []string
	for _, problem := range problems[:min(len(problems), listedProblems)] {
		lines = append(lines, problem.Error())
	}
	if more := len(problems) - listedProblems; more > 0 {
		lines = append(lines, "At least "+humanize.Counted(int64(more), "more problem")+" not listed here.")
	}
	return lines
}
