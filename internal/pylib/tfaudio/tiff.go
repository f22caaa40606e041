package tfaudio

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// decodeTIFF is tfio.experimental.image.decode_tiff, which gives any page as 8-bit RGBA.
func decodeTIFF(c *tf.Call) python.Value {
	c.Ignore("name")
	hasStandIns := c.Filler.MakesUpData()
	op := graph.Single("IO>DecodeTiff", func(in []*graph.Value) graph.Spec {
		in[0].Shape.WithRank(0)
		in[1].Shape.WithRank(0)
		return graph.Of(tensor.Uint8, tensor.OfRank(3))
	}, func(k *graph.Call) *tensor.Tensor {
		source := sourceOf(k.In[0])
		if format := media.Sniff(source.Head); format != tiff.Format {
			return otherPicture(source.Head, format, hasStandIns)
		}
		return renderPage(source, k.In[1].Int(0))
	})
	op.Effect = graph.Deferred
	return tf.Wrap(c.Apply(op, c.TensorOf("contents", tensor.String), c.TensorOf("index", tensor.Int64)))
}

// otherPicture fails, but for a made-up picture, which is a PNG or a JPEG whatever its name.
func otherPicture(data []byte, format media.Format, hasStandIns bool) *tensor.Tensor {
	if !hasStandIns || !format.IsPicture() {
		cause := rule.NotAPicture.Because("decode_tiff reads only TIFF, and these bytes look like " + format.Description() + " data.")
		tensor.FailFor(cause, tensor.InvalidArgument, "unable to open TIFF from memory")
	}
	colours, err := picture.Decode(data, picture.Options{Channels: 3, FirstFrame: true})
	check(err)
	rgb := tensor.Data[uint8](colours)
	rgba := make([]uint8, 0, len(rgb)/3*4)
	for ; len(rgb) > 0; rgb = rgb[3:] {
		rgba = append(rgba, rgb[0], rgb[1], rgb[2], 255)
	}
	return tensor.From(rgba, colours.Dim(0), colours.Dim(1), 4)
}

func renderPage(source media.Source, index int) *tensor.Tensor {
	file, err := tiff.Open(source)
	check(err)
	if index < 0 || index >= len(file.Pages) {
		tensor.Fail("unable to set TIFF directory to %d", index)
	}
	page := file.Pages[index]
	if !page.HasColours() {
		cause := rule.NotAPicture.Because("decode_tiff makes 8-bit RGBA, and only of integers of up to 16 bits. This page holds " + page.DType.String() +
			". Read its values with tifffile inside tf.numpy_function.")
		tensor.FailFor(cause, tensor.InvalidArgument, "unable to read directory: %d", index)
	}
	pixels, err := file.RGBA(page)
	check(err)
	return pixels
}
