package model

import "strings"

// Paths is a list of files. It travels beside the JSON of a message, which would take the page a third of a second for 100,000.
type Paths []string

// pathEnd follows each path. It is a byte that UTF-8 never has.
const pathEnd = "\xff"

// Packed implements Bulk. Like JSON, it replaces the bytes of a name that are not UTF-8.
func (p *Paths) Packed() []byte {
	size := 0
	for _, path := range *p {
		size += len(path) + len(pathEnd)
	}
	packed := make([]byte, 0, size)
	for _, path := range *p {
		packed = append(packed, strings.ToValidUTF8(path, "\uFFFD")...)
		packed = append(packed, pathEnd...)
	}
	return packed
}

// Unpack implements Bulk.
func (p *Paths) Unpack(packed []byte) error {
	*p = nil
	if len(packed) > 0 {
		*p = strings.Split(strings.TrimSuffix(string(packed), pathEnd), pathEnd)
	}
	return nil
}
