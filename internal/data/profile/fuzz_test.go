package profile_test

import (
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// FuzzDecode changes the body of a file and mends its checksum. Whatever is accepted must bear all that is done with a profile.
func FuzzDecode(f *testing.F) {
	p := profile.New(profile.Options{})
	small := flattest.Examples(f, 4, func(i int) tfrecord.Example {
		return tfrecord.Example{"label": tfrecord.Int64s(int64(i / 2)), "id": flattest.Text("ab"[i/3:]), "bbox": tfrecord.Floats(1, 0, 0, float32(i))}
	})
	if err := p.Read(f.Context(), flat.Read(small), nil); err != nil {
		f.Fatal(err)
	}
	smallFile, _ := profile.OfRun(profile.WholeRun(small), p).Encode()
	pinned := profile.PinnedFile(f)
	f.Add(profile.Body(smallFile))
	f.Add(profile.Body(pinned))
	f.Fuzz(func(t *testing.T, body []byte) {
		stored, err := profile.Decode("fuzzed", profile.Sealed(body))
		if err != nil {
			return
		}
		names := func(feature string) map[int64]string { return stored.ClassNames[feature] }
		show := func(s *profile.Summary) {
			report.Statistics(s, names, "", profile.MaxFeatures)
			for _, f := range s.Features {
				report.Lines(f, names)
			}
			for _, loss := range s.Shards.Losses() {
				_ = loss.String()
			}
		}
		show(stored.Summary())
		other, _ := profile.Decode("pinned", pinned)
		report.Differences(profile.Compare(stored.Summary(), other.Summary()), [2]string{"a", "b"}, names, profile.MaxFeatures)
		want := stored.Summary().Records + other.Summary().Records
		if other.Merge(stored) != nil {
			return
		}
		show(other.Summary())
		if got := other.Summary().Records; got != want {
			t.Errorf("%d records after merging, want %d", got, want)
		}
	})
}
