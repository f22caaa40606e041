package labelled

import (
	"cmp"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// A mention is a file's name in an index, and what the index says about that file.
type mention struct {
	name, place string
	annotation  func() *annotation
	// mask, if set, shows the objects of the image.
	mask *catalog.File
}

// An index is one or more files that name the media of a split, and annotate them.
type index struct {
	format media.Format
	files  []*catalog.File
	// companions are other files that go with it.
	companions []*catalog.File
	pool
	reader indexReader
	// numbersClasses is set if it gives its classes only names, so that it must be read with the other splits to number them alike.
	numbersClasses bool

	splits []*split
}

// An indexReader reads an index a little at a time.
type indexReader interface {
	// advance reads for a few milliseconds, and returns the share that has been read.
	advance() (fraction float64, done bool)
	// result may be called once advance is done. fileOf returns the file that a name means, or nil.
	result(fileOf func(name string) *catalog.File) indexContent
}

// indexContent is all that an index says. It mentions each file once.
type indexContent struct {
	mentions []mention
	classes  *classes
	parts    part
	problems []*catalog.Problem
	recipe   codegen.Recipe
}

// joinedSplits makes the splits of some indexes. Those that name files of one pool are read together,
// because only then is it known which files none of them names.
func (t *tree) joinedSplits(indexes []*index) (splits []*split) {
	slices.SortStableFunc(indexes, func(a, b *index) int {
		isTrain := func(x *index) int64 { return bit(t.splitOf(x.files[0].Path) == "train") }
		return cmp.Compare(isTrain(b), isTrain(a))
	})
	var teams [][]*index
	teamOf := map[*catalog.File]int{}
	numbering := -1
	for _, x := range indexes {
		team := len(teams)
		for _, file := range x.pool.files {
			if known, ok := teamOf[file]; ok {
				team = known
			}
		}
		if x.numbersClasses && numbering >= 0 {
			team = numbering
		} else if x.numbersClasses {
			numbering = team
		}
		if team == len(teams) {
			teams = append(teams, nil)
		}
		teams[team] = append(teams[team], x)
		for _, file := range x.pool.files {
			teamOf[file] = team
		}
	}
	for _, team := range teams {
		shared := teamSurvey(team)
		for _, x := range team {
			t.makeSplits(x, shared, len(team) > 1)
			splits = append(splits, x.splits...)
		}
	}
	return splits
}

// makeSplits gives an index one split or, if its files are in folders such as fold1 and fold2, one for each.
func (t *tree) makeSplits(x *index, shared *survey, sharesPool bool) {
	byHome := map[string]*split{}
	homes := map[string]string{}
	for _, file := range x.pool.files {
		folder := path.Dir(file.Path)
		if homes[folder] == "" {
			homes[folder] = x.home
			for inner := folder; inner != x.home; inner = path.Dir(inner) {
				if splitIn(path.Base(inner)) != "" {
					homes[folder] = inner
				}
			}
		}
		home := homes[folder]
		if byHome[home] == nil {
			s := &split{format: x.format, content: x.content, name: home, home: home, tree: t, survey: shared}
			s.files = slices.Concat(x.files, x.companions)
			byHome[home] = s
			x.splits = append(x.splits, s)
		}
		byHome[home].files = append(byHome[home].files, file)
	}
	for _, s := range x.splits {
		switch {
		case sharesPool && len(x.splits) > 1:
			s.name = x.files[0].Path + " (" + path.Base(s.home) + ")"
		case sharesPool || s.home == ".":
			s.name = x.files[0].Path
		}
	}
}

func teamSurvey(team []*index) *survey {
	next := 0
	return &survey{advance: func() (float64, bool) {
		if next == len(team) {
			join(team)
			return 1, true
		}
		fraction, done := team[next].reader.advance()
		if done {
			next++
			fraction = 0
		}
		return (float64(next) + fraction) / float64(len(team)), false
	}}
}

// join gives the splits their entries: what the indexes mention, and then the files that none of them does.
func join(team []*index) {
	named := map[*catalog.File]bool{}
	for _, x := range team {
		splitOf := map[*catalog.File]*split{}
		for _, s := range x.splits {
			for _, file := range s.files {
				splitOf[file] = s
			}
		}
		names := newResolver(x.pool)
		content := x.reader.result(names.fileOf)
		x.reader = nil
		for _, m := range content.mentions {
			e := entry{file: names.fileOf(m.name), name: m.name, place: m.place, objectMask: m.mask, annotation: m.annotation}
			e.isAmbiguous = e.file == nil && len(names.candidates(m.name)) > 1
			s := cmp.Or(splitOf[e.file], x.splits[0])
			s.entries = append(s.entries, e)
			named[e.file] = true
		}
		for _, s := range x.splits {
			s.classes, s.parts, s.recipe = content.classes, content.parts, content.recipe
			s.isUnlabelled = len(s.entries) == 0 && len(x.splits) > 1
		}
		x.splits[0].note(content.problems...)
	}
	for _, x := range team {
		for _, s := range x.splits {
			for _, file := range s.files[len(x.files)+len(x.companions):] {
				if !named[file] {
					named[file] = true
					s.entries = append(s.entries, entry{file: file})
				}
			}
		}
	}
}

// A resolver finds the file of a pool that a name means. Names may have other folders before them, or lack the extension.
type resolver struct {
	byKey    map[string][]*catalog.File // by stem, and by parent and stem
	parents  map[string]bool
	isStrict bool
}

func newResolver(p pool) resolver {
	r := resolver{byKey: make(map[string][]*catalog.File, 2*len(p.files)), parents: map[string]bool{}, isStrict: p.namesHaveFolders}
	for _, file := range p.files {
		stem, parent := stemOf(file.Path), parentIn(file.Path)
		r.byKey[stem] = append(r.byKey[stem], file)
		r.byKey[parent+"/"+stem] = append(r.byKey[parent+"/"+stem], file)
		r.parents[parent] = parent != ""
	}
	return r
}

// candidates returns the files that fit a name best.
func (r resolver) candidates(name string) (best []*catalog.File) {
	key := nameStem(name)
	if parent := parentIn(name); r.parents[parent] || r.isStrict && parent != "" {
		key = parent + "/" + key
	}
	longest := 0
	for _, file := range r.byKey[key] {
		if !fitsExtension(name, file) {
			continue
		}
		spelled := file.Path
		if holds(name) == 0 {
			spelled = withoutExtension(spelled)
		}
		shared := sharedEnding(spelled, withSlashes(name))
		if best == nil || shared > longest {
			best, longest = nil, shared
		}
		if shared == longest {
			best = append(best, file)
		}
	}
	return best
}

// fileOf returns nil unless exactly one file fits best.
func (r resolver) fileOf(name string) *catalog.File {
	if best := r.candidates(name); len(best) == 1 {
		return best[0]
	}
	return nil
}

// sharedEnding counts the last parts that two paths spell alike.
func sharedEnding(a, b string) (parts int) {
	for a != path.Dir(a) && b != path.Dir(b) && path.Base(a) == path.Base(b) {
		a, b = path.Dir(a), path.Dir(b)
		parts++
	}
	return parts
}
