package soundfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/flac"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/mp3"
	"github.com/tensorloupe/tensorloupe/internal/format/ogg"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// check unwinds for an error. None is the script's: libsndfile may read more than we do, and
// librosa tries other decoders after it.
func check(err error) {
	if unsupported, ok := errors.AsType[*media.UnsupportedError](err); ok {
		python.Unsupported("%s (%s)", unsupported.Feature, unsupported.Format.Description())
	}
	if failure, ok := errors.AsType[*tensor.Error](err); ok {
		panic(failure)
	}
	if err != nil {
		python.Unsupported("a sound of which libsndfile may read a part (%v)", err)
	}
}

func sourceOf(c *python.Call) media.Source {
	data := []byte(c.Bytes("data"))
	return media.Source{ReaderAt: bytes.NewReader(data), Size: int64(len(data)), Head: data}
}

// header returns libsndfile's format and subtype, the sample rate, the frames and the channels of a
// FLAC, MP3 or Ogg file, and None for any other.
func header(c *python.Call) python.Value {
	source := sourceOf(c)
	format := media.SniffFile(source, source.Head, media.ByExtension(c.Str("extension")))
	facts := func(subtype string, rate, frames, channels int) python.Value {
		return python.Tuple{python.Str(strings.ToUpper(string(format))), python.Str(subtype), python.Int(rate), python.Int(frames), python.Int(channels)}
	}
	switch format {
	case flac.Format:
		file, err := flac.Open(source)
		check(err)
		check(file.Damage)
		subtype, ok := map[int]string{8: "PCM_S8", 16: "PCM_16", 24: "PCM_24"}[file.Bits]
		if !ok || file.Stated == 0 {
			check(flac.Format.Unsupported("%s, which libsndfile refuses and librosa leaves to other decoders", refusedFLAC(file)))
		}
		return facts(subtype, file.SampleRate, file.Frames, file.Channels)
	case mp3.Format:
		file, err := mp3.Open(source)
		check(err)
		if !file.IsUnbroken {
			check(file.Damage)
		}
		return facts("MPEG_LAYER_III", file.SampleRate, file.Announced, file.Channels)
	case ogg.Format:
		value := format.Codec().Open(source)
		check(value.Err)
		return facts(strings.ToUpper(value.Details), value.SampleRate, value.Shape[0], value.Shape[1])
	}
	return python.None
}

func refusedFLAC(file *flac.File) string {
	if file.Stated == 0 {
		return "a stream that states no length"
	}
	return fmt.Sprintf("a depth of %d bits", file.Bits)
}

// frames returns the samples [start, stop) of a file that header has named.
func frames(c *python.Call) python.Value {
	value := media.Format(strings.ToLower(c.Str("format"))).Codec().Open(sourceOf(c))
	start, stop := c.Int("start"), c.Int("stop")
	if value.Rows == nil {
		_, err := value.Decode()
		check(err)
	}
	samples, err := value.Rows(start, stop)
	check(err)
	numpy.Spend(c.Thread, samples.Size())
	return numpy.NewArray(samples)
}
