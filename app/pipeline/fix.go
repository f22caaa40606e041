package pipeline

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/client"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// seekFix looks for repairs in the background, once for each set of errors in a run.
func (p *Pane) seekFix() {
	errors := len(slices.DeleteFunc(slices.Clone(p.findings()), func(f protocol.Finding) bool {
		return f.Severity != protocol.SeverityError || f.Rule == "syntax-error"
	}))
	if errors == p.soughtFor || p.editor.text() != p.ran {
		return
	}
	p.soughtFor = errors
	request := protocol.FixRequest{RunRequest: p.runRequest(), Index: p.previewed.Index}
	client.Call(p.Engine, p.ui, &p.fixing, protocol.Fix, request, func(reply *protocol.FixReply, err error) {
		if p.fix = reply; err != nil {
			p.fix = &protocol.FixReply{Reasons: []string{err.Error()}}
		}
	})
}

// dropFix forgets a fix that was for other code.
func (p *Pane) dropFix() {
	p.fixing.Cancel()
	p.fix, p.soughtFor = nil, 0
}

func (p *Pane) applyFix(app.Context, app.Event) {
	if p.fix != nil && p.editor.text() == p.ran {
		p.editor.setText(p.fix.Source)
		p.editor.focus() // where Ctrl+Z takes it back
		p.run()
	}
}

func (p *Pane) fixOffer() app.UI {
	if p.fixing.Busy() {
		return app.Div().Class("fix").Body(app.P().Class("muted").Text("Looking for a fix…"))
	}
	if p.fix == nil || p.fix.Diff == nil && p.fix.Reasons == nil {
		return nil
	}
	var body []app.UI
	if p.fix.Diff != nil {
		body = append(body, app.Button().Title("Undo takes it back").Text("Apply the fix").OnClick(p.applyFix))
		for _, repair := range p.fix.Repairs {
			body = append(body, app.P().Body(app.Strong().Text(repair.Title+". "), app.Span().Class("muted").Text(repair.Note)))
		}
		body = append(body, diff(p.fix.Diff))
	}
	for _, reason := range p.fix.Reasons {
		body = append(body, app.P().Class("muted").Text("Not fixed: "+reason+"."))
	}
	return app.Div().Class("fix").Body(body...)
}

func diff(lines []string) app.UI {
	rows := make([]app.UI, len(lines))
	for i, line := range lines {
		kind := "kept"
		if strings.HasPrefix(line, "+") {
			kind = "added"
		} else if strings.HasPrefix(line, "-") {
			kind = "removed"
		}
		rows[i] = app.Div().Class(kind).Text(line)
	}
	return app.Pre().Class("diff").TabIndex(0).Body(rows...)
}
