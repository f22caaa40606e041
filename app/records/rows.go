package records

import (
	"fmt"
	"slices"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/dom"
	"github.com/tensorloupe/tensorloupe/app/viewer"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

const cardFacts = 3

func (l *list) Render() app.UI {
	from, to := l.drawn()
	var items []app.UI
	for index := from; index < to; index++ {
		row, item := l.cache.row(index), app.Div().ID("record-%d", index).DataSet("record", index).Aria("selected", index == l.Selected)
		if l.Gallery {
			items = append(items, item.Class("card").Role("option").Body(card(index, row)...))
		} else {
			items = append(items, item.Class("row").Role("row").Aria("rowindex", index+2).Body(l.cells(index, row)...))
		}
	}
	scroller := app.Div().TabIndex(0).Aria("label", "Records")
	if from <= l.Selected && l.Selected < to {
		scroller.Aria("activedescendant", fmt.Sprint("record-", l.Selected))
	}
	spacer := app.Div().Class("spacer").Body(app.Div().Class("lines").Body(items...))
	if l.Gallery {
		return scroller.Class("scroller gallery").Role("listbox").Body(spacer)
	}
	return scroller.Class("scroller table").Role("grid").Aria("rowcount", l.Records+1).Body(l.head(), spacer)
}

func (l *list) head() app.UI {
	cells := []app.UI{app.Div().Class("cell index").Role("columnheader").Text("#")}
	for _, column := range l.cache.columns {
		cells = append(cells, column.cell().Role("columnheader").Title("%s", column.name).Body(app.Span().Text(column.name)))
	}
	if l.cache.more {
		cells = append(cells, app.Div().Class("cell w-4").Role("columnheader").Text("Open a record for the other features"))
	}
	return app.Div().Class("row head").Role("row").Aria("rowindex", 1).Body(cells...)
}

func (c column) cell() app.HTMLDiv {
	return app.Div().Class("cell", c.width(), dom.When(c.numeric, "numeric"))
}

func (l *list) cells(index int64, row *protocol.Row) []app.UI {
	cells := []app.UI{app.Div().Class("cell index").Role("rowheader").Text(protocol.Grouped(index))}
	if row == nil {
		return cells
	}
	if row.Problem != "" {
		return append(cells, app.Div().Class("cell failed").Role("gridcell").Text(row.Problem))
	}
	for _, column := range l.cache.columns {
		element := column.cell().Role("gridcell")
		i := slices.IndexFunc(row.Cells, func(cell protocol.Cell) bool { return cell.Name == column.name })
		switch {
		case i < 0:
			element.Class("absent").Body(app.Span().Text("absent"))
		case row.Cells[i].Text == "":
			element.Class("absent").Body(app.Span().Text("empty"))
		default:
			element.Body(thumbnail(&row.Cells[i]), app.Span().Text(row.Cells[i].Text))
		}
		cells = append(cells, element)
	}
	return cells
}

func thumbnail(cell *protocol.Cell) app.UI {
	switch {
	case cell.Picture != nil:
		return &viewer.Canvas{Picture: cell.Picture, Coarse: 64}
	case len(cell.Trace) > 0:
		return viewer.Paths("line", cell.Trace)
	}
	return nil
}

// card shows a record's first thumbnail above its first short features.
func card(index int64, row *protocol.Row) []app.UI {
	var picture app.UI
	var facts []app.UI
	if row != nil {
		if row.Problem != "" {
			facts = append(facts, app.Div().Class("failed").Text(row.Problem))
		}
		for i := range row.Cells {
			cell := &row.Cells[i]
			if thumb := thumbnail(cell); thumb == nil {
				facts = append(facts, app.Div().Body(app.Span().Class("muted").Text(cell.Name+" "), app.Text(cell.Text)))
			} else if picture == nil {
				picture = app.Div().Class("card-picture").Body(thumb)
			}
		}
	}
	if picture != nil {
		facts = facts[:min(len(facts), cardFacts)]
	}
	return []app.UI{app.Span().Class("card-index").Text(protocol.Grouped(index)), picture, app.Div().Class("card-facts").Body(facts...)}
}
