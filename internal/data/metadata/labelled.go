package metadata

import (
	"maps"
	"slices"
)

// ColourClass returns the number under which Names holds the name of a mask's colour, given as 0xRRGGBB.
func ColourClass(colour int64) int64 { return 1<<24 | colour }

// ParseLabelMap reads the text of one of the Object Detection API's label maps.
func ParseLabelMap(text string) (Names, error) { return parseLabelMap(text) }

// OfClasses returns the metadata of a dataset that names its own classes, by feature. source says where those names are from.
func OfClasses(source string, byFeature map[string]map[int64]string) *Metadata {
	m := &Metadata{sources: map[string]Names{}, sourceOf: map[string]string{}}
	for _, feature := range slices.Sorted(maps.Keys(byFeature)) {
		names, own := Names(byFeature[feature]), source
		if known := m.sources[source]; known != nil && !maps.Equal(known, names) {
			own += ", with its colours"
		}
		m.addNames(feature, own, names)
	}
	return m
}
