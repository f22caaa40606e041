// Package plot turns a tensor into what the page draws: statistics, pixels,
// paths, axes, and the true values behind them.
//
//   - plot.go: Draw and Thumbnail, the ways in for a tensor.
//   - choose.go: which view suits a tensor; layout.go: which axes that view draws.
//   - stats.go, axis.go, color.go: ranges, ticks and colours.
//   - raster.go, line.go, spectrogram.go, histogram.go, table.go: a file to a kind of plot.
//   - figure.go: Figure, for what a script plots itself; cells.go, shapes.go: its pictures, and its other marks.
//
// A plot never hides a bug: whatever it rescales or leaves out, a note says.
package plot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Data is a tensor, and what is known about its meaning beside its units.
type Data struct {
	Tensor  *tensor.Tensor
	Sound   bool // it is a sound, or was made from one
	Picture bool // it was decoded from an image file
}

const (
	maxPanels = 32
	// The most pixels along the side of a raster, or stretches along a line.
	fullDetail = 1200
	gridDetail = 200
)

// drawing is the state of one Draw or Thumbnail.
type drawing struct {
	Data
	values  *tensor.Tensor // what is plotted: complex values become magnitudes
	stats   stats
	options protocol.Options
	layout  layout
	detail  int
	out     *protocol.Tensor
}

// Draw describes a tensor and plots it as the options say.
func Draw(data Data, options protocol.Options) *protocol.Tensor {
	d := begin(data, options)
	if d.stats.count > 0 {
		d.out.Stats = d.stats.describe(d.values)
	}
	if d.values.Size() > fewValues {
		d.out.Histogram = histogram(d.values, d.stats)
	}
	if d.options.View == protocol.ViewValues {
		d.out.Table = d.table(d.layout.start(d.options.Index))
	} else {
		d.panels()
	}
	return d.out
}

// Thumbnail returns a picture or a line of at most size pixels across, or the
// first values of a tensor that has too few to plot.
func Thumbnail(data Data, size int) protocol.Cell {
	d := begin(data, protocol.Options{})
	if d.options.View == protocol.ViewValues {
		return protocol.Cell{Text: brief(data.Tensor), Numeric: data.Tensor.Size() == 1 && d.stats.count == 1}
	}
	d.detail = size
	cell := protocol.Cell{Text: data.Tensor.String()}
	if panel := d.painter()(d.layout.start(d.options.Index)); panel.Raster != nil {
		cell.Picture = &panel.Raster.Picture
	} else {
		cell.Trace = panel.Series[0].Path
	}
	return cell
}

func begin(data Data, options protocol.Options) *drawing {
	t := data.Tensor
	d := &drawing{Data: data, values: t, detail: fullDetail}
	d.out = &protocol.Tensor{DType: t.DType().String(), Shape: t.Shape()}
	if t.DType().IsComplex() {
		d.values = tensor.Magnitude(t)
		d.note("Complex values: plots and statistics are of their magnitudes.")
	}
	d.stats = measure(d.values)
	d.out.Views = d.views()
	if !slices.Contains(d.out.Views, options.View) {
		options = d.choose()
	}
	d.layout = layOut(t.Shape(), options)
	d.out.Slices = d.layout.slices
	index := make([]int, len(d.layout.slices))
	for i := range min(len(index), len(options.Index)) {
		index[i] = max(0, min(options.Index[i], d.layout.slices[i].Size-1))
	}
	options.Index = index
	d.options, d.out.Options = options, options
	return d
}

// painter returns the function that plots the slice which starts at an index.
// Its panels share one scale, so that they can be compared.
func (d *drawing) painter() func(at []int) *protocol.Panel {
	switch d.options.View {
	case protocol.ViewImage:
		return d.imagePainter()
	case protocol.ViewHeatMap:
		return d.heatPainter()
	case protocol.ViewSpectrogram:
		return d.spectrogram
	}
	return d.line
}

func (d *drawing) panels() {
	first := d.layout.start(d.options.Index)
	if !d.options.Grid || len(d.layout.slices) == 0 || !d.options.View.HasGrid() {
		d.out.Panels = []*protocol.Panel{d.painter()(first)}
		return
	}
	d.detail = gridDetail
	paint, along := d.painter(), d.layout.slices[0]
	for i := range min(along.Size, maxPanels) {
		at := slices.Clone(first)
		at[along.Dim] = i
		panel := paint(at)
		panel.Label = fmt.Sprintf("[%s%d]", strings.Repeat(":, ", along.Dim), i)
		d.out.Panels = append(d.out.Panels, panel)
	}
	if along.Size > maxPanels {
		d.note("The first %d of %d. Turn the grid off to step through all.", maxPanels, along.Size)
	}
}

func (d *drawing) note(format string, args ...any) {
	d.add(protocol.Note{Text: fmt.Sprintf(format, args...)})
}

func (d *drawing) caution(format string, args ...any) {
	d.add(protocol.Note{Text: fmt.Sprintf(format, args...), Caution: true})
}

func (d *drawing) add(note protocol.Note) {
	if !slices.Contains(d.out.Notes, note) {
		d.out.Notes = append(d.out.Notes, note)
	}
}
