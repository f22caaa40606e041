package tftrain

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tensorloupe/tensorloupe/internal/python"
)

var decodeError = python.NewClass("google.protobuf.message.DecodeError", python.ExceptionType)

func appendBytes(out []byte, number int, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(out, protowire.Number(number), protowire.BytesType), content)
}

// marshal appends the message as protobuf's deterministic mode writes it.
func (m *message) marshal(t *python.Thread, out []byte) []byte {
	for i, f := range m.fields {
		if m.isPacked(i) {
			if packed := m.values[i].(python.Bytes); packed != "" {
				out = appendBytes(out, i+1, []byte(packed))
			}
			continue
		}
		var packed []byte
		for _, e := range m.entries(t, i) {
			t.Step()
			switch v := e.value.(type) {
			case python.Float, python.Int:
				packed = appendNumber(packed, v)
			case python.Bytes:
				out = appendBytes(out, i+1, []byte(v))
			case *message:
				content := v.marshal(t, nil)
				if f.arity == keyed {
					content = appendBytes(appendBytes(nil, 1, []byte(e.key)), 2, content)
				}
				out = appendBytes(out, i+1, content)
			}
		}
		if packed != nil {
			out = appendBytes(out, i+1, packed)
		}
	}
	return out
}

// consumed returns the data after n bytes, where a negative n is protowire's error.
func consumed(data []byte, n int) []byte {
	if n < 0 {
		python.Raise(decodeError, "Error parsing message")
	}
	return data[n:]
}

// eachField visits the fields of a message. A number's content is its own encoding.
func eachField(data []byte, visit func(number int, kind protowire.Type, content []byte)) {
	for len(data) > 0 {
		number, kind, n := protowire.ConsumeTag(data)
		data = consumed(data, n)
		rest := consumed(data, protowire.ConsumeFieldValue(number, kind, data))
		content := data[:len(data)-len(rest)]
		if kind == protowire.BytesType {
			content, _ = protowire.ConsumeBytes(content)
		}
		visit(int(number), kind, content)
		data = rest
	}
}

// unmarshal merges data into the message.
func (m *message) unmarshal(t *python.Thread, data []byte) {
	eachField(data, func(number int, kind protowire.Type, content []byte) {
		t.Step()
		if number > len(m.fields) {
			return
		}
		switch i, f := number-1, m.fields[number-1]; {
		case f.holdsNumbers():
			list := m.get(t, i).(*python.List)
			list.Items = append(list.Items, f.unpack(t, python.Bytes(content)).Items...)
		case kind != protowire.BytesType:
		case f.of == nil:
			m.add(t, i, python.Bytes(content))
		case f.arity == single:
			part := m.get(t, i).(*message)
			part.assigned = true
			if m.oneOf {
				clear(m.values)
				m.values[i] = part
			}
			part.unmarshal(t, content)
		case f.arity == repeated:
			part := f.of.empty()
			part.unmarshal(t, content)
			m.add(t, i, part)
		default:
			key, part := "", f.of.empty()
			eachField(content, func(number int, _ protowire.Type, content []byte) {
				switch number {
				case 1:
					key = string(content)
				case 2:
					part.unmarshal(t, content)
				}
			})
			t.SetItem(m.get(t, i), python.Str(key), part)
		}
	})
}
