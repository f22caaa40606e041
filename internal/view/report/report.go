// Package report puts profiles into words and charts, for the page, the terminal and an HTML file.
//
//   - report.go: a profile's features, anomalies and notes; figures.go: the statistics of a measure; lines.go: those in brief.
//   - chart.go: bars; bins.go: what each bar counts.
//   - differences.go: a comparison; overlaps.go: its shared records; cloud.go: a scatter plot.
//   - html.go, comparisonhtml.go, report.css: the self-contained files.
package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	// chartedColumns is how many features get a chart for their column, and are offered as axes.
	chartedColumns = 200
	// listedAnomalies is how many anomalies are spelled out.
	listedAnomalies = 200
)

// AllExact is the note shown on a profile that has no estimates.
const AllExact = "Every figure is exact for the records that were read."

// ClassNames returns the names of a feature's integer labels. It and its result may be nil.
type ClassNames func(feature string) map[int64]string

// Of returns the names of the values that a measure counts, or nil.
func (names ClassNames) Of(f *profile.Feature, m *profile.Measure) map[int64]string {
	if names == nil || m.Aspect != profile.Numbers || !m.Whole {
		return nil
	}
	return names(f.Name)
}

// Statistics shows a summary, with up to limit of the features whose names contain match.
func Statistics(s *profile.Summary, names ClassNames, match string, limit int) *model.Statistics {
	out := &model.Statistics{Columns: map[string]*model.BarChart{}, Axes: []model.Fact{}}
	estimates := false
	for i, f := range s.Features {
		if i < chartedColumns && len(f.Measures) > 0 {
			out.Columns[f.Name] = chart(f, names, f.Measures[0])
			out.Axes = append(out.Axes, axes(f)...)
		}
		for _, m := range f.Measures {
			estimates = estimates || !m.Exact
			out.Undecoded = out.Undecoded || m.Aspect == profile.Format && f.Class == catalog.Picture && !s.Decode && isEncoded(m)
		}
		switch {
		case !strings.Contains(strings.ToLower(f.Name), strings.ToLower(match)):
		case len(out.Features) == limit:
			out.More++
		default:
			out.Features = append(out.Features, feature(f, s.Records, names))
		}
	}
	out.Axes = append(out.Axes, model.Fact{Name: "record number", Value: "index()"})
	anomalies := s.AnomaliesGiven(names)
	for _, a := range anomalies[:min(len(anomalies), listedAnomalies)] {
		out.Anomalies = append(out.Anomalies, anomaly(a, s.Shards))
	}
	out.Notes = notes(s, len(anomalies), estimates, out.Undecoded)
	return out
}

func isEncoded(formats *profile.Measure) bool {
	for _, format := range formats.Top {
		if format.Text == "jpeg" || format.Text == "png" {
			return true
		}
	}
	return false
}

func notes(s *profile.Summary, anomalies int, estimates, undecoded bool) []string {
	all := []string{AllExact}
	if estimates {
		all[0] = "Figures marked ≈ or ≥ are estimates, with their bounds beside them. All others are exact for the records that were read."
	}
	if s.Repeats.OneIn > 1 {
		all = append(all, fmt.Sprintf("Duplicates were sought in a sample of 1 in %d distinct records.", s.Repeats.OneIn))
	}
	if undecoded {
		all = append(all, "JPEGs and PNGs were decoded only where their ends or checksums were in doubt.")
	}
	if s.Shards != nil && s.Shards.Folder != "" && anomalies > 0 {
		all = append(all, "The shards were in "+s.Shards.Folder+" when they were profiled.")
	}
	if s.LeftOut {
		all = append(all, "Only the first "+humanize.Counted(profile.MaxFeatures, "feature")+" are covered.")
	}
	if more := anomalies - listedAnomalies; more > 0 {
		all = append(all, "The "+humanize.Grouped(int64(more))+" least grave anomalies are not listed.")
	}
	return all
}

func anomaly(a profile.Anomaly, shards *profile.Shards) model.Anomaly {
	out := model.Anomaly{Feature: a.Feature, Message: a.Message, Where: a.Where, More: a.Count > int64(len(a.Records)) && (len(a.Records) == profile.Listed || a.Twins != nil)}
	var numbers []string
	for i, record := range a.Records {
		link := model.RecordLink{Record: record, Twin: -1, Name: shards.Name(record)}
		numbers = append(numbers, strconv.FormatInt(record, 10))
		if a.Twins != nil {
			link.Twin = a.Twins[i]
			link.TwinName = shards.Name(link.Twin)
			numbers = append(numbers, strconv.FormatInt(link.Twin, 10))
		}
		out.Records = append(out.Records, link)
	}
	if out.Where == "" {
		out.Where = "index() in [" + strings.Join(numbers, ", ") + "]"
		out.Partial = out.More
	}
	return out
}

func feature(f *profile.Feature, records int64, names ClassNames) model.FeatureProfile {
	out := model.FeatureProfile{Name: f.Name, Type: f.Type + " · " + f.Content}
	if f.IsList {
		out.Type = "feature list of " + out.Type
	}
	out.Facts = []model.Fact{{Name: "missing", Value: countAndShare(f.Missing, records)}}
	if f.Empty > 0 {
		out.Facts = append(out.Facts, model.Fact{Name: "empty", Value: countAndShare(f.Empty, records)})
	}
	const fewWords = 100
	for _, m := range f.Measures {
		switch {
		case m.Aspect == profile.Strings && f.Class != catalog.Text: // bytes, which are not for reading
			out.Facts = append(out.Facts, distinct(m))
		case m.Distinct == 1 && m.Aspect == profile.Length && f.Computed: // The shape says so.
		case m.Distinct == 1:
			out.Facts = append(out.Facts, model.Fact{Name: Title(f, m), Value: "always " + Label(m, m.Top[0], names.Of(f, m))})
		case m.Aspect == profile.Bytes && f.Measures[0].Aspect == profile.Strings && f.Measures[0].Distinct <= fewWords:
			out.Facts = append(out.Facts, model.Fact{Name: Title(f, m), Value: Figure(m.Min) + " to " + Figure(m.Max)})
		default:
			out.Measures = append(out.Measures, measure(f, m, names))
		}
	}
	return out
}

func measure(f *profile.Feature, m *profile.Measure, names ClassNames) model.Measure {
	out := model.Measure{Title: Title(f, m), Chart: chart(f, names, m), Facts: Figures(m)}
	const listed = 6
	for _, value := range m.Top[:min(len(m.Top), listed)] {
		isPixel := f.Computed && !m.Exact && m.Numeric // The commonest of very many numbers tell nothing.
		if !isPixel && (value.Count > 1 || m.Distinct <= listed) {
			out.Top = append(out.Top, model.Bar{Label: Label(m, value, names.Of(f, m)), Count: topCount(m, value.Count), Where: m.WhereIs(value)})
		}
	}
	return out
}

// Title returns the heading of a measure, such as "values".
func Title(f *profile.Feature, m *profile.Measure) string {
	switch {
	case m.Aspect == profile.Numbers, m.Aspect == profile.Strings:
		return "values"
	case m.Aspect == profile.Length && f.IsList:
		return "values per step"
	case m.Aspect == profile.Length:
		return "values per record"
	case m.Aspect == profile.Argmax:
		return "class (argmax)"
	case m.Aspect == profile.Rate:
		return "rate (Hz)"
	}
	return string(m.Aspect)
}

// axes lists the numbers by which a feature can be plotted, each with its expression.
func axes(f *profile.Feature) (all []model.Fact) {
	for _, m := range f.Measures {
		if !m.Numeric || m.Distinct < 2 {
			continue
		}
		expression, isMean := m.Expression()
		title := Title(f, m)
		if isMean {
			title = "mean of " + title
		}
		if title == "values" {
			all = append(all, model.Fact{Name: f.Name, Value: expression})
		} else {
			all = append(all, model.Fact{Name: f.Name + ": " + title, Value: expression})
		}
	}
	return all
}
