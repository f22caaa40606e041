package profile

import (
	"math"
	"slices"

	"github.com/dgryski/go-farm"

	"github.com/tensorloupe/tensorloupe/internal/data/flat"
)

// keptText is how many bytes of a string are kept for display.
const keptText = 80

// A domain says what the keys of a distribution are.
type domain uint8

const (
	integers domain = iota // their bits
	unsigned               // the values of a uint64
	reals                  // the bits of a float64
	hashes                 // of strings
)

// distribution counts values. When it has too many distinct values, it subtracts the median count
// from every count, as in the Misra-Gries algorithm, and moves what it subtracted into a sketch.
// Every value is therefore counted exactly once, either in counts or in the sketch.
type distribution struct {
	domain domain
	limit  int
	total  int64
	counts table[count]
	texts  []byte
	// slack is the most by which any count may be too low.
	slack   int64
	spilled *sketch // nil while the counts are exact
	scratch []int64
	waiting []uint64 // for settle
}

type count struct {
	n int64
	// The start of a string is texts[at:], and size is its full length.
	at, size int32
}

func hashOf(data []byte) uint64 {
	if len(data) >= 8 {
		return farm.Fingerprint64(data)
	}
	return mix(flat.Word(data) | 1<<(8*len(data)))
}

// realKey gives all NaNs one key, and both zeros another.
func realKey(x float64) uint64 {
	switch {
	case x == 0:
		return 0
	case math.IsNaN(x):
		x = math.NaN()
	}
	return math.Float64bits(x)
}

func (d *distribution) number(key uint64) float64 {
	switch d.domain {
	case integers:
		return float64(int64(key))
	case unsigned:
		return float64(key)
	default:
		return math.Float64frombits(key)
	}
}

func (d *distribution) text(c count) []byte { return d.texts[c.at:][:min(c.size, keptText)] }

func (d *distribution) add(key uint64, n int64) {
	d.total += n
	d.counts.at(key).n += n
	if len(d.counts.items) > d.limit {
		d.thin()
	}
}

// addSoon queues a value, to be counted no later than the next settle. With many features, no table
// stays in the processor's cache from one record to the next, and a batch of look-ups waits for
// memory only once.
func (d *distribution) addSoon(key uint64) {
	const run = 32
	d.waiting = append(d.waiting, key)
	if len(d.waiting) == run {
		d.settle()
	}
}

func (d *distribution) settle() {
	d.counts.warm(d.waiting)
	for _, key := range d.waiting {
		d.add(key, 1)
	}
	d.waiting = d.waiting[:0]
}

// addText counts a string n times. start is the beginning of the string, and size its full length.
func (d *distribution) addText(key uint64, start []byte, size int, n int64) {
	d.total += n
	c := d.counts.at(key)
	if c.n == 0 {
		c.at, c.size = int32(len(d.texts)), int32(size)
		d.texts = append(d.texts, start[:min(len(start), keptText)]...)
	}
	c.n += n
	if len(d.counts.items) > d.limit {
		d.thin()
	}
}

// thin drops at least half of the values from the counts.
func (d *distribution) thin() {
	if d.spilled == nil {
		d.spilled = newSketch(d.limit)
		if d.domain != hashes {
			d.spilled.cells.counts.reserve(d.limit + 1)
		}
	}
	d.scratch = d.scratch[:0]
	for i := range d.counts.items {
		d.scratch = append(d.scratch, d.counts.items[i].value.n)
	}
	slices.Sort(d.scratch)
	median, end := d.scratch[len(d.scratch)/2], 0
	d.slack += median
	d.counts.keep(func(it *item[count]) bool {
		d.spill(d.spilled, it.key, min(it.value.n, median))
		it.value.n -= median
		if it.value.n > 0 {
			size := copy(d.texts[end:], d.text(it.value))
			it.value.at, end = int32(end), end+size
		}
		return it.value.n > 0
	})
	d.texts = d.texts[:end]
}

func (d *distribution) spill(into *sketch, key uint64, n int64) {
	if d.domain == hashes {
		into.sample.add(key, sighting{count: n})
	} else {
		x := d.number(key)
		into.add(x, n)
		// An integer is the same value as the float that equals it.
		if d.domain != reals && math.Abs(x) < 1<<53 {
			key = realKey(x)
		}
	}
	into.distinct.add(mix(key + golden))
}

// shrink lowers the limit.
func (d *distribution) shrink(limit int) {
	for d.limit = limit; len(d.counts.items) > limit; {
		d.thin()
	}
	if d.spilled != nil {
		d.spilled.cells.shrink(limit)
		d.spilled.sample.shrink(sampleLimit(limit))
	}
}

// merge takes in another distribution: of the same domain, or of integers among reals.
func (d *distribution) merge(other *distribution) {
	total := d.total + other.total
	for _, it := range other.counts.items {
		if other.domain != d.domain {
			it.key = realKey(other.number(it.key))
		}
		d.addText(it.key, other.text(it.value), int(it.value.size), it.value.n)
	}
	d.total, d.slack = total, d.slack+other.slack
	if other.spilled != nil {
		if d.spilled == nil {
			d.spilled = newSketch(d.limit)
		}
		d.spilled.merge(other.spilled)
	}
}
