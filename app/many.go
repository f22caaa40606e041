package app

import (
	"slices"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/dom"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
)

const (
	// headStart is how long the first files have the browser and the disk to themselves.
	headStart = 500 * time.Millisecond
	// manyFiles is the number from which one pass over them is worth a task of its own.
	manyFiles = 2000
)

// Listing is the files of an intake whose sizes the browser has yet to find.
type Listing interface {
	Count() int
	// Next returns some more files, and false after the last. It waits for the browser, so it is not for the UI's goroutine.
	Next() (Intake, bool)
}

// takeMany opens an intake's first files at once, and all of them once the browser has measured the rest.
// A bar says so in between. Cancelling closes the first files, since a part of a folder would pass for the whole.
func (p *Page) takeMany(intake Intake) {
	first, rest := intake.Files, intake.Rest
	label := "Opening " + humanize.Counted(int64(len(first)+rest.Count()), "file") + "…"
	paths := pathsOf(first)
	isOpen := p.opened.among(paths)
	// A restored view is for the whole dataset, and files that are open already need no start.
	showsFirst := len(first) > 0 && p.awaited.dataset == "" && !slices.ContainsFunc(paths, func(path string) bool { return isOpen[path] })
	if showsFirst {
		label += " Until then, records, statistics and scripts have only the first " + humanize.Grouped(int64(len(first))) + "."
		p.takeFiles(Intake{Files: first})
	}
	p.startTransfer(label, func(t *transfer) func() {
		if showsFirst {
			time.Sleep(headStart)
		}
		t.total = int64(rest.Count())
		whole := Intake{Files: slices.Grow(slices.Clone(first), rest.Count()), Problems: intake.Problems}
		for more, ok := rest.Next(); ok && t.ctx.Err() == nil; more, ok = rest.Next() {
			whole.Files = append(whole.Files, more.Files...)
			whole.Problems = append(whole.Problems, more.Problems...)
			t.advance(len(more.Files))
		}
		if showsFirst {
			whole.ahead = len(first)
			t.undo = func() {
				p.opened.closeFiles(paths)
				p.open()
			}
		}
		return func() {
			whole.Problems = firstFew(whole.Problems)
			dom.Breathe()
			p.take(whole)
			p.replacing = label
			dom.Breathe()
		}
	})
}

// breatheIfMany is dom.Breathe between two passes over many open files.
func (p *Page) breatheIfMany() {
	if len(p.opened.Files) > manyFiles {
		dom.Breathe()
	}
}

// breatheAt is dom.Breathe at every so many turns of a loop over files.
func breatheAt(turn int) {
	if turn%manyFiles == manyFiles-1 {
		dom.Breathe()
	}
}

func pathsOf(files []protocol.File) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return paths
}

// replacingBar takes over from the transfer's bar, until the engine has sorted all the files into datasets.
func (p *Page) replacingBar() app.UI {
	return request(p.replacing, nil, app.Progress().Aria("label", p.replacing))
}
