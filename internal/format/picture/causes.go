package picture

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
)

// imageName matches bytes that are the name of an image file, and not its content.
var imageName = regexp.MustCompile(`(?i)^[^\x00-\x1f]{1,1000}\.(png|jpe?g|gif|bmp)$`)

// refuseUnknown returns TensorFlow's error for data that is in none of its image formats.
func refuseUnknown(data []byte) error {
	failure := tensor.Errorf(tensor.InvalidArgument, "Unknown image file format. One of JPEG, PNG, GIF, BMP required.")
	if imageName.Match(data) {
		failure.Cause = rule.PathDecoded.Because(fmt.Sprintf("The decoder takes a file's content, and this is its name, %q. "+
			"Pass it through tf.io.read_file first.", data))
		return failure
	}
	failure.Cause = &notAPicture{head: bytes.Clone(data[:min(len(data), keptBytes)]), size: len(data)}
	return failure
}

// keptBytes is enough to tell which format some bytes are in.
const keptBytes = 64

// notAPicture is the cause of a failure to decode bytes that are in no image format of TensorFlow's.
type notAPicture struct {
	head []byte
	size int
}

func (*notAPicture) Error() string { return "the bytes are not a picture" }

// Explain implements rule.Cause.
func (e *notAPicture) Explain(origins []finding.Origin) rule.Explanation {
	const shown = 16
	if e.size == 0 {
		return rule.NotAPicture.Because("There are no bytes to decode, because the file or the feature is empty. Leave it out.")
	}
	advice := "Convert the file or leave it out, for instance with a pattern that matches only the pictures."
	isRecord := len(origins) == 1 && origins[0].File != "" && origins[0].Record != finding.WholeFile
	if format := media.Sniff(e.head); media.IsLFSPointer(e.head) {
		advice = rule.FetchFromLFS
	} else if format == tiff.Format {
		advice = "They are a TIFF image, for which TensorFlow has no decoder. Read it with tifffile inside tf.numpy_function, " +
			"which keeps its depth and its bands, or as 8-bit RGBA with tfio.experimental.image.decode_tiff."
	} else if media.IsText(e.head, true) {
		advice = "They are text. " + advice
	} else if format != media.Unknown {
		advice = "They look like " + format.Description() + " data. " + advice
	} else if isRecord || len(origins) == 0 {
		advice = "Read raw pixels with tf.io.decode_raw, and the result of serialize_tensor with tf.io.parse_tensor."
	}
	return rule.NotAPicture.Because(fmt.Sprintf("These %d bytes begin with %+q, as no PNG, JPEG, GIF or BMP does. %s",
		e.size, e.head[:min(len(e.head), shown)], advice))
}
