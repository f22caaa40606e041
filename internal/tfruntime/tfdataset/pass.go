package tfdataset

import (
	"maps"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Pass is the state that iterators share: open files, and how often each
// random step has been started, which decides its draws.
type Pass struct {
	graph.Host
	// Strict computes every element as TensorFlow does, even those whose values
	// nothing asks for, so that their errors are found.
	Strict bool
	// Workers is how many goroutines may compute a strict pass's maps.
	Workers int
	// Crew, if set, takes the place of those goroutines.
	Crew Crew
	// Cores, if set, says how many goroutines may compute the elements of a batch.
	Cores func() int
	// Once goes through an endless repeat only once.
	Once bool
	// Observe, if set, is called with the values that each step's function
	// computes for its first elements.
	Observe func(f *graph.Function, values []*tensor.Tensor)
	// Watching keeps intermediate values, so that Element.Watch also works for
	// functions with side effects, which cannot be called again.
	Watching bool
	// Wrap, if set, is called on each iterator that is opened, and returns the
	// iterator to use in its place.
	Wrap func(d *Dataset, next Iterator) Iterator
	// StandIn, if set, may give the records of a file that the reader d would otherwise open. It returns nil to have it opened.
	StandIn func(d *Dataset, file string) *Dataset
	// Follow, if set, is called when a step starts, with its Count, or with Infinite unless it Ends. The function that
	// it returns is called for each element. The host tells long work from a runaway by that.
	Follow func(count int) (turn func())
	// Unfinished is the element whose function was called last, if that has not returned.
	Unfinished *Element

	unread *Dataset // see IgnoreValues

	watched      []*call
	watchedBytes int

	spent, effects int   // the steps spent, and the number of calls with side effects
	recordBytes    int64 // read from TFRecords
	closed         chan struct{}

	endless, finite bool // which kinds of source were opened
	wrapped         bool // an endless repeat has come to the end of a round
	epochs          map[*Dataset]uint64
	files           map[graph.File]bool

	turns     map[*graph.Counter]uint64 // turns taken from the counters that carry over between iterators
	iteration *iteration                // the one that is being read
	written   map[place]element.Value   // held elements that a script's function has written into
	stores    map[*Store]*Store         // the caches of a glance, and nil for any other pass
}

// NewPass returns a pass in which no step has run yet.
func NewPass(host graph.Host) *Pass {
	return &Pass{
		Host: host, epochs: map[*Dataset]uint64{}, files: map[graph.File]bool{}, closed: make(chan struct{}),
		turns: map[*graph.Counter]uint64{}, iteration: newIteration(nil), written: map[place]element.Value{},
	}
}

// PassOf returns the pass in which a kernel runs.
func PassOf(env *graph.Env) *Pass { return env.Datasets.(*Pass) }

// Spend implements graph.Host.
func (p *Pass) Spend(steps int) {
	p.spent += steps
	p.Host.Spend(steps)
}

// Spent returns how many steps the pass has taken.
func (p *Pass) Spent() int { return p.spent }

// Fork returns a new pass that makes the same random draws that p would make
// next. Using it does not affect p.
func (p *Pass) Fork() *Pass {
	fork := NewPass(p.Host)
	fork.StandIn, fork.Follow, fork.Cores = p.StandIn, p.Follow, p.Cores
	fork.epochs = maps.Clone(p.epochs)
	fork.turns = maps.Clone(p.turns)
	fork.written = maps.Clone(p.written)
	return fork
}

// Env returns an environment for kernels, with its own random stream.
func (p *Pass) Env(seed, index uint64) *graph.Env {
	return &graph.Env{Host: p, Seed: [2]uint64{seed, scramble(index)}, Datasets: p}
}

// scramble spreads neighbouring numbers apart (SplitMix64's finalizer).
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Endless reports whether the pass has opened only sources that have no end.
func (p *Pass) Endless() bool { return p.endless && !p.finite }

// Close closes the files of iterators that did not reach their end, and stops the workers.
func (p *Pass) Close() {
	select {
	case <-p.closed:
	default:
		close(p.closed)
	}
	for file := range p.files {
		p.closeFile(file)
	}
}

func (p *Pass) openFile(name string) graph.File {
	file := p.Open(name)
	p.files[file] = true
	return file
}

func (p *Pass) closeFile(file graph.File) {
	delete(p.files, file)
	_ = file.Close() // it was only read
}

// nextEpoch counts a start of a random step, and returns how many came before.
func (p *Pass) nextEpoch(d *Dataset) uint64 {
	p.epochs[d]++
	return p.epochs[d] - 1
}

// Epochs returns how often a random step has been started.
func (p *Pass) Epochs(d *Dataset) uint64 { return p.epochs[d] }

// SetEpochs makes a random step go on as if it had been started so many times.
func (p *Pass) SetEpochs(d *Dataset, epochs uint64) {
	if epochs != p.epochs[d] {
		p.epochs[d] = epochs
	}
}

// A Footprint sums up all that earlier iterators have left in a pass for later ones.
type Footprint struct {
	Epochs, Turns uint64
	Effects       int
	Wrapped       bool
}

// Footprint returns the pass's footprint so far.
func (p *Pass) Footprint() Footprint {
	sum := Footprint{Effects: p.effects, Wrapped: p.wrapped}
	for _, epochs := range p.epochs {
		sum.Epochs += epochs
	}
	for _, turns := range p.turns {
		sum.Turns += turns
	}
	for _, turns := range p.iteration.turns {
		sum.Turns += turns
	}
	return sum
}
