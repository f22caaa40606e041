package plot

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

const (
	fewValues   = 16  // read more easily than they plot
	fewIntegers = 64  // likewise, for labels, one-hot vectors and token ids
	fewClasses  = 32  // a mask whose values stay below this looks black as a picture
	longSignal  = 512 // an axis this long, and far longer than the others, is time
)

// views lists the ways in which the tensor can be drawn.
func (d *drawing) views() []protocol.View {
	var views []protocol.View
	shape := d.values.Shape()
	if rank := len(spread(shape)); d.stats.count > 1 {
		if rank >= 2 && (d.Picture || !d.Sound) {
			views = append(views, protocol.ViewImage)
		}
		if rank >= 2 {
			views = append(views, protocol.ViewHeatMap)
		}
		views = append(views, protocol.ViewLine)
		if d.isSignal() {
			views = append(views, protocol.ViewSpectrogram)
		}
	}
	return append(views, protocol.ViewValues)
}

// choose picks the view that a tensor of this shape and range most likely wants.
func (d *drawing) choose() protocol.Options {
	shape, dims := d.values.Shape(), spread(d.values.Shape())
	options := protocol.Options{View: protocol.ViewHeatMap, Grid: true}
	switch {
	case d.stats.count <= 1, d.stats.count <= fewValues && !d.Picture,
		len(dims) == 1 && d.stats.count <= fewIntegers && d.isWhole():
		options.View = protocol.ViewValues
	case len(dims) == 1:
		options.View = protocol.ViewLine
	case d.isPicture():
		options.View = protocol.ViewImage
	case d.isSpectrogram():
		options.Transpose, options.Decibels = true, d.stats.min >= 0
	case d.isSignal(), len(dims) == 2 && hasSeries(shape, dims):
		options.View = protocol.ViewLine
	}
	return options
}

func (d *drawing) isWhole() bool {
	return !slices.ContainsFunc(d.values.Floats(), func(x float64) bool { return x != math.Trunc(x) })
}

func (d *drawing) isPicture() bool {
	shape, dims := d.values.Shape(), spread(d.values.Shape())
	switch last := shape[len(shape)-1]; {
	case len(dims) >= 3 && (last == 3 || last == 4):
		side := min(shape[dims[len(dims)-2]], shape[dims[len(dims)-3]])
		return d.Picture || !d.Sound && side >= 4 && (last == 3 || d.isOpaque())
	case d.stats.integers && d.stats.max < fewClasses:
		return false
	case d.Picture:
		return true
	default:
		grey := last == 1 || d.values.DType() == tensor.Uint8
		return grey && !d.Sound && d.stats.min >= 0 && d.stats.max <= 255 &&
			!d.isSignal() && !d.isSpectrogram() && !hasSeries(shape, dims)
	}
}

// isOpaque reports whether the last of four channels is high enough, on the whole, to be alpha.
func (d *drawing) isOpaque() bool {
	alpha := d.values.Read(d.values.View().Pick(d.values.Rank()-1, 3))
	return spanOf(d.stats.min, d.stats.max).place(measure(alpha).mean) > 0.5
}

// isSpectrogram recognises [..., frames, bins] by its units, by the 2^k+1
// bins of a real FFT, or by having been made from a sound.
func (d *drawing) isSpectrogram() bool {
	shape, dims := d.values.Shape(), spread(d.values.Shape())
	if len(dims) < 2 || d.stats.integers {
		return false
	}
	bins := shape[dims[len(dims)-1]]
	if d.Tensor.Unit(dims[len(dims)-1]).Name == "Hz" || bins > 32 && bits.OnesCount(uint(bins-1)) == 1 {
		return true
	}
	return d.Sound && bins > maxSeries && bins <= 256 && !d.isSignal()
}

// isSignal reports whether the axis that a line would run along dwarfs the one before it.
func (d *drawing) isSignal() bool {
	shape := d.values.Shape()
	line := layOut(shape, protocol.Options{View: protocol.ViewLine})
	if d.Picture || line.x < 0 || shape[line.x] < longSignal {
		return false
	}
	return len(line.slices) == 0 || shape[line.x] > 16*line.slices[len(line.slices)-1].Size
}
