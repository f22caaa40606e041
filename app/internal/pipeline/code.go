package pipeline

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// code is the left half: the editor above its findings.
func (p *Pane) code() app.UI {
	var offer app.UI
	if p.DatasetName != "" && p.starterFor == p.Dataset && p.starter != "" && p.editor.text() != p.starter {
		offer = app.Button().Class("offer").Title("Replaces the editor's text. Undo brings yours back.").
			Text("Load code for " + p.DatasetName).OnClick(func(app.Context, app.Event) { p.useStarter() })
	}
	return app.Section().Class("code").Aria("label", "Code").Body(
		app.Div().Class("toolbar").Body(
			app.Button().Title("Ctrl+Enter").Text("Run").OnClick(func(app.Context, app.Event) { p.run() }),
			app.Button().Disabled(!p.running.Busy() && !p.fetching.Busy() && !p.onward.slot.Busy() && !p.fixes.slot.Busy() && !p.check.slot.Busy() && !p.failures.slot.Busy()).Text("Stop").OnClick(p.stop),
			app.Button().Title("Run with other random draws").Text("Re-roll").OnClick(p.reroll),
			app.Span().Class("verdict grow").Role("status").Text(p.verdict()),
			p.progressBar(),
			offer,
		),
		p.fileBar(),
		p.editorTools(),
		app.Elem("code-editor"),
		p.commandBar(),
		p.findingsSplitter(),
		p.messages(),
	)
}

func (p *Pane) stop(app.Context, app.Event) {
	p.running.Stop()
	p.fetching.Stop()
	p.onward.slot.Stop()
	p.fixes.slot.Stop()
	p.failures.slot.Stop()
	if p.check.slot.Busy() {
		p.check.slot.Cancel() // a turn that ends in time must not start the next
		p.seekFix()
	}
}

func (p *Pane) reroll(app.Context, app.Event) {
	p.seed++
	p.run()
}

func (p *Pane) messages() app.UI {
	var items []app.UI
	for _, problem := range []string{p.unopened, p.problem} {
		if problem != "" {
			items = append(items, app.P().Class("problem").Text(problem))
		}
	}
	items = append(items, p.assumed())
	for _, finding := range p.findings() {
		items = append(items, p.finding(finding), p.fixes.offerFor(finding, p.applyFix))
	}
	items = append(items, p.goOn())
	if p.report != nil {
		items = append(items, notRun(len(p.report.NotRun)))
	}
	items = append(items, p.coverage())
	return app.Div().Class("messages").Role("region").Aria("label", "Findings").TabIndex(0).Body(items...)
}

func notRun(count int) app.UI {
	if count == 0 {
		return nil
	}
	return app.P().Class("not-run").Text("Not run, and greyed: " + humanize.Counted(int64(count), "piece") + " of model, training or notebook code.")
}

func (p *Pane) finding(f model.Finding) app.UI {
	title := map[string]string{
		model.SeverityError: "Error", model.SeverityWarning: "Warning", model.SeverityUnchecked: "Not checked",
	}[f.Severity]
	if f.Exception != "" {
		title = f.Exception
	}
	var place app.UI
	if f.Line > 0 {
		file := f.File
		if file == "" && p.project.shown != "" { // A bare line would be taken for one of the tab on screen.
			file = cmp.Or(p.project.script.path, "the script")
		}
		place = app.Button().Class("link").Text(cmp.Or(f.CellLine, lineName(file, f.Line))).
			OnClick(func(app.Context, app.Event) { p.showInCode(f.Range) }, f.Range)
	}
	message := withCode(f.Message)
	if f.Exception != "" { // It reads as Python prints it, and may quote data.
		message = []app.UI{app.Text(f.Message)}
	}
	body := []app.UI{
		app.Div().Class("finding-head").Body(app.Strong().Text(title), place, ruleLink(f.Rule)),
		app.P().Class("message").Body(message...),
	}
	if f.Origin != "" {
		body = append(body, app.P().Class("origin").Text("On "+f.Origin))
	}
	if f.Why != "" {
		body = append(body, app.P().Class("why").Body(withCode(f.Why)...))
	}
	for _, call := range f.Calls {
		body = append(body, app.P().Class("call").Text(call))
	}
	return app.Div().Class("finding", f.Severity).Body(append(body, p.failureList(f))...)
}

// ruleLink opens a rule's examples in another tab, since leaving this one would close the user's files.
func ruleLink(rule string) app.UI {
	return app.A().Class("rule").Href("rules.html#" + rule).Target("_blank").Title("See a wrong and a right example").Text(rule)
}
