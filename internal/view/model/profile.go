package model

import (
	"cmp"
	"strconv"
	"strings"
)

// Statistics is a profile as it is shown.
type Statistics struct {
	Pass
	Anomalies []Anomaly
	Features  []FeatureProfile
	// More counts the features that match and were not asked for.
	More int
	// Notes say which statistics are estimates, and what was not looked at.
	Notes []string
	// Undecoded is set if there are images, and not all were decoded.
	Undecoded bool
	// Columns has a chart for each of the first features, by name.
	Columns map[string]*BarChart
	// Axes are the numbers that a record can be plotted by.
	Axes []Fact
}

// Anomaly is something odd, with the first records that have it.
type Anomaly struct {
	Feature, Message string
	Records          []RecordLink
	More             bool   // there are others
	Where            string // a filter for them
	Partial          bool   // it finds only those in Records
}

// RecordLink identifies a record and, in Twin, a record that it equals, if any.
type RecordLink struct {
	Record int64
	Twin   int64 // or negative
	// Name and TwinName give the shard and the number of a record of a stored profile.
	Name, TwinName string `json:",omitempty"`
}

// FeatureProfile is the statistics of a feature.
type FeatureProfile struct {
	Name, Type string
	Facts      []Fact
	Measures   []Measure
}

// Fact is a named statistic. An estimate starts with ≈ or ≥, and Note gives its error bound.
type Fact struct {
	Name, Value string
	Note        string `json:",omitempty"`
}

// Measure is a distribution: of a feature's values, or of their sizes or formats.
type Measure struct {
	Title string
	Chart *BarChart
	Facts []Fact
	Top   []Bar
}

// BarChart is a histogram, or the bars of the commonest values. Its bars are equally wide.
type BarChart struct {
	Title string
	Bars  []Bar
	// Heights holds each bar's height as a fraction of the tallest. In a comparison there is one
	// slice for each dataset.
	Heights [][]float64
	// Left and Right label its ends.
	Left, Right string
}

// Paths returns the bars of each dataset.
func (c *BarChart) Paths() (paths []Path) {
	const usualGap, widestBar = 0.15, 0.25 // a lone bar does not fill the chart
	gap := max(usualGap, 1-widestBar*float64(len(c.Bars)))
	for _, heights := range c.Heights {
		paths = append(paths, Bars(heights, gap))
	}
	return paths
}

// Bar is a range or a value, and how common it is.
type Bar struct {
	Label, Count string
	Where        string `json:",omitempty"` // a filter for its records
}

// Differences is a comparison as it is shown.
type Differences struct {
	Pass
	// Covered says how much of A and of B was read.
	Covered [2]string
	// Shared lists the records of B that are also in A. Each link's Twin is the record in A.
	Shared   []Overlap
	Features []FeatureSkew
	Notes    []string
	// Damage says what could not be read of each file.
	Damage []string
}

// Overlap is a set of records of B that match records of A. Where is a filter that finds them in B,
// and WhereInA finds their matches in A.
type Overlap struct {
	Anomaly
	WhereInA string
}

// FeatureSkew is how much a feature differs.
type FeatureSkew struct {
	Name     string
	Distance Fact
	Caveat   string `json:",omitempty"` // why the distance may mean less than it seems to
	Chart    *BarChart
	// Rows holds statistics side by side: a name, the value in A, and the value in B.
	Rows [][3]string
}

// String gives the value with its note.
func (f Fact) String() string { return strings.TrimSpace(f.Value + " " + f.Note) }

// Links spells out the records.
func (a Anomaly) Links() string {
	if a.Records == nil && a.Where != "" {
		return "where " + a.Where
	}
	var links []string
	for _, link := range a.Records {
		text := cmp.Or(link.Name, strconv.FormatInt(link.Record, 10))
		if link.Twin >= 0 {
			text += " = " + cmp.Or(link.TwinName, strconv.FormatInt(link.Twin, 10))
		}
		links = append(links, text)
	}
	if a.More {
		links = append(links, "…")
	}
	return strings.Join(links, ", ")
}
