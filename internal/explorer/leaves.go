package explorer

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/data/workspace"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// Leaves returns the named tensors of an element, and marks those that hold audio. A tensor that
// could not be computed is nil.
func (r *Run) Leaves(computed *script.Element) []scene.Leaf {
	// A tensor may lose its audio units in the pipeline. It is still plotted as audio if the
	// element came only from audio files.
	origins := computed.Origins
	madeOfSounds := len(origins) > 0 && !slices.ContainsFunc(origins, func(origin finding.Origin) bool { return !r.isSound(origin) })
	var leaves []scene.Leaf
	for _, l := range computed.Leaves {
		sound := madeOfSounds || l.Tensor != nil && l.Tensor.HasUnits()
		leaves = append(leaves, scene.Leaf{Name: scene.LeafName(l.Path), Tensor: l.Tensor, Sound: sound})
	}
	return leaves
}

// isSound reports whether an origin is a whole audio file.
func (r *Run) isSound(origin finding.Origin) bool {
	if origin.Record != finding.WholeFile {
		return false
	}
	file, err := workspace.Open(r.files, workspace.Clean(strings.TrimPrefix(origin.File, r.root+"/")))
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, media.SniffSize)
	n, _ := file.ReadAt(head, 0)
	return media.SniffFile(file, head[:n], media.Unknown).Holds() == media.Sound
}

// ElementOf wraps the tensors that a line assigned in an element, so that they can be shown the
// same way.
func ElementOf(line script.Line) *script.Element {
	value := &script.Element{}
	for _, part := range line.Tensors {
		value.Leaves = append(value.Leaves, part.Leaf)
	}
	return value
}

// recordFile returns the file whose metadata describes an element: the one that its first record is in.
func recordFile(computed *script.Element) (path string, ok bool) {
	if len(computed.Origins) == 0 {
		return "", false
	}
	first := computed.Origins[0]
	return first.File, first.Record >= 0 && first.File != ""
}

// A Subject is a record or an element. Calling it with the user's overrides builds its scene.
type Subject func(readings map[string]model.Reading) *scene.Scene

// Subject returns an element with the metadata of its file, and the names of the tensors that could not be computed.
func (r *Run) Subject(computed *script.Element, descriptions *Descriptions) (subject Subject, lacking []string) {
	var leaves []scene.Leaf
	for _, leaf := range r.Leaves(computed) {
		if leaf.Tensor == nil {
			lacking = append(lacking, leaf.Name)
		} else {
			leaves = append(leaves, leaf)
		}
	}
	var described *metadata.Metadata
	if path, ok := recordFile(computed); ok {
		described = descriptions.of(path)
	}
	return func(readings map[string]model.Reading) *scene.Scene {
		return scene.OfElement(leaves, scene.Knowledge{Metadata: described, Readings: readings})
	}, lacking
}

// RecordSubject returns a record with the metadata of its dataset.
func RecordSubject(dataset *catalog.Dataset, record *catalog.Record, descriptions *Descriptions) Subject {
	described := ownMetadata(dataset)
	if dataset.Container.HasMetadata {
		described, _ = withTableClasses(descriptions.of(dataset.Files[0].Path), dataset)
	}
	return func(readings map[string]model.Reading) *scene.Scene {
		return scene.OfRecord(record.Fields(), scene.Knowledge{Metadata: described, Readings: readings, Boxes: scene.NewBoxSurvey(dataset)})
	}
}
