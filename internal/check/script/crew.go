package script

import (
	"context"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// tasksAhead is the Workers of a check that has a crew. Twice as many tasks wait, so that no engine runs out of them.
const tasksAhead = 8

// Crew is other engines that run the same script on the same files, and compute some of a check's elements.
type Crew interface {
	// Wake starts them, unless it has done so. It does not wait.
	Wake()
	// Take returns a function that has one of them call Result.Answer, and waits for the reply, which is nil after a
	// failure. It returns nil if all are busy.
	Take() func(dataset int, request []byte) []byte
}

// numberingCrew names a dataset by its place among those that the script has made.
type numberingCrew struct {
	Crew
	made []*tfdataset.Dataset
}

func (c numberingCrew) Take(d *tfdataset.Dataset) func([]byte) []byte {
	number := slices.Index(c.made, d)
	if number < 0 {
		return nil
	}
	ask := c.Crew.Take()
	if ask == nil {
		return nil
	}
	return func(request []byte) []byte { return ask(number, request) }
}

// StartSharedCheck is StartCheck with a crew. Its findings are the same.
func (r *Result) StartSharedCheck(step *Step, crew Crew) {
	if r.isMadeUp(step.dataset) {
		crew = nil
	}
	r.startCheck(step, crew)
}

// Answer computes what the check of another engine has asked for. It returns nil if it cannot.
func (r *Result) Answer(ctx context.Context, dataset int, request []byte) (reply []byte) {
	if dataset >= len(r.run.Made) {
		return nil
	}
	d := r.run.Made[dataset]
	if step := r.steps[d]; step != nil {
		r.attempt(ctx, step, func() { reply = r.run.Pass.Answer(d, request) })
	}
	return reply
}
