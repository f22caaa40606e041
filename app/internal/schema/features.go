package schema

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/bars"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

func (p *Pane) features() app.UI {
	body := app.Div().Class("schema-body")
	s := p.Statistics
	switch {
	case !p.Profiling.Started() && p.Dataset.OnDemand:
		return body.Body(app.Div().Class("blank").Body(
			app.P().Text("Statistics need every record, and this dataset is remote. You can stop at any time."),
			app.Button().Class("primary").Text("Read "+humanize.ByteSize(p.Dataset.Bytes)).OnClick(func(app.Context, app.Event) { p.Profile.Start() }),
		))
	case s == nil:
		return body.Body(p.Profiling.Troubles())
	}
	var features []app.UI
	for i := range s.Features {
		features = append(features, &feature{Feature: &s.Features[i]})
	}
	heading := "No anomalies"
	if s.Anomalies != nil {
		heading = "Anomalies"
	}
	if !s.Done {
		heading += " so far"
	}
	profile := p.Profile
	return body.Body(
		p.Profiling.Troubles(),
		app.H3().Text(heading),
		anomalies(s.Anomalies, p.Dataset.ID),
		notes(s.Notes, app.Button().Class("link").Text("Decode every picture").Hidden(!s.Undecoded).
			OnClick(func(app.Context, app.Event) { profile.decodeAll() })),
		app.Div().Class("features-head").Body(
			app.H3().Class("grow").Text("Features"),
			app.Input().Type("search").Aria("label", "Find a feature").Placeholder("Find a feature").Value(profile.request.Match).
				OnInput(func(ctx app.Context, _ app.Event) { profile.list(ctx.JSSrc().Get("value").String(), featuresAtOnce) }),
		),
		app.Div().Body(features...),
		app.Button().Class("more").Text("Show more ("+humanize.Grouped(int64(s.More))+" left)").Hidden(s.More == 0).
			OnClick(func(app.Context, app.Event) {
				profile.list(profile.request.Match, profile.request.Features+featuresAtOnce)
			}),
	)
}

func notes(lines []string, after ...app.UI) app.HTMLP {
	var items []app.UI
	for _, line := range lines {
		items = append(items, app.Span().Text(line+" "))
	}
	return app.P().Class("notes muted").Body(append(items, after...)...)
}

func anomalies(all []model.Anomaly, dataset string) app.UI {
	var items []app.UI
	for _, a := range all {
		items = append(items, anomaly(a, dataset, dataset))
	}
	return app.Ul().Class("anomalies").Hidden(all == nil).Body(items...)
}

// anomaly draws an anomaly with links to its records. For duplicates it also links to the equal records, which may be in
// another dataset.
func anomaly(a model.Anomaly, dataset, twins string, actions ...app.UI) app.UI {
	link := func(dataset string, record int64, name string) app.UI {
		name = cmp.Or(name, humanize.Grouped(record))
		return app.Button().Class("link").DataSet("dataset", dataset).DataSet("open", record).Aria("label", "Open record "+name).Text(name)
	}
	var links []app.UI
	for _, r := range a.Records {
		pair := []app.UI{link(dataset, r.Record, r.Name)}
		if r.Twin >= 0 {
			pair = append(pair, app.Text(" = "), link(twins, r.Twin, r.TwinName))
		}
		links = append(links, app.Span().Body(pair...))
	}
	if a.More {
		links = append(links, app.Span().Text("…"))
	}
	if label := "List all"; a.Where != "" {
		if a.Partial {
			label = "List these"
		}
		links = append(links, app.Button().Class("link").DataSet("dataset", dataset).DataSet("where", a.Where).Text(label))
	}
	return app.Li().DataSet("found", a.Records != nil || a.Where != "").Body(
		app.Span().Class("message").Body(app.Code().Text(a.Feature), app.Text(" "+a.Message)),
		app.Span().Class("links").Body(append(links, actions...)...),
	)
}

// feature is a component so that it is drawn again only when its figures change.
type feature struct {
	app.Compo
	Feature *model.FeatureProfile
}

func (f *feature) Render() app.UI {
	var measures []app.UI
	for _, m := range f.Feature.Measures {
		var top []app.UI
		for _, value := range m.Top {
			top = append(top, app.Button().DataSet("where", value.Where).Title("%s", value.Label).Body(
				app.Span().Text(value.Label), app.Span().Text(value.Count),
			))
		}
		measures = append(measures, app.Div().Class("measure").Body(
			bars.Enlargeable(f.Feature.Name, m.Chart),
			facts("measured", m.Facts),
			app.Div().Class("top-values").Role("group").Aria("label", "Commonest "+m.Title).Body(top...),
		))
	}
	return app.Div().Class("feature").DataSet("feature", f.Feature.Name).Body(
		app.Div().Class("feature-head").Body(
			app.H4().Text(f.Feature.Name),
			app.P().Class("muted").Text(f.Feature.Type),
			facts("", f.Feature.Facts),
		),
		app.Div().Class("measures").Body(measures...),
	)
}

func facts(class string, all []model.Fact) app.UI {
	var items []app.UI
	for _, fact := range all {
		items = append(items, app.Div().DataSet("fact", fact.Name).Body(app.Dt().Text(fact.Name), app.Dd().Text(fact.String())))
	}
	return app.Dl().Class("facts", class).Body(items...)
}
