package explorer

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/npy"
	"github.com/tensorloupe/tensorloupe/internal/format/wav"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// ramp is a made-up audio format: a signature, and then one byte for each sample.
const ramp media.Format = "ramp"

const rampSignature = "\x00RAMP"

func init() {
	media.Register(media.Codec{
		Format: ramp, Description: "ramp file", Family: "ramp", Extensions: []string{".ramp"}, Holds: media.Sound,
		Sniff: func(head []byte) bool { return media.HasAt(head, 0, rampSignature) },
		Open: func(source media.Source) media.Value {
			samples := source.Head[len(rampSignature):]
			decode := func() (*tensor.Tensor, error) { return tensor.From(samples, len(samples), 1), nil }
			return media.Value{DType: tensor.Uint8, Shape: []int{len(samples), 1}, SampleRate: 100, Decode: decode}
		},
		Python: func(column media.Column) media.Decoder { return media.Decoder{Call: "read_ramp(" + column.Bytes + ")"} },
	})
}

// openBytes opens files by their paths, and returns an explorer whose passes never pause.
func openBytes(t *testing.T, contents map[string][]byte) *Explorer {
	t.Helper()
	var files []File
	for path, content := range contents {
		files = append(files, File{Path: path, Size: int64(len(content)), Handle: len(files), Content: bytes.NewReader(content)})
	}
	e := New(Options{TimeSlice: func(int) time.Duration { return time.Hour }})
	if err := e.Open(t.Context(), files, nil, selection.Grouping{}); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestRegisteringACodecIsEnough(t *testing.T) {
	t.Parallel()
	sound := []byte(rampSignature + strings.Repeat("0123456789", 5))
	record := tfrecord.Example{"audio": tfrecord.Bytes(sound)}.Marshal()
	e := openBytes(t, map[string][]byte{
		"clips/a.ramp": sound, "clips/b.ramp": sound, "inside.tfrecord": flattest.File(t, tfrecord.None, record, record),
	})
	if count := len(e.Files().Datasets); count != 2 {
		t.Fatalf("got %d datasets, want the folder and the TFRecord", count)
	}
	for _, d := range e.Files().Datasets {
		shown, err := e.Record(t.Context(), d.ID, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got := shown.Values[0].Summary; !strings.Contains(got, "ramp file, 0.5 s") {
			t.Errorf("%s: the value is shown as %q", d.Name, got)
		}
		profiled := ProfileInputs(t.Context(), []Input{{Path: d.Name, Dataset: d.Dataset}}, profile.Options{})
		if got := profiled.Summary.Features[0].Content; !strings.Contains(got, "audio") {
			t.Errorf("%s: the statistics take it for %q", d.Name, got)
		}
		if code, err := e.Starter(t.Context(), d.ID); err != nil || !strings.Contains(code, "read_ramp(") {
			t.Errorf("%s: the starter code does not decode it: %v\n%s", d.Name, err, code)
		}
	}
}

func TestManyArraysAreOneDatasetThroughEitherDoor(t *testing.T) {
	t.Parallel()
	table, err := npy.Encode(tensor.New(tensor.Float32, 5, 2))
	if err != nil {
		t.Fatal(err)
	}
	// Three tables have five rows each. Of twenty files, each is one record.
	for files, want := range map[int]int64{3: 15, 20: 20} {
		contents := map[string][]byte{}
		for i := range files {
			contents[fmt.Sprintf("arrays/%d.npy", i)] = table
		}
		open := openBytes(t, contents).Files()
		inPage := int64(0)
		for _, d := range open.Datasets {
			inPage += d.Progress().Records
		}
		inputs, _ := OpenFolder(t.Context(), open.fs, "arrays", AsRecords)
		inCommand := ProfileInputs(t.Context(), inputs, profile.Options{}).Summary.Records
		if inPage != want || inCommand != want {
			t.Errorf("%d files make %d records in the page and %d in a command, want %d", files, inPage, inCommand, want)
		}
	}
}

func TestATensorMadeFromAnAudioFileIsASound(t *testing.T) {
	t.Parallel()
	sound, err := wav.Encode(tensor.New(tensor.Float32, 10, 1), 8000)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"a.wav": {Data: sound}, "a.txt": {Data: []byte("words")}}
	for path, want := range map[string]bool{"a.wav": true, "/home/data/a.wav": true, "a.txt": false} {
		// Raw bytes have no units, so only their file can say that they are a sound.
		code := fmt.Sprintf(`import tensorflow as tf
ds = tf.data.Dataset.list_files(%q).map(lambda p: tf.io.decode_raw(tf.io.read_file(p), tf.uint8))`, path)
		run := Start(t.Context(), script.Options{Source: code, Files: files, Root: "/home/data"})
		taken, err := run.Take(t.Context(), "", 1)
		if err != nil || len(taken.Elements) != 1 {
			t.Fatalf("%s: %v, %v", path, err, run.Findings())
		}
		if got := run.Leaves(taken.Elements[0])[0].Sound; got != want {
			t.Errorf("%s: a sound: %v, want %v", path, got, want)
		}
		run.Close()
	}
}
