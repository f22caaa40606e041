package explorer

import (
	"maps"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

// ownMetadata returns the names that a labelled dataset gives its classes, or nil.
func ownMetadata(d *catalog.Dataset) *metadata.Metadata {
	if labels := d.Labels(); labels != nil {
		return metadata.OfClasses(labels.Source, labels.Classes)
	}
	return nil
}

// ClassNamesOf is ClassNames for inputs that are read as one. Labelled datasets name their own
// classes, and each split may have some that the others lack.
func (d *Descriptions) ClassNamesOf(inputs ...Input) report.ClassNames {
	if d.labelMap == nil && slices.ContainsFunc(inputs, isStored) {
		return withStoredNames(inputs, d.ClassNames(inputs[0].Path))
	}
	if own, _ := withTableClasses(nil, inputs[0].Dataset); own != nil && d.labelMap == nil {
		return func(feature string) map[int64]string {
			names, _ := own.ClassNames(feature)
			return names
		}
	}
	if first := inputs[0].Dataset; first == nil || !first.IsLabelled() || d.labelMap != nil {
		return d.ClassNames(inputs[0].Path)
	}
	byFeature := map[string]map[int64]string{}
	return func(feature string) map[int64]string {
		if names, known := byFeature[feature]; known {
			return names
		}
		var names map[int64]string
		for _, in := range inputs {
			if labels := in.labels(); labels != nil && len(labels.Classes[feature]) > 0 {
				earlier := names
				names = maps.Clone(labels.Classes[feature])
				maps.Copy(names, earlier)
			}
		}
		byFeature[feature] = names
		return names
	}
}

func (in Input) labels() *catalog.Labels {
	if in.Dataset == nil {
		return nil
	}
	return in.Dataset.Labels()
}

// LabelledCounts counts what the labelled datasets among some inputs hold. Splits may share files, which count once.
type LabelledCounts struct {
	// Files counts their different images or audio files, and those that are inputs of their own.
	Files int64
	// SharedBytes is how much of the sum of their sizes is files that an earlier one has too.
	SharedBytes int64
}

// CountLabelled may be called once the inputs have been read. ok is false if none is labelled.
func CountLabelled(inputs []Input) (counts LabelledCounts, ok bool) {
	items, files := map[string]bool{}, map[string]bool{}
	for _, in := range inputs {
		labels := in.labels()
		if labels == nil {
			if holds := in.Format().Holds(); holds == media.Picture || holds == media.Sound {
				counts.Files += in.Dataset.Progress().Records
			}
			continue
		}
		ok = true
		for _, file := range labels.Media {
			items[file.Path] = true
		}
		for _, file := range in.Dataset.Files {
			if files[file.Path] {
				counts.SharedBytes += file.Size
			}
			files[file.Path] = true
		}
	}
	counts.Files += int64(len(items))
	return counts, ok
}
