package model

import (
	"fmt"
	"strings"
)

// Format is a way to save a tensor.
type Format string

// The formats.
const (
	FormatNPY  Format = "npy"
	FormatAll  Format = "npy of all" // the values of a list, or the steps of an episode, stacked
	FormatPNG  Format = "png"
	FormatWAV  Format = "wav"
	FormatPlot Format = "plot" // a PNG of the plot
)

// Save is a format that suits a tensor, and what the file will hold.
type Save struct {
	Format Format
	Note   string
}

// Values is the features of a record or a step, or the leaves of an element.
type Values struct {
	Values []*Value
}

// Value is a feature of a record or a leaf of an element, shown by its content.
type Value struct {
	Name    string
	Summary string // what it is, as in "JPEG, 12 kB"
	Problem string
	Form    *Form // nil if there is no other way to read it

	Tensor  *Tensor
	Sheet   *Sheet
	Text    string
	Hex     string
	Tree    []Node   // a protobuf message of unknown schema
	Parts   []*Value // the features of a serialized Example, or the items of a list
	Episode *Episode
	Sound   *Sound
}

// Sound is a file that has no plot, and that the browser may be able to play.
type Sound struct {
	ID, Step int
	Seconds  float64
}

// Episode is a group of features that have a value at each of the same steps.
type Episode struct {
	ID, Steps int
	First     []*Value // at step 0
	Curves    []*Value // over all steps
}

// Node is a field of a protobuf message.
type Node struct {
	Label, Text string
	Children    []Node
}

// Tensor is a tensor's description and one plot of it.
type Tensor struct {
	ID    int
	Step  int // of an episode, counted from 1; 0 if it is the whole feature
	DType string
	Shape []int
	Stats *Stats // nil for strings and empty tensors
	// Digest is a hash of the values: equal numbers give the same digest, and different numbers
	// almost never do.
	Digest uint32

	Views   []View  // the ways in which it can be drawn; nil if only its type is shown
	Options Options // those in force
	Slices  []Slice // the axes that the plot leaves out, one for each of Options.Index
	Plane   []int   // the axes that it draws: any that runs down, then any that runs across
	// Parts is the number of tensors in a value that is shown one tensor at a time. PartName says
	// what each one is.
	Parts    int
	PartName string
	First    int // the index in the whole of a part's first row
	Saves    []Save

	HasBoxes, HasMask, Audible bool

	Panels    []*Panel // one, or a grid
	Below     *Panel   // the spectrogram of audio; the ColorBar is then its own
	Table     *Table
	ColorBar  *ColorBar
	Legend    []Key
	Histogram *Panel
	Notes     []Note
}

// Key says what a colour stands for.
type Key struct {
	Color, Text string
}

// Note says what a plot changes or leaves out.
type Note struct {
	Text    string
	Caution bool // the plot may hide a problem in the data
}

// Type gives the dtype and shape, as in "float32[2,3]".
func (t *Tensor) Type() string { return t.DType + strings.ReplaceAll(fmt.Sprint(t.Shape), " ", ",") }

// Stats describes a whole tensor. Min, Max and Mean are of its finite values.
type Stats struct {
	Min, Max, Mean string
	NaN, Inf       int
}

// View is a way to draw a tensor.
type View string

// The views.
const (
	ViewImage       View = "image"
	ViewMask        View = "mask"
	ViewSound       View = "sound" // a waveform above its spectrogram
	ViewHeatMap     View = "heat map"
	ViewLine        View = "line"
	ViewSpectrogram View = "spectrogram"
	ViewValues      View = "values"
)

// HasGrid reports whether the view can show many slices side by side.
func (v View) HasGrid() bool { return v != ViewValues && !v.HasSpectrogram() }

// HasSpectrogram reports whether the view computes a spectrogram.
func (v View) HasSpectrogram() bool { return v == ViewSound || v == ViewSpectrogram }

// Options says how to draw a tensor. Without a View, the engine chooses them all.
type Options struct {
	View      View
	Decibels  bool  // heat maps and spectrograms
	Transpose bool  // heat maps: the first axis runs across and the second upwards
	Upward    bool  // heat maps that are not transposed: row 0 is at the bottom
	Oriented  bool  // heat maps: the engine is to choose Transpose and Upward
	Grid      bool  // lay the first of the Slices out side by side
	Index     []int // the position along each of the Slices
	Plane     []int // as Tensor.Plane; nil leaves the choice to the engine
	Zoom      []Stretch
	Part      int

	Depth             int // how many decibels below the peak still have a colour
	Window, Hop, Mels int // of a spectrogram; no Mels gives a linear scale

	HideBoxes, HideLabels, HideMask bool
	Opacity                         int // of a mask, in percent
}

// Stretch is the indices [From, To) along a dimension.
type Stretch struct {
	Dim, From, To int
}

// Slice is an axis along which a plot shows one position at a time.
type Slice struct {
	Dim, Size int
	First     int // the index that position 0 has in the whole of a tensor that comes in Parts
}

// Table is a corner of a tensor, as text.
type Table struct {
	Rank int // 0, 1 or 2; below 2 there is one row
	Rows [][]string
	// Down and Across are the axes, with Size 0 for none. Top and Left are the corner's positions on them.
	Down, Across Slice
	Top, Left    int
}
