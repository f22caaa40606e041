package script_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func firstError(t *testing.T, r *script.Result) finding.Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings(), func(f finding.Finding) bool { return f.Severity == finding.Error })
	if i < 0 {
		t.Fatalf("no error in %v", r.Findings())
	}
	return r.Findings()[i]
}

func TestEachRejectionHasItsRuleAndAShortExplanation(t *testing.T) {
	const head = "import albumentations as A, os, tifffile, cv2, librosa, pandas, scipy.signal\nfrom PIL import Image\n" +
		"ds = tf.data.Dataset.from_tensors(('a.png', 1)).map(lambda p, n: (p, n, tf.io.decode_png(p)))\n"
	for statement, rule := range map[string]string{
		"x.numpy()":                               "numpy-in-graph",
		"np.mean(x)":                              "numpy-in-graph",
		"x.astype('float32')":                     "numpy-in-graph",
		"scipy.signal.resample(x, 4)":             "scipy-in-graph",
		"Image.open(p)":                           "pil-in-graph",
		"cv2.resize(x, (2, 2))":                   "opencv-in-graph",
		"A.Compose([A.Flip()])(image=x)":          "albumentations-in-graph",
		"A.Blur(p=1)(image=x)":                    "albumentations-in-graph",
		"tifffile.imread(p)":                      "file-in-graph",
		"librosa.load(p)":                         "librosa-in-graph",
		"tf.constant(pandas.Series(['a', None]))": "array-of-objects",
		"pandas.Series([1])[n]":                   "pandas-in-graph",
		"pandas.read_csv(p)":                      "pandas-in-graph",
		"os.path.basename(p)":                     "path-in-graph",
		"open(p)":                                 "file-in-graph",
		"p.split('/')":                            "str-method-in-graph",
		"{1: 2}[n]":                               "tensor-as-key",
		"[1, 2][n]":                               "tensor-as-index",
		"[y for y in x]":                          "iteration-in-graph",
		"x[0] = 1":                                "assignment-into-tensor",
		"x.shape[0] // 2":                         "none-dimension",
		"tf.reshape(x, [x.shape[0], -1])":         "none-dimension",
		"tf.zeros(x.shape)":                       "none-dimension",
		"tf.py_function(abs, [x])":                "missing-tout",
		"tf.py_function(abs, [{1: x}], 'int32')":  "dict-in-py-function",
		"tf.make_ndarray(x)":                      "make-ndarray",
		"x * 0.5":                                 "mixed-dtypes",
		"x + n":                                   "mixed-dtypes",
		"tf.concat([x, tf.ones([1, 1, 1])], 0)":   "mixed-dtypes",
		"tf.where(x > 0, x, tf.ones([]))":         "mixed-dtypes",
		"n if n > 0 else p":                       "branches-disagree",
		"tf.io.read_file([p, p])":                 "shape-mismatch",
		"tf.image.resize(n, [2, 2])":              "shape-mismatch",
		"tf.reshape(tf.ones(7), [5])":             "shape-mismatch",
		"tf.unstack(x)":                           "shape-mismatch",
		"tf.unstack(x, x.shape[0])":               "none-dimension",
		"tf.data.Dataset.range(2)[0]":             "dataset-as-tensor",
		"tf.log(x)":                               "removed-name",
		"x.eval()":                                "eval-in-graph",
		"tf.sqrt(x)":                              "wrong-dtype",
		"tf.py_function(abs, x, tf.uint8)":        "inp-not-a-list",
		"tf.sparse.from_dense(x)[0]":              "sparse-as-dense",
		"x['age']":                                "rejected-trace",
		"a = []; tf.cond(n > 0, lambda: a.append(n + 1), lambda: None); a[0] + 1": "out-of-scope",
		"1 / 0": "rejected-trace",
		"tf.image.resize(tf.io.decode_image(p), [2, 2])":              "unknown-rank",
		"tf.numpy_function(len, [tf.data.Dataset.range(2)], 'int32')": "dataset-in-py-function",
	} {
		f := firstError(t, run(t, nil, head+"def f(p, n, x):\n    "+statement+"\nds = ds.map(f)"))
		sentences := strings.Count(f.Why+" ", ". ")
		if f.Rule != rule || f.Line != 6 || sentences < 2 || sentences > 3 {
			t.Errorf("%s: want %s, got %v", statement, rule, f)
		}
	}
	expect(t, firstError(t, run(t, nil, head+"ds.map(lambda p, n, x: tf.print(n))")).Rule, "no-result")
	expect(t, firstError(t, run(t, nil, head+"ds.map(lambda x: x)")).Rule, "argument-count")
	expect(t, firstError(t, run(t, nil, head+"ds.map(lambda p, n, x: p).map(cv2.imread)")).Rule, "opencv-in-graph")
}

func TestFailuresOnDataSayWhatTensorFlowLeavesOut(t *testing.T) {
	t.Parallel()
	parse := func(steps, key, dtype string) string {
		return `tf.data.TFRecordDataset("table.tfrecord")` + steps +
			`.map(lambda r: tf.io.parse_example(r, {"` + key + `": tf.io.FixedLenFeature([], tf.` + dtype + `)}))`
	}
	files := func(pattern, decoder string) string {
		return `tf.data.Dataset.list_files(` + pattern + `, shuffle=False).map(tf.io.read_file).map(` + decoder + `)`
	}
	for _, c := range []struct{ source, rule, says string }{
		{parse("", "visits", "int64"), "wrong-feature-length", "`visits` holds 2 values in record 1; the spec wants 1."},
		{parse(".batch(4)", "visits", "int64"), "wrong-feature-length", "`visits` holds 2 values in record 1; the spec wants 1."},
		{parse("", "age", "float32"), "wrong-feature-dtype", "`age` is stored as int64 in record 0; the spec wants float32."},
		{parse("", "Visit", "int64"), "missing-feature", `The nearest key is "visits".`},
		{parse("", "income", "float32"), "missing-feature", "[1 of 8 records]"},
		{`tf.data.TFRecordDataset("table.tfrecord.z")`, "wrong-compression", "its compression is zlib"},
		{`tf.data.Dataset.from_tensors(np.ones(6, "f4").tobytes()).map(lambda b: tf.reshape(tf.io.decode_raw(b, tf.uint8), [6]))`,
			"wrong-size", "exactly 4 times too many values, as with float32"},
		{files(`"stereo.wav"`, "tf.io.decode_jpeg"), "not-a-picture", `These 16044 bytes begin with "RIFF`},
		{files(`"*.wav"`, "tf.audio.decode_wav"), "wav-not-16-bit", "pcm24.wav is 24-bit"},
		{files(`"shapes/circle/*"`, "tf.io.decode_png") + ".batch(2)", "unequal-batch", "that of shapes/circle/0.png is (40, 48, 3), while that of shapes/circle/3.png is (46, 60, 3)"},
		{`tf.data.Dataset.range(1).map(lambda n: tf.numpy_function(np.sqrt, [n], tf.float32))`, "wrong-tout", "is float64[], but expects float32"},
		{`tf.data.Dataset.from_tensors(tf.io.serialize_tensor(1.5)).map(lambda b: tf.io.parse_tensor(b, tf.int32))`, "wrong-stored-dtype", "serialized as float32"},
	} {
		r := run(t, data, "ds = "+c.source)
		r.CheckAll(t.Context(), r.Default.Last(), nil)
		if f := firstError(t, r); f.Rule != c.rule || !strings.Contains(f.Message+f.Why, c.says) {
			t.Errorf("%s: want %s with %q, got %v", c.source, c.rule, c.says, f)
		}
	}
}

func TestTheGraphOpensBranchesAndLoops(t *testing.T) {
	t.Parallel()
	r := run(t, nil, `def f(n):
    while n > 9:
        n = n - 2 if n > 20 else -n
    return n
ds = tf.data.Dataset.range(3).map(f)`)
	expect(t, r.Graph(r.Default.Last()), `takes t0: int64[]
t1: bool[] = Greater(t0, 9)  # line 3
n: int64[] = While(t0)  # line 3
  while:
    takes t2: int64[]
    t3: bool[] = Greater(t2, 9)  # line 3
    returns t3
  do:
    takes t4: int64[]
    t5: bool[] = Greater(t4, 20)  # line 4
    n.1: int64[] = If(t5)  # line 4
      then:
        t6: int64[] = Sub(t4, 2)  # line 4
        returns t6
      else:
        t7: int64[] = Neg(t4)  # line 4
        returns t7
    returns n.1
returns n`)
}

func TestAPredicateHasLines(t *testing.T) {
	t.Parallel()
	r := run(t, nil, "def odd(n):\n    rest = n % 2\n    return rest == 1\nds = tf.data.Dataset.range(9).filter(odd).map(lambda n: n * 10)")
	var got []string
	for _, line := range r.Lines(t.Context(), r.Default.Last(), element(t, r, 1)) {
		got = append(got, line.Name+" "+line.Brief())
	}
	expect(t, got, "[rest int64[] 1 return bool[] True return int64[] 30]")
}

// Each verdict is TensorFlow's on the same bytes.
func TestDamagedRecordsFailAsInTensorFlow(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	w := tfrecord.NewWriter(&file, tfrecord.None)
	for _, record := range []string{"hello", "world"} {
		if err := errors.Join(w.WriteRecord([]byte(record)), w.Flush()); err != nil {
			t.Fatal(err)
		}
	}
	flipped := func(at int) []byte {
		damaged := bytes.Clone(file.Bytes())
		damaged[at] ^= 1
		return damaged
	}
	for _, c := range []struct {
		content []byte
		says    string
	}{
		{flipped(22), "corrupted record at 21"},
		{flipped(34), "corrupted record at 33"},
		{file.Bytes()[:36], "truncated record at 21"},
		{file.Bytes()[:26], ""},
	} {
		r := run(t, fstest.MapFS{"a": {Data: c.content}}, `ds = tf.data.TFRecordDataset("a")`)
		r.CheckAll(t.Context(), r.Default.Last(), nil)
		if c.says == "" {
			expect(t, verdicts(r), "")
		} else if f := firstError(t, r); !strings.Contains(f.Message, c.says) {
			t.Errorf("want %q, got %v", c.says, f)
		}
	}
}
