package tables

import (
	"fmt"
	"sort"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/delimited"
	"github.com/tensorloupe/tensorloupe/internal/format/jsonl"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

const (
	// sampleSize is how much of a file's start decides its dialect and the types of its columns.
	sampleSize = 1 << 20
	// blockSize is how much is parsed at once, unless a row is longer.
	blockSize = 256 << 10
)

// textShard reads a CSV or JSON Lines file. A scan cuts it into blocks, which are parsed again when they are needed.
type textShard struct {
	path    string
	format  media.Format
	content *content
	parser  table.Parser
	report  func(*catalog.Problem)

	blocks []block
	next   block // where the scan goes on
	done   bool
	// shortRows counts the rows that lack cells, the first of which is on firstShort.
	shortRows, firstShort int64

	// latest is the batch of the block that was parsed last, whose number is latestBlock.
	latest      *table.Batch
	latestBlock int
}

type block struct {
	offset, line, row int64
	size              int
}

func openText(file catalog.File, format media.Format, sampled int, report func(*catalog.Problem)) (shard, error) {
	content, err := openContent(file)
	if err != nil {
		return nil, err
	}
	sample, isWhole, err := readSample(content, sampled)
	if err != nil {
		return nil, err
	}
	s := &textShard{path: file.Path, format: format, content: content, report: report, latest: &table.Batch{}, latestBlock: -1}
	if format == media.JSONLines {
		s.parser = jsonl.New(sample, isWhole)
	} else {
		s.parser, err = delimited.New(sample, isWhole, expectedSeparator(file.Path))
		if err != nil {
			return nil, err
		}
	}
	offset, line := s.parser.Start()
	s.next = block{offset: int64(offset), line: line}
	return s, nil
}

// readSample returns at least size bytes of the start, and more if that has too few lines to judge by.
func readSample(c *content, size int) (sample []byte, isWhole bool, err error) {
	const fewLines = 8
	for ; ; size *= 4 {
		sample, isWhole, err = c.read(0, size)
		if err != nil && catalog.NewProblem("", err).IsDamage() {
			return sample, false, nil // The scan reports it, after the rows before it.
		}
		ends := 0
		for i := 0; i < len(sample) && ends < fewLines; i++ {
			if sample[i] == '\n' || sample[i] == '\r' {
				ends++
			}
		}
		if err != nil || isWhole || ends == fewLines || size >= table.MaxLine {
			return sample, isWhole, err
		}
	}
}

func expectedSeparator(name string) byte {
	switch extension(name) {
	case ".tsv", ".tab":
		return '\t'
	case ".psv":
		return '|'
	}
	return ','
}

func (s *textShard) columns() []*table.Column { return s.parser.Columns() }

func (s *textShard) follow(first shard) bool {
	earlier := first.(*textShard)
	if rows, ok := s.parser.(*delimited.Parser); ok {
		return rows.Follow(earlier.parser.(*delimited.Parser))
	}
	if !shareKeys(s.columns(), earlier.columns()) {
		return false
	}
	s.parser = earlier.parser
	return true
}

func (s *textShard) notes() []string {
	notes := s.parser.Notes()
	if s.shortRows > 0 {
		notes = append(notes[:len(notes):len(notes)], fmt.Sprintf("Cells are lacking at the end of %s, and are read as missing. The first is on line %d.",
			humanize.Counted(s.shortRows, "row"), s.firstShort))
	}
	return notes
}

func (s *textShard) known() (rows int64, fraction float64, done bool) {
	return s.next.row, s.content.fraction(s.next.offset), s.done
}

func (s *textShard) fault(line int64, kind, cause string) {
	s.report(&catalog.Problem{Path: s.path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: kind, Cause: fmt.Sprintf("line %d %s", line, cause)})
}

// scan parses the next block.
func (s *textShard) scan() error {
	for size := blockSize; ; size *= 4 {
		data, isLast, err := s.content.read(s.next.offset, size)
		var damage *catalog.Problem
		if err != nil {
			damage = catalog.NewProblem(s.path, err)
			if !damage.IsDamage() {
				return damage
			}
		}
		w := &table.Window{Data: data, Line: s.next.line, IsLast: isLast}
		batch := s.latest.Like()
		s.parser.Parse(w, batch)
		used := len(data) - len(w.Data)
		s.addBlock(w, batch, used)
		switch {
		case damage != nil:
			s.fault(w.Line, damage.Kind, "and what follows cannot be read: "+damage.Cause)
		case isLast:
		case used > 0:
			return nil
		case size < table.MaxLine:
			continue
		default:
			s.fault(w.Line, catalog.OverLimit, fmt.Sprintf("is longer than the limit of %d MiB; nothing from there on is read", table.MaxLine>>20))
		}
		s.done = true
		return nil
	}
}

func (s *textShard) addBlock(w *table.Window, batch *table.Batch, size int) {
	for _, fault := range w.Faults {
		s.fault(fault.Line, "damaged", fault.Cause)
	}
	if s.shortRows == 0 && len(w.Short) > 0 {
		s.firstShort = w.Short[0]
	}
	s.shortRows += int64(len(w.Short))
	s.next.size = size
	if batch.Len() > 0 {
		s.latest, s.latestBlock = batch, len(s.blocks)
		s.blocks = append(s.blocks, s.next)
	}
	s.next = block{offset: s.next.offset + int64(size), line: w.Line, row: s.next.row + int64(batch.Len())}
}

func (s *textShard) read(row, _ int64) (batch *table.Batch, first int64, err error) {
	at := sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].row > row }) - 1
	b := s.blocks[at]
	if at != s.latestBlock {
		data, _, err := s.content.read(b.offset, b.size)
		if len(data) < b.size && err != nil {
			return nil, 0, err
		}
		batch = s.latest.Like()
		s.parser.Parse(&table.Window{Data: data, Line: b.line, IsLast: true}, batch)
		s.latest, s.latestBlock = batch, at
	}
	if row-b.row >= int64(s.latest.Len()) {
		return nil, 0, errChanged
	}
	return s.latest, b.row, nil
}

func (s *textShard) rest() {
	s.latest, s.latestBlock = &table.Batch{}, -1
	if s.content.gzip != nil {
		s.content.gzip.Rest()
	}
}
