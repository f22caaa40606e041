//go:build js && wasm

package main

import (
	"runtime"
	"syscall/js"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/worker"
	"github.com/tensorloupe/tensorloupe/wasm/internal/promise"
)

// helper is an EngineHelper of web/js/host.d.ts.
type helper struct{ js.Value }

func (h *engineHost) Cores() int { return h.worker.Get("cores").Int() }

func (h *engineHost) HeapBytes() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func (h *engineHost) StartHelper() worker.Helper { return &helper{h.worker.Call("startHelper")} }

func (h *helper) Ask(request protocol.Message) (protocol.Message, error) {
	envelope, transfer := envelopeOf(request)
	reply, err := promise.Await(h.Call("ask", envelope, transfer))
	if err != nil {
		return protocol.Message{}, err
	}
	return readMessage(reply), nil
}

func (h *helper) End() { h.Call("end") }
