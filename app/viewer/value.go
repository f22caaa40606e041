// Package viewer draws values, for records and pipelines alike.
//
//   - value.go: a value of any kind; tensor.go: a tensor with its controls and statistics.
//   - plots.go: panels with axes; readout.go: the value under the pointer.
//   - figure.go: the script's own figures, and their readout.
//   - canvas.go: pixels and paths, which thumbnails use too.
package viewer

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/client"
	"github.com/tensorloupe/tensorloupe/app/dom"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// Values draws each value under its name.
func Values(engine *client.Client, values []*protocol.Value) app.UI {
	sections := make([]app.UI, len(values))
	for i, v := range values {
		sections[i] = value(engine, v)
	}
	return app.Div().Class("values").Body(sections...)
}

func value(engine *client.Client, v *protocol.Value) app.UI {
	heading := []app.UI{app.Span().Class("name").Text(v.Name)}
	if v.Tensor != nil {
		heading = append(heading, app.Span().Class("type").Text(v.Tensor.Type()))
	}
	heading = append(heading, app.Span().Class("summary").Text(v.Summary))

	body := []app.UI{app.Div().Class("value-head").Body(heading...)}
	if v.Problem != "" {
		body = append(body, app.P().Class("problem").Text(v.Problem))
	}
	brief := false
	switch {
	case v.Parts != nil:
		body = append(body, Values(engine, v.Parts))
	case v.Tensor != nil && v.Tensor.Table != nil && v.Tensor.Table.Rank == 0:
		body, brief = append(body, table(v.Tensor.Table)), true
	case v.Tensor != nil && v.Tensor.Views != nil:
		body = append(body, &tensorView{Engine: engine, Tensor: v.Tensor})
	case v.Tree != nil:
		body = append(body, app.Div().Class("tree").Body(tree(v.Tree, 0)...))
	case v.Hex != "":
		body = append(body, app.Pre().Class("hex").TabIndex(0).Text(v.Hex))
	case len(v.Text) <= briefText:
		body, brief = append(body, app.Div().Class("text").Text(v.Text)), true
	default:
		body = append(body, app.Div().Class("text long").TabIndex(0).Text(v.Text))
	}
	return app.Div().Class("value", dom.When(brief, "brief")).DataSet("name", v.Name).Body(body...)
}

const (
	briefText = 48 // bytes that fit beside their name
	openDepth = 2  // levels of a protobuf tree that start unfolded
)

func tree(nodes []protocol.Node, depth int) []app.UI {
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

func table(t *protocol.Table) app.UI {
	if len(t.Rows) == 0 {
		return app.Div().Class("numbers muted").Text("empty")
	}
	if t.Rank < 2 {
		items := make([]app.UI, len(t.Rows[0]))
		for i, text := range t.Rows[0] {
			items[i] = app.Span().Title("index %d", i).Text(text)
		}
		return app.Div().Class("numbers", dom.When(t.Rank == 1, "list")).Body(items...)
	}
	head := []app.UI{app.Td()}
	for x := range t.Rows[0] {
		head = append(head, app.Th().Scope("col").Text(x))
	}
	rows := []app.UI{app.Tr().Body(head...)}
	for y, row := range t.Rows {
		cells := []app.UI{app.Th().Scope("row").Text(y)}
		for _, text := range row {
			cells = append(cells, app.Td().Text(text))
		}
		rows = append(rows, app.Tr().Body(cells...))
	}
	return app.Div().Class("numbers matrix").TabIndex(0).Body(app.Table().Body(app.TBody().Body(rows...)))
}
