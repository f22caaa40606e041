package viewer

import (
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/client"
	"github.com/tensorloupe/tensorloupe/app/dom"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// tensorView is a tensor's plot, with its statistics and the controls that redraw it.
type tensorView struct {
	app.Compo
	Engine *client.Client
	Tensor *protocol.Tensor

	shown   *protocol.Tensor  // Tensor, drawn with the user's options
	options *protocol.Options // the user's; they outlast a step to the next element
	chosen  string            // the kind of tensor that they were chosen for
	problem string
	redraw  client.Slot
	ui      app.Context
}

func (v *tensorView) kind() string {
	return fmt.Sprint(v.Tensor.DType, len(v.Tensor.Shape), v.Tensor.Options.View)
}

func (v *tensorView) customised() bool { return v.options != nil && v.chosen == v.kind() }

func (v *tensorView) OnMount(ctx app.Context) { v.ui = ctx }

func (v *tensorView) OnUpdate(app.Context) {
	if v.problem = ""; v.customised() {
		v.request(*v.options)
		return
	}
	v.redraw.Cancel()
	v.shown, v.options = nil, nil
}

func (v *tensorView) OnDismount() { v.redraw.Cancel() }

func (v *tensorView) current() *protocol.Tensor {
	if v.customised() && v.shown != nil {
		return v.shown
	}
	return v.Tensor
}

func (v *tensorView) request(options protocol.Options) {
	v.options, v.chosen = &options, v.kind()
	request := protocol.RedrawRequest{ID: v.Tensor.ID, Options: options}
	client.Call(v.Engine, v.ui, &v.redraw, protocol.Redraw, request, func(t *protocol.Tensor, err error) {
		v.shown, v.problem = t, ""
		if err != nil {
			v.shown, v.problem = nil, err.Error()
		}
	})
}

func (v *tensorView) change(edit func(*protocol.Options)) {
	options := v.current().Options
	options.Index = slices.Clone(options.Index)
	edit(&options)
	v.request(options)
}

func (v *tensorView) Render() app.UI {
	t := v.current()
	var main app.UI
	if t.Table != nil {
		main = table(t.Table)
	} else {
		main = &plots{Panels: t.Panels, ColorBar: t.ColorBar, Name: string(t.Options.View) + " of " + t.Type()}
	}
	remarks := notes(t.Notes)
	if v.problem != "" {
		remarks = append(remarks, app.P().Class("problem").Text(v.problem))
	}
	return app.Div().Class("tensor").Aria("busy", v.redraw.Busy()).Body(
		v.controls(t),
		app.Div().Class("tensor-body").Body(
			app.Div().Class("tensor-main").Body(main, app.Div().Body(remarks...)),
			statistics(t),
		),
	)
}

func notes(all []protocol.Note) (lines []app.UI) {
	for _, note := range all {
		lines = append(lines, app.P().Class("note", dom.When(note.Caution, "caution")).Text(note.Text))
	}
	return lines
}

func (v *tensorView) controls(t *protocol.Tensor) app.UI {
	if len(t.Views) < 2 && len(t.Slices) == 0 {
		return nil
	}
	toggle := func(label string, on bool, edit func(*protocol.Options)) app.UI {
		return dom.Toggle(label, on, func() { v.change(edit) })
	}
	var views []app.UI
	for _, view := range t.Views {
		views = append(views, toggle(string(view), view == t.Options.View, func(o *protocol.Options) {
			*o = protocol.Options{View: view, Grid: true, Decibels: view == protocol.ViewSpectrogram}
			if view == v.Tensor.Options.View {
				*o = v.Tensor.Options
			}
		}))
	}
	controls := []app.UI{app.Span().Class("segments").Role("group").Aria("label", "View").Body(views...)}
	if t.ColorBar != nil {
		controls = append(controls, app.Span().Class("segments").Role("group").Aria("label", "Colour scale").Body(
			toggle("linear", !t.Options.Decibels, func(o *protocol.Options) { o.Decibels = false }),
			toggle("dB", t.Options.Decibels, func(o *protocol.Options) { o.Decibels = true }),
		))
	}
	if t.Options.View == protocol.ViewHeatMap {
		controls = append(controls, toggle("turn", t.Options.Transpose, func(o *protocol.Options) { o.Transpose = !o.Transpose }))
	}
	canGrid := len(t.Slices) > 0 && t.Options.View.HasGrid()
	if canGrid {
		controls = append(controls, toggle("grid", t.Options.Grid, func(o *protocol.Options) { o.Grid = !o.Grid }))
	}
	for i, slice := range t.Slices {
		if i == 0 && canGrid && t.Options.Grid {
			continue
		}
		name := fmt.Sprint("axis ", slice.Dim)
		move := func(to int64) { v.change(func(o *protocol.Options) { o.Index[i] = int(to) }) }
		controls = append(controls, app.Span().Class("slice").Body(
			app.Text(name), dom.Stepper(name+" slice", int64(t.Options.Index[i]), int64(slice.Size-1), move, i),
		))
	}
	return app.Div().Class("controls").Body(controls...)
}

func statistics(t *protocol.Tensor) app.UI {
	if t.Stats == nil {
		return nil
	}
	item := func(name, value string, alarming bool) app.UI {
		return app.Div().Class(dom.When(alarming, "alarming")).Body(app.Dt().Text(name), app.Dd().DataSet("stat", name).Text(value))
	}
	s := t.Stats
	items := []app.UI{
		item("min", s.Min, false), item("max", s.Max, false), item("mean", s.Mean, false),
		item("NaN", protocol.Grouped(int64(s.NaN)), s.NaN > 0),
	}
	if s.Inf > 0 {
		items = append(items, item("inf", protocol.Grouped(int64(s.Inf)), true))
	}
	var histogram app.UI
	if t.Histogram != nil {
		histogram = &plots{Panels: []*protocol.Panel{t.Histogram}, Name: "histogram of " + t.Type()}
	}
	return app.Div().Class("tensor-side").Body(app.Dl().Class("stats").Body(items...), histogram)
}
