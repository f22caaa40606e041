package labelled

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// maxTextSize is the limit for a file that is read whole: one image's annotation, a list of names, or the classes.
const maxTextSize = 64 << 20

// A tree is the files that a layout looks through.
type tree struct {
	files   []*catalog.File
	folders []string // in the order of the files
	within  map[string][]*catalog.File
	// top is the deepest folder that holds everything. The names above it say nothing about the data.
	top string
	// media lists the images and the audio files.
	media []*catalog.File

	byStem map[string][]*catalog.File // the media, once an index has been found
}

func newTree(files []catalog.File) *tree {
	t := &tree{within: map[string][]*catalog.File{}}
	files = slices.Clone(files) // the caller reuses its slice
	for i := range files {
		file := &files[i]
		folder := path.Dir(file.Path)
		if t.within[folder] == nil {
			t.folders = append(t.folders, folder)
		}
		t.within[folder] = append(t.within[folder], file)
		t.files = append(t.files, file)
		if holds(file.Path) != 0 {
			t.media = append(t.media, file)
		}
	}
	t.top = commonFolder(t.folders...)
	return t
}

// isBelow reports whether a path is a folder, or is in or below it.
func isBelow(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && (rest == "" || rest[0] == '/' || folder == "/")
}

func commonFolder(folders ...string) string {
	if len(folders) == 0 {
		return "."
	}
	common := folders[0]
	for _, folder := range folders[1:] {
		for !isBelow(folder, common) && common != path.Dir(common) {
			common = path.Dir(common)
		}
	}
	return common
}

// relative returns the rest of a path that is below a folder.
func relative(name, folder string) string {
	if folder == "." && name != "." {
		return name
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, folder), "/")
}

// depth counts the steps from a folder down to a path.
func depth(name, folder string) int {
	if name == folder {
		return 0
	}
	return 1 + strings.Count(relative(name, folder), "/")
}

func (t *tree) words(name string) []string { return wordsOf(relative(name, t.top)) }

func (t *tree) splitOf(name string) string { return splitIn(relative(name, t.top)) }

// parent stops at the top.
func (t *tree) parent(folder string) string {
	if folder == t.top {
		return folder
	}
	return path.Dir(folder)
}

// above lists a folder and the nearest ones above it, where the files that describe it may be.
func (t *tree) above(folder string) []string {
	const reach = 3
	folders := []string{folder}
	for len(folders) <= reach && folder != t.top {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}

// homeOf returns the deepest folder, at or above this one, that is named for a split or for media. The
// folders below that one are classes, cities or videos, and make one dataset.
func (t *tree) homeOf(folder string) (home string, ok bool) {
	for home = folder; home != t.top; home = path.Dir(home) {
		if splitIn(path.Base(home)) != "" || countIn(wordsOf(path.Base(home)), mediaWords) > 0 {
			return home, true
		}
	}
	return folder, false
}

// anySplit returns what the folders of different splits of one dataset have in common, or "" for a folder of no split.
func (t *tree) anySplit(folder string) string {
	words := t.words(folder)
	for i, word := range slices.Backward(words) {
		if splitNamed(word) != "" {
			words[i] = "*"
			return strings.Join(words, " ")
		}
	}
	return ""
}

// unlabelledSplits returns a split for each folder of media that none of the splits has taken, but
// that is named like one of theirs: test2017 beside train2017.
func (t *tree) unlabelledSplits(splits []*split) (more []*split) {
	taken := map[*catalog.File]bool{}
	models := map[string]*split{}
	for _, s := range splits {
		for _, file := range s.files {
			taken[file] = true
		}
		models[t.anySplit(s.home)] = s
	}
	delete(models, "")
	byHome := map[string]*split{}
	for _, folder := range t.folders {
		home, _ := t.homeOf(folder)
		model := models[t.anySplit(home)]
		for _, file := range t.within[folder] {
			if model == nil || taken[file] || holds(file.Path) != model.content {
				continue
			}
			s := byHome[home]
			if s == nil {
				s = &split{format: model.format, content: model.content, name: home, home: home, tree: t, isUnlabelled: true}
				s.follow(model)
				byHome[home] = s
				more = append(more, s)
			}
			s.files = append(s.files, file)
			s.entries = append(s.entries, entry{file: file})
		}
	}
	return more
}

// datasets makes a dataset of each split, and of the unlabelled splits beside them.
func (t *tree) datasets(splits []*split) (all []*catalog.Dataset) {
	if len(splits) == 0 {
		return nil
	}
	for _, s := range slices.Concat(splits, t.unlabelledSplits(splits)) {
		all = append(all, s.dataset())
	}
	return all
}

func isPicture(file *catalog.File) bool { return holds(file.Path) == media.Picture }

// readText reads a small file. Its error is a *catalog.Problem.
func readText(file *catalog.File) (string, error) {
	content, err := readSmall(file)
	if err != nil {
		return "", err
	}
	text, err := charset.Decode(content)
	if err != nil {
		return "", damage(file, "%v", err)
	}
	return string(text), nil
}

func readSmall(file *catalog.File) ([]byte, error) {
	if file.Size > maxTextSize {
		problem := damage(file, "the file has %d bytes; the limit is %d MiB", file.Size, maxTextSize>>20)
		problem.Kind = catalog.OverLimit
		return nil, problem
	}
	if file.Size == 0 {
		return nil, nil
	}
	content, err := file.Content()
	if err != nil {
		return nil, catalog.NewProblem(file.Path, err)
	}
	return content, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func linesOf(text string) []string { return strings.Split(lineEnds.Replace(text), "\n") }

func damage(file *catalog.File, format string, args ...any) *catalog.Problem {
	return &catalog.Problem{Path: file.Path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: "damaged", Cause: fmt.Sprintf(format, args...)}
}

// spread returns at most count of the items, from all over the list.
func spread[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	some := make([]T, count)
	for i := range some {
		some[i] = items[i*len(items)/count]
	}
	return some
}
