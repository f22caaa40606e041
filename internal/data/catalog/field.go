package catalog

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/prototree"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// Class is the kind of content that a field holds, which decides how it is shown.
type Class uint8

// The classes of field.
const (
	Empty   Class = iota // no values
	Scalar               // one number
	Series               // a list of numbers
	Matrix               // numbers of rank 2 or more, such as a spectrogram
	Picture              // [height, width, channels], after any frames
	Audio                // [frames, channels] or [frames]
	Text                 // one string or several
	Message              // a protocol buffer: see Field.Dump
	Binary               // bytes of no known meaning: see Field.Dump
)

func (c Class) String() string {
	return [...]string{"empty", "scalar", "series", "matrix", "picture", "audio", "text", "message", "binary"}[c]
}

// Ways of storing a field that are not file formats.
const (
	// Raw is the bytes of numbers, as tf.io.decode_raw reads them.
	Raw media.Format = "raw"
	// Zlib is Raw, compressed. Package scene finds it; Fields does not.
	Zlib media.Format = "zlib"
	// Base64 is Raw in the URL-safe base64 of tf.io.decode_base64.
	Base64 media.Format = "base64"
)

// Field is a named part of a record. Making one reads headers only; Tensor decodes it.
type Field struct {
	Name  string
	Class Class
	// Encoding is the format of the bytes that Tensor decodes: that of a codec,
	// or Raw or Base64. It is empty for plain values.
	Encoding media.Format
	// DType and Shape are those of what Tensor returns.
	DType tensor.DType
	Shape []int
	// SampleRate is the sample rate of an Audio field in hertz, or 0 if the record does not say.
	SampleRate int
	// ShapeFrom names the features that gave the shape, one for each axis: a height, a width and any depth,
	// or the two sizes of a spectrogram. An empty name stands for a size that follows from the others.
	ShapeFrom []string
	// Bins is the length of the frequency axis, if a feature such as n_mels states it.
	Bins int
	// ChannelsFirst is set for a Matrix that looks like an image of shape [3, height, width].
	ChannelsFirst bool
	// Computed is set for a tensor of a pipeline's element, and FromSound if that was made from a sound.
	Computed, FromSound bool
	// Details describes the encoding further, as in "24-bit PCM".
	Details string
	// Refusal is the error that TensorFlow's decoder would give, if it refuses a value that we can
	// read.
	Refusal error
	// Err is why the field cannot be decoded, or can be only in part.
	Err error

	// Stored is the feature as it is in an Example. For a feature list it has
	// the values of all the Steps.
	Stored tfrecord.Feature
	Steps  []tfrecord.Feature
	IsList bool // it is a feature list
	// Cell is set for a field of a table's row. Stored then has a float64 as a float32, and Tensor has it exactly.
	Cell *table.Cell

	decode func() (*tensor.Tensor, error)
	rows   func(from, to int) (*tensor.Tensor, error) // set if cheaper than decode
}

// Tensor decodes the field; the result is not cached. If the field holds several encoded values,
// such as the frames of an episode, it decodes the first, and Item gives the others. Text, Message
// and Binary fields give strings.
func (f Field) Tensor() (*tensor.Tensor, error) {
	switch {
	case f.decode != nil:
		return f.decode()
	case f.Err != nil:
		return nil, f.Err
	}
	return tensor.Vector[float32](), nil
}

// Rows decodes [from, to) along the first axis, clipped to Shape. If the codec
// allows, it reads only that part.
func (f Field) Rows(from, to int) (*tensor.Tensor, error) {
	if f.rows != nil {
		return f.rows(from, to)
	}
	t, err := f.Tensor()
	if err != nil || t.Rank() == 0 {
		return t, err
	}
	to = min(max(to, 0), t.Dim(0))
	return t.Rows(min(max(from, 0), to), to), nil
}

// Items returns how many byte strings the field stores.
func (f Field) Items() int { return len(f.Stored.Bytes) }

// Item returns the i-th byte string as a field of its own.
func (f Field) Item(i int) Field {
	item := BytesField(f.Stored.Bytes[i])
	item.Name = fmt.Sprintf("%s[%d]", f.Name, i)
	return item
}

// Step returns the i-th step of a feature list as a field of its own.
func (f Field) Step(i int) Field {
	step := featureField(f.Steps[i])
	step.Name = f.Name
	return step
}

// As returns a copy of the field whose values come from decode instead. The copy keeps the field's
// name and stored form.
func (f Field) As(dtype tensor.DType, shape []int, decode func() (*tensor.Tensor, error)) Field {
	other := LazyField(dtype, shape, decode)
	f.Class = other.Class
	f.DType = dtype
	f.Shape = shape
	f.decode = decode
	f.rows = nil
	return f
}

// maxHexDump is how many bytes of a Binary field Dump shows.
const maxHexDump = 4096

// Dump spells out the first value of a Message as a tree, and of any other
// field of bytes in hex.
func (f Field) Dump() string {
	if f.Items() == 0 {
		return ""
	}
	data := f.Stored.Bytes[0]
	switch {
	case f.Class == Message:
		return prototree.Format(data)
	case len(data) > maxHexDump:
		return hex.Dump(data[:maxHexDump]) + fmt.Sprintf("... (%d more bytes)\n", len(data)-maxHexDump)
	}
	return hex.Dump(data)
}

// Describe says in a few words what the field is, as in "JPEG image uint8[216,320,3]".
func (f Field) Describe() string {
	var words []string
	if f.Items() > 1 && (f.Encoding != "" && f.Encoding != Raw || f.Class == Message || f.Class == Binary) {
		words = append(words, fmt.Sprintf("%d values, the first:", f.Items()))
	}
	switch {
	case f.Encoding == Raw || f.Encoding == Zlib || f.Encoding == Base64:
		words = append(words, string(f.Encoding))
	case f.Encoding != "":
		words = append(words, f.Encoding.Description())
	}
	switch {
	case f.Class == Message:
		words = append(words, fmt.Sprintf("protocol buffer of %d bytes", len(f.Stored.Bytes[0])))
	case f.Class == Binary:
		words = append(words, fmt.Sprintf("%d bytes", len(f.Stored.Bytes[0])))
	case f.DType != tensor.Invalid:
		words = append(words, f.DType.String()+tensor.Known(f.Shape...).String())
	case f.Err == nil:
		words = append(words, "no value")
	}
	if f.Details != "" {
		words = append(words, f.Details)
	}
	if f.SampleRate > 0 {
		words = append(words, fmt.Sprintf("at %d Hz", f.SampleRate))
	}
	return strings.Join(words, " ")
}

// LazyField returns a field that is classified by its dtype and shape alone.
func LazyField(dtype tensor.DType, shape []int, decode func() (*tensor.Tensor, error)) Field {
	f := Field{Class: Matrix, DType: dtype, Shape: shape, decode: decode}
	switch size := tensor.Product(shape); {
	case size == 0:
		f.Class = Empty
	case dtype == tensor.String:
		f.Class = Text
	case size == 1:
		f.Class = Scalar
	case len(shape) == 1:
		f.Class = Series
	case IsPictureShape(shape) && (dtype == tensor.Uint8 || shape[len(shape)-1] == 3):
		f.Class = Picture
	}
	return f
}

// IsPictureShape reports whether a shape ends in a plausible height, width and channels.
func IsPictureShape(shape []int) bool {
	const minSide = 8
	if len(shape) < 3 {
		return false
	}
	last := shape[len(shape)-3:]
	return last[0] >= minSide && last[1] >= minSide && (last[2] == 1 || last[2] == 3 || last[2] == 4)
}
