//go:build js && wasm

// Command parquet decodes the footers and pages of Parquet files, for web/js/parquet.js. It is a module of its own, so that
// only those who open such a file download the library and its codecs.
package main

import (
	"syscall/js"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/library"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/wasm/internal/shared"
)

func main() {
	// The engine copies the reply out before it asks again.
	var held [][]byte
	var data []byte
	js.Global().Call("tensorloupeParquetReady", map[string]any{
		"reserve": js.FuncOf(func(_ js.Value, args []js.Value) any {
			held, data = nil, make([]byte, args[0].Int())
			return shared.Describe(data)
		}),
		"decode": js.FuncOf(func(_ js.Value, args []js.Value) any {
			reply, buffers := pages.Serve(library.Decoder{}, []byte(args[0].String()), data)
			held = append([][]byte{reply}, buffers...)
			spans := make([]any, len(held))
			for i, buffer := range held {
				spans[i] = shared.Describe(buffer)
			}
			return spans
		}),
	})
	select {}
}
