package labelled

import (
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// maxIndexesInFolder tells indexes from files that each describe one image, of which a folder has many more.
	maxIndexesInFolder = 64
	// maxMisses is how many files of a kind may prove to be no index before the others are left unopened.
	maxMisses = 100
	// maxNamesakes is how many files of one name are weighed to find the folder that an index is about.
	maxNamesakes = 64
)

// mayBeIndexes returns the files with one of the extensions that are worth opening, the shallowest first.
func (t *tree) mayBeIndexes(hasName func(name string) bool) (all []*catalog.File) {
	if len(t.media) == 0 {
		return nil
	}
	for _, s := range t.shelves(func(file *catalog.File) bool { return file.Size > 0 && hasName(file.Path) }) {
		if len(s.files) <= maxIndexesInFolder {
			all = append(all, s.files...)
		}
	}
	slices.SortStableFunc(all, func(a, b *catalog.File) int { return strings.Count(a.Path, "/") - strings.Count(b.Path, "/") })
	return all
}

// parentIn returns the name of the folder that a path gives its file, in lower case, or "".
func parentIn(name string) string {
	folder, _ := path.Split(withSlashes(name))
	parent := strings.ToLower(path.Base(folder))
	if parent == "." || parent == "/" {
		return ""
	}
	return parent
}

// fitsExtension reports whether a name has a file's extension, or no extension of media at all.
func fitsExtension(name string, file *catalog.File) bool {
	return holds(name) == 0 || catalog.Extension(name) == catalog.Extension(file.Path)
}

// A locator finds the files that an index may mean, near it.
type locator struct {
	*tree
	index  *catalog.File
	folder string // of the index
	scope  string
	split  string
	scores map[string]int // by folder
}

func (t *tree) locatorFor(index *catalog.File) *locator {
	if t.byStem == nil {
		t.byStem = map[string][]*catalog.File{}
		for _, file := range t.media {
			stem := stemOf(file.Path)
			inParent := parentIn(file.Path) + "/" + stem
			t.byStem[stem] = append(t.byStem[stem], file)
			t.byStem[inParent] = append(t.byStem[inParent], file)
		}
	}
	folder := path.Dir(index.Path)
	l := &locator{tree: t, index: index, folder: folder, scope: t.parent(folder), split: t.splitOf(index.Path), scores: map[string]int{}}
	if countIn(wordsOf(path.Base(l.scope)), maskWords) > 0 { // as for annotations/train/boxes.json
		l.scope = t.parent(l.scope)
	}
	return l
}

// score prefers a folder of the index's split, then one of images to one of masks, then one below the index.
func (l *locator) score(folder string) int {
	score, known := l.scores[folder]
	if !known {
		inner := relative(folder, commonFolder(folder, l.folder))
		score = int(4*bit(l.split != "" && l.splitOf(folder) == l.split) + 2*bit(countIn(wordsOf(inner), maskWords) == 0) + bit(isBelow(folder, l.folder)))
		l.scores[folder] = score
	}
	return score
}

// find returns the likeliest file for a name, or nil.
func (l *locator) find(name string) (best *catalog.File) {
	stem := nameStem(name)
	for _, key := range []string{parentIn(name) + "/" + stem, stem} {
		candidates := l.byStem[key]
		if len(candidates) > maxNamesakes {
			// Files are in the order of their paths, so those of the index's folder follow one another.
			from, _ := slices.BinarySearchFunc(candidates, l.folder, func(f *catalog.File, folder string) int { return catalog.CompareNames(f.Path, folder) })
			candidates = candidates[min(from, len(candidates)-maxNamesakes):][:maxNamesakes]
		}
		for _, file := range candidates {
			if isBelow(file.Path, l.scope) && fitsExtension(name, file) && (best == nil || l.score(path.Dir(file.Path)) > l.score(path.Dir(best.Path))) {
				best = file
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}

// findAll returns the files that some names mean, each once. A name whose file is missing may have a
// namesake in another split or another dataset, so only the files in the likeliest folders are kept.
func (l *locator) findAll(names []string) (found []*catalog.File) {
	seen := map[*catalog.File]bool{nil: true}
	best := 0
	for _, name := range names {
		if file := l.find(name); !seen[file] {
			seen[file] = true
			found = append(found, file)
			best = max(best, l.score(path.Dir(file.Path)))
		}
	}
	return slices.DeleteFunc(found, func(file *catalog.File) bool { return l.score(path.Dir(file.Path)) < best })
}

// isOfAnotherSplit reports whether the files are only a few namesakes of those of a split that was not downloaded.
func (l *locator) isOfAnotherSplit(found []*catalog.File, names []string) bool {
	split := l.splitOf(path.Dir(found[0].Path))
	return split != "" && l.split != "" && split != l.split && 2*len(found) < len(names)
}

// A pool is the images or the audio files that an index is about.
type pool struct {
	home    string
	content media.Content
	files   []*catalog.File
	// namesHaveFolders is set if the index names the folders of its files too, so that cat/1.jpg is never dog/1.jpg.
	namesHaveFolders bool
}

// poolOf widens the files that an index's first names mean to all that it may name. isAll says that it has no more names.
func (l *locator) poolOf(found []*catalog.File, names []string, isAll bool) pool {
	var folders []string
	splits := map[string]bool{}
	depths := map[int]bool{}
	isFound := map[string]bool{}
	for _, file := range found {
		if folder := path.Dir(file.Path); !isFound[folder] {
			isFound[folder] = true
			folders = append(folders, folder)
			splits[l.splitOf(folder)] = true
			depths[strings.Count(file.Path, "/")] = true
		}
	}
	p := pool{home: commonFolder(folders...), content: holds(found[0].Path)}
	p.namesHaveFolders = slices.ContainsFunc(names, func(name string) bool {
		file := l.find(name)
		return file != nil && parentIn(name) != "" && parentIn(name) == parentIn(file.Path)
	})
	named, isNamed := l.homeOf(p.home)
	switch isSplit := splitIn(path.Base(p.home)) != ""; {
	case p.home == l.folder:
	case isSplit && l.split == "" && !isAll, !isNamed && len(folders) == 1 && (!isAll || p.namesHaveFolders):
		// Other names may be in the next fold, or the next class.
		p.home = l.parent(p.home)
	case isNamed && isBelow(named, l.scope):
		p.home = named
	}
	maskness := countIn(l.words(folders[0]), maskWords)
	for _, folder := range l.folders {
		if !isBelow(folder, p.home) {
			continue
		}
		isKin := isFound[folder] || countIn(l.words(folder), maskWords) <= maskness && (l.split == "" || splits[l.splitOf(folder)])
		for _, file := range l.within[folder] {
			if isKin && holds(file.Path) == p.content && depths[strings.Count(file.Path, "/")] {
				p.files = append(p.files, file)
			}
		}
	}
	return p
}
