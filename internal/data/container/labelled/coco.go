package labelled

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// A file is read in windows of these sizes, to recognise it and to scan it.
	peekWindow = 64 << 10
	scanWindow = 1 << 20
	// sampledNames is how many of the names in an index are looked for, to find the folder that it is about.
	sampledNames = 5000
)

var (
	cocoKey     = regexp.MustCompile(`"(images|annotations|categories)"\s*:\s*\[`)
	cocoOnlyKey = regexp.MustCompile(`"(category_id|supercategory|file_name)"`)
	// cocoTask starts the names of files that annotate the same objects, or the same images.
	cocoTask = regexp.MustCompile(`(?i)^(instances|captions|person_keypoints|image_info|labels)_`)
)

// COCO is the layout in which a JSON file lists images and their annotations.
func COCO(ctx context.Context, files []catalog.File) []*catalog.Dataset {
	t := newTree(files)
	var indexes []*index
	bySet := map[string]*index{}
	misses := 0
	for _, file := range t.mayBeIndexes(func(name string) bool { return catalog.Extension(name) == ".json" }) {
		names, isAll, isBroken := cocoNames(ctx, file)
		if names == nil && isBroken { // The images nearby make a dataset, whose scan says where the damage is.
			names = t.namesNear(file)
		}
		if names == nil {
			misses++
			if misses == maxMisses {
				break
			}
			continue
		}
		near := t.locatorFor(file)
		found := near.findAll(names)
		if len(found) == 0 || !isPicture(found[0]) || near.isOfAnotherSplit(found, names) {
			continue
		}
		folder, base := path.Split(file.Path)
		set := folder + cocoTask.ReplaceAllString(base, "")
		if bySet[set] == nil {
			bySet[set] = &index{format: formatCOCO, pool: near.poolOf(found, names, isAll)}
			indexes = append(indexes, bySet[set])
		}
		x := bySet[set]
		x.files = append(x.files, file)
		x.companions = append(x.companions, t.within[withoutExtension(file.Path)]...) // panoptic masks
	}
	for _, x := range indexes {
		isMain := func(f *catalog.File) int64 { return bit(strings.HasPrefix(stemOf(f.Path), "instances")) }
		slices.SortStableFunc(x.files, func(a, b *catalog.File) int { return cmp.Compare(isMain(b), isMain(a)) })
		x.companions = slices.DeleteFunc(x.companions, func(f *catalog.File) bool {
			return !strings.Contains(path.Dir(f.Path), "panoptic") || holds(f.Path) != media.Picture || isBelow(f.Path, x.home)
		})
		x.reader = &cocoReader{files: x.files, masks: x.companions, classes: &classes{source: path.Base(x.files[0].Path)}}
	}
	return t.datasets(t.joinedSplits(indexes))
}

// cocoNames returns the first names of images in a file, or nil if it is not COCO. isAll says that there are no more,
// and isBroken that the file looks like COCO but ended in damage.
func cocoNames(ctx context.Context, file *catalog.File) (names []string, isAll, isBroken bool) {
	start, _ := file.Head(peekWindow)               // A file that cannot be read is reported with the other files.
	start = bytes.ReplaceAll(start, []byte{0}, nil) // so that keys match in UTF-16
	if !cocoKey.Match(start) {
		return nil, false, false
	}
	stream := newJSONStream(file, peekWindow)
	for passed := 0; len(names) < sampledNames; passed++ {
		if passed%1000 == 0 && ctx.Err() != nil {
			return nil, false, false
		}
		err := stream.next()
		if names != nil && stream.key != "images" {
			return names, true, false
		}
		var image cocoImage
		if err == nil {
			err = stream.decode(&image)
		}
		switch {
		case err != nil && !isMistyped(err):
			return names, true, !errors.Is(err, io.EOF) && cocoOnlyKey.Match(start)
		case stream.key != "images":
		case image.name() != "":
			names = append(names, image.name())
		case names == nil && stream.item > 10:
			return nil, false, false
		}
	}
	return names, false, false
}

// namesNear returns the first names of the media below an index's folder or the one above.
func (t *tree) namesNear(index *catalog.File) (names []string) {
	near := t.locatorFor(index)
	for _, file := range t.media {
		split := t.splitOf(path.Dir(file.Path))
		if len(names) < sampledNames && isBelow(file.Path, near.scope) && (split == "" || near.split == "" || split == near.split) {
			names = append(names, file.Path)
		}
	}
	return names
}

// A cocoReader reads the files of one split in turn: its instances, and any captions and keypoints.
type cocoReader struct {
	files, masks []*catalog.File
	classes      *classes
	read         []*cocoFile
	current      *cocoFile
}

func (r *cocoReader) advance() (fraction float64, done bool) {
	if r.current == nil {
		r.current = newCOCOFile(r.files[len(r.read)], r.classes, scanWindow)
	}
	var read, total int64
	if r.current.advance() {
		r.current.stream = nil
		r.read = append(r.read, r.current)
		r.current = nil
	} else {
		read = r.current.offset()
	}
	for i, file := range r.files {
		total += file.Size
		if i < len(r.read) {
			read += file.Size
		}
	}
	return float64(read) / float64(total), len(r.read) == len(r.files)
}

func (r *cocoReader) result(fileOf func(string) *catalog.File) indexContent {
	content := indexContent{classes: r.classes}
	masks := newResolver(pool{files: r.masks})
	byFile := map[string]*annotation{}
	mentionOnce := func(key string, m mention, a *annotation) *annotation {
		if byFile[key] == nil {
			byFile[key] = a
			m.annotation = func() *annotation { return a }
			content.mentions = append(content.mentions, m)
		}
		return byFile[key]
	}
	for _, f := range r.read {
		content.parts |= f.parts
		seen := map[identifier]bool{}
		for i, image := range f.images {
			place := fmt.Sprintf("%s, images[%d]", f.file.Path, i)
			key := cmp.Or(image.name(), place)
			if file := fileOf(image.name()); file != nil {
				key = file.Path
			}
			a := &annotation{id: string(image.ID), height: side(float64(image.Height)), width: side(float64(image.Width))}
			m := mention{name: image.name(), place: place}
			sheet := f.sheets[image.ID]
			if sheet != nil {
				m.mask = masks.fileOf(sheet.maskName)
			}
			a = mentionOnce(key, m, a)
			if seen[image.ID] {
				problem := damage(f.file, "images[%d]: an earlier image has the id %s too, and gets its annotations", i, image.ID)
				a.problems = append(a.problems, problem)
				f.problems = append(f.problems, problem)
			}
			seen[image.ID] = true
			if sheet != nil {
				a.merge(&sheet.annotation)
				delete(f.sheets, image.ID)
			}
		}
		for _, id := range slices.SortedFunc(maps.Keys(f.sheets), func(a, b identifier) int { return f.sheets[a].first - f.sheets[b].first }) {
			place := fmt.Sprintf("%s, annotations[%d]", f.file.Path, f.sheets[id].first)
			mentionOnce(place, mention{name: "image_id " + string(id), place: place}, &f.sheets[id].annotation)
		}
		content.problems = append(content.problems, f.problems...)
		if len(content.recipe.Indexes) == 0 || f.parts == withCaptions {
			content.recipe.Indexes = append(content.recipe.Indexes, f.file.Path)
		}
	}
	content.recipe.HasBoxes = content.parts&withBoxes != 0
	content.recipe.HasCaptions = content.parts&withCaptions != 0
	content.recipe.IsBroken = r.read[0].isBroken
	content.recipe.NamesAreURLs = len(r.read[0].images) > 0 && r.read[0].images[0].FileName == ""
	return content
}

// merge adds what another file says about the same image. An object that both have, with one id and one box, is kept once.
func (a *annotation) merge(other *annotation) {
	a.captions = append(a.captions, other.captions...)
	a.imageClasses = append(a.imageClasses, other.imageClasses...)
	a.problems = append(a.problems, other.problems...)
	if len(a.objects) == 0 {
		a.objects = other.objects
		return
	}
	type identity struct {
		id  uint32
		box [4]float32
	}
	places := map[identity]int{}
	for i, o := range a.objects {
		places[identity{o.id, o.box}] = i
	}
	for _, o := range other.objects {
		at, known := places[identity{o.id, o.box}]
		switch {
		case !known:
			a.objects = append(a.objects, o)
		case o.keypoints != nil:
			a.objects[at].keypoints = o.keypoints
		}
	}
}
