package mp3

import (
	"math"
	"sync"
)

type spectrum [lines]float32

// magnitudes has each quantised value to the power of 4/3.
var magnitudes = sync.OnceValue(func() []float32 {
	table := make([]float32, 15+1<<13)
	for i := range table {
		table[i] = float32(float64(i) * math.Cbrt(float64(i)))
	}
	return table
})

// read decodes the lines, up to the bit at which the granule ends. They are not yet scaled.
func (x *spectrum) read(r *bitReader, g *granule, end int) {
	books, magnitudes := books(), magnitudes()
	signed := func(value, escape int) float32 {
		if value == 15 {
			value += r.read(escape)
		}
		if value != 0 && r.flag() {
			return -magnitudes[value]
		}
		return magnitudes[value]
	}
	clear(x[:])
	at := 0
	for region, table := range g.tables {
		escape := 0
		if table >= 16 {
			table, escape = table&^7, escapeBits[table-16]
		}
		for ; at < min(g.regionEnds[region], 2*g.pairs); at += 2 {
			if books[table] != nil {
				pair := books[table].read(r)
				x[at] = signed(pair>>4, escape)
				x[at+1] = signed(pair&15, escape)
			}
		}
	}
	for ; at+4 <= lines && r.at < end; at += 4 {
		var quad int
		if g.hasPlainQuads {
			quad = ^r.read(4)
		} else {
			quad = books[quadBook].read(r)
		}
		for i := range 4 {
			x[at+i] = signed(quad>>(3-i)&1, 0)
		}
		if r.at > end { // These bits were stuffing, or the next granule's.
			clear(x[at : at+4])
		}
	}
}

// emphasis is added to the scale factors of long blocks, if the granule says so.
var emphasis = [22]int{11: 1, 1, 1, 1, 2, 2, 3, 3, 3, 2, 0}

func (x *spectrum) scale(g *granule, bands []band, s *scales) {
	const unitGain = 210
	quarterPowers := [4]float64{1, 1.189207115002721, math.Sqrt2, 1.681792830507429}
	for i, b := range bands {
		factor, quarters := s.factors[i], g.gain-unitGain
		if b.window != longWindow {
			quarters -= 8 * g.windowGains[b.window]
		} else if g.isEmphasised {
			factor += emphasis[i]
		}
		quarters -= factor << g.scaleShift
		gain := float32(math.Ldexp(quarterPowers[quarters&3], quarters>>2))
		for k := b.start; k < b.end; k++ {
			x[k] *= gain
		}
	}
}

// interleave puts the three windows of short blocks side by side, in the order of frequency.
func (x *spectrum) interleave(bands []band) {
	stored := *x
	for _, b := range bands {
		if b.window == longWindow {
			continue
		}
		start := b.start - b.window*(b.end-b.start)
		for i, value := range stored[b.start:b.end] {
			x[start+3*i+b.window] = value
		}
	}
}
