package jpeg

// fullRow returns row y of a component at the picture's resolution, in buffer
// if it must be made. A component at half resolution is interpolated with a
// triangle filter: 3/4 of the nearest sample and 1/4 of the next. Rounding
// alternates up and down, so that it adds no bias.
func (d *decoder) fullRow(c *component, y int, buffer []byte) []byte {
	across, down := d.maxH/c.h, d.maxV/c.v
	near := c.row(y / down)
	if across == 1 && down == 1 {
		return near
	}
	far := c.row(min(max(y/down+2*(y&1)-1, 0), c.height-1))
	switch smooth := !d.options.BlockyChroma; {
	case smooth && across == 2 && down == 2 && c.width > 2:
		doubleRow(buffer, near, far, 8, 7)
	case smooth && across == 2 && down == 1 && c.width > 2:
		doubleRow(buffer, near, near, 4, 8)
	case smooth && across == 1 && down == 2:
		for x := range near {
			buffer[x] = byte((3*int(near[x]) + int(far[x]) + 1 + y&1) >> 2)
		}
	default:
		for x, sample := range near {
			for i := range across {
				buffer[x*across+i] = sample
			}
		}
	}
	return buffer[:d.Width]
}

func (c *component) row(y int) []byte { return c.samples[y*8*c.columns:][:c.width] }

// doubleRow interpolates between two rows and to twice their width, in
// sixteenths, with a rounding for the even and for the odd outputs.
func doubleRow(out, near, far []byte, evenRounding, oddRounding uint32) {
	far = far[:len(near)]
	left := 3*uint32(near[0]) + uint32(far[0])
	out[0] = byte((4*left + evenRounding) >> 4)
	for x := 1; x < len(near); x++ {
		right, pair := 3*uint32(near[x])+uint32(far[x]), (*[2]byte)(out[2*x-1:2*x+1])
		pair[0], pair[1] = byte((3*left+right+oddRounding)>>4), byte((3*right+left+evenRounding)>>4)
		left = right
	}
	out[2*len(near)-1] = byte((4*left + oddRounding) >> 4)
}
