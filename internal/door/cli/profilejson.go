package cli

import (
	"math"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

type featureReport struct {
	Name       string                           `json:"name"`
	List       bool                             `json:"feature_list,omitempty"`
	Type       string                           `json:"type"`
	Content    string                           `json:"content"`
	MinValues  int64                            `json:"min_values"`
	MaxValues  int64                            `json:"max_values"`
	Missing    int64                            `json:"missing"`
	Empty      int64                            `json:"empty"`
	Min        *number                          `json:"min,omitempty"`
	Max        *number                          `json:"max,omitempty"`
	Statistics map[profile.Aspect]measureReport `json:"statistics"`
}

type measureReport struct {
	Count    int64       `json:"count"`
	Exact    bool        `json:"exact"`
	Distinct int64       `json:"distinct"`
	Top      []topReport `json:"top"`
	TopError int64       `json:"top_error"`
	*numbersReport
}

type numbersReport struct {
	Zeros     int64            `json:"zeros"`
	NaNs      int64            `json:"nan_count"`
	Infinite  int64            `json:"inf_count"`
	Min       *number          `json:"min,omitempty"`
	Max       *number          `json:"max,omitempty"`
	Mean      *number          `json:"mean,omitempty"`
	Deviation *number          `json:"std,omitempty"`
	Quantiles []quantileReport `json:"quantiles,omitempty"`
}

type quantileReport struct {
	Q     float64 `json:"q"`
	Value number  `json:"value"`
	Error number  `json:"error"`
}

type topReport struct {
	Value string `json:"value"`
	Cut   bool   `json:"cut,omitempty"`
	Class string `json:"class,omitempty"`
	Count int64  `json:"count"`
}

type anomalyReport struct {
	Kind    string  `json:"kind"`
	Feature string  `json:"feature,omitempty"`
	Message string  `json:"message"`
	Count   int64   `json:"count"`
	Records []int64 `json:"records"`
	Twins   []int64 `json:"equal_to,omitempty"`
	Where   string  `json:"where,omitempty"`
	// These two give Records and Twins by shard and number, if the profile is a stored one.
	Places     []placeReport `json:"places,omitempty"`
	TwinPlaces []placeReport `json:"equal_to_places,omitempty"`
}

func describeFeature(f *profile.Feature, names report.ClassNames) featureReport {
	r := featureReport{
		Name: f.Name, List: f.IsList, Type: f.Type, Content: f.Content, Missing: f.Missing, Empty: f.Empty,
		Statistics: map[profile.Aspect]measureReport{},
	}
	if m := f.Measure(profile.Length); m != nil {
		r.MinValues, r.MaxValues = int64(m.Min), int64(m.Max)
	}
	if m := f.Measure(profile.Numbers); m != nil && m.Count > m.NaNs {
		low, high := math.Inf(1), math.Inf(-1)
		for _, some := range []profile.Cell{
			{Low: m.Min, High: m.Max, Count: m.Finite}, {Low: high, High: high, Count: m.MinusInfinite}, {Low: low, High: low, Count: m.PlusInfinite},
		} {
			if some.Count > 0 {
				low, high = min(low, some.Low), max(high, some.High)
			}
		}
		r.Min, r.Max = new(number(low)), new(number(high))
	}
	for _, m := range f.Measures {
		r.Statistics[m.Aspect] = describeMeasure(m, names.Of(f, m))
	}
	return r
}

func describeMeasure(m *profile.Measure, classes map[int64]string) measureReport {
	r := measureReport{Count: m.Count, Exact: m.Exact, Distinct: m.Distinct, Top: []topReport{}, TopError: m.Slack}
	for _, v := range m.Top {
		label, _ := strconv.ParseInt(v.Text, 10, 64)
		r.Top = append(r.Top, topReport{strings.ToValidUTF8(v.Text, "\uFFFD"), v.Size > len(v.Text), classes[label], v.Count})
	}
	if m.Numeric {
		r.numbersReport = &numbersReport{Zeros: m.Zeros, NaNs: m.NaNs, Infinite: m.PlusInfinite + m.MinusInfinite}
	}
	if m.Finite > 0 {
		r.Min, r.Max, r.Mean, r.Deviation = new(number(m.Min)), new(number(m.Max)), new(number(m.Mean)), new(number(m.Deviation))
		for _, q := range []float64{0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99} {
			value, bound := m.Quantile(q)
			r.Quantiles = append(r.Quantiles, quantileReport{q, number(value), number(bound)})
		}
	}
	return r
}
