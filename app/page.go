// Package app is the page, as go-app components. They draw what the engine says and compute nothing.
//
//   - page.go: the frame, and the state that the tabs share; opened.go: the open files; many.go: opening very many.
//   - header.go, welcome.go, sidebar.go, code.go: the top bar, the empty page, the datasets and a project's code.
//   - keeping.go: saving the state, and finding it for an address; arrival.go: taking it over; share.go: links; archive.go: workspace files.
//   - lesson.go: lessons that come as Markdown; example.go: the pipeline that the welcome page offers.
//   - scripts.go: what may replace the user's code; history/: the scripts that they wrote; views.go: the views of those.
//   - lessons/: the panel that replaces the sidebar, and the lesson editor; remote/: URLs and the bucket.
//   - records/, schema/, pipeline/: the tabs. viewer/: the values and plots that they show; bars/: their charts; panes/: their dividers.
//   - client/: calls to the engine; passes/: those that are repeated; saving/: files from it. dom/: what go-app lacks.
package app

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/history"
	"github.com/tensorloupe/tensorloupe/app/internal/lessons"
	"github.com/tensorloupe/tensorloupe/app/internal/pipeline"
	"github.com/tensorloupe/tensorloupe/app/internal/records"
	"github.com/tensorloupe/tensorloupe/app/internal/remote"
	"github.com/tensorloupe/tensorloupe/app/internal/saving"
	"github.com/tensorloupe/tensorloupe/app/internal/schema"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Worker is a running engine.
type Worker = client.Worker

// Host is what the page needs from the browser, beyond the DOM.
type Host interface {
	StartWorker(onReply func(protocol.Message), onDeath func(reason string)) Worker
	OnIntake(func(Intake))
	// Hold makes a file of some content, outside Go's memory. Blob does the same for a download.
	Hold(path string, content io.Reader) (protocol.File, error)
	Blob(write func(io.Writer) error) (app.Value, error)
	// The reads of Content, Text and ReadLesson wait for the browser. They are not for the UI's goroutine.
	Content(protocol.File) io.ReaderAt
	Text(protocol.File) (string, error)
	ReadLesson(markdown string) (model.LessonReading, error)
	// Arrived is told when the page has something to show for its address.
	Arrived()
}

// Intake is something that the user dropped, picked or clicked.
type Intake struct {
	Files    []protocol.File
	Sample   string
	Problems []string
	// Served says that the site offers the files at every visit, and nobody chose them.
	Served bool
	// Rest is set if there are many files. Files then holds only the first pictures or sounds.
	Rest Listing

	ahead int // how many of Files were opened before the others
}

const (
	recordsTab  = "Records"
	schemaTab   = "Schema"
	pipelineTab = "Pipeline"

	scanPoll = 400 * time.Millisecond
)

var tabs = []string{recordsTab, schemaTab, pipelineTab}

// Page is the root component. Rendered without a Host, it is the static page that shows while the wasm loads.
type Page struct {
	app.Compo
	Host    Host
	Samples []model.Sample
	Lessons []model.Lesson
	Assets  string // the folder of the samples' thumbnails

	ui       app.Context
	engine   *client.Client
	opened   opened
	wanted   Intake // what to select once the engine has opened it
	catalog  protocol.Catalog
	revision int
	selected string // a dataset's ID
	tab      string
	wish     pipeline.Wish // the file that the editor was last asked to open
	offered  string        // a folder's script, which waits for the user's consent
	notices  []string
	down     bool // the engine kept dying, and waits for the user
	profile  *schema.Profile
	showing  records.Wish // what the Schema tab last asked the Records tab for
	opening  client.Slot
	polling  client.Slot

	embedded  bool
	codeOnly  bool // the workbench is wanted even with no dataset
	keeper    keeper
	history   history.Recorder
	arriving  *saved.Pipeline // until the engine has opened its sources
	awaited   awaited
	shared    *shared
	transfers []*transfer
	replacing string // the label of many files that the engine is opening

	lesson lessons.Panel
	author lessons.Editor
	drafts lessons.Drafts
	coming *comingLesson

	load         pipeline.Load
	pipelineDesk pipeline.Desk
	recordsView  records.Load
	recordsDesk  records.Desk
}

// OnMount implements app.Mounter.
func (p *Page) OnMount(ctx app.Context) {
	p.ui, p.tab = ctx, recordsTab
	p.engine = client.New(p.Host.StartWorker, func(reason string, restarted bool) {
		ctx.Dispatch(func(app.Context) { p.onLoss(reason, restarted) })
	})
	p.profile = schema.NewProfile(p.engine, ctx)
	p.embedded = app.Window().URL().Query().Has("embed")
	p.startLessons()
	p.keepWork()
	p.Host.OnIntake(func(intake Intake) { ctx.Dispatch(func(app.Context) { p.take(intake) }) })
}

// take opens what the user has brought: a workspace file, a lesson, or plain files.
func (p *Page) take(intake Intake) {
	switch {
	case intake.Rest != nil:
		p.takeMany(intake)
	case intake.Served:
		p.takeFiles(intake)
	case p.coming != nil && p.coming.isFetching && len(intake.Files) > 0 && intake.Files[0].Address != "":
		p.takeFetchedLesson(intake.Files[0])
	case len(intake.Files) == 1 && isArchive(intake.Files[0]):
		p.notices = intake.Problems
		p.openArchive(intake.Files[0])
	case slices.ContainsFunc(intake.Files, intake.mayBeLesson):
		p.takeWithLesson(intake)
	default:
		p.takeFiles(intake)
	}
}

func (p *Page) takeFiles(intake Intake) {
	p.notices, p.wanted = intake.Problems, intake
	if len(intake.Files) == 0 && intake.Sample == "" {
		p.notices = append(p.notices, "There were no files to open.")
		return
	}
	i := slices.IndexFunc(intake.Files, isArchive)
	if i >= 0 {
		p.notices = append(p.notices, intake.Files[i].Path+" is a workspace file. Drop it by itself to open what it holds.")
	}
	reopened := slices.DeleteFunc(p.opened.add(intake), model.IsScript)
	p.breatheIfMany()
	if len(reopened) > 0 {
		p.notices = append(p.notices, "Already open, with the same size and date, and now read again: "+strings.Join(firstFew(byTopFolder(reopened)), ", ")+".")
	}
	p.open()
}

// SetArrayMode implements records.ArraySwitch.
func (p *Page) SetArrayMode(path string, mode selection.ArrayMode) {
	p.ui.Dispatch(func(app.Context) {
		p.opened.setMode(path, mode)
		p.reopenOn(path)
	})
}

func (p *Page) onLoss(reason string, restarted bool) {
	p.down = !restarted
	if p.down {
		p.notices = []string{"The engine keeps stopping (" + reason + "). Your code and files are kept."}
		return
	}
	p.notices = []string{"The engine was restarted (" + reason + "). Your code and files are kept."}
	p.open()
}

// open tells the engine everything that is open.
func (p *Page) open() {
	if p.down {
		p.down = false
		p.engine.Restart()
	}
	p.polling.Cancel()
	p.opened.Recalled = p.awaited.dataset
	client.Call(p.engine, p.ui, &p.opening, protocol.Open, p.opened.OpenRequest, func(catalog *protocol.Catalog, err error) {
		p.replacing = ""
		if err != nil {
			p.notices = append(p.notices, "The files could not be opened: "+err.Error())
			if p.arriving == nil {
				return
			}
			catalog = &p.catalog // the code is not lost with its sources
			catalog.Recall = nil
		}
		p.revision++
		p.breatheIfMany()
		p.takeScript(p.wanted.scripts(catalog.Code, catalog.Unpacked))
		if id, ok := p.wanted.pick(catalog.Datasets); ok {
			p.selected = id
			if slices.ContainsFunc(catalog.Datasets, func(d model.Dataset) bool { return d.ID == id && d.Profile != nil }) {
				p.tab = schemaTab // It has no records to show.
			}
		}
		p.wanted = Intake{}
		p.breatheIfMany()
		if catalog.Recall != nil {
			p.opened.Regroupings = append(p.opened.Regroupings, *catalog.Recall)
		}
		p.settle(catalog.Datasets)
		p.show(catalog)
		p.author.FilesChanged()
	})
}

// show takes a new catalog, and asks for the next while the scan goes on.
func (p *Page) show(catalog *protocol.Catalog) {
	// go-app compares what it passes to components. That is quick only for the same slice.
	known := make(map[string]model.Paths, len(p.catalog.Datasets))
	for _, dataset := range p.catalog.Datasets {
		known[dataset.ID] = dataset.Paths
	}
	for i, dataset := range catalog.Datasets {
		if paths, ok := known[dataset.ID]; ok {
			catalog.Datasets[i].Paths = paths
		}
	}
	p.catalog = *catalog
	if !catalog.Scanning || p.opening.Busy() {
		return
	}
	client.Call(p.engine, p.ui, &p.polling, protocol.Status, protocol.StatusRequest{Patience: scanPoll}, func(catalog *protocol.Catalog, err error) {
		if err == nil { // otherwise the worker has ended, which onLoss reports
			p.show(catalog)
		}
	})
}

// dataset returns the selected dataset, or else the first.
func (p *Page) dataset() model.Dataset {
	datasets := p.catalog.Datasets
	if len(datasets) == 0 {
		return model.Dataset{}
	}
	return datasets[max(0, slices.IndexFunc(datasets, func(d model.Dataset) bool { return d.ID == p.selected }))]
}

// ShowRecords implements schema.Records.
func (p *Page) ShowRecords(dataset, where string, record int64) {
	p.ui.Dispatch(func(app.Context) {
		p.selected, p.tab = dataset, recordsTab
		if stored := p.dataset().Profile; stored != nil && stored.Subject != "" && where != "" {
			p.selected = stored.Subject // A filter needs the records themselves.
		}
		p.showing = records.Wish{Serial: p.showing.Serial + 1, Where: where, Record: record}
	})
}

// Render implements app.Composer.
func (p *Page) Render() app.UI {
	empty := len(p.catalog.Datasets) == 0 && !p.codeOnly && !p.author.Open()
	var welcome, workbench app.UI = app.Div().Hidden(true), nil
	if empty {
		welcome = p.welcome()
	}
	// Once there, the workbench stays even when hidden: its editor holds the user's code.
	if p.revision > 0 {
		workbench = p.workbench().Hidden(empty || p.author.Open())
	}
	if p.keeper.arrived && p.coming == nil && !p.opening.Busy() || p.coming.needsUser() {
		p.Host.Arrived()
	}
	return app.Div().Class("page", dom.When(empty, "empty"), dom.When(p.embedded, "embedded")).Body(
		p.header(empty), p.noticeBar(), p.requests(), &remote.Prompts{}, app.Main().Body(welcome, p.author.Render(p.catalog.Datasets), workbench), &saving.Tray{Engine: p.engine},
	)
}

// shownTab is the chosen tab, or the only one that needs no data.
func (p *Page) shownTab() string {
	if len(p.catalog.Datasets) == 0 && p.codeOnly {
		return pipelineTab
	}
	return p.tab
}

func (p *Page) noticeBar() app.UI {
	bar := app.Div().Class("notices").Role("alert")
	if len(p.notices) == 0 {
		return bar
	}
	var lines []app.UI
	for _, notice := range p.notices {
		lines = append(lines, app.P().Text(notice))
	}
	label := "Dismiss"
	if p.down {
		label = "Restart the engine"
	}
	return bar.Body(app.Div().Class("grow").Body(lines...), app.Button().Text(label).OnClick(func(app.Context, app.Event) {
		p.notices = nil
		if p.down {
			p.open()
		}
	}))
}
