package worker

import (
	"context"
	"sync"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
)

const (
	// maxHelpers keeps the browser tab under 500 MB, since each helper takes about 70 MB.
	maxHelpers = 2
	// helperRest is how long an idle helper is kept. Ending a helper is the only way to get its
	// memory back.
	helperRest = 2 * time.Second
)

// Helper is another engine, on another core.
type Helper interface {
	// Ask waits for the reply to a request. Several may be under way. An error means that the helper is gone.
	Ask(request protocol.Message) (protocol.Message, error)
	End()
}

// profilePiece is the request that a helper answers.
const profilePiece protocol.Method[explorer.PieceRequest, explorer.PieceProfile] = "profile-piece"

// helpers starts helpers as the explorer needs them, and keeps them for a while.
type helpers struct {
	host       Host
	foreground *foreground

	mutex sync.Mutex
	idle  map[Helper]*time.Timer
	// broken is set once a helper has failed, since the next one would fail too.
	broken bool
}

func (h *helpers) take() Helper {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for helper, rest := range h.idle {
		delete(h.idle, helper)
		if rest.Stop() {
			return helper
		}
	}
	if h.broken {
		return nil
	}
	return h.host.StartHelper()
}

func (h *helpers) release(helper Helper, failure error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if failure != nil {
		h.broken = true
		helper.End()
		return
	}
	h.idle[helper] = time.AfterFunc(helperRest, func() {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		delete(h.idle, helper)
		helper.End()
	})
}

func (h *helpers) Count() int { return min(h.host.Cores(), maxHelpers) }

// Free leaves a core to any scan that is under way.
func (h *helpers) Free() int {
	if h.foreground.scans.Load() > 0 {
		return min(h.Count(), h.host.Cores()-1)
	}
	return h.Count()
}

// GiveWay waits for the requests in the foreground. It does not wait for a scan, which has a core of its own.
func (h *helpers) GiveWay() {
	_ = deferring{yielding{context.Background(), h.host}, h.foreground.busy}.Err()
}

// Profile asks a helper to profile a piece, or profiles it in this engine if no helper is
// available.
func (h *helpers) Profile(request *explorer.PieceRequest) (made *explorer.PieceProfile, err error) {
	if helper := h.take(); helper != nil {
		message := protocol.Message{Method: string(profilePiece)}
		if err := message.Pack(request); err != nil {
			return nil, err
		}
		reply, failure := helper.Ask(message)
		h.release(helper, failure)
		if failure == nil {
			made = new(explorer.PieceProfile)
			return made, reply.Unpack(made)
		}
	}
	ctx := deferring{yielding{context.Background(), h.host}, h.foreground.busyOrScanning}
	err = guarded(func() (err error) {
		made, err = explorer.ProfilePiece(ctx, request)
		return err
	})
	return made, err
}

// profilePiece answers as a helper. The file's content does not travel in the message, so it is opened here.
func (e *Engine) profilePiece(ctx context.Context, request *explorer.PieceRequest) (*explorer.PieceProfile, error) {
	request.File.Content = e.host.Open(hostFile(request.File))
	return explorer.ProfilePiece(ctx, request)
}

func hostFile(file explorer.File) protocol.File {
	return protocol.File{Path: file.Path, Size: file.Size, Handle: file.Handle, Remote: file.Remote}
}
