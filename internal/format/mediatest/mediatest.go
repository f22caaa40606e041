// Package mediatest replays what TensorFlow, NumPy, SciPy and Pillow read from
// small generated files, for the tests of the decoders. testdata/record.py
// makes the recording, and testdata/record_codecs.py that of libsndfile and tifffile.
package mediatest

import (
	"bytes"
	"compress/gzip"
	_ "embed" // the recording
	"encoding/json"
	"errors"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

//go:embed testdata/recorded.json.gz
var recording []byte

//go:embed testdata/codecs.json.gz
var codecsRecording []byte

// File is a generated file, and the outcomes of reading it.
type File struct {
	Name  string
	Data  []byte
	Calls []Call
}

// Call is one way of reading a file, and what it gave.
type Call struct {
	Args struct {
		Channels, Frames                 int
		DType                            string
		Accurate, Blocky, First, Lenient bool
	}
	Error string
	DType string
	Shape []int
	CRC   uint32 // of the values, little-endian
	// Some has every 23rd value, for a format whose decoders round differently.
	Some []float32
}

// Files returns a group of the recording.
func Files(t testing.TB, group string) []File {
	t.Helper()
	var recorded struct{ Groups map[string][]File }
	packed := recording
	if slices.Contains([]string{"flac", "mp3", "ogg", "tiff"}, group) {
		packed = codecsRecording
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		err = json.NewDecoder(r).Decode(&recorded)
	}
	if len(recorded.Groups[group]) == 0 {
		t.Fatalf("no recording of %q: %v", group, err)
	}
	return recorded.Groups[group]
}

// Check fails the test unless a decoder's result is the recorded one. Where our decoder refuses a
// file on TensorFlow's behalf, the message must match TensorFlow's too.
func (c Call) Check(t *testing.T, name string, got *tensor.Tensor, err error) {
	t.Helper()
	var refusal *tensor.Error
	switch {
	case (err != nil) != (c.Error != ""):
		t.Errorf("%s %+v: got error %v, want %q", name, c.Args, err, c.Error)
	case errors.As(err, &refusal) && !strings.HasPrefix(refusal.Message, c.Error):
		t.Errorf("%s %+v: refused with %q, want %q", name, c.Args, err, c.Error)
	case err != nil:
	case got.DType().String() != c.DType || !slices.Equal(got.Shape(), c.Shape):
		t.Errorf("%s %+v: got %v, want %s%v", name, c.Args, got, c.DType, c.Shape)
	case c.Some != nil:
		const stride, tolerance = 23, 1e-5
		for i, want := range c.Some {
			if x := tensor.Data[float32](got)[i*stride]; !(max(x-want, want-x) <= tolerance) {
				t.Errorf("%s: value %d is %v, want %v", name, i*stride, x, want)
				return
			}
		}
	case checksum(got) != c.CRC:
		t.Errorf("%s %+v: the values differ", name, c.Args)
	}
}

func checksum(t *tensor.Tensor) uint32 {
	if t.DType() == tensor.String {
		return crc32.ChecksumIEEE([]byte(strings.Join(t.Strings(), "\n") + "\n"))
	}
	return crc32.ChecksumIEEE(t.Bytes())
}

// Mangled yields data cut at every length, then with each byte in turn changed.
func Mangled(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for n := range data {
			flipped := bytes.Clone(data)
			flipped[n] ^= 1 << (n % 8)
			if !yield(data[:n:n]) || !yield(flipped) {
				return
			}
		}
	}
}

// CheckError fails the test unless err is nil or of a type that package media promises.
func CheckError(t *testing.T, err error) {
	t.Helper()
	if err != nil && !errors.As(err, new(*media.DamagedError)) && !errors.As(err, new(*media.UnsupportedError)) &&
		!errors.As(err, new(*tensor.Error)) {
		t.Errorf("an error of no known type: %T: %v", err, err)
	}
}
