// Package schema is the Schema tab: what a dataset holds, what is odd in it, and code that reads it.
//
//   - pane.go: the toolbar and its views; profile.go: fetching the statistics.
//   - features.go: anomalies and features; compare.go: two datasets; code.go: the parse code.
package schema

import (
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/bars"
	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/passes"
	"github.com/tensorloupe/tensorloupe/app/internal/saving"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	featuresView = "Features"
	compareView  = "Compare"
	codeView     = "Parse code"
)

// Records is where records are shown.
type Records interface {
	// ShowRecords lists those that match a filter, and opens one unless it is negative.
	ShowRecords(dataset, where string, record int64)
}

// Pane is the Schema tab, and the statistics of a step's output. It keeps the Profile on the selected dataset even while it is hidden.
type Pane struct {
	app.Compo
	Engine   *client.Client
	Records  Records
	Dataset  model.Dataset
	Datasets []model.Dataset
	Revision int
	Visible  bool
	// Against is what to compare a computed dataset with. If it has no ID, the features are shown.
	Against model.Dataset

	Profile    *Profile
	Statistics *model.Statistics
	Profiling  passes.Progress

	ui         app.Context
	view       string
	other      string // the ID of the dataset to compare with
	seen       string // the last dataset that the tab was visible for
	wasVisible bool
	listeners  dom.Listeners
}

// OnMount implements app.Mounter.
func (p *Pane) OnMount(ctx app.Context) {
	p.ui, p.view = ctx, featuresView
	bars.Listen(&p.listeners, p.JSValue())
	p.listeners.On(p.JSValue(), "click", func(event app.Value) {
		dataset, ok := dom.Data(event, "dataset")
		if !ok {
			dataset = p.Dataset.ID
		}
		if record, ok := dom.DataNumber(event, "open"); ok {
			p.Records.ShowRecords(dataset, "", record)
		} else if where, ok := dom.Data(event, "where"); ok {
			p.Records.ShowRecords(dataset, where, -1)
		}
	})
	p.OnUpdate(ctx)
}

// OnDismount implements app.Dismounter.
func (p *Pane) OnDismount() { p.listeners.Release() }

// OnUpdate implements app.Updater.
func (p *Pane) OnUpdate(app.Context) {
	p.Profile.follow(p.Dataset, p.Revision)
	if p.Visible {
		p.seen = p.Dataset.ID
	}
	if p.Visible && !p.wasVisible && p.Profiling.Done { // the user may have chosen other class names meanwhile
		p.Profile.list(p.Profile.request.Match, p.Profile.request.Features)
	}
	p.wasVisible = p.Visible
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	root := app.Div().Class("schema")
	switch {
	case !p.Visible && p.seen != p.Dataset.ID:
		return root
	case p.Dataset.Computed && p.Against.ID != "":
		return root.Body(&comparison{Engine: p.Engine, Dataset: p.Dataset, Other: p.Against})
	case p.Dataset.Computed:
		return root.Body(p.features())
	case p.Dataset.Unread:
		return root.Body(app.P().Class("blank").Text("These files are not read as records, so they have no schema."))
	}
	var body app.UI
	switch p.view {
	case compareView:
		others, chosen := p.others()
		body = &comparison{Engine: p.Engine, Dataset: p.Dataset, Datasets: others, Other: chosen, Revision: p.Revision, onChoose: func(id string) {
			p.ui.Dispatch(func(app.Context) { p.other = id })
		}}
	case codeView:
		if p.Dataset.Profile != nil {
			body = app.P().Class("blank").Text("Parse code is written from records, and a profile holds none. Add one of its shards, and select that.")
			break
		}
		body = &code{Engine: p.Engine, Dataset: p.Dataset.ID, Revision: p.Revision}
	default:
		body = p.features()
	}
	return root.Body(p.toolbar(), body)
}

// others returns the datasets that can be compared with, and the chosen one.
func (p *Pane) others() (all []model.Dataset, chosen model.Dataset) {
	all = slices.DeleteFunc(slices.Clone(p.Datasets), func(d model.Dataset) bool { return d.Unread || d.ID == p.Dataset.ID })
	if len(all) > 0 {
		chosen = all[max(0, slices.IndexFunc(all, func(d model.Dataset) bool { return d.ID == p.other }))]
	}
	return all, chosen
}

// saveReport saves what is in view: the comparison, or else the profile.
func (p *Pane) saveReport(app.Context, app.Event) {
	if _, other := p.others(); p.view == compareView && other.ID != "" {
		saving.Start(p.ui, protocol.SaveComparison, protocol.CompareRequest{A: p.Dataset.ID, B: other.ID})
		return
	}
	saving.Start(p.ui, protocol.SaveReport, protocol.ProfileRequest{Dataset: p.Dataset.ID})
}

func (p *Pane) toolbar() app.UI {
	var views []app.UI
	for _, view := range []string{featuresView, compareView, codeView} {
		views = append(views, dom.Toggle(view, p.view == view, func() { p.view = view }))
	}
	coverage := "Not read yet"
	if p.Profiling.Started() {
		coverage = "Statistics of " + p.Profiling.Coverage()
	}
	return app.Div().Class("toolbar").Body(
		app.H2().Text(p.Dataset.Name),
		app.Span().Class("muted grow").Body(p.Profiling.Status("the statistics", coverage)),
		app.Button().Text("Save report").Hidden(p.Statistics == nil).OnClick(p.saveReport),
		app.Span().Class("segments").Role("group").Aria("label", "View").Body(views...),
	)
}
