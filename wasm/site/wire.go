//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
)

// postMessage sends a message, transferring its buffers.
func postMessage(port js.Value, m protocol.Message) {
	envelope, transfer := envelopeOf(m)
	port.Call("postMessage", envelope, transfer)
}

// envelopeOf returns an Envelope of web/js/host.d.ts, and the buffers in it.
func envelopeOf(m protocol.Message) (envelope map[string]any, transfer []any) {
	buffers := make([]any, len(m.Buffers))
	for i, buffer := range m.Buffers {
		if len(buffer) == 0 {
			continue
		}
		array := js.Global().Get("Uint8Array").New(len(buffer))
		js.CopyBytesToJS(array, buffer)
		buffers[i], transfer = array, append(transfer, array.Get("buffer"))
	}
	return map[string]any{"id": m.ID, "method": m.Method, "error": m.Error, "body": string(m.Body), "buffers": buffers}, transfer
}

// readMessage copies a message that has arrived into Go.
func readMessage(envelope js.Value) protocol.Message {
	m := protocol.Message{
		ID:     envelope.Get("id").Int(),
		Method: envelope.Get("method").String(),
		Error:  envelope.Get("error").String(),
		Body:   []byte(envelope.Get("body").String()),
	}
	buffers := envelope.Get("buffers")
	m.Buffers = make([][]byte, buffers.Length())
	var copied []any
	for i := range m.Buffers {
		if array := buffers.Index(i); !array.IsNull() {
			m.Buffers[i] = make([]byte, array.Length())
			js.CopyBytesToGo(m.Buffers[i], array)
			copied = append(copied, array.Get("buffer"))
		}
	}
	// Go would keep them alive until its next collection. Transferring them to nobody frees them.
	js.Global().Call("structuredClone", nil, map[string]any{"transfer": copied})
	return m
}
