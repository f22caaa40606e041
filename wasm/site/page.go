//go:build js && wasm

package main

import (
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	goapp "github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/wasm/internal/promise"
)

func runPage() {
	debug.SetGCPercent(200) // the heap is small, and a collection stalls the page

	// The site builder lists these, so that they show before the engine has loaded.
	var site struct {
		Samples []model.Sample
		Lessons []model.Lesson
	}
	boot := js.Global().Get("tensorloupeHost")
	if err := json.Unmarshal([]byte(boot.Get("contents").String()), &site); err != nil {
		panic(err)
	}
	browser := &pageHost{boot: boot, contents: boot.Get("opened")}
	// The one route is wherever the site is hosted.
	goapp.RouteFunc(goapp.Window().URL().Path, func() goapp.Composer {
		return &app.Page{Host: browser, Samples: site.Samples, Lessons: site.Lessons, Assets: boot.Get("assets").String()}
	})
	goapp.RunWhenOnBrowser()
}

type pageHost struct {
	boot     js.Value
	contents js.Value // every File or URL that was opened, by handle
}

func (h *pageHost) Arrived() { h.boot.Call("arrived") }

func (h *pageHost) OnIntake(listener func(app.Intake)) {
	h.boot.Call("onIntake", js.FuncOf(func(_ js.Value, args []js.Value) any {
		listener(h.intakeOf(args[0]))
		return nil
	}))
}

// intakeOf takes in an Intake of web/js/host.d.ts.
func (h *pageHost) intakeOf(given js.Value) app.Intake {
	intake := app.Intake{Sample: text(given.Get("sample")), Served: given.Get("served").Truthy()}
	for _, problem := range items(given.Get("problems")) {
		intake.Problems = append(intake.Problems, problem.String())
	}
	// As JSON, the files need no js.Value each, whose finalizers would stall the page.
	var files []registeredFile
	if err := json.Unmarshal([]byte(h.boot.Call("register", given.Get("files")).String()), &files); err != nil {
		panic(err)
	}
	for _, file := range files {
		file.File.Size, file.File.Address, file.File.Version = int64(file.Size), file.Address, file.Version
		intake.Files = append(intake.Files, file.File)
	}
	if rest := given.Get("rest"); rest.Truthy() {
		intake.Rest = &listing{h, rest}
	}
	return intake
}

// registeredFile is a protocol.File with all its fields in JSON.
type registeredFile struct {
	protocol.File
	Size    float64 // A server may claim any size.
	Address string
	Version string
}

type listing struct {
	host *pageHost
	rest js.Value
}

func (l *listing) Count() int { return l.rest.Get("count").Int() }

func (l *listing) Next() (app.Intake, bool) {
	more, _ := promise.Await(l.rest.Call("next")) // A file that cannot be read is among its problems.
	if !more.Truthy() {
		return app.Intake{}, false
	}
	return l.host.intakeOf(more), true
}

func text(optional js.Value) string {
	if !optional.Truthy() {
		return ""
	}
	return optional.String()
}

func items(array js.Value) []js.Value {
	var all []js.Value
	if array.Truthy() {
		for i := range array.Length() {
			all = append(all, array.Index(i))
		}
	}
	return all
}

type workerPort struct {
	port     js.Value
	listener js.Func
}

func (h *pageHost) StartWorker(onReply func(protocol.Message), onDeath func(string)) app.Worker {
	w := &workerPort{port: h.boot.Call("startWorker")}
	w.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch data := args[0].Get("data"); {
		case !data.Truthy():
			onDeath("its worker failed")
		case data.Get("fatal").Truthy():
			onDeath(data.Get("fatal").String())
		default:
			onReply(readMessage(data))
		}
		return nil
	})
	w.listen(w.listener.Value)
	return w
}

func (w *workerPort) listen(listener js.Value) {
	w.port.Set("onmessage", listener)
	w.port.Set("onerror", listener)
}

func (w *workerPort) Post(m protocol.Message) { postMessage(w.port, m) }

func (w *workerPort) Terminate() {
	w.listen(js.Null())
	w.port.Call("terminate")
	w.listener.Release()
}
