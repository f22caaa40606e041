package media

import (
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// ID3Size returns the length of the ID3v2 tag that data starts with, or 0. Such a tag may stand
// before an MP3 or a FLAC stream.
func ID3Size(data []byte) int {
	const headerSize, footerFlag = 10, 0x10
	if len(data) < headerSize || !HasAt(data, 0, "ID3") || data[3] < 2 || data[3] > 4 || data[4] != 0 {
		return 0
	}
	size := 0
	for _, b := range data[6:headerSize] {
		size = size<<7 | int(b&0x7f)
	}
	if data[5]&footerFlag != 0 {
		size += headerSize
	}
	return headerSize + size
}

// NotWAV is the Refusal of a sound in another format. decoder names the function of tensorflow-io
// that reads it, if there is one.
func NotWAV(decoder string) error {
	readers := "soundfile or librosa"
	if decoder != "" {
		readers = "soundfile, librosa or tfio.audio." + decoder
	}
	return tensor.Errorf(tensor.InvalidArgument, "tf.audio.decode_wav reads only WAV; read this with %s", readers)
}

// CutShort is the error of a sound that has fewer frames than its header states.
func (f Format) CutShort(size int64, frames, stated, rate int) error {
	return f.Damaged(size, "the file is cut short: it holds %d of %d samples (%.2f of %.2f s)",
		frames, stated, float64(frames)/float64(rate), float64(stated)/float64(rate))
}

const readWithSoundfile = `def read_audio(data):
    # tf.audio.decode_wav reads only WAV. This needs: pip install soundfile
    return soundfile.read(BytesIO(data), dtype="float32", always_2d=True)[0]`

// WithSoundfile is the Python of every sound format that libsndfile reads. tensorflow-io would
// need no Python, but each of its releases fits only one version of TensorFlow.
func WithSoundfile(column Column) Decoder {
	return Decoder{
		Call:     fmt.Sprintf("tf.ensure_shape(tf.numpy_function(read_audio, [%s], tf.float32), [None, None])", column.Bytes),
		Imports:  []string{"import soundfile", "from io import BytesIO"},
		Function: readWithSoundfile,
	}
}
