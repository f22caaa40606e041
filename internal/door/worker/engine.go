// Package worker turns the page's messages into calls of package explorer. It has no JavaScript in it, so it tests natively.
//
//   - engine.go: requests in, replies out, and cancelling; priority.go: which go first, and for how long.
//   - files.go, datasets.go, runs.go, results.go, values.go: the call that answers each request; script.go: a script file, for the editor.
//   - scan.go: counting the records of the open files in the background.
//   - helpers.go: more engines on other cores; crew.go: those that share a check; downloads.go: files for the user to save.
//   - tidying.go: collecting garbage between edits.
package worker

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Host is what the engine needs from its surroundings.
type Host interface {
	// Open gives access to the content of a file.
	Open(protocol.File) io.ReaderAt
	// Reply delivers the reply to a request. Any goroutine may call it.
	Reply(protocol.Message)
	// Yield is called very often during long work. If goroutines run on the same thread that
	// receives messages, Yield must let messages in from time to time.
	Yield()
	// Cores says how many engines can run at once, and StartHelper starts another.
	Cores() int
	StartHelper() Helper
	// HeapBytes is the size of this engine's heap.
	HeapBytes() uint64
}

type handler func(context.Context, *protocol.Message) (reply any, err error)

// Engine serves one page. Requests run side by side, each in a goroutine.
type Engine struct {
	host       Host
	handlers   map[string]handler
	explorer   *explorer.Explorer
	downloads  downloads
	helpers    helpers
	foreground foreground
	tidying    tidying
	progress   atomic.Pointer[model.Progress] // of the script that is running

	mutex   sync.Mutex
	active  map[int]context.CancelFunc
	scans   *scans
	runs    map[int]*run
	lastRun int
	opened  protocol.OpenRequest // the latest
}

// New returns an engine with no files open.
func New(host Host) *Engine {
	e := &Engine{
		host: host, handlers: map[string]handler{},
		active: map[int]context.CancelFunc{}, runs: map[int]*run{},
	}
	e.helpers = helpers{host: host, foreground: &e.foreground, idle: map[Helper]*time.Timer{}}
	e.explorer = explorer.New(explorer.Options{TimeSlice: timeSlice, Helpers: &e.helpers})
	e.scans = e.startScans(e.explorer.Files(), nil)
	// Run IDs start at a random number, so that an ID from before a restart does not match a new
	// run.
	e.lastRun = rand.IntN(1 << 30)
	e.handleFiles()
	e.handleProfiles()
	e.handleSearches()
	e.handleRuns()
	e.handleResults()
	e.handleValues()
	e.handleEditor()
	return e
}

func handle[Request, Reply any](e *Engine, method protocol.Method[Request, Reply], answer func(context.Context, *Request) (*Reply, error)) {
	e.handlers[string(method)] = func(ctx context.Context, message *protocol.Message) (any, error) {
		request := new(Request)
		if err := message.Unpack(request); err != nil {
			return nil, err
		}
		return answer(ctx, request)
	}
}

// Receive starts on a request, or cancels one. It does not block.
func (e *Engine) Receive(request protocol.Message) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if request.Method == protocol.Cancel {
		if cancel, ok := e.active[request.ID]; ok {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	e.active[request.ID] = cancel
	go func() {
		reply := protocol.Message{ID: request.ID, Method: request.Method}
		if err := guarded(func() error { return e.answer(yielding{ctx, e.host}, &request, &reply) }); err != nil {
			reply.Error = err.Error()
		}
		cancel()
		e.mutex.Lock()
		delete(e.active, request.ID)
		e.mutex.Unlock()
		e.host.Reply(reply)
	}()
}

// guarded turns a panic into an error, so that a bug in one request does not destroy the engine's
// scans and runs.
func guarded(work func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("tensorloupe failed here, through no fault of yours: %v", failure)
		}
	}()
	return work()
}

func (e *Engine) answer(ctx context.Context, request, reply *protocol.Message) error {
	answer, ok := e.handlers[request.Method]
	if !ok {
		return fmt.Errorf("there is no request named %q", request.Method)
	}
	ctx, leave := e.foreground.enter(ctx, request.Method)
	defer leave()
	body, err := answer(ctx, request)
	if err != nil {
		return err
	}
	return reply.Pack(body)
}

// yielding is a context whose Err method lets the host run. All long work polls Err, so it yields
// regularly.
type yielding struct {
	context.Context
	host Host
}

func (c yielding) Err() error {
	c.host.Yield()
	return c.Context.Err()
}
