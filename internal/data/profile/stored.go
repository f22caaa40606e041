package profile

import (
	"fmt"
	"maps"
	"slices"
	"sort"
)

// Stored is a profile that knows which shards its records are from, and what was wrong with them.
// It is what a profile file holds. Its records are numbered through the shards in the order of their
// names, so Stored profiles merge in any order and grouping. It is not safe for concurrent use.
type Stored struct {
	// ClassNames names the integer labels of some features.
	ClassNames map[string]map[int64]string

	profile *Profile
	runs    []*Run // in order. None is changed once it is here, since profiles share them.
}

// NewStored returns the profile of no shards. Merging it into another changes nothing.
func NewStored() *Stored {
	return &Stored{ClassNames: map[string]map[int64]string{}, profile: New(Options{Decode: true})}
}

// OfRun returns the Stored profile of one run, given the profile of its records. It keeps both.
// p is nil if the shard could not be opened.
func OfRun(run *Run, p *Profile) *Stored {
	s := NewStored()
	if p != nil {
		s.profile = p
	}
	run.Records = s.profile.records
	s.runs = []*Run{run}
	return s
}

// Summary computes the statistics. They are valid until s changes.
func (s *Stored) Summary() *Summary {
	summary := s.profile.Summary()
	summary.Shards = s.Shards()
	return summary
}

// Merge adds another profile, and does not change that one. If the two cover some of the same
// records it returns an error, and leaves s as it was.
func (s *Stored) Merge(other *Stored) error {
	// Only the runs from here on are affected, so merging shards in order takes linear time.
	kept := len(s.runs)
	if len(other.runs) > 0 {
		kept = sort.Search(len(s.runs), func(i int) bool { return compareRuns(s.runs[i], other.runs[0]) >= 0 })
	}
	kept = max(kept-1, 0)
	all := slices.Concat(s.runs[kept:], other.runs)
	slices.SortFunc(all, compareRuns)
	for i := 1; i < len(all); i++ {
		if all[i-1].clashes(all[i]) {
			return fmt.Errorf("the shard %s would be counted twice", all[i].Path)
		}
	}
	if s.profile.records+other.profile.records > maxCount {
		return fmt.Errorf("there would be more than the limit of %d records", int64(maxCount))
	}
	before := s.profile.records - recordsIn(s.runs[kept:])
	ours := placing(s.runs[kept:], before, all, before)
	theirs := placing(other.runs, 0, all, before)
	if last := s.profile.records - 1; last < 0 || ours(last) == last {
		ours = nil
	}
	s.profile.interleave(other.profile, ours, theirs)
	s.runs = append(s.runs[:kept], joinRuns(all)...)
	s.mergeClassNames(other.ClassNames)
	return nil
}

func recordsIn(runs []*Run) (records int64) {
	for _, run := range runs {
		records += run.Records
	}
	return records
}

// placing numbers the records of some runs among those of all. The records of some start at the
// number from, and those of all at to. Records before from keep their numbers.
func placing(some []*Run, from int64, all []*Run, to int64) numbering {
	starts, shifts := []int64{0}, []int64{0}
	for _, run := range all {
		if len(some) > 0 && run == some[0] {
			starts = append(starts, from)
			shifts = append(shifts, to-from)
			from += run.Records
			some = some[1:]
		}
		to += run.Records
	}
	return func(record int64) int64 {
		after, _ := slices.BinarySearch(starts, record+1)
		return record + shifts[after-1]
	}
}

// joinRuns makes one run of those that follow each other in a shard.
func joinRuns(runs []*Run) (joined []*Run) {
	for _, run := range runs {
		if last := len(joined) - 1; last >= 0 && joined[last].Path == run.Path && joined[last].To == run.From {
			joined[last] = joined[last].joined(run)
		} else {
			joined = append(joined, run)
		}
	}
	return joined
}

// mergeClassNames keeps the first in the alphabet of two names for one class, so that the order of merging does not matter.
func (s *Stored) mergeClassNames(other map[string]map[int64]string) {
	for feature, theirs := range other {
		both := maps.Clone(theirs)
		for class, name := range s.ClassNames[feature] {
			if their, isNamed := theirs[class]; !isNamed || name < their {
				both[class] = name
			}
		}
		s.ClassNames[feature] = both
	}
}
