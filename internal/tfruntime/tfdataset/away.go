package tfdataset

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Goroutines share one core in a browser. There, some of the tasks of ahead.go are sent away, to
// other engines that have run the same script. That is the same speculation, so the findings
// do not depend on which tasks go.

// Crew is the other engines.
type Crew interface {
	// Wake starts them, unless it has done so. It does not wait.
	Wake()
	// Take returns a function that has one of them call Pass.Answer for its own d, and waits for the reply, which is nil
	// after a failure. It returns nil if all are busy.
	Take(d *Dataset) func(request []byte) []byte
}

const (
	// stepsToWake is the work after which a map is worth another engine.
	stepsToWake = 4 * stepsPerTask
	// stepsPerMessage is the size of a task when there is a crew. Its tasks must last while this engine does something else.
	stepsPerMessage = 6 * stepsPerTask
	// trialTasks is how many tasks are sent away before their cost is judged.
	trialTasks = 16
)

// onlyPassing lists the steps that neither look at the values of elements nor keep them for later passes.
var onlyPassing = strings.Fields("batch padded_batch shuffle prefetch repeat take skip shard with_options")

// IgnoreValues says that only the shapes of d's elements will be looked at. The last map's results then need not travel.
func (p *Pass) IgnoreValues(d *Dataset) {
	for slices.Contains(onlyPassing, d.Operation) && len(d.Inputs) == 1 {
		d = d.Inputs[0]
	}
	p.unread = d
}

// sharing is what a map's iterator knows about sending tasks away.
type sharing struct {
	dataset *Dataset
	// like is a result that was computed both here and away. Until the two have agreed, only one task is away.
	like                      element.Value
	isTried, agreed, hasEnded bool

	zeros map[tensor.DType]*tensor.Tensor // for the results that come back as shapes

	sentTasks     int
	here, packing pace
}

// pace is the time that some jobs took on this engine.
type pace struct {
	time time.Duration
	jobs int
}

func (p *pace) add(start time.Time, jobs int) {
	p.time += time.Since(start)
	p.jobs += jobs
}

func (p pace) perJob() time.Duration { return p.time / time.Duration(max(p.jobs, 1)) }

func (s *sharing) maySend() bool {
	if s.sentTasks > trialTasks && s.here.jobs > 0 && s.packing.perJob() > s.here.perJob() {
		s.hasEnded = true
	}
	return !s.hasEnded && (s.agreed || !s.isTried)
}

// share returns once the first task is computed. It keeps the crew busy with the last tasks, and computes the first ones itself.
func (a *ahead) share(first *task) {
	for !first.isStarted || first.isAway {
		a.sendAway()
		select {
		case <-first.done:
			if first.isAway {
				a.receive(first)
			}
			continue
		default:
		}
		waiting := slices.IndexFunc(a.tasks, func(t *task) bool { return !t.isStarted })
		if waiting < 0 {
			<-first.done
			continue
		}
		a.computeHere(a.tasks[waiting])
	}
}

func (a *ahead) computeHere(t *task) {
	start := time.Now()
	t.isStarted, t.done = true, make(chan struct{})
	go a.work(t.jobs, t.done)
	a.wait(t)
	a.here.add(start, len(t.jobs))
}

func (a *ahead) sendAway() {
	a.pass.Crew.Wake()
	for _, t := range slices.Backward(a.tasks[1:]) {
		if t.isStarted || len(t.jobs) == 0 {
			continue
		}
		if !a.maySend() {
			return
		}
		ask := a.pass.Crew.Take(a.dataset)
		if ask == nil {
			return
		}
		start := time.Now()
		request := a.request(t.jobs)
		a.packing.add(start, 0)
		t.isStarted, t.isAway, a.isTried = true, true, true
		a.sentTasks++
		go func(done chan<- struct{}) {
			t.reply = ask(request)
			close(done)
		}(t.done)
		runtime.Gosched() // so that it leaves before this goroutine computes again
	}
}

// A request starts with one of these.
const (
	wantsValues = iota
	wantsShapes
)

// request returns nil if an input cannot travel.
func (a *ahead) request(jobs []job) []byte {
	defer func() { _ = recover() }()
	var w element.Writer
	if a.agreed && a.pass.unread == a.dataset {
		w.Number(wantsShapes)
	} else {
		w.Number(wantsValues)
	}
	for _, j := range jobs {
		w.Number(j.call.env.Seed[0])
		w.Number(j.call.env.Seed[1])
		for _, counter := range a.f.CounterOrder {
			w.Number(j.call.env.Tickets[counter].First)
			w.Number(j.call.env.Tickets[counter].Count)
		}
		w.Value(j.Parents[0].value)
	}
	return w.Bytes
}

// receive takes in the results of a task that was away. What is missing from them is computed in the ordinary way.
func (a *ahead) receive(t *task) {
	t.isAway = false
	if !a.agreed {
		a.compare(t)
		return
	}
	if len(t.reply) == 0 {
		return
	}
	defer a.packing.add(time.Now(), len(t.jobs))
	if a.zeros == nil {
		a.zeros = map[tensor.DType]*tensor.Tensor{}
	}
	r := element.Reader{Bytes: t.reply, Zeros: a.zeros}
	t.reply = nil
	for i := range t.jobs {
		if steps := r.Number(); steps > 0 {
			j := &t.jobs[i]
			j.steps = int(steps) - 1
			j.opened = r.Texts()
			j.result = r.Value(a.like)
			j.computed = a.canOpen(j.opened)
		}
	}
}

// compare computes the first task that was away again. A script may make another function in each run, as from the clock.
func (a *ahead) compare(t *task) {
	a.computeHere(t)
	a.hasEnded = !bytes.Equal(t.reply, replyOf(t.jobs, false))
	computed := slices.IndexFunc(t.jobs, func(j job) bool { return j.computed })
	if computed < 0 {
		a.isTried = false
		return
	}
	a.like, a.agreed = t.jobs[computed].result, !a.hasEnded
}

// canOpen opens the files that another engine has read, so that the host notes them as it does all others.
func (a *ahead) canOpen(names []string) bool {
	return graph.Catch(func() {
		for _, name := range names {
			_ = a.pass.Open(name).Close()
		}
	}) == nil
}

// Answer computes the calls of a map that another engine has sent. It returns nil if d is no such map.
func (p *Pass) Answer(d *Dataset, request []byte) []byte {
	if d.mapped == nil || len(request) == 0 {
		return nil
	}
	var jobs []job
	host := &workerHost{open: p.Open, closed: p.closed}
	r := element.Reader{Bytes: request}
	onlyShapes := r.Number() == wantsShapes
	for len(r.Bytes) > 0 {
		c := new(call)
		c.env.Seed[0] = r.Number()
		c.env.Seed[1] = r.Number()
		if len(d.mapped.CounterOrder) > 0 {
			c.env.Tickets = map[*graph.Counter]graph.Ticket{}
		}
		for _, counter := range d.mapped.CounterOrder {
			first := r.Number()
			c.env.Tickets[counter] = graph.Ticket{First: first, Count: r.Number()}
		}
		j := job{Element: &Element{Parents: []*Element{ready(r.Value(element.Value{}))}, call: c}}
		j.speculate(*d.mapped, host)
		jobs = append(jobs, j)
	}
	return replyOf(jobs, onlyShapes)
}

// replyOf has a zero for a job that failed. For any other it has the steps plus one, the files, and the result.
// It is nil if a result cannot travel.
func replyOf(jobs []job, onlyShapes bool) []byte {
	defer func() { _ = recover() }()
	w := element.Writer{OnlyShapes: onlyShapes}
	for _, j := range jobs {
		if !j.computed {
			w.Number(0)
			continue
		}
		w.Number(uint64(j.steps) + 1)
		w.Texts(j.opened)
		w.Value(j.result)
	}
	return w.Bytes
}

// mapping notes the function of a map, for Answer.
func (d *Dataset) mapping(f Func) *Dataset {
	if f.Portable {
		d.mapped = &f
	}
	return d
}
