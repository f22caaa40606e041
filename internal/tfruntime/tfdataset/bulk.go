package tfdataset

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Tuned pipelines often start by batching records as they are read. In a strict
// pass nothing looks at the individual records, so the code in this file
// batches them without an allocation for each.

// arenaSize is how many bytes of small records share an allocation.
const arenaSize = 32 << 10

// maxRun is how many records are read between two looks at the budget.
const maxRun = 256

// lending returns an opener for TFRecord files that reuses one Element, so each
// element is valid only until the next is read.
func lending(compression tfrecord.Compression) opener {
	var arena strings.Builder
	text := tensor.Text("")
	value := &text.Strings()[0]
	lent := ready(element.Of(text))
	return func(_ *Pass, _ string, file graph.File) (func() (*Element, error), error) {
		r := &tfRecords{file: file, reader: readerOf(file, compression)}
		return func() (*Element, error) {
			if err := r.next(); err != nil {
				return nil, err
			}
			if arena.Cap()-arena.Len() < len(r.last) {
				arena.Reset()
				arena.Grow(max(len(r.last), arenaSize))
			}
			start := arena.Len()
			arena.Write(r.last)
			*value = arena.String()[start:]
			return lent, nil
		}, nil
	}
}

// A span is a run of records of one file.
type span struct {
	from         *source
	first, count int
}

// bulkBatch makes one batch from an iterator that reuses its Element. It keeps
// each record's string and position.
func bulkBatch(p *Pass, next Iterator, size int, dropRemainder bool) *Element {
	records := make([]string, 0, min(size, 1<<12))
	from := new(source)
	for len(records) < size {
		e := next()
		if e == nil {
			break
		}
		records = append(records, e.value.Tensor.Strings()[0])
		if n := len(from.spans); n > 0 && from.spans[n-1].from == e.source && from.spans[n-1].first+from.spans[n-1].count == e.record {
			from.spans[n-1].count++
		} else {
			from.spans = append(from.spans, span{e.source, e.record, 1})
		}
		if e.source != nil && e.source.more != nil {
			had := len(records)
			records = readOn(e.source.more, records, min(size, had+maxRun))
			from.spans[len(from.spans)-1].count += len(records) - had
			p.Spend(len(records) - had)
		}
	}
	if len(records) == 0 || dropRemainder && len(records) < size {
		return nil
	}
	return fromRecord(element.Of(tensor.Vector(records...)), from, 0)
}

// readOn adds records until there are so many, or until more has none.
func readOn(more func() *Element, records []string, size int) []string {
	for len(records) < size {
		e := more()
		if e == nil {
			break
		}
		records = append(records, e.value.Tensor.Strings()[0])
	}
	return records
}

// parents returns e.Parents. A bulk batch creates its parents only here, when
// they are first needed, such as to report a failure.
func (e *Element) parents() []*Element {
	if e.source != nil && e.source.spans != nil {
		for _, s := range e.source.spans {
			for i := range s.count {
				e.Parents = append(e.Parents, fromRecord(e.value.Row(len(e.Parents)), s.from, s.first+i))
			}
		}
		e.source = nil
	}
	return e.Parents
}
