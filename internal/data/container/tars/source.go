package tars

import (
	"context"
	"errors"
	"io"
	"sync"
	"unique"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/webdataset"
)

// One step of the scan passes this many bytes. Each entry counts as its size plus entryCost.
const (
	stepSize  = 1 << 20
	entryCost = 2 << 10
)

// source gives the samples of some shards. A scan finds where they lie; reading follows behind it.
type source struct {
	files []catalog.File
	bytes int64

	mutex    sync.Mutex // never held while the context is polled
	opened   int        // how many files the scan has reached
	scanning *shard     // nil between two files
	finished int64      // bytes of the files that are done
	pending  *sample    // it may get more files
	samples  []*sample
	problems []*catalog.Problem
	lastRead *shard
}

type shard struct {
	catalog.File
	tar      *archive.TarReader
	budget   *archive.Budget
	samples  int64
	problems int
}

func (s *source) done() bool { return s.scanning == nil && s.opened == len(s.files) }

func (s *source) Step() bool {
	_, done := s.scanTo(catalog.All)
	return done
}

// scanTo scans for one step, or until count samples are known.
func (s *source) scanTo(count int64) (known []*sample, done bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for work := int64(0); work < stepSize && int64(len(s.samples)) < count && !s.done(); {
		work += s.scanEntry() + entryCost
	}
	return s.samples, s.done()
}

// scanEntry takes in the next entry, and returns its size.
func (s *source) scanEntry() int64 {
	if s.scanning == nil {
		file := s.files[s.opened]
		s.opened++
		s.scanning = &shard{File: file, tar: archive.OpenTar(file, file.Size), budget: archive.NewBudget(file.Size)}
	}
	entry, err := s.scanning.tar.Next(s.scanning.budget)
	key, field, isPart := webdataset.SplitName(entry.Path)
	if errors.Is(err, io.EOF) {
		s.endShard()
		return 0
	}
	if err != nil {
		s.fail(err, isPart && s.pending != nil && s.pending.key == key)
		return 0
	}
	if isPart && entry.IsFile() {
		s.addPart(key, part{unique.Make(field).Value(), entry.Offset, entry.Size})
	}
	return entry.Size
}

// fail notes a problem of the tar. cutsSample is set if the pending sample has lost a file to it.
func (s *source) fail(err error, cutsSample bool) {
	problem := catalog.NewProblem(s.scanning.Path, err)
	if cutsSample {
		problem.Cause += ", with the rest of its sample"
		s.pending = nil
	}
	s.note(problem)
	if !problem.IsDamage() {
		s.endShard()
	}
}

func (s *source) note(problem *catalog.Problem) {
	s.scanning.problems++
	if s.scanning.problems <= catalog.ListedPlaces || !problem.IsDamage() {
		s.problems = append(s.problems, problem)
	}
}

func (s *source) addPart(key string, p part) {
	if s.pending != nil && s.pending.key != key {
		s.endSample()
	}
	if s.pending != nil && s.pending.has(p.field) {
		err := webdataset.Format.Damaged(p.offset, "the sample %s has a second file %s, which starts another record here; the webdataset library refuses it", key, p.field)
		s.note(catalog.NewProblem(s.scanning.Path, err))
		s.endSample()
	}
	if s.pending == nil {
		s.pending = &sample{shard: s.scanning, key: key}
	}
	s.pending.parts = append(s.pending.parts, p)
}

func (s *source) endSample() {
	ended := s.pending
	s.pending = nil
	if ended == nil {
		return
	}
	ended.number = s.scanning.samples
	s.scanning.samples++
	if err := ended.checkSize(); err != nil {
		s.note(catalog.NewProblem(s.scanning.Path, err))
		return
	}
	s.samples = append(s.samples, ended)
}

func (s *source) endShard() {
	s.endSample()
	s.scanning.tar.Rest()
	s.finished += s.scanning.Size
	s.scanning = nil
}

func (s *source) Progress() catalog.Progress {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p := catalog.Progress{Records: int64(len(s.samples)), Fraction: 1, Done: s.done(), Problems: s.problems}
	if !p.Done {
		read := s.finished
		if s.scanning != nil {
			read += s.scanning.tar.Reached()
		}
		p.Fraction = float64(read) / float64(max(s.bytes, 1))
	}
	return p
}

func (s *source) Each(ctx context.Context, first, count int64, visit func(*catalog.Record) bool) error {
	for n := first; n < first+count; {
		if err := ctx.Err(); err != nil {
			return err
		}
		known, done := s.scanTo(n + 1)
		if n >= int64(len(known)) && done {
			break
		}
		if n >= int64(len(known)) {
			continue
		}
		s.moveTo(known[n].shard)
		record, err := known[n].record(n)
		if err != nil || !visit(record) {
			return err
		}
		n++
	}
	return nil
}

// moveTo frees the buffers of the shard that was read last, since a dataset may have thousands.
func (s *source) moveTo(next *shard) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.lastRead != nil && s.lastRead != next && s.lastRead != s.scanning {
		s.lastRead.tar.Rest()
	}
	s.lastRead = next
}
