package labelled

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// comparedNames is how many names of a folder are looked for in another.
	comparedNames = 500
	// fewShelves is the most folders of annotations that are each compared with every folder of images.
	fewShelves = 64
	// nearSteps is how far below a common folder two folders may be, if only their files' names pair them.
	nearSteps = 3
)

// A shelf is the files of one kind in one folder.
type shelf struct {
	folder string
	files  []*catalog.File
	// key is the folder's path without the words for what it holds, so images/train and labels/train have the same.
	key string
	// maskness counts the words of the path that masks are known by.
	maskness int
	split    string

	byStem, byCore map[string]*catalog.File
}

func (t *tree) newShelf(folder string, files []*catalog.File) *shelf {
	words := t.words(folder)
	s := &shelf{folder: folder, files: files, maskness: countIn(words, maskWords), split: t.splitOf(folder)}
	s.key = strings.Join(slices.DeleteFunc(words, isRoleWord), " ")
	return s
}

// shelves returns a shelf for each folder that has files of a kind.
func (t *tree) shelves(isOfKind func(*catalog.File) bool) (all []*shelf) {
	for _, folder := range t.folders {
		var files []*catalog.File
		for _, file := range t.within[folder] {
			if isOfKind(file) {
				files = append(files, file)
			}
		}
		if files != nil {
			all = append(all, t.newShelf(folder, files))
		}
	}
	return all
}

// indexBy keeps the first file of each key.
func indexBy(files []*catalog.File, keyOf func(string) string) map[string]*catalog.File {
	index := make(map[string]*catalog.File, len(files))
	for _, file := range slices.Backward(files) {
		index[keyOf(file.Path)] = file
	}
	delete(index, "")
	return index
}

// partner returns the file that has the same name as one of another shelf, or nil. If loose is set,
// the names may differ in words such as "mask".
func (s *shelf) partner(other *catalog.File, loose bool) *catalog.File {
	if s == nil {
		return nil
	}
	if s.byStem == nil {
		s.byStem = indexBy(s.files, stemOf)
	}
	if file := s.byStem[stemOf(other.Path)]; file != nil || !loose {
		return file
	}
	if s.byCore == nil {
		s.byCore = indexBy(s.files, coreOf)
	}
	return s.byCore[coreOf(other.Path)]
}

// agreement returns the share of the smaller shelf's files that have a partner in the other.
func agreement(a, b *shelf, loose bool) float64 {
	if len(a.files) > len(b.files) {
		a, b = b, a
	}
	some := spread(a.files, comparedNames)
	found := 0
	for _, file := range some {
		if b.partner(file, loose) != nil {
			found++
		}
	}
	return float64(found) / float64(len(some))
}

// A matcher finds, for each shelf of images, the shelf that annotates it.
type matcher struct {
	annotations []*shelf
	areMasks    bool
	// confirm, if set, looks into the files of a pair that the names suggest.
	confirm func(images, annotations *shelf) bool
}

// match first pairs folders whose paths differ only in words such as "images" and "labels". The
// annotations that are then left may go with any images nearby that have their names.
func (m matcher) match(ctx context.Context, images []*shelf) map[*shelf]*shelf {
	pairs := map[*shelf]*shelf{}
	byKey := map[string][]*shelf{}
	for _, s := range m.annotations {
		byKey[s.key] = append(byKey[s.key], s)
	}
	claimed := map[*shelf]bool{}
	pair := func(s *shelf, candidates []*shelf) {
		if found := m.best(s, candidates); found != nil && ctx.Err() == nil && (m.confirm == nil || m.confirm(s, found)) {
			pairs[s] = found
			claimed[found] = true
		}
	}
	for _, s := range images {
		pair(s, byKey[s.key])
	}
	left := slices.DeleteFunc(slices.Clone(m.annotations), func(s *shelf) bool { return claimed[s] })
	if len(left) > fewShelves {
		return pairs
	}
	unpaired := slices.DeleteFunc(slices.Clone(images), func(s *shelf) bool { return pairs[s] != nil })
	suited := map[*shelf][]*shelf{}
	for _, annotations := range left {
		for _, s := range m.likeliest(annotations, unpaired) {
			suited[s] = append(suited[s], annotations)
		}
	}
	for _, s := range unpaired {
		pair(s, suited[s])
	}
	return pairs
}

// likeliest returns the shelves of images that have most of the names of some annotations, and whose
// paths share the most words with theirs. Where two have the same names, there is no telling which is meant.
func (m matcher) likeliest(annotations *shelf, images []*shelf) (best []*shelf) {
	words := wordSet(annotations.key)
	most := 0
	for _, s := range images {
		if s == annotations || !m.mayPair(s, annotations) || agreement(s, annotations, m.areMasks) <= 0.5 {
			continue
		}
		shared := countIn(slices.Compact(slices.Sorted(strings.FieldsSeq(s.key))), words)
		if shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, s)
		}
	}
	if len(best) > 1 && agreement(best[0], best[1], false) > 0.5 {
		return nil
	}
	return best
}

func (m matcher) mayPair(images, annotations *shelf) bool {
	common := commonFolder(images.folder, annotations.folder)
	isNear := max(depth(images.folder, common), depth(annotations.folder, common)) <= nearSteps
	sameSplit := images.split == annotations.split || images.split == "" || annotations.split == ""
	if !m.areMasks {
		return isNear && sameSplit
	}
	// Photographs in mask/ and no_mask/ are two classes.
	arePhotographs := media.ByExtension(catalog.Extension(annotations.files[0].Path)) == media.JPEG
	return isNear && sameSplit && !arePhotographs && !strings.Contains(strings.ToLower(relative(images.folder, common)), "mask")
}

// best returns the nearest of the candidates that annotate some of the images, or nil.
func (m matcher) best(images *shelf, candidates []*shelf) (best *shelf) {
	bestScore := 0.0
	for _, candidate := range candidates {
		if m.areMasks && candidate.maskness <= images.maskness {
			continue
		}
		agreed := agreement(images, candidate, m.areMasks)
		score := agreed - float64(depth(images.folder, commonFolder(images.folder, candidate.folder)))
		if agreed > 0 && (best == nil || score > bestScore) {
			best, bestScore = candidate, score
		}
	}
	return best
}

// separateMasks takes the files with names such as "7_mask.png" off a shelf, if most of the others have one. It returns them, or nil.
func (t *tree) separateMasks(s *shelf) *shelf {
	var images, masks []*catalog.File
	for _, file := range s.files {
		if countIn(plainWords(withoutExtension(path.Base(file.Path))), maskWords) > 0 {
			masks = append(masks, file)
		} else {
			images = append(images, file)
		}
	}
	if min(len(images), len(masks)) < 2 || 2*len(masks) < len(images) {
		return nil
	}
	separated := t.newShelf(s.folder, masks)
	if agreement(t.newShelf(s.folder, images), separated, true) <= 0.5 {
		return nil
	}
	s.files = images
	separated.maskness++
	return separated
}
