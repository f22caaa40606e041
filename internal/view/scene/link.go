package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// maxLinked is how many images, and how many boxes and masks, are paired. It bounds the work for a record of very many features.
const maxLinked = 64

func (s *Scene) images() (images []*Item) {
	for _, it := range s.Items {
		if it.role == asImage && len(it.Shape) >= 2 && tensor.Product(it.Shape) > 0 && len(images) < maxLinked {
			images = append(images, it)
		}
	}
	return images
}

// link lays each set of boxes and each mask over its image. Those of an episode wait for a step.
func (s *Scene) link() {
	images := s.images()
	overlays := slices.DeleteFunc(slices.Clone(s.Items), func(it *Item) bool {
		return it.role != asBoxes && it.role != asMask || !it.DType.IsNumericOrBool() || it.DType.IsComplex()
	})
	for _, it := range overlays[:min(len(overlays), maxLinked)] {
		if it.role == asBoxes && images == nil && !s.IsElement && it.Episode == nil && tensor.Product(it.Shape) > 0 {
			images = []*Item{s.blankPicture(it)}
		}
		image := s.pictureOf(it, images)
		if image == nil {
			continue
		}
		overlay := s.maskOverlay
		if it.role == asBoxes {
			overlay = s.boxOverlay
		}
		if draw := overlay(it, image); draw != nil && it.Episode == nil {
			image.overlays = append(image.overlays, draw)
			image.Overlaid = append(image.Overlaid, it)
		}
	}
}

// pictureOf picks the picture whose name is most like the item's, and of those the last before it.
func (s *Scene) pictureOf(it *Item, images []*Item) *Item {
	choices := []string{nothing}
	best := 0
	place := slices.Index(s.Items, it)
	var guess *Item
	for _, image := range images {
		if _, fits := s.shapePerPicture(it, image); image.Episode != it.Episode || !fits && it.Episode == nil {
			continue
		}
		score := 2 * kinship(it, image)
		if len(it.words) > 0 && image.endsIn(it.words[len(it.words)-1]) {
			score += 2
		}
		if image.channels() >= 3 { // not a depth map
			score++
		}
		if guess == nil || score > best || score == best && s.IsElement && slices.Index(s.Items, image) < place {
			guess, best = image, score
		}
		choices = append(choices, image.Name)
	}
	if guess == nil {
		return nil
	}
	name := guess.Name
	if it.Name == "image/segmentation/object/encoded" && s.byName["image/segmentation/class/encoded"] != nil {
		name = nothing // It would hide the classes.
	}
	if over := it.choose(keyOver, name, choices...); over != nothing {
		return s.byName[over]
	}
	return nil
}

// blankPicture gives boxes a canvas. It takes the place of an image that is empty or cannot be decoded.
func (s *Scene) blankPicture(boxes *Item) *Item {
	const defaultSide, maxSide, grey = 256, 8192, 96
	side := func(word string) (size int) {
		size, best := defaultSide, -1
		for _, other := range s.sizes {
			if values := other.Stored.Int64s; other.endsIn(word) && len(values) == 1 && values[0] > 1 && values[0] <= maxSide && kinship(boxes, other) > best {
				size, best = int(values[0]), kinship(boxes, other)
			}
		}
		return size
	}
	shape := []int{side("height"), side("width"), 1}
	i := slices.IndexFunc(s.Items, func(it *Item) bool {
		isEmpty := it.Items() == 1 && len(it.Stored.Bytes[0]) == 0 && it.endsIn("encoded", "image") && it.Reading == nil
		return isEmpty || it.Class == catalog.Picture && it.Err != nil && it.Episode == nil
	})
	why := "the picture is empty"
	if i < 0 {
		why, i = "there is no picture", len(s.Items)
		s.add(&Item{Field: catalog.Field{Name: "(boxes)"}})
	}
	it := s.Items[i]
	if it.Err != nil {
		it.Problem = it.Err.Error()
		why = "the picture cannot be decoded"
	}
	it.Count, it.each = 0, nil
	it.change(func(f catalog.Field) catalog.Field {
		f = catalog.Field{Name: f.Name}.As(tensor.Uint8, shape, func() (*tensor.Tensor, error) { return tensor.Full(tensor.Scalar[uint8](grey), shape...), nil })
		f.Class = catalog.Picture
		return f
	})
	it.role = asImage
	it.certain = true
	it.blank = true
	it.Facts = []string{why + ", so the boxes are on a blank"}
	return it
}

// IsBlank reports whether the item only stands in for a missing image.
func (it *Item) IsBlank() bool { return it.blank }

// partOf returns another part of the sparse or ragged tensor whose values an item is, or nil.
func (s *Scene) partOf(it *Item, part string) *tensor.Tensor {
	if stem, ok := strings.CutSuffix(it.Name, sparseValues); ok && it.computed && len(it.Shape) > 0 {
		if other := s.byName[stem+"."+part]; other != nil && other.DType.IsInteger() {
			t, _ := other.values()
			return t
		}
	}
	return nil
}

// shapePerPicture reports whether an item has one part for each image of a batch, and returns the shape of such a part.
func (s *Scene) shapePerPicture(it, image *Item) (shape []int, ok bool) {
	lead := image.lead()
	switch splits, indices := s.partOf(it, "row_splits"), s.partOf(it, "indices"); {
	case len(lead) == 0:
		return it.Shape, true
	case it.Count > 0:
		return it.Shape, slices.Equal(lead, []int{it.Count})
	case splits != nil:
		return it.Shape, len(lead) == 1 && splits.Size() == lead[0]+1
	case indices != nil:
		return it.Shape, len(lead) == 1 && indices.Rank() == 2 && indices.Dim(0) == it.Shape[0] && indices.Dim(1) >= 2
	case len(it.Shape) >= len(lead) && slices.Equal(it.Shape[:len(lead)], lead):
		return it.Shape[len(lead):], true
	}
	return nil, false
}

// share returns the part of an item that belongs to one image of a batch. shapePerPicture must have reported true.
func (s *Scene) share(it, image *Item, picture int) (*tensor.Tensor, error) {
	lead := image.lead()
	if len(lead) > 0 && it.Count > 0 {
		return it.each(picture).Tensor()
	}
	t, err := it.values()
	if err != nil || len(lead) == 0 {
		return t, err
	}
	if splits := s.partOf(it, "row_splits"); splits != nil {
		to := max(0, min(splits.Int(picture+1), t.Dim(0)))
		return t.Rows(max(0, min(splits.Int(picture), to)), to), nil
	}
	if indices := s.partOf(it, "indices"); indices != nil {
		var rows []int
		for i := range indices.Dim(0) {
			if indices.Int(i*indices.Dim(1)) == picture {
				rows = append(rows, i)
			}
		}
		return tensor.Take(t, 0, rows), nil
	}
	return t.Reshape(append([]int{tensor.Product(lead)}, it.Shape[len(lead):]...)...).Row(picture), nil
}

// realOnly returns an error for values that are not real numbers. Later values of a list may have another dtype than its
// first.
func realOnly(t *tensor.Tensor, err error) (*tensor.Tensor, error) {
	if err == nil && !t.DType().IsReal() && t.DType() != tensor.Bool {
		return nil, fmt.Errorf("%v is not real numbers", t)
	}
	return t, err
}

// title names an item in a note.
func (it *Item) title() string {
	return cmp.Or(strings.TrimSuffix(it.Name, sparseValues), "the element")
}

func note(format string, args ...any) model.Note {
	return model.Note{Text: fmt.Sprintf(format, args...)}
}

func caution(format string, args ...any) model.Note {
	return model.Note{Text: fmt.Sprintf(format, args...), Caution: true}
}
