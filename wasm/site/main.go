//go:build js && wasm

// Command site is the site's one wasm module. The page and the engine's worker each run an instance of it:
// as two modules they would carry Go's runtime twice, which is a sixth of the download.
//
//   - page.go: the components of app, hosted by web/js/boot.js; contents.go: the files that it reads and makes.
//   - engine.go: internal/door/worker, hosted by web/js/worker.js; helper.go: more of it, on other cores.
//   - parquet.go: the calls of wasm/parquet.
//   - wire.go: the messages between them.
package main

import "syscall/js"

func main() {
	if worker := js.Global().Get("tensorloupeEngineHost"); worker.Truthy() {
		runEngine(worker)
	} else {
		runPage()
	}
}
