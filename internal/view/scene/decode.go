package scene

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
)

const maxSampleRate = 10_000_000

// decode settles an item's dtype and shape.
func (s *Scene) decode(it *Item) {
	var described *metadata.Feature
	if feature, ok := s.known.Metadata.Feature(it.Name); ok && !s.IsElement {
		described = &feature
		it.role = map[metadata.Kind]role{metadata.Image: asImage, metadata.Mask: asMask, metadata.Audio: asSound, metadata.Boxes: asBoxes}[feature.Kind]
		it.certain = it.role != ""
		if it.role == asSound && it.SampleRate == 0 {
			it.SampleRate = min(feature.SampleRate, maxSampleRate)
		}
	}
	if chosen := role(it.Reading[keyAs]); slices.Contains(it.possibleRoles(), chosen) {
		it.role, it.certain = chosen, true
	}
	switch {
	case it.role == asText || it.role == asBytes || it.role == asProtobuf:
		it.keepStrings()
	case it.Items() > 0:
		s.decodeBytes(it, described)
	case it.DType.IsNumericOrBool() && it.Encoding == "":
		s.arrange(it, described)
	}
}

// isEncoded reports whether a field is a file, such as a PNG, which says itself what it holds.
func isEncoded(f catalog.Field) bool {
	return f.Encoding != "" && f.Encoding != catalog.Raw && f.Encoding != catalog.Zlib && f.Encoding != catalog.Base64
}

// keepStrings shows the stored bytes, whatever they hold.
func (it *Item) keepStrings() {
	texts := make([]string, it.Items())
	shape := []int{it.Items()}
	for i, data := range it.Stored.Bytes {
		texts[i] = string(data)
	}
	if len(texts) == 1 {
		shape = nil
	}
	it.Field = holding(catalog.Field{Name: it.Name, Stored: it.Stored, Steps: it.Steps, IsList: it.IsList}, tensor.From(texts, shape...))
	it.Class = map[role]catalog.Class{asText: catalog.Text, asBytes: catalog.Binary, asProtobuf: catalog.Message}[it.role]
}

func (s *Scene) decodeBytes(it *Item, described *metadata.Feature) {
	if s.unpack(it, described) {
		return
	}
	if !isEncoded(it.Field) {
		return
	}
	if stored := it.Field; it.Items() > 1 {
		it.Count, it.each = it.Items(), stored.Item
	}
	switch {
	case it.Encoding == media.JPEG && picture.IsTurned(it.Stored.Bytes[0]):
		it.Facts = append(it.Facts, "its EXIF rotation ignored, as TensorFlow ignores it")
	case it.Encoding == media.PNG && it.DType == tensor.Uint8 && len(it.Shape) == 3 && it.Shape[2] == 4:
		guess := tensor.Uint8
		if described != nil && described.DType == "float32" {
			guess = tensor.Float32
		}
		if it.choose(keyDType, guess.String(), "uint8", "float32") == "float32" {
			it.change(bitCast)
		}
	}
}

// bitCast reads the four bytes of each pixel as the float32 that TFDS put there.
func bitCast(f catalog.Field) catalog.Field {
	if f.Err != nil || len(f.Shape) != 3 {
		return f
	}
	shape := []int{f.Shape[0], f.Shape[1], 1}
	cast := f.As(tensor.Float32, shape, func() (*tensor.Tensor, error) {
		pixels, err := f.Tensor()
		if err != nil {
			return nil, err
		}
		return tensor.FromBytes(tensor.Float32, pixels.Bytes(), shape...)
	})
	cast.Class = catalog.Picture
	cast.Details = "a float32 in the four bytes of each pixel"
	return cast
}

func hasPalette(f catalog.Field) bool {
	if f.Encoding != media.PNG || f.Items() == 0 {
		return false
	}
	header, err := picture.ReadHeader(f.Stored.Bytes[0])
	return err == nil && header.Palette
}

// paletteIndices reads a palette PNG as its indices, which in a mask are the classes.
func paletteIndices(f catalog.Field) catalog.Field {
	if !hasPalette(f) {
		return f
	}
	indices := f.As(tensor.Uint8, []int{f.Shape[0], f.Shape[1], 1}, func() (*tensor.Tensor, error) { return picture.Indices(f.Stored.Bytes[0]) })
	indices.Class = catalog.Picture
	indices.Details = "palette indices (TensorFlow's decoder gives their colours)"
	return indices
}

// arrange gives a list of numbers its shape, and the dtype that they had before they were stored.
func (s *Scene) arrange(it *Item, described *metadata.Feature) {
	count := tensor.Product(it.Shape)
	shape, dtype := it.Shape, it.DType
	if !it.computed {
		shape = s.storedShape(it, described, count)
	}
	if described != nil && dtype == tensor.Int64 {
		if narrow, _ := tensor.ParseDType(described.DType); narrow.IsInteger() || narrow == tensor.Bool {
			dtype = narrow
		}
	}
	if count > 1 {
		shape = it.chooseShape(shape, count)
	}
	shape, _ = resolve(shape, count)
	if slices.Equal(shape, it.Shape) && dtype == it.DType {
		return
	}
	before := it.Field
	it.Field = before.As(dtype, shape, func() (*tensor.Tensor, error) {
		t, err := before.Tensor()
		if err != nil {
			return nil, err
		}
		return tensor.Cast(t, dtype).Reshape(shape...), nil
	})
	if before.Class == catalog.Audio && it.Episode == nil {
		it.Class = catalog.Audio
	}
}

// storedShape is the shape that a flat list had, as far as the metadata and the other features tell.
func (s *Scene) storedShape(it *Item, described *metadata.Feature, count int) []int {
	if described != nil && (described.Sequence || described.Shape != nil) {
		shape := described.Shape
		if described.Sequence {
			shape = append([]int{-1}, shape...)
		}
		_, err := resolve(shape, count)
		if err == nil {
			return shape
		}
		if !described.Sequence || !slices.Contains(described.Shape, metadata.Unknown) {
			it.refuse("features.json does not describe it: %v", err)
		}
	}
	switch {
	case it.IsList || it.Stored.Len() == 0:
	case it.Episode != nil && count > it.Episode.Steps:
		return []int{it.Episode.Steps, -1}
	case it.ShapeFrom != nil && strings.HasSuffix(it.Name, "object/mask"): // a mask for each object, not a picture with channels
		return []int{-1, it.Shape[0], it.Shape[1]}
	case it.ShapeFrom == nil && count%4 == 0 && (it.role == asBoxes || it.isNamedBoxes()):
		return []int{-1, 4}
	case it.ShapeFrom == nil:
		if shape := s.shapeBeside(it, func(size int) bool { return size == count }); shape != nil {
			return shape
		}
	}
	return it.Shape
}

// shapeBeside returns the values of the nearest feature that is named "shape" and whose product fits.
func (s *Scene) shapeBeside(it *Item, fits func(size int) bool) (shape []int) {
	best := -1
	for _, other := range s.sizes {
		sizes, product := other.Stored.Int64s, 1.0
		if other == it || !other.endsIn("shape") || len(sizes) < 2 || len(sizes) > 8 || slices.Min(sizes) < 1 {
			continue
		}
		for _, size := range sizes {
			product *= float64(size)
		}
		if near := kinship(it, other); (near > 0 || len(other.words) == 1) && near > best && product <= float64(tensor.MaxBytes()) && fits(int(product)) {
			shape = tensor.Vector(sizes...).Ints()
			best = near
		}
	}
	return shape
}
