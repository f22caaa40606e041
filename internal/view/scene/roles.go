package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// role is what an item is taken for.
type role string

const (
	asTensor   role = "tensor"
	asImage    role = "image"
	asMask     role = "mask"
	asBoxes    role = "boxes"
	asSound    role = "sound"
	asText     role = "text"
	asBytes    role = "bytes"
	asProtobuf role = "protobuf"
)

var maskWords = []string{"mask", "masks", "seg", "segmentation", "segmentations", "segmentationclass", "segmentationobject", "trimap", "trimaps"}

// labelWords name a mask only where the value is an image too.
var labelWords = []string{"label", "labels", "annotation", "annotations", "class", "classes", "instance", "instances", "semantic"}

func (it *Item) possibleRoles() []role {
	switch numbers := []role{asTensor, asImage, asMask, asBoxes, asSound}; {
	case it.Items() > 0:
		return append(numbers, asText, asBytes, asProtobuf)
	case it.DType.IsNumericOrBool() && (tensor.Product(it.Shape) > 1 || it.siblingNames() != nil):
		return numbers
	}
	return nil
}

func (it *Item) isNamedBoxes() bool {
	return it.endsIn("bbox", "bboxes", "box", "boxes") && !it.mentions("num", "n", "has")
}

func (it *Item) isNamedSound() bool {
	return it.endsIn("audio", "wav", "waveform", "speech", "pcm", "sound") && it.Items() == 1
}

func (it *Item) channels() int {
	switch rank := len(it.Shape); {
	case it.planar:
		return it.Shape[rank-3]
	case leadOf(it.Shape) == rank-3:
		return it.Shape[rank-1]
	}
	return 1
}

// assignRoles guesses the roles that nobody gave: first by each item alone, and then beside the images.
func (s *Scene) assignRoles() {
	for _, it := range s.Items {
		if it.role == asImage && it.Reading[keyAs] == "" && s.isNamedMask(it) { // TFDS calls most masks images
			it.role = asMask
		}
		it.role = cmp.Or(it.role, s.roleAlone(it))
	}
	s.findPlanar()
	images := s.images()
	for _, it := range s.Items {
		if it.Reading[keyAs] != "" || it.role != asTensor && it.role != asImage || !it.DType.IsNumericOrBool() || it.DType.IsComplex() {
			continue
		}
		for _, image := range images {
			if image == it || image.role != asImage || image.Episode != it.Episode {
				continue
			}
			if s.couldBeMaskOf(it, image) {
				if it.mentions(maskWords...) || it.holdsClasses(image.channels() > 1) {
					it.role = asMask
				}
				break
			}
			if s.isBoxesOf(it, image) {
				it.role = asBoxes
				break
			}
		}
	}
	for _, it := range s.Items {
		switch it.role {
		case asMask:
			it.change(paletteIndices)
		case asSound:
			if rate := it.chooseNumber(keyRate, it.SampleRate, maxSampleRate); rate != it.SampleRate || it.Class != catalog.Audio && it.DType.IsNumericOrBool() {
				it.change(func(f catalog.Field) catalog.Field {
					f.SampleRate, f.Class = rate, catalog.Audio
					return f
				})
			}
		}
	}
}

// findPlanar finds an image with its channels first. Beside any other image, such a shape is more likely a stack of masks.
func (s *Scene) findPlanar() {
	const minSide = 8
	for _, it := range s.Items {
		rank := len(it.Shape)
		if rank < 3 || it.Episode != nil || it.Count > 0 || !it.DType.IsReal() || min(it.Shape[rank-2], it.Shape[rank-1]) < minSide {
			continue
		}
		channels := it.Shape[rank-3]
		isNamed := it.mentions("image", "images", "img", "pixel")
		switch {
		case channels != 3 && channels != 1:
		case it.role == asImage:
			it.planar = channels == 3 || rank > 3
		case it.role != asTensor || it.certain || it.heard || it.mentions(maskWords...) || channels == 1 && rank == 3 && !isNamed:
		case s.images() != nil:
			return
		case rank > 3 || isNamed || !slices.ContainsFunc(s.Items, func(other *Item) bool { return other != it && slices.Equal(other.Shape, it.Shape) }):
			// Two of [3, height, width] may as well be three grey images and their masks.
			it.role, it.planar = asImage, true
		}
	}
}

func (s *Scene) roleAlone(it *Item) role {
	rank := len(it.Shape)
	switch {
	case it.Class == catalog.Message:
		return asProtobuf
	case it.Class == catalog.Binary:
		return asBytes
	case it.DType == tensor.String:
		return asText
	case it.Class == catalog.Audio, it.Guessed && rank == 1 && it.isNamedSound():
		return asSound
	case it.isNamedBoxes() && it.DType.IsReal() && rank > 0 && (it.Shape[rank-1] == 4 || rank == 1 && it.Shape[0]%4 == 0), s.corners(it) != nil:
		return asBoxes
	case s.isNamedMask(it):
		return asMask
	case it.computed:
		if height, width := it.size(0); rank >= 3 && leadOf(it.Shape) == rank-3 && min(height, width) >= 4 && it.DType.IsReal() && !it.heard &&
			(it.channels() == 1 || it.channels() == 3 || it.channels() == 4 && (it.DType == tensor.Uint8 || it.mentions("image", "images"))) {
			return asImage
		}
	case it.Class == catalog.Picture, it.Guessed && it.DType == tensor.Uint8 && rank == 2 && it.Items() == 1:
		return asImage
	}
	return asTensor
}

// isNamedMask reports whether an image of one channel has the name of a mask.
func (s *Scene) isNamedMask(it *Item) bool {
	if it.Class != catalog.Picture || it.Encoding == media.JPEG || it.channels() > 1 && !hasPalette(it.Field) || it.DType.IsFloat() && !it.mentions(maskWords...) {
		return false
	}
	inPath := slices.ContainsFunc(wordsOf(s.path), func(word string) bool { return slices.Contains(maskWords, word) })
	return it.mentions(maskWords...) || it.mentions(labelWords...) || inPath
}

// couldBeMaskOf goes by names and shapes, and decodes nothing.
func (s *Scene) couldBeMaskOf(it, image *Item) bool {
	shape, ok := s.shapePerPicture(it, image)
	if height, width := image.size(0); !ok || len(shape) < 2 || height == 0 || it.Encoding == media.JPEG && !strings.HasPrefix(it.Name, "image/segmentation/") {
		return false
	} else if it.mentions(maskWords...) {
		return len(shape) <= 4 && min(shape[leadOf(shape)], shape[leadOf(shape)+1]) >= 4
	} else if layoutOfMask(shape, height, width) == unlike {
		return false
	}
	// Of two grey images, the first is not the mask.
	if it.role == asImage && (it.channels() > 1 && !hasPalette(it.Field) || image.channels() == 1 && slices.Index(s.Items, it) < slices.Index(s.Items, image)) {
		return false
	}
	return (!it.mentions("image", "depth") || it.mentions(labelWords...)) && (it.computed || tensor.Product(it.Shape) <= partNumbers)
}

// holdsClasses reports whether an item is patches of a few whole numbers. Lenient allows for interpolated edges.
func (it *Item) holdsClasses(lenient bool) bool {
	const samples, prime, maxClasses = 4000, 1_000_003, 48
	t, err := paletteIndices(it.Field).Tensor()
	if err != nil {
		return false
	}
	classes := map[float64]bool{}
	between, foreground, steady := 0, 0, 0
	for i := 0; i < samples && t.Size() > 1; i++ {
		at := i * prime % (t.Size() - 1)
		x := t.Float(at)
		switch {
		case x != math.Trunc(x):
			between++
		case x != 0:
			classes[x], foreground = true, foreground+1
		}
		if x == t.Float(at+1) {
			steady++
		}
	}
	isOneHot := len(classes) == 1 && between == 0
	return len(classes) <= maxClasses && (2*steady > samples || isOneHot) && (between == 0 || lenient && between < foreground)
}

// isBoxesOf reports whether a tensor of a tuple is rows of four numbers for each image.
func (s *Scene) isBoxesOf(it, image *Item) bool {
	shape, ok := s.shapePerPicture(it, image)
	if !ok || !it.isUnnamed() || len(shape) == 0 || shape[len(shape)-1] != 4 || len(shape) > 3 || len(shape) == 3 && shape[0] != 1 || it.DType == tensor.Bool {
		return false
	}
	t, _ := it.values()
	if t.Size() > 4*maxBoxesRead {
		return false
	}
	values := t.Floats()
	if len(shape) > 1 { // any rows will do but one-hot labels
		return len(values) == 0 || slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != 1 })
	}
	for row := range slices.Chunk(values, 4) { // a lone row of four could be anything
		if !(row[0] >= 0 && row[1] >= 0 && row[0] < row[2] && row[1] < row[3]) {
			return false
		}
	}
	return !it.DType.IsInteger() || len(image.lead()) > 0
}

// offerRoles puts the choice of role first among the settings, and the others in the order in which people think of them.
func (s *Scene) offerRoles(it *Item) {
	var choices []string
	for _, r := range it.possibleRoles() {
		choices = append(choices, string(r))
	}
	if choices != nil && !it.blank {
		it.choose(keyAs, string(it.role), choices...)
	}
	order := strings.Join([]string{keyAs, keyDType, keyShape, keyRate, keyOrder, keyUnits, keyOver, keyNames, keyEncoding, keyEndian, keySkip}, " ")
	slices.SortStableFunc(it.Settings, func(a, b model.Setting) int { return strings.Index(order, a.Key) - strings.Index(order, b.Key) })
}
