package plot

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

type color [4]byte

// notFinite is the colour of NaN and infinities, which no colour map contains.
var notFinite = color{255, 0, 255, 255}

// viridis is nine evenly spaced colours of the map of that name (van der Walt and Smith, CC0).
var viridis = [...][3]float64{
	{68, 1, 84}, {71, 45, 123}, {59, 82, 139}, {44, 114, 142}, {33, 145, 140},
	{40, 174, 128}, {94, 201, 98}, {173, 220, 48}, {253, 231, 37},
}

// palette is a colour map, from its low end.
type palette [256]color

func newPalette() *palette {
	var p palette
	for i := range p {
		at := float64(i) / 255 * float64(len(viridis)-1)
		below := min(int(at), len(viridis)-2)
		for c, from := range viridis[below] {
			p[i][c] = byte(math.Round(from + (viridis[below+1][c]-from)*(at-float64(below))))
		}
		p[i][3] = 255
	}
	return &p
}

func level(s span, x float64) byte { return byte(s.place(x)*255 + 0.5) }

func (p *palette) bar(axis protocol.Axis) *protocol.ColorBar {
	bar := &protocol.ColorBar{Picture: protocol.Picture{Width: 1, Height: len(p)}, Axis: axis}
	for i := range p {
		bar.Pixels = append(bar.Pixels, p[len(p)-1-i][:]...)
	}
	return bar
}
