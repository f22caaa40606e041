package app

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/panes"
	"github.com/tensorloupe/tensorloupe/app/internal/pipeline"
	"github.com/tensorloupe/tensorloupe/app/internal/records"
	"github.com/tensorloupe/tensorloupe/app/internal/schema"
)

// tabsSide is the pane that holds the three tabs.
var tabsSide = panes.Side{Name: "Views", Least: 480}

// workbench is the sidebar and the three tabs.
func (p *Page) workbench() app.HTMLDiv {
	dataset := p.dataset()
	name := dataset.Name
	if dataset.Unread || dataset.Profile != nil {
		name = "" // there is no code to offer
	}
	statistics, profiling := p.profile.Of(dataset.ID)
	side, splitter := p.sidebar(dataset.ID), p.sidebarSplitter()
	if p.lesson.Open() {
		side, name = p.lesson.Render(), ""
		splitter = &panes.Splitter{Name: "lesson", Before: panes.Side{Name: "Lesson", Least: 240, Folds: true}, After: tabsSide}
	}
	return app.Div().Class("workbench").Body(
		side,
		splitter,
		app.Div().Class("pane").Hidden(p.shownTab() != recordsTab).Body(
			&records.Pane{
				Engine: p.engine, Dataset: dataset, Revision: p.revision, Wish: p.showing, Load: p.recordsView, Desk: &p.recordsDesk,
				Arrays: p, Profiler: p.profile, Statistics: statistics, Profiling: profiling,
			},
		),
		app.Div().Class("pane").Hidden(p.shownTab() != schemaTab).Body(&schema.Pane{
			Engine: p.engine, Dataset: dataset, Datasets: p.catalog.Datasets, Revision: p.revision, Visible: p.shownTab() == schemaTab,
			Profile: p.profile, Statistics: statistics, Profiling: profiling, Records: p,
		}),
		app.Div().Class("pane").Hidden(p.shownTab() != pipelineTab).Body(&pipeline.Pane{
			Engine: p.engine, Dataset: dataset.ID, DatasetName: name, Revision: p.revision,
			Datasets: p.catalog.Datasets, Code: p.catalog.Code, Wish: p.wish,
			Load: p.load, Desk: &p.pipelineDesk, Held: p.lesson.Predicting(),
			Visible: p.shownTab() == pipelineTab && (dataset.ID != "" || p.codeOnly),
		}),
	)
}
