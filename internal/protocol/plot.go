package protocol

// PathExtent is the width and height of the space in which paths are drawn.
// The origin is the top left corner.
const PathExtent = 1000

// Panel is one framed plot: a Raster, Series, Bins or a Drawing.
type Panel struct {
	Label string // its place in a grid
	X, Y  Axis
	// At is the tensor index of the panel's first value; an axis that is read
	// whole, as the channels of a pixel are, has -1. It is empty if the values
	// are derived, as a spectrogram's are.
	At []int

	Raster  *Raster
	Series  []Series
	Drawing *Drawing
	Bins    []Bin
	Bars    Buffer `json:"-"` // the outline of the Bins, as an SVG path
}

// Axis is a side of a panel.
type Axis struct {
	Label string
	Ticks []Tick

	// The rest is set where the axis runs along a dimension of the tensor.
	Dim, Size int
	Step      int     // a raster shows every Step-th index
	Upward    bool    // index 0 is at the bottom
	Unit      string  // of Scale, if the index stands for a quantity
	Scale     float64 // units per index
	Offset    float64 // units at index 0
}

// Tick is a labelled place on an axis: 0 is its left or top end, 1 the other.
type Tick struct {
	At    float64
	Label string
}

// Picture is RGBA pixels, row by row from the top.
type Picture struct {
	Width, Height int
	Pixels        Buffer `json:"-"`
}

// Raster is a picture with the true values behind its pixels.
type Raster struct {
	Picture
	Square   bool // its pixels must be drawn square
	Decibels bool // its colours stand for 20·log10|value|
	Channels int
	Values   Numbers // Channels for each pixel, in the same order
}

// Series is a line. A long one keeps only the extremes of each stretch.
type Series struct {
	Path    Buffer `json:"-"` // SVG
	Indices Numbers
	Values  Numbers
	At      []int // as Panel.At
}

// Bin is a bar of a histogram.
type Bin struct {
	Range string
	Count int
}

// ColorBar is the key to a heat map.
type ColorBar struct {
	Picture
	Axis Axis
}
