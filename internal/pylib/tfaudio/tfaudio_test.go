package tfaudio_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/pylib"
	"github.com/tensorloupe/tensorloupe/internal/python/pythontest"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// tensorflow-io cannot be recorded, so its decoders are compared with libraries that are.
func TestDecoders(t *testing.T) {
	t.Parallel()
	const head = `import cv2, numpy as np, soundfile, tensorflow as tf, tensorflow_io as tfio
read, audio, decode_tiff = tf.io.read_file, tfio.audio, tfio.experimental.image.decode_tiff
def same(ours, theirs): print(ours.dtype.name, np.array_equal(ours.numpy(), theirs))
def mapped(function, path): return next(iter(tf.data.Dataset.from_tensors(path).map(function)))
levels = soundfile.read("speech.flac", dtype="int16", always_2d=True)[0]
samples = soundfile.read("speech.mp3", dtype="float32", always_2d=True)[0]
`
	for statement, want := range map[string]string{
		`same(audio.decode_flac(read("speech.flac"), dtype=tf.int16), levels)`:                                    "int16 True",
		`same(mapped(lambda p: audio.decode_mp3(read(p)), "speech.mp3"), samples)`:                                "float32 True",
		`same(audio.AudioIOTensor("speech.flac")[10:20], levels[10:20])`:                                          "int16 True",
		`same(mapped(lambda p: audio.AudioIOTensor(p, tf.float32).to_tensor(), "speech.mp3"), samples)`:           "float32 True",
		`same(mapped(lambda p: tfio.IOTensor.graph(tf.int16).from_audio(p).to_tensor(), "speech.flac"), levels)`:  "int16 True",
		`print(int(tfio.IOTensor.from_audio("bare.mp3").rate))`:                                                   "8000",
		`audio.decode_flac(read("speech.flac"), dtype=tf.int32)`:                                                  "dtype mismatch: int16 vs. int32",
		`audio.decode_flac(read("speech.mp3"), dtype=tf.int16)`:                                                   "unable to read metadata",
		`audio.decode_vorbis(read("vorbis.ogg"))`:                                                                 "decoding Ogg is not supported",
		`audio.AudioIOTensor("vorbis.ogg")`:                                                                       "decoding Ogg is not supported",
		`same(decode_tiff(read("alpha.tiff")), cv2.imread("alpha.tiff", -1)[..., [2, 1, 0, 3]])`:                  "uint8 True",
		`same(mapped(lambda p: decode_tiff(read(p)), "deep.tiff")[..., 0], cv2.imread("deep.tiff", 0))`:           "uint8 True",
		`decode_tiff(read("pages.tiff"), index=5)`:                                                                "unable to set TIFF directory to 5",
		`decode_tiff(read("float.tiff"))`:                                                                         "unable to read directory: 0",
		`import skimage.io; print(skimage.io.imread("planar.tiff").shape, skimage.io.imread("pages.tiff").shape)`: "(6, 5, 3) (5, 12, 16)",
	} {
		thread := pylib.NewThread(t.Context(), 1)
		thread.Files = sandbox.New(os.DirFS("../../../acceptance/programs/data/codecs"))
		if got := pythontest.Output(thread, head+statement); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %q\nwant %q", statement, got, want)
		}
	}
}
