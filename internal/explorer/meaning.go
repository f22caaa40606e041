package explorer

import (
	"maps"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// meaning is what is known of a dataset's features beyond its records.
type meaning struct {
	readings readings

	mutex    sync.Mutex
	among    *Files // that metadata was read from; files that are opened later may add a label map
	metadata *metadata.Metadata
	boxes    *scene.BoxSurvey
}

// metadata returns what the open files say about the dataset.
func (d *Dataset) metadata(open *Files) *metadata.Metadata {
	if d.results != nil {
		if source := open.describing(d.results.DescribedBy()); source != nil {
			return source.metadata(open)
		}
		return nil
	}
	d.meaning.mutex.Lock()
	defer d.meaning.mutex.Unlock()
	if d.meaning.among != open && d.Container.HasMetadata {
		var isFinal bool
		d.meaning.metadata, isFinal = withTableClasses(metadata.Read(open.fs, d.Files[0].Path), d.Dataset)
		if isFinal {
			d.meaning.among = open
		}
	}
	if d.meaning.metadata == nil {
		d.meaning.metadata = ownMetadata(d.Dataset)
	}
	return d.meaning.metadata
}

// classNames returns the name of each class of a feature, or nil.
func (d *Dataset) classNames(open *Files, feature string) metadata.Names {
	if source, chosen := d.meaning.readings.all()[feature][model.ReadNames]; chosen {
		return d.metadata(open).NamesIn(source)
	}
	names, _ := d.metadata(open).ClassNames(feature)
	return names
}

// knowledge returns all that is known of the dataset, other than the user's overrides.
func (d *Dataset) knowledge(open *Files) scene.Knowledge {
	described := d.metadata(open)
	d.meaning.mutex.Lock()
	defer d.meaning.mutex.Unlock()
	if d.meaning.boxes == nil && d.results == nil { // An element's boxes are read as the preview reads them.
		d.meaning.boxes = scene.NewBoxSurvey(d.Dataset)
	}
	return scene.Knowledge{Metadata: described, Boxes: d.meaning.boxes}
}

func (d *Dataset) scene(open *Files, record *catalog.Record) *scene.Scene {
	known := d.knowledge(open)
	known.Readings = d.meaning.readings.all()
	return scene.OfRecord(record.Fields(), known)
}

// readings are the user's overrides, by the name of a value.
type readings struct {
	mutex  sync.Mutex
	byName map[string]model.Reading // replaced, never changed
}

func (r *readings) all() map[string]model.Reading {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.byName
}

func (r *readings) set(name string, reading model.Reading) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	next := map[string]model.Reading{}
	maps.Copy(next, r.byName)
	next[name] = reading
	if len(reading) == 0 {
		delete(next, name)
	}
	r.byName = next
}
