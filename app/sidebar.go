package app

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/dom"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// listedPaths is how many of a dataset's files the sidebar names.
const listedPaths = 8

func (p *Page) sidebar(selected string) app.UI {
	var datasets, samples []app.UI
	for _, dataset := range p.catalog.Datasets {
		datasets = append(datasets, p.datasetItem(dataset, dataset.ID == selected))
	}
	for _, sample := range p.Samples {
		if !slices.Contains(p.opened.Samples, sample.Name) {
			samples = append(samples, app.Button().Class("link").DataSet("sample", sample.Name).Text(sample.Title))
		}
	}
	return app.Div().Class("sidebar").Role("region").Aria("label", "Datasets").Aria("busy", p.opening.Busy()).Body(
		app.Div().Class("toolbar").Body(
			app.Button().DataSet("pick", "pick-files").Text("Add files"),
			app.Button().DataSet("pick", "pick-folder").Text("Add folder"),
		),
		app.Ul().Class("datasets").Body(datasets...),
		app.Div().Class("more-samples").Hidden(samples == nil).Body(append([]app.UI{app.H2().Text("Samples")}, samples...)...),
	)
}

func (p *Page) datasetItem(dataset protocol.Dataset, selected bool) app.UI {
	var name []app.UI
	for part := range strings.SplitAfterSeq(dataset.Name, "/") {
		name = append(name, app.Text(part), app.Wbr())
	}
	lines := []app.UI{app.Strong().Body(name...), app.Span().Class("muted").Text(dataset.Summary())}
	if len(dataset.Problems) > 0 {
		lines = append(lines, app.Span().Class("first-problem", dom.When(!dataset.Unread, "failed")).Text(dataset.Problems[0]))
	}
	var progress, paths app.UI
	if !dataset.Scanned {
		progress = app.Progress().Max(1).Value(dataset.Progress).Aria("label", "Scanning "+dataset.Name)
	}
	if selected && (len(dataset.Paths) > 1 || dataset.Paths[0] != dataset.Name) {
		var items []app.UI
		for _, path := range dataset.Paths[:min(len(dataset.Paths), listedPaths)] {
			items = append(items, app.Li().Title("%s", path).Body(app.Bdi().Text(path)))
		}
		if more := len(dataset.Paths) - listedPaths; more > 0 {
			items = append(items, app.Li().Body(app.Bdi().Text("and "+protocol.Grouped(int64(more))+" more")))
		}
		paths = app.Ul().Class("paths").Body(items...)
	}
	return app.Li().Class("dataset", dom.When(selected, "selected")).Body(
		app.Button().Class("pick").Aria("current", selected).Body(lines...).
			OnClick(func(app.Context, app.Event) { p.selected = dataset.ID }, dataset.ID),
		app.Button().Class("quiet close").Aria("label", "Close "+dataset.Name).Text("×").
			OnClick(func(app.Context, app.Event) {
				p.opened.close(dataset)
				p.open()
			}, dataset.ID),
		progress, paths,
	)
}
