package tfdataset

import (
	"maps"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
)

// Batch groups the input into runs of size elements, and combines each run with
// join.
func Batch(input *Dataset, size int, dropRemainder bool, join func([]element.Value) element.Value) *Dataset {
	if size <= 0 {
		tensor.Fail("Batch size must be greater than zero.")
	}
	count := input.Count
	if count > 0 && dropRemainder {
		count /= size
	} else if count > 0 {
		count = (count-1)/size + 1
	}
	return define(count, func(p *Pass, _ *Dataset) Iterator {
		mustHold("a batch", input, size)
		if p.Strict && input.lender != nil {
			next := input.lender().Open(p)
			return func() *Element { return bulkBatch(p, next, size, dropRemainder) }
		}
		next := input.Open(p)
		return func() *Element { return joined(p, next, size, dropRemainder, join) }
	}, input)
}

func joined(p *Pass, next Iterator, size int, dropRemainder bool, join func([]element.Value) element.Value) *Element {
	parents := next.take(size)
	if len(parents) == 0 || dropRemainder && len(parents) < size {
		return nil
	}
	e := &Element{Parents: parents, compute: func(*Element) element.Value {
		spent := p.spent
		mustBatch(parents[0].Value(), len(parents))
		return join(p.valuesTogether(parents, p.spent-spent))
	}}
	if p.Strict {
		e.Value()
	}
	return e
}

// Unbatch yields the rows of each element. rows is their static number, or tensor.None.
func Unbatch(input *Dataset, rows int) *Dataset {
	count := input.Count
	if count > 0 && rows > 0 {
		count *= rows
	} else if count != Infinite || rows <= 0 {
		count = UnknownCount
	}
	return define(count, func(p *Pass, _ *Dataset) Iterator { return unbatch(input.Open(p)) }, input)
}

func unbatch(next Iterator) Iterator {
	var batch *Element
	row, rows := 0, 0
	return func() *Element {
		for row == rows {
			batch = next()
			if batch == nil {
				return nil
			}
			n := known(batch).Len()
			if n == tensor.None {
				known(ready(element.Value{}))
			}
			row, rows = 0, n
		}
		row++
		return ready(batch.Value().Row(row-1), batch)
	}
}

// Rebatch regroups the rows of batches, taking the sizes in turn.
func Rebatch(input *Dataset, sizes []int, dropRemainder bool) *Dataset {
	return define(UnknownCount, func(p *Pass, _ *Dataset) Iterator {
		rows, turn := unbatch(input.Open(p)), -1
		return func() *Element {
			turn++
			return joined(p, rows, sizes[turn%len(sizes)], dropRemainder, element.Batch)
		}
	}, input)
}

// Window yields windows of size elements, stride apart, whose starts are shift
// apart. Each leaf of a window is a dataset of that leaf's values.
func Window(input *Dataset, size, shift, stride int, dropRemainder bool) *Dataset {
	if size <= 0 || shift <= 0 || stride <= 0 {
		tensor.Fail("Window size, shift and stride must be greater than zero.")
	}
	count, reach := input.Count, (size-1)*stride+1
	switch {
	case count <= 0:
	case !dropRemainder:
		count = (count-1)/shift + 1
	case count < reach:
		count = 0
	default:
		count = (count-reach)/shift + 1
	}
	return define(count, func(p *Pass, d *Dataset) Iterator {
		next, skip := input.Open(p), 0
		var buffer []*Element
		return func() *Element {
			for ; skip > 0 && next() != nil; skip-- {
				continue
			}
			buffer = append(buffer, next.take(reach-len(buffer))...)
			if len(buffer) == 0 || dropRemainder && len(buffer) < reach {
				return nil
			}
			var members []*Element
			for i := 0; i < len(buffer); i += stride {
				members = append(members, buffer[i])
			}
			skip = max(0, shift-len(buffer))
			buffer = buffer[min(shift, len(buffer)):]
			return &Element{Parents: members, compute: func(*Element) element.Value { return windowOf(d, members) }}
		}
	}, input)
}

func windowOf(d *Dataset, members []*Element) element.Value {
	return element.Combine(values(members), func(path element.Path, leaves []element.Value) element.Value {
		elements := make([]*Element, len(leaves))
		for i, leaf := range leaves {
			elements[i] = ready(leaf, members[i])
		}
		of := leaves[0].Type()
		if window := d.Type.At(path); window.Kind == element.Dataset {
			of = window.Items[0]
		}
		return nested(d, elements, of)
	})
}

// nested wraps elements as a dataset inside an element of d.
func nested(d *Dataset, elements []*Element, of element.Type) element.Value {
	inner := define(len(elements), func(*Pass, *Dataset) Iterator { return iterate(elements) })
	inner.Step = Step{Operation: d.Operation, Site: d.Site, Type: of, Hidden: true}
	return element.Value{Kind: element.Dataset, Tensor: tensor.Boxed(inner)}
}

// GroupByWindow groups elements by key. Whenever a group reaches the size that
// size returns for its key, it calls reduce on (key, group) and yields the
// elements of the resulting dataset.
func GroupByWindow(input *Dataset, key, reduce, size Func) *Dataset {
	return define(UnknownCount, func(p *Pass, d *Dataset) Iterator {
		next := input.Open(p)
		keyOf := key.start(p, d)
		reduced := reduce.start(p, d)
		sizeOf := size.start(p, d)
		groups := map[int][]*Element{}
		sizes := map[int]int{}
		keyValue := func(k int) element.Value { return element.Of(tensor.Scalar(int64(k))) }
		fullGroup := func() (int, bool) {
			for e := next(); e != nil; e = next() {
				k := scalar(keyOf(e), tensor.Int64, "key_func").Int(0)
				if sizes[k] == 0 {
					sizes[k] = scalar(sizeOf(ready(keyValue(k))), tensor.Int64, "window_size_func").Int(0)
					if sizes[k] <= 0 {
						tensor.Fail("Window size must be greater than zero, but got %d.", sizes[k])
					}
				}
				groups[k] = append(groups[k], e)
				if len(groups[k]) == sizes[k] {
					return k, true
				}
			}
			if len(groups) == 0 {
				return 0, false
			}
			return slices.Min(slices.Collect(maps.Keys(groups))), true
		}
		windows := func() *Element {
			k, ok := fullGroup()
			if !ok {
				return nil
			}
			members := groups[k]
			delete(groups, k)
			return ready(element.TupleOf(keyValue(k), nested(d, members, input.Type)), members...)
		}
		return interleave(windows, 1, 1, func(window *Element) Iterator { return openResult(p, reduced(window), window.Parents...) })
	}, input)
}
