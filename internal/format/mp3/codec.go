// Package mp3 decodes MPEG-1, 2 and 2.5 audio of Layer III (ISO/IEC 11172-3 and 13818-3) to floats.
//
// The Go modules that do so either refuse MPEG-2.5, which is all speech below 16 kHz, and clip to
// 16 bits, or need a newer Go.
//
//   - codec.go: the format, as package media knows it; file.go: Open and Samples.
//   - header.go: a frame's header; scan.go: finding frames; length.go: the Xing and LAME tags.
//   - frame.go: the steps of decoding one frame, which are in the files below.
//   - side.go, bits.go: side information; scales.go, bands.go: scale factors and their bands.
//   - spectrum.go, huffman.go: frequency lines; stereo.go: joint stereo.
//   - hybrid.go: lines to subbands; synthesis.go: subbands to samples.
package mp3

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Format is the name of the format.
const Format media.Format = "mp3"

func init() {
	media.Register(media.Codec{
		Format: Format, Description: "MP3 file", Family: "MP3", Extensions: []string{".mp3"}, Holds: media.Sound,
		Sniff: sniff, Open: openValue, InParts: true, StartsAnywhere: true, Python: media.WithSoundfile,
	})
}

// sniff takes an ID3 tag for a signature. Without one there are only eleven set bits, which raw
// pixels and samples often have, so it wants a run of frames that all make sense.
func sniff(head []byte) bool {
	if size := media.ID3Size(head); size > 0 {
		return !media.HasAt(head, size, "fLaC")
	}
	h, ok := parseHeader(head)
	if !ok || h.kbps == 0 {
		return false
	}
	_, hasTag := parseLength(h, head)
	return hasTag || runLength(h, head) == fullRun && !isPattern(head[:h.size()])
}

// isPattern reports whether data repeats a few bytes, as the pixels of a plain background do.
func isPattern(data []byte) bool {
	const longestPeriod, compared = 8, 12
	for period := 1; period <= longestPeriod; period++ {
		if string(data[:compared]) == string(data[period:period+compared]) {
			return true
		}
	}
	return false
}

func openValue(source media.Source) media.Value {
	file, err := Open(source)
	if err != nil {
		return media.Value{Err: err}
	}
	return media.Value{
		DType:      tensor.Float32,
		Shape:      []int{file.Frames, file.Channels},
		SampleRate: file.SampleRate,
		Details:    file.Details,
		Refusal:    media.NotWAV("decode_mp3"),
		Err:        file.Damage,
		Decode:     func() (*tensor.Tensor, error) { return file.Samples(0, file.Frames) },
		Rows:       file.Samples,
	}
}
