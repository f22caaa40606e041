package mp3

// scales holds a channel's scale factors, one for each band. With intensity stereo, those of the
// right channel are positions.
type scales struct {
	factors [maxBands]int
	// widths has the number of bits of each factor.
	widths [maxBands]int
}

// Scale factors come in four groups, each with its own width. These are the sizes of the groups,
// by a granule's layout: in MPEG-1, and for each of MPEG-2's six codings.
var (
	firstGroups = [3][4]int{{6, 5, 5, 5}, {9, 9, 6, 12}, {8, 9, 6, 12}}
	laterGroups = [6][3][4]int{
		{{6, 5, 5, 5}, {9, 9, 9, 9}, {6, 9, 9, 9}},
		{{6, 5, 7, 3}, {9, 9, 12, 6}, {6, 9, 12, 6}},
		{{11, 10, 0, 0}, {18, 18, 0, 0}, {15, 18, 0, 0}},
		{{7, 7, 7, 0}, {12, 12, 12, 0}, {6, 15, 12, 0}},
		{{6, 6, 6, 3}, {12, 9, 9, 6}, {6, 12, 9, 6}},
		{{8, 8, 5, 0}, {15, 12, 9, 0}, {6, 18, 9, 0}},
	}
)

// groupsOf returns the sizes and the widths of a granule's groups. In MPEG-2 the coding also
// decides on the emphasis, which this sets.
func groupsOf(h header, g *granule, channel int) (sizes, widths [4]int) {
	n := g.scaleCoding
	if h.version == mpeg1 {
		low := [...]int{0, 0, 0, 0, 3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4}[n]
		high := [...]int{0, 1, 2, 3, 0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 2, 3}[n]
		return firstGroups[g.layout()], [4]int{low, low, high, high}
	}
	// Each coding covers a range of numbers, whose digits in these bases are the widths.
	coding, bases := 0, [...][4]int{{5, 5, 4, 4}, {5, 5, 4, 1}, {4, 3, 1, 1}, {5, 6, 6, 1}, {4, 4, 4, 1}, {4, 3, 1, 1}}
	if h.intensity && channel == 1 {
		coding, n = 3, n>>1
	}
	for {
		base := bases[coding]
		count := base[0] * base[1] * base[2] * base[3]
		if n < count {
			break
		}
		n -= count
		coding++
	}
	for i := 3; i >= 0; i-- {
		widths[i] = n % bases[coding][i]
		n /= bases[coding][i]
	}
	g.isEmphasised = coding == 2
	return laterGroups[coding][g.layout()], widths
}

// read replaces the factors, but for the groups that have their bit in reused.
func (s *scales) read(r *bitReader, sizes, widths [4]int, reused int) {
	at := 0
	for group, size := range sizes {
		for range size {
			if reused&(8>>group) == 0 {
				s.factors[at] = r.read(widths[group])
			}
			s.widths[at] = widths[group]
			at++
		}
	}
	clear(s.factors[at:])
}
