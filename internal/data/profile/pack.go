package profile

import (
	"encoding/binary"
	"math"
)

// Pack serializes what is needed to merge the profile in another instance of the same program. The
// format is not meant to be stored.
func (p *Profile) Pack() []byte {
	c := &codec{}
	p.code(c)
	return c.data
}

// MergePacked is Merge for what Pack has returned.
func (p *Profile) MergePacked(packed []byte) {
	next := &Profile{}
	next.code(&codec{data: packed, reading: true})
	p.Merge(next)
}

// A codec either writes the fields that are passed to it, or reads them back in the same order, so
// each type has to list its fields only once.
type codec struct {
	data    []byte
	reading bool
}

func whole[T ~int | ~int32 | ~int64 | ~uint | ~uint8](c *codec, x *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*x))
		return
	}
	value, size := binary.Uvarint(c.data)
	*x, c.data = T(value), c.data[size:]
}

func (c *codec) counts(all ...*int64) {
	for _, n := range all {
		whole(c, n)
	}
}

func (c *codec) word(x *uint64) {
	if c.reading {
		*x, c.data = binary.LittleEndian.Uint64(c.data), c.data[8:]
	} else {
		c.data = binary.LittleEndian.AppendUint64(c.data, *x)
	}
}

func (c *codec) reals(all ...*float64) {
	for _, x := range all {
		bits := math.Float64bits(*x)
		c.word(&bits)
		*x = math.Float64frombits(bits)
	}
}

// flag writes or reads a boolean and returns it, so that the caller knows whether optional fields
// follow.
func (c *codec) flag(set bool) bool {
	var bit uint8
	if set {
		bit = 1
	}
	whole(c, &bit)
	return bit == 1
}

func (c *codec) bytes(data []byte) []byte {
	size := len(data)
	whole(c, &size)
	if c.reading {
		data, c.data = c.data[:size:size], c.data[size:]
	} else {
		c.data = append(c.data, data...)
	}
	return data
}

func list[T any](c *codec, items *[]T, code func(*T)) {
	size := len(*items)
	whole(c, &size)
	if c.reading && size > 0 {
		*items = make([]T, size)
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

func optional[T any](c *codec, value **T, code func(*T, *codec)) {
	if !c.flag(*value != nil) {
		return
	}
	if c.reading {
		*value = new(T)
	}
	code(*value, c)
}

func (p *Profile) code(c *codec) {
	c.counts(&p.records, &p.sequences)
	p.leftOut = c.flag(p.leftOut)
	p.strays.code(c)
	p.whole.code(c)
	p.media.code(c)
	list(c, &p.features, func(f **feature) { optional(c, f, (*feature).code) })
}

func (f *feature) code(c *codec) {
	f.name = string(c.bytes([]byte(f.name)))
	for _, set := range []*bool{&f.isList, &f.many, &f.array, &f.wide, &f.tensors, &f.shape.Ranked} {
		*set = c.flag(*set)
	}
	c.counts(&f.next, &f.empty)
	whole(c, &f.dtype)
	whole(c, &f.cellTypes)
	list(c, &f.shape.Dims, func(size *int) { whole(c, size) })
	for _, all := range [][]incidents{f.kinds[:], f.classes[:], f.oddities[:]} {
		codeAll(c, all)
	}
	for g := range f.gauges {
		optional(c, &f.gauges[g], (*distribution).code)
	}
	for i := range f.witnesses {
		list(c, &f.witnesses[i].keys, c.word)
		list(c, &f.witnesses[i].records, func(in *incidents) { in.code(c) })
	}
	optional(c, &f.boxes, func(b *boxes, c *codec) { codeAll(c, b.faults[:]) })
}

func codeAll(c *codec, all []incidents) {
	for i := range all {
		all[i].code(c)
	}
}

func (in *incidents) code(c *codec) {
	whole(c, &in.count)
	if in.count > 0 {
		whole(c, &in.last)
		list(c, &in.first, func(record *int64) { whole(c, record) })
		in.note = string(c.bytes([]byte(in.note)))
	}
}

func (f *fingerprints) code(c *codec) {
	whole(c, &f.level)
	list(c, &f.seen.items, func(it *item[sighting]) {
		c.word(&it.key)
		c.counts(&it.value.count, &it.value.first, &it.value.second)
	})
}

func (d *distribution) code(c *codec) {
	whole(c, &d.domain)
	c.counts(&d.total, &d.slack)
	d.texts = c.bytes(d.texts)
	list(c, &d.counts.items, func(it *item[count]) {
		c.word(&it.key)
		whole(c, &it.value.n)
		if d.domain == hashes {
			whole(c, &it.value.at)
			whole(c, &it.value.size)
		}
	})
	optional(c, &d.spilled, (*sketch).code)
}

func (s *sketch) code(c *codec) {
	c.counts(&s.finite, &s.zeros, &s.nans, &s.above, &s.below)
	c.reals(&s.min, &s.max, &s.origin, &s.offset, &s.squares)
	whole(c, &s.cells.shift)
	list(c, &s.cells.counts.items, func(it *item[int64]) {
		c.word(&it.key)
		whole(c, &it.value)
	})
	s.sample.code(c)
	copy(s.distinct[:], c.bytes(s.distinct[:]))
}
