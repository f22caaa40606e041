package python

import "slices"

// mutator defines a method that changes its list, dict or set.
func (c *Class) mutator(signature string, fn Func) *Builtin {
	b := c.Method(signature, fn)
	b.mutates = true
	return b
}

func init() {
	TupleType.Constructor("(iterable=(), /)", func(c *Call) Value { return Tuple(c.Items("iterable")) })
	ListType.Constructor("(iterable=(), /)", func(c *Call) Value { return NewList(c.Items("iterable")...) })
	for _, class := range []*Class{TupleType, ListType, RangeType} {
		class.Method("count(value, /)", func(c *Call) Value {
			value, count := c.At(0), 0
			for item := range c.Iterate(c.Self) {
				if c.sameOrEqual(item, value) {
					count++
				}
			}
			return Int(count)
		})
		class.Method("index(value, start=None, stop=None, /)", sequenceIndex)
	}
	defineListMutators()
	ListType.Method("copy()", func(c *Call) Value { return NewList(c.Collect(c.Self)...) })

	RangeType.Constructor("(first, /, *rest)", func(c *Call) Value {
		bounds := []int{c.Int("first")}
		for _, v := range c.Rest() {
			bounds = append(bounds, c.ToInt(v))
		}
		switch {
		case len(bounds) == 1:
			return Range{0, bounds[0], 1}
		case len(bounds) == 2:
			return Range{bounds[0], bounds[1], 1}
		case len(bounds) > 3:
			Raise(TypeError, "range expected at most 3 arguments, got %d", len(bounds))
		case bounds[2] == 0:
			Raise(ValueError, "range() arg 3 must not be zero")
		}
		return Range{bounds[0], bounds[1], bounds[2]}
	})
	SliceType.Constructor("(start, stop=None, step=None, /)", func(c *Call) Value {
		if !c.Given("stop") {
			return &Slice{None, c.At(0), None}
		}
		return &Slice{c.At(0), c.At(1), c.At(2)}
	})
	SliceType.Method("indices(length, /)", func(c *Call) Value { return c.Self.(*Slice).Indices(c.Thread, c.Int("length")).parts() })
	for i, name := range []string{"start", "stop", "step"} {
		RangeType.Property(name, func(c *Call) Value { return c.Self.(Range).parts()[i] })
		SliceType.Property(name, func(c *Call) Value { return c.Self.(*Slice).parts()[i] })
	}
}

func (r Range) parts() Tuple { return IntTuple(r.Start, r.Stop, r.Step) }

func sequenceIndex(c *Call) Value {
	value, items := c.At(0), c.Collect(c.Self)
	r := (&Slice{c.At(1), c.At(2), None}).Indices(c.Thread, len(items))
	for i := r.Start; i < r.Stop; i++ {
		if c.sameOrEqual(items[i], value) {
			return Int(i)
		}
	}
	if is[Tuple](c.Self) {
		Raise(ValueError, "tuple.index(x): x not in tuple")
	}
	Raise(ValueError, "%s is not in %s", c.Repr(value), TypeName(c.Self))
	return nil
}

func defineListMutators() {
	mutator := func(signature string, change func(c *Call, l *List)) *Builtin {
		return ListType.mutator(signature, func(c *Call) Value {
			change(c, c.Self.(*List))
			return None
		})
	}
	mutator("append(object, /)", func(c *Call, l *List) {
		c.reserveGrowth(len(l.Items), 1)
		l.Items = append(l.Items, c.At(0))
	}).TakesUnknown()
	mutator("extend(iterable, /)", func(c *Call, l *List) { l.extend(c.Thread, c.At(0)) })
	mutator("insert(index, object, /)", func(c *Call, l *List) {
		at := (&Slice{c.At(0), None, None}).Indices(c.Thread, len(l.Items)).Start
		l.Items = slices.Insert(l.Items, at, c.At(1))
	}).TakesUnknown()
	mutator("remove(value, /)", func(c *Call, l *List) {
		value := c.At(0)
		i := slices.IndexFunc(l.Items, func(item Value) bool { return c.sameOrEqual(item, value) })
		if i < 0 {
			Raise(ValueError, "list.remove(x): x not in list")
		}
		l.Items = slices.Delete(l.Items, i, i+1)
	})
	mutator("clear()", func(_ *Call, l *List) { l.Items = nil })
	mutator("reverse()", func(_ *Call, l *List) { slices.Reverse(l.Items) })
	mutator("sort(*, key=None, reverse=False)", func(c *Call, l *List) { c.Sort(l.Items, c.Value("key"), c.Bool("reverse")) })
	ListType.mutator("pop(index=-1, /)", func(c *Call) Value {
		l := c.Self.(*List)
		if len(l.Items) == 0 {
			Raise(IndexError, "pop from empty list")
		}
		i := c.position("list", "pop", Int(c.Int("index")), len(l.Items))
		item := l.Items[i]
		if i == 0 {
			l.Items = l.Items[1:]
		} else {
			l.Items = slices.Delete(l.Items, i, i+1)
		}
		return item
	})
}
