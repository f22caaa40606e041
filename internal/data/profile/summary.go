package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Summary holds a profile's statistics. It is valid until the profile changes.
type Summary struct {
	Options
	Records int64
	// Kind is what most of the records are.
	Kind      catalog.Kind
	Features  []*Feature
	Anomalies []Anomaly
	// LeftOut is set if there were more than MaxFeatures.
	LeftOut bool
	// Repeats are the records that equal an earlier one.
	Repeats Matches
	// Shards says where the records are. It is nil unless the profile is a Stored one.
	Shards *Shards

	profile *Profile
}

// Feature holds the statistics of a feature or a feature list.
type Feature struct {
	Name   string
	IsList bool
	// Type is how it is stored, as in "int64", or "float|int64" if in several ways.
	Type string
	// Class is what it mostly holds, and Content says more, as in "picture uint8[?,?,3] as jpeg".
	Class   catalog.Class
	Content string
	// Computed is set if it is a tensor of a pipeline's elements.
	Computed bool
	// Missing counts the records that lack it or have only its name, and Empty those with a list of no values.
	Missing, Empty int64
	// Measures starts with the most informative measure.
	Measures []*Measure
}

// Measure returns the measure of an aspect, or nil.
func (f *Feature) Measure(aspect Aspect) *Measure {
	for _, m := range f.Measures {
		if m.Aspect == aspect {
			return m
		}
	}
	return nil
}

// Summary computes the statistics of the records so far.
func (p *Profile) Summary() *Summary {
	s := &Summary{Options: p.Options, Records: p.records, Kind: catalog.Example, LeftOut: p.leftOut, Repeats: p.whole.repeats(), profile: p}
	if 2*p.strays.count >= p.records {
		s.Kind = catalog.Other
	} else if p.sequences > 0 { // one without lists is also an Example
		s.Kind = catalog.SequenceExample
	}
	features := slices.Clone(p.features)
	if s.Kind != catalog.Other {
		slices.SortFunc(features, func(a, b *feature) int {
			if a.isList == b.isList {
				return cmp.Compare(a.name, b.name)
			} else if a.isList {
				return 1
			}
			return -1
		})
	}
	for _, f := range features {
		f.skipTo(p.records)
		summed := f.summary()
		s.Features, s.Anomalies = append(s.Features, summed), append(s.Anomalies, f.anomalies(summed, p.records)...)
	}
	s.Anomalies = gravestFirst(p.problemAnomalies(append(s.Anomalies, p.anomalies(s)...)))
	return s
}

// commonest returns the place of the first of the greatest counts.
func commonest(all []incidents) (most int) {
	for i := range all {
		if all[i].count > all[most].count {
			most = i
		}
	}
	return most
}

func (f *feature) summary() *Feature {
	s := &Feature{Name: f.name, IsList: f.isList, Class: catalog.Class(commonest(f.classes[:])), Missing: f.oddities[absent].count, Empty: f.empty}
	s.Computed = f.computed
	if s.Class == catalog.Scalar && f.many {
		s.Class = catalog.Series
	}
	var kinds []string
	for kind := tfrecord.BytesList; kind <= tfrecord.Int64List; kind++ {
		if f.kinds[kind].count > 0 {
			kinds = append(kinds, kind.String())
		}
	}
	if f.cellTypes != 0 {
		kinds = f.cellTypeNames()
	}
	s.Type = strings.Join(kinds, "|")
	if kinds == nil && f.dtype != tensor.Invalid {
		s.Type = f.dtype.String()
	} else if kinds == nil {
		s.Type = tfrecord.NoKind.String()
	}
	for _, aspect := range f.aspects(s.Class) {
		if d := f.distribution(aspect); d != nil {
			m := measure(aspect, d, aspect == Numbers && !f.wide)
			m.subject = f.subject(aspect)
			if s.Missing > 0 && m.subject.among == "" {
				m.subject.present = " and " + spell.Name(f.name) + " is not None"
			}
			s.Measures = append(s.Measures, m)
		}
	}
	// A measure that never varies says little and makes a useless chart, so put one that varies
	// first.
	if at := slices.IndexFunc(s.Measures, func(m *Measure) bool { return m.Distinct > 1 && m.Aspect != Length }); at > 0 && f.dtype != tensor.Invalid {
		telling := s.Measures[at]
		s.Measures = slices.Insert(slices.Delete(s.Measures, at, at+1), 0, telling)
	}
	if m := s.Measure(Strings); s.Class == catalog.Text && m != nil && m.Distinct > TopCount && (m.Top == nil || m.Top[0].Count < max(3, m.Count/1000)) {
		s.Measures[0], s.Measures[1] = s.Measures[1], m // nor does one of strings that hardly repeat
	}
	s.Content = f.content(s)
	return s
}

func (f *feature) aspects(class catalog.Class) []Aspect {
	rest := []Aspect{Steps, Length}
	switch {
	case class == catalog.Picture:
		return append([]Aspect{Width, Height, Channels, Format, Numbers, Bytes}, rest...)
	case class == catalog.Audio:
		return append([]Aspect{Seconds, Rate, Channels, Format, Numbers, Bytes}, rest...)
	case f.gauges[hotPlaces] != nil && f.gauges[hotPlaces].total == f.next-f.oddities[absent].count:
		return []Aspect{Argmax, Numbers, Length}
	case f.tensors:
		return append([]Aspect{Numbers, Shape, Format, Bytes}, rest...)
	case class == catalog.Text:
		return append([]Aspect{Strings, Bytes, Numbers}, rest...)
	case class == catalog.Binary || class == catalog.Message || f.dtype != tensor.Invalid:
		return append([]Aspect{Bytes, Shape, Strings, Numbers}, rest...)
	}
	return append([]Aspect{Numbers, Strings}, rest...)
}

var aspectGauges = map[Aspect]gauge{
	Strings: textValues, Length: lengths, Steps: stepCounts, Bytes: byteSizes, Format: formats,
	Height: heights, Width: widths, Channels: channels, Seconds: seconds, Rate: rates, Shape: shapes, Argmax: hotPlaces,
}

func (f *feature) distribution(aspect Aspect) *distribution {
	if aspect != Numbers {
		return f.gauges[aspectGauges[aspect]]
	}
	kinds := []*distribution{f.gauges[realValues], f.gauges[intValues], f.gauges[unsignedValues]}
	kinds = slices.DeleteFunc(kinds, func(d *distribution) bool { return d == nil })
	if len(kinds) <= 1 {
		return cmp.Or(kinds...)
	}
	all := &distribution{domain: reals, limit: f.limit}
	for _, d := range kinds {
		all.merge(d)
	}
	return all
}

func (f *feature) subject(aspect Aspect) subject {
	name := spell.Name(f.name)
	s := subject{each: name}
	if f.isList || f.storesSeveral() {
		s = subject{each: "v", among: spell.Values(f.name)}
	}
	switch aspect {
	case Steps:
		return subject{each: "len(steps(" + name + "))"}
	case Argmax:
		return subject{each: "int(" + name + ".argmax())"}
	case Length:
		if f.isList {
			return subject{each: "len(v)", among: "steps(" + name + ")"}
		}
		return subject{each: "len(" + spell.Values(f.name) + ")"}
	case Numbers:
		if f.tensors && (f.many || !f.array) {
			return subject{each: "v", among: "numbers(" + name + ")"}
		}
	case Strings:
	case Bytes:
		s.each = "len(raw(" + s.each + "))"
	default:
		// info() also answers for plain numbers, and for the odd record with something else.
		if texts := f.gauges[textValues]; texts != nil && s.among != "" {
			s.among = "info(" + name + ").items"
		} else if texts == nil || f.classes[commonest(f.classes[:])].count < texts.total {
			s = subject{each: "info(" + name + ")"}
		}
		if aspect == Shape {
			aspect = Type // with the dtype
		}
		s.each += "." + string(aspect)
	}
	return s
}

// storesSeveral reports whether some record has more than one stored value.
func (f *feature) storesSeveral() bool {
	d := f.gauges[lengths]
	return d != nil && (d.spilled != nil || slices.ContainsFunc(d.counts.items, func(it item[count]) bool { return it.key > 1 }))
}

func (f *feature) content(s *Feature) string {
	content := s.Class.String()
	if f.dtype == tensor.Invalid || s.Class == catalog.Text || s.Class == catalog.Binary || s.Class == catalog.Message {
		return content
	}
	content += fmt.Sprintf(" %v%v", f.dtype, f.shape)
	if m := s.Measure(Format); m != nil {
		var words []string
		for _, format := range m.Top {
			words = append(words, format.Text)
		}
		content += " as " + strings.Join(words, " or ")
	}
	if m := s.Measure(Rate); m != nil && m.Distinct == 1 {
		content += " at " + m.Top[0].Text + " Hz"
	}
	return content
}
