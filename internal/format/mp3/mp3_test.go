package mp3_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/mediatest"
	"github.com/tensorloupe/tensorloupe/internal/format/mp3"
)

func TestAgreesWithLibsndfile(t *testing.T) {
	t.Parallel()
	mediatest.Replay(t, mp3.Format)
}

func FuzzOpen(f *testing.F) { mediatest.Fuzz(f, mp3.Format) }

func TestPeaksAboveFullScaleAreKept(t *testing.T) {
	t.Parallel()
	samples := mediatest.Decoded(t, mediatest.Open(mp3.Format, mediatest.Named(t, mp3.Format, "loud")))
	if peak := slices.Max(tensor.Data[float32](samples)); peak < 1.5 {
		t.Errorf("the peak is %v", peak)
	}
}

func TestDamage(t *testing.T) {
	t.Parallel()
	plain := mediatest.Named(t, mp3.Format, "speech") // a tag and 16 frames of 216 bytes
	whole := mediatest.Decoded(t, mediatest.Open(mp3.Format, plain))
	for name, c := range map[string]struct {
		data   []byte
		frames int
		want   string
	}{
		"cut":    {plain[:9*216+100], 8*576 - 1105, "it holds 3503 of 8000 samples"},
		"junk":   {slices.Concat(plain[:9*216], []byte("not audio"), plain[9*216:]), 8000, "at byte 1944: 9 bytes are not audio"},
		"joined": {slices.Concat(plain, mediatest.Named(t, mp3.Format, "48000 Hz")), 8000, "a change of the sample rate"},
	} {
		value := mediatest.Open(mp3.Format, c.data)
		if value.Err == nil || !strings.Contains(value.Err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, value.Err, c.want)
		}
		if got := mediatest.Decoded(t, value); !bytes.Equal(got.Bytes(), whole.Rows(0, c.frames).Bytes()) {
			t.Errorf("%s: got %v, want the first %d samples", name, got, c.frames)
		}
	}
}

func TestOnlyItsNameRevealsAFileThatStartsInAFrame(t *testing.T) {
	t.Parallel()
	data := mediatest.Named(t, mp3.Format, "bare")[50:]
	for promised, want := range map[media.Format]media.Format{media.Unknown: media.Unknown, mp3.Format: mp3.Format} {
		if got := media.SniffFile(bytes.NewReader(data), data[:media.SniffSize], promised); got != want {
			t.Errorf("named as %s, it is taken for %s", promised, got)
		}
	}
	if value := mediatest.Open(mp3.Format, data); value.Err != nil || !slices.Equal(value.Shape, []int{15 * 576, 2}) {
		t.Errorf("got %v, %v", value.Shape, value.Err)
	}
}

// Raw pixels and samples may start with a valid header, and a plain background repeats it at any distance.
func TestRawBytesAreNotTakenForMP3(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 8))
	data := make([]byte, 6000)
	for _, second := range []byte{0xfb, 0xfa, 0xf3, 0xf2, 0xe3, 0xe2} {
		for third := range 256 {
			pixel := []byte{0xff, second, byte(third), byte(random.Uint32())}
			for period := 2; period <= 5; period++ {
				for i := range data {
					if period < 5 {
						data[i] = pixel[i%period]
					} else if i >= 4 {
						data[i] = byte(random.UintN(3) * random.UintN(128))
					}
				}
				if media.Sniff(data) == mp3.Format || media.Sniff(data[:media.SniffSize]) == mp3.Format {
					t.Fatalf("% x is taken for MP3", data[:16])
				}
			}
		}
	}
}
