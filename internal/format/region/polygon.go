package region

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"
)

const (
	// fine is how many steps a pixel has. Corners are rounded to these steps so that masks are those of pycocotools.
	fine = 5
	// farthest keeps the arithmetic on a wild coordinate from overflowing.
	farthest = 1 << 28
)

// Polygons is the union of some polygons. It holds each one's length and the steps between its
// corners as varints, which is a sixth of the size of their JSON.
type Polygons []byte

// Add returns p with one more polygon, whose corners are x, y, x, y and so on, in pixels.
func (p Polygons) Add(corners []float64) Polygons {
	corners = corners[:len(corners)&^1]
	p = binary.AppendVarint(p, int64(len(corners)/2))
	var last [2]int64
	for i, value := range corners {
		steps := int64(0)
		if !math.IsNaN(value) {
			steps = int64(max(-farthest, min(float64(fine*value)+0.5, farthest)))
		}
		p = binary.AppendVarint(p, steps-last[i%2])
		last[i%2] = steps
	}
	return p
}

type point struct{ x, y int }

// Mask fills each polygon by the even-odd rule.
func (p Polygons) Mask(height, width int) Mask {
	next := func() int {
		value, size := binary.Varint(p)
		p = p[size:]
		return int(value)
	}
	var spans []span
	for len(p) > 0 {
		corners := make([]point, next())
		var at point
		for i := range corners {
			at.x += next()
			at.y += next()
			corners[i] = at
		}
		var crossings []int
		for i, corner := range corners {
			crossings = appendCrossings(crossings, corner, corners[(i+1)%len(corners)], height, width)
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			spans = append(spans, span{crossings[i], crossings[i+1]})
		}
	}
	return Mask{height, width, unite(spans)}
}

// appendCrossings adds, for each column whose middle an edge crosses, the first pixel below the edge.
func appendCrossings(crossings []int, a, b point, height, width int) []int {
	const middle = fine / 2 // a column's middle is between this step and the next
	left, right := min(a.x, b.x), max(a.x, b.x)
	for x := max(left/fine, 0); x < width && x*fine+middle < right; x++ {
		if x*fine+middle < left {
			continue
		}
		y := (crossing(a, b, x*fine+middle) + middle) / fine
		crossings = append(crossings, x*height+max(0, min(y, height)))
	}
	return crossings
}

// crossing returns the y at which an edge, drawn in whole steps, passes between x and x+1.
func crossing(a, b point, x int) int {
	along := func(start int, slope float64, steps int) int {
		return int(float64(start) + float64(slope*float64(steps)) + 0.5)
	}
	if max(a.x-b.x, b.x-a.x) >= max(a.y-b.y, b.y-a.y) {
		if a.x > b.x {
			a, b = b, a
		}
		slope := float64(b.y-a.y) / float64(b.x-a.x)
		return min(along(a.y, slope, x-a.x), along(a.y, slope, x+1-a.x))
	}
	if a.y > b.y {
		a, b = b, a
	}
	slope := float64(b.x-a.x) / float64(b.y-a.y)
	return a.y + sort.Search(b.y-a.y, func(steps int) bool { return (along(a.x, slope, steps+1) > x) == (slope > 0) })
}

// Outline is one polygon whose corners are x, y, x, y and so on, in fractions of the image.
type Outline []float32

// Mask fills the polygon by the even-odd rule.
func (o Outline) Mask(height, width int) Mask {
	size := [2]float64{float64(width), float64(height)}
	corners := make([]float64, len(o))
	for i, value := range o {
		corners[i] = float64(value) * size[i%2]
	}
	return Polygons{}.Add(corners).Mask(height, width)
}
