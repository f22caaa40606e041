package profile

import (
	"fmt"
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// This is the layout of version 1 of the stored file. It includes the order of the gauges, kinds,
// classes, oddities and box faults, and the hashes of strings and records. A change to any of them
// needs a new version, and code that still reads this one.

const (
	maxRank  = 254
	maxLevel = 48
)

// Pack serializes the profile for MergePacked in another instance of the same program. Use a Stored
// profile for a file.
func (p *Profile) Pack() []byte {
	c := &codec{}
	p.code(c)
	return c.data
}

// MergePacked is Merge for what Pack has returned.
func (p *Profile) MergePacked(packed []byte) {
	next, c := New(Options{}), &codec{data: packed, reading: true}
	next.code(c)
	if c.err != nil {
		panic(fmt.Sprintf("profile: Pack did not write this: %v", c.err))
	}
	p.Merge(next)
}

// code leaves the tables that it reads without an index. Such a profile can be merged into
// another, and needs check for anything else.
func (p *Profile) code(c *codec) {
	c.counts(&p.records, &p.sequences)
	c.flags(&p.Decode, &p.leftOut)
	upTo(c, &p.exactValues, maxExactValues)
	p.strays.code(c)
	for _, f := range []*fingerprints{&p.whole, &p.media} {
		upTo(c, &f.limit, MaxFingerprints)
		f.code(c)
	}
	list(c, &p.features, MaxFeatures, func(f **feature) {
		required(c, f, (*feature).code)
		if c.reading {
			p.byKey[(*f).featureKey] = *f
		}
	})
}

func (f *feature) code(c *codec) {
	text(c, &f.name)
	c.flags(&f.isList, &f.many, &f.array, &f.computed, &f.wide, &f.tensors, &f.shape.Ranked)
	c.counts(&f.since, &f.next, &f.empty, &f.decodedAt)
	upTo(c, &f.dtype, int64(tensor.Variant))
	upTo(c, &f.cellTypes, math.MaxUint16)
	list(c, &f.shape.Dims, maxRank, func(size *int) { orNone(c, size) })
	for _, all := range [][]incidents{f.kinds[:], f.classes[:], f.oddities[:]} {
		codeAll(c, all)
	}
	for g := range f.gauges {
		optional(c, &f.gauges[g], func(d *distribution, c *codec) {
			d.domain = gaugeDomains[g]
			d.code(c)
		})
	}
	for i := range f.witnesses {
		f.witnesses[i].several.code(c)
		list(c, &f.witnesses[i].values, Listed+1, func(w *witness) {
			c.word(&w.key)
			w.code(c)
		})
	}
	optional(c, &f.boxes, func(b *boxes, c *codec) { codeAll(c, b.faults[:]) })
}

func codeAll(c *codec, all []incidents) {
	for i := range all {
		all[i].code(c)
	}
}

func (in *incidents) code(c *codec) {
	c.counts(&in.count)
	if in.count > 0 {
		list(c, &in.first, Listed, func(record *int64) { c.counts(record) })
		text(c, &in.note)
	}
}

func (f *fingerprints) code(c *codec) {
	upTo(c, &f.level, maxLevel)
	list(c, &f.seen.items, MaxFingerprints, func(it *item[sighting]) {
		c.word(&it.key)
		c.counts(&it.value.count, &it.value.first)
		if it.value.count > 1 {
			c.counts(&it.value.second)
		}
	})
}

func (d *distribution) code(c *codec) {
	c.counts(&d.total, &d.slack)
	list(c, &d.counts.items, maxExactValues, func(it *item[count]) {
		c.word(&it.key)
		c.counts(&it.value.n)
		if d.domain == hashes {
			d.codeText(c, &it.value)
		}
	})
	optional(c, &d.spilled, (*sketch).code)
}

func (d *distribution) codeText(c *codec, value *count) {
	upTo(c, &value.size, math.MaxInt32)
	if !c.reading {
		c.bytes(d.text(*value))
		return
	}
	start := c.bytes(nil)
	if len(start) != int(min(value.size, keptText)) {
		c.fail(fmt.Errorf("it keeps %d bytes of a string of %d", len(start), value.size))
	}
	value.at = int32(len(d.texts))
	d.texts = append(d.texts, start...)
}

func (s *sketch) code(c *codec) {
	c.counts(&s.finite, &s.zeros, &s.nans, &s.above, &s.below)
	c.reals(&s.min, &s.max, &s.origin, &s.offset, &s.squares)
	upTo(c, &s.cells.shift, 64)
	list(c, &s.cells.counts.items, maxExactValues, func(it *item[int64]) {
		c.word(&it.key)
		c.counts(&it.value)
	})
	s.sample.code(c)
	if ranks := c.bytes(s.distinct[:]); len(ranks) == len(s.distinct) {
		copy(s.distinct[:], ranks)
	} else {
		c.fail(fmt.Errorf("it has %d registers for a distinct count", len(ranks)))
	}
}
