package labelled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/format/region"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

const (
	objectLabelKey = "image/object/class/label"
	imageLabelKey  = "image/class/label"
	classMaskKey   = "image/segmentation/class/encoded"

	// unknownClass is the label of an object whose name is not among the classes.
	unknownClass = -1
	// maxMaskPixels bounds the masks of one image's objects, at about 100 MB of PNG.
	maxMaskPixels = 1 << 34
)

// A part is a group of features that only some datasets have.
type part uint16

const (
	withBoxes   part = 1 << iota
	withCrowds       // and areas, as in COCO
	withFlags        // VOC's difficult, truncated and view
	withRegions      // a mask for each object
	withKeypoints
	withScores
	withCaptions
	withImageClasses
)

// An annotation is what is said about one image or audio file.
type annotation struct {
	id            string
	height, width int  // as stated, or 0
	inFractions   bool // coordinates are in fractions of the image, and not in pixels
	parts         part
	objects       []object
	captions      []string
	imageClasses  []int64
	columns       tfrecord.Example
	problems      []*catalog.Problem
}

// An object is one thing in an image.
type object struct {
	box                         [4]float32 // ymin, xmin, ymax, xmax
	label                       int64      // used if there is no name
	name                        string
	view                        string
	region                      region.Region
	keypoints                   []float32 // x, y and visibility of each
	id                          uint32    // a hash of COCO's id
	area, score                 float32
	crowd, difficult, truncated bool
}

func text(values ...string) tfrecord.Feature {
	feature := tfrecord.Bytes()
	for _, value := range values {
		feature.Bytes = append(feature.Bytes, []byte(value))
	}
	return feature
}

// prefix starts the names of the features of the image or the audio.
func (s *split) prefix() string {
	if s.content == media.Sound {
		return "audio"
	}
	return "image"
}

func (s *split) record(n int64) *catalog.Record {
	e := &s.entries[n]
	a := &annotation{}
	if e.annotation != nil {
		a = e.annotation()
	}
	r := &draft{split: s, features: tfrecord.Example{}, problems: slices.Clone(a.problems), height: a.height, width: a.width}
	origin := catalog.Origin{Path: e.place, Record: catalog.Nowhere, Offset: catalog.Nowhere}
	if e.file != nil {
		origin.Path = e.file.Path
		r.addMedia(e, a)
	} else {
		r.addMissing(e)
	}
	if e.place == "" && !s.isUnlabelled {
		r.features[catalog.NoAnnotationFeature] = text(e.file.Path)
	}
	if r.height > 0 && r.width > 0 {
		r.features["image/height"] = tfrecord.Int64s(int64(r.height))
		r.features["image/width"] = tfrecord.Int64s(int64(r.width))
	}
	r.addMask("image/segmentation/class/", e.classMask)
	r.addMask("image/segmentation/object/", e.objectMask)
	r.addAnnotation(e, a)
	for name, feature := range a.columns {
		if _, isTaken := r.features[name]; isTaken {
			name = "table/" + name
		}
		r.features[name] = feature
	}
	if len(r.problems) > 0 {
		s.note(r.problems...)
		r.features[catalog.BadAnnotationFeature] = text(r.problems[0].Error())
	}
	record := catalog.ParseRecord(origin, r.features.Marshal())
	record.Index = n
	return record
}

// A draft is an Example that is being put together.
type draft struct {
	*split
	features      tfrecord.Example
	problems      []*catalog.Problem
	height, width int
}

// read returns a file's bytes and their format. A file that cannot be read is noted, and has no bytes.
func (r *draft) read(file *catalog.File) ([]byte, string) {
	content, err := file.Content()
	if err != nil {
		r.note(catalog.NewProblem(file.Path, err))
	}
	format := media.Sniff(content)
	if err == nil && format.Holds() != holds(file.Path) {
		is := format.Description()
		if len(content) == 0 {
			is = "empty file"
		}
		r.note(catalog.NotOfFormat(file.Path, is, media.ByExtension(catalog.Extension(file.Path))))
	}
	return content, string(format)
}

func (r *draft) addMedia(e *entry, a *annotation) {
	content, format := r.read(e.file)
	prefix := r.prefix()
	name := relative(e.file.Path, r.home)
	r.features[prefix+"/encoded"] = tfrecord.Bytes(content)
	r.features[prefix+"/format"] = text(format)
	r.features[prefix+"/filename"] = text(name)
	if r.content != media.Picture {
		return
	}
	r.features["image/source_id"] = text(cmp.Or(a.id, withoutExtension(name)))
	if r.height <= 0 || r.width <= 0 {
		if shape := catalog.BytesField(content).Shape; len(shape) >= 3 {
			r.height, r.width = shape[len(shape)-3], shape[len(shape)-2]
		}
	}
	hasPlaces := len(a.objects) > 0 || e.classMask != nil
	if hasPlaces && format == string(media.JPEG) && picture.IsTurned(content) {
		r.features[catalog.RotationFeature] = text(fmt.Sprintf("%s has EXIF orientation %d", e.file.Path, picture.Orientation(content)))
	}
}

func (r *draft) addMissing(e *entry) {
	if e.name == "" {
		r.features[catalog.NoFileFeature] = text(e.place)
		return
	}
	r.features[r.prefix()+"/filename"] = text(e.name)
	message := e.place + " names " + e.name
	if e.isAmbiguous {
		message += ", which several files fit"
	}
	r.features[catalog.NoFileFeature] = text(message)
}

func (r *draft) addMask(prefix string, file *catalog.File) {
	if file != nil {
		content, format := r.read(file)
		r.features[prefix+"encoded"] = tfrecord.Bytes(content)
		r.features[prefix+"format"] = text(format)
	}
}

func (r *draft) addAnnotation(e *entry, a *annotation) {
	parts := r.parts | a.parts
	if parts&withCaptions != 0 {
		r.features["image/caption"] = text(a.captions...)
	}
	if parts&withImageClasses != 0 {
		r.features[imageLabelKey] = tfrecord.Int64s(a.imageClasses...)
		r.features["image/class/text"] = text(each(a.imageClasses, func(label *int64) string { return r.classes.names[*label] })...)
	}
	if parts&withBoxes == 0 {
		return
	}
	// Where the size is not known the coordinates stay in pixels, which the box checks report.
	size := [2]float32{1, 1}
	if !a.inFractions && r.height > 0 && r.width > 0 {
		size = [2]float32{float32(r.height), float32(r.width)}
	}
	objects := a.objects
	floats := func(name string, of func(*object) float32) {
		r.features["image/object/"+name] = tfrecord.Floats(each(objects, of)...)
	}
	flags := func(name string, of func(*object) bool) {
		r.features["image/object/"+name] = tfrecord.Int64s(each(objects, func(o *object) int64 { return bit(of(o)) })...)
	}
	for i, side := range [4]string{"ymin", "xmin", "ymax", "xmax"} {
		floats("bbox/"+side, func(o *object) float32 { return o.box[i] / size[i%2] })
	}
	r.features[objectLabelKey] = tfrecord.Int64s(each(objects, r.classes.labelOf)...)
	if len(r.classes.names) > 0 {
		r.features["image/object/class/text"] = text(each(objects, r.classes.nameOf)...)
	}
	if parts&withCrowds != 0 {
		flags("is_crowd", func(o *object) bool { return o.crowd })
		floats("area", func(o *object) float32 { return o.area })
	}
	if parts&withFlags != 0 {
		flags("difficult", func(o *object) bool { return o.difficult })
		flags("truncated", func(o *object) bool { return o.truncated })
		r.features["image/object/view"] = text(each(objects, func(o *object) string { return o.view })...)
	}
	if parts&withScores != 0 {
		floats("score", func(o *object) float32 { return o.score })
	}
	if parts&withKeypoints != 0 {
		r.addKeypoints(objects, size)
	}
	if parts&withRegions != 0 {
		r.addRegions(e, objects)
	}
}

func (r *draft) addKeypoints(objects []object, size [2]float32) {
	var xs, ys []float32
	var visibilities []int64
	for _, o := range objects {
		for point := range slices.Chunk(o.keypoints, 3) {
			xs = append(xs, point[0]/size[1])
			ys = append(ys, point[1]/size[0])
			visibilities = append(visibilities, int64(math.Round(float64(point[2]))))
		}
	}
	r.features["image/object/keypoint/x"] = tfrecord.Floats(xs...)
	r.features["image/object/keypoint/y"] = tfrecord.Floats(ys...)
	r.features["image/object/keypoint/visibility"] = tfrecord.Int64s(visibilities...)
	r.features["image/object/keypoint/num"] = tfrecord.Int64s(each(objects, func(o *object) int64 { return int64(len(o.keypoints) / 3) })...)
}

// addRegions gives each object a mask, which is blank if it has no region, so that the lists stay parallel.
func (r *draft) addRegions(e *entry, objects []object) {
	const key = "image/object/mask"
	r.features[key] = tfrecord.Bytes()
	if len(objects) == 0 || r.height <= 0 || r.width <= 0 {
		return
	}
	err := region.CheckSize(r.height, r.width)
	if err == nil && len(objects)*r.height*r.width > maxMaskPixels {
		err = fmt.Errorf("%d masks of %d by %d are over the limit of %d pixels", len(objects), r.width, r.height, int64(maxMaskPixels))
	}
	if err != nil {
		file, _, _ := strings.Cut(e.place, ", ")
		problem := damage(&catalog.File{Path: file}, "%s gets no masks: %v", cmp.Or(e.name, "its image"), err)
		problem.Kind = catalog.OverLimit
		r.problems = append(r.problems, problem)
		return
	}
	r.features[key] = tfrecord.Bytes(each(objects, func(o *object) []byte {
		if o.region == nil {
			return region.Mask{Height: r.height, Width: r.width}.PNG()
		}
		return o.region.Mask(r.height, r.width).PNG()
	})...)
}

func each[T, V any](items []T, of func(*T) V) []V {
	values := make([]V, len(items))
	for i := range items {
		values[i] = of(&items[i])
	}
	return values
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
