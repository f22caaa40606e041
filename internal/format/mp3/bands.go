package mp3

// bandEdges lists the lines at which the scale factor bands start, as the standard gives them.
type bandEdges struct {
	long  [23]int
	short [14]int
}

var (
	edges48000 = bandEdges{
		[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 42, 50, 60, 72, 88, 106, 128, 156, 190, 230, 276, 330, 384, 576},
		[...]int{0, 4, 8, 12, 16, 22, 28, 38, 50, 64, 80, 100, 126, 192},
	}
	edges44100 = bandEdges{
		[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 44, 52, 62, 74, 90, 110, 134, 162, 196, 238, 288, 342, 418, 576},
		[...]int{0, 4, 8, 12, 16, 22, 30, 40, 52, 66, 84, 106, 136, 192},
	}
	edges32000 = bandEdges{
		[...]int{0, 4, 8, 12, 16, 20, 24, 30, 36, 44, 54, 66, 82, 102, 126, 156, 194, 240, 296, 364, 448, 550, 576},
		[...]int{0, 4, 8, 12, 16, 22, 30, 42, 58, 78, 104, 138, 180, 192},
	}
	edges24000 = bandEdges{
		[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 114, 136, 162, 194, 232, 278, 332, 394, 464, 540, 576},
		[...]int{0, 4, 8, 12, 18, 26, 36, 48, 62, 80, 104, 136, 180, 192},
	}
	edges22050 = bandEdges{
		[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 116, 140, 168, 200, 238, 284, 336, 396, 464, 522, 576},
		[...]int{0, 4, 8, 12, 18, 24, 32, 42, 56, 74, 100, 132, 174, 192},
	}
	edges16000 = bandEdges{
		[...]int{0, 6, 12, 18, 24, 30, 36, 44, 54, 66, 80, 96, 116, 140, 168, 200, 238, 284, 336, 396, 464, 522, 576},
		[...]int{0, 4, 8, 12, 18, 26, 36, 48, 62, 80, 104, 134, 174, 192},
	}
	edges8000 = bandEdges{
		[...]int{0, 12, 24, 36, 48, 60, 72, 88, 108, 132, 160, 192, 232, 280, 336, 400, 476, 566, 568, 570, 572, 574, 576},
		[...]int{0, 8, 16, 24, 36, 52, 72, 96, 124, 160, 162, 164, 166, 192},
	}
)

func edgesAt(rate int) *bandEdges {
	switch rate {
	case 48000:
		return &edges48000
	case 44100:
		return &edges44100
	case 32000:
		return &edges32000
	case 24000:
		return &edges24000
	case 22050:
		return &edges22050
	case 8000:
		return &edges8000
	}
	return &edges16000 // 11,025 and 12,000 Hz share them
}

// maxBands is that of short blocks, which have 13 in each of three windows.
const maxBands = 39

// longWindow stands for the window of a band of a long block.
const longWindow = 3

// A band is a run of lines that share a scale factor.
type band struct {
	start, end int
	window     int // 0 to 2, or longWindow
}

// appendBands adds a granule's bands in the order of its stream.
func appendBands(bands []band, rate int, g *granule) []band {
	edges := edgesAt(rate)
	firstShort := [...]int{len(edges.short) - 1, 0, 3}[g.layout()]
	for i := 0; edges.long[i] < 3*edges.short[firstShort]; i++ {
		bands = append(bands, band{edges.long[i], edges.long[i+1], longWindow})
	}
	for i := firstShort; i < len(edges.short)-1; i++ {
		width := edges.short[i+1] - edges.short[i]
		for window := range 3 {
			start := 3*edges.short[i] + window*width
			bands = append(bands, band{start, start + width, window})
		}
	}
	return bands
}
