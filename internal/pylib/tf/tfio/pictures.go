package tfio

import (
	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/media/picture"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

func definePictures(lib *tf.Library) {
	lib.Op("io.decode_png(contents, channels=0, dtype=tensorflow.uint8, name=None)", func(c *tf.Call) *graph.Value {
		dtype := c.DType("dtype")
		if dtype != tensor.Uint8 && dtype != tensor.Uint16 {
			tensor.FailWith(tensor.WrongDType, "decode_png gives uint8 or uint16, not %s.", dtype)
		}
		return decodeStill(c, "DecodePng", picture.Options{DType: dtype})
	}, "image.decode_png")
	lib.Op("io.decode_jpeg(contents, channels=0, ratio=1, fancy_upscaling=True, try_recover_truncated=False, acceptable_fraction=1, dct_method='', name=None)",
		func(c *tf.Call) *graph.Value {
			return decodeStill(c, "DecodeJpeg", picture.Options{
				DType: tensor.Uint8, AccurateDCT: c.Text("dct_method") == "INTEGER_ACCURATE", BlockyChroma: !c.Bool("fancy_upscaling"),
			})
		}, "image.decode_jpeg")
	lib.Op("io.decode_image(contents, channels=None, dtype=tensorflow.uint8, name=None, expand_animations=True)", func(c *tf.Call) *graph.Value {
		options := picture.Options{DType: c.DType("dtype"), Channels: channels(c), FirstFrame: !c.Bool("expand_animations")}
		if options.DType != tensor.Uint8 && options.DType != tensor.Uint16 && options.DType != tensor.Float32 {
			python.Unsupported("decode_image with dtype %s", options.DType)
		}
		return decodePicture(c, "DecodeImage", options)
	}, "image.decode_image")
}

func channels(c *tf.Call) int {
	if !c.Has("channels") {
		return 0
	}
	return c.Int("channels")
}

// decodeStill is for the decoders of one format, which in fact take any.
func decodeStill(c *tf.Call, name string, options picture.Options) *graph.Value {
	options.Channels, options.FirstFrame = channels(c), true
	return decodePicture(c, name, options)
}

func decodePicture(c *tf.Call, name string, options picture.Options) *graph.Value {
	var shape tensor.Shape
	if options.FirstFrame {
		if shape = tensor.OfRank(3); options.Channels > 0 {
			shape = shape.With(2, options.Channels)
		}
	}
	return c.Apply(decoder(name, graph.Of(options.DType, shape), func(_ *graph.Call, contents string) *tensor.Tensor {
		pixels, err := picture.Decode(bytesOf(contents), options)
		tf.Check(err)
		return pixels
	}), c.TensorOf("contents", tensor.String))
}
