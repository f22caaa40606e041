package records

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/bars"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/viewer"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// idPrefix starts the ID of each item. The page holds both kinds of list at once.
func (l *list) idPrefix() string {
	if l.Computed {
		return "result-"
	}
	return "record-"
}

func (l *list) Render() app.UI {
	from, to := l.drawn()
	// go-app matches children by position. A record keeps its position while it
	// is drawn, and CSS puts them in order, so scrolling renders only the new ones.
	items := make([]app.UI, min(l.window.capacity()*l.perLine, l.Records))
	for slot := range items {
		items[slot] = &item{Index: -1}
	}
	for index := from; index < to; index++ {
		row, record := l.cache.row(index)
		if l.Source.query == (selection.Query{}) {
			record = index
		}
		items[index%int64(len(items))] = &item{
			Prefix: l.idPrefix(), Index: index, Record: record, Row: row, Columns: l.cache.columns, Card: l.Gallery, Selected: index == l.Selected,
		}
	}
	scroller := app.Div().TabIndex(0).Aria("label", "Records")
	if from <= l.Selected && l.Selected < to {
		scroller.Aria("activedescendant", fmt.Sprint(l.idPrefix(), l.Selected))
	}
	spacer := app.Div().Class("spacer").Body(app.Div().Class("lines").Body(items...))
	if l.Gallery {
		return scroller.Class("scroller gallery").Role("listbox").Body(app.Div().Hidden(true), spacer) // in the head's place, so that the spacer stays
	}
	return scroller.Class("scroller table", dom.When(l.Charted, "charted")).Role("grid").Aria("rowcount", l.Records+1).Body(l.head(), spacer)
}

func (l *list) head() app.UI {
	cells := []app.UI{app.Div().Class("cell index").Role("columnheader").Text("#")}
	for _, column := range l.cache.columns {
		cells = append(cells, l.columnHead(column))
	}
	if l.cache.more {
		cells = append(cells, app.Div().Class("cell w-4").Role("columnheader").Text("Open a record for the other features"))
	}
	return app.Div().Class("row head").Role("row").Aria("rowindex", 1).Body(cells...)
}

func (l *list) columnHead(c column) app.UI {
	head := c.cell().Role("columnheader").Aria("label", c.name).DataSet("feature", c.name)
	if query := l.Source.query; query.Sort == c.spelled && query.Descending {
		head.Aria("sort", "descending")
	} else if query.Sort == c.spelled {
		head.Aria("sort", "ascending")
	}
	return head.Body(
		app.Button().Class("sorter").DataSet("sort", c.spelled).Aria("label", "Sort by "+c.name).Title("Sort by %s", c.name).Body(app.Span().Text(c.name)),
		bars.Chart(c.name, l.Charts[c.name], l.Picked),
	)
}

func (c column) cell() app.HTMLDiv {
	return app.Div().Class("cell", c.width(), dom.When(c.numeric, "numeric"))
}

// item is a record's row or card. One with a negative Index is unused, and only keeps the others in their places.
type item struct {
	app.Compo
	Prefix   string     // of its ID
	Index    int64      // its place in the list
	Record   int64      // or negative, until that is known
	Row      *model.Row // nil until it has been fetched
	Columns  []column
	Card     bool
	Selected bool
}

func (t *item) OnMount(app.Context) { t.order() }

func (t *item) order() { dom.SetVar(t.JSValue(), "order", float64(t.Index%math.MaxInt32)) }

func (t *item) Render() app.UI {
	if t.Mounted() {
		t.order() // not in OnUpdate, after which go-app would render a second time
	}
	if t.Index < 0 {
		return app.Div().Hidden(true)
	}
	element := app.Div().ID(fmt.Sprint(t.Prefix, t.Index)).DataSet("place", t.Index).DataSet("record", t.Record).Aria("selected", t.Selected)
	number := ""
	if t.Record >= 0 {
		number = humanize.Grouped(t.Record)
	}
	if t.Card {
		return element.Class("card").Role("option").Aria("posinset", t.Index+1).Aria("setsize", -1).Body(Card(number, t.Row)...)
	}
	return element.Class("row").Role("row").Aria("rowindex", t.Index+2).Body(cells(number, t.Row, t.Columns)...)
}

func cells(number string, row *model.Row, columns []column) []app.UI {
	cells := []app.UI{app.Div().Class("cell index").Role("rowheader").Text(number)}
	if row == nil {
		return cells
	}
	if row.Problem != "" {
		return append(cells, app.Div().Class("cell failed").Role("gridcell").Text(row.Problem))
	}
	for _, column := range columns {
		element := column.cell().Role("gridcell")
		i := slices.IndexFunc(row.Cells, func(cell model.Cell) bool { return cell.Name == column.name })
		switch {
		case i < 0:
			element.Class("absent").Body(app.Span().Text("absent"))
		case row.Cells[i].IsNull:
			element.Class("absent").Body(app.Span().Text("missing"))
		case row.Cells[i].Text == "":
			element.Class("absent").Body(app.Span().Text("empty"))
		default:
			element.Body(thumbnail(&row.Cells[i]), app.Span().Text(row.Cells[i].Text))
		}
		cells = append(cells, element)
	}
	return cells
}

func thumbnail(cell *model.Cell) app.UI {
	switch {
	case cell.Picture != nil:
		return &viewer.Canvas{Picture: cell.Picture, Coarse: 64}
	case !cell.Trace.IsEmpty():
		return viewer.Paths("line", cell.Trace)
	}
	return nil
}

// Card is the content of a gallery's card: a record's number, its first thumbnail and a few short features. row may be nil.
func Card(number string, row *model.Row) []app.UI {
	var picture app.UI
	var lines []app.UI
	if row != nil && row.Problem != "" {
		lines = append(lines, app.Div().Class("failed").Text(row.Problem))
	} else if row != nil {
		drawn, facts := row.Card()
		if drawn != nil {
			picture = app.Div().Class("card-picture").Body(thumbnail(drawn))
		}
		for _, fact := range facts {
			lines = append(lines, cardLine(fact, len(facts) == 1))
		}
	}
	return []app.UI{app.Span().Class("card-index").Text(number), picture, app.Div().Class("card-facts").Body(lines...)}
}

func cardLine(fact model.Fact, alone bool) app.UI {
	// The end of a key such as image/class/label tells more than its start, and leaves room for the value.
	name := fact.Name[strings.LastIndexByte(fact.Name, '/')+1:]
	if name != "" {
		name += " "
	}
	return app.Div().Class(dom.When(alone, "alone")).Title("%s", strings.TrimSpace(fact.Name+" "+fact.Value)).
		Body(app.Span().Class("muted").Text(name), app.Text(fact.Value))
}
