package media

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Content is the kind of value that a format holds.
type Content uint8

// The kinds of content. The zero Content is for a format that holds no single value.
const (
	Sound   Content = iota + 1 // [frames, channels]
	Picture                    // [height, width, channels], after any frames
	Array                      // numbers or strings of any shape, in a file of their own
	Tensor                     // the same, as TensorFlow serializes them
)

// A Codec reads one format that holds a single value, as a file or as bytes inside a record.
type Codec struct {
	Format Format
	// Description names the format for people, as in "PNG image".
	Description string
	// Family is the format's name in a list of what can be read, as in "image". Several formats may
	// share one.
	Family string
	// Extensions lists the format's file extensions, in lower case and with the dot.
	Extensions []string
	Holds      Content

	// Sniff reports whether data starts with the format's signature. It gets SniffSize bytes or
	// more, if there are as many, and must not allocate. It is nil for a format without a signature, and then so is Open.
	Sniff func(head []byte) bool
	// Open reads the header, and no more.
	Open func(Source) Value
	// InParts is set if Open does not need the whole file in Source.Head.
	InParts bool
	// StartsAnywhere is set if a file may lack the signature, so that its extension is believed.
	StartsAnywhere bool
	// HeaderOnly is set if there is no decoder here. A Value then has a shape, and Decode says so.
	HeaderOnly bool

	// LooksWhole, if set, checks what can be checked without decoding. Statistics decode only the
	// images that fail it.
	LooksWhole func(data []byte) bool
	// Python, if set, says how starter code decodes the format. The images that tf.io decodes
	// need none.
	Python func(Column) Decoder
}

// Name returns the format's own name, as in "PNG".
func (c *Codec) Name() string {
	name, _, _ := strings.Cut(c.Description, " ")
	return name
}

// Source is the encoded bytes of a value.
type Source struct {
	io.ReaderAt
	Size int64
	// Head is the start of the bytes, and all of them unless the codec reads InParts.
	Head []byte
}

// Value is what a header says, with the means to decode the rest.
type Value struct {
	// DType is Invalid if the header could not be read.
	DType      tensor.DType
	Shape      []int
	SampleRate int
	// Details describes the encoding further, as in "24-bit PCM".
	Details string
	// Refusal is the error that TensorFlow's decoder would give, if it refuses a value that we can
	// read.
	Refusal error
	// Err is why the value cannot be decoded, or can be only in part.
	Err error
	// Decode is nil if nothing can be decoded.
	Decode func() (*tensor.Tensor, error)
	// Rows decodes [from, to) along the first axis. It is set only if that is cheaper than Decode.
	Rows func(from, to int) (*tensor.Tensor, error)
}

// Column describes the encoded values that starter code is to decode.
type Column struct {
	// Bytes is the Python expression that gives one of them.
	Bytes string
	// DType and Details are those of the first value.
	DType   tensor.DType
	Details string
	// Shape is what the shapes of all values have in common.
	Shape tensor.Shape
	// Refused is set if TensorFlow's own decoder would refuse any of them.
	Refused bool
}

// Decoder is the Python that decodes a Column.
type Decoder struct {
	// Call is an expression. If it is empty the values stay encoded, and Reason says why.
	Call, Reason string
	// Shapeless is set if TensorFlow cannot tell the shape of the result, so that the starter code should state it.
	Shapeless bool
	// Imports and Function are the statements and the definition that Call needs.
	Imports  []string
	Function string
}

// codecs changes only while the program starts.
var codecs []*Codec

// Register adds a format. A codec's package calls it from init, and package codecs lists those packages.
func Register(codec Codec) { codecs = append(codecs, &codec) }

// Codec returns the codec of a format, or nil.
func (f Format) Codec() *Codec {
	for _, codec := range codecs {
		if codec.Format == f {
			return codec
		}
	}
	return nil
}

// Holds returns the kind of value in the format, or 0 if no codec reads it.
func (f Format) Holds() Content {
	if codec := f.Codec(); codec != nil {
		return codec.Holds
	}
	return 0
}

// IsPicture reports whether a codec reads the format as an image.
func (f Format) IsPicture() bool { return f.Holds() == Picture }

// IsHeaderOnly reports whether the format has a codec that decodes no values.
func (f Format) IsHeaderOnly() bool { return f.Codec() != nil && f.Codec().HeaderOnly }

// ByExtension returns the format whose codec claims an extension such as ".png", or Unknown.
func ByExtension(extension string) Format {
	for _, codec := range codecs {
		if slices.Contains(codec.Extensions, extension) {
			return codec.Format
		}
	}
	return Unknown
}

// Families lists the families of the codecs: audio, then images, then arrays.
func Families() (families []string) {
	for _, codec := range slices.SortedStableFunc(slices.Values(codecs), func(a, b *Codec) int { return cmp.Compare(a.Holds, b.Holds) }) {
		if codec.Family != "" && !slices.Contains(families, codec.Family) {
			families = append(families, codec.Family)
		}
	}
	return families
}
