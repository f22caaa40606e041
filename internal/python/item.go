package python

import (
	"slices"
	"unicode/utf8"
)

// GetItem is v[key].
func (t *Thread) GetItem(v, key Value) Value {
	if i, ok := key.(Int); ok {
		if list, ok := v.(*List); ok && i >= 0 && int(i) < len(list.Items) && list.unknown == nil {
			return list.Items[i]
		}
	}
	return inherit(t.Guard(func() Value { return t.getItem(MustKnow(v), knownKey(key)) }), v)
}

// knownKey returns key. If key is an Unknown or contains one, knownKey propagates it instead.
func knownKey(key Value) Value {
	switch key := key.(type) {
	case Tuple:
		for _, item := range key {
			if _, nested := item.(Tuple); !nested {
				knownKey(item)
			}
		}
	case *Slice:
		knownKey(key.parts())
	}
	return MustKnow(key)
}

func (t *Thread) getItem(v, key Value) Value {
	if method := t.special(v, "__getitem__"); method != nil {
		return t.Call(method, key)
	}
	if d, ok := Unwrap(v).(*Dict); ok && v.Type().scripted && !d.Contains(t, key) {
		if missing := t.special(v, "__missing__"); missing != nil {
			return t.Call(missing, key)
		}
	}
	switch v := Unwrap(v).(type) {
	case *List:
		return t.sequenceItem(v, v.Items, key)
	case Tuple:
		return t.sequenceItem(v, v, key)
	case Str:
		return t.strItem(string(v), key)
	case Bytes:
		if s, ok := key.(*Slice); ok {
			return Bytes(textSlice(string(v), s.Indices(t, len(v))))
		}
		return Int(v[t.position("byte", "", key, len(v))])
	case HasGetItem:
		return v.GetItem(t, key)
	case *Class:
		if method := v.Lookup("__class_getitem__"); method != nil {
			return t.Call(t.bindToClass(method, v), key)
		}
		if !v.scripted {
			return v // An annotation such as list[int].
		}
		Raise(TypeError, "type '%s' is not subscriptable", v.Name)
	}
	RaiseFor(&WrongType{Operands: []Value{v}, IsSubscript: true}, TypeError, "'%s' object is not subscriptable", TypeName(v))
	return nil
}

// position checks an index into a sequence. The two nouns are for the two error messages.
func (t *Thread) position(indices, index string, key Value, length int) int {
	i, ok := t.AsIndex(key)
	if !ok && indices == "string" {
		RaiseFor(WrongTypeOf(key), TypeError, "string indices must be integers, not '%s'", TypeName(key))
	} else if !ok {
		RaiseFor(WrongTypeOf(key), TypeError, "%s indices must be integers or slices, not %s", indices, TypeName(key))
	}
	if i < 0 {
		i += length
	}
	if i < 0 || i >= length {
		if index != "" {
			index += " "
		}
		Raise(IndexError, "%sindex out of range", index)
	}
	return i
}

func selected[T any](items []T, r Range) []T {
	part := make([]T, r.Len(nil))
	for i := range part {
		part[i] = items[r.Start+i*r.Step]
	}
	return part
}

func (t *Thread) sequenceItem(v Value, items []Value, key Value) Value {
	if s, ok := key.(*Slice); ok {
		part := selected(items, s.Indices(t, len(items)))
		t.Reserve(len(part), valueSize)
		return Rebuild(v, part)
	}
	return items[t.position(TypeName(v), TypeName(v), key, len(items))]
}

func textSlice(text string, r Range) string {
	if r.Step == 1 {
		return text[r.Start:max(r.Start, r.Stop)]
	}
	return string(selected([]byte(text), r))
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func (t *Thread) strItem(text string, key Value) Value {
	s, isSlice := key.(*Slice)
	if isASCII(text) {
		if isSlice {
			return Str(textSlice(text, s.Indices(t, len(text))))
		}
		i := t.position("string", "string", key, len(text))
		return Str(text[i : i+1])
	}
	runes := []rune(text)
	if isSlice {
		return Str(selected(runes, s.Indices(t, len(runes))))
	}
	return Str(runes[t.position("string", "string", key, len(runes))])
}

// SetItem is v[key] = value.
func (t *Thread) SetItem(v, key, value Value) {
	if _, unknown := settled(v).(*Unknown); unknown {
		return
	}
	if u, ok := key.(*Unknown); ok && unknownContentOf(v) != nil {
		unknownContentOf(v).unknown = t.Derive(u)
		return
	}
	if method := t.special(v, "__setitem__"); method != nil {
		t.Call(method, key, value)
		return
	}
	target, ok := Unwrap(v).(HasSetItem)
	if !ok {
		RaiseFor(WrongTypeOf(v), TypeError, "'%s' object does not support item assignment", TypeName(v))
	}
	if unknownContentOf(v) == nil {
		MustKnow(value)
	}
	target.SetItem(t, knownKey(key), value)
}

// DelItem is del v[key].
func (t *Thread) DelItem(v, key Value) {
	if method := t.special(MustKnow(v), "__delitem__"); method != nil {
		t.Call(method, key)
		return
	}
	target, ok := Unwrap(v).(HasDelItem)
	if !ok {
		RaiseFor(WrongTypeOf(v), TypeError, "'%s' object doesn't support item deletion", TypeName(v))
	}
	target.DelItem(t, knownKey(key))
}

// SetItem implements HasSetItem.
func (l *List) SetItem(t *Thread, key, value Value) {
	t.mutated(l)
	s, ok := key.(*Slice)
	if !ok {
		l.Items[t.position("list", "list assignment", key, len(l.Items))] = value
		return
	}
	items := t.Collect(value)
	r := s.Indices(t, len(l.Items))
	if r.Step == 1 {
		t.Reserve(len(l.Items)+len(items), valueSize)
		l.Items = slices.Concat(l.Items[:r.Start], items, l.Items[max(r.Start, r.Stop):])
		return
	}
	if r.Len(t) != len(items) {
		Raise(ValueError, "attempt to assign sequence of size %d to extended slice of size %d", len(items), r.Len(t))
	}
	for i, item := range items {
		l.Items[r.Start+i*r.Step] = item
	}
}

// DelItem implements HasDelItem.
func (l *List) DelItem(t *Thread, key Value) {
	t.mutated(l)
	var r Range
	if s, ok := key.(*Slice); ok {
		r = s.Indices(t, len(l.Items))
	} else {
		i := t.position("list", "list assignment", key, len(l.Items))
		r = Range{i, i + 1, 1}
	}
	kept := make([]Value, 0, len(l.Items))
	for i, item := range l.Items {
		if !r.Contains(t, Int(i)) {
			kept = append(kept, item)
		}
	}
	l.Items = kept
}

func (l *List) extend(t *Thread, iterable Value) {
	items := t.Collect(iterable)
	t.reserveGrowth(len(l.Items), len(items))
	l.Items = append(l.Items, items...)
}

// reserveGrowth is Reserve for adding items to a container that has some.
func (t *Thread) reserveGrowth(have, more int) {
	if have+more > MaxAllocation()/valueSize {
		more += have
	}
	t.Reserve(more, valueSize)
}

// Len is len(v).
func (t *Thread) Len(v Value) int {
	n, ok := t.findLen(v)
	if !ok {
		RaiseFor(WrongTypeOf(v), TypeError, "object of type '%s' has no len()", TypeName(v))
	}
	return n
}

func (t *Thread) findLen(v Value) (int, bool) {
	if method := t.special(MustKnow(v), "__len__"); method != nil {
		return t.ToInt(t.Call(method)), true
	}
	switch v := Unwrap(v).(type) {
	case Str:
		return utf8.RuneCountInString(string(v)), true
	case Bytes:
		return len(v), true
	case Tuple:
		return len(v), true
	case *List:
		return len(v.Items), true
	case HasLen:
		return v.Len(t), true
	}
	return 0, false
}
