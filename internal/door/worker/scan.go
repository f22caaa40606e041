package worker

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

// One step of a scan reads about a megabyte. Each request to read more allows as many steps as have
// been taken so far, within these bounds.
const minSteps, maxSteps = 2, 32

// scans count the records of one set of open files.
type scans struct {
	files *explorer.Files
	paces map[*explorer.Dataset]*pace
	start func(...*explorer.Dataset)
	stop  context.CancelFunc
	news  chan struct{} // a scan has found its first records, or has ended
}

// pace is how far a dataset's scan may go.
type pace struct {
	onDemand     bool
	taken, limit atomic.Int64 // steps
}

func (p *pace) paused() bool { return p.onDemand && p.taken.Load() >= p.limit.Load() }

// currentScans returns the scans of the files that are open now, and starts them if those have changed.
func (e *Engine) currentScans() *scans {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if files := e.explorer.Files(); files != e.scans.files {
		e.scans.stop()
		e.scans = e.startScans(files, e.scans.paces)
	}
	return e.scans
}

// startScans scans the datasets in the background. One that was open before keeps its pace.
func (e *Engine) startScans(files *explorer.Files, earlier map[*explorer.Dataset]*pace) *scans {
	ctx, stop := context.WithCancel(context.Background())
	s := &scans{files: files, paces: map[*explorer.Dataset]*pace{}, stop: stop, news: make(chan struct{}, 1)}
	s.start = func(datasets ...*explorer.Dataset) { go e.scan(yielding{ctx, e.host}, s, datasets) }
	for _, d := range files.Datasets {
		s.paces[d] = cmp.Or(earlier[d], &pace{onDemand: d.OnDemand})
	}
	var local []*explorer.Dataset
	for _, d := range files.Datasets {
		if d.OnDemand { // a slow network must hold up no other dataset
			s.start(d)
		} else {
			local = append(local, d)
		}
	}
	s.start(local...)
	return s
}

// scan advances the datasets in turn, one step each, so that a huge dataset does not hold up the
// others.
func (e *Engine) scan(ctx context.Context, s *scans, datasets []*explorer.Dataset) {
	// Scan does one step before it checks its context, so a cancelled context makes it do exactly
	// one.
	oneStep, cancel := context.WithCancel(context.Background())
	cancel()
	e.foreground.scans.Add(1)
	defer e.foreground.scans.Add(-1)
	for len(datasets) > 0 {
		datasets = slices.DeleteFunc(datasets, func(d *explorer.Dataset) bool {
			pace := s.paces[d]
			if (deferring{ctx, e.foreground.busy}).Err() != nil || pace.paused() {
				return true
			}
			done := d.Scan(oneStep) == nil
			if pace.taken.Add(1) == 1 || done || pace.paused() {
				select {
				case s.news <- struct{}{}:
				default:
				}
			}
			return done
		})
	}
}

// describe lists what is open, and how far each scan has come.
func (s *scans) describe() *protocol.Catalog {
	out := &protocol.Catalog{Code: s.files.Code}
	for _, d := range s.files.Datasets {
		paused := s.paces[d].paused() // asked first, so that the description has all that the scan found
		described := d.Describe()
		described.Paused = paused && !described.Scanned
		out.Datasets = append(out.Datasets, described)
		out.Scanning = out.Scanning || !described.Scanned && !paused
	}
	for _, d := range s.files.Profiles {
		out.Datasets = append(out.Datasets, s.files.DescribeProfile(d))
	}
	if unread, ok := s.files.Unread(); ok {
		out.Datasets = append(out.Datasets, unread)
	}
	return out
}

func (e *Engine) status(ctx context.Context, request *protocol.StatusRequest) (*protocol.Catalog, error) {
	s := e.currentScans()
	select {
	case <-s.news:
	case <-time.After(request.Patience):
	case <-ctx.Done():
	}
	return s.describe(), nil
}

func (e *Engine) readOn(_ context.Context, request *protocol.ReadOnRequest) (*protocol.Catalog, error) {
	s := e.currentScans()
	d, err := s.files.Dataset(request.Dataset)
	if err != nil {
		return nil, err
	}
	pace := s.paces[d]
	wasPaused := pace.paused()
	taken := pace.taken.Load()
	switch request.Amount {
	case protocol.ReadNoMore:
		pace.limit.Store(0)
	case protocol.ReadMore:
		pace.limit.Store(max(pace.limit.Load(), taken+min(max(taken, minSteps), maxSteps)))
	case protocol.ReadAll:
		pace.limit.Store(math.MaxInt64)
	}
	if d.Progress().Stalled {
		oneStep, cancel := context.WithCancel(context.Background())
		cancel()
		wasPaused = d.Scan(oneStep) != nil // The step tries again, so that the reply has its outcome.
	}
	if wasPaused {
		s.start(d)
	}
	return s.describe(), nil
}
