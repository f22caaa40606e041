package catalog

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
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

// neighbours are the features of a record, which may describe one another.
type neighbours struct {
	features tfrecord.Example
	names    []string            // sorted
	endingIn map[string][]string // the names of whole numbers, by the first of a list of last words
}

// refine reinterprets a plain field, using its name and the other features of the record.
func (n *neighbours) refine(f *Field) {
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

// reshape turns count values or bytes into an image, if the record has a height and a width that
// fit that count.
func (n *neighbours) reshape(f *Field, count int) (ok bool) {
	heightName, height := n.number(f.Name, heightWords)
	widthName, width := n.number(f.Name, widthWords)
	if height == 0 || width == 0 || height*width < minPixels {
		return false
	}
	from := []string{heightName, widthName}
	encoding := Raw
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
	} else {
		depth = perPixel
		if f.Items() == 1 && perPixel == 12 {
			depth = 3
		}
	}
	shape := []int{height, width, depth}
	stored := f.Stored
	var shaped Field
	if f.Items() == 1 {
		shaped, ok = rawField(stored.Bytes[0], encoding, perPixel/depth, shape)
	} else {
		shaped = plainField(stored, shape...)
		ok = perPixel == depth
	}
	if !ok {
		return false
	}
	if depth == 1 || depth == 3 || depth == 4 {
		shaped.Class = Picture
	}
	shaped.Name = f.Name
	shaped.Stored = stored
	shaped.ShapeFrom = from
	*f = shaped
	return true
}

// rawField reads bytes as numbers of width bytes each. The record does not store a dtype, so the
// dtype is a guess.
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
	f = LazyField(dtype, shape, func() (*tensor.Tensor, error) {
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

// holdsSmallIntegers tells integers from floats by each value's top byte, where a float keeps its
// exponent. Data that is all zeros counts as floats, which are more common.
func holdsSmallIntegers(data []byte, width int) bool {
	for i := width - 1; i < len(data); i += width {
		if data[i] != 0 && data[i] != 0xff {
			return false
		}
	}
	return slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}

// number finds a feature that holds one positive integer and whose name ends in one of the words.
// Of several, it takes the one that shares the longest prefix with name. The value is 0 if there is
// none.
func (n *neighbours) number(name string, words []string) (found string, value int) {
	names, known := n.endingIn[words[0]]
	if !known {
		for _, other := range n.names {
			if wholeNumber(n.features[other]) > 0 && slices.Contains(words, lastWord(other)) {
				names = append(names, other)
			}
		}
		if n.endingIn == nil {
			n.endingIn = map[string][]string{}
		}
		n.endingIn[words[0]] = names
	}
	if names == nil {
		return "", 0
	}
	// In sorted order, the longest shared prefix is with one of the two adjacent names.
	at, _ := slices.BinarySearch(names, name)
	shared := max(sharedPrefix(name, names[max(at-1, 0)]), sharedPrefix(name, names[min(at, len(names)-1)]))
	at, _ = slices.BinarySearch(names, name[:shared])
	return names[at], wholeNumber(n.features[names[at]])
}

// wholeNumber returns a feature's only value if it could be a size or a rate, and else 0.
func wholeNumber(feature tfrecord.Feature) int {
	const limit = 1 << 20
	var x float64
	switch {
	case len(feature.Int64s) == 1:
		x = float64(feature.Int64s[0])
	case len(feature.Floats) == 1:
		x = float64(feature.Floats[0])
	}
	if x >= 1 && x <= limit && x == float64(int(x)) {
		return int(x)
	}
	return 0
}

func lastWord(name string) string {
	name = strings.TrimSuffix(name, "/array") // Hugging Face keeps samples in audio/array.
	return strings.ToLower(name[strings.LastIndexAny(name, "/_-. ")+1:])
}

func sharedPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
