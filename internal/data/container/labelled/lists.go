package labelled

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

// listFolders are where lists of splits are kept, in order of preference, below the folder that holds images and annotations.
var listFolders = []string{"imagesets/main", "imagesets/segmentation", "imagesets", "splits", "annotations", ""}

// A portion is the entries of a group that make one dataset.
type portion struct {
	name    string
	entries []entry
	// lists holds the path of the file that lists the entries. If isRest is set, it holds those that list all the others.
	lists  []string
	isRest bool
	files  []*catalog.File // other than those of the entries
}

// divide splits a group as files such as ImageSets/Main/train.txt say. Entries that none of them lists are a portion too.
func (t *tree) divide(g *group, entries []entry) (portions []portion) {
	root := g.home
	if annotations := cmp.Or(g.pairings[0].boxes, g.pairings[0].classMasks); annotations != nil {
		root = commonFolder(root, annotations.folder)
	}
	root, lists, companions := t.listsNear(root)
	whole := portion{name: g.home, entries: entries, files: companions}
	if t.splitOf(g.home) != "" {
		return []portion{whole}
	}
	stems := map[string]bool{}
	for _, e := range entries {
		stems[e.stem()] = true
	}
	rest := portion{name: path.Join(root, "unlisted"), isRest: true}
	anywhere := map[string]bool{}
	for _, list := range lists {
		listed := readList(list, stems)
		p := portion{name: path.Join(root, withoutExtension(path.Base(list.Path))), lists: []string{list.Path}, files: []*catalog.File{list}}
		for _, e := range entries {
			if listed[e.stem()] {
				p.entries = append(p.entries, e)
				anywhere[e.stem()] = true
			}
		}
		if p.entries != nil {
			portions = append(portions, p)
			rest.lists = append(rest.lists, list.Path)
		}
	}
	if portions == nil {
		return []portion{whole}
	}
	portions[0].files = append(portions[0].files, companions...)
	rest.entries = slices.DeleteFunc(entries, func(e entry) bool { return anywhere[e.stem()] })
	switch {
	case slices.ContainsFunc(rest.entries, func(e entry) bool { return e.file != nil }):
		portions = append(portions, rest)
	default: // Annotations without images make no dataset by themselves.
		portions[0].entries = append(portions[0].entries, rest.entries...)
	}
	return portions
}

func (e *entry) stem() string { return stemOf(cmp.Or(e.file, e.boxFile, e.classMask).Path) }

// listsNear returns the lists of the splits of a dataset, the other small files that go with it, and the folder above those.
func (t *tree) listsNear(root string) (base string, lists, companions []*catalog.File) {
	byFolder := map[string][]*catalog.File{}
	for _, base = range slices.Compact([]string{root, t.parent(root)}) {
		for _, folder := range t.folders {
			if !isBelow(folder, base) {
				continue
			}
			inner := strings.ToLower(relative(folder, base))
			isImageSets := isBelow(inner, "imagesets")
			if !isImageSets && !slices.Contains(listFolders, inner) {
				continue
			}
			for _, file := range t.within[folder] {
				extension := catalog.Extension(file.Path)
				isList := extension == ".txt" && isListName(stemOf(file.Path))
				if isList {
					byFolder[inner] = append(byFolder[inner], file)
				}
				if isList || isImageSets || extension == ".data" {
					companions = append(companions, file)
				}
			}
		}
		if companions != nil {
			break
		}
	}
	for _, folder := range listFolders {
		lists = byFolder[folder]
		if lists != nil {
			break
		}
	}
	has := func(split string) bool {
		return slices.ContainsFunc(lists, func(f *catalog.File) bool { return splitNamed(stemOf(f.Path)) == split })
	}
	if has("train") && has("val") {
		lists = slices.DeleteFunc(lists, func(f *catalog.File) bool { return stemOf(f.Path) == "trainval" })
	}
	return base, lists, companions
}

// isListName reports whether a stem is that of a split, perhaps with a year. Files such as train12.txt are an image's labels.
func isListName(stem string) bool {
	letters := strings.TrimRight(stem, digits)
	number := stem[len(letters):]
	return splitNames[letters] != "" && (number == "" || len(number) == 4 && strings.HasPrefix(number, "20")) || letters == "fold" && number != ""
}

// readList returns those of the stems that a file lists. A line is a name or a path, which other fields may follow.
func readList(file *catalog.File, stems map[string]bool) map[string]bool {
	content, _ := readText(file) // Its images are then in the portion that no file lists.
	listed := map[string]bool{}
	for _, line := range linesOf(content) {
		line = strings.TrimSpace(line)
		first, _, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
		for _, name := range []string{first, line} {
			stem := nameStem(name)
			if stems[stem] {
				listed[stem] = true
				break
			}
		}
	}
	return listed
}

// nameStem is stemOf for a name that an annotation gives, which may lack its extension and may hold other dots.
func nameStem(name string) string {
	base := strings.ToLower(path.Base(withSlashes(name)))
	if holds(base) != 0 {
		return withoutExtension(base)
	}
	return base
}
