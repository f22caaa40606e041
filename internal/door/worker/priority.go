package worker

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
)

const (
	// longestWait is the longest that a pass waits for other requests before it does a few
	// milliseconds of work anyway.
	longestWait = 200 * time.Millisecond
	// afterScript is how long passes pause after a run, a preview or a slice of a check, because another request
	// usually follows or the page is drawing.
	afterScript = 100 * time.Millisecond
)

// inBackground are the requests that make a pass over a dataset, and give way to all others.
var inBackground = []string{
	string(protocol.FullCode), string(protocol.Compare), string(protocol.Find), string(protocol.Scatter),
	string(protocol.Status),
}

// ofScripts are the requests after which passes pause.
var ofScripts = []string{string(protocol.Run), string(protocol.Preview), string(protocol.Survey), string(protocol.Check)}

// foreground counts the work that background passes give way to: first the requests that the user
// is waiting for, then scans and downloads.
type foreground struct{ active, scans atomic.Int32 }

func (f *foreground) busy() bool { return f.active.Load() > 0 }

func (f *foreground) busyOrScanning() bool { return f.busy() || f.scans.Load() > 0 }

// enter returns the context for a request, and a function to call once it is answered.
func (f *foreground) enter(ctx context.Context, method string) (context.Context, func()) {
	if method == string(protocol.Profile) { // which nobody asked for
		return deferring{ctx, f.busyOrScanning}, func() {}
	}
	if method == string(protocol.Pull) {
		f.scans.Add(1)
		return ctx, func() { f.scans.Add(-1) }
	}
	if slices.Contains(inBackground, method) {
		return deferring{ctx, f.busy}, func() {}
	}
	f.active.Add(1)
	leave := func() { f.active.Add(-1) }
	if slices.Contains(ofScripts, method) {
		return ctx, func() { time.AfterFunc(afterScript, leave) }
	}
	return ctx, leave
}

// deferring is a context whose Err method waits while there is work in the foreground.
type deferring struct {
	context.Context
	busy func() bool
}

func (c deferring) Err() error {
	const nap = 5 * time.Millisecond
	for waited := time.Duration(0); c.busy() && waited < longestWait; waited += nap {
		time.Sleep(nap)
	}
	return c.Context.Err()
}

// timeSlice returns how long one request may spend on a pass. Early slices are short so that
// results appear quickly, and later ones are longer to waste less time.
func timeSlice(earlierRequests int) time.Duration {
	const first, longest = 100 * time.Millisecond, time.Second
	slice := first
	for i := 0; i < earlierRequests && slice < longest; i++ {
		slice += slice / 2
	}
	return min(slice, longest)
}
