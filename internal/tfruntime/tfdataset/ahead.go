package tfdataset

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// A strict pass computes a map's elements ahead of time on other goroutines.
// That work is speculative: if anything goes wrong, the element is computed
// again in the ordinary way. Failures, their order and the budget are therefore
// the same as with one goroutine. Costs are measured in steps because, unlike
// times, they are the same in every run.
const (
	// stepsPerTask is enough work to be worth a goroutine.
	stepsPerTask = 1 << 14
	// stepsAhead limits the work done ahead, and so the memory that waiting
	// results take. It also limits the work on any one element.
	stepsAhead = 1 << 22
	// costedElements is how many elements are computed one by one, to learn their cost.
	costedElements = 8
)

// ahead is a map's iterator in a strict pass that has several workers.
type ahead struct {
	pass  *Pass
	f     Func
	next  Iterator
	apply func(*Element) *Element

	seen, steps int  // how many elements were computed serially to estimate their cost, and their total cost
	inputSteps  int  // what it cost to get their inputs
	serial      bool // do not read ahead, because the input has side effects that must stay in order, or may never end
	ended       bool
	launched    int // how many elements have gone into tasks
	tasks       []*task
	opens       chan openRequest
	sharing
}

// A task is a run of elements, and perhaps the failure of the input that followed them.
type task struct {
	jobs    []job
	failure *graph.Error
	done    chan struct{} // nil once it has been waited for

	// With a crew, a task waits until it is started here or sent away.
	isStarted, isAway bool
	reply             []byte
}

type job struct {
	*Element
	result   element.Value
	opened   []string
	steps    int
	computed bool

	// For an element that Pass.Observe is to see, a worker keeps the values until the element is accepted.
	isObserved   bool
	observations []observation
}

type observation struct {
	function *graph.Function
	values   []*tensor.Tensor
}

// An openRequest asks the pass's own goroutine to open a file for a worker,
// because the script's file system is not safe for concurrent use.
type openRequest struct {
	name  string
	reply chan graph.File
}

func (a *ahead) get() *Element {
	// The values on the way to an observed result cannot come from another engine.
	if a.seen < costedElements || a.seen < observedElements && a.pass.Crew != nil || a.serial {
		return a.getSerially()
	}
	// Reading ahead is charged to the element that is asked for, so it stops well within that one's budget.
	cost := max((a.steps+a.inputSteps)/a.seen, 1)
	enough := a.pass.spent + stepsAhead/4
	size := stepsPerTask / cost
	if a.pass.Crew != nil {
		size = stepsPerMessage / cost
	}
	for !a.ended && a.pass.spent < enough && len(a.tasks) < max(min(2*a.pass.Workers, stepsAhead/cost), 1) {
		a.launch(max(size, 1), enough)
	}
	for ; len(a.tasks) > 0; a.tasks[0], a.tasks = nil, a.tasks[1:] {
		t := a.tasks[0]
		if a.pass.Crew != nil {
			a.share(t)
		}
		a.wait(t)
		if len(t.jobs) > 0 {
			j := t.jobs[0]
			t.jobs[0], t.jobs = job{}, t.jobs[1:]
			return a.accept(j)
		}
		if failure := t.failure; failure != nil {
			t.failure = nil
			panic(failure)
		}
	}
	if a.ended {
		return nil
	}
	return a.get()
}

func (a *ahead) getSerially() *Element {
	effects, before := a.pass.effects, a.pass.spent
	input := a.next()
	// The first input may have had to fill a buffer, which says nothing of the others.
	if a.seen > 0 {
		a.inputSteps += a.pass.spent - before
	}
	a.serial = a.serial || a.pass.effects != effects || a.pass.Endless()
	if input == nil {
		return nil
	}
	e, spent := a.apply(input), a.pass.spent
	a.seen++
	e.Value()
	a.steps += a.pass.spent - spent
	if a.pass.Crew != nil && a.steps > stepsToWake && !a.serial {
		a.pass.Crew.Wake()
	}
	return e
}

func (a *ahead) launch(size, enough int) {
	t := &task{jobs: make([]job, 0, size), done: make(chan struct{})}
	t.failure = graph.Catch(func() {
		for len(t.jobs) < size && !a.ended && a.pass.spent < enough {
			if input := a.next(); input == nil {
				a.ended = true
			} else {
				input.Value()
				a.launched++
				isObserved := a.pass.Observe != nil && a.seen+a.launched <= observedElements
				t.jobs = append(t.jobs, job{Element: a.apply(input), isObserved: isObserved})
			}
		}
	})
	a.tasks = append(a.tasks, t)
	if a.pass.Crew == nil {
		go a.work(t.jobs, t.done)
	}
}

func (a *ahead) work(jobs []job, done chan<- struct{}) {
	defer close(done)
	host := &workerHost{opens: a.opens, closed: a.pass.closed}
	for i := range jobs {
		jobs[i].speculate(a.f, host)
	}
}

func (j *job) speculate(f Func, host *workerHost) {
	defer func() { _ = recover() }()
	host.steps = 0
	host.Spend(0)
	env := &graph.Env{Host: host, Seed: j.call.env.Seed, Tickets: j.call.env.Tickets}
	if j.isObserved {
		env.Observe = func(f *graph.Function, values []*tensor.Tensor) {
			j.observations = append(j.observations, observation{f, values})
		}
	}
	j.result = f.Call(env, j.Parents[0].value)
	j.opened, j.steps, j.computed = env.Opened, host.steps, true
}

func (a *ahead) wait(t *task) {
	if t.done != nil {
		a.pass.serve(a.opens, t.done)
		t.done = nil
	}
}

// serve opens files for workers until they are done.
func (p *Pass) serve(opens <-chan openRequest, done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case request := <-opens:
			var file graph.File
			_ = graph.Catch(func() { file = p.Open(request.name) })
			request.reply <- file
		}
	}
}

func (a *ahead) accept(j job) *Element {
	if j.computed {
		j.value, j.call.env.Opened, j.compute = j.result, j.opened, nil
		a.pass.Spend(j.steps)
		j.call.observed++
		for _, seen := range j.observations {
			a.pass.Observe(seen.function, seen.values)
		}
	}
	j.Value()
	return j.Element
}

// workerHost is the graph.Host of a worker. Wherever the pass's own host might
// report a failure, it panics with giveUp instead, so that the element is
// computed again in the ordinary way.
type workerHost struct {
	opens  chan<- openRequest
	open   func(name string) graph.File // takes the place of opens on the pass's own goroutine
	closed <-chan struct{}
	steps  int
}

type giveUp struct{}

func (h *workerHost) Spend(steps int) {
	select {
	case <-h.closed:
	default:
		h.steps += steps
		if h.steps <= stepsAhead {
			return
		}
	}
	panic(giveUp{})
}

func (h *workerHost) Open(name string) graph.File {
	if h.open != nil {
		return h.open(name)
	}
	request := openRequest{name, make(chan graph.File, 1)}
	select {
	case h.opens <- request:
		select {
		case file := <-request.reply:
			if file != nil {
				return file
			}
		case <-h.closed:
		}
	case <-h.closed:
	}
	panic(giveUp{})
}
