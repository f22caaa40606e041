package app

import (
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
)

// longLink is the length from which the dialog warns that a link may be cut.
const longLink = 8000

// shared is the Share dialog. Each opening starts with a new one, so that no file is sent because of an earlier tick.
type shared struct {
	state     saved.State
	files     []protocol.File // that could go along
	withFiles bool
	fromStart bool // the link starts the lesson anew
	attempt   int  // counts the links, of which only the last is shown

	fragment, problem string
	copied            string // the label of the field
}

func pageAddress() string { return location("origin") + location("pathname") }

// portableState is the state for someone who has only the given ones of the dropped files.
// The others are not named in it, other than by the code.
func (p *Page) portableState(given []protocol.File) saved.State {
	state := p.state()
	goes := map[string]bool{}
	for _, file := range p.opened.Files {
		goes[file.Path] = file.Address != ""
	}
	for _, file := range given {
		goes[file.Path] = true
	}
	stays := func(path string) bool {
		isGoing, isOpen := goes[path]
		return isOpen && !isGoing || slices.Contains(p.awaited.files, path) && !isOpen
	}
	maps.DeleteFunc(state.Arrays, func(path, _ string) bool { return !goes[path] })
	if len(given) == 0 && len(state.Files) > 0 {
		state.Pipeline.Bindings = nil
		state.Regroupings = nil
	}
	maps.DeleteFunc(state.Pipeline.Bindings, func(_ string, paths []string) bool { return slices.ContainsFunc(paths, stays) })
	if len(state.Files) > 0 && (slices.ContainsFunc(p.dataset().Sources(), stays) || p.awaited.dataset != "") {
		state.Dataset = ""
		state.Records, state.Pipeline.Results.Gallery = saved.Records{}, saved.Records{}
		state.Pipeline.Starter = false
	}
	return state
}

func (p *Page) showShare() {
	p.shared = &shared{files: p.opened.own()}
	p.makeLink()
	p.ui.Defer(func(app.Context) {
		// go-app leaves a box as the user ticked it.
		boxes := app.Window().Get("document").Call("querySelectorAll", "#share [type=checkbox]")
		for i := range boxes.Length() {
			boxes.Index(i).Set("checked", false)
		}
		dom.ShowDialog("share")
	})
}

// openInNewTab continues a frame's work in a tab, with the files that the frame's link carried.
func (p *Page) openInNewTab() {
	carried := p.keeper.carried
	files := make([]protocol.File, len(carried))
	for i, file := range carried {
		files[i].Path = file.Path
	}
	fragment, err := saved.Fragment(saved.Link{State: p.portableState(files), Carried: carried})
	if err != nil {
		p.notices = []string{"No link can be made: " + err.Error() + "."}
		return
	}
	app.Window().Call("open", pageAddress()+fragment, "_blank", "noopener")
}

func (p *Page) makeLink() {
	s := p.shared
	var files []protocol.File
	if s.withFiles {
		files = s.files
	}
	state := p.portableState(files)
	if s.fromStart || p.author.Open() {
		state = saved.State{
			Lesson: saved.Lesson{Name: state.Lesson.Name, Text: state.Lesson.Text},
			URLs:   state.URLs, Files: state.Files, Arrays: state.Arrays, Regroupings: state.Regroupings,
		}
	}
	s.attempt++
	s.state = state
	s.fragment, s.problem, s.copied = "", "", ""
	if len(files) == 0 {
		s.show(saved.Fragment(saved.Link{State: state}))
		return
	}
	attempt := s.attempt
	go func() {
		fragment, err := p.linkWith(state, files)
		p.ui.Dispatch(func(app.Context) {
			if attempt == s.attempt {
				s.show(fragment, err)
			}
		})
	}()
}

// linkWith blocks until it has read the files.
func (p *Page) linkWith(state saved.State, files []protocol.File) (string, error) {
	if sizeOf(files) > saved.MaxLinkContent {
		return "", saved.ErrTooLong
	}
	link := saved.Link{State: state}
	for _, file := range files {
		content, err := io.ReadAll(io.NewSectionReader(p.Host.Content(file), 0, file.Size))
		if err != nil {
			return "", fmt.Errorf("%s: %w", file.Path, err)
		}
		link.Carried = append(link.Carried, saved.File{Path: file.Path, Content: content})
	}
	return saved.Fragment(link)
}

func sizeOf(files []protocol.File) (size int64) {
	for _, file := range files {
		size += file.Size
	}
	return size
}

func (s *shared) show(fragment string, err error) {
	s.fragment = fragment
	if err != nil {
		s.problem = "No link can be made: " + err.Error() + "."
	}
	if errors.Is(err, saved.ErrTooLong) {
		s.problem += " Save a workspace file instead."
	}
}

// about says what the link holds.
func (s *shared) about() string {
	about := "The link holds the code, the view and the samples."
	if s.state.Lesson.Text != "" {
		about = "The link holds the whole lesson, with its solutions."
	}
	about += " Nothing is uploaded: it is all in the link."
	hasTabs := len(s.state.Pipeline.Tabs) > 0
	if hasTabs {
		about += " The code includes each file that has a tab."
	}
	if s.state.Pipeline.HoldsEarlierCode() {
		about += " It also holds the earlier code that made the pinned element."
	}
	switch {
	case s.withFiles || len(s.state.Files) == 0:
	case hasTabs:
		about += " Your other files are not in it."
	default:
		about += " Your dropped files are not in it."
	}
	if len(s.state.URLs) > 0 {
		about += " It names the URLs that you opened, with any key that is part of them."
	}
	return about
}

func (s *shared) size() string {
	length := len(pageAddress() + s.fragment)
	size := "The link has " + humanize.Counted(int64(length), "character") + "."
	switch {
	case s.problem != "":
		return s.problem
	case s.fragment == "":
		return "Making the link…"
	case length > longLink:
		return size + " Mail and chat programs may cut one this long; a page or a document can hold it."
	}
	return size
}

func (p *Page) shareDialog() app.UI {
	s := p.shared
	if s == nil {
		s = &shared{}
	}
	var link, frame string
	if s.fragment != "" {
		link = pageAddress() + s.fragment
		frame = `<iframe src="` + html.EscapeString(pageAddress()) + "?embed" + s.fragment + `" title="tensorloupe" width="100%" height="640"></iframe>`
	}
	save := func(app.Context, app.Event) {
		dom.CloseDialog("share")
		p.saveArchive()
	}
	return dom.Dialog("share", "Share",
		app.P().Class("muted").Text(s.about()),
		p.copyField(s, "Link", link),
		p.copyField(s, "Embed", frame),
		app.P().Class("link-size", dom.When(s.problem != "", "problem")).Role("status").Text(s.size()),
		p.shareOption(func(s *shared) *bool { return &s.withFiles }, "files", filesLabel(s.files)...).Hidden(len(s.files) == 0),
		p.shareOption(func(s *shared) *bool { return &s.fromStart }, "start", app.Text("Start the lesson from its beginning, without my answer")).
			Hidden(!p.lesson.Open()),
		app.Div().Class("field-row as-file").Body(
			app.P().Class("muted grow").Text("Or save your files, the code and the view as one file, which opens when it is dropped here."),
			app.Button().Text("Save a workspace file").OnClick(save),
		),
	)
}

// filesLabel names what would be sent.
func filesLabel(files []protocol.File) []app.UI {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return []app.UI{
		app.Text(fmt.Sprintf("Put my %s in the link (%s) ", humanize.Counted(int64(len(files)), "file"), humanize.ByteSize(sizeOf(files)))),
		app.Span().Class("muted").Text(strings.Join(firstFew(byTopFolder(paths)), ", ")),
	}
}

func (p *Page) shareOption(field func(*shared) *bool, name string, label ...app.UI) app.HTMLLabel {
	tick := func(ctx app.Context, _ app.Event) {
		*field(p.shared) = ctx.JSSrc().Get("checked").Bool()
		p.makeLink()
	}
	return app.Label().Class("option").Body(app.Input().Type("checkbox").OnChange(tick, name), app.Span().Body(label...))
}

func (p *Page) copyField(s *shared, label, text string) app.UI {
	id, action := "share-"+label, "Copy"
	if s.copied == label {
		action = "Copied"
	}
	copyText := func(app.Context, app.Event) {
		// Unlike navigator.clipboard, this also works on plain http. Where it fails, the text is at least selected.
		app.Window().GetElementByID(id).Call("select")
		if app.Window().Get("document").Call("execCommand", "copy").Bool() {
			p.shared.copied = label
		}
	}
	return app.Div().Class("field-row").Body(
		app.Label().For(id).Text(label),
		app.Input().ID(id).ReadOnly(true).Value(text),
		app.Button().Aria("describedby", id).Disabled(text == "").Text(action).OnClick(copyText, label),
	)
}
