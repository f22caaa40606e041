package profile

import (
	"math"
	"math/bits"
	"slices"
)

// sketch sums up values that are no longer counted one by one.
type sketch struct {
	moments
	cells    cells
	distinct registers
	// sample has some of the strings, chosen by their hashes, with all of their counts.
	sample fingerprints
}

func newSketch(limit int) *sketch {
	return &sketch{cells: cells{limit: limit}, sample: fingerprints{limit: sampleLimit(limit)}}
}

// sampleLimit returns how many strings to sample, given how many values are counted exactly.
func sampleLimit(limit int) int { return max(limit/5, 50) }

func (s *sketch) clone() *sketch {
	twin := *s
	twin.cells.counts.items, twin.cells.counts.slots = slices.Clone(s.cells.counts.items), slices.Clone(s.cells.counts.slots)
	twin.sample.seen.items, twin.sample.seen.slots = slices.Clone(s.sample.seen.items), slices.Clone(s.sample.seen.slots)
	return &twin
}

func (s *sketch) add(x float64, n int64) {
	s.moments.add(x, n)
	if isFinite(x) && x != 0 {
		s.cells.add(ordered(x)>>s.cells.shift, n)
	}
}

func (s *sketch) merge(other *sketch) {
	s.moments.merge(other.moments)
	s.cells.merge(&other.cells)
	s.sample.merge(&other.sample, unchanged)
	for i, rank := range &other.distinct {
		s.distinct[i] = max(s.distinct[i], rank)
	}
}

func isFinite(x float64) bool { return x-x == 0 }

// moments are exact apart from rounding. All fields except the counts cover only the finite values.
type moments struct {
	finite, zeros, nans, above, below int64 // the last two are infinite
	min, max                          float64
	// The mean is kept as an offset from origin, one of the values, so that large ones lose no digits.
	origin, offset float64
	squares        float64 // of the distances from the mean
}

func (m *moments) add(x float64, n int64) {
	switch {
	case math.IsNaN(x):
		m.nans += n
	case math.IsInf(x, 1):
		m.above += n
	case math.IsInf(x, -1):
		m.below += n
	default:
		if x == 0 {
			m.zeros += n
		}
		m.addFinite(&moments{finite: n, min: x, max: x, origin: x})
	}
}

func (m *moments) merge(other moments) {
	m.zeros = m.zeros + other.zeros
	m.nans = m.nans + other.nans
	m.above = m.above + other.above
	m.below = m.below + other.below
	if other.finite > 0 {
		m.addFinite(&other)
	}
}

// addFinite is Chan's pairwise update.
func (m *moments) addFinite(other *moments) {
	if m.finite == 0 {
		m.min, m.max, m.origin = other.min, other.max, other.origin
	}
	gap := (other.origin - m.origin) + other.offset - m.offset
	step := gap * (float64(other.finite) / float64(m.finite+other.finite))
	m.offset += step
	m.squares += other.squares + float64(m.finite)*gap*step
	m.finite += other.finite
	if other.min < m.min {
		m.min = other.min
	}
	if other.max > m.max {
		m.max = other.max
	}
}

// cells counts nonzero numbers by their leading bits, keeping as many bits as the limit on cells
// allows. The result does not depend on the order of the numbers, and it adapts to timestamps and
// latitudes as well as to values that span many powers of ten.
type cells struct {
	limit  int
	shift  uint // how many bits are dropped
	counts table[int64]
}

// ordered maps floats to integers in the same order.
func ordered(x float64) uint64 {
	b := math.Float64bits(x)
	return b ^ (uint64(int64(b)>>63) | 1<<63)
}

func unordered(key uint64) float64 {
	return math.Float64frombits(key ^ (uint64(int64(^key)>>63) | 1<<63))
}

func (c *cells) add(key uint64, n int64) {
	*c.counts.at(key) += n
	if len(c.counts.items) > c.limit {
		c.shrink(c.limit)
	}
}

func (c *cells) shrink(limit int) {
	c.limit = limit
	if len(c.counts.items) > limit {
		c.coarsen(c.bitsOver(limit))
	}
}

// bitsOver returns the fewest bits to drop so that at most limit cells remain. For whole numbers
// that can be dozens of bits.
func (c *cells) bitsOver(limit int) (by uint) {
	keys := make([]uint64, len(c.counts.items))
	for i, it := range c.counts.items {
		keys[i] = it.key
	}
	slices.Sort(keys)
	var joined [65]int // the neighbours that become one once so many bits are dropped
	for i := 1; i < len(keys); i++ {
		joined[bits.Len64(keys[i]^keys[i-1])]++
	}
	for left := len(keys); left > limit; left -= joined[by] {
		by++
	}
	return by
}

// coarsen rebuilds the table in place: it never writes ahead of where it reads.
func (c *cells) coarsen(by uint) {
	old := c.counts.items
	c.shift, c.counts.items = c.shift+by, old[:0]
	clear(c.counts.slots)
	for _, it := range old {
		*c.counts.at(it.key >> by) += it.value
	}
}

func (c *cells) merge(other *cells) {
	if other.shift > c.shift {
		c.coarsen(other.shift - c.shift)
	}
	for _, it := range other.counts.items {
		c.add(it.key>>(c.shift-other.shift), it.value)
	}
}

// list returns the cells of m's finite values, in order.
func (c *cells) list(m *moments, whole bool) []Cell {
	list := make([]Cell, 0, len(c.counts.items)+1)
	for _, it := range c.counts.items {
		low := unordered(it.key << c.shift)
		high := unordered((it.key+1)<<c.shift - 1)
		// The outermost cells may end among the NaNs.
		if !(low > m.min) {
			low = m.min
		}
		if !(high < m.max) {
			high = m.max
		}
		if whole {
			low, high = math.Ceil(low), math.Floor(high)
		}
		list = append(list, Cell{low, high, it.value})
	}
	if m.zeros > 0 {
		list = append(list, Cell{Count: m.zeros})
	}
	slices.SortFunc(list, compareCells)
	return list
}

const registerBits = 14

// DistinctError is three standard errors of an estimated distinct count, as a share of it.
const DistinctError = 0.025

// registers is a HyperLogLog.
type registers [1 << registerBits]uint8

func (r *registers) add(hash uint64) {
	rank := uint8(bits.LeadingZeros64(hash<<registerBits|1<<(registerBits-1)) + 1)
	r[hash>>(64-registerBits)] = max(r[hash>>(64-registerBits)], rank)
}

// estimate is Ertl's estimator, which has no range of bias. Its term for hashes that run out of bits is left out.
func (r *registers) estimate() float64 {
	const m = 1 << registerBits
	var ranks [66 - registerBits]int
	ranks[0] = m
	for _, rank := range r {
		if rank > 0 { // most are 0 in a small dataset, and each count would wait for the last
			ranks[rank]++
		}
	}
	for _, count := range ranks[1:] {
		ranks[0] -= count
	}
	sum := 0.0
	for rank := len(ranks) - 1; rank > 0; rank-- {
		sum = (sum + float64(ranks[rank])) / 2
	}
	empty := float64(ranks[0]) / m
	for term, weight := empty, 1.0; term > 1e-20 && term < 1; weight *= 2 {
		term *= term
		empty += term * weight
	}
	return m * m / (2 * math.Ln2) / (sum + m*empty)
}
