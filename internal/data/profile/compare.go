package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

// Comparison is how two datasets, A and B, differ.
type Comparison struct {
	A, B *Summary
	// Features starts with the most skewed.
	Features []Skew
	// Shared counts the records of B that are also in A, and SharedMedia those whose images or
	// audio are also in A.
	Shared, SharedMedia Matches
	// Apart is nil unless features such as an id would hide a copy. It counts nothing until it is given the records again.
	Apart *Apart
}

// The aspects of a Skew that are not those of a measure.
const (
	Presence Aspect = "presence"
	Type     Aspect = "type"
)

// Skew is how much a feature differs.
type Skew struct {
	Name string
	// A or B is nil if that dataset lacks the feature.
	A, B *Feature
	// Distance is the gap between the two datasets' shares, from 0 to 1: of the numbers
	// up to some point, of all the strings together, or of the records that lack the feature.
	Distance float64
	// Bound is the most by which the true distance may differ from Distance.
	Bound float64
	// Aspect is where that gap is.
	Aspect Aspect
}

// Compare returns how b differs from a.
func Compare(a, b *Summary) *Comparison {
	c := &Comparison{A: a, B: b, Shared: b.profile.whole.within(&a.profile.whole), SharedMedia: b.profile.media.within(&a.profile.media)}
	places := map[featureKey]int{}
	for i, f := range a.Features {
		places[featureKey{f.Name, f.IsList}] = i
		c.Features = append(c.Features, Skew{Name: f.Name, A: f})
	}
	for _, f := range b.Features {
		if i, ok := places[featureKey{f.Name, f.IsList}]; ok {
			c.Features[i].B = f
		} else {
			c.Features = append(c.Features, Skew{Name: f.Name, B: f})
		}
	}
	for i := range c.Features {
		c.Features[i].measure(a.Records, b.Records)
	}
	slices.SortStableFunc(c.Features, func(x, y Skew) int { return cmp.Compare(y.Distance, x.Distance) })
	c.Apart = newApart(c)
	return c
}

// HasStored reports whether a side is a stored profile, whose records cannot be read again.
func (c *Comparison) HasStored() bool { return c.A.Shards != nil || c.B.Shards != nil }

func share(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }

func (s *Skew) measure(recordsA, recordsB int64) {
	present := func(f *Feature, records int64) float64 {
		if f == nil {
			return 0
		}
		return share(records-f.Missing, records)
	}
	inA := present(s.A, recordsA)
	inB := present(s.B, recordsB)
	s.Aspect, s.Distance = Presence, math.Abs(inA-inB)
	if inA == 0 || inB == 0 {
		return
	}
	if s.A.Type != s.B.Type {
		s.Aspect, s.Distance = Type, 1
		return
	}
	for _, a := range s.A.Measures {
		b := s.B.Measure(a.Aspect)
		if b == nil {
			continue
		}
		gap := variation
		if a.Numeric {
			gap = numberGap
		} else if a.Aspect == Strings && s.A.Class != catalog.Text {
			gap = largestGap
		}
		distance, bound := gap(a, b)
		s.Bound = max(s.Bound, bound)
		if distance > s.Distance || distance == s.Distance && s.Aspect == Presence {
			s.Aspect, s.Distance = a.Aspect, distance
		}
	}
}

// numberGap is the Kolmogorov-Smirnov distance, with NaN above all numbers. Where values are
// grouped into cells, it counts only the gap that is certain, so it never reports skew that is not
// there.
func numberGap(a, b *Measure) (distance, bound float64) {
	most := 0.0
	for _, pair := range [][2]*Measure{{a, b}, {b, a}} {
		most = max(most, lead(pair[0], pair[1], func(c Cell) (float64, float64) { return c.Low, c.High }))
		distance = max(distance, lead(pair[0], pair[1], func(c Cell) (float64, float64) { return c.High, c.Low }))
	}
	return distance, most - distance
}

// lead is how far a's cumulative share gets ahead of b's. place says where a
// cell's numbers are taken to be if it is a's, and if it is b's.
func lead(a, b *Measure, place func(Cell) (inA, inB float64)) float64 {
	countA, countB, next := a.MinusInfinite, b.MinusInfinite, 0
	most := max(0, share(countA, a.Count)-share(countB, b.Count), share(b.NaNs, b.Count)-share(a.NaNs, a.Count))
	for _, cell := range a.Cells {
		x, _ := place(cell)
		for ; next < len(b.Cells); next++ {
			if _, y := place(b.Cells[next]); y > x {
				break
			}
			countB += b.Cells[next].Count
		}
		countA += cell.Count
		most = max(most, share(countA, a.Count)-share(countB, b.Count))
	}
	return most
}
