package profile

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
)

// An Aspect is the property of a feature that a measure describes. Its value is the name used in
// JSON output.
type Aspect string

// The aspects.
const (
	Numbers  Aspect = "numbers"
	Strings  Aspect = "strings"
	Length   Aspect = "length" // values in a record, or in a step
	Steps    Aspect = "steps"
	Bytes    Aspect = "bytes" // of each string
	Format   Aspect = "format"
	Height   Aspect = "height"
	Width    Aspect = "width"
	Channels Aspect = "channels"
	Seconds  Aspect = "seconds"
	Rate     Aspect = "rate"
	Shape    Aspect = "shape"
	Argmax   Aspect = "argmax" // the class of a one-hot or soft label
)

// TopCount is how many of the commonest values a measure lists.
const TopCount = 20

// Measure holds the statistics of one aspect of a feature.
type Measure struct {
	Aspect Aspect
	Count  int64
	// Exact is false if Distinct, Top and Cells are estimates. All else is always exact.
	Exact    bool
	Distinct int64
	// Top has the commonest values. Each count is too low by at most Slack,
	// and values that may be no commoner than any other are left out.
	Top   []Value
	Slack int64

	// The remaining fields are set only if Numeric is. Min, Max, Mean, Deviation and Cells cover
	// only the finite values.
	Numeric, Whole              bool
	Finite, Zeros, NaNs         int64
	PlusInfinite, MinusInfinite int64
	Min, Max, Mean, Deviation   float64
	Cells                       []Cell

	single  bool // the numbers are float32
	subject subject
	source  *distribution
	sample  *fingerprints // of strings, if the measure is not exact
}

// Value is a value, and how often it occurs.
type Value struct {
	// Text is a number's digits, or the start of a string of Size bytes.
	Text  string
	Size  int
	Count int64

	key uint64
}

// Cell is Count numbers from Low to High, which are equal if the measure is exact.
type Cell struct {
	Low, High float64
	Count     int64
}

// Middle returns the cell's midpoint, which represents all its numbers.
func (c Cell) Middle() float64 { return c.Low + (c.High-c.Low)/2 }

func compareCells(a, b Cell) int {
	if a.Low == b.Low {
		return cmp.Compare(a.High, b.High)
	}
	return cmp.Compare(a.Low, b.Low)
}

func measure(aspect Aspect, d *distribution, single bool) *Measure {
	m := &Measure{
		Aspect: aspect, Count: d.total, Exact: d.spilled == nil, Distinct: int64(len(d.counts.items)), Slack: d.slack,
		Numeric: d.domain != hashes, Whole: d.domain == integers || d.domain == unsigned, single: single && d.domain == reals, source: d,
	}
	m.listTop()
	var all moments
	if m.Exact && m.Numeric {
		for _, it := range d.counts.items {
			if x := d.number(it.key); isFinite(x) {
				m.Cells = append(m.Cells, Cell{x, x, it.value.n})
			} else {
				all.add(x, it.value.n)
			}
		}
		slices.SortFunc(m.Cells, compareCells)
		for _, cell := range m.Cells { // in order, so that the rounding does not depend on that of the records
			all.add(cell.Low, cell.Count)
		}
	} else if !m.Exact {
		s := d.spilled.clone()
		for _, it := range d.counts.items {
			d.spill(s, it.key, it.value.n)
		}
		m.Distinct = max(int64(d.limit)+1, min(d.total, int64(math.Round(s.distinct.estimate()))))
		m.sample = new(s.sample)
		all, m.Cells = s.moments, s.cells.list(&s.moments, m.Whole)
	}
	m.Finite = all.finite
	m.Zeros = all.zeros
	m.NaNs = all.nans
	m.PlusInfinite = all.above
	m.MinusInfinite = all.below
	if all.finite > 0 {
		m.Min, m.Max, m.Mean, m.Deviation = all.min, all.max, all.origin+all.offset, math.Sqrt(all.squares/float64(all.finite))
	}
	return m
}

func (m *Measure) listTop() {
	d := m.source
	before := func(a, b item[count]) int {
		switch {
		case a.value.n != b.value.n:
			return cmp.Compare(b.value.n, a.value.n)
		case m.Numeric:
			return cmp.Or(cmp.Compare(d.number(a.key), d.number(b.key)), cmp.Compare(a.key, b.key))
		}
		return cmp.Or(slices.Compare(d.text(a.value), d.text(b.value)), cmp.Compare(a.key, b.key))
	}
	var top []item[count]
	for _, it := range d.counts.items {
		if it.value.n > d.slack && (len(top) < TopCount || before(it, top[TopCount-1]) < 0) {
			at, _ := slices.BinarySearchFunc(top, it, before)
			top = slices.Insert(top, at, it)[:min(len(top)+1, TopCount)]
		}
	}
	for _, it := range top {
		value := Value{Text: string(d.text(it.value)), Size: int(it.value.size), Count: it.value.n, key: it.key}
		if d.domain == unsigned {
			value.Text = strconv.FormatUint(it.key, 10)
		} else if m.Whole {
			value.Text = strconv.FormatInt(int64(it.key), 10)
		} else if m.Numeric {
			value.Text = spell.Number(m.AsTyped(d.number(it.key)))
		}
		m.Top = append(m.Top, value)
	}
}

// AsTyped returns a number as filters see it: a float32 is its shortest decimal.
func (m *Measure) AsTyped(x float64) float64 {
	if m.single && float64(float32(x)) == x {
		return spell.Decimal(float32(x))
	}
	return x
}

// CountOf returns how often a value of another measure of the same aspect occurs in this one.
func (m *Measure) CountOf(v Value) int64 {
	if c := m.source.counts.find(v.key); c != nil {
		return c.n
	}
	return 0
}

// Quantile returns numpy.quantile of the finite values, and a bound on its error.
func (m *Measure) Quantile(q float64) (value, bound float64) {
	place := q * float64(m.Finite-1)
	rank := math.Floor(place)
	a := m.cellAt(int64(rank))
	b := m.cellAt(min(int64(rank)+1, m.Finite-1))
	t := place - rank
	value = a.Middle() + (b.Middle()-a.Middle())*t
	if !isFinite(value) { // the gap between them overflows
		value = a.Middle()*(1-t) + b.Middle()*t
	}
	return value, ((a.High-a.Low)*(1-t) + (b.High-b.Low)*t) / 2
}

func (m *Measure) cellAt(rank int64) Cell {
	for _, cell := range m.Cells {
		rank -= cell.Count
		if rank < 0 {
			return cell
		}
	}
	return Cell{}
}

// A subject says how a filter names the things that a measure counts.
type subject struct {
	// each is an expression for one counted thing. If among is set, each uses the variable v, which
	// ranges over among.
	each, among string
	// present is appended to a condition that a record without the feature would otherwise satisfy.
	present string
}

// Where returns a filter for the records in which something that the measure counts satisfies a
// condition. condition receives the expression for that thing.
func (m *Measure) Where(condition func(x string) string) string {
	if m.subject.among == "" {
		if m.Aspect == Length || m.Aspect == Steps || m.Aspect == Bytes { // what is missing has a length of 0
			return condition(m.subject.each) + m.subject.present
		}
		return condition(m.subject.each)
	}
	return "any(" + condition(m.subject.each) + " for v in " + m.subject.among + ")"
}

// WhereIs returns a filter for the records that have a value.
func (m *Measure) WhereIs(v Value) string {
	return m.Where(func(x string) string {
		switch {
		case v.Text == "nan" && m.Numeric:
			return "math.isnan(" + x + ")" + m.subject.present
		case m.Numeric:
			return x + " == " + v.Text
		case v.Size > len(v.Text):
			return "raw(" + x + ").startswith(" + pytext.QuoteBytes(v.Text) + ") and len(raw(" + x + ")) == " + strconv.Itoa(v.Size)
		}
		return x + " == " + spell.Literal(v.Text)
	})
}

// Expression gives one number for each record: the measure itself, or the mean of several.
func (m *Measure) Expression() (expression string, isMean bool) {
	switch {
	case m.subject.among == "":
		return m.subject.each, false
	case m.subject.each == "v":
		return "mean(" + m.subject.among + ")", true
	}
	return "mean([" + m.subject.each + " for v in " + m.subject.among + "])", true
}

// Is reports whether two values are the same, however often each occurs.
func (v Value) Is(other Value) bool { return v.key == other.key }
