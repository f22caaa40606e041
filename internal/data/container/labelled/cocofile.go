package labelled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"path"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/region"
)

// bytesPerStep is how much of a COCO file one step of a scan parses.
const bytesPerStep = 256 << 10

type cocoImage struct {
	ID       identifier `json:"id"`
	FileName string     `json:"file_name"`
	URL      string     `json:"coco_url"`
	Height   number     `json:"height"`
	Width    number     `json:"width"`
}

// name falls back on the address, which is all that LVIS has.
func (image cocoImage) name() string {
	if image.FileName != "" || image.URL == "" {
		return image.FileName
	}
	return path.Join(path.Base(path.Dir(image.URL)), path.Base(image.URL))
}

type cocoAnnotation struct {
	ID           identifier   `json:"id"`
	ImageID      identifier   `json:"image_id"`
	CategoryID   identifier   `json:"category_id"`
	Box          numbers      `json:"bbox"`
	Segmentation segmentation `json:"segmentation"`
	Keypoints    numbers      `json:"keypoints"`
	Area         number       `json:"area"`
	IsCrowd      number       `json:"iscrowd"`
	Score        *number      `json:"score"`
	Caption      *string      `json:"caption"`
	// A panoptic annotation has a mask for a whole image, and its segments.
	MaskName string           `json:"file_name"`
	Segments []cocoAnnotation `json:"segments_info"`
}

// segmentation is polygons or run lengths. One that is wrong keeps its error, so that the rest of the annotation is read.
type segmentation struct {
	region region.Region
	err    error
}

func (s *segmentation) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{':
		s.region, s.err = parseRuns(data)
	case '[':
		var polygons region.Polygons
		for polygon := range bytes.SplitSeq(data, []byte("]")) {
			if corners := parseNumbers(bytes.TrimLeft(polygon, ", \t\r\n")); len(corners) >= 6 {
				polygons = polygons.Add(corners)
			} else if len(corners) > 0 {
				s.err = fmt.Errorf("a polygon has %d numbers, and 3 corners take 6", len(corners))
			}
		}
		if polygons != nil {
			s.region = polygons
		}
	}
	return nil
}

func parseRuns(data []byte) (region.Region, error) {
	var encoded struct {
		Size   numbers         `json:"size"`
		Counts json.RawMessage `json:"counts"`
	}
	if json.Unmarshal(data, &encoded) != nil || len(encoded.Size) != 2 || encoded.Counts == nil {
		return nil, errors.New("run lengths need a size of two numbers, and counts")
	}
	var (
		packed  string
		lengths []int
		err     error
	)
	if encoded.Counts[0] == '"' && json.Unmarshal(encoded.Counts, &packed) == nil {
		lengths, err = region.ParseLengths(packed)
	} else {
		lengths = each(parseNumbers(encoded.Counts), func(length *float64) int { return int(*length) })
	}
	if err != nil {
		return nil, err
	}
	runs, err := region.NewRuns(side(encoded.Size[0]), side(encoded.Size[1]), lengths)
	if err != nil {
		return nil, err
	}
	return runs, nil
}

// cocoSheet is what one file says about one image id.
type cocoSheet struct {
	annotation
	first    int // the place of its first annotation
	maskName string
}

// A cocoFile is read item by item, since COCO's own has 450 MB. What precedes any damage is kept.
type cocoFile struct {
	file     *catalog.File
	stream   *jsonStream
	classes  *classes
	images   []cocoImage
	sheets   map[identifier]*cocoSheet
	parts    part
	problems []*catalog.Problem
	isBroken bool
}

func newCOCOFile(file *catalog.File, names *classes, window int) *cocoFile {
	return &cocoFile{file: file, stream: newJSONStream(file, window), classes: names, sheets: map[identifier]*cocoSheet{}}
}

func (f *cocoFile) offset() int64 { return f.stream.decoder.InputOffset() }

// advance reads on, and reports whether the file has ended.
func (f *cocoFile) advance() (done bool) {
	for end := f.offset() + bytesPerStep; f.offset() < end; {
		err := f.stream.next()
		if err == nil {
			err = f.readItem()
		}
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			f.report(nil, "it is left out, because %s is a JSON %s", cmp.Or(mistyped.Field, "it"), mistyped.Value)
			continue
		}
		if err != nil {
			f.end(err)
			return true
		}
	}
	return false
}

func (f *cocoFile) end(err error) {
	if errors.Is(err, io.EOF) {
		return
	}
	problem := catalog.NewProblem(f.file.Path, err)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		problem = damage(f.file, "the file is cut short")
	case errors.Is(err, errLongValue):
		problem.Kind = catalog.OverLimit
	case isSyntax:
		problem = damage(f.file, "%v", err)
	}
	problem.Offset = f.offset()
	problem.Cause += fmt.Sprintf("; nothing is read from %s on", f.place())
	f.problems = append(f.problems, problem)
	f.isBroken = true
}

func (f *cocoFile) place() string { return fmt.Sprintf("%s[%d]", f.stream.key, max(f.stream.item, 0)) }

// report notes a problem with the current item, and with the image that it is about, if that is known.
func (f *cocoFile) report(sheet *cocoSheet, format string, args ...any) {
	problem := damage(f.file, "%s: %s", f.place(), fmt.Sprintf(format, args...))
	if len(f.problems) < catalog.MaxProblems {
		f.problems = append(f.problems, problem)
	}
	if sheet != nil && sheet.problems == nil {
		sheet.problems = []*catalog.Problem{problem}
	}
}

func (f *cocoFile) readItem() error {
	switch f.stream.key {
	case "images":
		var image cocoImage
		err := f.stream.decode(&image)
		if err == nil || isMistyped(err) {
			f.images = append(f.images, image)
		}
		return err
	case "annotations":
		var a cocoAnnotation
		err := f.stream.decode(&a)
		if err == nil {
			f.add(&a)
		}
		return err
	case "categories":
		var category struct {
			ID   identifier `json:"id"`
			Name identifier `json:"name"`
		}
		err := f.stream.decode(&category)
		if label, isNumber := labelIn(category.ID); err == nil && isNumber {
			f.classes.add(label, string(category.Name))
		}
		return err
	}
	return f.stream.decode(new(json.RawMessage))
}

func labelIn(id identifier) (label int64, ok bool) {
	label, err := strconv.ParseInt(string(id), 10, 64)
	if err != nil {
		return unknownClass, false
	}
	return label, true
}

func (f *cocoFile) add(a *cocoAnnotation) {
	sheet := f.sheets[a.ImageID]
	if sheet == nil {
		sheet = &cocoSheet{first: f.stream.item}
		f.sheets[a.ImageID] = sheet
	}
	switch {
	case a.Caption != nil:
		f.parts |= withCaptions
		sheet.captions = append(sheet.captions, *a.Caption)
	case a.Segments != nil:
		sheet.maskName = a.MaskName
		for i := range a.Segments {
			f.addObject(sheet, &a.Segments[i])
		}
	default:
		f.addObject(sheet, a)
	}
}

func (f *cocoFile) addObject(sheet *cocoSheet, a *cocoAnnotation) {
	label, isNumber := labelIn(a.CategoryID)
	if !isNumber {
		f.report(sheet, "category_id is %q, and must be a whole number", a.CategoryID)
	}
	o := object{label: label, id: crc32.ChecksumIEEE([]byte(a.ID)), region: a.Segmentation.region, area: float32(a.Area), crowd: a.IsCrowd > 0, score: 1}
	if a.Segmentation.err != nil {
		f.report(sheet, "segmentation: %v", a.Segmentation.err)
	}
	switch box := a.Box; {
	case len(box) == 4:
		o.box = [4]float32{float32(box[1]), float32(box[0]), float32(box[1] + box[3]), float32(box[0] + box[2])}
	case len(box) > 0:
		f.report(sheet, "it is left out, because bbox has %d numbers, and not x, y, width and height", len(box))
		return
	case o.region != nil:
		for i, edge := range o.region.Mask(region.MaxSide, region.MaxSide).Bounds() {
			o.box[i] = float32(edge)
		}
	case len(a.Keypoints) == 0:
		f.parts |= withImageClasses
		sheet.imageClasses = append(sheet.imageClasses, label)
		return
	}
	f.parts |= withBoxes | withCrowds
	if o.area == 0 || math.IsNaN(float64(o.area)) {
		o.area = (o.box[2] - o.box[0]) * (o.box[3] - o.box[1])
	}
	if o.region != nil {
		f.parts |= withRegions
	}
	if a.Score != nil {
		f.parts |= withScores
		o.score = float32(*a.Score)
	}
	if len(a.Keypoints)%3 != 0 {
		f.report(sheet, "keypoints has %d numbers, and each point takes 3", len(a.Keypoints))
	} else if len(a.Keypoints) > 0 {
		f.parts |= withKeypoints
		o.keypoints = each(a.Keypoints, func(x *float64) float32 { return float32(*x) })
	}
	sheet.objects = append(sheet.objects, o)
}
