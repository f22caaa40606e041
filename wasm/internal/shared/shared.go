//go:build js && wasm

// Package shared lets JavaScript use bytes where they lie in Go's memory. A buffer that was handed to Go would be held until its next collection.
package shared

import "unsafe"

// Describe returns the address and the length of some bytes. The caller must keep them alive while JavaScript uses them.
func Describe(data []byte) []any {
	return []any{unsafe.Pointer(unsafe.SliceData(data)), len(data)}
}
