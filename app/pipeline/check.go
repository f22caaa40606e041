package pipeline

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/client"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// checkAll computes every element of the chosen step, a turn at a time.
func (p *Pane) checkAll(app.Context, app.Event) {
	wanted := p.wanted()
	p.checked = &protocol.CheckReply{}
	p.continueCheck(protocol.CheckRequest{Run: wanted.Run, Pipeline: wanted.Pipeline, Step: wanted.Step, Start: true})
}

func (p *Pane) continueCheck(request protocol.CheckRequest) {
	client.Call(p.Engine, p.ui, &p.checking, protocol.Check, request, func(reply *protocol.CheckReply, err error) {
		if p.failed(err) {
			return
		}
		p.checked, p.report.Report = reply, reply.Report
		p.markFindings()
		if request.Start = false; !reply.Done {
			p.continueCheck(request)
		}
	})
}

func (p *Pane) checkButton() app.UI {
	return app.Button().Title("Compute every element of this step, and count the failures").Text("Check all").
		Disabled(p.good != p.report || p.checking.Busy()).OnClick(p.checkAll)
}

func (p *Pane) checkProgress() app.UI {
	if p.checked == nil {
		return nil
	}
	text := "Checked " + protocol.Counted(p.checked.Checked, "element")
	switch {
	case p.checking.Busy():
		text += " so far…"
	case p.checked.Done:
		text += "."
	default:
		text += ", and stopped."
	}
	return app.P().Class("banner checked").Text(text)
}
