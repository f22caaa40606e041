package worker

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// mate is a check's helper that dies once it has given so many replies.
type mate struct {
	*page
	mutex    sync.Mutex
	joined   chan struct{}
	computed *atomic.Int32
	life     int32
	seed     uint64 // is added to that of the script
}

func (m *mate) Ask(request protocol.Message) (protocol.Message, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if request.Method == string(joinCheck) {
		defer close(m.joined)
		var join joinRequest
		err := request.Unpack(&join)
		join.Script.Seed += m.seed
		err = errors.Join(err, request.Pack(&join))
		if err != nil {
			return request, err
		}
	} else if m.computed.Add(1) > m.life {
		return request, errors.New("out of memory")
	}
	m.engine.Receive(request)
	return <-m.replies, nil
}

func (m *mate) End() {}

// The first map draws in three ways, and the second fails according to what was drawn.
const drawingScript = `import random
import tensorflow as tf
shift = random.random()
def load(line):
    n = tf.strings.to_number(line)
    noise = tf.random.uniform([300, 300]) + tf.random.uniform([], seed=3) + shift
    return {"noise": noise, 7: (n, tf.strings.split(tf.io.read_file("note.txt")))}
def judge(x):
    draw = tf.cast(x["noise"][0, 0] * 1000, tf.int32) % 40
    return tf.gather(tf.range(39), draw), x[7][0], tf.reduce_sum(tf.exp(x["noise"]))
ds = tf.data.TextLineDataset("lines.txt").map(load).map(judge)
`

func TestASharedCheckFindsWhatOneEngineFinds(t *testing.T) {
	t.Parallel()
	var lines []byte
	for i := range 300 {
		lines = fmt.Appendf(lines, "%d%s\n", i, map[bool]string{true: "x"}[i%70 == 69])
	}
	checkWith := func(cores int, heap uint64, life int32, seed uint64) (*model.Check, int32) {
		p, computed := newPage(t), new(atomic.Int32)
		other := &mate{page: newPage(t), joined: make(chan struct{}), computed: computed, life: life, seed: seed}
		p.cores, p.heap = cores, heap
		var isStarted atomic.Bool
		p.helper = func() Helper {
			isStarted.Store(true)
			return other
		}
		// The check must not be over before the helper has joined.
		p.onYield = func() {
			if isStarted.Load() {
				<-other.joined
			}
		}
		p.drop("lines.txt", lines)
		p.drop("note.txt", []byte("two words"))
		other.contents = p.contents
		run := ask(p, protocol.Run, protocol.RunRequest{Source: drawingScript})
		request := protocol.CheckRequest{Run: run.Run, Step: 2, Start: true}
		for {
			check := ask(p, protocol.Check, request)
			if check.Done {
				return check, computed.Load()
			}
			request.Start = false
		}
	}
	want, _ := checkWith(1, 0, 0, 0)
	if want.Checked != 300 || len(want.Findings) < 2 {
		t.Fatalf("one engine: %+v", want)
	}
	for name, c := range map[string]struct {
		heap, seed        uint64
		life, least, most int32
	}{
		"a sound helper":                 {life: 1000, least: 10, most: 1000},
		"a helper that dies":             {life: 4, least: 5, most: 4 + lanes},
		"a helper with another function": {life: 1000, seed: 1, least: 1, most: 1000},
		"a set-up too large to repeat":   {life: 1000, heap: maxSharedHeap + 1},
	} {
		got, computed := checkWith(2, c.heap, c.life, c.seed)
		if diff := cmp.Diff(want, got); diff != "" || computed < c.least || computed > c.most {
			t.Errorf("%s was asked %d times:\n%s", name, computed, diff)
		}
	}
}
