// Package viewer draws values, for records and pipelines alike.
//
//   - value.go: a value of any kind; reading.go: the form that changes how one is read.
//   - tensor.go: a tensor with its statistics; controls.go: what redraws it; fields.go: their inputs.
//   - episode.go: steps, with a scrubber; player.go: a sound, with a playhead.
//   - plots.go: panels with axes; overlay.go: boxes and numbers on those; readout.go: the value under the pointer.
//   - gestures.go: the pointer and the keys on a plot; zoom.go: the part that they bring into view.
//   - figure.go: the script's own figures, and their readout; sheet.go: pandas tables.
//   - large.go: the dialog in which a plot opens large; choices.go: the options that outlast a plot.
//   - canvas.go: pixels and paths, which thumbnails use too.
package viewer

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Values draws each value under its name.
func Values(engine *client.Client, values []*model.Value) app.UI {
	return &valuesView{Engine: engine, Values: values}
}

// ValuesAt is Values for a pane that keeps how its plots are drawn.
func ValuesAt(place Place, engine *client.Client, values []*model.Value) app.UI {
	return &valuesView{Engine: engine, Values: values, Place: place}
}

// valuesView shows the values of one record or element. They are redrawn together, because changing how one is read,
// such as a mask, can change the others.
type valuesView struct {
	app.Compo
	Engine *client.Client
	Values []*model.Value
	Place  Place

	own     Choices        // for want of a Place
	reread  []*model.Value // in place of Values
	problem string
	request client.Slot
	ui      app.Context
}

func (v *valuesView) OnMount(ctx app.Context) { v.ui = ctx }

func (v *valuesView) OnUpdate(app.Context) {
	v.request.Cancel()
	v.reread, v.problem = nil, ""
}

func (v *valuesView) OnDismount() { v.request.Cancel() }

func (v *valuesView) readAs(id int, reading model.Reading) {
	client.Call(v.Engine, v.ui, &v.request, protocol.Reread, protocol.RereadRequest{ID: id, Reading: reading}, func(reply *model.Values, err error) {
		v.problem = ""
		if err != nil {
			v.problem = err.Error()
			return
		}
		v.reread = reply.Values
		v.ui.NewAction(Reread)
	})
}

// Reread is the action that follows when the user has changed how a value is read.
const Reread = "viewer/reread"

func (v *valuesView) Render() app.UI {
	values := v.Values
	if v.reread != nil {
		values = v.reread
	}
	return app.Div().Class("values").Body(append(v.sections(v.place(), values), problem(v.problem))...)
}

func problem(text string) app.UI {
	if text == "" {
		return nil
	}
	return app.P().Class("problem").Text(text)
}

func (v *valuesView) place() Place {
	if v.Place.choices == nil {
		return v.own.At("")
	}
	return v.Place
}

func (v *valuesView) sections(place Place, values []*model.Value) []app.UI {
	sections := make([]app.UI, len(values))
	for i, value := range values {
		sections[i] = v.section(place.within(i), value)
	}
	return sections
}

func (v *valuesView) section(place Place, value *model.Value) app.UI {
	kind := ""
	if value.Tensor != nil {
		kind = value.Tensor.Type()
	}
	heading := []app.UI{app.Span().Class("name").Text(value.Name), app.Span().Class("type").Text(kind), app.Span().Class("summary").Text(value.Summary)}
	if value.Form != nil {
		heading = append(heading, &readingForm{Owner: v, Name: value.Name, Form: value.Form})
	}
	var content app.UI
	brief := false
	switch t := value.Tensor; {
	case value.Episode != nil:
		content = app.Div().Class("episode-room").Body(&episodeView{Owner: v, Episode: value.Episode, Place: place})
	case value.Parts != nil:
		content = ValuesAt(place, v.Engine, value.Parts)
	case t != nil && t.Table != nil && t.Table.Rank == 0 && t.Parts < 2:
		content, brief = table(t.Table), true
	case t != nil && t.Views != nil:
		content = &tensorView{Engine: v.Engine, Tensor: t, Name: value.Name, Place: place}
	case value.Sound != nil:
		request := protocol.RedrawRequest{ID: value.Sound.ID, Step: value.Sound.Step}
		content = app.Div().Class("tensor").Body(
			&player{Engine: v.Engine, Request: request, InView: model.Timeline{To: value.Sound.Seconds}},
			app.P().Class("note").Text(value.Text),
		)
	case value.Sheet != nil:
		content = sheet(value.Sheet)
	case value.Tree != nil:
		content = app.Div().Class("tree").Body(tree(value.Tree, 0)...)
	case value.Hex != "":
		content = app.Pre().Class("hex").TabIndex(0).Text(value.Hex)
	case len(value.Text) <= briefText:
		content = app.Div().Class("text").Text(value.Text)
		brief = true
	default:
		content = app.Div().Class("text long").TabIndex(0).Text(value.Text)
	}
	return app.Div().Class("value", dom.When(brief, "brief")).DataSet("name", value.Name).
		Body(app.Div().Class("value-head").Body(heading...), problem(value.Problem), content)
}

const (
	briefText = 48 // bytes that fit beside their name
	openDepth = 2  // levels of a protobuf tree that start unfolded
)

func tree(nodes []model.Node, depth int) []app.UI {
	items := make([]app.UI, len(nodes))
	for i, node := range nodes {
		line := []app.UI{app.Span().Class("field").Text(node.Label), app.Text(" " + node.Text)}
		if node.Children == nil {
			items[i] = app.Div().Body(line...)
			continue
		}
		items[i] = app.Details().Open(depth < openDepth).Body(
			app.Summary().Body(line...),
			app.Div().Body(tree(node.Children, depth+1)...),
		)
	}
	return items
}

func table(t *model.Table) app.UI {
	if len(t.Rows) == 0 {
		return app.Div().Class("numbers muted").Text("empty")
	}
	if t.Rank < 2 {
		items := make([]app.UI, len(t.Rows[0]))
		for i, text := range t.Rows[0] {
			items[i] = app.Span().Title("index %d", t.Across.First+t.Left+i).Text(text)
		}
		return app.Div().Class("numbers", dom.When(t.Rank == 1, "list")).Body(items...)
	}
	head := []app.UI{app.Td()}
	for x := range t.Rows[0] {
		head = append(head, app.Th().Scope("col").Text(t.Across.First+t.Left+x))
	}
	rows := []app.UI{app.Tr().Body(head...)}
	for y, row := range t.Rows {
		cells := []app.UI{app.Th().Scope("row").Text(t.Down.First + t.Top + y)}
		for _, text := range row {
			cells = append(cells, app.Td().Text(text))
		}
		rows = append(rows, app.Tr().Body(cells...))
	}
	return app.Div().Class("numbers matrix").TabIndex(0).Body(app.Table().Body(app.TBody().Body(rows...)))
}
