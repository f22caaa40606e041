package protocol

import (
	"fmt"
	"strings"
)

// Redraw plots a tensor that was sent earlier in another way.
const Redraw Method[RedrawRequest, Tensor] = "redraw"

// RedrawRequest names a tensor by Tensor.ID.
type RedrawRequest struct {
	ID      int
	Options Options
}

// Value is a feature of a record or a leaf of an element, shown by its content.
type Value struct {
	Name    string
	Summary string // what it is, as in "JPEG, 12 kB"
	Problem string

	Tensor *Tensor
	Text   string
	Hex    string
	Tree   []Node   // a protobuf message of unknown schema
	Parts  []*Value // the features of a serialized Example, or the items of a list
}

// Node is a field of a protobuf message.
type Node struct {
	Label, Text string
	Children    []Node
}

// Tensor is a tensor's description and one plot of it.
type Tensor struct {
	ID    int
	DType string
	Shape []int
	Stats *Stats // nil for strings and empty tensors

	Views   []View  // the ways in which it can be drawn; nil if only its type is shown
	Options Options // those in force
	Slices  []Slice // the axes that the plot leaves out, one for each of Options.Index

	Panels    []*Panel // one, or a grid
	Table     *Table
	ColorBar  *ColorBar
	Histogram *Panel
	Notes     []Note
}

// Note says what a plot changes or leaves out.
type Note struct {
	Text    string
	Caution bool // the plot may look sounder than the data is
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
	ViewHeatMap     View = "heat map"
	ViewLine        View = "line"
	ViewSpectrogram View = "spectrogram"
	ViewValues      View = "values"
)

// HasGrid reports whether the view can show many slices side by side.
func (v View) HasGrid() bool { return v != ViewValues && v != ViewSpectrogram }

// Options says how to draw a tensor. Without a View, the engine chooses them all.
type Options struct {
	View      View
	Decibels  bool  // heat maps and spectrograms
	Transpose bool  // heat maps: the first axis runs across and the second upwards
	Grid      bool  // lay the first of the Slices out side by side
	Index     []int // the position along each of the Slices
}

// Slice is an axis along which a plot shows one position at a time.
type Slice struct {
	Dim, Size int
}

// Table is a corner of a tensor, as text.
type Table struct {
	Rank int // 0, 1 or 2; below 2 there is one row
	Rows [][]string
}
