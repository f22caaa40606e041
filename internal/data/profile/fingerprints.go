package profile

import (
	"cmp"
	"math/bits"
	"slices"
)

// MaxFingerprints is how many distinct records are tracked to find duplicates. Beyond that, only a
// sample is tracked.
const MaxFingerprints = 1_000_000

// fingerprints finds duplicate records. Past its limit it keeps only the hashes whose lowest level
// bits are zero. All copies of a record are therefore kept or dropped together, and in the same way
// in every profile.
type fingerprints struct {
	limit int
	level int
	seen  table[sighting]
}

type sighting struct {
	count         int64
	first, second int64 // records
}

func (f *fingerprints) sampled(hash uint64) bool { return bits.TrailingZeros64(hash) >= f.level }

// Sampling is how far a profile has thinned its fingerprints.
type Sampling struct{ Whole, Media int }

// Sampling returns how far p has thinned its fingerprints, for use by a part that will be merged
// into p.
func (p *Profile) Sampling() Sampling { return Sampling{p.whole.level, p.media.level} }

// Distinct returns how many different records are in the sample so far, which decides the profile's memory.
func (p *Profile) Distinct() int { return len(p.whole.seen.items) }

// SampleAs makes a new profile skip the fingerprints that merging would drop anyway.
func (p *Profile) SampleAs(s Sampling) { p.whole.level, p.media.level = s.Whole, s.Media }

// add takes sightings in any order.
func (f *fingerprints) add(hash uint64, next sighting) {
	if !f.sampled(hash) {
		return
	}
	// Growing by steps would leave several times the table behind, and WebAssembly never gives memory back.
	if items := f.seen.items; len(items) == cap(items) && len(items) > f.limit/8 {
		f.seen.items = slices.Grow(items, f.limit+1-len(items))
	}
	s := f.seen.at(hash)
	switch {
	case s.count == 0:
		s.first, s.second = next.first, next.second
	case next.first < s.first:
		s.first, s.second = next.first, s.first
		if next.count > 1 {
			s.second = min(s.second, next.second)
		}
	case s.count == 1 || next.first < s.second:
		s.second = next.first
	}
	for s.count += next.count; len(f.seen.items) > f.limit; {
		f.raise(f.level + 1)
	}
}

// addRun takes the hashes of consecutive records.
func (f *fingerprints) addRun(first int64, hashes []uint64) {
	f.seen.warm(hashes)
	for i, hash := range hashes {
		f.add(hash, sighting{count: 1, first: first + int64(i)})
	}
}

func (f *fingerprints) raise(level int) {
	f.level = level
	f.seen.keep(func(it *item[sighting]) bool { return f.sampled(it.key) })
}

func (f *fingerprints) shrink(limit int) {
	f.limit = limit
	for len(f.seen.items) > limit {
		f.raise(f.level + 1)
	}
}

func (f *fingerprints) merge(other *fingerprints, number numbering) {
	if other.level > f.level {
		f.raise(other.level)
	}
	for _, it := range other.seen.items {
		f.add(it.key, sighting{it.value.count, number(it.value.first), number(it.value.second)})
	}
}

// Matches are records that equal other records.
type Matches struct {
	// Count is exact if OneIn is 1. Otherwise it covers a sample of one in OneIn distinct records,
	// and so is a lower bound.
	Count, OneIn int64
	// Pairs holds the first few matches: the record that is matched, and then the one that is
	// counted.
	Pairs [][2]int64
}

func (m *Matches) add(count, other, record int64) {
	m.Count += count
	if len(m.Pairs) == Listed && record > m.Pairs[Listed-1][1] {
		return
	}
	m.Pairs = append(m.Pairs, [2]int64{other, record})
	slices.SortFunc(m.Pairs, func(a, b [2]int64) int { return cmp.Compare(a[1], b[1]) })
	m.Pairs = m.Pairs[:min(len(m.Pairs), Listed)]
}

// repeats returns the records that equal an earlier one.
func (f *fingerprints) repeats() Matches {
	m := Matches{OneIn: 1 << f.level}
	for i := range f.seen.items {
		if s := &f.seen.items[i].value; s.count > 1 {
			m.add(s.count-1, s.first, s.second)
		}
	}
	return m
}

// within returns the records that other has too.
func (f *fingerprints) within(other *fingerprints) Matches {
	m := Matches{OneIn: 1 << max(f.level, other.level)}
	for _, it := range f.seen.items {
		if twin := other.seen.find(it.key); twin != nil {
			m.add(it.value.count, twin.first, it.value.first)
		}
	}
	return m
}
