package explorer

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tensorloupe/tensorloupe/internal/view/export"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
)

// Playable returns a tensor that was shown earlier as a WAV file that any browser plays. A sound
// that we cannot decode is returned as it is stored.
func (e *Explorer) Playable(request Plot) ([]byte, error) {
	sh, err := e.shown.find(request.ID)
	if err != nil {
		return nil, err
	}
	if it := sh.item(request.ID, request.Step); it.Encoding.IsHeaderOnly() && it.Items() > 0 {
		return it.Stored.Bytes[0], nil
	}
	m, err := sh.measure(request)
	if err != nil {
		return nil, err
	}
	return export.Playable(m.Plot, request.Options)
}

// SaveTensor returns a tensor that was shown earlier as a file.
func (e *Explorer) SaveTensor(request Plot, format model.Format) (*Output, error) {
	sh, err := e.shown.find(request.ID)
	if err != nil {
		return nil, err
	}
	if format == model.FormatAll {
		request.Step, request.Options.Part = 0, 0
	}
	it := sh.item(request.ID, request.Step)
	file, err := export.Tensor(it, format, request.Options)
	if err != nil {
		return nil, err
	}
	words := []string{sh.origin, it.Name}
	if request.Step > 0 {
		words = append(words, "step", strconv.Itoa(request.Step-1))
	} else if it.Count > 0 && format != model.FormatAll {
		words = append(words, strconv.Itoa(request.Options.Part))
	}
	if format == model.FormatPlot {
		words = append(words, "plot")
	}
	return &Output{fileStem(words...) + "." + file.Extension, file.MediaType, file.Write}, nil
}

// SaveFigure paints a figure as a PNG file.
func SaveFigure(figure *model.Figure) (*Output, error) {
	file, err := export.Figure(figure)
	if err != nil {
		return nil, err
	}
	return &Output{fileStem("figure", figure.Title) + "." + file.Extension, file.MediaType, file.Write}, nil
}

// fileStem joins the letters and digits of some texts with hyphens.
func fileStem(texts ...string) string {
	const longest = 120
	words := strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	stem, _ := plot.Clip(strings.Join(words, "-"), longest)
	return stem
}
