package pipeline

import (
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// progressPause is how long a script runs before its progress is shown, and the time between two updates.
const progressPause = 500 * time.Millisecond

// progress is what is known of a script that takes long.
type progress struct {
	model.Progress
	slot      client.Slot
	isWatched bool
	unlimited string // the version of the script that the user has let go on past the limits on steps
}

func (p *Pane) isComputing() bool {
	return p.running.Busy() || p.fetching.Busy() || p.onward.slot.Busy()
}

// watchProgress asks the engine how far it has come, for as long as it computes. It never withdraws
// that request, because the client ends a worker that is too busy to answer a withdrawal.
func (p *Pane) watchProgress() {
	if p.progress.isWatched {
		return
	}
	p.progress.isWatched = true
	p.ui.After(progressPause, func(app.Context) {
		if !p.isComputing() {
			p.progress.isWatched, p.progress.Progress = false, model.Progress{}
			return
		}
		client.Call(p.Engine, p.ui, &p.progress.slot, protocol.Progress, struct{}{}, func(reply *model.Progress, _ error) {
			p.progress.isWatched, p.progress.Progress = false, *reply
			p.watchProgress()
		})
	})
}

func (p *Pane) progressBar() app.UI {
	at := p.progress.Progress
	var parts []string
	if at.Line > 0 {
		parts = append(parts, lineName(at.File, at.Line))
	}
	bar := app.Progress().Aria("label", "Progress of the script")
	if at.Total > 0 {
		parts = append(parts, humanize.Grouped(int64(at.Done))+" of "+humanize.Grouped(int64(at.Total)))
		bar = bar.Max(at.Total).Attr("value", at.Done)
	}
	return app.Span().Class("running").Hidden(parts == nil || !p.isComputing()).Body(bar, app.Span().Text(strings.Join(parts, ", ")))
}

// goOn offers to run the script again with no limit on its steps.
func (p *Pane) goOn() app.UI {
	if p.report == nil || !p.report.RanOutOfSteps || p.running.Busy() {
		return nil
	}
	return app.P().Class("go-on").Body(
		app.Button().Title("It then runs until it ends, or you press Stop.").Text("Go on without the limit").
			OnClick(func(app.Context, app.Event) {
				p.progress.unlimited = p.version()
				p.run()
			}),
	)
}
