package catalog

// The features that say what is wrong with a record of a labelled dataset. Each holds a sentence
// that names the place, and only the records that it concerns have it.
const (
	NoFileFeature        = "problem/no_file"
	NoAnnotationFeature  = "problem/no_annotation"
	BadAnnotationFeature = "problem/bad_annotation"
	RotationFeature      = "problem/exif_rotation"
)

// Labels is what a labelled dataset knows besides its records.
type Labels struct {
	// Classes holds the names of the classes, by feature and then by number.
	Classes map[string]map[int64]string
	// Source says where those names are from.
	Source string
	// Media lists the images or audio files of the records.
	Media []File
}

// A Labeller is a Source whose records are images or audio, joined with their annotations.
type Labeller interface {
	// Labels returns nil until the scan has reached the first record, and the same value from then on.
	Labels() *Labels
}

// IsLabelled reports whether the records are images or audio, joined with their annotations.
func (d *Dataset) IsLabelled() bool {
	_, ok := d.source.(Labeller)
	return ok
}

// Labels returns nil unless the dataset is labelled, and its scan has reached the first record.
func (d *Dataset) Labels() *Labels {
	if labeller, ok := d.source.(Labeller); ok {
		return labeller.Labels()
	}
	return nil
}
