package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
)

// maxInstancePixels bounds the decoding of one image's instance masks.
const maxInstancePixels = 1 << 28

// maskLayout is how a tensor says what each pixel is.
type maskLayout uint8

const (
	unlike    maskLayout = iota
	classes              // [height, width], or with one channel
	channels             // [height, width, channels]: colours, or a score for each class
	instances            // [objects, height, width], or with one channel
)

func layoutOfMask(shape []int, height, width int) maskLayout {
	if len(shape) > 2 && shape[len(shape)-1] == 1 {
		shape = shape[:len(shape)-1]
	}
	switch size := []int{height, width}; {
	case slices.Equal(shape, size):
		return classes
	case len(shape) == 3 && slices.Equal(shape[1:], size):
		return instances
	case len(shape) == 3 && slices.Equal(shape[:2], size):
		return channels
	}
	return unlike
}

// maskOverlay returns what draws an item's mask over an image.
func (s *Scene) maskOverlay(it, image *Item) func(int, bool) plot.Annotation {
	isList := len(image.lead()) == 0 && isEncoded(it.Field) && (it.Count > 0 || strings.HasSuffix(it.Name, "object/mask"))
	return func(picture int, small bool) plot.Annotation {
		out := plot.Annotation{Notes: []model.Note{note("The mask is %q.", it.title())}}
		var mask *plot.Mask
		var err error
		switch {
		case isList && small: // too many to decode for a thumbnail
		case isList:
			mask, err = s.instanceMask(it, image, picture, max(it.Count, 1), &out, func(i int) (*tensor.Tensor, error) { return it.At(i).Tensor() })
		default:
			mask, err = s.tensorMask(it, image, picture, &out)
		}
		if err != nil {
			out.Notes = []model.Note{caution("%s is not drawn as a mask: %v", it.title(), err)}
		} else if mask != nil {
			out.Masks = []*plot.Mask{mask}
		}
		return out
	}
}

func (s *Scene) tensorMask(it, image *Item, picture int, out *plot.Annotation) (*plot.Mask, error) {
	t, err := realOnly(s.share(it, image, picture))
	if err != nil || t.Size() == 0 {
		return nil, err
	}
	height, width := image.size(picture)
	if image.planar && t.Rank() == 3 && t.Dim(0) == 1 {
		t = t.Row(0)
	}
	layout := layoutOfMask(t.Shape(), height, width)
	if layout == unlike && t.Rank() >= 2 {
		layout = layoutOfMask(t.Shape(), t.Dim(leadOf(t.Shape())), t.Dim(leadOf(t.Shape())+1))
	}
	switch layout {
	case unlike:
		return nil, fmt.Errorf("%v has no rows and columns of pixels", t)
	case instances:
		return s.instanceMask(it, image, picture, t.Dim(0), out, func(i int) (*tensor.Tensor, error) { return t.Row(i), nil })
	}
	mask := &plot.Mask{Height: t.Dim(0), Width: t.Dim(1), IDs: make([]int32, t.Dim(0)*t.Dim(1)), Names: it.names}
	depth := t.Size() / len(mask.IDs)
	if it.Encoding == media.JPEG && (depth == 1 || isGrey(t, depth)) {
		return twoClasses(t, depth, mask, out), nil
	}
	rounded := false
	isColour := (depth == 3 || depth == 4) && t.DType() == tensor.Uint8 && (slices.Max(tensor.Data[uint8](t)) > 1 || isGrey(t, depth))
	mask.RGB = isColour && !isGrey(t, depth)
	eachPixel(t, depth, func(i int, pixel []float64) {
		switch {
		case mask.RGB:
			mask.IDs[i] = int32(pixel[0])<<16 | int32(pixel[1])<<8 | int32(pixel[2])
		case depth > 1 && !isColour:
			mask.IDs[i] = int32(max(0, slices.Index(pixel, slices.Max(pixel))))
		case math.Abs(pixel[0]) <= math.MaxInt32:
			mask.IDs[i] = int32(math.Round(pixel[0]))
			rounded = rounded || float64(mask.IDs[i]) != pixel[0]
		}
	})
	if rounded {
		out.Notes = append(out.Notes, plot.BetweenClasses)
	} else if depth > 1 && !isColour {
		out.Notes = append(out.Notes, note("A pixel's class is the largest of its %d channels.", depth))
	}
	return mask, nil
}

// twoClasses reads a grey JPEG, whose blurred edges would otherwise each be a class.
func twoClasses(t *tensor.Tensor, depth int, mask *plot.Mask, out *plot.Annotation) *plot.Mask {
	const half = 127
	eachPixel(t, depth, func(i int, pixel []float64) {
		if pixel[0] > half {
			mask.IDs[i] = 1
		}
	})
	out.Notes = append(out.Notes, note("JPEG blurs a mask, so values above %d are drawn as 1, and the others as 0.", half))
	return mask
}

func isGrey(t *tensor.Tensor, depth int) bool {
	for pixel := range slices.Chunk(tensor.Data[uint8](t), depth) {
		if pixel[0] != pixel[1] || pixel[0] != pixel[2] {
			return false
		}
	}
	return true
}

// eachPixel visits the channels of each pixel, a row at a time.
func eachPixel(t *tensor.Tensor, depth int, visit func(i int, pixel []float64)) {
	row := make([]float64, t.Size()/t.Dim(0))
	for at := 0; at < t.Size(); at += len(row) {
		t.ReadFloats(row, at)
		for x := 0; x < len(row); x += depth {
			visit((at+x)/depth, row[x:x+depth])
		}
	}
}

// instanceMask lays the masks of objects over one another, the first lowest. It holds one at a time.
func (s *Scene) instanceMask(it, image *Item, picture, count int, out *plot.Annotation, object func(i int) (*tensor.Tensor, error)) (*plot.Mask, error) {
	mask := &plot.Mask{Instances: s.labels(it, image, picture, count)}
	for i := range count {
		if label := &mask.Instances[i]; label.Text == "" {
			*label = plot.Label{Text: fmt.Sprint("object ", i), Class: int64(i)}
		}
		if i*len(mask.IDs) > maxInstancePixels {
			out.Notes = append(out.Notes, caution("The first %d of %d masks.", i, count))
			break
		}
		t, err := realOnly(object(i))
		if err != nil {
			return nil, fmt.Errorf("mask %d: %w", i, err)
		}
		if t.Rank() < 2 || t.Size() == 0 || i > 0 && (t.Dim(0) != mask.Height || t.Dim(1) != mask.Width) {
			return nil, fmt.Errorf("mask %d is %v, which does not fit", i, t)
		}
		if i == 0 {
			mask.Height, mask.Width, mask.IDs = t.Dim(0), t.Dim(1), make([]int32, t.Dim(0)*t.Dim(1))
		}
		paintInstance(mask.IDs, t, int32(i+1))
	}
	return mask, nil
}

func paintInstance(ids []int32, t *tensor.Tensor, id int32) {
	if t.DType() == tensor.Uint8 && t.Size() == len(ids) { // the usual PNG, without a call for each pixel
		for at, value := range tensor.Data[uint8](t) {
			if value > 0 {
				ids[at] = id
			}
		}
		return
	}
	eachPixel(t, t.Size()/len(ids), func(at int, pixel []float64) {
		if pixel[0] > 0.5 {
			ids[at] = id
		}
	})
}
