//go:build js && wasm

package main

import (
	"errors"
	"io"
	"runtime"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/tensorloupe/tensorloupe/internal/base/parts"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/worker"
	"github.com/tensorloupe/tensorloupe/wasm/internal/promise"
)

// timeSlice is how long a goroutine may keep messages waiting.
const timeSlice = 8 * time.Millisecond

func runEngine(host js.Value) {
	h := &engineHost{worker: host, channel: js.Global().Get("MessageChannel").New()}
	h.channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(h.turn)
		h.turn = nil
		return nil
	}))
	parts.Fetch = h.fetchPart
	e := worker.New(h)
	h.worker.Call("onMessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		h.sliceStart = time.Now()
		e.Receive(readMessage(args[0]))
		return nil
	}))
	select {}
}

// engineHost needs no locks: wasm has one thread, and never preempts a goroutine.
type engineHost struct {
	worker     js.Value
	channel    js.Value
	turn       chan struct{} // closed at the event loop's next turn
	sliceStart time.Time
}

func (h *engineHost) Reply(m protocol.Message) { postMessage(js.Global(), m) }

// Yield waits for a turn of the event loop. Sleeping would not do: the loop
// turns only when all goroutines wait, and two that sleep by turns never do.
func (h *engineHost) Yield() {
	if time.Since(h.sliceStart) < timeSlice {
		return
	}
	if h.turn == nil {
		h.turn = make(chan struct{})
		h.channel.Get("port2").Call("postMessage", nil)
	}
	<-h.turn
	h.sliceStart = time.Now()
}

func (h *engineHost) fetchPart(name string) ([]byte, error) {
	array, err := promise.Await(h.worker.Call("fetchPart", name))
	if err != nil {
		return nil, err
	}
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content, nil
}

func (h *engineHost) Open(f protocol.File) io.ReaderAt { return file{f, h.worker} }

type file struct {
	protocol.File
	worker js.Value
}

func (f file) ReadAt(p []byte, offset int64) (int, error) {
	n := int(max(0, min(int64(len(p)), f.Size-offset)))
	if n > 0 {
		// JavaScript gets the address as a number, and writes there before it has answered.
		failure := f.worker.Call("read", f.Handle, offset, unsafe.Pointer(&p[0]), n)
		if failure.Type() == js.TypeObject {
			failure, _ = promise.Await(failure) // it is never rejected
		}
		runtime.KeepAlive(p)
		if failure.Truthy() {
			return 0, errors.New(failure.String())
		}
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
