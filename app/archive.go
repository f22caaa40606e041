package app

// A workspace file holds the dropped files, the code and the view. Saving and opening one run on goroutines of their own.

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"slices"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app/internal/saving"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
)

const (
	// archiveAddress, with a file's name after it, is the address of the work that came from that file.
	archiveAddress = "#workspace="
	archiveName    = "workspace" + saved.ArchiveExtension
	progressPause  = 200 * time.Millisecond
)

// transfer is the saving or opening of a workspace file.
type transfer struct {
	label       string
	done, total int64 // bytes or files
	shown       time.Time
	ctx         context.Context
	cancel      context.CancelFunc
	ui          app.Context
	undo        func() // if set, is called on the UI's goroutine after a cancel
}

// watched counts what is read towards a transfer, and fails once that is cancelled.
type watched struct {
	io.Reader
	*transfer
}

func (w watched) Read(p []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, w.ctx.Err()
	}
	n, err := w.Reader.Read(p)
	w.advance(n)
	return n, err
}

func (t *transfer) advance(n int) {
	t.done += int64(n)
	if time.Since(t.shown) > progressPause {
		t.shown = time.Now()
		t.ui.Dispatch(func(app.Context) {})
		time.Sleep(time.Millisecond) // lets the browser paint, and take a click on Cancel
	}
}

// startTransfer runs work, and then on the UI's goroutine the function that it returned, unless the user has cancelled.
func (p *Page) startTransfer(label string, work func(*transfer) (finish func())) {
	t := &transfer{label: label, shown: time.Now(), ui: p.ui}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	p.transfers = append(p.transfers, t)
	go func() {
		finish := work(t)
		p.ui.Dispatch(func(app.Context) {
			defer t.cancel()
			p.transfers = slices.DeleteFunc(p.transfers, func(other *transfer) bool { return other == t })
			if t.ctx.Err() == nil {
				finish()
			} else if t.undo != nil {
				t.undo()
			}
		})
	}()
}

func (t *transfer) bar() app.UI {
	return request(t.label, nil,
		app.Progress().Max(1).Value(float64(t.done)/float64(max(t.total, 1))).Aria("label", t.label),
		app.Button().Text("Cancel").OnClick(func(app.Context, app.Event) { t.cancel() }, fmt.Sprintf("%p", t)))
}

func (p *Page) saveArchive() {
	files := p.opened.own()
	archive := saved.Archive{State: p.portableState(files)}
	p.startTransfer("Saving "+archiveName+"…", func(t *transfer) func() {
		for _, file := range files {
			t.total += file.Size
			archive.Members = append(archive.Members, saved.Member{Path: file.Path, Size: file.Size, Open: func() (io.ReadCloser, error) {
				return io.NopCloser(watched{io.NewSectionReader(p.Host.Content(file), 0, file.Size), t}), nil
			}})
		}
		blob, err := p.Host.Blob(func(w io.Writer) error { return saved.WriteArchive(w, archive, time.Now()) })
		if err != nil {
			return func() { p.notices = []string{"The workspace could not be saved: " + err.Error() + "."} }
		}
		return func() { saving.Save(archiveName, blob) }
	})
}

func isArchive(file protocol.File) bool { return !isInFolder(file.Path) && saved.IsArchive(file.Path) }

// openArchive opens all of a workspace file or nothing.
func (p *Page) openArchive(file protocol.File) {
	p.startTransfer("Opening "+file.Path+"…", func(t *transfer) func() {
		state, files, err := p.unpack(file, t)
		if err != nil {
			return func() { p.notices = append(p.notices, file.Path+" cannot be opened: "+err.Error()+".") }
		}
		return func() { p.takeArchive(file.Path, state, files) }
	})
}

// unpack copies the files, so that they stay readable when the workspace is saved over the one that they came from.
func (p *Page) unpack(file protocol.File, t *transfer) (saved.State, []protocol.File, error) {
	archive, err := saved.ReadArchive(p.Host.Content(file), file.Size)
	if err != nil {
		return saved.State{}, nil, err
	}
	for _, member := range archive.Members {
		t.total += member.Size
	}
	files := make([]protocol.File, len(archive.Members))
	for i, member := range archive.Members {
		files[i], err = p.unpackMember(member, t)
		if err != nil {
			return saved.State{}, nil, fmt.Errorf("%s in it is damaged, or could not be read (%w)", member.Path, err)
		}
	}
	return archive.State, files, nil
}

func (p *Page) unpackMember(member saved.Member, t *transfer) (protocol.File, error) {
	content, err := member.Open()
	if err != nil {
		return protocol.File{}, err
	}
	defer content.Close()
	return p.Host.Hold(member.Path, watched{content, t})
}

func (p *Page) takeArchive(name string, state saved.State, files []protocol.File) {
	missing := len(p.awaited.missing(p.opened))
	p.opened.add(Intake{Files: files})
	if len(p.awaited.missing(p.opened)) < missing && p.keeper.fragment == archiveAddress+url.PathEscape(name) {
		// A reload has asked for these files. The code and the view that it kept are newer than the file's.
		p.open()
		return
	}
	p.moveTo(archiveAddress+url.PathEscape(name), state)
}
