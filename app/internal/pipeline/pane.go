// Package pipeline is the Pipeline tab: the editor, its findings, and the preview of one element.
//
//   - pane.go: what happens when, from an edit to a preview.
//   - choice.go: which step and element are shown; editor.go: the bridge to CodeMirror.
//   - lines.go: the value of each line, and the one that is shown in full; pick.go: which that is.
//   - pin.go: a pinned result; compare.go: several draws, and the traced graph.
//   - progress.go: how far a long run has come, and letting it go on past a limit.
//   - check.go: going through every element; failures.go: the records that it failed on.
//   - fix.go: the repair that is offered for each error.
//   - sources.go: what the script reads that is not here, and the files that replace it; standins.go: the data that is made up for it.
//   - assumed.go: what was assumed in order to run the script; called.go: the call that was made for the user.
//   - onward.go: the steps and datasets that are not shown; verdict.go: what all that amounts to.
//   - project.go: the files that the editor holds; opening.go: reading them; tabs.go: their tabs, and the command line.
//   - tools.go: the bar above the editor; outline.go, insert.go: its menus; assist.go: what the editor asks the engine, and where it opens.
//   - desk.go: the state that the page saves and restores.
//   - layout.go: the two halves, and what is on screen.
//   - code.go: the left half; results.go: the tabs of the right half; preview.go: the element; shown.go: figures and printed text.
package pipeline

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// typingPause is how long the keys must rest before the script runs again.
const typingPause = 200 * time.Millisecond

// Pane is the Pipeline tab.
type Pane struct {
	app.Compo
	Engine      *client.Client
	Dataset     string // the ID of the dataset that starter code is for
	DatasetName string
	Datasets    []model.Dataset
	Code        []string // the open scripts and settings, as in protocol.Catalog
	Wish        Wish
	Revision    int  // changes when the engine's files do
	Visible     bool // nothing runs while it is not
	Held        bool // nor while the learner is to predict what it does
	Load        Load
	Desk        *Desk

	ui        app.Context
	editor    editor
	field     app.Value // of the arguments
	project   project
	listeners dom.Listeners

	loaded     int    // the last Load
	starterFor string // the dataset
	starter    string
	generated  string // the starter that was last put into the editor
	ran        string // the version of the last run
	ranAt      int    // and its Revision
	keystrokes int
	waiting    bool // for the keys to rest
	halted     bool // the script ended a worker, so only the user may run it again
	seed       uint64

	unopened string // why the last file could not be opened
	offers   []offer
	offersAt int               // their Revision
	bound    map[string]offer  // by source
	stated   map[string]string // what the user says of each stand-in, by name

	report  *model.Run // of the latest run
	good    *model.Run // of the latest run that made a dataset
	plotted *model.Run // of the run whose figures are shown
	choice  choice
	picked  pick
	// These are the texts behind good and preview, by the editor's names for them.
	goodSource, previewSource map[string]string
	covered                   string // the last word on what was checked
	preview                   *model.Preview
	previewed                 protocol.PreviewRequest
	problem                   string
	starting                  client.Slot
	opening                   client.Slot
	running                   client.Slot
	fetching                  client.Slot
	onward                    onward

	progress progress
	layout   layout
	pin      pin
	outputs  outputs
	compare  comparison
	fixes    fixes
	check    check
	failures failures
	tools    tools
}

// OnMount implements app.Mounter.
func (p *Pane) OnMount(ctx app.Context) {
	p.ui, p.editor = ctx, editor{p.JSValue().Call("querySelector", "code-editor")}
	p.Desk.pane = p
	p.project.closed = map[string]bool{}
	p.field = p.JSValue().Call("querySelector", ".arguments input")
	p.listeners.On(p.field, "input", func(app.Value) { ctx.Dispatch(p.onEdit) })
	p.listeners.On(p.editor.element, "edit", func(app.Value) { ctx.Dispatch(p.onEdit) })
	p.listeners.On(p.editor.element, "run", func(app.Value) { ctx.Dispatch(func(app.Context) { p.run() }) })
	for event, act := range map[string]func(int){"pick": p.pickLine, "step": p.stepLine, "element": p.stepElement} {
		p.listeners.On(p.editor.element, event, func(e app.Value) {
			detail := e.Get("detail").Int()
			ctx.Dispatch(func(app.Context) { act(detail) })
		})
	}
	p.watchLayout()
	p.mountTools(ctx)
	p.OnUpdate(ctx)
}

// OnDismount implements app.Dismounter.
func (p *Pane) OnDismount() { p.listeners.Release() }

// OnUpdate implements app.Updater.
func (p *Pane) OnUpdate(app.Context) {
	if p.offersAt != p.Revision {
		p.offers = offersAmong(p.Datasets)
		p.offersAt = p.Revision
	}
	if p.loaded != p.Load.Number {
		p.load()
		p.editor.rewind()
		p.failures.drop()
	}
	switch {
	case !p.Visible, p.Held, p.opening.Busy(), p.project.reading.Busy():
	case p.project.wished != p.Wish.Serial:
		p.grantWish()
	case p.project.readAt != p.Revision:
		p.reread()
	case p.starterFor != p.Dataset:
		p.fetchStarter()
	case p.ranAt != p.Revision && !p.halted && !p.starting.Busy():
		p.run()
	}
}

// edited reports whether the editor holds anything of the user's.
func (p *Pane) edited() bool {
	text := p.editor.text()
	return text != p.generated && strings.TrimSpace(text) != ""
}

func (p *Pane) fetchStarter() {
	p.starterFor, p.starter = p.Dataset, ""
	request := protocol.StarterRequest{Dataset: p.Dataset}
	client.Call(p.Engine, p.ui, &p.starting, protocol.Starter, request, func(code *protocol.StarterCode, err error) {
		p.starter = code.Source
		switch {
		case err != nil:
			p.problem = "No code could be written for this dataset: " + err.Error()
		case p.edited():
			p.followSelection()
		default:
			p.useStarter()
		}
	})
}

func (p *Pane) useStarter() {
	p.leaveScript()
	p.editor.setText(p.starter)
	p.starter = p.editor.text() // with the editor's line ends
	if p.generated != p.starter {
		p.generated, p.choice = p.starter, choice{}
	}
	p.run()
}

func (p *Pane) onEdit(ctx app.Context) {
	p.keystrokes++
	if p.edited() {
		p.unopened = ""
	}
	keystrokes := p.keystrokes
	p.waiting = !p.isCurrent()
	if p.waiting {
		p.fixes.drop()
	} else if !p.busy() {
		p.seekFix() // the edit was taken back before it ran
		p.arrive()
	}
	ctx.After(typingPause, func(app.Context) {
		if p.waiting && keystrokes == p.keystrokes {
			p.run()
		}
	})
}

func (p *Pane) runRequest() protocol.RunRequest {
	return protocol.RunRequest{
		Source: p.editor.text(), Path: p.project.script.path, Arguments: p.arguments(), Edited: p.edits(),
		Dataset: p.Dataset, Seed: p.seed, Bindings: p.bindings(), StandIns: maps.Clone(p.stated),
	}
}

func (p *Pane) run() {
	p.fixes.drop()
	p.check.drop()
	p.failures.drop()
	p.onward.done = 0 // a new engine numbers its runs from the start
	if p.restorePin() {
		return
	}
	request := p.runRequest()
	request.OnScreen = [2]int{p.previewed.Run, p.pin.run}
	if p.good != nil {
		request.Shown = p.good.Run
	}
	texts := p.texts()
	p.ran = p.version()
	request.Unlimited = p.progress.unlimited == p.ran
	p.progress.Progress = model.Progress{}
	p.watchProgress()
	p.ranAt = p.Revision
	p.waiting = false
	p.halted = false
	p.fetching.Cancel()
	p.onward.slot.Cancel()
	client.Call(p.Engine, p.ui, &p.running, protocol.Run, request, func(reply *model.Run, err error) {
		if p.failed(err) {
			return
		}
		if p.isHalfTyped(reply, texts[""]) {
			reply.Run = 0
		}
		p.report = reply
		if reply.Run != 0 {
			p.good, p.goodSource = reply, texts
			p.noteRun(request, reply)
			p.picked.follow(texts[p.picked.File])
			p.choice.follow(reply)
		}
		// A half-typed line must not take the figures away.
		if reply.HasOutput() || !hasError(reply.Findings) {
			p.plotted = reply
		}
		if reply.Run != 0 || p.good != nil && p.previewed != p.wanted() {
			p.fetchPreview()
		} else {
			p.seekFix()
		}
		p.markFindings() // while the engine is at work
		p.arrive()
		p.refreshTransforms()
	})
}

func (p *Pane) wanted() protocol.PreviewRequest {
	request := protocol.PreviewRequest{Run: p.good.Run, Picked: p.picked.Statement}
	request.Pipeline, request.Step, request.Index = p.choice.resolve(p.good)
	request.Draws = p.compare.draws && drawsUpTo(p.good.Pipelines[request.Pipeline].Steps[:request.Step+1])
	return request
}

func (p *Pane) fetchPreview() {
	if p.good == nil { // the controls of a run outlast it by a frame
		return
	}
	request := p.wanted()
	sent, source := request, p.goodSource
	var before []*model.Element
	if p.preview != nil {
		before = p.preview.Before
	}
	for i, element := range before {
		sent.Has[i] = element.Serial
	}
	p.onward.slot.Cancel()
	p.watchProgress()
	client.Call(p.Engine, p.ui, &p.fetching, protocol.Preview, sent, func(reply *model.Preview, err error) {
		for i, element := range reply.Before {
			if had := slices.Index(sent.Has[:], element.Serial); had >= 0 {
				reply.Before[i] = before[had]
			}
		}
		p.preview, p.previewed, p.previewSource = reply, request, source
		if p.failed(err) {
			p.preview = nil
		} else if request.Run == p.report.Run {
			p.report.Report = reply.Report
		}
		// The plots come first: a change to the editor makes it measure itself.
		report := p.report
		dom.AfterRender(p.ui, func() {
			if p.report == report && !p.running.Busy() { // other code may have come in the meantime
				p.markFindings()
				p.markLines()
				p.arrive()
			}
		})
		if err == nil {
			p.lookOnward()
		}
	})
	p.markStep()
}

func (p *Pane) chosenStep() model.Step {
	wanted := p.wanted()
	return p.good.Pipelines[wanted.Pipeline].Steps[wanted.Step]
}

func (p *Pane) markStep() {
	if p.good != nil && p.good == p.report && p.isCurrent() {
		step := p.chosenStep()
		p.editor.markStep(step.File, step.Line)
	}
}

// markAll marks the files again, for the sake of one that has just been opened.
func (p *Pane) markAll() {
	if p.report != nil && !p.running.Busy() && p.isCurrent() {
		p.editor.showReport(p.report.Report)
		p.markLines()
		p.markStep()
	}
}

// failed reports whether a request failed, and keeps the reason for the user.
func (p *Pane) failed(err error) bool {
	p.problem = ""
	switch {
	case errors.Is(err, client.ErrRestarted):
		p.halted = true
		p.problem = "The script was ended together with the engine. Edit it, or press Run, to try again. " +
			"If you did not stop it, it probably needed more than the 4 GB that a browser gives WebAssembly."
	case err != nil:
		p.problem = err.Error()
	}
	return err != nil
}

// findings returns those of the latest run.
func (p *Pane) findings() []model.Finding {
	if p.report == nil {
		return nil
	}
	return p.report.Findings
}

// markFindings leaves the editor alone if its text has changed since: the places would be wrong.
func (p *Pane) markFindings() {
	if p.isCurrent() {
		p.editor.showReport(p.report.Report)
		p.openReached()
	}
}

func (p *Pane) busy() bool {
	return p.opening.Busy() || p.project.reading.Busy() || p.starting.Busy() || p.running.Busy() || p.fetching.Busy() || p.onward.slot.Busy()
}

// Render implements app.Composer.
func (p *Pane) Render() app.UI {
	dom.BeginTask()
	return p.halves().Aria("busy", p.busy() || p.waiting)
}
