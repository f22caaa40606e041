//go:build js && wasm && ondemand

package main

import (
	"errors"
	"runtime"
	"syscall/js"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/wasm/internal/promise"
	"github.com/tensorloupe/tensorloupe/wasm/internal/shared"
)

func init() { pages.InUse = pages.Call(callParquet) }

// callParquet asks wasm/parquet, which runs in the same worker. The first call downloads it.
func callParquet(request, data []byte) (reply []byte, buffers [][]byte, err error) {
	host := js.Global().Get("tensorloupeEngineHost").Get("parquet")
	for !host.Call("isLoaded").Bool() {
		failure, _ := promise.Await(host.Call("load")) // It is never rejected.
		if failure.Truthy() {
			return nil, nil, errors.New(failure.String())
		}
	}
	sizes := host.Call("decode", string(request), shared.Describe(data))
	runtime.KeepAlive(data)
	if sizes.Type() == js.TypeString {
		return nil, nil, errors.New(sizes.String())
	}
	for i := range sizes.Length() {
		buffers = append(buffers, make([]byte, sizes.Index(i).Int()))
		host.Call("take", i, shared.Describe(buffers[i]))
	}
	return buffers[0], buffers[1:], nil
}
