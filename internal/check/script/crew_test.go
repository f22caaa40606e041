package script_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/check/script"
)

// twin is a crew of one other run of the same script.
type twin struct {
	t     *testing.T
	run   *script.Result
	busy  sync.Mutex
	bytes int // of its replies
}

func (*twin) Wake() {}

func (c *twin) Take() func(int, []byte) []byte {
	if !c.busy.TryLock() {
		return nil
	}
	return func(dataset int, request []byte) []byte {
		defer c.busy.Unlock()
		reply := c.run.Answer(c.t.Context(), dataset, request)
		c.bytes += len(reply)
		return reply
	}
}

// checkWith checks the last step, and returns what it finds.
func checkWith(t *testing.T, source string, crew script.Crew) string {
	t.Helper()
	r := script.Run(t.Context(), script.Options{Source: source})
	defer r.Close()
	last := r.Default.Steps[len(r.Default.Steps)-1]
	r.StartSharedCheck(last, crew)
	checked, done := 0, false
	for !done {
		checked, done = r.CheckNext(t.Context())
	}
	text := fmt.Sprintln(checked, r.CheckIsWhole())
	for _, f := range r.EveryFinding() {
		text += fmt.Sprintln(f.Rule, f.Message, len(r.Failures(f)))
	}
	return text
}

func TestACrewChangesNoFinding(t *testing.T) {
	t.Parallel()
	const head = "import tensorflow as tf\n" +
		"ds = tf.data.Dataset.range(1, 900).map(lambda i: tf.fill([100 + tf.cast(i % 300 == 0, tf.int32), 100], 60 // (i % 250)) * 0 + i)\n"
	for _, tail := range []string{
		"",
		"ds = ds.shuffle(10, seed=1).batch(8)",
		"ds = ds.filter(lambda x: x[0, 0] > 0)",
		"ds = ds.batch(1).map(lambda x: 1 // x)",
		"ds = ds.cache().repeat(2).map(lambda x: 1 // x)",
	} {
		crew := &twin{t: t, run: script.Run(t.Context(), script.Options{Source: head + tail})}
		got, want := checkWith(t, head+tail, crew), checkWith(t, head+tail, nil)
		crew.busy.Lock()
		if got != want || crew.bytes == 0 {
			t.Errorf("%s: with %d bytes from a crew:\n%s\nalone:\n%s", tail, crew.bytes, got, want)
		}
		crew.run.Close()
	}
}
