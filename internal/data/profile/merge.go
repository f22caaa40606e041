package profile

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// A numbering gives the records of a part their numbers in a larger whole. It keeps their order.
type numbering func(record int64) int64

func unchanged(record int64) int64 { return record }

// Merge adds next, the profile of the records that follow p's. It does not change next.
func (p *Profile) Merge(next *Profile) {
	offset := p.records
	p.interleave(next, nil, func(record int64) int64 { return record + offset })
}

// interleave adds the profile of other records. ours and theirs number the records of the two
// among those of both. ours is nil if p's records keep their numbers.
func (p *Profile) interleave(other *Profile, ours, theirs numbering) {
	p.exactValues = min(p.exactValues, other.exactValues)
	p.whole.shrink(min(p.whole.limit, other.whole.limit))
	p.media.shrink(min(p.media.limit, other.media.limit))
	known := slices.Clone(p.features)
	for _, f := range other.features {
		p.feature(f.featureKey)
	}
	for _, f := range p.features {
		f.skipTo(p.records)
		if f.limit > p.limit() {
			f.shrink(p.limit())
		}
	}
	if ours != nil {
		p.renumber(known, ours)
	}
	p.orderFeatures(known, other.features, theirs)
	for _, f := range p.features {
		var trailing incidents // the records of other after its last one with the feature
		from := int64(0)
		if same := other.byKey[f.featureKey]; same != nil {
			f.merge(same, theirs)
			from = min(same.next, other.records)
		}
		trailing.addRange(from, other.records)
		f.oddities[absent].merge(&trailing, theirs)
		f.next = p.records + other.records
	}
	p.strays.merge(&other.strays, theirs)
	p.whole.merge(&other.whole, theirs)
	p.media.merge(&other.media, theirs)
	p.records += other.records
	p.sequences += other.sequences
	p.leftOut = p.leftOut || other.leftOut
	p.Decode = p.Decode && other.Decode
}

// orderFeatures puts p's features in the order in which the records of both profiles first name them.
func (p *Profile) orderFeatures(ours, theirs []*feature, number numbering) {
	placed := make(map[*feature]bool, len(p.features))
	p.features = p.features[:0]
	for len(ours)+len(theirs) > 0 {
		var f *feature
		var since int64
		if len(theirs) == 0 || len(ours) > 0 && ours[0].since < number(theirs[0].since) {
			f, since = ours[0], ours[0].since
			ours = ours[1:]
		} else {
			f, since = p.byKey[theirs[0].featureKey], number(theirs[0].since)
			theirs = theirs[1:]
		}
		if f != nil && !placed[f] {
			placed[f] = true
			f.since = since
			p.features = append(p.features, f)
		}
	}
}

// renumber changes every record number that p holds. known are the features that its records name.
func (p *Profile) renumber(known []*feature, number numbering) {
	for _, f := range known {
		f.since = number(f.since)
		f.decodedAt = number(f.decodedAt)
	}
	for _, in := range p.allIncidents() {
		for i, record := range in.first {
			in.first[i] = number(record)
		}
	}
	for _, items := range [][]item[sighting]{p.whole.seen.items, p.media.seen.items} {
		for i := range items {
			s := &items[i].value
			s.first = number(s.first)
			if s.count > 1 {
				s.second = number(s.second)
			}
		}
	}
}

// allIncidents returns every list of records that is not empty.
func (p *Profile) allIncidents() (all []*incidents) {
	add := func(in *incidents) {
		if in.count > 0 {
			all = append(all, in)
		}
	}
	add(&p.strays)
	for _, f := range p.features {
		for _, group := range f.incidentGroups() {
			for i := range group {
				add(&group[i])
			}
		}
		for g := range f.witnesses {
			w := &f.witnesses[g]
			add(&w.several)
			for i := range w.values {
				add(&w.values[i].incidents)
			}
		}
	}
	return all
}

func (f *feature) incidentGroups() [4][]incidents {
	groups := [4][]incidents{f.kinds[:], f.classes[:], f.oddities[:]}
	if f.boxes != nil {
		groups[3] = f.boxes.faults[:]
	}
	return groups
}

// merge takes in the same feature of other records.
func (f *feature) merge(other *feature, number numbering) {
	theirs := other.incidentGroups()
	for g, group := range f.incidentGroups() {
		for i := range theirs[g][:min(len(group), len(theirs[g]))] {
			group[i].merge(&theirs[g][i], number)
		}
	}
	for g, d := range other.gauges {
		if d != nil {
			f.gauge(gauge(g)).merge(d)
		}
	}
	for i := range f.witnesses {
		f.witnesses[i].merge(&other.witnesses[i], number)
	}
	f.empty += other.empty
	f.many = f.many || other.many
	f.array = f.array || other.array
	f.computed = f.computed || other.computed
	f.wide = f.wide || other.wide
	f.cellTypes |= other.cellTypes
	f.tensors = f.tensors || other.tensors
	if other.dtype != tensor.Invalid {
		f.agree(other.dtype, other.shape, number(other.decodedAt))
	}
}
