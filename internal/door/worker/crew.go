package worker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	// lanes is how many requests a helper is given at once, since this engine hears its replies only now and then.
	lanes = 6
	// crewRest is how long a check's helper may go without a reply before it is ended.
	crewRest = 5 * time.Second
	// A helper has to run the script's set-up for itself. None is started while this engine holds more than
	// maxSharedHeap, and one gives up if its own set-up takes more.
	maxSharedHeap = 160 << 20
	// heapPoll is how often a helper looks at its heap.
	heapPoll = 10 * time.Millisecond
)

// The requests that the helper of a check answers.
const (
	joinCheck protocol.Method[joinRequest, protocol.RunID] = "join-check"
	computeOn protocol.Method[calls, calls]                = "compute"
)

type joinRequest struct {
	Open   protocol.OpenRequest
	Script protocol.RunRequest
}

// calls are the inputs or the results of some calls of a map.
type calls struct {
	Run, Dataset int
	Packed       model.Buffer `json:"-"`
}

// crew is the helpers of one check. It implements script.Crew.
type crew struct {
	host Host
	join joinRequest
	wake sync.Once

	mutex   sync.Mutex
	members []*member
	isOver  bool
}

type member struct {
	Helper
	run  int
	free int // lanes; none until it has run the script
	rest *time.Timer
}

// crewFor returns nil if a run's check is to stay on this engine.
func (e *Engine) crewFor(r *run) *crew {
	isRemote := func(file protocol.File) bool { return file.Remote }
	if e.host.Cores() < 2 || e.host.HeapBytes() > maxSharedHeap || slices.ContainsFunc(r.origin.Open.Files, isRemote) {
		return nil
	}
	return &crew{host: e.host, join: r.origin}
}

func (c *crew) Wake() {
	c.wake.Do(func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.isOver {
			return
		}
		for range min(c.host.Cores()-1, maxHelpers) {
			m := &member{Helper: c.host.StartHelper()}
			c.members = append(c.members, m)
			go c.admit(m)
		}
	})
}

func (c *crew) admit(m *member) {
	joined, err := askHelper(m, joinCheck, &c.join)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil || c.isOver {
		m.End()
		return
	}
	m.run, m.free = joined.Run, lanes
	m.rest = time.AfterFunc(crewRest, func() { c.dismiss(m) })
}

func (c *crew) dismiss(m *member) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.members = slices.DeleteFunc(c.members, func(other *member) bool { return other == m })
	m.End()
}

func (c *crew) Take() func(int, []byte) []byte {
	c.host.Yield() // Replies free their lanes.
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.members) == 0 {
		return nil
	}
	m := slices.MaxFunc(c.members, func(a, b *member) int { return a.free - b.free })
	if m.free == 0 {
		return nil
	}
	m.free--
	return func(dataset int, request []byte) []byte {
		reply, err := askHelper(m, computeOn, &calls{m.run, dataset, request})
		if err != nil {
			c.dismiss(m)
			return nil
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		m.free++
		m.rest.Reset(crewRest)
		return reply.Packed
	}
}

// end ends the helpers, which is the only way to get their memory back.
func (c *crew) end() {
	if c == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, m := range c.members {
		m.End()
	}
	c.members, c.isOver = nil, true
}

func askHelper[Request, Reply any](helper Helper, method protocol.Method[Request, Reply], request *Request) (*Reply, error) {
	message := protocol.Message{Method: string(method)}
	err := message.Pack(request)
	if err != nil {
		return nil, err
	}
	answer, err := helper.Ask(message)
	if err != nil {
		return nil, err
	}
	reply := new(Reply)
	return reply, answer.Unpack(reply)
}

// joinCheck answers as a helper: it opens the files, without scanning them, and runs the script.
func (e *Engine) joinCheck(ctx context.Context, request *joinRequest) (*protocol.RunID, error) {
	err := e.explorer.Open(ctx, e.filesOf(&request.Open), request.Open.Samples, request.Open.Grouping)
	if err != nil {
		return nil, err
	}
	bounded := &heapBound{Context: ctx, host: e.host}
	started, err := e.explorer.Run(bounded, scriptOf(&request.Script))
	if err != nil {
		return nil, err
	}
	if bounded.isPassed || started.Stopped || e.host.HeapBytes() > maxSharedHeap {
		started.Close()
		return nil, errors.New("the script's set-up is too large to repeat")
	}
	e.keep(&run{Run: started})
	return &protocol.RunID{Run: started.ID}, nil
}

func (e *Engine) computeOn(ctx context.Context, request *calls) (*calls, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	return &calls{Packed: r.Answer(ctx, request.Dataset, request.Packed)}, nil
}

// heapBound is a context that is cancelled once the heap is larger than maxSharedHeap.
type heapBound struct {
	context.Context
	host     Host
	polled   time.Time
	isPassed bool
}

func (c *heapBound) Err() error {
	if time.Since(c.polled) > heapPoll {
		c.polled = time.Now()
		c.isPassed = c.isPassed || c.host.HeapBytes() > maxSharedHeap
	}
	if c.isPassed {
		return context.Canceled
	}
	return c.Context.Err()
}
