package protocol

import "github.com/tensorloupe/tensorloupe/internal/view/model"

// Requests about a value that was sent earlier. They name it by its ID.
const (
	Redraw     Method[RedrawRequest, model.Tensor] = "redraw" // plots a tensor in another way
	Listen     Method[RedrawRequest, Sound]        = "listen"
	SaveTensor Method[SaveRequest, Download]       = "saveTensor"
	GoToStep   Method[StepRequest, model.Values]   = "goToStep"
)

// RedrawRequest identifies a tensor by the ID and Step of its model.Tensor, and says how to plot
// it.
type RedrawRequest struct {
	ID, Step int
	Options  model.Options
}

// Sound is a WAV file that any browser plays, or an Ogg file as it is stored.
type Sound struct {
	Content model.Buffer `json:"-"`
}

// SaveRequest asks for a tensor as a file, in one of its Saves.
type SaveRequest struct {
	RedrawRequest
	Format model.Format
}

// StepRequest asks for the values of an Episode at a step, counted from 0.
type StepRequest struct {
	ID, Step int
}
