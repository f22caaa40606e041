package model

// Buffer is bulk data. It travels beside the JSON, so its fields are tagged `json:"-"`.
type Buffer []byte

// Bulk is a list that travels beside the JSON of a message, as a Buffer does. A field of such a type needs the tag `json:"-"`.
type Bulk interface {
	Packed() []byte
	Unpack(packed []byte) error
}

// Packed implements Bulk.
func (b *Buffer) Packed() []byte { return *b }

// Unpack implements Bulk.
func (b *Buffer) Unpack(packed []byte) error {
	*b = packed
	return nil
}
