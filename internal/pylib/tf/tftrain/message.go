package tftrain

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// A schema is a message type. Its fields are numbered from 1, in order.
type schema struct {
	class  *python.Class
	fields []field
	oneOf  bool // at most one field is set
}

type arity uint8

const (
	single arity = iota
	repeated
	keyed // a map from strings
)

type field struct {
	name   string
	arity  arity
	of     *schema // nil for a scalar
	scalar *python.Class
}

func newSchema(name string, fields ...field) *schema {
	return &schema{class: python.NewClass("tensorflow.train." + name).Lacks("DESCRIPTOR ListFields MergeFrom MergeFromString ClearField Clear"), fields: fields}
}

var (
	bytesList = newSchema("BytesList", field{name: "value", arity: repeated, scalar: python.BytesType})
	floatList = newSchema("FloatList", field{name: "value", arity: repeated, scalar: python.FloatType})
	int64List = newSchema("Int64List", field{name: "value", arity: repeated, scalar: python.IntType})
	feature   = func() *schema {
		s := newSchema("Feature", field{name: "bytes_list", of: bytesList}, field{name: "float_list", of: floatList}, field{name: "int64_list", of: int64List})
		s.oneOf = true
		return s
	}()
	features        = newSchema("Features", field{name: "feature", arity: keyed, of: feature})
	example         = newSchema("Example", field{name: "features", of: features})
	featureList     = newSchema("FeatureList", field{name: "feature", arity: repeated, of: feature})
	featureLists    = newSchema("FeatureLists", field{name: "feature_list", arity: keyed, of: featureList})
	sequenceExample = newSchema("SequenceExample", field{name: "context", of: features}, field{name: "feature_lists", of: featureLists})
)

// message is a protocol buffer. Reading a field makes an empty value for it,
// which counts as set once something is put into it.
type message struct {
	*schema
	values   []python.Value // by field; nil until read, and for numbers their encoding (packed.go)
	assigned bool           // given explicitly, so it counts as set even if empty
}

func (s *schema) empty() *message {
	return &message{schema: s, values: make([]python.Value, len(s.fields))}
}

func (m *message) Type() *python.Class { return m.class }

func (m *message) index(name string) int {
	return slices.IndexFunc(m.fields, func(f field) bool { return f.name == name })
}

func (m *message) Attr(t *python.Thread, name string) python.Value {
	if i := m.index(name); i >= 0 {
		return m.get(t, i)
	}
	return nil
}

// messageListClass is a repeated field of messages, which unlike a list has add().
var messageListClass = python.NewClass("google.protobuf.RepeatedCompositeContainer")

func (m *message) get(t *python.Thread, i int) python.Value {
	switch f := m.fields[i]; {
	case m.isPacked(i):
		m.values[i] = f.unpack(t, m.values[i].(python.Bytes))
	case m.values[i] != nil:
	case f.arity == single:
		m.values[i] = f.of.empty()
	case f.arity == keyed:
		m.values[i] = t.Call(t.Import("collections.defaultdict"), f.of.class)
	case f.of == nil:
		m.values[i] = python.NewList()
	default:
		m.values[i] = &messageList{List: python.NewList(), of: f.of}
	}
	return m.values[i]
}

type messageList struct {
	*python.List
	of *schema
}

func (*messageList) Type() *python.Class { return messageListClass }

func (l *messageList) Len(*python.Thread) int { return len(l.Items) }

func (l *messageList) GetItem(t *python.Thread, key python.Value) python.Value {
	return t.GetItem(l.List, key)
}

func (l *messageList) Attr(t *python.Thread, name string) python.Value {
	if name != "add" {
		return t.FindAttr(l.List, name)
	}
	return python.NewBuiltin("add(**fields)", func(c *python.Call) python.Value {
		l.Items = append(l.Items, c.CallWith(l.of.class, nil, c.Keywords()))
		return l.Items[len(l.Items)-1]
	})
}

// entry is one value of a field, with its key if the field is a map.
type entry struct {
	key   string
	value python.Value
}

// entries returns the values that field i holds, checked against its type; a map's are sorted.
func (m *message) entries(t *python.Thread, i int) (all []entry) {
	switch f, held := m.fields[i], m.values[i]; {
	case held == nil:
	case f.arity == single:
		if part := python.MustKnow(held).(*message); part.isSet(t) && (!m.oneOf || i == m.chosen(t)) {
			all = append(all, entry{value: part})
		}
	case f.arity == keyed:
		for _, key := range t.Collect(held) {
			all = append(all, entry{t.ToStr(key), f.check(t, t.GetItem(held, key))})
		}
		slices.SortFunc(all, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	default:
		for _, item := range t.Collect(m.get(t, i)) {
			all = append(all, entry{value: f.check(t, item)})
		}
	}
	return all
}

func (m *message) isSet(t *python.Thread) bool {
	return m.assigned || slices.ContainsFunc(m.values, func(v python.Value) bool {
		if part, ok := v.(*message); ok {
			return part.isSet(t)
		}
		return v != nil && t.Len(v) > 0
	})
}

// chosen returns the field of a oneof that is set, or -1.
func (m *message) chosen(t *python.Thread) int {
	return slices.IndexFunc(m.values, func(v python.Value) bool { return v != nil && python.MustKnow(v).(*message).isSet(t) })
}

const nesting = `Example(features=Features(feature={"label": Feature(int64_list=Int64List(value=[1]))})), ` +
	"with float_list=FloatList and bytes_list=BytesList for the other types."

// check converts a value to the field's type, or raises as protobuf does.
func (f field) check(t *python.Thread, v python.Value) python.Value {
	python.MustKnow(v)
	switch part, isMessage := v.(*message); {
	case f.scalar == python.FloatType:
		return python.Float(float32(t.ToFloat(v)))
	case f.scalar == python.IntType:
		return python.Int(t.ToInt(v))
	case f.scalar != nil && python.IsInstance(v, python.BytesType):
		return python.Bytes(t.ToBytes(v))
	case f.scalar != nil:
		python.Raise(python.TypeError, "expected bytes, %s found", python.TypeName(v))
	case isMessage && part.schema == f.of:
		return part
	}
	if entries, isDict := python.AsDict(v); isDict {
		var keywords []python.Kwarg
		for key, value := range entries.All() {
			keywords = append(keywords, python.Kwarg{Name: t.ToStr(key), Value: value})
		}
		return t.CallWith(f.of.class, nil, keywords)
	}
	advice := rule.Advise("A tf.train.%s belongs where the script gives this %s. The messages nest like this: %s", f.of.class.Name, python.TypeName(v), nesting)
	python.RaiseFor(advice, python.TypeError, "Parameter to MergeFrom() must be instance of same class: expected %s got %s.", f.of.class.Name, python.TypeName(v))
	return nil
}

func (m *message) set(t *python.Thread, name string, v python.Value) {
	i := m.index(name)
	if i < 0 {
		var names []string
		for _, f := range m.fields {
			names = append(names, f.name)
		}
		advice := rule.Advise("tf.train.%s has no field `%s`. Use %s.", m.class.Name, name, strings.Join(names, " or "))
		python.RaiseFor(advice, python.ValueError, "Protocol message %s has no %q field.", m.class.Name, name)
	}
	switch f := m.fields[i]; {
	case v == python.None:
	case f.arity == single:
		part := f.check(t, v).(*message).clone(t)
		part.assigned = true
		if m.oneOf {
			clear(m.values)
		}
		m.values[i] = part
	case f.arity == keyed:
		for key := range t.Iterate(v) {
			t.SetItem(m.get(t, i), key, f.check(t, t.GetItem(v, key)))
		}
	case f.holdsNumbers():
		m.values[i] = f.pack(t, v)
	default:
		for item := range t.Iterate(v) {
			m.add(t, i, f.check(t, item))
		}
	}
}

func (m *message) add(t *python.Thread, i int, item python.Value) {
	list, isPlain := m.get(t, i).(*python.List)
	if !isPlain {
		list = m.values[i].(*messageList).List
	}
	list.Items = append(list.Items, item)
}

func (m *message) clone(t *python.Thread) *message {
	twin := m.empty()
	for i, f := range m.fields {
		if m.isPacked(i) {
			twin.values[i] = m.values[i]
			continue
		}
		for _, e := range m.entries(t, i) {
			t.Step()
			if part, isMessage := e.value.(*message); isMessage {
				part = part.clone(t)
				part.assigned = f.arity == single
				e.value = part
			}
			switch f.arity {
			case single:
				twin.values[i] = e.value
			case keyed:
				t.SetItem(twin.get(t, i), python.Str(e.key), e.value)
			case repeated:
				twin.add(t, i, e.value)
			}
		}
	}
	return twin
}

func (m *message) Compare(t *python.Thread, op python.Op, other python.Value) python.Value {
	twin, ok := other.(*message)
	if !ok || op != python.OpEq && op != python.OpNe {
		return nil
	}
	return python.Bool((m.schema == twin.schema && slices.Equal(m.marshal(t, nil), twin.marshal(t, nil))) == (op == python.OpEq))
}

func defineMessages(lib *tf.Library) {
	lib.Python.Class(decodeError)
	for _, s := range []*schema{bytesList, floatList, int64List, feature, features, example, featureList, featureLists, sequenceExample} {
		class := lib.Python.Class(s.class)
		self := func(c *python.Call) *message { return c.Self.(*message) }
		class.Constructor("(**fields)", func(c *python.Call) python.Value {
			m := s.empty()
			for _, keyword := range c.Keywords() {
				m.set(c.Thread, keyword.Name, keyword.Value)
			}
			return m
		})
		class.StaticMethod("FromString(serialized)", func(c *python.Call) python.Value {
			m := s.empty()
			m.unmarshal(c.Thread, []byte(c.Bytes("serialized")))
			return m
		})
		class.Method("ParseFromString(serialized)", func(c *python.Call) python.Value {
			m := self(c)
			c.Effect(func() {
				clear(m.values)
				m.unmarshal(c.Thread, []byte(c.Bytes("serialized")))
			}, func(gap *python.Gap) { m.spoil(c.Absorb(gap)) })
			return c.Guard(func() python.Value { return python.Int(len(c.Bytes("serialized"))) })
		}).TakesUnknown()
		class.Method("CopyFrom(other)", func(c *python.Call) python.Value {
			m := self(c)
			m.values = field{of: s}.check(c.Thread, c.Value("other")).(*message).clone(c.Thread).values
			m.assigned = true
			return python.None
		})
		class.Method("SerializeToString(deterministic=None)", func(c *python.Call) python.Value {
			c.Ignore("deterministic")
			return python.Bytes(self(c).marshal(c.Thread, nil))
		})
		class.Method("ByteSize()", func(c *python.Call) python.Value { return python.Int(len(self(c).marshal(c.Thread, nil))) })
		class.Method("HasField(field_name)", func(c *python.Call) python.Value {
			i := self(c).index(c.Str("field_name"))
			if i < 0 || s.fields[i].arity != single {
				python.Raise(python.ValueError, "Protocol message %s has no singular %q field.", s.class.Name, c.Str("field_name"))
			}
			return python.Bool(len(self(c).entries(c.Thread, i)) > 0)
		})
	}
	feature.class.Method("WhichOneof(oneof_group)", func(c *python.Call) python.Value {
		if c.Str("oneof_group") != "kind" {
			python.Raise(python.ValueError, "Protocol message Feature has no %q field.", c.Str("oneof_group"))
		}
		if i := c.Self.(*message).chosen(c.Thread); i >= 0 {
			return python.Str(feature.fields[i].name)
		}
		return python.None
	})
}

// spoil makes every field unknown.
func (m *message) spoil(unknown *python.Unknown) {
	for i := range m.values {
		m.values[i] = unknown
	}
}
