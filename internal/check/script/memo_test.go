package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

const setUp = `import collections, io, os, pathlib, random, re, sys
import numpy as np, tensorflow as tf
a, b, d, n = [1], [2], {"k": [3]}, 0
x = np.arange(6.0)
v, objects, counts = x[::2], np.array([a, None], object), collections.Counter()
class Box:
    total = 0
    def __init__(self): self.items = []
    def add(self, item):
        Box.total += 1
        self.items.append(item)
box, Pair = Box(), collections.namedtuple("Pair", "l r")
def bump(seen=[]):
    global n
    seen.append(n)
    n += len(seen)
def counter():
    count = 0
    def step():
        nonlocal count
        count += 1
        return count
    return step
step, rng, turns, log, t = counter(), np.random.default_rng(1), iter(range(99)), io.StringIO(), tf.constant(1.0)
variable = tf.Variable(0)
ds = tf.data.Dataset.range(5).shuffle(5)
noisy = tf.data.Dataset.range(4).map(lambda e: tf.random.uniform([]))
cached, noise = ds.cache(), tf.keras.layers.GaussianNoise(1.0, seed=1)
turned = noisy.map(lambda e: noise(e, training=True))
called = ds.map(lambda e: tf.py_function(lambda e: bump() or e, [e], tf.int64))
words = tf.keras.layers.IntegerLookup()
def doubled(source):
    for e in source: yield int(e) * 2
`

// statements change the state of setUp in every way that a script has, whether or not that can be kept.
var statements = strings.Split(`a.append(n)
b = a
a = list(a)
a, b = b, a
d["k"].append(len(b))
d[len(a)] = b
d = {**d, "t": (a, 1.5)}
b += [-0.0]
del a[:1]
x *= 2
x = x + 1
v[0] = n
v = x[1::2]
objects[1] = b
counts.update(re.findall("[a-z]", "hello"))
box.add(a)
box = Box()
d["p"] = Pair(a, x)
d["attrs"] = vars(box)
bump()
n += step()
step = counter()
n += random.randrange(9)
random.seed(n)
x += np.random.rand()
np.random.seed(3)
a.append(int(rng.integers(9)))
n += next(turns)
log.write(str(n))
print("printed", n)
t = t * 2 + x[0].astype("float32")
t += tf.random.uniform([])
variable.assign_add(1)
b.append(int(next(iter(ds))))
for e in ds: a.append(int(e))
b = [float(e) for e in noisy.take(n % 3 + 1)]
for e in cached: n += int(e) * len(a)
for e in turned: x += float(e)
a += [int(e) for e in called]
a.extend(doubled(ds.repeat(2).skip(3)))
for i in range(2): a.append(0); b.extend(ds.map(lambda e: e + i).as_numpy_iterator()); a.pop()
for e in (ds := ds.shuffle(3)): box.add(int(e))
words.adapt(ds.map(lambda e: e % (len(a) + 1)).take(3).batch(2))
with open("out.txt", "a") as f: f.write("from"); f.writelines(str(int(e)) for e in ds)
with tf.io.TFRecordWriter("r.tfrecord") as w: [w.write(bytes(int(e))) for e in ds]
for items in [[]]: noisy = tf.data.Dataset.from_generator(items.__iter__, tf.float32); items.extend(float(e) for e in ds)
with open("out.txt", "a") as f: f.write(str(a))
with open("in.txt") as f: a.extend(f.read().split())
os.makedirs(f"made/{len(a)}", exist_ok=True)
d["path"] = pathlib.Path("made") / str(n)
os.environ["N"] = str(n)
sys.path.append(str(n))
np.set_printoptions(precision=n % 5 + 1)
globals()["n"] += 1
import json; b = json.loads(json.dumps([n]))
with tf.io.TFRecordWriter("r.tfrecord") as w: w.write(tf.train.Example().SerializeToString() + bytes(n % 7))
if n % 2: a.append("odd")
for i in range(3): d.setdefault("loop", []).append(i + n)
a.append(unknown_library.f())
n += 1 // (len(a) % 4)
ds = ds.map(lambda e: e + (random.randrange(3) + int(e.numpy())))`, "\n")

const report = `
print(a, b, d, n, x, v, objects, counts, box.items, Box.total, log.getvalue(), t, variable.numpy(), step())
print(a is b, objects[0] is a, [i is a for i in box.items], isinstance(d.get("p"), Pair))
print(random.random(), np.random.rand(), rng.random(), next(turns), tf.random.uniform([]), os.environ.get("N"), sys.path, list(globals()))
print([[float(e) for e in source] for source in (ds, noisy, cached, turned)], words.get_vocabulary())
x[0], box.extra = 77, 1
a.append(78)
bump()
print(b, d, v, n, objects, box.items, sorted(str(p) + str(p.is_file() and p.read_bytes()) for p in pathlib.Path().rglob("*")))
`

func outcome(t *testing.T, source string, memo *python.Memo) string {
	t.Helper()
	if memo != nil {
		memo.Follow(source)
	}
	r := script.Run(t.Context(), script.Options{Source: source, Files: fstest.MapFS{"in.txt": {Data: []byte("p q")}}, Memo: memo})
	defer r.Close()
	text := r.Stdout() + fmt.Sprint(r.FilesRead())
	for _, f := range r.EveryFinding() {
		text += fmt.Sprintln(f.Rule, f.Span, f.Message)
	}
	return text
}

func TestAnEditGivesWhatAFreshRunGives(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 19))
	pick := func() string { return statements[random.IntN(len(statements))] }
	reused := 0
	for range 25 {
		memo := &python.Memo{MaxBytes: 1 << 30} // Every statement is worth keeping.
		var lines []string
		for range 14 {
			lines = append(lines, pick())
		}
		for range 4 {
			source := setUp + strings.Join(lines, "\n") + report
			if got, want := outcome(t, source, memo), outcome(t, source, nil); got != want {
				t.Fatalf("%s\nafter edits:\n%s\nfresh:\n%s", strings.Join(lines, "\n"), got, want)
			}
			at := max(random.IntN(len(lines)), random.IntN(len(lines)))
			lines = slices.Replace(lines, at, at+random.IntN(2), pick())
		}
		reused += memo.Reused()
	}
	if reused < 500 {
		t.Errorf("only %d statements were reused", reused)
	}
}

func TestEverydaySetUpsAreNotRunAgain(t *testing.T) {
	t.Parallel()
	const head = "import collections, glob, json, os, random, re\nimport cv2, numpy as np, pandas as pd, tensorflow as tf\nfrom PIL import Image\n" +
		"from tqdm import tqdm\ncv2.imwrite('a.png', np.zeros((4, 4, 3), np.uint8))\nopen('t.csv', 'w').write('a,b\\n1,x\\n')\n" +
		"y = tf.keras.utils.to_categorical([0, 1])\nout, c = [], collections.Counter()\n" +
		"os.makedirs('pics/cats')\ncv2.imwrite('pics/cats/a.png', cv2.imread('a.png'))\npictures = tf.keras.utils.image_dataset_from_directory('pics')\n" +
		"vectorize, normalize = tf.keras.layers.TextVectorization(), tf.keras.layers.Normalization()\n"
	for _, slow := range []string{
		`x = np.ones((50, 3), np.uint8).astype("float32") / 255.0`,
		`for line in tqdm(open("in.txt").read().splitlines()): c.update(re.sub("[^a-z ]", " ", line).split())`,
		`for p in glob.glob("*.png"): out.append(cv2.resize(cv2.imread(p), (2, 2)))`,
		`for p in os.listdir(".")[:1]: out.append(np.array(Image.open("a.png").resize((2, 2))) * random.random())`,
		`out = [tf.image.resize(tf.io.decode_png(tf.io.read_file("a.png")), [2, 2]) for _ in range(2)]`,
		`x = tf.keras.utils.pad_sequences([[1], [2, 3]], maxlen=4)`,
		`table = pd.read_csv("t.csv").fillna(0)`,
		"with tf.io.TFRecordWriter('m') as w:\n  e = tf.train.Example(features=tf.train.Features(feature={'n': tf.train.Feature(int64_list=tf.train.Int64List(value=[1]))}))\n  w.write(e.SerializeToString())",
		`labels = np.concatenate([y for x, y in pictures])`,
		`for x, y in pictures.unbatch().take(9): out.append(x.numpy().mean())`,
		`vectorize.adapt(tf.data.TextLineDataset("in.txt").map(tf.strings.lower).batch(32))`,
		`normalize.adapt(pictures.map(lambda x, y: x))`,
		`total = sum(1 for _ in pictures)`,
		"if __name__ == '__main__':\n  out = sorted(range(9))",
	} {
		memo := &python.Memo{MaxBytes: 1 << 30}
		count := func(source string) int {
			outcome(t, source, memo)
			before := memo.Reused()
			outcome(t, source+"\nds = tf.data.Dataset.range(3).map(lambda e: e + 1)", memo)
			return memo.Reused() - before
		}
		if without, with := count(head), count(head+slow); with != without+1 {
			t.Errorf("it is run again: %s", slow)
		}
	}
}
