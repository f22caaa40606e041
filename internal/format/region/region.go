// Package region turns the polygons and run lengths of annotation files into masks. Its work grows
// with the length of an outline and not with the size of the image, because a pass over COCO makes
// nearly a million masks.
//
//   - region.go: Mask; polygon.go, runs.go: the two ways in which a region is written.
//   - png.go: a mask as a PNG.
package region

import (
	"cmp"
	"slices"
)

// A Region is a part of an image, as an annotation file gives it.
type Region interface {
	// Mask returns the region's pixels in an image of this size, unless the region states a size itself.
	Mask(height, width int) Mask
}

// Mask is a set of pixels.
type Mask struct {
	Height, Width int
	spans         []span // ascending, and apart from one another
}

// span is the pixels [from, to). They are numbered down each column in turn, as in COCO.
type span struct{ from, to int }

// unite sorts spans, and joins those that touch.
func unite(spans []span) (united []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for _, s := range spans {
		last := len(united) - 1
		switch {
		case s.from == s.to:
		case last >= 0 && s.from <= united[last].to:
			united[last].to = max(united[last].to, s.to)
		default:
			united = append(united, s)
		}
	}
	return united
}

// eachColumn visits the rows [top, bottom) of each unbroken piece of a column, from left to right.
func (m Mask) eachColumn(visit func(x, top, bottom int)) {
	for _, s := range m.spans {
		for x := s.from / m.Height; x*m.Height < s.to; x++ {
			visit(x, max(s.from-x*m.Height, 0), min(s.to-x*m.Height, m.Height))
		}
	}
}

// Bounds returns the smallest box around the pixels, as ymin, xmin, ymax and xmax. It is zero if there are none.
func (m Mask) Bounds() [4]int {
	if len(m.spans) == 0 {
		return [4]int{}
	}
	box := [4]int{m.Height, m.Width, 0, 0}
	m.eachColumn(func(x, top, bottom int) {
		box = [4]int{min(box[0], top), min(box[1], x), max(box[2], bottom), x + 1}
	})
	return box
}

// changes returns, for each row, the columns whose pixel differs from the one on its left.
func (m Mask) changes() [][]int {
	const usualEnds = 4
	box := m.Bounds()
	left := box[1]
	// A column differs from the last one between alternate ends of the pieces of both.
	ends := make([][]int, box[3]-left+1)
	reserve(ends, usualEnds)
	m.eachColumn(func(x, top, bottom int) {
		ends[x-left] = append(ends[x-left], top, bottom)
		ends[x-left+1] = append(ends[x-left+1], top, bottom)
	})
	rows := make([][]int, m.Height)
	reserve(rows[box[0]:box[2]], usualEnds)
	for x, column := range ends {
		slices.Sort(column)
		for i := 0; i < len(column); i += 2 {
			for y := column[i]; y < column[i+1]; y++ {
				rows[y] = append(rows[y], left+x)
			}
		}
	}
	return rows
}

// reserve gives each list room for some numbers, in one allocation.
func reserve(lists [][]int, room int) {
	all := make([]int, room*len(lists))
	for i := range lists {
		lists[i] = all[i*room : i*room : (i+1)*room]
	}
}
