package tfdataset

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// counted returns a source whose i-th element is at(i).
func counted(count int, at func(p *Pass, i int) *Element) *Dataset {
	source := define(count, func(p *Pass, _ *Dataset) Iterator {
		i := -1
		return func() *Element {
			i++
			if i == count {
				return nil
			}
			return at(p, i)
		}
	})
	if count != Infinite {
		source.recurs = steady
	}
	return source
}

// Single yields one value.
func Single(v element.Value) *Dataset {
	original := ready(v)
	return counted(1, func(p *Pass, _ int) *Element {
		e := ready(p.current(place{cached: original}, v))
		e.cachedAs = original
		return e
	})
}

// Slices yields the rows of a value. file names where it was loaded from, if anywhere.
func Slices(v element.Value, file string) *Dataset {
	from := &source{file: file, held: true}
	return counted(v.Len(), func(p *Pass, i int) *Element {
		return fromRecord(p.current(place{rows: from, row: i}, v.Row(i)), from, i)
	})
}

// Computed yields at(0), at(1) and so on, as the records of a file. Like Slices, it needs no file.
func Computed(count int, file string, at func(i int) element.Value) *Dataset {
	from := &source{file: file}
	return counted(count, func(_ *Pass, i int) *Element { return fromRecord(at(i), from, i) })
}

// Paths yields file names, each as the origin of what is made from it.
func Paths(names []string) *Dataset {
	return counted(len(names), func(_ *Pass, i int) *Element {
		return fromRecord(element.Of(tensor.Scalar(names[i])), &source{file: names[i]}, finding.WholeFile)
	})
}

// Range yields start, start+step and so on, up to but not including stop. If
// stop is the int64 limit in the direction of step, the range is treated as
// endless.
func Range(start, stop, step int64, dtype tensor.DType) *Dataset {
	count := 0
	switch {
	case step == 0:
		tensor.Fail("step must be a non-zero integer.")
	case step > 0 && stop == math.MaxInt64, step < 0 && stop == math.MinInt64:
		count = Infinite
	case step > 0 && stop > start:
		count = int(uint64(stop-start-1)/uint64(step) + 1)
	case step < 0 && stop < start:
		count = int(uint64(start-stop-1)/uint64(-step) + 1)
	}
	return counted(count, func(_ *Pass, i int) *Element {
		return ready(element.Of(tensor.Cast(tensor.Scalar(start+int64(i)*step), dtype)))
	})
}

// Counter yields start, start+step and so on without end, adding in their own dtype.
func Counter(start, step *tensor.Tensor) *Dataset {
	return define(Infinite, func(*Pass, *Dataset) Iterator {
		current := start
		return func() *Element {
			e := ready(element.Of(current))
			current = tensor.Add.Apply(current, step)
			return e
		}
	})
}

// Generated yields what a function of the script produces. start begins one
// iteration, and returns the function that gives its next value.
func Generated(seed uint64, start func(env *graph.Env) func(env *graph.Env) (element.Value, bool)) *Dataset {
	return define(UnknownCount, func(p *Pass, d *Dataset) Iterator {
		p.refuseInGlance()
		env := p.Env(seed, p.nextEpoch(d))
		next := start(env)
		return func() *Element {
			env.Opened = nil
			p.effects++
			v, ok := next(env)
			if !ok {
				return nil
			}
			if env.Opened == nil {
				return ready(v)
			}
			return fromRecord(v, &source{opened: env.Opened}, 0)
		}
	}).ending(false)
}

// Random yields endless pseudorandom integers, as Dataset.random does.
func Random(seeds Seeds) *Dataset {
	random := define(Infinite, func(p *Pass, d *Dataset) Iterator {
		generator := seeds.generator(p, d)
		return func() *Element { return ready(element.Of(tensor.Scalar(int64(generator.Uint32())))) }
	})
	random.takesSeeds = seeds.Reshuffle
	return random
}
