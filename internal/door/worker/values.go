package worker

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

func (e *Engine) handleValues() {
	handle(e, protocol.Redraw, func(_ context.Context, request *protocol.RedrawRequest) (*model.Tensor, error) {
		return e.explorer.Redraw(explorer.Plot(*request))
	})
	handle(e, protocol.Reread, func(ctx context.Context, request *protocol.RereadRequest) (*model.Values, error) {
		return e.explorer.Reread(ctx, request.ID, request.Reading)
	})
	handle(e, protocol.GoToStep, func(ctx context.Context, request *protocol.StepRequest) (*model.Values, error) {
		return e.explorer.EpisodeStep(ctx, request.ID, request.Step)
	})
	handle(e, protocol.Listen, func(_ context.Context, request *protocol.RedrawRequest) (*protocol.Sound, error) {
		content, err := e.explorer.Playable(explorer.Plot(*request))
		return &protocol.Sound{Content: content}, err
	})
	handle(e, protocol.SaveTensor, func(_ context.Context, request *protocol.SaveRequest) (*protocol.Download, error) {
		return e.download(e.explorer.SaveTensor(explorer.Plot(request.RedrawRequest), request.Format))
	})
	handle(e, protocol.SaveFigure, func(_ context.Context, figure *model.Figure) (*protocol.Download, error) {
		return e.download(explorer.SaveFigure(figure))
	})
}
