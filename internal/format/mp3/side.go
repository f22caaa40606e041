package mp3

// The types of block, which choose the window of the transform.
const (
	normalBlock = iota
	startBlock
	shortBlock
	stopBlock
)

// granule says how one channel of one granule is coded.
type granule struct {
	bits          int // of its scale factors and its spectrum
	pairs         int // of lines that may be larger than 1
	gain          int
	scaleCoding   int
	blockType     int
	isMixed       bool // its lowest two subbands have long blocks
	tables        [3]int
	regionEnds    [3]int // in lines, for each of the tables
	windowGains   [3]int
	isEmphasised  bool
	scaleShift    int
	hasPlainQuads bool
}

// sideInfo is the part of a frame that says how to read the rest.
type sideInfo struct {
	// borrowed is how many bytes before this frame its main data starts.
	borrowed int
	// reused has a bit for each group of scale factors that the second granule takes from the first.
	reused   [2]int
	granules [2][2]granule
}

// read parses the side information of a frame, and reports whether it is valid.
func (s *sideInfo) read(h header, frame []byte) bool {
	r := bitReader{data: frame[h.sideStart():h.mainStart()]}
	if h.version == mpeg1 {
		s.borrowed = r.read(9)
		r.at += 7 - 2*h.channels
		for channel := range h.channels {
			s.reused[channel] = r.read(4)
		}
	} else {
		s.borrowed = r.read(8)
		r.at += h.channels
	}
	bits := 0
	for n := range h.granules() {
		for channel := range h.channels {
			g := &s.granules[n][channel]
			if !g.read(h, &r) {
				return false
			}
			bits += g.bits
		}
	}
	return bits <= 8*(s.borrowed+h.size()-h.mainStart())
}

func (g *granule) read(h header, r *bitReader) bool {
	*g = granule{}
	g.bits = r.read(12)
	g.pairs = r.read(9)
	g.gain = r.read(8)
	if h.version == mpeg1 {
		g.scaleCoding = r.read(4)
	} else {
		g.scaleCoding = r.read(9)
	}
	edges := edgesAt(h.rate)
	switchesWindow := r.flag()
	if switchesWindow {
		g.blockType = r.read(2)
		g.isMixed = r.flag()
		g.tables[0] = r.read(5)
		g.tables[1] = r.read(5)
		for i := range g.windowGains {
			g.windowGains[i] = r.read(3)
		}
		g.regionEnds = [3]int{edges.long[8], lines, lines}
		if g.blockType == shortBlock {
			g.regionEnds[0] = 3 * edges.short[3]
		}
	} else {
		for i := range g.tables {
			g.tables[i] = r.read(5)
		}
		first := r.read(4) + 1
		second := first + r.read(3) + 1
		g.regionEnds = [3]int{edges.long[first], edges.long[min(second, len(edges.long)-1)], lines}
	}
	g.isEmphasised = h.version == mpeg1 && r.flag()
	g.scaleShift = 1 + r.read(1)
	g.hasPlainQuads = r.flag()
	return 2*g.pairs <= lines && (!switchesWindow || g.blockType != normalBlock)
}

// layout returns 0 for long blocks, 1 for short ones, and 2 for a mix.
func (g *granule) layout() int {
	switch {
	case g.blockType != shortBlock:
		return 0
	case g.isMixed:
		return 2
	}
	return 1
}
