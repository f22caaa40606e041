package tfdataset

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Take yields the first n elements, or all if n is negative.
func Take(input *Dataset, n int) *Dataset {
	count := input.Count
	if n >= 0 && (count == Infinite || count > n) {
		count = n
	}
	return define(count, func(p *Pass, _ *Dataset) Iterator {
		if n == 0 {
			return iterate(nil)
		}
		next, left := input.Open(p), n
		return func() *Element {
			if left == 0 {
				return nil
			}
			e := next()
			left--
			return e
		}
	}, input).droppedIf(n < 0).ending(input.Ends() || n >= 0 && n <= maxFinite)
}

// Skip drops the first n elements, or all if n is negative.
func Skip(input *Dataset, n int) *Dataset {
	count := input.Count
	if count >= 0 && n >= 0 {
		count = max(0, count-n)
	} else if count >= 0 {
		count = 0
	}
	return keepIf(input, count, func(position int) bool { return n >= 0 && position >= n }).droppedIf(n == 0)
}

// Shard yields every element whose position is index, modulo shards.
func Shard(input *Dataset, shards, index int) *Dataset {
	if shards <= 0 {
		tensor.Fail("Number of shards must be greater than zero (currently num_shards = %d).", shards)
	}
	if index < 0 || index >= shards {
		tensor.Fail("Index must be between 0 and %d (currently index = %d).", shards-1, index)
	}
	count := input.Count
	if count > 0 {
		count = (count - index + shards - 1) / shards
	}
	return keepIf(input, count, func(position int) bool { return position%shards == index }).droppedIf(shards == 1)
}

func keepIf(input *Dataset, count int, keep func(position int) bool) *Dataset {
	return define(count, func(p *Pass, _ *Dataset) Iterator {
		next, position := input.Open(p), -1
		return func() *Element {
			for e := next(); e != nil; e = next() {
				position++
				if keep(position) {
					return e
				}
			}
			return nil
		}
	}, input)
}

// Unique drops elements that were yielded before.
func Unique(input *Dataset) *Dataset {
	return define(UnknownCount, func(p *Pass, _ *Dataset) Iterator {
		next := input.Open(p)
		seen := map[string]bool{}
		return func() *Element {
			for e := next(); e != nil; e = next() {
				if key := identity(known(e).Tensor); !seen[key] {
					seen[key] = true
					return e
				}
			}
			return nil
		}
	}, input)
}

// identity returns a text that is equal for equal tensors of one dtype.
func identity(t *tensor.Tensor) string {
	if t.DType() != tensor.String {
		return t.String() + string(t.Bytes())
	}
	key := t.String()
	for _, s := range t.Strings() {
		key += string(tensor.Scalar(int64(len(s))).Bytes()) + s
	}
	return key
}

// IgnoreErrors drops the elements on which TensorFlow would fail.
func IgnoreErrors(input *Dataset) *Dataset {
	return define(UnknownCount, func(p *Pass, _ *Dataset) Iterator {
		next := input.Open(p)
		return func() (e *Element) {
			for {
				err := graph.Catch(func() {
					e = next()
					if e != nil {
						e.Value()
					}
				})
				if err == nil {
					return e
				}
				if err.Ours() {
					panic(err)
				}
			}
		}
	}, input)
}

// AssertCount fails unless the input has exactly count elements.
func AssertCount(input *Dataset, count int) *Dataset {
	return define(count, func(p *Pass, _ *Dataset) Iterator {
		next, seen := input.Open(p), 0
		return func() *Element {
			e := next()
			if e == nil && seen != count {
				tensor.FailWith(tensor.FailedPrecondition, "The input dataset was expected to contain %d elements but contained only %d.", count, seen)
			}
			seen++
			if e != nil && count != Infinite && seen > count {
				tensor.FailWith(tensor.FailedPrecondition, "The input dataset was expected to contain %d elements but contained at least %d.", count, seen)
			}
			return e
		}
	}, input)
}

// Enumerate pairs each element with its position, counted from start.
func Enumerate(input *Dataset, start int) *Dataset {
	return define(input.Count, func(p *Pass, _ *Dataset) Iterator {
		next := input.Open(p)
		position := int64(start)
		return func() *Element {
			e, index := next(), position
			if e == nil {
				return nil
			}
			position++
			return &Element{Parents: []*Element{e}, compute: func(*Element) element.Value {
				return element.TupleOf(element.Of(tensor.Scalar(index)), e.Value())
			}}
		}
	}, input)
}
