package metadata

import "maps"

// WithClassNames returns a copy of the metadata that also has the names that a data file gives the classes of one of its features.
func (m *Metadata) WithClassNames(feature string, classes []string) *Metadata {
	with := Metadata{}
	if m != nil {
		with = *m
	}
	sources, sourceOf := with.sources, with.sourceOf
	with.sources, with.sourceOf = map[string]Names{}, map[string]string{}
	maps.Copy(with.sources, sources)
	maps.Copy(with.sourceOf, sourceOf)
	names := Names{}
	for class, name := range classes {
		names[int64(class)] = name
	}
	with.addNames(feature, "the file's own names for "+feature, names)
	return &with
}
