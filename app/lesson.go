package app

// A lesson that is not the site's own comes as Markdown: in a file, from a URL, or inside a link.

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/lessons"
	"github.com/tensorloupe/tensorloupe/app/internal/remote"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// lessonMark tells a lesson from other Markdown, without the download of the reader.
var lessonMark = regexp.MustCompile("(?im)^ {0,3}(```|~~~)+[\\t\\pZ]*((py|python3?)[\\t\\pZ]+)?(start|solution)\\b")

// comingLesson is a state whose lesson has yet to be fetched or read.
type comingLesson struct {
	state      saved.State
	isFetching bool
	problem    string
}

func (c *comingLesson) needsUser() bool {
	return c != nil && (c.problem != "" || c.needsConsent())
}

func (c *comingLesson) needsConsent() bool {
	return c.state.Lesson.URL != "" && c.state.Lesson.Text == ""
}

func (p *Page) startLessons() {
	p.lesson = lessons.Panel{Engine: p.engine, UI: p.ui, Load: p.loadCode, Code: func() string { return p.state().Pipeline.Code }}
	if !p.embedded {
		p.lesson.Edit = func(place saved.Lesson) {
			p.keep()
			p.arrive(saved.State{Lesson: place})
		}
	}
	p.drafts.Open = p.openLesson
	p.drafts.Load()
	p.author = lessons.Editor{
		Engine: p.engine, UI: p.ui, Drafts: &p.drafts, Read: p.Host.ReadLesson, OpenData: p.openLessonData,
		Try: func(place saved.Lesson) { p.arrive(saved.State{Lesson: place}) },
	}
}

func (p *Page) lessonList() []app.UI {
	return []app.UI{lessons.List(p.Lessons), p.drafts.Render()}
}

func (p *Page) lessonPlace() saved.Lesson {
	if p.author.Open() {
		return p.author.Place()
	}
	return p.lesson.Place()
}

// arrive restores a saved state or a link, once its lesson is at hand.
func (p *Page) arrive(state saved.State) {
	p.coming = nil
	switch {
	case state.Lesson.Text != "" || state.Lesson.Editing:
		p.coming = &comingLesson{state: state}
		p.readLesson()
	case state.Lesson.URL != "":
		p.arrive(saved.State{})
		p.coming = &comingLesson{state: state}
	default:
		err := p.lesson.GoTo(p.Lessons, &state)
		if err != nil {
			p.notices = append(p.notices, err.Error())
		}
		p.author.Close()
		p.restore(state)
	}
}

func (p *Page) readLesson() {
	coming := p.coming
	coming.problem = ""
	go func() {
		reading, err := p.Host.ReadLesson(coming.state.Lesson.Text)
		p.ui.Dispatch(func(app.Context) {
			switch {
			case p.coming != coming:
			case err != nil:
				coming.problem = err.Error()
			default:
				p.coming = nil
				p.enterLesson(coming.state, reading)
			}
		})
	}()
}

// enterLesson starts a lesson that has been read. One that cannot be taken opens in the editor, which shows why.
func (p *Page) enterLesson(state saved.State, reading model.LessonReading) {
	p.author.Close()
	if state.Lesson.Editing || !lessons.CanBeTaken(reading) {
		p.lesson.Close()
		p.author.Show(state.Lesson, reading)
		lessons.AddData(&state, &reading.Lesson)
	} else {
		p.lesson.Take(reading.Lesson, &state)
	}
	p.restore(state)
	if !p.opening.Busy() {
		p.open() // The editor runs the tasks when that is done.
	}
	p.keep()
}

// openLessonData opens the sample of the lesson that is being edited, and asks about its URLs.
func (p *Page) openLessonData(lesson model.Lesson) {
	p.awaitURLs(lesson.Data)
	if lesson.Sample != "" && !slices.Contains(p.opened.Samples, lesson.Sample) {
		p.opened.add(Intake{Sample: lesson.Sample})
		p.open()
	}
}

// openLesson gives a lesson an address of its own, so that it replaces nobody's work.
func (p *Page) openLesson(place saved.Lesson) {
	state := saved.State{Lesson: place}
	fragment, err := saved.Fragment(saved.Link{State: state})
	if err != nil {
		p.notices = append(p.notices, "The lesson cannot be opened: "+err.Error()+".")
		return
	}
	p.moveTo(fragment, state)
}

// lessonRequest is the bar of a lesson that is on its way. Its URL is not fetched before the user agrees.
func (p *Page) lessonRequest() app.UI {
	coming := p.coming
	dismiss := dismissButton("Go without", func() {
		if p.coming != nil {
			state := p.coming.state
			state.Lesson = saved.Lesson{}
			p.arrive(state)
		}
	})
	switch {
	case coming.problem != "":
		return request("The lesson could not be opened: "+coming.problem+".", nil, dismissButton("Try again", func() {
			if p.coming != nil {
				p.arrive(p.coming.state)
			}
		}), dismiss)
	case coming.needsConsent():
		return request("This link opens a lesson from the web. Fetching it tells this server that you are here:", []string{coming.state.Lesson.URL},
			app.Button().Class("primary").Disabled(coming.isFetching).Text("Open the lesson").OnClick(p.fetchLesson, "fetch"), dismiss)
	}
	return request("Reading the lesson…", nil)
}

func (p *Page) fetchLesson(app.Context, app.Event) {
	coming := p.coming
	if coming == nil || coming.isFetching {
		return
	}
	coming.isFetching = true
	remote.Open(p.ui, coming.state.Lesson.URL, func(err error) {
		if err != nil {
			coming.isFetching = false
			p.notices = []string{err.Error()}
		}
	})
}

// mayBeLesson reports whether a file is to be looked into. Markdown in a folder belongs to a project, and so does a
// README that comes with other files.
func (intake Intake) mayBeLesson(file protocol.File) bool {
	if isInFolder(file.Path) {
		return false
	}
	name := strings.ToLower(file.Path)
	isMarkdown := path.Ext(name) == ".md" || path.Ext(name) == ".markdown"
	isReadme := strings.HasPrefix(name, "readme")
	return isMarkdown && (len(intake.Files) == 1 || !isReadme)
}

var errNoLesson = errors.New("it has no block of code marked `python start`")

// lessonText blocks until it has read a file's Markdown.
func (p *Page) lessonText(file protocol.File) (string, error) {
	if file.Size > model.MaxLessonText {
		return "", errors.New("it is over 512 KiB, which is the limit")
	}
	text, err := p.Host.Text(file)
	if err != nil {
		return "", err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if !lessonMark.MatchString(text) {
		return "", errNoLesson
	}
	return text, nil
}

// takeFetchedLesson reads the file that the user agreed to fetch, whatever its name.
func (p *Page) takeFetchedLesson(file protocol.File) {
	coming := p.coming
	go func() {
		text, err := p.lessonText(file)
		p.ui.Dispatch(func(app.Context) {
			coming.isFetching = false
			switch {
			case p.coming != coming:
			case err != nil:
				coming.problem = err.Error()
			default:
				coming.state.Lesson = saved.Lesson{Text: text}
				p.arrive(coming.state)
			}
		})
	}()
}

// takeWithLesson opens the first lesson among the files, and the rest as data.
func (p *Page) takeWithLesson(intake Intake) {
	go func() {
		var found protocol.File
		var text string
		for _, file := range intake.Files {
			if !intake.mayBeLesson(file) {
				continue
			}
			itsText, err := p.lessonText(file)
			switch {
			case errors.Is(err, errNoLesson) && len(intake.Files) > 1:
			case err != nil:
				intake.Problems = append(intake.Problems, file.Path+" is open as a plain file, and not as a lesson: "+err.Error()+".")
			case text != "":
				intake.Problems = append(intake.Problems, file.Path+" is a lesson too. Drop it by itself to take it.")
			default:
				found, text = file, itsText
			}
		}
		p.ui.Dispatch(func(app.Context) { p.takeLesson(intake, found, text) })
	}()
}

// takeLesson opens the files of an intake, of which lesson holds text. If text is empty, none is a lesson.
func (p *Page) takeLesson(intake Intake, lesson protocol.File, text string) {
	if text == "" {
		p.takeFiles(intake)
		return
	}
	intake.Files = slices.DeleteFunc(intake.Files, func(file protocol.File) bool { return file.Handle == lesson.Handle })
	p.notices = intake.Problems
	p.opened.add(intake) // The lesson brings its own code, so no script among them is opened.
	place := saved.Lesson{Text: text}
	if lesson.Address != "" {
		p.moveTo(saved.LessonFragment(lesson.Address), saved.State{Lesson: place})
	} else {
		p.openLesson(place)
	}
}
