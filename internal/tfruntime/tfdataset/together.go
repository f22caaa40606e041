package tfdataset

// A batch computes the maps of its elements on every core. As in ahead.go that is speculation: the results are only
// put aside, and the ordinary computation then takes them in order. Whatever went wrong on a worker is done again there.

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

const (
	// costlySteps is the cost of an element from which it is worth handing to a worker.
	costlySteps = 512
	// elementsPerCore is how many elements a core gets at a time. The run can be cancelled between two such rounds.
	elementsPerCore = 16
	// maxSearchDepth is how far behind an element its maps are looked for.
	maxSearchDepth = 32
)

// An outcome is what a worker found for a call.
type outcome struct {
	result element.Value
	opened []string
	steps  int
}

// A chain is calls of which each takes the result of the one before. The input of the first is computed.
type chain []*call

// valuesTogether is values on several cores. cost is the steps that the first element took.
func (p *Pass) valuesTogether(elements []*Element, cost int) []element.Value {
	// The first element may have been computed earlier, which says nothing of the others.
	isCheap := cost > 0 && cost < costlySteps || elements[len(elements)-1].compute == nil && cost == 0
	if p.Cores == nil || isCheap || p.Cores() < 2 {
		return values(elements)
	}
	all := make([]element.Value, 0, len(elements))
	for round := range slices.Chunk(elements, elementsPerCore*p.Cores()) {
		search := chainSearch{seen: map[*Element]bool{}}
		for _, e := range round {
			search.visit(e, 0)
		}
		p.speculate(search.found)
		all = append(all, values(round)...)
	}
	return all
}

type chainSearch struct {
	seen  map[*Element]bool
	found []chain
}

// visit finds the chains behind an element, and reports whether the element may still need a call.
func (s *chainSearch) visit(e *Element, depth int) (needsCall bool) {
	if e.compute == nil {
		return false
	}
	if s.seen[e] || depth > maxSearchDepth {
		return true
	}
	var calls chain
	for ; e.compute != nil && e.call != nil && e.call.mayBeShared() && !s.seen[e]; e = e.Parents[0] {
		s.seen[e] = true
		calls = append(calls, e.call)
	}
	if calls != nil {
		// The input may be a pair that only has to be put together.
		if !s.visit(e, depth+1) && graph.Catch(func() { e.Value() }) == nil {
			slices.Reverse(calls)
			s.found = append(s.found, calls)
		}
		return true
	}
	needsCall = e.call != nil
	if e.inner != nil {
		return s.visit(e.inner, depth+1)
	}
	for _, parent := range e.Parents {
		needsCall = s.visit(parent, depth+1) || needsCall
	}
	return needsCall
}

// mayBeShared reports whether a worker can make the call. It cannot if the values on the way are wanted.
func (c *call) mayBeShared() bool {
	isObserved := c.pass.Observe != nil && c.observed < observedElements || c.pass.Watching && c.observed == 0
	return c.Portable && !isObserved && c.env.Observe == nil && c.env.Watch == nil
}

// speculate runs chains on workers, and opens their files for them until all are done.
func (p *Pass) speculate(chains []chain) {
	if len(chains) < 2 {
		return
	}
	opens, done, abandoned := make(chan openRequest), make(chan struct{}), make(chan struct{})
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(p.Cores(), len(chains)) {
		workers.Go(func() {
			host := &workerHost{opens: opens, closed: abandoned}
			for i := taken.Add(1); i <= int64(len(chains)); i = taken.Add(1) {
				chains[i-1].speculate(host)
			}
		})
	}
	go func() {
		workers.Wait()
		close(done)
	}()
	defer func() {
		close(abandoned)
		<-done
	}()
	p.serve(opens, done)
}

func (calls chain) speculate(host *workerHost) {
	defer func() { _ = recover() }()
	value := calls[0].input[0].value
	for _, c := range calls {
		host.steps = 0
		host.Spend(0)
		env := &graph.Env{Host: host, Seed: c.env.Seed, Tickets: c.env.Tickets}
		value = c.Call(env, value)
		c.outcome = &outcome{value, env.Opened, host.steps}
	}
}
