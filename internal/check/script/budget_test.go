package script_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/check/script"
)

// loops has what the scripts below share. One call of work takes a tenth of their budget.
const loops = `import itertools, tensorflow as tf
D = tf.data.Dataset
def work(x=0):
    for _ in range(1000): pass
    return x
def finite():
    for i in range(40): yield work(i)
def endless():
    while True:
        for i in range(3): yield work(i)
class Reader:
    i = 0
    def __iter__(self): return self
    def __next__(self):
        if self.i >= 40: raise StopIteration
        self.i += 1
        return work()
n, kept = 0, []
`

// limitOf runs a script with a small budget, and returns the message of its limit, or "".
func limitOf(t *testing.T, source string, limits script.Limits) string {
	t.Helper()
	limits.Steps = 20_000
	files := fstest.MapFS{"lines.txt": {Data: []byte(strings.Repeat("line\n", 40))}}
	r := script.Run(t.Context(), script.Options{Source: loops + source, Files: files, Limits: limits})
	defer r.Close()
	for _, f := range r.Findings() {
		return f.Message
	}
	return ""
}

func TestWorkThatMakesProgressGoesOn(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"for i in range(40): work()",
		"[work(i) for i in list(range(40))]",
		"list(map(work, dict.fromkeys(range(40))))",
		"list(finite())",
		"list(Reader())",
		"while n < 40: n += 1 + work()",
		"kept = [0] * 40\nwhile kept: work(kept.pop())",
		"while True:\n  n += 1 + work()\n  if n == 40: break",
		"for line in open('lines.txt'): work()",
		"f = open('lines.txt')\nwhile f.readline(): work()",
		"for i, x in enumerate(endless()):\n  if i >= 40: break",
		"g = endless()\nfor epoch in range(2):\n  for _ in range(30): next(g)",
		"g = endless()\nfor epoch in range(2): list(itertools.islice(g, 30))",
		"for x in D.range(40): work()",
		"for x in tf.data.TextLineDataset('lines.txt'): work()",
		"for x in D.range(3).repeat().take(40): work()",
		"for x, _ in zip(D.range(3).repeat(), range(40)): work()",
		"for i, x in D.range(3).repeat().enumerate():\n  work()\n  if i > 40: break",
		"list(D.from_generator(finite, tf.int32))",
		"next(iter(D.from_generator(endless, tf.int32).shuffle(40)))",
		"it = iter(D.range(40))\ntry:\n  while True: work(next(it))\nexcept StopIteration: pass",
	} {
		if got := limitOf(t, source, script.Limits{}); got != "" {
			t.Errorf("%s: %s", source, got)
		}
		if got := limitOf(t, source, script.Limits{IsBrief: true}); !strings.Contains(got, "20000 steps") {
			t.Errorf("%s: a brief run gave %q", source, got)
		}
	}
}

func TestAnEndlessLoopIsStoppedWhateverItDoes(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"while True: n += 1",
		"while True: kept.append(work())",
		"while n < 10: work()",
		"while n >= 0: n += 1 + work()",
		"while True:\n  for i in range(10**5): work()",
		"while True:\n  for x in D.range(5): n += 1\n  if n < 0: break",
		"for epoch in range(3):\n  while True: list(finite())",
		"for x in endless(): kept.append(x)",
		"list(endless())",
		"for i in itertools.count(): work()",
		"for i in itertools.cycle([1, 2]): work()",
		"for i in iter(work, 1): pass",
		"kept = [0]\nfor x in kept: kept.append(work())",
		"for x in D.range(10**5).repeat(): n += 1",
		"for x in D.range(9).shuffle(5).repeat().filter(lambda x: x > 1).batch(2): kept.append(x)",
		"for x in D.range(2).interleave(lambda x: D.range(3).repeat()): work()",
		"for x in D.from_generator(endless, tf.int32): pass",
		"it = iter(D.range(3).repeat())\nwhile True: next(it)",
	} {
		// A loop that was missed would end at the total, with another message.
		if got := limitOf(t, source, script.Limits{TotalSteps: 300_000_000}); !strings.Contains(got, "20000 steps with no progress") {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestWorkPastTheTotalIsRefusedEarly(t *testing.T) {
	t.Parallel()
	limits := script.Limits{TotalSteps: 200_000}
	for source, want := range map[string]string{
		"for i in range(5000): work()":    "at this pace the 5,000 turns of the loop would take 1e+07",
		"while n < 5000: n += 1 + work()": "stopped after 200000 steps, the limit for work that makes progress",
	} {
		if got := limitOf(t, source, limits); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", source, got)
		}
	}
}
