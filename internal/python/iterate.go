package python

import (
	"cmp"
	"iter"
	"slices"
	"unicode/utf8"
)

type funcIterator struct {
	class *Class
	next  func() (Value, bool)
	pace  *Pace // nil if it only passes on the items of other iterators
}

// Error messages name the iterators that builtins return, so those have classes of their own.
var (
	iteratorType  = NewClass("iterator")
	enumerateType = NewClass("enumerate")
	filterType    = NewClass("filter")
	mapType       = NewClass("map")
	zipType       = NewClass("zip")
)

// NewIterator returns an iterator that calls next until that reports false.
func NewIterator(next func() (Value, bool)) Iterator { return newIteratorOf(iteratorType, next) }

func newIteratorOf(class *Class, next func() (Value, bool)) Iterator {
	return &funcIterator{class: class, next: next}
}

// paced makes an iterator's items count as the turns of something of a length. See NewPace.
func (t *Thread) paced(iterator Iterator, length int) Iterator {
	if it, ok := iterator.(*funcIterator); ok && it.pace == nil {
		it.pace = new(t.NewPace(length))
	}
	return iterator
}

func (it *funcIterator) Type() *Class { return it.class }

func (it *funcIterator) Next(t *Thread) (Value, bool) {
	if it.next == nil {
		return nil, false
	}
	if it.pace != nil {
		t.Turn(it.pace)
	}
	// Iterators can wrap one another to any depth.
	t.descendFree()
	item, ok := it.next()
	t.Ascend()
	if !ok {
		it.next = nil
	}
	return item, ok
}

// IterateItems returns an iterator over a slice.
func IterateItems(items []Value) Iterator { return NewList(items...).Iter(nil) }

// Iter implements Iterable.
func (l *List) Iter(*Thread) Iterator {
	i := 0
	return NewIterator(func() (Value, bool) {
		if i >= len(l.Items) {
			return nil, false
		}
		i++
		return l.Items[i-1], true
	})
}

// Iter is iter(v).
func (t *Thread) Iter(v Value) Iterator {
	iterator := t.findIter(v)
	if iterator == nil {
		RaiseFor(WrongTypeOf(v), TypeError, "'%s' object is not iterable", TypeName(v))
	}
	return iterator
}

func (t *Thread) findIter(v Value) Iterator {
	if method := t.special(MustKnow(v), "__iter__"); method != nil {
		result := t.Call(method)
		iterator := t.asIterator(result)
		if iterator == nil {
			Raise(TypeError, "iter() returned non-iterator of type '%s'", TypeName(result))
		}
		return iterator
	}
	switch v := Unwrap(v).(type) {
	case *List:
		return t.paced(v.Iter(t), len(v.Items))
	case Iterable:
		iterator := v.Iter(t)
		if sized, ok := v.(HasLen); ok {
			return t.paced(iterator, sized.Len(t))
		}
		return iterator
	case Iterator:
		return v
	case Tuple:
		return t.paced(IterateItems(v), len(v))
	case Str, Bytes:
		return t.paced(iterateText(v), WillEnd)
	}
	if v.Type().Lookup("__getitem__") == nil {
		return nil
	}
	i, length := Int(-1), MayNotEnd
	if v.Type().Lookup("__len__") != nil {
		length = WillEnd
	}
	return t.paced(NewIterator(func() (item Value, ok bool) {
		i++
		ended := t.Catch(IndexError, func() { item = t.GetItem(v, i) })
		return MustKnow(item), ended == nil
	}), length)
}

func iterateText(v Value) Iterator {
	rest, _ := textOf(v)
	_, isBytes := v.(Bytes)
	return NewIterator(func() (item Value, ok bool) {
		if rest == "" {
			return nil, false
		}
		if isBytes {
			item, rest = Int(rest[0]), rest[1:]
			return item, true
		}
		_, size := utf8.DecodeRuneInString(rest)
		item, rest = Str(rest[:size]), rest[size:]
		return item, true
	})
}

// asIterator returns v as an Iterator if it supports next(v), or nil.
func (t *Thread) asIterator(v Value) Iterator {
	if next := t.special(MustKnow(v), "__next__"); next != nil {
		own := &runningLoop{born: t.spent()}
		return t.paced(NewIterator(func() (item Value, ok bool) {
			// A builtin such as list has no loop in which approachExit could keep its distances.
			f, outer := t.frame, t.frame.running
			f.running = cmp.Or(outer, own)
			ended := t.Catch(StopIteration, func() { item = t.Call(next) })
			f.running = outer
			// If the item is unknown, so is whether the iterator has ended.
			return MustKnow(item), ended == nil
		}), MayNotEnd)
	}
	iterator, _ := Unwrap(v).(Iterator)
	return iterator
}

// Iterate iterates over v, and spends one step of the budget on each item.
func (t *Thread) Iterate(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for iterator := t.Iter(v); ; {
			t.Step()
			if item, ok := iterator.Next(t); !ok || !yield(item) {
				return
			}
		}
	}
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(v Value) []Value {
	if items, ok := AsSequence(v); ok && !v.Type().scripted {
		t.Reserve(len(items), valueSize)
		return slices.Clone(items)
	}
	var items []Value
	if r, ok := v.(Range); ok {
		t.Reserve(r.Len(t), valueSize)
		items = make([]Value, 0, r.Len(t))
	}
	for item := range t.Iterate(v) {
		t.reserveGrowth(len(items), 1)
		items = append(withRoom(items), item)
	}
	return items
}

// withRoom doubles a long slice that is full. append would add only a quarter, and so copy every item five times.
func withRoom(items []Value) []Value {
	if len(items) < cap(items) || len(items) < 1<<10 || len(items) > 1<<24 {
		return items
	}
	return slices.Grow(items, len(items))
}
