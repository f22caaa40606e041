package pipeline

import (
	"maps"
	"path"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	listedSources = 12  // of the missing ones, and again of the matched ones
	offeredPaths  = 200 // folders, and again files
)

// The kinds of offer, in the order in which they are offered.
var offerKinds = [...]string{"Datasets", "Folders", "Files"}

// offer is an open dataset, folder or file that the user can choose in place of one that the script names.
type offer struct {
	kind, name string
	paths      []string
}

func offersAmong(datasets []model.Dataset) []offer {
	var groups, folders, files []offer
	seen := map[string]bool{}
	for _, dataset := range datasets {
		if len(dataset.Paths) > 1 && !dataset.Unread {
			groups = append(groups, offer{offerKinds[0], dataset.Name + " (" + humanize.Counted(int64(len(dataset.Paths)), "file") + ")", dataset.Paths})
		}
		// Every dataset gets a share of the list, however many files the first has.
		offered := 0
		lastFolder := ""
		for _, file := range dataset.Paths {
			if offered < max(1, offeredPaths/len(datasets)) && !model.IsScript(file) {
				files = append(files, offer{offerKinds[2], file, []string{file}})
				offered = offered + 1
			}
			itsFolder, _ := path.Split(file)
			if itsFolder == lastFolder {
				continue
			}
			lastFolder = itsFolder
			for folder := path.Dir(file); folder != "." && !seen[folder]; folder = path.Dir(folder) {
				seen[folder] = true
			}
		}
	}
	if len(files) > 0 {
		folders = append(folders, offer{offerKinds[1], "all that is open", []string{"."}})
	}
	for _, folder := range slices.Sorted(maps.Keys(seen))[:min(len(seen), offeredPaths)] {
		folders = append(folders, offer{offerKinds[1], folder + "/", []string{folder}})
	}
	return slices.Concat(groups, folders, files)
}

// bind makes the script read the choice in place of a source. A nil choice undoes that.
func (p *Pane) bind(source string, choice *offer) {
	if p.bound == nil {
		p.bound = map[string]offer{}
	}
	delete(p.bound, source)
	if choice != nil {
		p.bound[source] = *choice
	}
	p.pin.isTried = false
	p.run()
}

func (p *Pane) bindings() map[string][]string {
	bindings := map[string][]string{}
	for source, choice := range p.bound {
		bindings[source] = choice.paths
	}
	return bindings
}

func (p *Pane) latestReport() model.Report {
	if p.report == nil {
		return model.Report{}
	}
	return p.report.Report
}

// unreplaced returns the missing sources for which there is neither a stand-in nor a choice of the user's.
func (p *Pane) unreplaced() []string {
	report := p.latestReport()
	return slices.DeleteFunc(slices.Clone(report.Missing), func(source string) bool {
		hasStandIn := slices.ContainsFunc(report.StandIns, func(standIn model.StandIn) bool { return standIn.Source == source || standIn.Name == source })
		return p.bound[source].paths != nil || hasStandIn
	})
}

// matchedByName returns the sources for which the engine has found open files by itself.
func (p *Pane) matchedByName() []model.Match {
	return slices.DeleteFunc(slices.Clone(p.latestReport().Matches), func(m model.Match) bool { return m.Bound })
}

func (p *Pane) sourcesTab() dom.Tab {
	report := p.latestReport()
	tab := dom.Tab{Name: sourcesTab, Count: len(report.StandIns) + len(p.unreplaced()) + len(p.bound) + len(p.matchedByName())}
	switch {
	case len(report.StandIns) > 0:
		tab.Caution = "Some data is made up"
	case len(report.Missing) > 0:
		tab.Caution = "Some data is not here"
	}
	return tab
}

// missingBanner names the first source that is not here, so that the user learns of it without opening its tab.
func (p *Pane) missingBanner() app.UI {
	missing := p.latestReport().Missing
	if len(missing) == 0 {
		return nil
	}
	text := " is not here."
	if len(missing) > 1 {
		text = " and " + humanize.Grouped(int64(len(missing)-1)) + " more are not here."
	}
	return p.sourcesBanner("missing", app.Code().Title("%s", missing[0]).Text(missing[0]), app.Text(text))
}

// sourcesBanner is a notice that leads to the tab of the sources.
func (p *Pane) sourcesBanner(class string, text ...app.UI) app.UI {
	open := app.Button().Class("link").Hidden(p.sourcesTab().Count == 0).Text("See the sources").
		OnClick(func(app.Context, app.Event) { p.openTab(sourcesTab) })
	return app.P().Class("banner", class).Body(app.Span().Class("grow").Body(text...), open)
}

// sources lists the files that the script names and that are not open: those with a stand-in, those still missing, those the user has replaced,
// and those matched by name.
func (p *Pane) sources() app.UI {
	report, missing := p.latestReport(), p.unreplaced()
	rows := p.standInRows(report.StandIns)
	for _, source := range missing[:min(len(missing), listedSources)] {
		rows = append(rows, sourceRow("missing", source, "is not here.", p.question(source, "Choose what stands for it…")))
	}
	rows = append(rows, moreSources(len(missing), "missing"))
	for _, source := range slices.Sorted(maps.Keys(p.bound)) {
		text := "is read from " + p.bound[source].name
		if i := slices.IndexFunc(report.Matches, func(m model.Match) bool { return m.Bound && m.Asked == source }); i >= 0 && p.bound[source].kind == offerKinds[0] {
			text = "is read from " + report.Matches[i].Files // where one file is wanted, only the first is
		} else if slices.Contains(report.Missing, source) && !p.busy() {
			text = "was not found in " + p.bound[source].name
		}
		rows = append(rows, sourceRow("bound", source, text, app.Button().Aria("label", "Undo the choice for "+source).Text("Undo").
			OnClick(func(app.Context, app.Event) { p.bind(source, nil) }, source)))
	}
	matches := p.matchedByName()
	for _, match := range matches[:min(len(matches), listedSources)] {
		rows = append(rows, sourceRow("matched", match.Asked, "is matched to "+match.Files, p.question(match.Asked, "Choose something else…")))
	}
	rows = append(rows, moreSources(len(matches), "matched"))
	if p.sourcesTab().Count == 0 {
		rows = append(rows, app.P().Class("blank").Text("The script has asked for nothing that is not here."))
	}
	return app.Div().Class("sources").Body(rows...)
}

func sourceRow(state, source, text string, control app.UI) app.UI {
	return app.Div().Class("source", state).Body(app.Span().Class("grow").Body(app.Code().Text(source), app.Text(" "+text)), control)
}

func moreSources(count int, state string) app.UI {
	if count <= listedSources {
		return nil
	}
	return app.P().Class("source muted").Text("and " + humanize.Grouped(int64(count-listedSources)) + " more " + state)
}

func (p *Pane) question(source, prompt string) app.UI {
	if len(p.offers) == 0 {
		return app.Button().DataSet("pick", "pick-files").Text("Add files")
	}
	options := []app.UI{app.Option().Text(prompt)}
	for _, kind := range offerKinds {
		var group []app.UI
		for _, choice := range p.offers {
			if choice.kind == kind {
				group = append(group, app.Option().Text(choice.name))
			}
		}
		if group != nil {
			options = append(options, app.OptGroup().Label(kind).Body(group...))
		}
	}
	return app.Select().Aria("label", "What stands for "+source).Body(options...).OnChange(func(ctx app.Context, _ app.Event) {
		chosen := ctx.JSSrc().Get("selectedIndex").Int()
		ctx.JSSrc().Set("selectedIndex", 0) // the element may go on to serve another source
		if chosen > 0 && chosen <= len(p.offers) {
			p.bind(source, &p.offers[chosen-1])
		}
	}, source)
}
