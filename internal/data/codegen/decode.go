package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// decoded is how a column is decoded, and what that gives.
type decoded struct {
	name    string
	call    string // empty if the value stays as it is
	comment string // why it stays, if that would surprise

	class catalog.Class // Picture or Audio if it is worth preparing
	dtype tensor.DType
	rank  int
	rate  int

	channelsFirst bool // of an image or audio
	isWhole       bool // it is the only array of its file, read as one tensor
}

func (d decoded) assign(target string) []string {
	switch {
	case d.call != "":
		return []string{target + " = " + d.call}
	case d.comment != "":
		return []string{fmt.Sprintf("# %s stays encoded: %s.", quote(d.name), d.comment)}
	}
	return nil
}

// decode returns how to decode a column. value is the Python expression for its stored form.
func (s *script) decode(column *catalog.Column, value string) decoded {
	first := column.First
	d := decoded{name: column.Name, dtype: first.DType, rank: len(first.Shape), rate: first.SampleRate}
	several := column.IsList || first.Encoding != "" && (column.Values.Max > 1 || isVariableByName(column.Name))
	absent := s.isMissing(column) || column.Blank > 0 || column.Values.Count > 0 && column.Values.Min == 0
	switch {
	case first.Encoding == "" && first.ShapeFrom == nil:
		if first.Class == catalog.Audio && !column.IsList {
			d.class = catalog.Audio
		}
	case column.Irregular > 0:
		d.comment = "not every record holds a sound value of the same format"
	case column.IsList && first.Encoding == catalog.Raw && column.Values.Min == 1 && column.Values.Max == 1:
		d.call = fmt.Sprintf("tf.io.decode_raw(%s, tf.uint8)", value)
	case several:
		d.comment = "it is a list, so decode its values with tf.map_fn"
	case first.Encoding.IsPicture() && first.Encoding.Codec().Python != nil && len(column.Encodings) == 1 && !absent:
		d.dtype = commonDType(column)
		d.call, d.comment = s.decodeWith(first.Encoding.Codec(), column, value)
		if !isMask(column.Name) {
			d.class = catalog.Picture
		}
	case first.Encoding.IsPicture() && column.Refused > 0:
		d.comment = "TensorFlow cannot decode every " + first.Encoding.Description() + " here"
	case first.Encoding.IsPicture() && !absent:
		d.call, d.dtype = decodePicture(column, value)
		d.rank = 3
		if !isMask(column.Name) {
			d.class = catalog.Picture
		}
	case absent:
		d.comment = "some records lack it, so filter those out first"
	default:
		d.call, d.comment = s.decodeOther(column, value)
		if d.call != "" && (first.Class == catalog.Audio || first.Class == catalog.Picture && column.Shape.Ranked) {
			d.class = first.Class
		}
	}
	return d
}

// commonDType returns a dtype that every value of a column can be converted to.
func commonDType(column *catalog.Column) tensor.DType {
	if column.MixesDTypes {
		return tensor.Float32
	}
	return column.First.DType
}

func isMask(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "mask") || strings.Contains(name, "segment") || strings.Contains(name, "label")
}

func decodePicture(column *catalog.Column, value string) (call string, dtype tensor.DType) {
	first, channels := column.First, 3
	if last := column.Shape.Dim(-1); column.Shape.Ranked && (last == 1 || last == 4) {
		channels = last
	}
	switch only := func(f media.Format) bool { return slices.Equal(column.Encodings, []media.Format{f}) }; {
	case only(media.JPEG):
		return fmt.Sprintf("tf.io.decode_jpeg(%s, channels=%d)", value, channels), tensor.Uint8
	case only(media.PNG) && first.DType == tensor.Uint16:
		return fmt.Sprintf("tf.io.decode_png(%s, channels=%d, dtype=tf.uint16)", value, channels), tensor.Uint16
	case only(media.PNG):
		return fmt.Sprintf("tf.io.decode_png(%s, channels=%d)", value, channels), tensor.Uint8
	}
	return fmt.Sprintf("tf.io.decode_image(%s, channels=3, expand_animations=False)", value), tensor.Uint8
}

func (s *script) decodeOther(column *catalog.Column, value string) (call, comment string) {
	first := column.First
	if codec := first.Encoding.Codec(); codec != nil {
		return s.decodeWith(codec, column, value)
	}
	switch first.Encoding {
	case catalog.Base64:
		value = fmt.Sprintf("tf.io.decode_base64(%s)", value)
		fallthrough
	case catalog.Raw:
		value = fmt.Sprintf("tf.io.decode_raw(%s, tf.%v)", value, first.DType)
	}
	return fmt.Sprintf("tf.reshape(%s, %s)", value, storedShape(column, s.schema.Complete)), ""
}

func ensureShape(call string, shape tensor.Shape) string {
	if !shape.Ranked {
		return call
	}
	return fmt.Sprintf("tf.ensure_shape(%s, %s)", call, shapeLiteral(shape))
}

// storedShape writes a shape as numbers if every record was seen to have that shape, and otherwise
// in terms of the features that hold its sizes.
func storedShape(column *catalog.Column, complete bool) string {
	if complete && column.Shape.Full() {
		return shapeLiteral(column.Shape)
	}
	dims := slices.Repeat([]string{"-1"}, len(column.First.Shape))
	for i, name := range column.First.ShapeFrom {
		if name != "" {
			dims[i] = subscript("example", name)
		}
	}
	if len(dims) < 3 {
		return "[" + strings.Join(dims, ", ") + "]"
	}
	if depth := column.Shape.Dim(2); depth != tensor.None {
		dims[2] = fmt.Sprint(depth)
	}
	return "[" + strings.Join(dims, ", ") + "]"
}

// decodeWith uses the Python of a codec.
func (s *script) decodeWith(codec *media.Codec, column *catalog.Column, value string) (call, comment string) {
	if codec.Python == nil {
		return "", "TensorFlow has no decoder for this " + codec.Description
	}
	python := codec.Python
	if codec.Holds == media.Sound && len(column.Encodings) > 1 {
		python = media.WithSoundfile
	}
	decoder := python(media.Column{Bytes: value, DType: commonDType(column), Details: column.First.Details, Shape: column.Shape, Refused: column.Refused > 0})
	for _, statement := range decoder.Imports {
		s.use(statement)
	}
	if decoder.Function != "" && !slices.Contains(s.functions, decoder.Function) {
		s.functions = append(s.functions, decoder.Function)
	}
	if decoder.Shapeless {
		return ensureShape(decoder.Call, column.Shape), ""
	}
	return decoder.Call, decoder.Reason
}
