package python

import (
	"fmt"
	"runtime"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
)

// The limits of a run.
const (
	// DefaultSteps is a new Thread's budget of statements, calls and loop turns.
	DefaultSteps = 100_000_000
	// MaxDepth is how deep calls may nest before a RecursionError.
	MaxDepth = 1000

	stepsPerPoll      = 1 << 10
	bytesPerHeapCheck = 64 << 20
	// stepsPerContainer is the cost of comparing or printing a container, not counting its items.
	stepsPerContainer = 12
	// valueSize is what an item of a container is taken to cost.
	valueSize = 16
	// callsPerYield bounds the Go frames between calls of runtime.Gosched, which in WebAssembly
	// unwinds the JavaScript stack. That stack overflows at some 6,000 frames.
	callsPerYield = 16
)

// MaxAllocation returns the size in bytes of the largest str, bytes or list.
func MaxAllocation() int { return memory.Limit() / 4 }

// A Limit is a reason to stop a script.
type Limit uint8

// The limits.
const (
	Cancelled Limit = iota
	StepLimit
	MemoryLimit
)

// A Halt stops a script, which cannot catch it.
type Halt struct {
	Limit   Limit
	Message string
	Span    source.Span
	Err     error // the context's error, if Cancelled
}

func (h *Halt) Error() string { return h.Message }

// Unwrap returns the context's error.
func (h *Halt) Unwrap() error { return h.Err }

// Halt stops the script at the current place.
func (t *Thread) Halt(limit Limit, format string, args ...any) {
	halt := &Halt{Limit: limit, Message: fmt.Sprintf(format, args...), Span: t.Span()}
	if limit == Cancelled {
		halt.Err = t.ctx.Err()
	}
	panic(halt)
}

// Step spends one step, and halts if the budget is spent or the context has ended. A binding
// calls it in each loop whose length the script controls.
func (t *Thread) Step() {
	t.steps--
	if t.steps%stepsPerPoll == 0 || t.steps < 0 {
		t.poll()
	}
}

func (t *Thread) poll() {
	t.markProgress()
	if t.closedLoop != nil {
		t.turnOpenly(t.closedLoop)
	}
	if t.steps < 0 {
		t.renew()
	}
	if t.OnProgress != nil {
		t.reportProgress()
	}
	if t.ctx.Err() != nil {
		t.Halt(Cancelled, "the run was cancelled")
	}
	t.Reserve(stepsPerPoll, 4*valueSize)
}

// Reserve must be called before allocating count items of size bytes each. It halts the script if they would
// take too much memory.
func (t *Thread) Reserve(count, size int) {
	bytes := float64(count) * float64(size)
	if size > 0 && bytes > float64(MaxAllocation()) {
		t.Halt(MemoryLimit, "a value of %.3g bytes is over the limit of %s. %s", bytes, humanize.ByteSize(int64(MaxAllocation())), memory.Explain())
	}
	t.noteAllocation(max(count*size, 0), max(count*size, 0))
}

// noteAllocation measures the heap now and then. Of the bytes, some are yet to be allocated.
func (t *Thread) noteAllocation(bytes, coming int) {
	t.allocated += bytes
	if t.allocated < bytesPerHeapCheck {
		return
	}
	t.allocated = 0
	if !memory.HasRoom(coming) {
		t.Halt(MemoryLimit, "the script is using too much memory. %s", memory.Explain())
	}
	t.heap = memory.InUse()
}

// Descend spends a step on a level of recursion, and raises RecursionError past MaxDepth. A binding that
// recurses through a script's data pairs it with Ascend; no defer is needed.
func (t *Thread) Descend() {
	t.Step()
	t.descendFree()
}

// descendFree is Descend without spending a step. Iterators use it, because the loop that reads them already
// spends a step on each item.
func (t *Thread) descendFree() {
	t.depth++
	if t.depth > MaxDepth {
		Raise(RecursionError, "maximum recursion depth exceeded")
	}
	t.yieldedAt = min(t.yieldedAt, t.depth)
	if t.depth-t.yieldedAt >= callsPerYield {
		t.yieldedAt = t.depth
		runtime.Gosched()
	}
}

// Ascend undoes Descend.
func (t *Thread) Ascend() { t.depth-- }

// Spend is Step for work that is worth many steps, such as a kernel's.
func (t *Thread) Spend(steps int) {
	before := t.steps
	t.steps -= int64(steps)
	t.excused += max(int64(steps)-t.budget/opsPerBudget, 0)
	if t.steps < 0 || before/stepsPerPoll != t.steps/stepsPerPoll {
		t.poll()
	}
	// A step stands for some dozens of values, each of which may have been allocated.
	t.noteAllocation(steps*256, 0)
}

// Refund returns the spent steps to the budget, except for the few spent since the context was last polled.
func (t *Thread) Refund() {
	refunded := max(t.budget-t.steps, 0) / stepsPerPoll * stepsPerPoll
	t.steps += refunded
	t.spentEarlier += refunded
	t.restartProgress()
}
