package viewer

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/client"
	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/app/internal/saving"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// player plays a tensor's sound, and moves the playhead of its plots. It fetches the sound when it is first played.
type player struct {
	app.Compo
	Engine  *client.Client
	Request protocol.RedrawRequest
	InView  model.Timeline

	loaded    string  // the sound that the state below is of
	url       string  // of its file, once fetched
	moment    float64 // in seconds
	playing   bool
	problem   string
	fetch     client.Slot
	listeners dom.Listeners
	onFrame   app.Func
	frame     app.Value // the animation frame that is awaited
	tensor    app.Value // the element that holds the plots
	audio     app.Value
	ui        app.Context
}

func (p *player) Render() app.UI {
	label := "Play"
	if p.playing {
		label = "Pause"
	}
	return app.Span().Class("slice player").Body(
		app.Button().Class("play").Text(label).OnClick(func(app.Context, app.Event) { p.toggle() }),
		app.Span().Class("moment"),
		app.Audio(),
		app.Span().Class("failed").Text(p.problem),
	)
}

func (p *player) OnMount(ctx app.Context) {
	p.ui, p.tensor, p.audio = ctx, p.JSValue().Call("closest", ".tensor"), p.JSValue().Call("querySelector", "audio")
	p.onFrame = app.FuncOf(func(app.Value, []app.Value) any {
		p.follow()
		return nil
	})
	for _, event := range []string{"play", "pause", "ended"} {
		p.listeners.On(p.audio, event, func(app.Value) {
			p.follow()
			ctx.Dispatch(func(app.Context) { p.playing = !p.audio.Get("paused").Bool() })
		})
	}
	p.listeners.On(p.audio, "error", func(app.Value) {
		ctx.Dispatch(func(app.Context) { p.playing, p.problem = false, "This browser cannot play it." })
	})
	p.listeners.On(p.tensor, seekEvent, func(event app.Value) {
		event.Call("stopPropagation")
		p.seek(max(0, event.Get("detail").Float()))
	})
	p.OnUpdate(ctx)
}

func (p *player) OnUpdate(app.Context) {
	if sound := fmt.Sprint(p.Request.ID, p.Request.Step, p.Request.Options.Part, p.Request.Options.Index); sound != p.loaded {
		p.unload()
		p.loaded, p.playing, p.problem = sound, false, ""
		p.show(0)
	}
}

func (p *player) OnDismount() {
	if p.audio == nil {
		return
	}
	p.listeners.Release()
	p.unload()
	p.onFrame.Release()
	p.tensor.Get("style").Call("removeProperty", "--now")
}

func (p *player) unload() {
	p.fetch.Cancel()
	p.stopFollowing()
	if p.url != "" {
		p.audio.Call("removeAttribute", "src")
		p.audio.Call("load")
		app.Window().Get("URL").Call("revokeObjectURL", p.url)
	}
	p.url = ""
}

func (p *player) toggle() {
	switch {
	case p.playing:
		p.audio.Call("pause")
	case p.url != "":
		p.play()
	default:
		client.Call(p.Engine, p.ui, &p.fetch, protocol.Listen, p.Request, func(sound *protocol.Sound, err error) {
			p.problem = ""
			if err != nil {
				p.problem = err.Error()
				return
			}
			p.url = app.Window().Get("URL").Call("createObjectURL", saving.Blob(sound.Content, mediaType(sound.Content))).String()
			p.audio.Set("src", p.url)
			p.play()
		})
	}
}

// mediaType tells apart the two formats that the engine sends.
func mediaType(content []byte) string {
	if bytes.HasPrefix(content, []byte("OggS")) {
		return "audio/ogg"
	}
	return "audio/wav"
}

// play goes on from the playhead, or starts at the left edge if that is not in view.
func (p *player) play() {
	if p.moment < p.InView.From || p.moment >= p.InView.To {
		p.moment = max(0, p.InView.From)
	}
	p.seek(p.moment)
	// A pause before the sound has started rejects the promise, and is no error. Boolean ignores it.
	p.audio.Call("play").Call("catch", app.Window().Get("Boolean"))
}

func (p *player) seek(moment float64) {
	p.show(moment)
	if p.url != "" {
		p.audio.Set("currentTime", moment)
	}
}

// follow keeps the playhead at the sound's own time, for as long as that plays.
func (p *player) follow() {
	p.stopFollowing()
	if p.url == "" {
		return
	}
	p.show(p.audio.Get("currentTime").Float())
	if !p.audio.Get("paused").Bool() {
		p.frame = app.Window().Call("requestAnimationFrame", p.onFrame)
	}
}

func (p *player) stopFollowing() {
	if p.frame != nil {
		app.Window().Call("cancelAnimationFrame", p.frame)
	}
	p.frame = nil
}

func (p *player) show(moment float64) {
	p.moment = moment
	dom.SetVar(p.tensor, "now", moment)
	p.JSValue().Call("querySelector", ".moment").Set("textContent", strconv.FormatFloat(moment, 'f', 2, 64)+" s")
}
