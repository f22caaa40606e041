package flac_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/tphakala/go-flac/pcm"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/flac"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/mediatest"
)

func TestAgreesWithLibsndfile(t *testing.T) {
	t.Parallel()
	mediatest.Replay(t, flac.Format)
}

func FuzzOpen(f *testing.F) { mediatest.Fuzz(f, flac.Format) }

func TestDepthsThatLibsndfileLacks(t *testing.T) {
	t.Parallel()
	for _, bits := range []int{12, 20, 32} {
		var raw []byte
		for _, level := range []int64{-1 << (bits - 1), 1 << (bits - 2), 0, -1 << (bits - 3)} {
			raw = append(raw, binary.LittleEndian.AppendUint32(nil, uint32(level))[:(bits+7)/8]...)
		}
		var file bytes.Buffer
		if err := pcm.EncodeInterleaved(&file, pcm.Config{SampleRate: 8000, BitDepth: bits, Channels: 2}, raw); err != nil {
			t.Fatal(err)
		}
		got := tensor.Data[float32](mediatest.Decoded(t, mediatest.Open(flac.Format, file.Bytes())))
		if !slices.Equal(got, []float32{-1, 0.5, 0, -0.25}) {
			t.Errorf("%d bits: got %v", bits, got)
		}
	}
}

func TestTagsAndAnUnknownLengthChangeNothing(t *testing.T) {
	t.Parallel()
	plain := mediatest.Named(t, flac.Format, "speech")
	want := mediatest.Decoded(t, mediatest.Open(flac.Format, plain))
	streamed := bytes.Clone(plain)
	clear(streamed[22:42])
	tagged := slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x10\x00"), make([]byte, 2048), plain, []byte("TAG"), make([]byte, 125))
	for name, data := range map[string][]byte{"streamed": streamed, "tagged": tagged} {
		if got := media.SniffFile(bytes.NewReader(data), data[:media.SniffSize], media.Unknown); got != flac.Format {
			t.Errorf("%s: taken for %s", name, got)
		}
		value := mediatest.Open(flac.Format, data)
		if !bytes.Equal(mediatest.Decoded(t, value).Bytes(), want.Bytes()) || value.Err != nil {
			t.Errorf("%s: the samples differ (%v)", name, value.Err)
		}
	}
}

func TestDamage(t *testing.T) {
	t.Parallel()
	plain := mediatest.Named(t, flac.Format, "speech")
	whole := mediatest.Decoded(t, mediatest.Open(flac.Format, plain))
	cut := mediatest.Open(flac.Format, plain[:len(plain)-9])
	if cut.Err == nil || !strings.Contains(cut.Err.Error(), "it holds 8192 of 9000 samples") {
		t.Errorf("a cut file: %v", cut.Err)
	}
	if !bytes.Equal(mediatest.Decoded(t, cut).Bytes(), whole.Rows(0, 8192).Bytes()) {
		t.Error("a cut file does not keep its first two frames")
	}
	for at, want := range map[int]string{len(plain) / 2: "the audio at 0.51 s", 30: "MD5"} {
		changed := bytes.Clone(plain)
		changed[at] ^= 1
		_, err := mediatest.Open(flac.Format, changed).Decode()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a changed bit at %d: got %v, want %q", at, err, want)
		}
	}
}
