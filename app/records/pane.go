// Package records is the Records tab: a dataset as a table or a gallery, and one record in full.
//
//   - pane.go: the toolbar and the detail view.
//   - list.go: scrolling, keys and fetching; rows.go: how rows and cards look.
//   - window.go: which lines are in view; cache.go: the rows and columns at hand.
package records

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/client"
	"github.com/tensorloupe/tensorloupe/app/dom"
	"github.com/tensorloupe/tensorloupe/app/viewer"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

const (
	fewRecords   = 8
	narrowScreen = 1000 // CSS pixels, as in records.css
)

// Pane is the Records tab.
type Pane struct {
	app.Compo
	Engine   *client.Client
	Dataset  protocol.Dataset
	Revision int // changes when the engine's files do

	shown    source
	greeted  string // the dataset whose first record has had its chance to open
	gallery  bool
	selected int64 // or negative
	record   *protocol.RecordReply
	problem  string
	fetch    client.Slot
	ui       app.Context
}

// source identifies a set of records.
type source struct {
	dataset  string
	revision int
}

func (p *Pane) source() source { return source{p.Dataset.ID, p.Revision} }

// single reports whether there is only one record, which then needs no list.
func (p *Pane) single() bool { return p.Dataset.Scanned && p.Dataset.Records == 1 }

// OnMount implements app.Mounter.
func (p *Pane) OnMount(ctx app.Context) {
	p.ui = ctx
	p.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (p *Pane) OnUpdate(app.Context) {
	if p.shown != p.source() {
		if p.shown.dataset != p.Dataset.ID || p.selected >= p.Dataset.Records {
			p.selected, p.greeted = -1, ""
		}
		p.shown, p.record = p.source(), nil
		p.open(p.selected)
	}
	// A short list leaves room for its first record, unless the screen is so narrow that the record would cover it.
	if d := p.Dataset; d.Scanned && p.greeted != d.ID {
		p.greeted = d.ID
		if width, _ := app.Window().Size(); p.selected < 0 && d.Records > 0 && (p.single() || d.Records <= fewRecords && width > narrowScreen) {
			p.open(0)
		}
	}
}

func (p *Pane) choose(index int64) { p.ui.Dispatch(func(app.Context) { p.open(index) }) }

// open shows a record in full; a negative index shows none.
func (p *Pane) open(index int64) {
	p.selected, p.problem = index, ""
	if index < 0 {
		p.fetch.Cancel()
		p.record = nil
		return
	}
	request := protocol.RecordRequest{Dataset: p.Dataset.ID, Index: index}
	client.Call(p.Engine, p.ui, &p.fetch, protocol.Record, request, func(record *protocol.RecordReply, err error) {
		if p.record = record; err != nil {
			p.record, p.problem = nil, err.Error()
		}
	})
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	var content []app.UI
	switch {
	case p.shown.dataset == "":
	case p.single():
		content = []app.UI{p.detail()}
	case p.Dataset.Scanned && p.Dataset.Records == 0:
		content = []app.UI{app.P().Class("blank").Text("There are no records to show.")}
	default:
		selected := p.selected
		if p.shown.dataset != p.Dataset.ID {
			selected = -1
		}
		content = []app.UI{&list{
			Engine: p.Engine, Source: p.source(), Records: p.Dataset.Records,
			Gallery: p.gallery, Selected: selected, onSelect: p.choose,
		}, p.detail()}
	}
	var problems []app.UI
	for _, problem := range p.Dataset.Problems {
		problems = append(problems, app.P().Class("problem").Text(problem))
	}
	return app.Div().Class("records").OnKeyDown(p.onKey).Body(
		p.toolbar(),
		app.Div().Class("damage").Role("status").Body(problems...),
		app.Div().Class("records-body").Body(content...),
	)
}

func (p *Pane) onKey(ctx app.Context, event app.Event) {
	if event.Get("key").String() == "Escape" && !p.single() {
		p.close(ctx, event)
	}
}

func (p *Pane) close(app.Context, app.Event) {
	p.open(-1)
	if scroller := p.JSValue().Call("querySelector", ".scroller"); scroller.Truthy() {
		scroller.Call("focus")
	}
}

func (p *Pane) toolbar() app.UI {
	items := []app.UI{
		app.H2().Text(p.Dataset.Name),
		app.Span().Class("muted grow").Text(p.Dataset.Summary()),
	}
	if p.Dataset.Records > 1 {
		items = append(items,
			app.Span().Class("slice").Body(app.Text("record"), dom.Stepper("record", max(p.selected, 0), p.Dataset.Records-1, p.open)),
			app.Span().Class("segments").Role("group").Aria("label", "Layout").Body(
				dom.Toggle("Table", !p.gallery, func() { p.gallery = false }),
				dom.Toggle("Gallery", p.gallery, func() { p.gallery = true }),
			),
		)
	}
	return app.Div().Class("toolbar").Body(items...)
}

func (p *Pane) detail() app.UI {
	if p.selected < 0 {
		return nil
	}
	title, origin := p.selected, ""
	var body app.UI = app.P().Class("blank").Text("Reading…")
	if p.problem != "" {
		body = app.P().Class("problem").Text(p.problem)
	} else if p.record != nil {
		title, origin, body = p.record.Index, p.record.Origin, viewer.Values(p.Engine, p.record.Values)
	}
	var head app.UI
	if !p.single() {
		head = app.Div().Class("detail-head").Body(
			app.H3().Text("Record "+protocol.Grouped(title)),
			app.Span().Class("origin grow").Text(origin),
			app.Button().Class("quiet").Aria("label", "Close the record").Text("×").OnClick(p.close),
		)
	}
	return app.Section().Class("detail", dom.When(p.single(), "whole")).TabIndex(0).
		Aria("label", "Record").Aria("busy", p.fetch.Busy()).Body(head, body)
}
