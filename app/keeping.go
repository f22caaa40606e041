package app

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	savingPause = time.Second
	keptNames   = 1000 // of dropped files
)

// keeper stores the page's state: in the tab, for a reload, and once code is edited also for later visits.
// Each address has a state of its own, so that a link replaces nobody's work.
type keeper struct {
	fragment string
	arrived  bool
	frozen   bool         // a newer release stored this address's state, which must stay as it is
	failed   bool         // the browser has refused, and the user has been told
	earlier  *saved.State // of an earlier visit, on offer
	// ownsLasting is set once the user has worked here. Until then, what an earlier visit kept stays as it is.
	ownsLasting bool
	// afterLeaving is code to open at the next address.
	afterLeaving *saved.Pipeline
	// next is the state for the next address, in place of any that is stored for it.
	next      *saved.State
	carried   []saved.File // by this address
	listeners dom.Listeners
	timer     *time.Timer
}

func location(part string) string { return app.Window().Get("location").Get(part).String() }

// key has only the hash of an address that carries files, since a few of those would fill the storage.
func (k *keeper) key() string {
	fragment := k.fragment
	if len(k.carried) > 0 {
		hash := fnv.New64a()
		hash.Write([]byte(fragment))
		fragment = fmt.Sprintf("#%x", hash.Sum64())
	}
	return "tensorloupe " + dom.SitePath() + fragment
}

func (k *keeper) stored(lasting bool) (*saved.State, error) {
	text := dom.Stored(lasting, k.key())
	if text == "" {
		return nil, nil
	}
	state, err := saved.ReadWorkspace(text)
	k.frozen = k.frozen || errors.Is(err, saved.ErrNewer)
	if err != nil {
		return nil, err
	}
	return &state, nil
}

// keepWork saves soon after each edit, and whenever the page may be about to go.
func (p *Page) keepWork() {
	p.startHistory()
	p.keepViewBeforeEdits()
	k := &p.keeper
	document := app.Window().Get("document")
	k.timer = time.AfterFunc(savingPause, func() { p.ui.Dispatch(func(app.Context) { p.keep() }) })
	k.listeners.On(document, "edit", func(event app.Value) {
		p.onEdit(event)
		k.timer.Reset(savingPause)
	})
	k.listeners.On(document, "visibilitychange", func(app.Value) { p.keep() })
	k.listeners.On(app.Window(), "pagehide", func(app.Value) { p.keep() })
}

func (p *Page) keep() {
	k := &p.keeper
	kept := p.history.Flush()
	p.author.Keep()
	if !k.arrived || k.frozen || p.coming != nil {
		return
	}
	p.keepView()
	state := p.state()
	text := saved.Workspace(state)
	kept = dom.Store(false, k.key(), text) && kept
	edited := isUsersCode(state.Pipeline)
	// A shared link's state is not kept for good: it would hide what its author sent.
	isLasting := k.fragment == "" && k.ownsLasting || k.fragment == saved.LessonFragment(state.Lesson.Name)
	if edited && isLasting && !p.embedded {
		dom.Store(true, k.key(), text)
		k.earlier = nil
	}
	if !kept && edited && !k.failed && !p.embedded {
		k.failed = true
		p.notices = append(p.notices, "The browser refuses to store your code, so a reload would lose it. Share gives a link that holds it.")
	}
}

// state is all that a reload or a link restores.
func (p *Page) state() saved.State {
	state := saved.State{
		Samples: p.opened.Samples, URLs: slices.Clone(p.awaited.urls), Files: p.awaited.missing(p.opened),
		Dataset: p.dataset().Name, Tab: strings.ToLower(p.tab), Records: p.recordsDesk.State(), Lesson: p.lessonPlace(),
		Arrays: p.opened.chosenModes(), Regroupings: p.opened.Regroupings,
	}
	if p.awaited.dataset != "" {
		state.Dataset = p.awaited.dataset
		state.Records = p.awaited.records
	}
	state.Pipeline = p.pipelineDesk.State(p.load)
	if p.arriving != nil {
		state.Pipeline = *p.arriving
	}
	for _, file := range p.opened.Files {
		if len(state.Files) >= keptNames && file.Address == "" {
			continue
		}
		// The editor holds a loose script, but a folder's modules have to be dropped again.
		isKept := model.IsScript(file.Path) && (!isInFolder(file.Path) || file.Path == state.Pipeline.Script) && !imports(state.Pipeline.Code, file.Path)
		if file.Address != "" {
			state.URLs = append(state.URLs, file.Address)
		} else if !isKept && !p.opened.setAside[file.Path] {
			state.Files = append(state.Files, file.Path)
		}
	}
	state.URLs = slices.Compact(slices.Sorted(slices.Values(state.URLs)))
	return state
}

// moveTo opens a state at an address of its own, from which Back returns to the user's work.
func (p *Page) moveTo(fragment string, state saved.State) {
	p.keeper.next = &state
	if fragment == location("hash") {
		p.OnNav(p.ui)
		return
	}
	p.ui.Navigate(pageAddress() + location("search") + fragment)
}

// readAddress is saved.ReadFragment, with the addresses that only the page knows.
func readAddress(fragment string) (link saved.Link, isLink bool, err error) {
	if fragment == exampleAddress {
		return saved.Link{State: example()}, true, nil
	}
	if strings.HasPrefix(fragment, archiveAddress) {
		return link, true, nil
	}
	return saved.ReadFragment(fragment)
}

// OnNav implements app.Navigator. It opens what the address stands for.
func (p *Page) OnNav(app.Context) {
	k, fragment := &p.keeper, location("hash")
	linked, isLink, err := readAddress(fragment)
	if err != nil {
		p.notices = []string{"This link cannot be opened: " + err.Error() + "."}
	}
	if !isLink || err != nil {
		fragment = ""
	}
	if k.arrived && fragment == k.fragment && k.next == nil {
		return
	}
	p.keep()
	dom.CloseDialog("lessons")
	k.fragment, k.arrived, k.frozen = fragment, true, false
	k.carried = linked.Carried
	p.holdCarried(linked.Carried)
	state, err := k.stored(false)
	if k.next != nil {
		state, k.next = k.next, nil
	}
	var lasting *saved.State
	if err == nil && !p.embedded {
		lasting, err = k.stored(true)
	}
	if err != nil {
		p.notices = append(p.notices, "Your saved work cannot be opened: "+err.Error()+".")
	}
	k.earlier = lasting
	k.ownsLasting = state != nil && lasting != nil && state.Pipeline.Code == lasting.Pipeline.Code
	switch {
	case state != nil:
		p.arrive(*state)
	case lasting != nil && fragment != "":
		p.resume()
	case strings.HasPrefix(fragment, archiveAddress):
		p.notices = append(p.notices, "This address holds nothing by itself. Drop the workspace file to open it.")
		p.arrive(saved.State{})
	case fragment != "":
		p.arrive(linked.State)
	default:
		p.arrive(saved.State{})
	}
	if k.afterLeaving != nil {
		p.showCode(p.state().Pipeline.WithCode(k.afterLeaving.Code).WithView(*k.afterLeaving))
		k.afterLeaving, k.ownsLasting = nil, true
	}
}

func (p *Page) resume() {
	if state := p.keeper.earlier; state != nil { // a second click can come before the button has gone
		p.keeper.earlier, p.keeper.ownsLasting = nil, true
		p.arrive(*state)
	}
}
