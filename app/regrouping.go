package app

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// fellowsOf names the datasets that one can be merged with.
func (p *Page) fellowsOf(dataset model.Dataset) (names []string) {
	for _, other := range p.catalog.Datasets {
		if !other.Unread && other.Family == dataset.Family && other.Name != dataset.Name && other.Sample == dataset.Sample {
			names = append(names, other.Name)
		}
	}
	return names
}

// regroup adds a correction of the grouping, or takes the last one back if it is nil.
func (p *Page) regroup(correction *selection.Regrouping) {
	p.ui.Dispatch(func(app.Context) {
		// The datasets on screen are outdated while the last correction is on its way, as after a double click.
		if p.opening.Busy() {
			return
		}
		made := p.opened.Regroupings
		if correction != nil {
			p.opened.Regroupings = append(slices.Clip(made), *correction)
		} else {
			p.opened.Regroupings = made[:max(len(made)-1, 0)]
		}
		p.reopenOn(p.dataset().Paths[0])
	})
}

// reopenOn opens the files again, and selects the dataset that has a file, since its ID may change.
func (p *Page) reopenOn(file string) {
	p.wanted = Intake{Files: []protocol.File{{Path: file}}}
	p.open()
}

func (a *datasetActions) regroupingControls() (controls []app.UI) {
	if a.Dataset.Pieces > 1 {
		controls = append(controls, app.Button().Class("link").Text("Split into "+humanize.Grouped(int64(a.Dataset.Pieces))).
			Title("Make a dataset of each of its folders or shards").
			OnClick(func(app.Context, app.Event) { a.page.regroup(&selection.Regrouping{Split: a.Dataset.Name}) }, "split"))
	}
	if a.CanUndo {
		controls = append(controls, app.Button().Class("link").Text("Undo regrouping").
			OnClick(func(app.Context, app.Event) { a.page.regroup(nil) }, "undo"))
	}
	if len(a.Fellows) > 0 {
		controls = append(controls, a.mergeMenu())
	}
	return controls
}

// mergeMenu is a list of buttons, since a select would merge at the first press of an arrow key.
func (a *datasetActions) mergeMenu() app.UI {
	choice := func(label string, names ...string) app.UI {
		return app.Button().Class("link").Text(label).OnClick(func(app.Context, app.Event) {
			a.page.regroup(&selection.Regrouping{Merge: slices.Concat([]string{a.Dataset.Name}, names)})
		}, label, names[0])
	}
	items := []app.UI{app.Summary().Text("Merge with")}
	if len(a.Fellows) > 1 {
		items = append(items, choice("all "+strconv.Itoa(len(a.Fellows))+" others of its kind", a.Fellows...))
	}
	for _, name := range a.Fellows[:min(len(a.Fellows), offeredFellows)] {
		items = append(items, choice(name, name))
	}
	return app.Details().Class("merge").Body(items...)
}

// offeredFellows is how many datasets are offered for a merge one by one.
const offeredFellows = 100
