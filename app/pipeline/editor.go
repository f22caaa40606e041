package pipeline

import (
	"encoding/json"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// editor is the <code-editor> element of web/js/editor.js. It alone holds the user's code.
type editor struct{ element app.Value }

func (e editor) text() string { return e.element.Get("text").String() }

func (e editor) setText(text string) { e.element.Set("text", text) }

func (e editor) showReport(report protocol.Report) {
	if encoded, err := json.Marshal(protocol.Report{Findings: report.Findings, NotRun: report.NotRun}); err == nil {
		e.element.Call("showReport", string(encoded))
	}
}

func (e editor) markStep(line int) { e.element.Call("markStep", line) }

func (e editor) goTo(offset int) { e.element.Call("goTo", offset) }
