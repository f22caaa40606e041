package worker

import (
	"context"
	"io"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

func (e *Engine) handleFiles() {
	handle(e, protocol.Open, e.open)
	handle(e, protocol.Status, e.status)
	handle(e, protocol.ReadOn, e.readOn)
	handle(e, protocol.ReadCode, e.readCode)
	handle(e, protocol.SaveCode, e.saveCode)
	handle(e, protocol.Pull, e.pull)
	handle(e, protocol.Convert, e.convert)
	handle(e, protocol.Salvage, func(_ context.Context, request *protocol.SalvageRequest) (*protocol.Download, error) {
		return e.download(e.explorer.Salvage(request.Path), nil)
	})
	handle(e, protocol.Record, func(ctx context.Context, request *protocol.RecordRequest) (*model.Record, error) {
		return e.explorer.Record(ctx, request.Dataset, request.Index)
	})
	handle(e, protocol.Starter, func(ctx context.Context, request *protocol.StarterRequest) (*protocol.StarterCode, error) {
		code, err := e.explorer.Starter(ctx, request.Dataset)
		return &protocol.StarterCode{Source: code}, err
	})
	handle(e, protocol.FullCode, func(ctx context.Context, request *protocol.StarterRequest) (*protocol.StarterCode, error) {
		code, err := e.explorer.FullCode(ctx, request.Dataset)
		return &protocol.StarterCode{Source: code}, err
	})
}

func (e *Engine) filesOf(request *protocol.OpenRequest) []explorer.File {
	files := make([]explorer.File, 0, len(request.Files))
	for _, file := range request.Files {
		files = append(files, explorer.File{Path: file.Path, Size: file.Size, Handle: file.Handle, Remote: file.Remote, Content: e.host.Open(file)})
	}
	return files
}

func (e *Engine) open(ctx context.Context, request *protocol.OpenRequest) (*protocol.Catalog, error) {
	files := e.filesOf(request)
	if err := e.explorer.Open(ctx, files, request.Samples, request.Grouping); err != nil {
		return nil, err
	}
	recall, isRecalled := e.explorer.Files().Recall(request.Recalled)
	if isRecalled {
		request.Regroupings = append(request.Regroupings, recall)
		if err := e.explorer.Open(ctx, files, request.Samples, request.Grouping); err != nil {
			return nil, err
		}
	}
	e.mutex.Lock()
	e.opened = *request
	e.mutex.Unlock()
	catalog := e.currentScans().describe()
	catalog.Unpacked = e.explorer.Files().Unpacked
	if isRecalled {
		catalog.Recall = &recall
	}
	return catalog, nil
}

// convert reads a whole dataset, so it gives way to the requests that the user is waiting for.
func (e *Engine) convert(_ context.Context, request *protocol.ConvertRequest) (*protocol.Download, error) {
	output, err := e.explorer.Convert(request.Dataset)
	if err != nil {
		return nil, err
	}
	return e.offer(output.Name, output.MediaType, func(ctx context.Context, w io.Writer) error {
		return output.Write(deferring{ctx, e.foreground.busy}, w)
	}), nil
}
