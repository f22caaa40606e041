// Package records is the Records tab: a dataset as a table or a gallery, and one record in full.
//
//   - pane.go: the toolbar and the detail view; splitter.go: their divider; damage.go: what could not be read.
//   - arrays.go: one tensor, or a record for each row.
//   - find.go: searching, filtering, sorting and saving; clauses.go: the filter that bars build.
//   - switching.go: which query another dataset starts with.
//   - scatter.go: two features against each other; desk.go: the view that the page saves and restores.
//   - list.go: scrolling, keys and fetching; rows.go: how rows and cards look.
//   - window.go: which lines are in view; cache.go: the rows and columns at hand.
package records

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/passes"
	"github.com/tensorloupe/tensorloupe/app/internal/viewer"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	fewRecords   = 8
	narrowScreen = 1000 // CSS pixels, as in records.css
)

// The layouts.
const (
	tableLayout   = "Table"
	galleryLayout = "Gallery"
	scatterLayout = "Scatter"
)

// Wish is a request from another tab to show a filter or a record. Each new one has a higher Serial.
type Wish struct {
	Serial int
	Where  string
	Record int64 // or negative
}

// Profiler starts the profile of a dataset that is read on demand.
type Profiler interface{ Start() }

// Opener shows a record of a step's output, which has no detail view in the pane.
type Opener interface {
	OpenRecord(dataset string, record int64)
}

// Pane is the Records tab, and the gallery of a step's output.
type Pane struct {
	app.Compo
	Engine   *client.Client
	Dataset  model.Dataset
	Revision int // changes when the engine's files do
	Wish     Wish
	Load     Load
	Desk     *Desk

	Opener     Opener // set if the dataset is computed
	Arrays     ArraySwitch
	Profiler   Profiler
	Statistics *model.Statistics // nil until there are some
	Profiling  passes.Progress

	shown    source
	loaded   int    // the last Load
	greeted  string // the dataset whose first record has had its chance to open
	granted  int    // the last Wish
	layout   string
	axes     [2]string // of the scatter plot, where the user has chosen them
	selected int64     // a record, or negative
	place    int64     // of that in the list, or negative
	record   *model.Record
	plots    viewer.Choices
	problem  string
	fetch    client.Slot
	locating client.Slot
	ui       app.Context

	query     selection.Query
	shownName string                     // of the dataset
	queries   map[string]selection.Query // the last of each dataset that is not shown, by its name
	onTrial   bool                       // the query was brought from another dataset, and may not suit this one
	finding   passes.Run[model.Found]
	listeners dom.Listeners
}

// source identifies a list of records.
type source struct {
	dataset  string
	revision int
	query    selection.Query
	run      int   // of the search, since the same query finds other records once there are other class names
	read     int64 // of a sorted list, whose order changes as more are read
}

// single reports whether there is only one record, which then needs no list. A stored profile shows one at a time too.
func (p *Pane) single() bool {
	return p.Dataset.Profile != nil || p.Dataset.Scanned && p.Dataset.Records == 1 && !p.Dataset.Computed
}

// OnMount implements app.Mounter.
func (p *Pane) OnMount(ctx app.Context) {
	p.ui, p.layout, p.Desk.pane = ctx, tableLayout, p
	if p.Dataset.Computed {
		p.layout = galleryLayout
	}
	p.listen()
	ctx.Handle(viewer.Reread, func(app.Context, app.Action) {
		if p.query.Search != "" { // the user may have chosen other class names
			p.startFinding()
		}
	})
	p.OnUpdate(ctx)
}

// OnDismount implements app.Dismounter.
func (p *Pane) OnDismount() { p.listeners.Release() }

// OnUpdate implements app.Updater.
func (p *Pane) OnUpdate(app.Context) {
	if now := (source{dataset: p.Dataset.ID, revision: p.Revision}); p.shown != now {
		if p.shown.dataset != p.Dataset.ID {
			p.selected, p.greeted = -1, ""
			p.query = p.queryAfterSwitch()
			p.plots.Load(nil)
		} else if p.selected >= p.Dataset.Records {
			p.selected = -1
		}
		p.shown, p.record = now, nil
		p.startFinding()
		p.open(p.selected)
	}
	if p.granted != p.Wish.Serial {
		p.grant()
	}
	if p.loaded != p.Load.Number {
		p.load()
	}
	// A short list leaves room for its first record, unless the screen is so narrow that the record would cover it.
	if d := p.Dataset; d.Scanned && !d.Computed && d.Profile == nil && p.greeted != d.ID {
		p.greeted = d.ID
		if width, _ := app.Window().Size(); p.selected < 0 && d.Records > 0 && (p.single() || d.Records <= fewRecords && width > narrowScreen) {
			p.open(0)
		}
	}
}

func (p *Pane) grant() {
	p.granted, p.greeted = p.Wish.Serial, p.Dataset.ID
	if p.layout == scatterLayout {
		p.layout = tableLayout
	}
	if p.Dataset.Profile != nil {
		p.open(p.Wish.Record)
		return
	}
	p.find(selection.Query{Where: p.Wish.Where})
	if p.single() {
		p.open(0)
	} else {
		p.open(p.Wish.Record)
	}
	// The button that asked has just been hidden.
	p.ui.Defer(func(app.Context) { p.focusList() })
}

// choose opens the record at a place in the list. pressed says that the user did more than pass it with the arrow keys.
func (p *Pane) choose(place int64, pressed bool) {
	p.ui.Dispatch(func(app.Context) {
		if !p.filtered() {
			p.open(place)
			p.handOver(pressed)
			return
		}
		p.place = place
		p.locate(-1, place, func(at *protocol.Location) {
			p.show(at.Record)
			p.handOver(pressed)
		})
	})
}

func (p *Pane) handOver(pressed bool) {
	if pressed && p.Opener != nil && p.selected >= 0 {
		p.Opener.OpenRecord(p.Dataset.ID, p.selected)
	}
}

// open shows a record in full, and selects it in the list if it is there. A negative index shows none.
func (p *Pane) open(index int64) {
	p.show(index)
	p.reveal()
}

func (p *Pane) reveal() {
	p.locating.Cancel()
	p.place = p.selected
	if p.filtered() && p.selected >= 0 {
		p.place = -1
		p.locate(p.selected, -1, func(at *protocol.Location) { p.place = at.Place })
	}
}

func (p *Pane) locate(record, place int64, found func(*protocol.Location)) {
	request := protocol.Location{Search: p.search(), Record: record, Place: place}
	client.Call(p.Engine, p.ui, &p.locating, protocol.Locate, request, func(at *protocol.Location, err error) {
		if err == nil { // otherwise the search has failed, which shows
			found(at)
		}
	})
}

func (p *Pane) show(index int64) {
	p.selected, p.problem = index, ""
	if index < 0 || p.Dataset.Computed {
		p.fetch.Cancel()
		p.record = nil
		return
	}
	request := protocol.RecordRequest{Dataset: p.Dataset.ID, Index: index}
	client.Call(p.Engine, p.ui, &p.fetch, protocol.Record, request, func(record *model.Record, err error) {
		p.record = record
		if err != nil {
			p.record, p.problem = nil, err.Error()
		}
	})
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	var content []app.UI
	switch {
	case p.shown.dataset == "":
	case p.Dataset.Profile != nil && p.selected < 0:
		content = []app.UI{app.P().Class("blank").Text("A profile holds statistics, and no records. " +
			"Add a shard to open the records that its anomalies name, or all of its shards to list those of a bar or an anomaly.")}
	case p.single():
		content = []app.UI{p.detail()}
	case p.Dataset.Scanned && p.Dataset.Records == 0:
		content = []app.UI{app.P().Class("blank").Text("There are no records to show.")}
	case p.layout == scatterLayout:
		content = []app.UI{p.scatter(), p.splitter(), p.detail()}
	default:
		content = []app.UI{p.list(), p.splitter(), p.detail()}
	}
	return app.Div().Class("records").OnKeyDown(p.onKey).Body(
		p.toolbar(),
		ArrayBar(p.Dataset, p.Arrays),
		p.findBar(),
		p.finding.Troubles(),
		&damageList{Damage: p.Dataset.Damage, Problems: p.Dataset.Problems},
		app.Div().Class("records-body").Body(content...),
		p.statusBar(),
	)
}

func (p *Pane) list() app.UI {
	l := &list{
		Engine: p.Engine, Source: source{dataset: p.Dataset.ID, revision: p.Revision}, Records: p.Dataset.Records, Total: p.Dataset.Records,
		Computed: p.Dataset.Computed, Gallery: p.layout == galleryLayout, Selected: -1, onSelect: p.choose,
		Charted: p.Profiling.Started() || !p.Dataset.OnDemand, Picked: picked(p.query.Where),
	}
	if p.Statistics != nil {
		l.Charts = p.Statistics.Columns
	}
	if p.shown.dataset != p.Dataset.ID {
		return l
	}
	l.Selected = p.place
	if p.filtered() {
		l.Source.query = p.query
		l.Source.run = p.finding.Serial
		l.Records = 0
		if found := p.finding.Reply; found != nil && p.query.Sort == "" {
			l.Records = found.Listed
		} else if found != nil && !p.finding.Running {
			l.Records, l.Source.read = found.Listed, found.Read
		}
	}
	return l
}

func (p *Pane) scatter() app.UI {
	s := &scatter{Engine: p.Engine, Search: p.search(), Revision: p.Revision, Selected: p.selected, Waits: p.Dataset.OnDemand, onPick: func(record int64) {
		p.ui.Dispatch(func(app.Context) {
			p.open(record)
			p.handOver(true)
		})
	}}
	s.Wanted, s.onChoose = p.axes, func(axes [2]string) { p.ui.Dispatch(func(app.Context) { p.axes = axes }) }
	s.Search.Query.Sort, s.Search.Query.Descending = "", false
	if p.Statistics != nil {
		s.Axes = p.Statistics.Axes
	}
	return s
}

func (p *Pane) onKey(ctx app.Context, event app.Event) {
	if event.Get("key").String() == "Escape" && !p.single() {
		p.close(ctx, event)
	}
}

func (p *Pane) close(app.Context, app.Event) {
	p.open(-1)
	p.focusList()
}

func (p *Pane) focusList() {
	if scroller := p.JSValue().Call("querySelector", ".scroller, .cloud"); scroller.Truthy() {
		scroller.Call("focus")
	}
}

// toolbar is left out for a step's output, whose own bar says what it is.
func (p *Pane) toolbar() app.UI {
	if p.Dataset.Computed {
		return nil
	}
	items := []app.UI{
		app.H2().Text(p.Dataset.Name),
		app.Span().Class("muted grow").Text(p.Dataset.Summary()),
	}
	if p.Dataset.Records > 1 && p.Dataset.Profile == nil {
		items = append(items,
			app.Span().Class("slice").Body(app.Text("record"), dom.Stepper("record", max(p.selected, 0), p.Dataset.Records-1, p.open)),
			p.layoutSwitch(),
		)
	}
	return app.Div().Class("toolbar").Body(items...)
}

func (p *Pane) layoutSwitch() app.UI {
	var layouts []app.UI
	for _, layout := range []string{tableLayout, galleryLayout, scatterLayout} {
		layouts = append(layouts, dom.Toggle(layout, p.layout == layout, func() { p.layout = layout }))
	}
	return app.Span().Class("segments layouts").Role("group").Aria("label", "Layout").Body(layouts...)
}

func (p *Pane) detail() app.UI {
	if p.selected < 0 || p.Dataset.Computed {
		return nil
	}
	title, origin := p.selected, ""
	var body app.UI = app.P().Class("blank").Text("Reading…")
	if p.problem != "" {
		body = app.P().Class("problem").Text(p.problem)
	} else if p.record != nil {
		title, origin, body = p.record.Index, p.record.Origin, viewer.ValuesAt(p.plots.At("record"), p.Engine, p.record.Values)
	}
	var head app.UI
	if !p.single() {
		head = app.Div().Class("detail-head").Body(
			app.H3().Text("Record "+humanize.Grouped(title)),
			app.Span().Class("origin grow").Text(origin),
			app.Button().Class("quiet").Aria("label", "Close the record").Text("×").OnClick(p.close),
		)
	} else if p.Dataset.Profile != nil && p.record != nil {
		head = app.Div().Class("detail-head").Body(app.H3().Text("Record "+humanize.Grouped(title)), app.Span().Class("origin grow").Text(origin))
	}
	return app.Section().Class("detail", dom.When(p.single(), "whole")).TabIndex(0).
		Aria("label", "Record").Aria("busy", p.fetch.Busy()).Body(head, body)
}
