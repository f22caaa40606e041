package python

// This file tells long work from a runaway.
//
// The budget of steps bounds the work between two signs of progress. Such a sign is an item taken from a source
// that is known to end, or a loop's counter coming nearer than ever to its bound (approach.go).
//
// That alone would let `while True: for x in data: ...` run for ever. So whatever may have no end, such as a while
// loop or an endless dataset, is also checked at each of its turns. Only the progress of a source that is older than
// it counts there, because a younger one may be started again and again. Time is measured in steps, so the same
// script stops at the same place in every run.

import (
	"math"
	"sort"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/base/memory"
)

// The lengths of a Pace that are not counts.
const (
	// MayNotEnd is for what is not known to end.
	MayNotEnd = -1
	// WillEnd is for what ends after an unknown number of turns.
	WillEnd = -2
)

// Unlimited is a budget that no run uses up. With it, no loop is taken for endless.
const Unlimited = 1 << 60

const (
	// sampledTurns is how many turns of a source are measured before its whole cost is estimated.
	sampledTurns = 16
	// stalledBytes is how much the heap may grow under a loop that makes no progress.
	stalledBytes = 2 << 30
	// opsPerBudget is how many large ops may follow one another without progress. Each has limits of its own.
	opsPerBudget = 64
)

// A Pace follows a loop or a source of items.
type Pace struct {
	length, turns int
	born          int64 // it is not set before the first turn of what may not end
	second        int64 // when the second turn began; the first often includes a set-up
	checked       int64 // when the last progress was seen
	heap          int   // the size of the heap at the last progress
}

// A progressMark says that a source of some age was last seen to advance at some time.
type progressMark struct{ born, at int64 }

// progress is a Thread's record of the sources that have advanced.
type progress struct {
	// Patience, if set, returns how many steps the work under one budget may take in all while it makes progress.
	// If it is nil or returns 0, the budget bounds all the work.
	Patience func() int64
	// OnProgress, if set, is called very often, with the counts of the outermost loop whose length is known, or zeros.
	OnProgress func(done, total int)

	eldest   int64          // the birth of the oldest source that has advanced since the last mark
	marks    []progressMark // both fields ascend
	began    int64          // when the budget was set or refunded
	advanced int64          // when anything last made progress
	excused  int64          // the steps of large ops since then that do not count
	heap     int            // as last measured
	leader   *Pace          // for OnProgress
}

// NewPace starts to follow something that has a number of turns, or MayNotEnd, or WillEnd.
func (t *Thread) NewPace(length int) Pace { return Pace{length: length, born: t.spent()} }

// Turn notes that a turn of p begins, and halts the script if p has gone on for too long without progress.
func (t *Thread) Turn(p *Pace) {
	p.turns++
	switch {
	case p.length == MayNotEnd:
		t.turnOpenly(p)
	case p.turns <= 2:
		p.second = t.spent()
		if p.turns == 2 {
			t.advance(p)
		}
	case p.born < t.eldest:
		t.advance(p)
	}
}

func (t *Thread) turnOpenly(p *Pace) {
	if p.turns == 1 {
		p.born, p.checked, p.heap = t.spent(), max(t.spent(), t.askedAt), t.heap
		t.Step() // All that starts from here on is younger.
	} else if t.spent()-p.born > t.budget || t.heap-p.heap > stalledBytes {
		t.checkProgress(p)
	}
}

func (t *Thread) advance(p *Pace) {
	if t.Patience == nil {
		return
	}
	// A list can grow while a loop reads it.
	if p.length >= 0 && p.turns > p.length+1 || t.isHopeless(p) {
		t.checkProgress(&Pace{born: p.born - 1, heap: t.heap, length: p.length, turns: p.turns, second: p.second})
		return
	}
	t.eldest = min(t.eldest, p.born)
	isLeaderIdle := t.leader == nil || t.leader.turns > t.leader.length || p.born <= t.leader.born
	if p.length >= p.turns && isLeaderIdle {
		t.leader = p
	}
}

// estimate returns the steps that all of a source would take at its pace so far, or 0 if that is not known yet.
func (t *Thread) estimate(p *Pace) float64 {
	if p.length < p.turns || p.turns < sampledTurns {
		return 0
	}
	return float64(t.spent()-p.second) / float64(p.turns-2) * float64(p.length)
}

func (t *Thread) isHopeless(p *Pace) bool {
	estimate := t.estimate(p)
	return estimate > float64(t.budget) && estimate > float64(t.patience())
}

func (t *Thread) patience() int64 {
	if t.Patience == nil || t.rehearsal != nil {
		return 0
	}
	return t.Patience()
}

// markProgress records the sources that have advanced since it was last called.
func (t *Thread) markProgress() {
	if t.eldest == math.MaxInt64 {
		return
	}
	older := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].born >= t.eldest })
	t.marks = append(t.marks[:older], progressMark{t.eldest, t.spent()})
	t.eldest, t.advanced, t.excused = math.MaxInt64, t.spent(), 0
}

// restartProgress forgets the record, when a new budget begins.
func (t *Thread) restartProgress() {
	t.began, t.advanced, t.excused = t.spent(), t.spent(), 0
	t.eldest, t.marks = math.MaxInt64, t.marks[:0]
}

// checkProgress halts the script if no source that is older than p has advanced within a budget.
func (t *Thread) checkProgress(p *Pace) {
	if t.patience() == 0 {
		return
	}
	t.markProgress()
	born := max(p.born, t.askedAt)
	last := max(born, t.began)
	if older := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].born > born }); older > 0 {
		last = max(last, t.marks[older-1].at)
	}
	if t.spent()-last > t.budget {
		t.haltStalled(p)
	}
	if last > p.checked {
		p.checked, p.heap = last, t.heap
	}
	if t.heap-p.heap <= stalledBytes || t.budget >= Unlimited/4 {
		return
	}
	t.heap = memory.Live()
	if t.heap-p.heap > stalledBytes*3/4 {
		t.Halt(StepLimit, "stopped after taking %s of memory with no progress: is a loop endless?", humanize.ByteSize(int64(t.heap-p.heap)))
	}
}

func (t *Thread) haltStalled(p *Pace) {
	if t.isHopeless(p) {
		t.Halt(StepLimit, "stopped after %d steps: at this pace the %s turns of the loop would take %.2g, and the limit is %.2g",
			t.budget, humanize.Grouped(int64(p.length)), t.estimate(p), float64(t.patience()))
	}
	t.Halt(StepLimit, "stopped after %d steps with no progress: is a loop endless?", t.budget)
}

// renew is called when the budget is spent. It gives back the steps that led to progress, or else halts the script.
func (t *Thread) renew() {
	patience := t.patience()
	if patience == 0 {
		t.skipInRehearsal()
		t.Halt(StepLimit, "stopped after %d steps, the limit: is a loop endless, or an op too large?", t.budget)
	}
	if t.spent()-t.began > patience {
		t.Halt(StepLimit, "stopped after %d steps, the limit for work that makes progress", patience)
	}
	left := t.budget - (t.spent() - t.advanced - t.excused)
	if left < 0 {
		t.haltStalled(&Pace{})
	}
	t.spentEarlier += left - t.steps
	t.steps = left
}

// nextFor takes an item for a consumer that began at some time. The loops in a generator start anew with each
// consumer, since one that takes a thousand items from an endless generator is no runaway.
func (t *Thread) nextFor(began int64, iterator Iterator) (Value, bool) {
	outer := t.askedAt
	t.askedAt = max(outer, began)
	item, ok := iterator.Next(t)
	t.askedAt = outer
	return item, ok
}

func (t *Thread) reportProgress() {
	if p := t.leader; p != nil && p.turns <= p.length {
		t.OnProgress(p.turns-1, p.length)
	} else {
		t.OnProgress(0, 0)
	}
}

// Follow is NewPace for code that does not hold the thread. It returns the function to call at each turn.
func (t *Thread) Follow(length int) (turn func()) {
	pace := t.NewPace(length)
	return func() { t.Turn(&pace) }
}
