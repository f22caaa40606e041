package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Anomaly is something odd about some records.
type Anomaly struct {
	// Kind is one of anomalyKinds.
	Kind string
	// Feature is empty if it is about whole records.
	Feature string
	// Message is a sentence whose subject is the feature's name, as in "is missing in 3 records".
	Message string
	Count   int64
	// Records holds the first affected records, at most Listed of them.
	Records []int64
	// Twins holds, for each of Records, the earlier record of which it is the first duplicate.
	Twins []int64
	// Where is a filter that finds all the affected records, if there is one.
	Where string
}

// anomalyKinds lists the kinds of anomaly, the most serious first.
var anomalyKinds = []string{
	"not-example", "bad-annotation", "no-file", "type", "undecodable", "refused", "content",
	"boxes-uneven", "boxes-miscounted", "boxes-reversed", "boxes-out-of-range", "exif-rotation", "no-annotation",
	"unnamed-class", "stated-size", "not-finite", "channels", "rate", "length", "shape", "missing", "format", "boxes-in-pixels", "duplicate", "duplicate-media",
}

func gravestFirst(all []Anomaly) []Anomaly {
	slices.SortStableFunc(all, func(a, b Anomaly) int { return slices.Index(anomalyKinds, a.Kind) - slices.Index(anomalyKinds, b.Kind) })
	return all
}

// isRare reports whether odd records out of total are few enough to be a mistake rather than the
// nature of the data.
func isRare(odd, total int64) bool { return odd > 0 && (10*odd <= total || odd == 1 && total >= 3) }

func (in *incidents) anomaly(kind, feature, what, where string) Anomaly {
	message := what + " in " + humanize.Counted(in.count, "record")
	if in.note != "" {
		message += "; the first: " + in.note
	}
	return Anomaly{Kind: kind, Feature: feature, Message: message, Count: in.count, Records: slices.Clone(in.first), Where: where}
}

func (f *feature) anomalies(s *Feature, records int64) (all []Anomaly) {
	add := func(in *incidents, kind, what, where string) {
		if in.count > 0 {
			all = append(all, in.anomaly(kind, f.name, what, where))
		}
	}
	name := spell.Name(f.name)
	usual := tfrecord.BytesList + tfrecord.Kind(commonest(f.kinds[tfrecord.BytesList:]))
	for kind := tfrecord.BytesList; kind <= tfrecord.Int64List; kind++ {
		if kind != usual {
			add(&f.kinds[kind], "type", fmt.Sprintf("is %v, not %v,", kind, usual), fmt.Sprintf("%q in kinds(%s)", kind, name))
		}
	}
	// Raw bytes can look like text or a message by chance, so only media and text features are
	// checked for records with a different kind of content.
	if s.Class == catalog.Picture || s.Class == catalog.Audio || s.Class == catalog.Text {
		for class := range catalog.Class(classCount) {
			isNumbers := class == catalog.Scalar || class == catalog.Series || class == catalog.Matrix
			if class != s.Class && (!isNumbers || s.Class != catalog.Text) {
				add(&f.classes[class], "content", fmt.Sprintf("holds no %v, but %s,", s.Class, classNoun(class)), fmt.Sprintf("info(%s).content == %q", name, class))
			}
		}
	}
	add(&f.oddities[undecodable], "undecodable", "cannot be decoded", "any(v.error for v in info("+name+").items)")
	add(&f.oddities[refused], "refused", "would be refused by TensorFlow's decoder", "any(v.refusal for v in info("+name+").items)")
	if stated := sizeFeatures(f.featureKey); stated != nil {
		add(&f.oddities[misstated], "stated-size", fmt.Sprintf("has another size than %s and %s state", stated[0], stated[1]),
			fmt.Sprintf("info(%s).height and len(numbers(%s)) == len(numbers(%s)) == 1 and (info(%[1]s).height, info(%[1]s).width) != (%[2]s, %[3]s)",
				name, spell.Name(stated[0]), spell.Name(stated[1])))
	}
	if m := s.Measure(Numbers); m != nil {
		add(&f.oddities[notFinite], "not-finite", "is NaN or infinite", m.Where(func(x string) string { return "not math.isfinite(" + x + ")" })+m.subject.present)
	}
	if isRare(s.Missing, records) {
		add(&f.oddities[absent], "missing", "is missing", name+" is None")
	}
	for _, m := range s.Measures {
		if anomaly, ok := f.oddOnesOut(s, m); ok {
			all = append(all, anomaly)
		}
	}
	if f.boxes != nil {
		all = append(all, f.boxes.anomalies()...)
	}
	return all
}

func classNoun(class catalog.Class) string {
	switch class {
	case catalog.Text:
		return "text or an empty string"
	case catalog.Binary:
		return "other bytes"
	case catalog.Audio:
		return "audio"
	}
	return "a " + class.String()
}

// oddOnesOut finds the records whose value differs from the usual one. It works only for measures
// that remember example records (see witnesses).
func (f *feature) oddOnesOut(s *Feature, m *Measure) (_ Anomaly, ok bool) {
	g := aspectGauges[m.Aspect]
	if g < lengths || g == lengths && f.computed && f.gauges[shapes] != nil || !m.Exact || m.Distinct < 2 {
		return Anomaly{}, false
	}
	if g == lengths && (strings.HasPrefix(f.name, "image/object/") || f.name == "image/caption") { // Images are meant to differ in these.
		return Anomaly{}, false
	}
	usual := m.Top[0]
	odd := m.Count - usual.Count
	if g != channels && g != rates && !isRare(odd, m.Count) {
		return Anomaly{}, false
	}
	var others []string
	for _, value := range m.Top[1:min(len(m.Top), 4)] {
		others = append(others, value.Text)
	}
	noun := "record"
	found := strings.Join(others, " or ")
	if m.Distinct > 4 {
		found = strings.Join(others, ", ") + ", …"
	}
	if g == lengths && f.isList {
		noun = "step"
	} else if g != lengths && m.subject.among != "" {
		noun = "value"
	}
	what := fmt.Sprintf("has %s %s, not %s,", m.Aspect, found, usual.Text)
	switch {
	case g == channels && s.Class == catalog.Picture && found == "1":
		what = "is grey among colour"
	case g == channels:
		what = fmt.Sprintf("has %s channels, not %s,", found, usual.Text)
	case g == rates:
		what = fmt.Sprintf("is sampled at %s Hz, not %s,", found, usual.Text)
	}
	literal := usual.Text
	if !m.Numeric {
		literal = spell.Literal(literal)
	}
	where := m.Where(func(x string) string {
		if g == lengths {
			return x + " != " + literal
		}
		return x + " and " + x + " != " + literal // a damaged value has no such statistic
	})
	return Anomaly{
		Kind: string(m.Aspect), Feature: f.name, Message: what + " in " + humanize.Counted(odd, noun),
		Count: odd, Records: f.witnesses[g-lengths].besides(usual.key), Where: where,
	}, true
}

// anomalies returns the anomalies that concern whole records rather than one feature.
func (p *Profile) anomalies(s *Summary) (all []Anomaly) {
	if s.Kind != catalog.Other && p.strays.count > 0 {
		all = append(all, p.strays.anomaly("not-example", "", "There is no Example", catalog.RecordField+" is not None"))
	}
	if s.Repeats.Count > 0 {
		all = append(all, s.Repeats.anomaly("duplicate", "An earlier record is repeated", selection.Likeness{}))
	}
	if media := p.media.repeats(); media.Count*media.OneIn > s.Repeats.Count*s.Repeats.OneIn {
		all = append(all, media.anomaly("duplicate-media", "An earlier record's pictures or sounds are repeated", selection.Likeness{Media: true}))
	}
	return all
}

func (m Matches) anomaly(kind, what string, like selection.Likeness) Anomaly {
	a := Anomaly{Kind: kind, Message: what + " in " + m.String(), Count: m.Count, Where: spell.Repeated(like)}
	for _, pair := range m.Pairs {
		a.Twins = append(a.Twins, pair[0])
		a.Records = append(a.Records, pair[1])
	}
	return a
}

// String counts the records, and says if that is of a sample.
func (m Matches) String() string {
	counted := humanize.Counted(m.Count, "record")
	switch {
	case m.OneIn == 1:
		return counted
	case m.Count == 0:
		return fmt.Sprintf("no record of a sample of 1 in %d", m.OneIn)
	}
	return fmt.Sprintf("at least %s (about %s, from a sample of 1 in %d)", counted, humanize.Grouped(m.Count*m.OneIn), m.OneIn)
}
