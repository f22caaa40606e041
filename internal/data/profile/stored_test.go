package profile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/format/npy"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// exactFigures leaves out what depends on the order of the records: the counts of the commonest
// values once they are estimates, and rounding.
var exactFigures = cmp.Options{
	cmp.Transformer("exact", func(m *Measure) Measure {
		figures := *m
		if !m.Exact {
			figures.Top, figures.Slack = nil, 0
			figures.Mean, figures.Deviation = float64(float32(m.Mean)), float64(float32(m.Deviation))
		}
		return figures
	}),
	cmpopts.IgnoreUnexported(Summary{}, Measure{}, Value{}),
	cmpopts.IgnoreFields(Summary{}, "Shards"),
}

func reopened(t testing.TB, s *Stored) *Stored {
	t.Helper()
	content, err := s.Encode()
	if err == nil {
		s, err = Decode("saved", content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// oddRecord has what depends most on order: tensors of several dtypes, and lists with many lengths in one record.
func oddRecord(random *rand.Rand) []byte {
	array, _ := npy.Encode(tensor.From(make([]int32, 2), 2))
	if random.IntN(2) == 0 {
		array, _ = npy.Encode(tensor.From(make([]float32, 3), 3))
	}
	steps := slices.Repeat([]tfrecord.Feature{tfrecord.Int64s(1)}, 200)
	for i := range random.IntN(14) {
		steps[i] = tfrecord.Int64s(make([]int64, random.IntN(30))...)
	}
	return tfrecord.SequenceExample{Context: tfrecord.Example{"array": tfrecord.Bytes(array)}, FeatureLists: map[string][]tfrecord.Feature{"steps": steps}}.Marshal()
}

func TestAnyOrderAndGroupingEqualsTheWhole(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 11))
		records := make([][]byte, random.IntN(300))
		for i := range records {
			switch draw := random.IntN(20); {
			case draw == 0 && i > 0:
				records[i] = records[random.IntN(i)]
			case draw == 1:
				records[i] = oddRecord(random)
			case draw < 14 && seed%6 == 5: // Features then keep the order in which they appear.
				records[i] = fmt.Append(nil, "no Example ", i%40)
			default:
				records[i] = randomRecord(random, []int{2, 7, 5000}[seed%3])
			}
		}
		// A record stands for one byte here. Shards are cut into runs, and may be empty.
		var parts []*Stored
		var names []string
		for rest, number := records, 8; len(rest) > 0 || parts == nil; number++ {
			shard := Shard{Path: fmt.Sprint("data/part-", number), Size: int64(random.IntN(min(len(rest), 90) + 1))}
			for from := int64(0); ; {
				to := min(from+1+random.Int64N(50), shard.Size)
				parts = append(parts, OfRun(&Run{Shard: shard, From: from, To: to}, profileOf(t, flattest.Records(t, rest[from:to]...), 100)))
				from = to
				if to == shard.Size {
					break
				}
			}
			for i := range shard.Size {
				names = append(names, fmt.Sprintf("part-%d #%d", number, i))
			}
			rest = rest[shard.Size:]
		}
		for len(parts) > 1 {
			random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
			if random.IntN(4) == 0 {
				parts[0] = reopened(t, parts[0])
			}
			if err := parts[1].Merge(parts[0]); err != nil {
				t.Fatal(err)
			}
			parts = parts[1:]
		}
		merged := reopened(t, parts[0]).Summary()
		if diff := cmp.Diff(profileOf(t, flattest.Records(t, records...), 100).Summary(), merged, exactFigures); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
		for record, want := range names {
			if got := merged.Shards.Name(int64(record)); got != want {
				t.Fatalf("seed %d: record %d is %q, want %q", seed, record, got, want)
			}
		}
		if problems := merged.Shards.Problems(); problems != nil {
			t.Fatalf("seed %d: %v", seed, problems)
		}
	}
}

func TestNoRecordIsCountedTwice(t *testing.T) {
	t.Parallel()
	part := func(size, from, to int64) *Stored {
		return OfRun(&Run{Shard: Shard{Path: "a", Size: size}, From: from, To: to}, profileOf(t, flattest.Records(t, []byte("x")), 0))
	}
	s := part(30, 10, 20)
	for _, other := range []*Stored{s, part(30, 10, 20), part(30, 0, 11), part(30, 19, 30), part(30, 0, 30), part(31, 20, 31)} {
		if err := s.Merge(other); err == nil || s.Summary().Records != 1 {
			t.Errorf("%+v: %v, %d records", other.runs[0], err, s.Summary().Records)
		}
	}
	if problems := s.Shards().Problems(); len(problems) != 1 || !strings.Contains(problems[0].Cause, "only bytes 10 to 20 of the file's 30") {
		t.Errorf("a part of a shard has the problems %v", problems)
	}
}

// pinnedRecord must never change, since testdata/version1.tlprofile was made of it.
func pinnedRecord(i int) []byte {
	words := func(values ...uint32) (data []byte) {
		for _, value := range values {
			data = binary.LittleEndian.AppendUint32(data, value)
		}
		return data
	}
	rate := uint32(8000)
	if i == 130 {
		rate = 16000
	}
	record := tfrecord.Example{
		"id": flattest.Text(fmt.Sprint("record number ", i)), "label": tfrecord.Int64s(int64(i % 3)), "x": tfrecord.Floats(float32(i) / 4),
		"bbox":  tfrecord.Floats(0, 0, 0.5, 0.5),
		"image": tfrecord.Bytes(slices.Concat([]byte("BM"), words(62, 0, 54, 40, 1, 2, 24<<16|1, 0, 8, 0, 0, 0, 0, uint32(i), 0))),
		"audio": tfrecord.Bytes(slices.Concat([]byte("RIFF"), words(40), []byte("WAVEfmt "), words(16, 1<<16|1, rate, 2*rate, 16<<16|2), []byte("data"), words(4, 7))),
	}
	switch i {
	case 3:
		record["x"] = tfrecord.Floats(float32(math.NaN()))
	case 7:
		record["bbox"] = tfrecord.Floats(0.5, 0, 0.25, 0.5)
	case 120:
		delete(record, "label")
	case 125:
		return []byte("no Example")
	case 140:
		return pinnedRecord(1)
	}
	return record.Marshal()
}

// pinnedProfile profiles a plain shard with a damaged record, and a gzipped one.
func pinnedProfile(t testing.TB) *Stored {
	var records [][]byte
	for i := range 150 {
		records = append(records, pinnedRecord(i))
	}
	plain := flattest.File(t, tfrecord.None, records[:100]...)
	plain[len(plain)-5] ^= 1
	all := NewStored()
	all.ClassNames["label"] = map[int64]string{0: "cat", 1: "dog"}
	for i, content := range [][]byte{plain, flattest.File(t, tfrecord.Gzip, records[100:]...)} {
		dataset := flattest.Open(t, content)
		run, reader, p := WholeRun(dataset), flat.Read(dataset), New(Options{})
		p.exactValues = 100
		reader.OnProblem = run.Note
		if err := p.Read(t.Context(), reader, nil); err != nil {
			t.Fatal(err)
		}
		run.Path, run.Compression = fmt.Sprintf("gs://pets/train-%d", i), reader.Compression()
		for _, problem := range run.Problems {
			problem.Path = run.Path
		}
		if err := all.Merge(OfRun(run, p)); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// PinnedFile returns a file that an earlier release wrote. It must never be written again.
func PinnedFile(t testing.TB) []byte {
	content, err := os.ReadFile("testdata/version1.tlprofile")
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Sealed gives a body the header and the checksum of a file, and Body takes them off.
func Sealed(body []byte) []byte { return seal(append(make([]byte, headerSize), body...)) }
func Body(file []byte) []byte   { return file[headerSize : len(file)-checksumSize] }

func TestVersion1StillOpens(t *testing.T) {
	t.Parallel()
	stored, err := Decode("version1", PinnedFile(t))
	if err != nil {
		t.Fatal(err)
	}
	s := stored.Summary()
	var got []string
	for _, f := range s.Features {
		m := f.Measures[0]
		got = append(got, fmt.Sprintf("%s: %s, %d %s, %v to %v, mean %.4f, exact %v", f.Name, f.Content, m.Count, m.Aspect, m.Min, m.Max, m.Mean, m.Exact))
	}
	for _, a := range s.AnomaliesGiven(func(feature string) map[int64]string { return stored.ClassNames[feature] }) {
		line := fmt.Sprint(a.Kind, " ", a.Feature, " ", a.Count)
		if len(a.Records) > 0 {
			line += " at " + s.Shards.Name(a.Records[0])
		}
		got = append(got, line)
	}
	got = append(got, s.Shards.Problems()[0].Error(), s.Shards.Losses()[0].String())
	want := []string{
		"audio: audio float32[2,1] as wav, 148 seconds, 0.000125 to 0.00025, mean 0.0002, exact true",
		"bbox: series, 592 numbers, 0 to 0.5, mean 0.2504, exact true",
		"id: text, 148 bytes, 15 to 17, mean 16.2500, exact true",
		"image: picture uint8[2,1,3] as bmp, 148 width, 1 to 1, mean 1.0000, exact true",
		"label: scalar, 147 numbers, 0 to 2, mean 1.0000, exact true",
		"record: text, 1 strings, 0 to 0, mean 0.0000, exact true",
		"x: scalar, 148 numbers, 0 to 37.25, mean 18.3827, exact false",
		"not-example  1 at train-1 #25",
		"boxes-reversed bbox 1 at train-0 #7",
		"unnamed-class label 48",
		"not-finite x 1 at train-0 #3",
		"rate audio 1 at train-1 #30",
		"missing audio 1 at train-1 #25",
		"missing bbox 1 at train-1 #25",
		"missing id 1 at train-1 #25",
		"missing image 1 at train-1 #25",
		"missing label 2 at train-1 #20",
		"missing x 1 at train-1 #25",
		"duplicate  1 at train-1 #40",
		"gs://pets/train-0: record 99 at byte 24542: the record's 232 bytes do not match their checksum (TensorFlow: corrupted record at 24554)",
		"damaged in 1 place, 99 sound records; 1 record could not be read (1% of the data)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	// Today's hashes and counts must fit the stored ones, or comparing and merging would go wrong without a sign.
	fresh := pinnedProfile(t).Summary()
	if diff := cmp.Diff(s, fresh, exactFigures); diff != "" {
		t.Error(diff)
	}
	c := Compare(s, fresh)
	if c.Shared.Count != 149 || c.SharedMedia.Count != 148 || c.Features[0].Distance != 0 || s.Shards.Runs[0].Shard != fresh.Shards.Runs[0].Shard {
		t.Errorf("%+v, %+v, %+v", c.Shared, c.SharedMedia, c.Features[0])
	}
}

func TestABadFileIsRefusedByItsCause(t *testing.T) {
	good := PinnedFile(t)
	changed := func(at int, to byte) []byte {
		content := bytes.Clone(good)
		content[at] = to
		return content
	}
	spoiled := func(spoil func(*Stored)) []byte {
		s, _ := Decode("good", good)
		spoil(s)
		content, _ := s.Encode()
		return content
	}
	label := func(s *Stored) *feature { return s.profile.byKey[featureKey{name: "label"}] }
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{[]byte("PK"), "not a profile"},
		{good[:versionAt+2], "cut short"},
		{good[:len(good)-1], "cut short"},
		{slices.Concat(good, good), "other bytes follow"},
		{changed(versionAt, 2), "version 2, and this release reads version 1"},
		{changed(len(good)/2, ^good[len(good)/2]), "checksum"},
		{Sealed(Body(good)[:5000]), "ends in the middle"},
		{Sealed(binary.AppendUvarint(nil, 100_000_000)), "ends in the middle"},
		{Sealed(binary.AppendUvarint(nil, 2_000_000_000)), "limit of 1024 MiB"},
		{spoiled(func(s *Stored) { s.runs[0].Records++ }), "do not add up"},
		{spoiled(func(s *Stored) { s.runs[1] = s.runs[0] }), "twice"},
		{spoiled(func(s *Stored) { label(s).gauges[intValues].total++ }), `feature "label"`},
		{spoiled(func(s *Stored) { label(s).oddities[absent].first[0] = 149 }), "records that it does not have"},
		{spoiled(func(s *Stored) { s.profile.whole.seen.items[1].key = s.profile.whole.seen.items[0].key }), "fingerprints"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode("bad", c.content)
		runtime.ReadMemStats(&after)
		if problem, ok := errors.AsType[*catalog.Problem](err); !ok || problem.Path != "bad" || !strings.Contains(problem.Cause, c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%q took %d bytes", c.want, spent)
		}
	}
}
