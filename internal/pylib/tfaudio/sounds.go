package tfaudio

import (
	"bytes"
	"errors"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/flac"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/mp3"
	"github.com/tensorloupe/tensorloupe/internal/format/ogg"
	"github.com/tensorloupe/tensorloupe/internal/format/wav"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// opNames has the op that reads each format. The one for "" reads any, for AudioIOTensor.
var opNames = map[media.Format]string{
	flac.Format: "IO>AudioDecodeFlac", mp3.Format: "IO>AudioDecodeMP3", ogg.Format: "IO>AudioDecodeVorbis", "": "IO>AudioReadableRead",
}

func sourceOf(content *tensor.Tensor) media.Source {
	data := []byte(content.Strings()[0])
	return media.Source{ReaderAt: bytes.NewReader(data), Size: int64(len(data)), Head: data}
}

// check fails for an error. Damage is not supported, since the real decoders pass over some of it.
func check(err error) {
	if errors.As(err, new(*media.DamagedError)) {
		tensor.FailFor(nil, tensor.Unsupported, "a file of which tensorflow-io may read a part (%v)", err)
	}
	tf.Check(err)
}

// decodeSound adds the op that gives the samples and the rate. Without a dtype the call must be eager,
// and the file decides.
func decodeSound(c *tf.Call) python.Value {
	content, wanted := c.TensorOf("content", tensor.String), media.Format(c.Str("format"))
	hasStandIns := c.Filler.MakesUpData()
	var dtype tensor.DType
	if c.Has("dtype") {
		dtype = c.DType("dtype")
	} else {
		dtype = storedDType(sourceOf(c.Known(content, "file")))
	}
	return python.Tuple(tf.WrapAll(c.Run.ApplyAll(&graph.Op{
		Name: opNames[wanted], Effect: graph.Deferred,
		Rule: func(in []*graph.Value) []graph.Spec {
			in[0].Shape.WithRank(0)
			return []graph.Spec{graph.Of(dtype, tensor.OfRank(2)), graph.Of(tensor.Int32, tensor.Known())}
		},
		Kernel: func(k *graph.Call) []*tensor.Tensor {
			samples, rate := readSound(sourceOf(k.In[0]), wanted, dtype, hasStandIns)
			k.Spend(samples.Size() / 16)
			return []*tensor.Tensor{samples.WithUnits(tensor.Unit{Name: "s", Step: 1 / float64(rate)}, tensor.Unit{}), tensor.Scalar(int32(rate))}
		},
	}, content)))
}

// storedDType returns the dtype that tensorflow-io gives a file's samples.
func storedDType(source media.Source) tensor.DType {
	switch media.Sniff(source.Head) {
	case flac.Format:
		file, err := flac.Open(source)
		check(err)
		dtype, ok := map[int]tensor.DType{8: tensor.Uint8, 16: tensor.Int16, 24: tensor.Int32}[file.Bits]
		if !ok {
			tensor.Fail("invalid_bits_per_sample: %d", file.Bits)
		}
		return dtype
	case wav.Format:
		samples, _ := readWAV(source)
		return samples.DType()
	}
	return tensor.Float32
}

func readSound(source media.Source, wanted media.Format, dtype tensor.DType, hasStandIns bool) (*tensor.Tensor, int) {
	format := media.SniffFile(source, source.Head, wanted)
	switch {
	case format == wav.Format && hasStandIns: // A made-up sound is a WAV, whatever its name.
		samples, rate := readWAV(source)
		if samples.DType() == tensor.Int16 {
			return narrowed(tensor.LeftShift.Apply(tensor.Cast(samples, tensor.Int32), tensor.Scalar(int32(16))), dtype), rate
		}
	case wanted == flac.Format && format != wanted:
		cause := rule.WrongAudioDecoder.Because("The bytes are not FLAC: they look like " + format.Description() + " data. " +
			"Use the decoder for that format, or soundfile inside tf.numpy_function, which tells formats apart.")
		tensor.FailFor(cause, tensor.InvalidArgument, "unable to read metadata")
	case wanted != "" && format != wanted, format.Holds() != media.Sound:
		check(format.Unsupported("%s data in %s", format.Description(), opNames[wanted]))
	}
	if stored := storedDType(source); stored != dtype && wanted == flac.Format {
		cause := rule.WrongAudioDecoder.Because("decode_flac converts nothing: the file's depth decides the dtype. Pass dtype=tf." + stored.String() +
			" for this one, and convert the samples afterwards.")
		tensor.FailFor(cause, tensor.InvalidArgument, "dtype mismatch: %v vs. %v", stored, dtype)
	} else if stored != dtype {
		check(format.Unsupported("reading a sound of %v as %v", stored, dtype))
	}
	switch format {
	case flac.Format:
		return readFLAC(source, dtype)
	case mp3.Format:
		return readMP3(source)
	case wav.Format:
		return readWAV(source)
	}
	check(format.Unsupported("decoding Ogg"))
	return nil, 0
}

func readWAV(source media.Source) (*tensor.Tensor, int) {
	file, err := wav.Open(source, source.Size)
	check(err)
	check(file.Damage)
	if file.Encoding != wav.PCM && file.Encoding != wav.Float {
		check(wav.Format.Unsupported("%v in tensorflow-io", file.Encoding))
	}
	samples, err := file.Stored()
	check(err)
	return samples, file.SampleRate
}

func readFLAC(source media.Source, dtype tensor.DType) (*tensor.Tensor, int) {
	file, err := flac.Open(source)
	check(err)
	check(file.Damage)
	if file.Stated == 0 {
		check(flac.Format.Unsupported("a FLAC stream that states no length, in tensorflow-io,"))
	}
	levels, err := file.Levels()
	check(err)
	return narrowed(levels, dtype), file.SampleRate
}

// narrowed converts int32 samples that are filled from the top bit.
func narrowed(levels *tensor.Tensor, dtype tensor.DType) *tensor.Tensor {
	if dtype == tensor.Float32 {
		return tensor.Mul.Apply(tensor.Cast(levels, dtype), tensor.Scalar(float32(1.0/(1<<31))))
	}
	for i, values := 0, tensor.Data[int32](levels); i < len(values); i++ {
		values[i] >>= max(32-8*dtype.Size(), 0)
		if dtype == tensor.Uint8 {
			values[i] += 128
		}
	}
	return tensor.Cast(levels, dtype)
}

func readMP3(source media.Source) (*tensor.Tensor, int) {
	file, err := mp3.Open(source)
	check(err)
	check(file.Damage)
	samples, err := file.All()
	check(err)
	return samples, file.SampleRate
}
