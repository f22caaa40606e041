package profile

import (
	"cmp"
	"slices"
)

// Listed is how many records an anomaly names.
const Listed = 10

// incidents counts records, and remembers the first of them.
type incidents struct {
	count int64
	first []int64
	last  int64
	note  string // about the first
}

// add takes records in ascending order, each any number of times.
func (in *incidents) add(record int64) {
	if in.count > 0 && record == in.last {
		return
	}
	if in.count < Listed {
		in.first = append(in.first, record)
	}
	in.count, in.last = in.count+1, record
}

func (in *incidents) addRange(from, to int64) {
	for record := from; record < to && len(in.first) < Listed; record++ {
		in.first = append(in.first, record)
	}
	in.count, in.last = in.count+to-from, to-1
}

func (in *incidents) addError(record int64, err error) {
	if in.count == 0 {
		in.note = err.Error()
	}
	in.add(record)
}

// merge adds the incidents of other records, which may lie before, among or after these.
func (in *incidents) merge(other *incidents, number numbering) {
	if other.count == 0 {
		return
	}
	in.count += other.count
	start := number(other.first[0])
	if len(in.first) == 0 || start < in.first[0] {
		in.note = other.note
	}
	if len(in.first) == Listed && start > in.first[Listed-1] {
		return
	}
	for _, record := range other.first {
		in.first = append(in.first, number(record))
	}
	slices.Sort(in.first)
	in.first = in.first[:min(len(in.first), Listed)]
}

// witnesses remembers the first records in which each of the first few distinct values appears.
// Whichever value turns out to be the usual one, the first records that differ from it are then
// known.
type witnesses struct {
	values []witness // in the order of their first records, which all differ
	// several has the records that brought more than one new value. They differ from any usual value.
	several incidents
}

type witness struct {
	key uint64
	incidents
}

func (w *witnesses) find(key uint64) *incidents {
	for i := range w.values {
		if w.values[i].key == key {
			return &w.values[i].incidents
		}
	}
	return nil
}

// add notes a record that has a value, and reports whether more records with that value would
// change nothing.
func (w *witnesses) add(key uint64, record int64) (enough bool) {
	in := w.find(key)
	switch count := len(w.values); {
	case in != nil && len(in.first) == Listed:
		return true
	case in != nil:
		in.add(record)
	case count > 0 && w.values[count-1].first[0] == record:
		w.several.add(record)
	case count > Listed:
		return true
	default:
		w.values = append(w.values, witness{key: key})
		w.values[count].add(record)
	}
	return false
}

func (w *witnesses) merge(other *witnesses, number numbering) {
	w.several.merge(&other.several, number)
	for _, theirs := range other.values {
		if w.find(theirs.key) == nil {
			w.values = append(w.values, witness{key: theirs.key})
		}
		w.find(theirs.key).merge(&theirs.incidents, number)
	}
	slices.SortFunc(w.values, func(a, b witness) int { return cmp.Compare(a.first[0], b.first[0]) })
	w.values = w.values[:min(len(w.values), Listed+1)]
}

// besides returns the first records with a value other than usual.
func (w *witnesses) besides(usual uint64) []int64 {
	records := slices.Clone(w.several.first)
	for _, value := range w.values {
		if value.key != usual {
			records = append(records, value.first...)
		}
	}
	slices.Sort(records)
	records = slices.Compact(records)
	return records[:min(len(records), Listed)]
}
