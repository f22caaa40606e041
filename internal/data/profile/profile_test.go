package profile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/format/npy"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// profileOf profiles a dataset, with limits that are lowered if limit is not 0.
func profileOf(t testing.TB, dataset *catalog.Dataset, limit int) *Profile {
	p := New(Options{})
	if limit > 0 {
		p.exactValues, p.whole.limit = limit, limit
	}
	if err := p.Read(t.Context(), flat.Read(dataset), nil); err != nil {
		t.Fatal(err)
	}
	return p
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-11*max(math.Abs(want), 1) }

func TestFiguresAreNumPys(t *testing.T) {
	t.Parallel()
	values := []float32{3, 1, 4, 1, 5, 9, 2, 6, 0, -0.5, float32(math.NaN()), float32(math.Inf(1))}
	s := profileOf(t, flattest.Examples(t, 14, func(i int) tfrecord.Example {
		if i >= len(values) {
			return []tfrecord.Example{{"x": {}}, {"x": tfrecord.Floats()}}[i%2]
		}
		return tfrecord.Example{"x": tfrecord.Floats(values[i])}
	}), 0).Summary()
	f := s.Features[0]
	m := f.Measure(Numbers)
	if f.Missing != 1 || f.Empty != 1 || m.Count != 12 || m.Zeros != 1 || m.NaNs != 1 || m.PlusInfinite != 1 || m.Distinct != 11 || !m.Exact {
		t.Errorf("%+v\n%+v", f, m)
	}
	low, _ := m.Quantile(0.1)
	high, bound := m.Quantile(0.75)
	// np.mean, np.std and np.quantile of the ten finite values.
	if !near(m.Mean, 3.05) || !near(m.Deviation, 2.8324018076536386) || !near(low, -0.05) || high != 4.75 || bound != 0 || m.Min != -0.5 || m.Max != 9 {
		t.Errorf("%+v: %v, %v", m, low, high)
	}
	if top := m.Top[0]; top.Text != "1" || top.Count != 2 {
		t.Errorf("the commonest is %+v", top)
	}
}

func TestEstimatesKeepTheirBounds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	zipf := rand.NewZipf(random, 1.1, 1, 1<<40)
	for name, draw := range map[string]func() float64{
		"normal":     random.NormFloat64,
		"timestamps": func() float64 { return 1.7e9 + float64(random.IntN(3e6)) },
		"heavy tail": func() float64 { return float64(zipf.Uint64()) },
		"every size": func() float64 { return math.Ldexp(random.NormFloat64(), random.IntN(200)-100) },
	} {
		values, counts := make([]float64, 100_000), map[uint64]int64{}
		for i := range values {
			values[i] = draw()
			counts[realKey(values[i])]++
		}
		array, _ := npy.Encode(tensor.From(values, 100, len(values)/100))
		m := profileOf(t, flattest.Open(t, array), 0).Summary().Features[0].Measure(Numbers)
		slices.Sort(values)
		var mean, squares float64
		for _, x := range values {
			mean += x / float64(len(values))
		}
		for _, x := range values {
			squares += (x - mean) * (x - mean)
		}
		if m.Exact || m.Min != values[0] || m.Max != values[len(values)-1] || !near(m.Mean, mean) || !near(m.Deviation, math.Sqrt(squares/1e5)) || m.Zeros != counts[0] {
			t.Errorf("%s: %v to %v, mean %v, deviation %v", name, m.Min, m.Max, m.Mean, m.Deviation)
		}
		if math.Abs(float64(m.Distinct)/float64(len(counts))-1) > DistinctError {
			t.Errorf("%s: %d distinct, want %d", name, m.Distinct, len(counts))
		}
		for q := 0.0; q < 1; q += 1.0 / 64 {
			rank, part := math.Modf(q * float64(len(values)-1))
			want := values[int(rank)] + part*(values[int(rank)+1]-values[int(rank)])
			if got, bound := m.Quantile(q); math.Abs(got-want) > bound+1e-14*math.Abs(want) || bound > math.Abs(want)/16+1e-9 {
				t.Errorf("%s: quantile %v is %v ± %v, want %v", name, q, got, bound, want)
			}
		}
		for key, count := range counts {
			if got := m.CountOf(Value{key: key}); got > count || got < count-m.Slack || m.Slack > m.Count/5000 {
				t.Fatalf("%s: a count of %d is given as %d, with a slack of %d", name, count, got, m.Slack)
			}
		}
	}
}

func randomRecord(random *rand.Rand, spread int) []byte {
	if random.IntN(100) == 0 {
		return []byte("no Example")
	}
	feature := func(kind int) (f tfrecord.Feature) {
		if random.IntN(60) == 0 {
			kind = random.IntN(4)
		}
		count := 2
		f.Kind = tfrecord.Kind(kind)
		if random.IntN(15) == 0 {
			count = random.IntN(20)
		}
		for range count {
			n := random.IntN(spread)
			f.Int64s, f.Bytes = append(f.Int64s, int64(n)<<20), append(f.Bytes, fmt.Append(nil, "w", n))
			f.Floats = append(f.Floats, float32(n-3)/float32(random.IntN(spread)))
		}
		return f
	}
	record := tfrecord.SequenceExample{Context: tfrecord.Example{}, FeatureLists: map[string][]tfrecord.Feature{}}
	for i, name := range []string{"text", "bbox", "int", "rare"} {
		if random.IntN(25) > 0 && (name != "rare" || random.IntN(50) == 0) {
			record.Context[name] = feature(1 + i%3)
		}
	}
	for range random.IntN(3) {
		record.FeatureLists["list"] = append(record.FeatureLists["list"], feature(2))
	}
	return record.Marshal()
}

func TestMergedShardsEqualTheWhole(t *testing.T) {
	t.Parallel()
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 5))
		records, spread := make([][]byte, random.IntN(400)), []int{2, 7, 5000}[seed%3]
		for i := range records {
			records[i] = randomRecord(random, spread)
			if random.IntN(20) == 0 {
				records[i] = records[random.IntN(i+1)]
			}
		}
		const limit = 100
		whole, merged := profileOf(t, flattest.Records(t, records...), limit), profileOf(t, flattest.Records(t), limit)
		for rest := records; len(rest) > 0; {
			count := random.IntN(len(rest) + 1)
			if part := profileOf(t, flattest.Records(t, rest[:count]...), limit); seed%4 < 2 {
				merged.Merge(part)
			} else {
				merged.MergePacked(part.Pack())
			}
			rest = rest[count:]
			if seed%2 == 0 {
				merged.Summary() // a look at it on the way changes nothing
			}
		}
		if diff := cmp.Diff(whole.Summary(), merged.Summary(), exactFigures); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

func TestManyFeaturesLowerTheLimit(t *testing.T) {
	s := profileOf(t, flattest.Examples(t, MaxFeatures+5, func(i int) tfrecord.Example {
		return tfrecord.Example{"all": tfrecord.Int64s(int64(i % 200)), fmt.Sprint("own", i): tfrecord.Int64s(1)}
	}), 0).Summary()
	if m := s.Features[0].Measure(Numbers); len(s.Features) != MaxFeatures || !s.LeftOut || m.Exact || len(m.Cells) > 101 || m.Max != 199 || s.Repeats.Count != 0 {
		t.Errorf("%d features, %d cells, %d repeats", len(s.Features), len(m.Cells), s.Repeats.Count)
	}
}

func pairs(t testing.TB, count int) *catalog.Dataset {
	random := rand.New(rand.NewPCG(6, 7))
	pool := make([]tfrecord.Example, min(count/8, 60_000))
	for i := range pool {
		pool[i] = tfrecord.Example{"x": flattest.Text(fmt.Sprint("w", random.IntN(8000))), "y": flattest.Text(fmt.Sprint("w", random.IntN(8000)))}
	}
	return flattest.Examples(t, count, func(int) tfrecord.Example { return pool[random.IntN(len(pool))] })
}

func TestNothingIsAllocatedPerRecord(t *testing.T) {
	const count = 40_000
	random := rand.New(rand.NewPCG(8, 9))
	records := make([][]byte, count)
	for i := range records {
		records[i] = randomRecord(random, 1e6)
	}
	for _, dataset := range []*catalog.Dataset{pairs(t, count), flattest.Records(t, records...)} {
		if allocations := testing.AllocsPerRun(1, func() { profileOf(t, dataset, 0) }); allocations > count/20 {
			t.Errorf("%v allocations for %d records", allocations, count)
		}
	}
}

func BenchmarkPairsOfWords(b *testing.B) {
	dataset := pairs(b, 1_641_790)
	for b.Loop() {
		profileOf(b, dataset, 0).Summary()
	}
}

func TestComparison(t *testing.T) {
	t.Parallel()
	split := func(from, count int, word string, limit int) *Summary {
		return profileOf(t, flattest.Examples(t, count, func(i int) tfrecord.Example {
			return tfrecord.Example{"id": tfrecord.Int64s(int64(from + i)), "even": tfrecord.Int64s(int64(i % 2)), "word": flattest.Text([]string{word, "b", "b", "b"}[i%4])}
		}), limit).Summary()
	}
	c := Compare(split(0, 1000, "a", 0), split(900, 200, "c", 0))
	var got []string
	for _, skew := range c.Features {
		got = append(got, fmt.Sprintf("%s %s %.3f %v", skew.Name, skew.Aspect, skew.Distance, skew.Bound))
	}
	if want := []string{"id numbers 0.900 0", "word strings 0.250 0", "even numbers 0.000 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if c.Shared.Count != 75 || c.Shared.OneIn != 1 || c.Shared.Pairs[0] != [2]int64{901, 1} {
		t.Errorf("shared: %+v", c.Shared)
	}
	c = Compare(split(0, 1000, "a", 150), split(900, 200, "c", 150))
	if skew := c.Features[0]; skew.Bound == 0 || skew.Distance > 0.9+1e-9 || skew.Distance+skew.Bound < 0.9-1e-9 || c.Shared.OneIn < 4 || c.Shared.Count > 75 {
		t.Errorf("estimated: %v ± %v, %+v", skew.Distance, skew.Bound, c.Shared)
	}
}
