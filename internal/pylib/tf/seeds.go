package tf

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// defaultGraphSeed replaces the global random seed when an op has its own seed and no global seed is set.
const defaultGraphSeed = 87654321

// globalSeed is what tf.random.set_seed sets up.
type globalSeed struct {
	seed    int
	opSeeds python.Value // a random.Random, which seeds the eager ops that have no seed
}

// tracedSeeds numbers the traced ops that have no seed of their own, for use with the global seed.
type tracedSeeds struct {
	function           *graph.Function // the one being traced
	inBody, inBranches int
}

// next returns the seed of an op in the function or in one of its branches and loops.
func (s *tracedSeeds) next(current *graph.Function) int {
	if current == s.function {
		s.inBody++
		return s.inBody - 1
	}
	// TensorFlow numbers the ops of each branch from zero too. Its branches still draw other numbers than the
	// function does, because a branch does not run for every element and so lags behind. Our branches do not
	// lag, so they need different seeds.
	const firstInBranches = 1 << 20
	s.inBranches++
	return firstInBranches + s.inBranches
}

// startSeeds starts numbering the random ops of the function being traced, and returns a function that ends
// the numbering. A call of set_seed inside the traced function lasts only until then.
func (r *Run) startSeeds() (end func()) {
	outer, global := r.tracedSeeds, r.globalSeed
	r.tracedSeeds = tracedSeeds{function: r.Current()}
	return func() { r.tracedSeeds, r.globalSeed = outer, global }
}

// OpSeeds returns the pair of random seeds that TensorFlow gives a random op. given is the op's seed
// argument, and may be None. If TensorFlow's random numbers cannot be reproduced, we choose the pair and
// exact is false. Each eager random op must call OpSeeds exactly once, because a call uses up a seed.
func (r *Run) OpSeeds(given python.Value) (first, second uint64, exact bool) {
	r.draws++
	t, global, own := r.Thread, defaultGraphSeed, 0
	if x, isTensor := given.(*Tensor); isTensor && x.Symbolic() || python.FirstUnknown(given) != nil ||
		given == python.None && r.globalSeed == nil {
		return r.NewSeed(), r.NewSeed(), false
	}
	if r.globalSeed != nil {
		global = r.globalSeed.seed
	}
	if given == python.None && r.Tracing() {
		// With the run's default random seed of 0, the op gets the same seed as in TensorFlow. Any other seed
		// for the run gives different random numbers.
		const rerollStride = 1 << 10
		given = python.Int(r.tracedSeeds.next(r.Current()) + int(t.Seed%math.MaxInt32)*rerollStride)
	} else if given == python.None {
		given = t.CallMethod(r.globalSeed.opSeeds, "randint", python.Int(0), python.Int(math.MaxInt32))
	}
	global, own = tensor.Wrap(global, math.MaxInt32), tensor.Wrap(t.ToInt(given), math.MaxInt32)
	if global == 0 && own == 0 {
		own = math.MaxInt32
	}
	return uint64(global), uint64(own), true
}

func defineSeeds(lib *Library) {
	lib.Def("random.set_seed(seed)", func(c *Call) python.Value {
		c.Run.globalSeed = nil
		if c.Has("seed") {
			seed := c.Int("seed")
			c.Run.globalSeed = &globalSeed{seed, c.Thread.Call(c.Import("random.Random"), python.Int(seed))}
		}
		return python.None
	})
}

// SeedEpoch returns a comparable value that changes whenever the script calls
// tf.random.set_seed, which restarts the streams of seeded ops.
func (r *Run) SeedEpoch() any { return r.globalSeed }
