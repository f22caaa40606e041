package mp3

import (
	"math"
	"sync"
)

// A granule has 18 moments in each of 32 subbands.
const subbands, moments = 32, 18

type hybridTables struct {
	// long has the 18 outputs of the long transform from which symmetry gives the others.
	long         [moments][moments]float32
	short        [12][6]float32 // with its window
	windows      [4][2 * moments]float32
	straight     [8]float32
	acrossBorder [8]float32
}

var hybrid = sync.OnceValue(func() *hybridTables {
	t := new(hybridTables)
	basis := func(size, i, k int) float64 {
		return math.Cos(math.Pi / float64(2*size) * float64((2*i+1+size/2)*(2*k+1)))
	}
	sine := func(size, i int) float64 { return math.Sin(math.Pi / float64(size) * (float64(i) + 0.5)) }
	for i := range t.long {
		for k := range moments {
			t.long[i][k] = float32(basis(36, i+9, k))
		}
	}
	for i := range t.short {
		for k := range 6 {
			t.short[i][k] = float32(basis(12, i, k) * sine(12, i))
		}
	}
	for i := range 2 * moments {
		t.windows[normalBlock][i] = float32(sine(36, i))
		start := [...]float64{sine(36, i), sine(36, i), sine(36, i), 1, sine(12, i-18), 0}[i/6]
		t.windows[startBlock][i] = float32(start)
		t.windows[stopBlock][2*moments-1-i] = float32(start)
	}
	for i, c := range [...]float64{-0.6, -0.535, -0.33, -0.185, -0.095, -0.041, -0.0142, -0.0037} {
		t.straight[i] = float32(1 / math.Hypot(1, c))
		t.acrossBorder[i] = float32(c / math.Hypot(1, c))
	}
	return t
})

// reduceAliases undoes the mixing of neighbouring subbands that have long blocks.
func (x *spectrum) reduceAliases(g *granule) {
	t := hybrid()
	for subband := range [...]int{subbands - 1, 0, 1}[g.layout()] {
		border := (subband + 1) * moments
		for i, straight := range t.straight {
			below, above := x[border-1-i], x[border+i]
			x[border-1-i] = below*straight - above*t.acrossBorder[i]
			x[border+i] = above*straight + below*t.acrossBorder[i]
		}
	}
}

// toSubbands is the inverse MDCT. The second half of each block waits in overlap for the next granule.
func (x *spectrum) toSubbands(g *granule, overlap *[subbands][moments]float32, out *[moments][subbands]float32) {
	t := hybrid()
	for subband := range subbands {
		in := (*[moments]float32)(x[subband*moments:])
		var block [2 * moments]float32
		switch {
		case *in == [moments]float32{}:
		case g.isMixed && subband < 2:
			t.longBlock(in, &t.windows[normalBlock], &block)
		case g.blockType == shortBlock:
			t.shortBlocks(in, &block)
		default:
			t.longBlock(in, &t.windows[g.blockType], &block)
		}
		for i := range moments {
			value := block[i] + overlap[subband][i]
			if subband&i&1 == 1 { // Odd subbands are mirrored in frequency.
				value = -value
			}
			out[i][subband] = value
		}
		copy(overlap[subband][:], block[moments:])
	}
}

func (t *hybridTables) longBlock(in *[moments]float32, window, block *[2 * moments]float32) {
	for i := range 9 {
		var early, late float32
		for k, value := range in {
			early += value * t.long[i][k]
			late += value * t.long[9+i][k]
		}
		block[8-i] = -early * window[8-i]
		block[9+i] = early * window[9+i]
		block[18+i] = late * window[18+i]
		block[35-i] = late * window[35-i]
	}
}

func (t *hybridTables) shortBlocks(in *[moments]float32, block *[2 * moments]float32) {
	for window := range 3 {
		for i := range t.short {
			for k, weight := range t.short[i] {
				block[6+6*window+i] += in[3*k+window] * weight
			}
		}
	}
}
