package script_test

import (
	"runtime"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
)

func TestTheFastPathsGiveWhatThePlainOnesDo(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"a large array and its tensor stay apart": `
x = np.ones((600, 600), np.float32)
before = tf.constant(x)
x[0, 0] = 5
back = before.numpy()
back[0, 1] = 7
print([x[0, :2].tolist(), before[0, :2].numpy().tolist(), back[0, :2].tolist()] == [[5, 1], [1, 1], [1, 7]])`,
		"blocks": `
x = (np.arange(601 * 500) % 251).astype(np.uint8).reshape(601, 500)
whole = x.astype(np.float64)
print(all(np.array_equal(a, b) for a, b in [
    (x / 255.0, whole / 255.0), (whole[0] - x, whole[0] - whole), (x * whole[:, :1], whole * whole[:, :1]),
    (whole.T[::-1] + 1, whole.T[::-1].copy() + 1), (x > 7.5, whole > 7.5)]))`,
		"a matrix with zeros": `
product = tf.constant([[1., 2.], [np.inf, 1.]]) @ tf.constant([[0., 3., 0.], [0., 0., 4.]])
print(str(product.numpy().tolist()) == "[[0.0, 3.0, 8.0], [nan, inf, nan]]")`,
		"packed numbers": `
numbers = tf.train.Int64List(value=np.array([1, -2, 300], np.int16))
feature = tf.train.Feature(int64_list=numbers)
numbers.value.append(4)
plain = tf.train.Feature()
plain.int64_list.value.extend([1, -2, 300])
print(feature.SerializeToString() == plain.SerializeToString() and list(numbers.value) == [1, -2, 300, 4])`,
		"counting": `
import collections
counts = collections.Counter({"b": 0.5})
counts.update(list("abab"))
counts.subtract("c")
print(list(counts.items()) == [("b", 2.5), ("a", 2), ("c", -1)])`,
		"a class of characters": `
texts = ["a.b, é!", "A.b"]
print([[s.decode() for s in tf.strings.regex_replace(texts, p, "_").numpy()] for p in ("[.!,]", "[^a-z]")]
      == [["a_b_ é_", "A_b"], ["a_b____", "__b"]])`,
	} {
		if r := run(t, nil, "import numpy as np\n"+source); r.Stdout() != "True\n" {
			t.Errorf("%s: printed %q, with %v", name, r.Stdout(), r.Findings())
		}
	}
}

func TestABatchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const source = `
def draw(i, label):
    x = tf.random.uniform([200, 200], seed=3) + tf.random.uniform([])
    tf.debugging.assert_none_equal(i, tf.constant(45, tf.int64))
    return x, label
rows = tf.data.Dataset.range(50)
ds = tf.data.Dataset.zip((rows, rows)).map(draw).map(lambda x, y: tf.reduce_sum(x)).batch(20)
for sums in ds: print(sums.numpy().tolist())`
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := run(t, nil, source)
	runtime.GOMAXPROCS(4)
	together := run(t, nil, source)
	if len(alone.Stdout()) < 300 || len(alone.Findings()) == 0 {
		t.Fatalf("printed %q, with %v", alone.Stdout(), alone.Findings())
	}
	expect(t, together.Stdout(), alone.Stdout())
	expect(t, together.Findings()[0].Message, alone.Findings()[0].Message)
}

func TestACheckHoldsNoMoreThanTheMemoryAllows(t *testing.T) {
	defer memory.SetLimit(memory.Default)
	// The elements add up to 200 MB.
	for _, steps := range []string{"shuffle(10000).batch(4)", "cache().batch(4)", "batch(4).cache().shuffle(1000)"} {
		memory.SetLimit(memory.Live() + 120e6)
		r := run(t, nil, "ds = tf.data.Dataset.range(200).map(lambda i: tf.fill([125000], i))."+steps)
		if checked := r.CheckAll(t.Context(), r.Default.Last(), nil); checked != 50 || r.Interrupted() {
			t.Errorf("%s: checked %d, with %v", steps, checked, r.Findings())
		}
	}
}
