package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/sdf"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/rtrackers/offsetrange"
	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// plainShard has repeats, records without a label, and records that hold a whole TFRecord file.
func plainShard(t *testing.T, random *rand.Rand, count int) []byte {
	var records [][]byte
	for range count {
		record := tfrecord.Example{"label": tfrecord.Int64s(random.Int64N(5)), "x": tfrecord.Floats(random.Float32()), "word": flattest.Text(fmt.Sprint("w", random.IntN(99)))}
		switch random.IntN(40) {
		case 0:
			delete(record, "label")
		case 1:
			record["file"] = tfrecord.Bytes(flattest.File(t, tfrecord.None, slices.Repeat([][]byte{record.Marshal()}, 6)...))
		case 2:
			record = tfrecord.Example{"label": tfrecord.Int64s(1), "x": tfrecord.Floats(0), "word": flattest.Text("again")}
		}
		records = append(records, record.Marshal())
	}
	return flattest.File(t, tfrecord.None, records...)
}

// damaged flips a bit, zeroes or drops some bytes, or cuts the end off.
func damaged(random *rand.Rand, content []byte) []byte {
	content = bytes.Clone(content)
	from := random.IntN(len(content))
	to := min(from+random.IntN(700), len(content))
	switch random.IntN(5) {
	case 0:
		clear(content[from:to])
	case 1:
		return slices.Delete(content, from, to)
	case 2:
		return content[:len(content)-random.IntN(40)]
	default:
		content[from] ^= 4
	}
	return content
}

// fickle is a tracker whose runner takes work away while it is being done.
type fickle struct {
	*offsetrange.Tracker
	random *rand.Rand
	giveUp func(offsetrange.Restriction)
}

func (f fickle) TryClaim(block any) bool {
	granted := f.Tracker.TryClaim(block)
	if f.random.IntN(4) == 0 {
		if _, rest, _ := f.TrySplit(f.random.Float64()); rest != nil {
			f.giveUp(rest.(offsetrange.Restriction))
		}
	}
	return granted
}

func iterate[T any](all []T) func(*T) bool {
	return func(next *T) bool {
		if len(all) == 0 {
			return false
		}
		*next, all = all[0], all[1:]
		return true
	}
}

// The test plays a runner that splits work at any time, and delivers the results of some of it twice.
func TestStretchesCountEachRecordOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shard.tfrecord")
	repairs := 0
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		content := plainShard(t, random, 150)
		for range seed % 5 {
			content = damaged(random, content)
		}
		must(t, os.WriteFile(path, content, 0o600))
		s, err := new(identifyFn).ProcessElement(t.Context(), path)
		if err != nil || !s.Splits {
			t.Fatalf("seed %d: %+v, %v", seed, s, err)
		}

		read := &readFn{SplitBytes: 30 + random.Int64N(600)}
		work := read.CreateInitialRestriction(s).EvenSplits(1 + random.Int64N(12))
		profiles := map[string][][]byte{}
		var stretches []stretch
		for ; len(work) > 0; work = work[1:] {
			if random.IntN(4) == 0 {
				work = append(work, work[0])
			}
			tracker := sdf.NewLockRTracker(fickle{offsetrange.NewTracker(work[0]), random, func(rest offsetrange.Restriction) { work = append(work, rest) }})
			must(t, read.ProcessElement(t.Context(), tracker, s,
				func(key string, content []byte) { profiles[key] = append(profiles[key], content) },
				func(_ string, found stretch) { stretches = append(stretches, found) }))
			if !tracker.IsDone() {
				t.Fatalf("seed %d: %v is left unfinished", seed, tracker)
			}
		}

		var counted [][]byte
		count := func(_ int, content []byte) { counted = append(counted, content) }
		chosen := map[string][]bool{}
		must(t, new(settleFn).ProcessElement(t.Context(), path, iterate(stretches), func(key string, _ bool) { chosen[key] = []bool{true} }, count))
		repairs += len(counted)
		for key, all := range profiles {
			must(t, keepChosen(key, iterate(chosen[key]), iterate(all), count))
		}
		random.Shuffle(len(counted), func(i, j int) { counted[i], counted[j] = counted[j], counted[i] })
		sum := new(mergeFn).CreateAccumulator()
		for _, content := range counted {
			sum, err = new(mergeFn).AddInput(sum, content)
			must(t, err)
		}

		files := newStore(t.Context())
		whole, err := readWhole(t.Context(), files, s, profile.Options{})
		files.Close()
		must(t, err)
		want, got := whole.Summary(), sum.stored.Summary()
		if diff := cmp.Diff([]any{want.Records, want.Shards.Runs, want.Anomalies}, []any{got.Records, got.Shards.Runs, got.Anomalies}); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
	if repairs == 0 {
		t.Error("no stretch began inside a record, so that case was not tested")
	}
}

func TestAFailedReadIsNoResult(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shard.tfrecord")
	must(t, os.WriteFile(path, plainShard(t, rand.New(rand.NewPCG(1, 2)), 50), 0o600))
	s, err := new(identifyFn).ProcessElement(t.Context(), path)
	must(t, err)
	must(t, os.Truncate(path, s.Size/2))
	read := &readFn{SplitBytes: 1 << 20}
	err = read.ProcessElement(t.Context(), read.CreateTracker(read.CreateInitialRestriction(s)), s,
		func(string, []byte) { t.Error("a profile was given") }, func(string, stretch) { t.Error("a stretch was given") })
	if err == nil {
		t.Error("there is no error, so the runner would not try again")
	}
}
