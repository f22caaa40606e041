package plot

import (
	"math"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

const spectrogramWindow = longSignal

// spectrogram draws the magnitude of the short-time Fourier transform of the signal through at.
func (d *drawing) spectrogram(at []int) *protocol.Panel {
	signal := d.values.Read(section(d.values, at, d.layout.x))
	room := signal.Size() - spectrogramWindow
	hop := max(spectrogramWindow/4, ceilDiv(room, d.detail-1))
	frames := tensor.New(tensor.Float32, room/hop+1, spectrogramWindow)

	var hann, frame [spectrogramWindow]float64
	for i := range hann {
		hann[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/spectrogramWindow)
	}
	for n := range frames.Dim(0) {
		signal.ReadFloats(frame[:], n*hop)
		for i := range frame {
			frame[i] *= hann[i]
		}
		frames.WriteFloats(n*spectrogramWindow, frame[:])
	}
	magnitudes := tensor.Magnitude(tensor.RFFT(frames, spectrogramWindow))

	style := rasterStyle{upward: true, x: quantity{name: "frame"}, y: quantity{name: "frequency bin"}}
	if along := d.quantity(d.layout.x); along.unit == "s" {
		rate := 1 / along.scale
		style.x = quantity{"time", "s", float64(hop) / rate, spectrogramWindow / 2 / rate}
		style.y = quantity{"frequency", "Hz", rate / spectrogramWindow, 0}
	}
	d.note("Computed for display: Hann window of %d samples, every %d. The statistics are the signal's.", spectrogramWindow, hop)
	derived := *d
	derived.values, derived.stats, derived.layout = magnitudes, measure(magnitudes), layout{rank: 2, x: 0, y: 1, channel: none}
	style.paint = derived.heatColors()
	panel := derived.raster([]int{0, 0}, style)
	panel.At = nil
	return panel
}
