package profile

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// leastLimit is the lowest limit on values or fingerprints that a file may state.
const leastLimit = 100

// check makes a profile that was read from a file ready for use. It refuses counts that no records
// could have given, since all that is computed from them relies on their being consistent.
func (p *Profile) check() error {
	switch {
	case min(p.exactValues, p.whole.limit, p.media.limit) < leastLimit:
		return errors.New("its limits are too low")
	case len(p.byKey) != len(p.features):
		return errors.New("it lists a feature twice")
	case p.sequences > p.records:
		return errors.New("it has more SequenceExamples than records")
	case !p.whole.check(p.records, p.records) || !p.media.check(p.records, p.records):
		return errors.New("its fingerprints do not fit its records")
	}
	for _, in := range p.allIncidents() {
		if len(in.first) == 0 || in.count > p.records || !slices.IsSorted(in.first) || in.first[len(in.first)-1] >= p.records {
			return errors.New("it lists records that it does not have")
		}
	}
	for _, f := range p.features {
		if !f.check(p.records, p.limit()) {
			return fmt.Errorf("the counts of the feature %.80q contradict each other", f.name)
		}
	}
	return nil
}

func (f *feature) check(records int64, limit int) bool {
	f.limit = limit
	if stored := f.boxes; stored != nil {
		f.boxes = boxesOf(f.featureKey)
		if f.boxes == nil {
			return false
		}
		f.boxes.faults = stored.faults
	}
	for _, w := range f.witnesses {
		if slices.ContainsFunc(w.values, func(value witness) bool { return value.count == 0 }) {
			return false
		}
	}
	for _, d := range f.gauges {
		if d != nil && !d.check(limit) {
			return false
		}
	}
	hasSizes := (f.gauges[textValues] == nil) == (f.gauges[byteSizes] == nil)
	return hasSizes && max(f.since, f.decodedAt) < records && f.next <= records && f.empty <= records && f.oddities[absent].count <= f.next
}

func (d *distribution) check(limit int) bool {
	d.limit = limit
	left := d.total
	for _, it := range d.counts.items {
		left -= it.value.n
		if it.value.n == 0 || left < 0 || d.domain == reals && it.key != realKey(math.Float64frombits(it.key)) {
			return false
		}
	}
	switch {
	case d.total == 0 || d.slack > d.total || !d.counts.rebuild(limit):
		return false
	case d.spilled == nil:
		return left == 0 && d.slack == 0
	case d.domain == hashes:
		return d.spilled.check(limit, 0, left)
	}
	return d.spilled.check(limit, left, 0)
}

// check is given how many numbers and how many strings the sketch must stand for.
func (s *sketch) check(limit int, numbers, strings int64) bool {
	s.cells.limit = limit
	s.sample.limit = sampleLimit(limit)
	if !isFinite(s.min) || !isFinite(s.max) || s.min > s.max || s.finite+s.nans+s.above+s.below != numbers {
		return false
	}
	left := s.finite - s.zeros
	for _, it := range s.cells.counts.items {
		left -= it.value
		if it.value == 0 || left < 0 || it.key < ordered(s.min)>>s.cells.shift || it.key > ordered(s.max)>>s.cells.shift {
			return false
		}
	}
	const maxRegister = 65 - registerBits
	return left == 0 && slices.Max(s.distinct[:]) <= maxRegister && s.cells.counts.rebuild(limit) && s.sample.check(strings, 1)
}

// check is given how many sightings there can be, and the number that their records must lie below.
func (f *fingerprints) check(sightings, records int64) bool {
	for _, it := range f.seen.items {
		sightings -= it.value.count
		if it.value.count == 0 || sightings < 0 || max(it.value.first, it.value.second) >= records || !f.sampled(it.key) {
			return false
		}
	}
	return f.seen.rebuild(f.limit)
}

// rebuild gives a table that has only its items an index. It fails if there are too many, or if a key repeats.
func (t *table[V]) rebuild(limit int) bool {
	items := t.items
	if len(items) > limit {
		return false
	}
	t.items = items[:0] // Each item is written back to where it was read.
	for _, it := range items {
		*t.at(it.key) = it.value
	}
	return len(t.items) == len(items)
}
