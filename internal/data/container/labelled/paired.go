package labelled

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// sampledFiles is how many annotation files of a folder are opened to recognise it, and sampledBytes how much of each.
	sampledFiles = 5
	sampledBytes = 64 << 10
	// trustedAfter is how many folders are opened before the rest are taken to be like most of those.
	trustedAfter = 16
)

var (
	objectMaskWords = wordSet("segmentationobject object objects instance instances")
	paperworkWords  = wordSet("readme license licence notes requirements")
)

// A pairing is a folder of images, and the folders that annotate it.
type pairing struct {
	images                         *shelf
	format                         media.Format
	boxes, classMasks, objectMasks *shelf
}

// Paired is the layout in which each image has annotation files of its own: Pascal VOC, YOLO, or masks.
func Paired(ctx context.Context, files []catalog.File) []*catalog.Dataset {
	t := newTree(files)
	if len(t.media) == 0 {
		return nil
	}
	var splits []*split
	groups := t.groupPairings(t.pairings(ctx))
	for _, family := range t.families(groups) {
		splits = append(splits, t.pairedSplits(family)...)
	}
	return t.datasets(splits)
}

// pairings returns one for each folder of images. Its format is empty if nothing annotates it.
func (t *tree) pairings(ctx context.Context) (all []pairing) {
	images := t.shelves(isPicture)
	var classMasks, objectMasks []*shelf
	for _, s := range images {
		separated := t.separateMasks(s)
		switch {
		case separated != nil:
			classMasks = append(classMasks, separated)
		case s.maskness > 0 && countIn(wordsOf(path.Base(s.folder)), objectMaskWords) > 0:
			objectMasks = append(objectMasks, s)
		case s.maskness > 0:
			classMasks = append(classMasks, s)
		}
	}
	classMaskOf := matcher{annotations: classMasks, areMasks: true}.match(ctx, images)
	objectMaskOf := matcher{annotations: objectMasks, areMasks: true}.match(ctx, images)
	isMasks := map[*shelf]bool{}
	for _, s := range images {
		isMasks[classMaskOf[s]] = true
		isMasks[objectMaskOf[s]] = true
	}
	images = slices.DeleteFunc(images, func(s *shelf) bool { return isMasks[s] })
	isXML := func(file *catalog.File) bool { return catalog.Extension(file.Path) == ".xml" }
	vocOf := matcher{annotations: t.shelves(isXML), confirm: confirmer(func(start string, _ *shelf) bool { return isVOC(start) })}.match(ctx, images)
	yoloOf := matcher{annotations: t.shelves(mayBeYOLO), confirm: confirmer(t.isYOLOIn)}.match(ctx, images)
	for _, s := range images {
		p := pairing{images: s, classMasks: classMaskOf[s], objectMasks: objectMaskOf[s]}
		switch {
		case vocOf[s] != nil:
			p.format, p.boxes = formatVOC, vocOf[s]
		case yoloOf[s] != nil:
			p.format, p.boxes = formatYOLO, yoloOf[s]
		case p.classMasks != nil || p.objectMasks != nil:
			p.format = formatMasks
		}
		all = append(all, p)
	}
	return all
}

// mayBeYOLO reports whether a file is text, and is not named as anything other than an image's labels.
func mayBeYOLO(file *catalog.File) bool {
	if catalog.Extension(file.Path) != ".txt" {
		return false
	}
	stem := stemOf(file.Path)
	return splitNames[stem] == "" && countIn(plainWords(stem), paperworkWords) == 0 && classParser(file.Path) == nil
}

func (t *tree) isYOLOIn(start string, labels *shelf) bool {
	isExpected := slices.Contains(t.words(labels.folder), "labels")
	if strings.TrimSpace(start) == "" {
		return isExpected
	}
	return isYOLO(start, isExpected)
}

// confirmer returns a function that opens a few annotation files of a pair of folders, and accepts the pair if one of them fits.
func confirmer(fits func(start string, annotations *shelf) bool) func(images, annotations *shelf) bool {
	opened, accepted := 0, 0
	return func(images, annotations *shelf) bool {
		if opened == trustedAfter && (accepted == 0 || accepted == opened) {
			return accepted > 0
		}
		opened++
		files := slices.DeleteFunc(slices.Clone(annotations.files), func(f *catalog.File) bool { return f.Size == 0 || images.partner(f, false) == nil })
		ok := len(files) == 0 && fits("", annotations) || slices.ContainsFunc(spread(files, sampledFiles), func(file *catalog.File) bool {
			start, _ := file.Head(sampledBytes) // A file that cannot be read does not fit.
			decoded, err := charset.Decode(start)
			if err != nil {
				decoded = start
			}
			return len(start) > 0 && fits(string(decoded), annotations)
		})
		accepted += int(bit(ok))
		return ok
	}
}

// A group is the folders that make one dataset, unless lists divide it.
type group struct {
	home     string
	format   media.Format
	pairings []pairing
	// unused holds further masks of its images, which are not read.
	unused []*catalog.File
}

// groupPairings joins the folders below one split, and sibling folders whose names are classes.
func (t *tree) groupPairings(pairings []pairing) (groups []*group) {
	siblings := map[string]int{}
	for _, p := range pairings {
		if p.format != "" {
			siblings[path.Dir(p.images.folder)]++
		}
	}
	homes := make([]string, len(pairings))
	for i, p := range pairings {
		home, isNamed := t.homeOf(p.images.folder)
		if parent := t.parent(home); !isNamed && parent != "." && siblings[parent] > 1 {
			home = parent
		}
		homes[i] = home
	}
	byKey := map[[2]string]*group{}
	byHome := map[string]*group{}
	for i, p := range pairings {
		if p.format == "" {
			continue
		}
		key := [2]string{homes[i], string(p.format)}
		if byKey[key] == nil {
			byKey[key] = &group{home: homes[i], format: p.format}
			byHome[homes[i]] = byKey[key]
			groups = append(groups, byKey[key])
		}
		byKey[key].pairings = append(byKey[key].pairings, p)
	}
	for i, p := range pairings {
		// A folder without annotations belongs if it is as deep as one that has them, as a class of backgrounds is.
		g := byHome[homes[i]]
		if p.format == "" && g != nil && p.images.maskness == g.pairings[0].images.maskness &&
			depth(p.images.folder, g.home) == depth(g.pairings[0].images.folder, g.home) {
			g.pairings = append(g.pairings, p)
		}
	}
	return groups
}

// families gathers the groups that are splits of one dataset, and so must number their classes alike.
func (t *tree) families(groups []*group) (families [][]*group) {
	places := map[[2]string]int{}
	for _, g := range groups {
		key := [2]string{cmp.Or(t.anySplit(g.home), g.home), string(g.format)}
		if _, known := places[key]; !known {
			places[key] = len(families)
			families = append(families, nil)
		}
		families[places[key]] = append(families[places[key]], g)
	}
	return families
}

func (t *tree) pairedSplits(family []*group) (splits []*split) {
	first := family[0].pairings[0]
	annotations := cmp.Or(first.boxes, first.classMasks, first.objectMasks)
	names := t.findClasses(slices.Concat(t.above(annotations.folder), []string{first.images.folder})...)
	if first.format == formatVOC || len(names.names) == 0 && first.format == formatMasks {
		names = classesByName(names, first.images.folder)
	}
	used := map[*catalog.File]bool{}
	entries := make([][]entry, len(family))
	for i, g := range family {
		entries[i] = g.imageEntries(names, used)
	}
	for i, g := range family {
		entries[i] = append(entries[i], g.strayEntries(names, used)...)
	}
	shared := &survey{}
	if first.format == formatVOC && len(names.names) == 0 {
		shared = nameSurvey(slices.Concat(entries...), names)
	}
	for i, g := range family {
		for _, portion := range t.divide(g, entries[i]) {
			s := &split{format: g.format, content: media.Picture, name: portion.name, home: g.home, tree: t, survey: shared, classes: names}
			s.entries = portion.entries
			s.recipe.Lists = portion.lists
			s.recipe.ListsExclude = portion.isRest
			for _, e := range s.entries {
				s.files = append(s.files, e.file, e.boxFile, e.classMask, e.objectMask)
			}
			s.files = slices.Concat(s.files, portion.files, g.unused, []*catalog.File{names.file})
			s.parts = usualParts(g.format, s.entries)
			s.isUnlabelled = !slices.ContainsFunc(s.entries, func(e entry) bool { return e.place != "" }) && portion.lists != nil && !portion.isRest
			splits = append(splits, s)
		}
	}
	if names.problem != nil {
		splits[0].note(names.problem)
	}
	return splits
}

// usualParts returns the features that even an image without objects has. The first labels show which kind of YOLO this is.
func usualParts(format media.Format, entries []entry) part {
	switch format {
	case formatVOC:
		return withBoxes | withFlags
	case formatYOLO:
		first := slices.IndexFunc(entries, func(e entry) bool { return e.annotation != nil && e.boxFile.Size > 0 })
		if first < 0 {
			return withBoxes
		}
		return withBoxes | entries[first].annotation().parts
	}
	return 0
}

// imageEntries returns an entry for each image, and marks the annotation files that they use.
func (g *group) imageEntries(names *classes, used map[*catalog.File]bool) (entries []entry) {
	for _, p := range g.pairings {
		for _, image := range p.images.files {
			e := entry{file: image, boxFile: p.boxes.partner(image, false)}
			e.classMask = p.classMasks.partner(image, true)
			e.objectMask = p.objectMasks.partner(image, true)
			used[e.boxFile], used[e.classMask], used[e.objectMask] = true, true, true
			entries = append(entries, g.complete(e, names))
		}
	}
	return entries
}

// strayEntries returns an entry for each annotation file that no image uses.
func (g *group) strayEntries(names *classes, used map[*catalog.File]bool) (entries []entry) {
	for _, p := range g.pairings {
		if p.format == "" {
			continue
		}
		for _, file := range cmp.Or(p.boxes, p.classMasks, p.objectMasks).files {
			switch {
			case used[file]:
			case p.boxes != nil:
				entries = append(entries, g.complete(entry{boxFile: file}, names))
			case p.isSecondMask(file):
				g.unused = append(g.unused, file)
			default:
				entries = append(entries, g.complete(entry{classMask: file}, names))
			}
			used[file] = true
		}
	}
	return entries
}

// isSecondMask reports whether a file is an image's mask with one more word, as Cityscapes has for colours and instances.
func (p pairing) isSecondMask(file *catalog.File) bool {
	core := coreOf(file.Path)
	last := strings.LastIndexByte(core, ' ')
	return last > 0 && p.images.partner(&catalog.File{Path: core[:last] + ".png"}, true) != nil
}

// complete says where an entry's annotation is, and how to read it.
func (g *group) complete(e entry, names *classes) entry {
	if file := cmp.Or(e.boxFile, e.classMask, e.objectMask); file != nil {
		e.place = file.Path
	}
	file := e.boxFile
	switch {
	case file == nil:
	case g.format == formatVOC:
		e.annotation = sync.OnceValue(func() *annotation { return readVOC(file) })
	case e.file != nil: // Only its image shows that a text file holds labels.
		e.annotation = sync.OnceValue(func() *annotation { return readYOLO(file, names.keypointShape) })
	}
	return e
}
