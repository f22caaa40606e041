// Package soundfile is soundfile 0.14, for WAV, FLAC and MP3 files. Go reads a file's header and samples, and source/ has the rest.
package soundfile

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/wav"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// Package is soundfile.
var Package = &python.Package{
	Modules: []string{"soundfile"},
	Define: func(lib *python.Library) {
		lib.Const("soundfile.__version__", python.Str("0.14.0"))
		lib = lib.With(numpy.TranslateFailures)
		lib.Def("soundfile._native.decode(data)", decode)
		lib.Def("soundfile._native.header(data, extension)", header)
		lib.Def("soundfile._native.frames(data, format, start, stop)", frames)
	},
	Needs:   []*python.Package{numpy.Package},
	Sources: sources,
	Export:  numpy.Export,
	Advice:  []python.Advice{{Names: "soundfile", Cause: rule.FileInGraph}},
}

// decode returns the sample rate, the encoding, the bits of a sample, and the samples as [frames, channels] with full
// scale at 1. Samples that float32 would round are as they are stored. For a file that is no WAV it returns None.
func decode(c *python.Call) python.Value {
	data := c.Bytes("data")
	file, err := wav.Open(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return python.None
	}
	samples, err := file.Samples(0, file.Frames)
	if file.Bits > 24 {
		samples, err = file.Stored()
	}
	if err != nil {
		panic(err)
	}
	return python.Tuple{python.Int(file.SampleRate), python.Int(file.Encoding), python.Int(file.Bits), numpy.NewArray(samples)}
}
