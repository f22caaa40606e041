package python

import "slices"

// next is next(v), with a fallback that may be nil.
func (t *Thread) next(v, fallback Value) Value {
	iterator := t.asIterator(v)
	if iterator == nil {
		RaiseFor(WrongTypeOf(v), TypeError, "'%s' object is not an iterator", TypeName(v))
	}
	item, ok := t.nextFor(t.spent(), iterator)
	if ok {
		return item
	}
	if fallback == nil {
		t.raiseStop(v)
	}
	return fallback
}

func defineIteration(def definer) {
	def("iter(iterable, /, *sentinel)", func(c *Call) Value {
		source := c.At(0)
		if sentinel := c.Rest(); len(sentinel) > 0 {
			return c.paced(NewIterator(func() (Value, bool) {
				item := c.Call(source)
				return item, !c.Equal(item, sentinel[0])
			}), MayNotEnd)
		}
		if method := c.special(source, "__iter__"); method != nil {
			return c.Call(method)
		}
		return c.Iter(source)
	})
	def("next(iterator, /, *default)", func(c *Call) Value {
		if fallback := c.Rest(); len(fallback) > 0 {
			return c.next(c.At(0), fallback[0])
		}
		return c.next(c.At(0), nil)
	})
	def("enumerate(iterable, start=0)", func(c *Call) Value {
		source := c.Iter(c.At(0))
		i := c.Int("start") - 1
		return newIteratorOf(enumerateType, func() (Value, bool) {
			item, ok := source.Next(c.Thread)
			i++
			return Tuple{Int(i), item}, ok
		})
	})
	def("zip(*iterables, strict=False)", func(c *Call) Value { return c.zip(c.Rest(), c.Bool("strict")) })
	def("map(function, iterable, /, *iterables)", func(c *Call) Value {
		function := c.At(0)
		rows := c.zip(append([]Value{c.At(1)}, c.Rest()...), false)
		return newIteratorOf(mapType, func() (Value, bool) {
			row, ok := rows.Next(c.Thread)
			if !ok {
				return nil, false
			}
			return c.Call(function, row.(Tuple)...), true
		})
	})
	def("filter(function, iterable, /)", func(c *Call) Value {
		function, source := c.At(0), c.Iter(c.At(1))
		return newIteratorOf(filterType, func() (Value, bool) {
			for item := range c.Iterate(source) {
				if function == None && c.Truth(item) || function != None && c.Truth(c.Call(function, item)) {
					return item, true
				}
			}
			return nil, false
		})
	})
	def("reversed(sequence, /)", reversed)
	def("sorted(iterable, /, *, key=None, reverse=False)", func(c *Call) Value {
		items := c.Items("iterable")
		c.Sort(items, c.Value("key"), c.Bool("reverse"))
		return NewList(items...)
	})
	for name, decisive := range map[string]bool{"any": true, "all": false} {
		def(name+"(iterable, /)", func(c *Call) Value {
			for item := range c.Iterate(c.At(0)) {
				if c.Truth(item) == decisive {
					return Bool(decisive)
				}
			}
			return Bool(!decisive)
		})
	}
	def("sum(iterable, /, start=0)", func(c *Call) Value {
		total := c.At(1)
		if _, ok := total.(Str); ok {
			Raise(TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
		}
		for item := range c.Iterate(c.At(0)) {
			total = c.Binary(OpAdd, total, item)
		}
		return total
	})
	def("min(first, /, *rest, key=None, default=None)", func(c *Call) Value { return extreme(c, OpLt) })
	def("max(first, /, *rest, key=None, default=None)", func(c *Call) Value { return extreme(c, OpGt) })
}

func (t *Thread) zip(iterables []Value, strict bool) Iterator {
	sources := make([]Iterator, len(iterables))
	for i, iterable := range iterables {
		sources[i] = t.Iter(iterable)
	}
	began := t.spent()
	uneven := func(i int, how string) {
		if i == 1 {
			Raise(ValueError, "zip() argument 2 is %s than argument 1", how)
		}
		Raise(ValueError, "zip() argument %d is %s than arguments 1-%d", i+1, how, i)
	}
	return newIteratorOf(zipType, func() (Value, bool) {
		row, ended := make(Tuple, len(sources)), len(sources) == 0
		for i, source := range sources {
			item, ok := t.nextFor(began, source)
			row[i] = item
			switch {
			case !ok && !strict:
				return nil, false
			case i == 0:
				ended = !ok
			case ok && ended:
				uneven(i, "longer")
			case !ok && !ended:
				uneven(i, "shorter")
			}
		}
		return row, !ended
	})
}

func reversed(c *Call) Value {
	sequence := c.At(0)
	if method := c.special(sequence, "__reversed__"); method != nil {
		return c.Call(method)
	}
	if native := Unwrap(sequence); is[*Dict](native) || is[*dictView](native) {
		items := c.Collect(sequence)
		slices.Reverse(items)
		return c.paced(IterateItems(items), len(items))
	}
	left, sized := c.findLen(sequence)
	if !sized || is[*Set](sequence) {
		RaiseFor(WrongTypeOf(sequence), TypeError, "'%s' object is not reversible", TypeName(sequence))
	}
	length := left
	return c.paced(NewIterator(func() (Value, bool) {
		if left == 0 {
			return nil, false
		}
		left--
		return c.GetItem(sequence, Int(left)), true
	}), length)
}

func extreme(c *Call, better Op) Value {
	candidates := c.At(0)
	key := c.Value("key")
	fallback := c.Value("default")
	if rest := c.Rest(); len(rest) > 0 {
		candidates = append(Tuple{candidates}, rest...)
	}
	var best, bestScore Value
	for item := range c.Iterate(candidates) {
		score := item
		if key != None {
			score = c.Call(key, item)
		}
		if best == nil || c.Truth(c.Compare(better, score, bestScore)) {
			best, bestScore = item, score
		}
	}
	if best != nil {
		return best
	}
	if !c.Given("default") {
		Raise(ValueError, "%s() arg is an empty sequence", c.Builtin.shortName())
	}
	return fallback
}
