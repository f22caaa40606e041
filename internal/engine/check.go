package engine

import (
	"context"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// checkTurn is how long a check runs before it reports, and lets a preview in.
const checkTurn = 200 * time.Millisecond

func (e *Engine) check(ctx context.Context, request *protocol.CheckRequest) (*protocol.CheckReply, error) {
	r, err := e.lockRun(request.Run)
	if err != nil {
		return nil, err
	}
	defer r.mutex.Unlock()
	if request.Start {
		r.result.StartCheck(r.result.Pipelines[request.Pipeline].Steps[request.Step])
	}
	checked, done := 0, false
	for start := time.Now(); !done && time.Since(start) < checkTurn; {
		checked, done = r.result.CheckNext(ctx)
	}
	return &protocol.CheckReply{Report: r.report(), Checked: int64(checked), Done: done}, ctx.Err()
}
