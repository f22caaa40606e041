package worker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/check/fix"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// checkTimeSlice is how long a check runs before it reports, and lets a preview in.
const checkTimeSlice = 200 * time.Millisecond

var errRunGone = errors.New("this run is over; run the script again")

// run is a run that the page can still name by its ID.
type run struct {
	mutex         sync.Mutex  // a run is for one goroutine at a time
	*explorer.Run             // nil once closed
	origin        joinRequest // how a helper gets the same run
	crew          *crew       // of the latest check, or nil
}

func (e *Engine) handleRuns() {
	handle(e, protocol.Run, e.run)
	handle(e, protocol.Progress, e.latestProgress)
	handle(e, protocol.Preview, e.preview)
	handle(e, protocol.Check, e.check)
	handle(e, protocol.Survey, e.survey)
	handle(e, protocol.Seek, e.seek)
	handle(e, protocol.SaveFailures, e.saveFailures)
	handle(e, protocol.Fix, e.fix)
	handle(e, protocol.Mark, e.mark)
	handle(e, protocol.Review, e.review)
	handle(e, joinCheck, e.joinCheck)
	handle(e, computeOn, e.computeOn)
}

func (e *Engine) closeRun(r *run) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	e.explorer.CloseResultsOf(r.Run)
	r.crew.end()
	r.Close()
	r.Run = nil
}

func (e *Engine) closeRuns(over func(id int) bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for id, r := range e.runs {
		if over(id) {
			delete(e.runs, id)
			go e.closeRun(r) // a cancelled preview may still be unwinding
		}
	}
}

// lockRun returns a run that is still open, locked.
func (e *Engine) lockRun(id int) (*run, error) {
	e.mutex.Lock()
	r := e.runs[id]
	e.mutex.Unlock()
	if r == nil {
		return nil, errRunGone
	}
	r.mutex.Lock()
	if r.Run == nil {
		r.mutex.Unlock()
		return nil, errRunGone
	}
	return r, nil
}

func scriptOf(request *protocol.RunRequest) explorer.Script {
	s := explorer.Script{
		Source: request.Source, Path: request.Path, Arguments: request.Arguments, Seed: request.Seed, Bindings: request.Bindings,
		StandIns: request.StandIns,
	}
	s.Dataset = request.Dataset
	if request.Unlimited {
		s.Limits = script.Limits{Steps: script.Unlimited, TotalSteps: script.Unlimited}
	}
	for _, file := range request.Edited {
		s.Edited = append(s.Edited, script.File{Name: file.Path, Text: file.Text})
	}
	return s
}

func (e *Engine) run(ctx context.Context, request *protocol.RunRequest) (*model.Run, error) {
	e.closeRuns(func(id int) bool { return id != request.Shown })
	e.explorer.KeepOnlyResultsOf(request.OnScreen[:])
	e.mutex.Lock()
	origin := joinRequest{e.opened, *request}
	e.mutex.Unlock()
	s := scriptOf(request)
	s.OnProgress = func(p script.Progress) { e.progress.Store(new(model.Progress(p))) }
	e.progress.Store(nil)
	defer e.progress.Store(nil)
	started, err := e.explorer.Run(ctx, s)
	if err != nil {
		return nil, err
	}
	reply := started.Describe(ctx)
	if started.Stopped || started.SyntaxError {
		started.Close()
		return reply, nil
	}
	e.keep(&run{Run: started, origin: origin})
	reply.ID = started.ID
	if reply.Pipelines != nil {
		reply.Run = started.ID
	}
	return reply, nil
}

// keep gives a run its ID.
func (e *Engine) keep(r *run) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.lastRun++
	r.ID = e.lastRun
	e.runs[r.ID] = r
}

func (e *Engine) latestProgress(context.Context, *struct{}) (*model.Progress, error) {
	return cmp.Or(e.progress.Load(), &model.Progress{}), nil
}

func (e *Engine) preview(ctx context.Context, request *protocol.PreviewRequest) (*model.Preview, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	e.closeRuns(func(id int) bool { return id < request.Run }) // the page has moved on
	defer e.tidying.soon()
	defer e.progress.Store(nil)
	reply, err := e.explorer.Preview(ctx, r.Run, explorer.PreviewOptions{
		Pipeline: request.Pipeline, Step: request.Step, Index: request.Index, Picked: request.Picked, Draws: request.Draws,
	})
	if err != nil {
		return nil, err
	}
	// The page already holds some of the inputs, so their values need not be sent again.
	for i, before := range reply.Before {
		if slices.Contains(request.Has[:], before.Serial) {
			reply.Before[i] = &model.Element{Serial: before.Serial}
		}
	}
	return reply, nil
}

// survey computes only one element of each dataset, because the user is waiting for the verdict.
func (e *Engine) survey(ctx context.Context, request *protocol.RunID) (*model.Report, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	defer e.tidying.soon()
	r.Survey(ctx, 1, nil)
	report := r.Report()
	return &report, ctx.Err()
}

func (e *Engine) check(ctx context.Context, request *protocol.CheckRequest) (*model.Check, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	if request.Start {
		e.startCheck(r, r.Pipelines[request.Pipeline].Steps[request.Step])
	}
	check := r.CheckOn(ctx, checkTimeSlice)
	if check.Done || ctx.Err() != nil {
		r.crew.end()
	}
	return check, ctx.Err()
}

func (e *Engine) startCheck(r *run, step *script.Step) {
	r.crew.end()
	r.crew = e.crewFor(r)
	if r.crew == nil {
		r.StartCheck(step)
		return
	}
	r.StartSharedCheck(step, r.crew)
}

func (e *Engine) seek(ctx context.Context, request *protocol.SeekRequest) (*model.FailurePlace, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	return r.FindFailure(ctx, request.Finding, request.Number, request.Pipeline)
}

func (e *Engine) saveFailures(_ context.Context, request *protocol.RunID) (*protocol.Download, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	return e.download(r.FailureList(), nil)
}

func (e *Engine) fix(ctx context.Context, request *protocol.FixRequest) (*protocol.FixReply, error) {
	var scan *fix.Scan
	if checked := request.Checked; checked != nil {
		scan = &fix.Scan{Pipeline: checked.Pipeline, Step: checked.Step, Elements: int(checked.Elements)}
	}
	offers, err := e.explorer.Offers(ctx, scriptOf(&request.RunRequest), request.Index, scan)
	return &protocol.FixReply{Offers: offers}, err
}

func (e *Engine) mark(ctx context.Context, request *protocol.MarkRequest) (*protocol.Marked, error) {
	lack, err := e.explorer.Mark(ctx, request.Answer, request.Solution)
	return &protocol.Marked{Lack: lack}, err
}
