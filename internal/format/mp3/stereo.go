package mp3

import (
	"math"
	"slices"
)

// separate turns the two channels of joint stereo into left and right. The bands, the scales and
// the granule are the second channel's.
func separate(h header, left, right *spectrum, bands []band, s *scales, g *granule) {
	var tops [4]int
	if h.intensity {
		tops = codedTops(right, bands)
	}
	for i, b := range bands {
		toLeft, toRight, isPanned := float32(0), float32(0), false
		if h.intensity && i > tops[b.window] {
			toLeft, toRight, isPanned = pan(h, g, s, positionOf(bands, i, tops[b.window]))
		}
		for k := b.start; k < b.end; k++ {
			if isPanned {
				left[k], right[k] = left[k]*toLeft, left[k]*toRight
			} else if h.midSide {
				left[k], right[k] = (left[k]+right[k])*(math.Sqrt2/2), (left[k]-right[k])*(math.Sqrt2/2)
			}
		}
	}
}

// codedTops returns the last band of each window in which the right channel has lines, or -1.
// Intensity stereo starts above those.
func codedTops(right *spectrum, bands []band) [4]int {
	tops := [4]int{-1, -1, -1, -1}
	for i, b := range bands {
		if slices.ContainsFunc(right[b.start:b.end], func(x float32) bool { return x != 0 }) {
			tops[b.window] = i
			tops[longWindow] = i
		}
	}
	return tops
}

// positionOf returns the band whose scale factor is the position of band i, or -1 for the middle.
// The highest band has no factor, and continues the one below it.
func positionOf(bands []band, i, top int) int {
	step := 3
	if bands[i].window == longWindow {
		step = 1
	}
	switch {
	case i+step < len(bands):
		return i
	case i-step > top:
		return i - step
	}
	return -1
}

// pan returns the gains of both channels. It reports false for the position that turns intensity off.
func pan(h header, g *granule, s *scales, band int) (left, right float32, ok bool) {
	if h.version == mpeg1 {
		position := 3
		if band >= 0 {
			position = s.factors[band]
		}
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return float32(sin / (sin + cos)), float32(cos / (sin + cos)), position < 7
	}
	if band < 0 || s.widths[band] == 0 {
		return 1, 1, true
	}
	position := s.factors[band]
	gain := float32(math.Exp2(-float64((position+1)>>1<<(g.scaleCoding&1)) / 4))
	ok = position != 1<<s.widths[band]-1
	if position%2 == 1 {
		return gain, 1, ok
	}
	return 1, gain, ok
}
