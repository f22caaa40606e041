package script_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
)

// recordHeader returns a record header that claims the given length and has a
// valid checksum.
func recordHeader(length uint64) []byte {
	header := binary.LittleEndian.AppendUint64(nil, length)
	sum := crc32.Checksum(header, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(header, (sum>>15|sum<<17)+0xa282ead8)
}

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write(content); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func squarePNGHeader(side uint32) []byte {
	png := []byte("\x89PNG\r\n\x1a\n")
	size := binary.BigEndian.AppendUint32(nil, side)
	for _, chunk := range [][]byte{slices.Concat([]byte("IHDR"), size, size, []byte{8, 2, 0, 0, 0}), []byte("IDAT"), []byte("IEND")} {
		png = append(binary.BigEndian.AppendUint32(png, uint32(len(chunk)-4)), chunk...)
		png = binary.BigEndian.AppendUint32(png, crc32.ChecksumIEEE(chunk))
	}
	return png
}

func TestEachLimitIsRefusedByName(t *testing.T) {
	zeros := bytes.Repeat(gzipped(t, make([]byte, 1<<20)), 1<<10)
	files := fstest.MapFS{
		"long.tfrecord":    {Data: append(recordHeader(1<<60), "content"...)},
		"bomb.tfrecord.gz": {Data: append(gzipped(t, recordHeader(1<<30-1)), zeros...)},
		"bomb.txt.gz":      {Data: zeros},
		"huge.png":         {Data: squarePNGHeader(60_000)},
	}
	const (
		recursion = "maximum recursion depth"
		deep      = "a = ()\nfor _ in range(5000): a = (a,)\n"
		wide      = "a = [1]\nfor _ in range(60): a = [a, a]\n"
	)
	for source, want := range map[string]string{
		"tf.zeros([10**6] * 3)":                         "limit for one tensor",
		"tf.zeros([10**12, 0])":                         "limit for one tensor",
		"10**10**10":                                    "bits is over the limit",
		"while True: pass":                              "30000000 steps",
		wide + "tf.constant(a)":                         "30000000 steps",
		"def f(): return f()\nf()":                      recursion,
		"def f(x): return f(x)\nds = D.range(3).map(f)": recursion,
		"def f(x): return list(map(f, [x]))\nf(1)":      recursion,
		"class A:\n  def __repr__(self): return repr(self)\nrepr(A())":                                       recursion,
		"a = []\na.append(a)\ntf.constant(1) + a":                                                            recursion,
		deep + "ds = D.from_tensors(a)":                                                                      recursion,
		"ds = D.range(3)\nwhile True: ds = ds.skip(0)":                                                       "limit of 5000 steps",
		"def f(x): return D.range(3).map(f)\nds = D.range(3).map(f)":                                         "nested deeper than the limit",
		"ds = D.range(10**12).shuffle(10**12)":                                                               "shuffle buffer would hold more",
		"ds = D.range(3).repeat().batch(10**12)":                                                             "batch would hold more",
		"ds = D.range(10**5).map(lambda x: tf.fill([1000, 1000], x)).batch(10**5)":                           "limit for one tensor",
		`ds = tf.data.TFRecordDataset("long.tfrecord")`:                                                      "over the limit of 536870912",
		`ds = tf.data.TFRecordDataset("bomb.tfrecord.gz", "GZIP")`:                                           "over the limit of 536870912",
		`ds = tf.data.TextLineDataset("bomb.txt.gz", "GZIP")`:                                                "line is longer than the limit",
		`tf.io.decode_png(tf.io.read_file("huge.png"))`:                                                      "3600000000 pixels",
		`from PIL import Image; np.array(Image.open("huge.png"))`:                                            "3600000000 pixels",
		"ds = D.range(3).repeat().filter(lambda x: x > 5)":                                                   "passes none of the elements",
		"ds = D.range(3).cache().repeat().shuffle(50).map(lambda x: x + 1).filter(lambda x: x > 5).batch(2)": "passes none of the elements",
		"ds = D.counter().filter(lambda x: x < 0)":                                                           "30000000 steps",
		`import re; re.match("(a+)+$", "a" * 50 + "b")`:                                                      "30000000 steps",
	} {
		r := run(t, files, "D = tf.data.Dataset\n"+source)
		if r.Default != nil && !r.Stopped {
			r.Element(t.Context(), r.Default.Last(), 0)
		}
		if r.Interrupted() == (want == recursion) ||
			!slices.ContainsFunc(r.Findings(), func(f finding.Finding) bool { return strings.Contains(f.Message, want) }) {
			t.Errorf("%s: got %.300v, want %q", source, r.Findings(), want)
		}
		if slices.ContainsFunc(r.Findings(), func(f finding.Finding) bool { return f.Span.End == 0 }) {
			t.Errorf("%s: a finding has no place: %.300v", source, r.Findings())
		}
	}
}

func TestAFilterThatPassesInALaterRoundIsNotRefused(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"D.range(200).repeat().shuffle(500, seed=1).filter(lambda x: x == 199)",
		"D.range(3).repeat().filter(lambda x: tf.random.uniform([]) < 0.01)",
		"D.range(3).map(lambda x: tf.random.uniform([])).repeat().filter(lambda x: x < 0.01)",
		"D.range(3).repeat().enumerate().filter(lambda i, x: i > 50)",
		"D.range(50).shuffle(50, seed=1).take(1).repeat().filter(lambda x: x == 7)",
		"D.range(3).repeat().batch(2).filter(lambda x: tf.reduce_all(x == [2, 0]))",
	} {
		r := run(t, nil, "D = tf.data.Dataset\nds = "+source)
		if e, stop := r.Element(t.Context(), r.Default.Last(), 0); e == nil {
			t.Errorf("%s: got %v", source, stop)
		}
	}
}

func TestALimitHidesNoLaterErrorAndCausesNone(t *testing.T) {
	// Each call of heavy costs a thirtieth of the budget, and takes little time.
	const start = "big = tf.zeros([400, 400])\ndef heavy(i): return big @ big\nkept = []\n"
	const later = "ds = tf.data.Dataset.range(3).map(lambda x: x.numpy())"
	for source, want := range map[string]string{
		"labels = [heavy(i).shape for i in range(10**6)]\nlabels[98]\n" + later:                                      "5 limit, 7 numpy-in-graph",
		"for i in range(99):\n  for _ in range(10**6): heavy(i)\n  kept.append(i)\nassert len(kept) == 99\n" + later: "6 limit, 9 numpy-in-graph",
		"[(heavy(i), kept.append(i)) for i in range(10**6)]\nkept[98]\n" + later:                                     "5 limit, 7 numpy-in-graph",
		"def main():\n  for epoch in range(50):\n    while True: heavy(0)\n  " + later + "\nmain()":                  "3 limit, 8 numpy-in-graph",
		"x = tf.zeros([10**6] * 3)\n1 / 0":                                                                           "5 limit, 6 exception",
		"def f(x):\n  tf.constant([0] * 10**12)\nds = tf.data.Dataset.range(3).map(f)\n" + later:                     "6 limit, 8 numpy-in-graph",
	} {
		t.Run(source, func(t *testing.T) {
			r := run(t, nil, start+source)
			expect(t, verdicts(r), want)
			expect(t, []bool{r.Stopped, r.Interrupted()}, "[false true]")
		})
	}
	expect(t, run(t, nil, strings.Repeat("tf.zeros([10**6] * 3)\n", 9)).Stopped, true)
}
