package tfdataset

import (
	"errors"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Element is what an iterator yields. Steps that only select or reorder pass
// their input's elements on as they are.
type Element struct {
	From    *Dataset   // the step that made it
	Index   int        // its position among those that the step made
	Parents []*Element // what it was made from
	// Tests holds the results of the filter predicates that the element passed.
	// It is set only if Pass.Watching is.
	Tests []*Element

	value   element.Value
	compute func(e *Element) element.Value // nil once value is set
	rejoin  func(e *Element) element.Value // what compute was, if it only joins the values of the parents
	call    *call                          // if a user function made it
	inner   *Element                       // the same element in a dataset that a user function returned
	// cachedAs is the element that a cache holds, if that is this element or an
	// earlier version of it.
	cachedAs *Element
	source   *source
	record   int
}

// source is where elements without a parent come from.
type source struct {
	file   string   // empty for rows of values in the script
	opened []string // if set, the element came from these whole files rather than from a record
	spans  []span   // if set, the element came from these records
	held   bool     // the rows stay in memory between epochs
	// more is set while a file is open that is read with no other. It reads the next record, past all the iterators
	// in between. After nil, those give the failure or the end.
	more func() *Element
}

func ready(v element.Value, parents ...*Element) *Element {
	return &Element{value: v, Parents: parents}
}

func fromRecord(v element.Value, from *source, record int) *Element {
	return &Element{value: v, source: from, record: record}
}

// Value computes the element if that has not happened yet.
func (e *Element) Value() element.Value {
	if e.compute != nil {
		defer e.blame()
		if e.call == nil && e.inner == nil && e.Parents != nil {
			e.rejoin = e.compute
		}
		e.value, e.compute = e.compute(e), nil
	}
	return e.value
}

// blame must be deferred. It adds to a failure the step and the data on which
// it happened.
func (e *Element) blame() {
	failure := recover()
	if failure == nil {
		return
	}
	var step Step
	if e.From != nil {
		step = e.From.Step
	}
	failure = graph.Locate(failure, step.Operation, step.Site)
	if err, ok := failure.(*graph.Error); ok && err.Origins == nil {
		var mismatch *element.Mismatch
		if errors.As(err, &mismatch) && mismatch.Other < len(e.Parents) {
			err.Origins = append(e.Parents[mismatch.First].Origins(), e.Parents[mismatch.Other].Origins()...)
		} else {
			err.Origins = e.culprit(err).Origins()
		}
	}
	panic(failure)
}

// culprit returns the element to blame for a failure. That is a single row of
// the batch that e came from, if the failure names one, and otherwise e.
func (e *Element) culprit(failure error) *Element {
	bad, ok := errors.AsType[*element.BadRow](failure)
	if !ok {
		return e
	}
	return e.MakerOfRow(bad.Row, bad.Rows)
}

// MakerOfRow returns the element that became one of the rows of the batch that e came from, or e if there is no such batch.
func (e *Element) MakerOfRow(row, rows int) *Element {
	batch := e
	for len(batch.parents()) == 1 {
		batch = batch.Parents[0]
	}
	if len(batch.Parents) != rows {
		return e
	}
	return batch.Parents[row]
}

// maxOrigins limits the list of origins of an element that is made from many
// records.
const maxOrigins = 64

// Origins lists the files and records that the element was made from. Rows of
// values in the script are listed only where no file is involved, and a file
// only where none of its records is.
func (e *Element) Origins() []finding.Origin {
	var origins []finding.Origin
	e.collect(&origins, map[*Element]bool{})
	inFile := slices.DeleteFunc(slices.Clone(origins), func(o finding.Origin) bool {
		return o.File == "" || o.Record == finding.WholeFile && slices.ContainsFunc(origins, func(other finding.Origin) bool {
			return other.File == o.File && other != o
		})
	})
	if len(inFile) > 0 {
		return inFile
	}
	return origins
}

func (e *Element) collect(origins *[]finding.Origin, seen map[*Element]bool) {
	if seen[e] || len(*origins) >= maxOrigins {
		return
	}
	seen[e] = true
	add := func(o finding.Origin) {
		if !slices.Contains(*origins, o) {
			*origins = append(*origins, o)
		}
	}
	for _, parent := range e.parents() {
		parent.collect(origins, seen)
	}
	if e.inner != nil {
		e.inner.collect(origins, seen)
	}
	var opened []string
	switch {
	case e.call != nil:
		opened = e.call.env.Opened
	case e.source == nil:
	case e.source.opened != nil:
		opened = e.source.opened
	default:
		add(finding.Origin{File: e.source.file, Record: e.record})
	}
	for _, file := range opened {
		add(finding.Origin{File: file, Record: finding.WholeFile})
	}
}

func values(elements []*Element) []element.Value {
	all := make([]element.Value, len(elements))
	for i, e := range elements {
		all[i] = e.Value()
	}
	return all
}
