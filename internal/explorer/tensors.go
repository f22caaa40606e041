package explorer

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

// TensorSummary describes an image, an audio clip or an array.
type TensorSummary struct {
	Name  string
	DType string
	Shape []int
	// Min, Max and Mean cover the real numbers other than NaN. They are valid only if HasNumbers is
	// set.
	HasNumbers     bool
	Min, Max, Mean float64
	NaNs           int64
	SampleRate     int
	Encoding       string
	Note           string
}

// MeasureTensors reads every value of a file that is not streamed, and calls report with each
// problem.
func MeasureTensors(ctx context.Context, dataset *catalog.Dataset, report func(*catalog.Problem)) []TensorSummary {
	file := dataset.Files[0]
	sound := true
	fault := func(err error) {
		if err != nil {
			sound = false
			report(catalog.NewProblem(file.Path, err))
		}
	}
	for _, problem := range dataset.Progress().Problems {
		fault(problem)
	}
	var fields []catalog.Field
	arrays, choice := dataset.Arrays()
	for _, array := range arrays {
		fields = append(fields, array.Field())
	}
	if choice.Mode == "" { // the file is one record
		fault(dataset.Each(ctx, 0, 1, func(record *catalog.Record) bool {
			fields = record.Fields()[:1]
			return false
		}))
	}
	summaries := []TensorSummary{}
	for i, field := range fields {
		if i < len(arrays) && arrays[i].Column != "" && arrays[i].Unreadable() != nil {
			note := arrays[i].Unreadable().Error()
			summaries = append(summaries, TensorSummary{Name: field.Name, DType: arrays[i].Descr, Shape: arrays[i].Shape, Note: note})
			continue
		}
		fault(field.Err)
		if field.DType != tensor.Invalid {
			summary, err := measure(ctx, field)
			summaries = append(summaries, summary)
			fault(err)
		}
	}
	if sound {
		for _, err := range dataset.Verify() {
			fault(err)
		}
	}
	return summaries
}

func measure(ctx context.Context, field catalog.Field) (TensorSummary, error) {
	summary := TensorSummary{
		Name: field.Name, DType: field.DType.String(), Shape: append([]int{}, field.Shape...),
		SampleRate: field.SampleRate, Encoding: field.Details,
	}
	if field.Refusal != nil {
		summary.Note = "TensorFlow would refuse it: " + field.Refusal.Error()
	}
	if field.Encoding.IsHeaderOnly() {
		summary.Note = notDecoded + " " + summary.Note
		return summary, nil
	}
	var span catalog.Span
	var sum float64
	var count int64
	values := make([]float64, 1<<12)
	err := field.Blocks(ctx, func(block *tensor.Tensor) {
		for at := 0; at < block.Size() && (block.DType().IsReal() || block.DType() == tensor.Bool); at += len(values) {
			part := values[:min(len(values), block.Size()-at)]
			block.ReadFloats(part, at)
			for _, x := range part {
				before := span.Count
				span.Add(x)
				if span.Count > before {
					sum += x
				}
			}
			count += int64(len(part))
		}
	})
	summary.NaNs = count - span.Count
	if span.Count > 0 && err == nil {
		summary.HasNumbers = true
		summary.Min, summary.Max = span.Min, span.Max
		summary.Mean = sum / float64(span.Count)
	}
	return summary, err
}
