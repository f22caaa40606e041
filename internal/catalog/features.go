package catalog

import (
	"bytes"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

const (
	// minPixels and minSamples keep short lists from being taken for media.
	minPixels  = 16
	minSamples = 256
)

// The last words of the names of features that describe another, or hold media.
var (
	heightWords = []string{"height", "rows", "h"}
	widthWords  = []string{"width", "cols", "columns", "w"}
	depthWords  = []string{"depth", "channels", "channel", "c"}
	rateWords   = []string{"rate", "samplerate", "sr", "fs"}
	pixelWords  = []string{"raw", "image", "img", "mask", "label", "pixels", "data", "bytes", "encoded"}
	audioWords  = []string{"audio", "wav", "wave", "waveform", "speech", "samples", "signal", "sound"}
)

func messageFields(message tfrecord.SequenceExample) []Field {
	fields := make([]Field, 0, len(message.Context)+len(message.FeatureLists))
	names := slices.Sorted(maps.Keys(message.Context))
	around := neighbours{message.Context, names}
	for _, name := range names {
		field := featureField(message.Context[name])
		field.Name = name
		if field.Encoding == "" {
			around.refine(&field)
		}
		fields = append(fields, field)
	}
	for _, name := range slices.Sorted(maps.Keys(message.FeatureLists)) {
		field := listField(message.FeatureLists[name])
		field.Name = name
		fields = append(fields, field)
	}
	return fields
}

// featureField says what a feature is, by its content alone.
func featureField(feature tfrecord.Feature) (f Field) {
	switch count := feature.Len(); {
	case feature.Kind == tfrecord.NoKind:
	case count == 1 && feature.Kind != tfrecord.BytesList:
		f = plainField(feature)
	case len(feature.Bytes) == 0:
		f = plainField(feature, count)
	default:
		if f = bytesField(feature.Bytes[0]); f.Encoding == "" && count > 1 {
			class := f.Class
			f = plainField(feature, count)
			f.Class = class
		}
	}
	f.Stored = feature
	return f
}

// StoredDType returns the dtype in which TensorFlow parses a kind of feature.
func StoredDType(kind tfrecord.Kind) tensor.DType {
	return [...]tensor.DType{
		tfrecord.BytesList: tensor.String, tfrecord.FloatList: tensor.Float32, tfrecord.Int64List: tensor.Int64,
	}[kind]
}

// plainField gives a feature's own values a shape.
func plainField(feature tfrecord.Feature, shape ...int) Field {
	return lazyField(StoredDType(feature.Kind), shape, func() (*tensor.Tensor, error) {
		switch feature.Kind {
		case tfrecord.FloatList:
			return tensor.From(feature.Floats, shape...), nil
		case tfrecord.Int64List:
			return tensor.From(feature.Int64s, shape...), nil
		}
		texts := make([]string, len(feature.Bytes))
		for i, value := range feature.Bytes {
			texts[i] = string(value)
		}
		return tensor.From(texts, shape...), nil
	})
}

// listField joins the steps of a feature list. Steps of equal length make a
// matrix, and so do byte strings of equal length: quantised embeddings.
func listField(steps []tfrecord.Feature) Field {
	var all tfrecord.Feature
	even := true
	for _, step := range steps {
		if all.Kind == tfrecord.NoKind {
			all.Kind = step.Kind
		}
		if even = even && step.Kind == all.Kind && step.Len() == steps[0].Len(); step.Kind == all.Kind {
			all.Bytes = append(all.Bytes, step.Bytes...)
			all.Floats = append(all.Floats, step.Floats...)
			all.Int64s = append(all.Int64s, step.Int64s...)
		}
	}
	f := featureField(all)
	switch {
	case f.Encoding != "" || all.Len() == 0:
	case f.Class == Binary && !slices.ContainsFunc(all.Bytes, func(b []byte) bool { return len(b) != len(all.Bytes[0]) }):
		shape := []int{len(all.Bytes), len(all.Bytes[0])}
		f = lazyField(tensor.Uint8, shape, func() (*tensor.Tensor, error) {
			return tensor.From(bytes.Join(all.Bytes, nil), shape...), nil
		})
		f.Encoding = Raw
	case f.Class != Binary && f.Class != Message && even && steps[0].Len() > 1:
		f = plainField(all, len(steps), steps[0].Len())
	}
	f.Stored, f.Steps, f.IsList = all, steps, true
	return f
}

// neighbours are the features of a record, which may describe one another.
type neighbours struct {
	features tfrecord.Example
	names    []string // sorted
}

// refine reads a plain field anew in the light of its name and its neighbours.
func (n neighbours) refine(f *Field) {
	count := f.Stored.Len()
	if f.Items() == 1 {
		count = len(f.Stored.Bytes[0])
	}
	if count < minPixels || f.Items() > 1 || n.reshape(f, count) || f.Class != Series || count < minSamples {
		return
	}
	if slices.Contains(audioWords, lastWord(f.Name)) {
		_, f.SampleRate = n.number(f.Name, rateWords)
		if f.SampleRate > 0 || lastWord(f.Name) != "signal" && lastWord(f.Name) != "samples" {
			f.Class = Audio
		}
	}
}

// reshape makes a picture of count values or bytes, if a height and a width fit them.
func (n neighbours) reshape(f *Field, count int) (ok bool) {
	heightName, height := n.number(f.Name, heightWords)
	widthName, width := n.number(f.Name, widthWords)
	if height == 0 || width == 0 || height*width < minPixels {
		return false
	}
	from, encoding := []string{heightName, widthName}, Raw
	depthName, depth := n.number(f.Name, depthWords)
	if f.Class == Text && depth > 0 && count == base64.URLEncoding.EncodedLen(height*width*depth) {
		encoding, count = Base64, height*width*depth
	}
	if count%(height*width) != 0 || f.Class == Text && encoding == Raw && !slices.Contains(pixelWords, lastWord(f.Name)) {
		return false
	}
	perPixel := count / (height * width)
	if depth > 0 && perPixel%depth == 0 {
		from = append(from, depthName)
	} else if depth = perPixel; f.Items() == 1 && perPixel == 12 {
		depth = 3
	}
	shape, stored := []int{height, width, depth}, f.Stored
	var shaped Field
	if f.Items() == 1 {
		shaped, ok = rawField(stored.Bytes[0], encoding, perPixel/depth, shape)
	} else {
		shaped, ok = plainField(stored, shape...), perPixel == depth
	}
	if !ok {
		return false
	}
	if depth == 1 || depth == 3 || depth == 4 {
		shaped.Class = Picture
	}
	shaped.Name, shaped.Stored, shaped.ShapeFrom = f.Name, stored, from
	*f = shaped
	return true
}

// rawField reads bytes as numbers of a width. No dtype is stored, so it is a guess.
func rawField(data []byte, encoding media.Format, width int, shape []int) (f Field, ok bool) {
	var dtype tensor.DType
	switch {
	case width == 1:
		dtype = tensor.Uint8
	case width == 2:
		dtype = tensor.Uint16
	case width == 4 && holdsSmallIntegers(data, width):
		dtype = tensor.Int32
	case width == 4:
		dtype = tensor.Float32
	case width == 8 && holdsSmallIntegers(data, width):
		dtype = tensor.Int64
	case width == 8:
		dtype = tensor.Float64
	default:
		return f, false
	}
	f = lazyField(dtype, shape, func() (*tensor.Tensor, error) {
		if encoding == Raw {
			return tensor.FromBytes(dtype, data, shape...)
		}
		raw, err := base64.URLEncoding.AppendDecode(nil, data)
		if err != nil {
			return nil, tensor.Errorf(tensor.InvalidArgument, "the pixels are not URL-safe base64: %v", err)
		}
		return tensor.FromBytes(dtype, raw, shape...)
	})
	f.Encoding = encoding
	return f, true
}

// holdsSmallIntegers looks at each value's top byte, where a float keeps its
// exponent. All zeros count as floats, the commoner kind.
func holdsSmallIntegers(data []byte, width int) bool {
	for i := width - 1; i < len(data); i += width {
		if data[i] != 0 && data[i] != 0xff {
			return false
		}
	}
	return slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}

// number returns the positive whole number whose name ends in one of the words
// and starts most like name, or 0.
func (n neighbours) number(name string, words []string) (found string, value int) {
	const limit = 1 << 20
	best := -1
	for _, other := range n.names {
		if !slices.Contains(words, lastWord(other)) {
			continue
		}
		var x float64
		switch feature := n.features[other]; {
		case len(feature.Int64s) == 1:
			x = float64(feature.Int64s[0])
		case len(feature.Floats) == 1:
			x = float64(feature.Floats[0])
		}
		if shared := sharedPrefix(name, other); x >= 1 && x <= limit && x == float64(int(x)) && shared > best {
			found, value, best = other, int(x), shared
		}
	}
	return found, value
}

func lastWord(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, "/_-. ")+1:])
}

func sharedPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
