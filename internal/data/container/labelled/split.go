package labelled

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// filesPerStep is how many small files one step of a scan reads.
const filesPerStep = 16

// An entry is what one record is made from.
type entry struct {
	// file is the image or the audio. It is nil if an annotation names one that is not here.
	file *catalog.File
	// name is how an index spells the file.
	name string
	// isAmbiguous is set if file is nil because several files fit the name.
	isAmbiguous bool
	// place says where the annotation is, and is empty if there is none.
	place string
	// annotation reads the annotation the first time that it is called. It is nil if there is nothing to read.
	annotation func() *annotation
	// boxFile, classMask and objectMask are the image's own annotation files, if it has them.
	boxFile, classMask, objectMask *catalog.File
}

// A survey is the reading that must precede the first record. The splits of one folder share it.
type survey struct {
	// advance does a few milliseconds of the reading. It is nil if none is needed.
	advance func() (fraction float64, done bool)

	mutex    sync.Mutex
	permille atomic.Int64
	finished atomic.Bool
}

func (s *survey) isDone() bool { return s.advance == nil || s.finished.Load() }

func (s *survey) fraction() float64 { return float64(s.permille.Load()) / 1000 }

func (s *survey) step() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isDone() {
		fraction, done := s.advance()
		s.permille.Store(int64(1000 * fraction))
		s.finished.Store(done)
	}
}

// A split is the catalog.Source of one labelled dataset.
type split struct {
	format       media.Format
	content      media.Content
	name         string
	home         string // the folder in or below which its media are
	files        []*catalog.File
	tree         *tree
	survey       *survey
	isUnlabelled bool

	// These may be read only once the survey is done, since it may write them.
	entries []entry
	classes *classes
	parts   part // that every record has, if only as empty lists
	recipe  codegen.Recipe

	labels func() *catalog.Labels

	mutex    sync.Mutex
	problems []*catalog.Problem
	noted    map[string]bool // the messages of the problems
	checked  int             // entries
}

// follow gives a split without annotations the features of another, as empty lists.
func (s *split) follow(model *split) {
	s.survey = &survey{advance: func() (float64, bool) {
		model.survey.step()
		if !model.survey.isDone() {
			return model.survey.fraction(), false
		}
		s.classes, s.parts = model.classes, model.parts
		return 1, true
	}}
}

func (s *split) dataset() *catalog.Dataset {
	s.labels = sync.OnceValue(s.gatherLabels)
	container := &catalog.Container{
		Open: func(d *catalog.Dataset) catalog.Source {
			d.Name = s.name
			if d.Name == "." {
				d.Name = s.prefix() + " files"
			}
			return s
		},
		Starter: func(d *catalog.Dataset, schema *catalog.Schema) string {
			return codegen.Labelled(d, schema, s.fullRecipe())
		},
	}
	var files []catalog.File
	listed := map[*catalog.File]bool{nil: true}
	for _, file := range s.files {
		if !listed[file] {
			listed[file] = true
			files = append(files, *file)
		}
	}
	return catalog.NewDataset(container, s.format, files)
}

// Step surveys, and then reads each annotation file, so that broken ones are reported before their records are seen.
func (s *split) Step() bool {
	if !s.survey.isDone() {
		s.survey.step()
		return false
	}
	s.mutex.Lock()
	next := s.checked
	s.mutex.Unlock()
	for read := 0; next < len(s.entries) && read < filesPerStep; next++ {
		if e := &s.entries[next]; e.boxFile != nil && e.annotation != nil {
			s.note(e.annotation().problems...)
			read++
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.checked = max(s.checked, next)
	return s.checked == len(s.entries)
}

// note remembers problems, each only once.
func (s *split) note(problems ...*catalog.Problem) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.noted == nil {
		s.noted = map[string]bool{}
	}
	for _, problem := range problems {
		if len(s.problems) < catalog.MaxProblems && !s.noted[problem.Error()] {
			s.noted[problem.Error()] = true
			s.problems = append(s.problems, problem)
		}
	}
}

func (s *split) Progress() catalog.Progress {
	if !s.survey.isDone() {
		return catalog.Progress{Fraction: s.survey.fraction()}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// The number of records is known now, so callers must not scale it by how many files were checked.
	return catalog.Progress{Records: int64(len(s.entries)), Fraction: 1, Done: s.checked == len(s.entries), Problems: slices.Clip(s.problems)}
}

func (s *split) Each(ctx context.Context, first, count int64, visit func(*catalog.Record) bool) error {
	for !s.survey.isDone() {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.survey.step()
	}
	for n := first; n < min(first+count, int64(len(s.entries))); n++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !visit(s.record(n)) {
			break
		}
	}
	return nil
}

func (s *split) Labels() *catalog.Labels {
	if !s.survey.isDone() {
		return nil
	}
	return s.labels()
}

func (s *split) gatherLabels() *catalog.Labels {
	labels := &catalog.Labels{Source: s.classes.source, Classes: map[string]map[int64]string{
		objectLabelKey: s.classes.names,
		imageLabelKey:  s.classes.names,
		classMaskKey:   s.classes.maskNames(),
	}}
	for _, e := range s.entries {
		if e.file != nil {
			labels.Media = append(labels.Media, *e.file)
		}
	}
	return labels
}
