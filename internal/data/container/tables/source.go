package tables

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/delimited"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// maxAwake is how many shards keep their buffers: one each for a scan, a pass and the records in view.
const maxAwake = 3

var errChanged = errors.New("the file has changed since it was opened")

// A shard is one open file of a table.
type shard interface {
	columns() []*table.Column
	// follow reports whether the shard has the columns of the table's first. If so, it reads its cells as that does.
	follow(first shard) bool
	notes() []string
	// known returns how many rows have been found, and in what part of the file.
	known() (rows int64, fraction float64, done bool)
	// scan finds more rows. Damage is reported, and is no error.
	scan() error
	// read returns a batch that has a known row, and the number of the batch's first row. count is how many are wanted.
	read(row, count int64) (batch *table.Batch, first int64, err error)
	// rest frees what only makes the next read quicker.
	rest()
}

func openShard(file catalog.File, format media.Format, sampled int, report func(*catalog.Problem)) (shard, error) {
	if format == media.Parquet {
		return openParquet(file, report)
	}
	return openText(file, format, sampled, report)
}

// source gives the rows of some files in a row. It opens each when the scan reaches it.
type source struct {
	format media.Format
	files  []catalog.File
	bytes  int64

	mu       sync.Mutex // never held while the context is polled
	reached  int        // how many files have been opened, or given up on
	finished int64      // the bytes of those files
	shards   []placed
	awake    []shard
	problems []*catalog.Problem
	unlisted int64
	// stalled is why the scan cannot go on for now, such as a failed download. The next read tries again.
	stalled *catalog.Problem
}

// placed is a shard that has columns, with its place in the dataset.
type placed struct {
	shard
	file  catalog.File
	first int64
}

func (s *source) report(problem *catalog.Problem) {
	if len(s.problems) == catalog.MaxProblems {
		s.unlisted++
		return
	}
	s.problems = append(s.problems, problem)
}

// known returns how many rows have been found, and how many bytes of the last shard are yet to be scanned.
func (s *source) known() (rows int64, unscanned float64, lastIsDone bool) {
	if len(s.shards) == 0 {
		return 0, 0, true
	}
	last := s.shards[len(s.shards)-1]
	rows, fraction, done := last.known()
	if done {
		fraction = 1
	}
	return last.first + rows, (1 - fraction) * float64(last.file.Size), done
}

// advance scans a little, and reports whether there was anything left to scan.
func (s *source) advance() bool {
	rows, _, lastIsDone := s.known()
	s.stalled = nil
	switch {
	case !lastIsDone:
		last := s.shards[len(s.shards)-1]
		s.wake(last.shard)
		if err := last.scan(); err != nil {
			s.stalled = catalog.NewProblem(last.file.Path, err)
		}
	case s.reached < len(s.files):
		s.openNext(rows)
	default:
		return false
	}
	return s.stalled == nil
}

func (s *source) openNext(first int64) {
	file := s.files[s.reached]
	opened, err := openShard(file, s.format, sampleSize, s.report)
	switch {
	case err != nil && catalog.NewProblem(file.Path, err).Kind == catalog.Unreadable:
		s.stalled = catalog.NewProblem(file.Path, err)
		return
	case err != nil:
		s.report(catalog.NewProblem(file.Path, err))
	case len(s.shards) > 0 && len(s.shards[0].columns()) == 0 && first == 0:
		s.shards = []placed{{opened, file, first}} // An empty file sets no example.
	case len(s.shards) > 0 && len(opened.columns()) > 0 && !opened.follow(s.shards[0].shard):
		cause := fmt.Sprintf("it is left out, since its columns (%s) are not named or written like those of %s (%s)",
			listNames(opened.columns()), s.shards[0].file.Path, listNames(s.shards[0].columns()))
		s.report(&catalog.Problem{Path: file.Path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: catalog.WrongFormat, Cause: cause})
	default:
		s.shards = append(s.shards, placed{opened, file, first})
	}
	s.reached++
	s.finished += file.Size
}

func listNames(columns []*table.Column) string {
	const listed = 8
	var names []string
	for _, column := range columns[:min(len(columns), listed)] {
		names = append(names, column.Name)
	}
	if len(columns) > listed {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// wake notes that a shard is in use, and rests the one that has been idle longest.
func (s *source) wake(used shard) {
	s.awake = append(slices.DeleteFunc(s.awake, func(other shard) bool { return other == used }), used)
	if len(s.awake) > maxAwake {
		s.awake[0].rest()
		s.awake = slices.Delete(s.awake, 0, 1)
	}
}

func (s *source) Step() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.advance()
}

func (s *source) Progress() catalog.Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	rows, unscanned, lastIsDone := s.known()
	p := catalog.Progress{Records: rows, Fraction: 1, Done: lastIsDone && s.reached == len(s.files), Problems: slices.Clip(s.problems)}
	if !p.Done {
		p.Fraction = (float64(s.finished) - unscanned) / float64(max(s.bytes, 1))
	}
	if s.unlisted > 0 {
		more := *s.problems[len(s.problems)-1]
		more.Offset, more.Cause = catalog.Nowhere, "and "+humanize.Counted(s.unlisted, "more problem")+", here or in later files"
		p.Problems = append(p.Problems, &more)
	}
	if s.stalled != nil {
		p.Done, p.Stalled = true, true
		p.Problems = append(p.Problems, s.stalled)
	}
	return p
}

func (s *source) Each(ctx context.Context, first, count int64, visit func(*catalog.Record) bool) error {
	return catalog.EachRow(ctx, s, first, count, visit)
}

func (s *source) Rows(ctx context.Context, first, count int64) (catalog.Rows, error) {
	for {
		if err := ctx.Err(); err != nil {
			return catalog.Rows{}, err
		}
		rows, settled, err := s.tryRows(first, count)
		if settled {
			return rows, err
		}
	}
}

// tryRows reads the rows if the first is known, and otherwise scans a little.
func (s *source) tryRows(first, count int64) (_ catalog.Rows, settled bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, _, _ := s.known(); first >= known {
		settled = !s.advance()
		if s.stalled != nil {
			err = s.stalled
		}
		return catalog.Rows{}, settled, err
	}
	in := s.shards[sort.Search(len(s.shards), func(i int) bool { return s.shards[i].first > first })-1]
	s.wake(in.shard)
	batch, start, err := in.read(first-in.first, count)
	if err != nil {
		return catalog.Rows{}, true, catalog.NewProblem(in.file.Path, err)
	}
	from := first - in.first - start
	to := from + min(count, int64(batch.Len())-from)
	return catalog.Rows{Batch: batch, From: int(from), To: int(to), Path: in.file.Path, Index: in.first + start, InFile: start}, true, nil
}

func (s *source) Table() catalog.Table {
	const maxNotes = 20
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.shards) == 0 {
		if s.stalled != nil || !s.advance() {
			return catalog.Table{Compression: "none"}
		}
	}
	t := catalog.Table{Columns: slices.Clone(s.shards[0].columns()), Compression: "none"}
	if text, ok := s.shards[0].shard.(*textShard); ok && text.content.gzip != nil {
		t.Compression = "gzip"
	}
	for _, in := range s.shards {
		for _, note := range in.notes() {
			if len(s.files) > 1 {
				note = in.file.Path + ": " + note
			}
			t.Notes = append(t.Notes, note)
		}
	}
	t.Notes = t.Notes[:min(len(t.Notes), maxNotes)]
	return t
}

// reading returns what starter code must know to read the files as the source does.
func (s *source) reading() codegen.TableReading {
	r := codegen.TableReading{Columns: s.Table().Columns}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, problem := range s.problems {
		r.IsDamaged = true
		if !slices.ContainsFunc(s.shards, func(in placed) bool { return in.file.Path == problem.Path }) {
			r.LeftOut = append(r.LeftOut, problem.Path)
		}
	}
	r.IsWhole = s.reached == len(s.files)
	for i, in := range s.shards {
		if file, ok := in.shard.(parquetShard); ok {
			r.RowBytes = max(r.RowBytes, file.RowBytes())
			r.Declared = append(r.Declared, file.columns()...)
			if file.Damage != nil {
				r.LeftOut = append(r.LeftOut, in.file.Path)
			}
		}
		if text, ok := in.shard.(*textShard); ok {
			r.IsGzipped = r.IsGzipped || text.content.gzip != nil
			r.IsUTF16 = r.IsUTF16 || text.content.isUTF16
			r.HasShortRows = r.HasShortRows || text.shortRows > 0
			if rows, ok := text.parser.(*delimited.Parser); ok && i == 0 {
				r.Dialect = rows.Dialect()
			}
		}
	}
	return r
}
