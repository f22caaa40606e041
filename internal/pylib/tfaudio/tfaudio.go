// Package tfaudio is tensorflow_io.audio, and that library's decode_tiff. Like the original it is Python on top of tf,
// in source/, with ops for decoding and resampling.
package tfaudio

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/sinc"
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf/tensorflow"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
)

// exports lists what tfio.audio takes from each source file.
var exports = map[string]string{
	"features": "spectrogram melscale dbscale freq_mask time_mask",
	"samples":  "resample trim fade decode_wav decode_flac decode_mp3 decode_vorbis AudioIOTensor",
}

// Package is tensorflow_io.
var Package = &python.Package{
	Modules: []string{"tensorflow_io"},
	Define:  define,
	Needs:   []*python.Package{tensorflow.Package},
	Sources: sources,
}

func define(lib *python.Library) {
	for source, names := range exports {
		for name := range strings.FieldsSeq(names) {
			lib.Alias("tensorflow_io.audio."+name, "tensorflow_io._"+source+"."+name)
		}
	}
	lib.Alias("tensorflow_io.experimental.audio", "tensorflow_io.audio") // Its name before version 0.18.
	lib.Alias("tensorflow_io.IOTensor.from_audio", "tensorflow_io.audio.AudioIOTensor")
	lib.Alias("tensorflow_io.IOTensor.graph", "tensorflow_io._samples._GraphIOTensor")
	lib.TakingUnknown().Def("tensorflow_io.experimental.image.decode_tiff(contents, index=0, name=None)", tf.Bind(decodeTIFF))
	lib.TakingUnknown().Def("tensorflow_io._host.decode_sound(content, format, dtype)", tf.Bind(decodeSound))
	lib.TakingUnknown().Def("tensorflow_io._host.resample(samples, rate_in, rate_out, wing, taps)", tf.Bind(func(c *tf.Call) python.Value {
		return tf.Wrap(c.Apply(resampling, c.Tensor("samples"), c.Tensor("rate_in"), c.Tensor("rate_out"), c.Tensor("wing"), c.Tensor("taps")))
	}))
}

// resampling filters along the axis of time, which is the middle one of three and otherwise the first. As Speex does,
// it delays the sound by half of the filter's taps.
var resampling = graph.Single("IO>AudioResample", func(in []*graph.Value) graph.Spec {
	ops.Require("IO>AudioResample", in[0], ops.OneOf(tensor.Float32))
	// The real function picks its shape with tf.case, and so loses it.
	return graph.Spec{DType: tensor.Float32}
}, func(k *graph.Call) *tensor.Tensor {
	samples, from, to, taps := k.In[0], k.In[1].Ints()[0], k.In[2].Ints()[0], k.In[4].Ints()[0]
	if from <= 0 || to <= 0 || samples.Rank() < 1 || samples.Rank() > 3 {
		tensor.Fail("Resampling needs positive rates and a rank of 1 to 3, but got %d, %d and rank %d.", from, to, samples.Rank())
	}
	axis := samples.Rank() / 3
	count := samples.Dim(axis) * to / from
	k.Spend(samples.Size() / max(samples.Dim(axis), 1) * count * taps / 64)
	times := tensor.Data[float64](tensor.New(tensor.Float64, count))
	for i := range times {
		times[i] = float64(i*from)/float64(to) - float64(taps/2)
	}
	wing := k.In[3].Floats()
	density := float64(len(wing)-1) / float64(taps/2)
	return sinc.Filter{Wing: wing, Density: density, Stride: density}.Resample(samples, axis, times)
})
