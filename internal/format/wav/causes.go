package wav

import (
	"errors"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// These are format tags.
const floatTag, extensibleTag = 3, 0xfffe

// wrongEncoding is the cause of TensorFlow's refusal of audio that is not 16-bit PCM.
type wrongEncoding struct {
	tag  int // the format tag in the header
	bits int // for each sample; set only for PCM
}

func (*wrongEncoding) Error() string { return "the audio is not 16-bit PCM" }

// Explain implements rule.Cause.
func (e *wrongEncoding) Explain(origins []finding.Origin) rule.Explanation {
	encoding := "compressed"
	switch e.tag {
	case int(PCM):
		encoding = fmt.Sprintf("%d-bit", e.bits)
	case floatTag:
		encoding = "in floats"
	case extensibleTag:
		encoding = "written with the extensible header (WAVE_FORMAT_EXTENSIBLE), whatever its samples are"
	}
	file := nameOf(origins, "This WAV file")
	return rule.WAVNot16Bit.Because(fmt.Sprintf("%s is %s, and decode_wav reads only 16-bit samples under the plain header. "+
		"Convert it, as with `sox in.wav -t wavpcm -b 16 out.wav`, or read it with scipy.io.wavfile or soundfile inside tf.numpy_function.", file, encoding))
}

func nameOf(origins []finding.Origin, fallback string) string {
	if len(origins) == 1 && origins[0].File != "" {
		return origins[0].String()
	}
	return fallback
}

// otherFormat is the cause of TensorFlow's refusal of a sound that is no WAV.
type otherFormat struct{ format media.Format }

// withOtherFormat gives a refusal that cause, if it has it.
func withOtherFormat(err error, data []byte) error {
	format := media.Sniff(data)
	failure, ok := errors.AsType[*tensor.Error](err)
	if ok && format != Format && format.Holds() == media.Sound {
		failure.Cause = &otherFormat{format}
	}
	return err
}

func (*otherFormat) Error() string { return "the audio is not WAV" }

// Explain implements rule.Cause.
func (e *otherFormat) Explain(origins []finding.Origin) rule.Explanation {
	return rule.WAVNot16Bit.Because(fmt.Sprintf("%s is %s audio, and decode_wav reads only WAV, whatever a file is called. "+
		"Convert it, as with `ffmpeg -i in.%s out.wav`, or read it with soundfile or librosa inside tf.numpy_function.",
		nameOf(origins, "This"), e.format.Codec().Name(), e.format))
}
