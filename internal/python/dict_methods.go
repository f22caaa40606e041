package python

// A dictView is the result of keys, values or items.
type dictView struct {
	class *Class
	dict  *Dict
	pick  func(key, value Value) Value
}

var (
	dictKeysType   = NewClass("dict_keys")
	dictValuesType = NewClass("dict_values")
	dictItemsType  = NewClass("dict_items")
)

func (v *dictView) Type() *Class { return v.class }

func (v *dictView) Len(*Thread) int {
	v.dict.mustBeKnown()
	return v.dict.count
}

func (v *dictView) Iter(*Thread) Iterator {
	v.dict.mustBeKnown()
	return v.dict.iterator(v.pick)
}

func (v *dictView) Contains(t *Thread, item Value) bool {
	if v.class == dictKeysType {
		return t.Contains(v.dict, item)
	}
	return t.search(v, item)
}

func (v *dictView) Repr(t *Thread) string {
	return t.reprItems(v, v.class.Name+"([", t.Collect(v), "])")
}

func (v *dictView) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if v.class == dictValuesType || t.findIter(other) == nil {
		return nil
	}
	return NewSet(t, t.Collect(v)...).Binary(t, op, NewSet(t, t.Collect(other)...), reflected)
}

func (v *dictView) Compare(t *Thread, op Op, other Value) Value {
	if v.class == dictValuesType {
		return nil
	}
	return NewSet(t, t.Collect(v)...).Compare(t, op, other)
}

func init() {
	defineDict()
	defineSet(SetType)
	defineSet(FrozenSetType)
	defineSetMutators()
}

func defineDict() {
	self := func(c *Call) *Dict { return c.Self.(*Dict) }
	update := func(c *Call, d *Dict) {
		d.update(c.Thread, c.At(0))
		for _, kwarg := range c.Keywords() {
			d.Put(kwarg.Name, kwarg.Value)
		}
	}
	DictType.Constructor("(iterable=(), /, **kwargs)", func(c *Call) Value {
		d := NewDict()
		update(c, d)
		return d
	}).TakesUnknown()
	DictType.mutator("update(other=(), /, **kwargs)", func(c *Call) Value {
		update(c, self(c))
		return None
	}).TakesUnknown()
	DictType.ClassMethod("fromkeys(iterable, value=None, /)", func(c *Call) Value {
		d, value := c.Call(c.Self), c.At(1)
		for key := range c.Iterate(c.At(0)) {
			c.SetItem(d, key, value)
		}
		return d
	})
	for name, view := range map[string]dictView{
		"keys":   {class: dictKeysType, pick: pickKey},
		"values": {class: dictValuesType, pick: func(_, value Value) Value { return value }},
		"items":  {class: dictItemsType, pick: func(key, value Value) Value { return Tuple{key, value} }},
	} {
		DictType.Method(name+"()", func(c *Call) Value { return &dictView{view.class, self(c), view.pick} })
	}
	DictType.Method("copy()", func(c *Call) Value { return self(c).Copy() })
	DictType.Method("get(key, default=None, /)", func(c *Call) Value {
		fallback := c.At(1)
		if value := self(c).Get(c.Thread, c.At(0)); value != nil {
			return value
		}
		return fallback
	}).TakesUnknown()
	DictType.mutator("setdefault(key, default=None, /)", func(c *Call) Value {
		fallback := c.At(1)
		if value := self(c).Get(c.Thread, c.At(0)); value != nil {
			return value
		}
		self(c).Set(c.Thread, c.At(0), fallback)
		return fallback
	}).TakesUnknown()
	DictType.mutator("pop(key, default=None, /)", func(c *Call) Value {
		fallback := c.At(1)
		if value := self(c).Delete(c.Thread, c.At(0)); value != nil {
			return value
		}
		if !c.Given("default") {
			c.RaiseKeyError(c.At(0))
		}
		return fallback
	}).TakesUnknown()
	DictType.mutator("popitem()", func(c *Call) Value {
		d := self(c)
		for i := len(d.entries) - 1; i >= 0; i-- {
			if key := d.entries[i].key; key != nil {
				return Tuple{key, d.removeAt(i)}
			}
		}
		c.RaiseKeyError(Str("popitem(): dictionary is empty"))
		return nil
	})
	DictType.mutator("clear()", func(c *Call) Value {
		*self(c) = Dict{}
		return None
	})
}

var setOperations = [...]struct {
	name string
	op   Op
}{
	{"union", OpOr},
	{"intersection", OpAnd},
	{"difference", OpSub},
	{"symmetric_difference", OpXor},
}

// combine applies a set operator to the receiver and each of the call's iterables.
func combine(c *Call, op Op) *Set {
	s := c.Self.(*Set)
	result := &Set{members: *s.members.Copy(), frozen: s.frozen}
	for _, other := range c.Rest() {
		result = result.Binary(c.Thread, op, NewSet(c.Thread, c.Collect(other)...), false).(*Set)
	}
	return result
}

func defineSet(class *Class) {
	other := func(c *Call) *Set { return NewSet(c.Thread, c.Collect(c.At(0))...) }
	class.Constructor("(iterable=(), /)", func(c *Call) Value {
		s := other(c)
		s.frozen = class == FrozenSetType
		return s
	})
	for _, operation := range setOperations {
		class.Method(operation.name+"(*others)", func(c *Call) Value { return combine(c, operation.op) })
	}
	class.Method("copy()", func(c *Call) Value { return combine(c, OpOr) })
	class.Method("issubset(other, /)", func(c *Call) Value { return Bool(c.Self.(*Set).within(c.Thread, other(c))) })
	class.Method("issuperset(other, /)", func(c *Call) Value { return Bool(other(c).within(c.Thread, c.Self.(*Set))) })
	class.Method("isdisjoint(other, /)", func(c *Call) Value { return Bool(!c.Truth(c.Binary(OpAnd, c.Self, other(c)))) })
}

func defineSetMutators() {
	mutator := func(signature string, change func(c *Call, members *Dict)) {
		SetType.mutator(signature, func(c *Call) Value {
			change(c, &c.Self.(*Set).members)
			return None
		})
	}
	for _, operation := range setOperations[1:] {
		mutator(operation.name+"_update(*others)", func(c *Call, members *Dict) { *members = combine(c, operation.op).members })
	}
	mutator("update(*others)", func(c *Call, members *Dict) {
		for _, other := range c.Rest() {
			for _, item := range c.Collect(other) {
				members.Set(c.Thread, item, None)
			}
		}
	})
	mutator("add(item, /)", func(c *Call, members *Dict) { members.Set(c.Thread, c.At(0), None) })
	mutator("discard(item, /)", func(c *Call, members *Dict) { members.Delete(c.Thread, c.At(0)) })
	mutator("remove(item, /)", func(c *Call, members *Dict) { members.DelItem(c.Thread, c.At(0)) })
	mutator("clear()", func(_ *Call, members *Dict) { *members = Dict{} })
	SetType.mutator("pop()", func(c *Call) Value {
		s := c.Self.(*Set)
		if s.members.count == 0 {
			c.RaiseKeyError(Str("pop from an empty set"))
		}
		first := s.Items()[0]
		s.members.Delete(c.Thread, first)
		return first
	})
}
