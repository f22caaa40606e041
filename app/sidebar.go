package app

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/panes"
	"github.com/tensorloupe/tensorloupe/app/internal/remote"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// listedPaths is how many of a dataset's files the sidebar names.
const listedPaths = 8

// roomyWindow is the width, in CSS pixels, from which the editor has 75 columns beside the sidebar.
const roomyWindow = 1480

// sidebarSplitter gives the sidebar's room to the editor on a small screen, unless a project's files are listed there.
func (p *Page) sidebarSplitter() app.UI {
	side := panes.Side{Name: "Datasets", Least: 190, Folds: true, Note: p.dataset().Name}
	if others := len(p.catalog.Datasets) - 1; others > 0 {
		side.Note += " and " + humanize.Grouped(int64(others)) + " more"
	}
	side.IsAlarming = slices.ContainsFunc(p.catalog.Datasets, func(d model.Dataset) bool { return d.Headline() != "" && !d.Unread })
	if side.IsAlarming {
		side.Note = "with problems: " + side.Note
	}
	splitter := &panes.Splitter{Name: "sidebar", Before: side, After: tabsSide}
	scripts := slices.DeleteFunc(slices.Clone(p.catalog.Code), func(file string) bool { return !model.IsScript(file) })
	if p.shownTab() == pipelineTab && len(scripts) < 2 {
		splitter.FoldsBelow = roomyWindow
	}
	return splitter
}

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
		app.Div().Class("toolbar adders").Body(
			app.Span().Class("muted").Text("Add"),
			app.Button().DataSet("pick", "pick-files").Aria("label", "Add files").Text("Files"),
			app.Button().DataSet("pick", "pick-folder").Aria("label", "Add folder").Text("Folder"),
			&remote.Dialog{},
		),
		app.Ul().Class("datasets").Body(datasets...),
		p.codeList(),
		app.Div().Class("more-samples").Hidden(samples == nil).Body(append([]app.UI{app.H2().Text("Samples")}, samples...)...),
	)
}

func (p *Page) datasetItem(dataset model.Dataset, selected bool) app.UI {
	var name []app.UI
	for part := range strings.SplitAfterSeq(dataset.Name, "/") {
		name = append(name, app.Text(part), app.Wbr())
	}
	lines := []app.UI{app.Strong().Body(name...), app.Span().Class("muted").Text(dataset.Summary())}
	if dataset.Headline() != "" {
		lines = append(lines, app.Span().Class("first-problem", dom.When(!dataset.Unread, "failed")).Text(dataset.Headline()))
	}
	var progress, actions, paths app.UI
	if !dataset.Scanned {
		progress = app.Progress().Max(1).Value(dataset.Progress).Aria("label", "Scanning "+dataset.Name)
	}
	if selected {
		actions, paths = &datasetActions{Dataset: dataset, Fellows: p.fellowsOf(dataset), CanUndo: len(p.opened.Regroupings) > 0, page: p}, pathList(dataset)
	}
	return app.Li().Class("dataset", dom.When(selected, "selected")).Body(
		app.Button().Class("pick").Aria("current", selected).Body(lines...).
			OnClick(func(app.Context, app.Event) { p.selected = dataset.ID }, dataset.ID),
		app.Button().Class("quiet close").Aria("label", "Close "+dataset.Name).Text("×").
			OnClick(func(app.Context, app.Event) {
				p.opened.close(dataset)
				p.open()
			}, dataset.ID),
		actions, progress, paths,
	)
}

func pathList(dataset model.Dataset) app.UI {
	if len(dataset.Paths) == 1 && dataset.Paths[0] == dataset.Name {
		return nil
	}
	var items []app.UI
	for _, path := range dataset.Paths[:min(len(dataset.Paths), listedPaths)] {
		items = append(items, app.Li().Title("%s", path).Body(app.Bdi().Text(path)))
	}
	if more := len(dataset.Paths) - listedPaths; more > 0 {
		items = append(items, app.Li().Body(app.Bdi().Text("and "+humanize.Grouped(int64(more))+" more")))
	}
	return app.Ul().Class("paths").Body(items...)
}
