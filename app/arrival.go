package app

import (
	"bytes"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/pipeline"
	"github.com/tensorloupe/tensorloupe/app/internal/records"
	"github.com/tensorloupe/tensorloupe/app/internal/remote"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// namedFiles is how many file names a prompt lists before it says "and more".
const namedFiles = 5

// awaited holds the files and URLs of a restored state. The page cannot open them by itself, so it asks the user.
type awaited struct {
	files, urls []string
	dataset     string // to select once it is there
	records     saved.Records
	opening     bool
}

func (a *awaited) missing(o opened) []string {
	if len(a.files) == 0 {
		return nil
	}
	open := o.among(a.files)
	return slices.DeleteFunc(slices.Clone(a.files), func(name string) bool { return open[name] })
}

// awaitURLs asks the user about those of the URLs that are not open.
func (p *Page) awaitURLs(urls []string) {
	p.awaited.urls = nil
	for _, url := range urls {
		isOpen := slices.ContainsFunc(p.opened.Files, func(file protocol.File) bool { return file.Address == url })
		if !isOpen && !slices.Contains(p.awaited.urls, url) {
			p.awaited.urls = append(p.awaited.urls, url)
		}
	}
}

// holdCarried opens the files that a link carries.
func (p *Page) holdCarried(carried []saved.File) {
	var intake Intake
	for _, file := range carried {
		held, _ := p.Host.Hold(file.Path, bytes.NewReader(file.Content)) // reading from memory does not fail
		intake.Files = append(intake.Files, held)
	}
	p.opened.add(intake)
}

// restore takes over a state, but for its lesson. Files that are already open stay open.
func (p *Page) restore(state saved.State) {
	p.awaited = awaited{files: state.Files, dataset: state.Dataset, records: state.Records}
	p.opened.adoptGrouping(state)
	p.awaitURLs(state.URLs)
	for _, sample := range state.Samples {
		p.wanted = Intake{Sample: sample}
		p.opened.add(p.wanted)
	}
	if i := slices.IndexFunc(tabs, func(tab string) bool { return strings.EqualFold(tab, state.Tab) }); i >= 0 {
		p.tab = tabs[i]
	}
	p.arriving = nil
	if state.Pipeline.Code != "" || len(state.Pipeline.Tabs) > 0 {
		p.arriving = &state.Pipeline
	}
	if p.arriving != nil || len(state.Samples) > 0 || len(p.opened.Files) > 0 {
		p.open()
	}
}

// settle shows the restored code and view, once the engine has opened their files.
func (p *Page) settle(datasets []model.Dataset) {
	if p.arriving != nil {
		p.loadCode(*p.arriving)
	}
	if i := slices.IndexFunc(datasets, func(d model.Dataset) bool { return d.Name == p.awaited.dataset }); i >= 0 {
		p.selected = datasets[i].ID
		p.recordsView = records.Load{Number: p.recordsView.Number + 1, Records: p.awaited.records}
	}
	// If the user has opened something else, that is the dataset now.
	if len(datasets) > 0 && (p.selected != "" || len(p.awaited.missing(p.opened))+len(p.awaited.urls) == 0) {
		p.awaited.dataset = ""
	}
}

func (p *Page) loadCode(code saved.Pipeline) {
	p.load = pipeline.Load{Number: p.load.Number + 1, Pipeline: code}
	p.arriving, p.codeOnly = nil, !code.Starter
}

// requests draws the bars that ask the user for files or for a decision. No URL is fetched before the user agrees.
func (p *Page) requests() app.UI {
	var bars []app.UI
	for _, transfer := range p.transfers {
		bars = append(bars, transfer.bar())
	}
	if p.replacing != "" {
		bars = append(bars, p.replacingBar())
	}
	if p.coming != nil {
		bars = append(bars, p.lessonRequest())
	}
	if p.offered != "" {
		bars = append(bars, p.scriptOffer())
	}
	if len(p.opened.justSetAside) > 0 {
		bars = append(bars, p.setAsideOffer())
	}
	if urls := p.awaited.urls; len(urls) > 0 {
		bars = append(bars, request("This work reads files from the web. Opening them tells these servers that you are here:", byHost(urls),
			app.Button().Class("primary").Disabled(p.awaited.opening).Text("Open them").OnClick(p.openAwaited, "open"),
			dismissButton("Go without", func() { p.awaited.urls = nil })))
	}
	if files := p.awaited.missing(p.opened); len(files) > 0 {
		files = firstFew(byTopFolder(files))
		picker, label := "pick-files", "Choose files"
		if strings.Contains(files[0], "/") {
			picker, label = "pick-folder", "Choose the folder"
		}
		text := "A browser does not keep files. Drop these again:"
		if strings.HasPrefix(p.keeper.fragment, archiveAddress) {
			text = "A browser does not keep files. Drop the workspace file again, and your changes will stay. It is needed for"
			picker, label = "pick-files", "Choose the file"
		}
		bars = append(bars, request(text, files,
			app.Button().DataSet("pick", picker).Text(label), dismissButton("Forget them", func() { p.awaited.files = nil })))
	}
	return app.Div().Class("requests").Role("status").Body(bars...)
}

// setAsideOffer says where the files have gone whose names others have taken.
func (p *Page) setAsideOffer() app.UI {
	closeThem := func() {
		p.opened.closeFiles(p.opened.justSetAside)
		p.opened.justSetAside = nil
		p.open()
	}
	return request("A different file of the same name was open. Scripts now read the new one, and the earlier one is open as", firstFew(p.opened.justSetAside),
		dismissButton("Close the earlier", closeThem), dismissButton("Keep both", func() { p.opened.justSetAside = nil }))
}

func dismissButton(label string, press func()) app.UI {
	return app.Button().Text(label).OnClick(func(app.Context, app.Event) { press() }, label)
}

func firstFew(names []string) []string {
	more := len(names) - namedFiles
	if more <= 0 {
		return names
	}
	return append(slices.Clone(names[:namedFiles]), "and "+humanize.Grouped(int64(more))+" more")
}

// byTopFolder names the dropped folders in place of their files, where those are too many to list.
func byTopFolder(paths []string) (names []string) {
	if len(paths) <= namedFiles {
		return paths
	}
	seen := map[string]bool{}
	for _, path := range paths {
		name := strings.SplitAfterN(path, "/", 2)[0]
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// byHost names every server, however many files there are on it.
func byHost(urls []string) (lines []string) {
	counts := map[string]int{}
	hostOf := func(url string) string { return strings.Join(strings.SplitN(url+"///", "/", 4)[:3], "/") }
	for _, url := range urls {
		counts[hostOf(url)]++
	}
	for _, url := range urls {
		if count := counts[hostOf(url)]; count > namedFiles {
			lines = append(lines, url+" and "+humanize.Grouped(int64(count-1))+" more there")
			counts[hostOf(url)] = 0
		} else if count > 0 {
			lines = append(lines, url)
		}
	}
	return lines
}

func request(text string, names []string, buttons ...app.UI) app.UI {
	items := []app.UI{app.Text(text)}
	for _, name := range names {
		items = append(items, app.Text(" "), app.Code().Text(name))
	}
	return app.Div().Class("request").Body(append([]app.UI{app.P().Class("grow").Body(items...)}, buttons...)...)
}

func (p *Page) openAwaited(app.Context, app.Event) {
	p.awaited.opening = true
	remote.Open(p.ui, strings.Join(p.awaited.urls, "\n"), func(err error) {
		p.awaited.opening = false
		if err != nil {
			p.notices = []string{err.Error()}
		} else {
			p.awaited.urls = nil
		}
	})
}
