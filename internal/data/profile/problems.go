package profile

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// problemFeatures gives the anomaly that each of a labelled dataset's problem features stands for.
var problemFeatures = map[string]struct{ kind, what string }{
	catalog.BadAnnotationFeature: {"bad-annotation", "Some or all of the annotation cannot be read"},
	catalog.NoFileFeature:        {"no-file", "There is an annotation or a row, but no file,"},
	catalog.NoAnnotationFeature:  {"no-annotation", "There is a file, but no annotation or row,"},
	catalog.RotationFeature:      {"exif-rotation", "There is an EXIF rotation, which TensorFlow ignores and the labels may assume,"},
}

// problemAnomalies adds an anomaly for each problem feature, in place of those that only repeat it:
// a record without its file is also one whose image is missing.
func (p *Profile) problemAnomalies(all []Anomaly) []Anomaly {
	for _, f := range p.features {
		problem, ok := problemFeatures[f.name]
		if !ok {
			continue
		}
		in := f.kinds[tfrecord.BytesList]
		a := in.anomaly(problem.kind, "", problem.what, spell.Name(f.name)+" is not None")
		all = slices.DeleteFunc(all, func(other Anomaly) bool {
			return other.Feature == f.name || other.Kind == "missing" && other.Count == a.Count && slices.Equal(other.Records, a.Records)
		})
		all = append(all, a)
	}
	return all
}

// noteProblem keeps the first sentence of a problem feature, for its anomaly.
func (f *feature) noteProblem(stored *tfrecord.Feature) {
	if _, ok := problemFeatures[f.name]; ok && len(stored.Bytes) > 0 {
		f.kinds[tfrecord.BytesList].note = string(stored.Bytes[0])
	}
}
