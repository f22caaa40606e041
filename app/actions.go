package app

import (
	"path"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/records"
	"github.com/tensorloupe/tensorloupe/app/internal/saving"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// listWhole lets the engine download a remote tar, to find all its files.
func (p *Page) listWhole(archive string) {
	p.ui.Dispatch(func(app.Context) {
		p.opened.ListedWhole = append(p.opened.ListedWhole, archive)
		p.reopenOn(archive)
	})
}

// readOn moves the scan of a remote dataset on, or pauses it.
func (p *Page) readOn(dataset string, amount protocol.ReadAmount) {
	p.ui.Dispatch(func(app.Context) {
		request := protocol.ReadOnRequest{Dataset: dataset, Amount: amount}
		client.Call(p.engine, p.ui, &p.polling, protocol.ReadOn, request, func(catalog *protocol.Catalog, err error) {
			if err == nil { // otherwise it has been closed, or the worker has ended
				p.show(catalog)
			}
		})
	})
}

// datasetActions is what can be done with the selected dataset: reading on, saving clean copies, converting and regrouping.
type datasetActions struct {
	app.Compo
	Dataset model.Dataset
	// Fellows names the datasets that it can be merged with, and CanUndo says that there is a merge or a split to take back.
	Fellows []string
	CanUndo bool

	page *Page
	ui   app.Context
}

// OnMount implements app.Mounter.
func (a *datasetActions) OnMount(ctx app.Context) {
	a.ui = ctx
	ctx.Handle(records.AtEnd, func(app.Context, app.Action) {
		if a.Dataset.Paused {
			a.page.readOn(a.Dataset.ID, protocol.ReadMore)
		}
	})
	a.OnUpdate(ctx)
}

// OnUpdate implements app.Updater. Selecting a remote dataset is looking at its first records.
func (a *datasetActions) OnUpdate(app.Context) {
	if a.Dataset.Paused && a.Dataset.Progress == 0 {
		a.page.readOn(a.Dataset.ID, protocol.ReadMore)
	}
}

// Render implements app.Composer.
func (a *datasetActions) Render() app.UI {
	read := func(label string, amount protocol.ReadAmount) app.UI {
		return app.Button().Class("link").Text(label).OnClick(func(app.Context, app.Event) { a.page.readOn(a.Dataset.ID, amount) }, amount)
	}
	var items []app.UI
	switch d := a.Dataset; {
	case d.Stalled:
		items = append(items, read("Try again", protocol.ReadMore))
	case d.Paused:
		items = append(items, read("Read more", protocol.ReadMore), read("Read all "+humanize.ByteSize(d.Bytes), protocol.ReadAll))
	case d.OnDemand && !d.Scanned:
		items = append(items, read("Pause", protocol.ReadNoMore))
	}
	for _, damaged := range a.Dataset.Repairable[:min(len(a.Dataset.Repairable), listedPaths)] {
		label := "Save a clean copy"
		if len(a.Dataset.Paths) > 1 {
			label += " of " + path.Base(damaged)
		}
		items = append(items, app.Button().Class("link").Text(label).OnClick(func(app.Context, app.Event) {
			saving.Start(a.ui, protocol.Salvage, protocol.SalvageRequest{Path: damaged})
		}, damaged))
	}
	if more := len(a.Dataset.Repairable) - listedPaths; more > 0 {
		items = append(items, app.Span().Class("muted").Text("and "+humanize.Grouped(int64(more))+" more in the Records tab"))
	}
	for _, archive := range a.Dataset.Unlisted {
		items = append(items, app.Button().Class("link").Text("Read all "+humanize.ByteSize(archive.Bytes)+" of "+path.Base(archive.Path)).
			OnClick(func(app.Context, app.Event) { a.page.listWhole(archive.Path) }, archive.Path))
	}
	if !a.Dataset.Unread && a.Dataset.Profile == nil {
		items = append(items, app.Button().Class("link").Text("Convert to TFRecords").OnClick(func(app.Context, app.Event) {
			saving.Start(a.ui, protocol.Convert, protocol.ConvertRequest{Dataset: a.Dataset.ID})
		}))
	}
	items = append(items, a.regroupingControls()...)
	return app.Div().Class("dataset-actions").Hidden(items == nil).Body(items...)
}
