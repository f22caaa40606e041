package tfsignal_test

import (
	"math"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

const prelude = `
import tensorflow as tf
S = tf.signal
wave = tf.audio.decode_wav(tf.audio.encode_wav(tf.sin(tf.range(16000.0))[:, None], 16000)).audio[:, 0]
spectrum = S.stft(wave, 255, 128)
mels = tf.tensordot(tf.abs(spectrum), S.linear_to_mel_weight_matrix(), 1)
`

func evaluate(tb testing.TB, expression string) (*python.Thread, python.Value) {
	tb.Helper()
	program, err := python.Parse(prelude + "result = " + expression)
	if err != nil {
		tb.Fatal(err)
	}
	thread := pylib.NewThread(tb.Context(), 0)
	tb.Cleanup(thread.Close)
	if err := thread.Run(program); err != nil {
		tb.Fatal(err)
	}
	return thread, thread.Globals().Lookup("result")
}

func TestUnits(t *testing.T) {
	t.Parallel()
	sample, frame, bin := tensor.Unit{Name: "s", Step: 1.0 / 16000}, tensor.Unit{Name: "s", Step: 0.008}, tensor.Unit{Name: "Hz", Step: 62.5}
	for expression, want := range map[string][]tensor.Unit{
		"spectrum":                                {frame, bin},
		"S.inverse_stft(spectrum, 255, 128)":      {sample},
		"S.rfft(wave, [256])":                     {bin},
		"S.fftshift(spectrum, 1)":                 {frame, {}},
		"S.fft(tf.cast(wave, tf.complex64))":      {{}},
		"mels":                                    {frame, {}},
		"S.mfccs_from_log_mel_spectrograms(mels)": {frame, {}},
	} {
		_, result := evaluate(t, expression)
		for axis, unit := range want {
			if got := result.(*tf.Tensor).Tensor.Unit(axis); got.Name != unit.Name || math.Abs(got.Step-unit.Step) > 1e-9 {
				t.Errorf("axis %d of %s is in %v, want %v", axis, expression, got, unit)
			}
		}
	}
}

func TestSTFTEqualsItsSeparateOps(t *testing.T) {
	t.Parallel()
	_, result := evaluate(t, `[
    (width, hop, n, pad) for width in (1, 6, 255) for hop in (1, 4, 300) for n in (2, 8, 16, 20, 256) for pad in (False, True)
    for x in [tf.random.normal([2, 3, 400])]
    if not tf.reduce_all(S.stft(x, width, hop, n, pad_end=pad) == S.rfft(S.frame(x, width, hop, pad) * S.hann_window(width), [n]))]`)
	if differing := result.(*python.List).Items; len(differing) > 0 {
		t.Errorf("they differ for %v", differing)
	}
}

func BenchmarkSTFT(b *testing.B) {
	thread, transform := evaluate(b, "lambda: S.stft(wave, 255, 128)")
	for b.Loop() {
		thread.Call(transform)
	}
}
