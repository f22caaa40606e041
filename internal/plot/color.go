package plot

import (
	"github.com/tensorloupe/tensorloupe/internal/figure"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

type color = [4]byte

// notFinite is the colour of NaN and infinities, which no colour map contains.
var notFinite = color{255, 0, 255, 255}

func level(s span, x float64) byte { return byte(s.place(x)*255 + 0.5) }

func colorBar(p *figure.ColorMap, axis protocol.Axis) *protocol.ColorBar {
	bar := &protocol.ColorBar{Picture: protocol.Picture{Width: 1, Height: len(p)}, Axis: axis}
	for i := range p {
		bar.Pixels = append(bar.Pixels, p[len(p)-1-i][:]...)
	}
	return bar
}
