package mp3

// reservoirSize is how many bytes of earlier frames a frame may use.
const reservoirSize = 511

// decoder holds what one frame leaves to the next.
type decoder struct {
	reservoir []byte
	channels  [2]channel
}

type channel struct {
	scales   scales
	bands    []band
	spectrum spectrum
	overlap  [subbands][moments]float32
	bank     filterBank
}

// decode writes the interleaved samples of one frame. As in other decoders, a frame is silent if
// it is invalid, or if its bits lie in frames that are not there.
func (d *decoder) decode(h header, frame []byte, out []float32) {
	held := min(len(d.reservoir), reservoirSize)
	copy(d.reservoir, d.reservoir[len(d.reservoir)-held:])
	d.reservoir = append(d.reservoir[:held], frame[h.mainStart():]...)
	var side sideInfo
	if !side.read(h, frame) || side.borrowed > held {
		side = sideInfo{}
	}
	r := bitReader{data: d.reservoir[held-side.borrowed:]}
	for n := range h.granules() {
		granules := &side.granules[n]
		for i := range h.channels {
			d.channels[i].read(h, &r, &granules[i], i, n*side.reused[i])
		}
		if left, right := &d.channels[0], &d.channels[1]; h.midSide || h.intensity {
			separate(h, &left.spectrum, &right.spectrum, right.bands, &right.scales, &granules[1])
		}
		for i := range h.channels {
			d.channels[i].synthesize(&granules[i], out[n*lines*h.channels+i:], h.channels)
		}
	}
}

func (c *channel) read(h header, r *bitReader, g *granule, number, reused int) {
	end := r.at + g.bits
	if g.blockType == shortBlock {
		reused = 0
	}
	sizes, widths := groupsOf(h, g, number)
	c.scales.read(r, sizes, widths, reused)
	c.bands = appendBands(c.bands[:0], h.rate, g)
	c.spectrum.read(r, g, end)
	c.spectrum.scale(g, c.bands, &c.scales)
	r.at = end
}

func (c *channel) synthesize(g *granule, out []float32, stride int) {
	if g.blockType == shortBlock {
		c.spectrum.interleave(c.bands)
	}
	c.spectrum.reduceAliases(g)
	var levels [moments][subbands]float32
	c.spectrum.toSubbands(g, &c.overlap, &levels)
	for i := range levels {
		c.bank.join(&levels[i], out[i*subbands*stride:], stride)
	}
}
