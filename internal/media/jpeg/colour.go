package jpeg

// isYCC reports whether the first three components are luma and chroma. JPEG
// itself does not say; these are libjpeg's rules.
func (d *decoder) isYCC() bool {
	switch c := d.components; {
	case len(c) == 1:
		return false
	case len(c) == 3 && d.jfif:
		return true
	case d.adobe:
		return d.transform != 0
	default:
		return len(c) == 3 && (c[0].id != 'R' || c[1].id != 'G' || c[2].id != 'B')
	}
}

// pixels converts the components' samples, row by row.
func (d *decoder) pixels() []byte {
	rowSize, ycc := d.Width*d.options.Channels, d.isYCC()
	pix := make([]byte, d.Height*rowSize)
	var rows, buffers [4][]byte
	for i := range d.components {
		buffers[i] = make([]byte, d.Width+d.maxH)
	}
	for y := range d.Height {
		for i := range d.components {
			if c := &d.components[i]; !c.unused {
				rows[i] = d.fullRow(c, y, buffers[i])
			}
		}
		out, grey := pix[y*rowSize:][:rowSize], len(d.components) == 1
		switch {
		case d.options.Channels == 1 && (grey || ycc):
			copy(out, rows[0])
		case d.options.Channels == 1:
			mixGrey(out, rows[0], rows[1], rows[2])
		case grey:
			interleave(out, rows[0], rows[0], rows[0])
		case ycc:
			fromYCC(out, rows[0], rows[1], rows[2])
		default:
			interleave(out, rows[0], rows[1], rows[2])
		}
		if len(d.components) == 4 {
			d.applyBlack(out, rows[3], ycc)
		}
	}
	return pix
}

func interleave(out, red, green, blue []byte) {
	for x := range red {
		out[3*x], out[3*x+1], out[3*x+2] = red[x], green[x], blue[x]
	}
}

// The coefficients of JFIF's conversions are out of 1<<16.
const half = 1 << 15

func mixGrey(out, red, green, blue []byte) {
	for x := range out {
		out[x] = byte((19595*int32(red[x]) + 38470*int32(green[x]) + 7471*int32(blue[x]) + half) >> 16)
	}
}

func fromYCC(out, luma, blue, red []byte) {
	clamp := func(x int32) byte { return levels[x&int32(len(levels)-1)] }
	blue, red = blue[:len(luma)], red[:len(luma)]
	for x := range luma {
		y, cb, cr := int32(luma[x])-128, int32(blue[x])-128, int32(red[x])-128
		pixel := (*[3]byte)(out[3*x : 3*x+3])
		pixel[0] = clamp(y + (91881*cr+half)>>16)
		pixel[1] = clamp(y + (-22554*cb-46802*cr+half)>>16)
		pixel[2] = clamp(y + (116130*cb+half)>>16)
	}
}

// applyBlack turns CMY and black into RGB as TensorFlow does, with no colour
// profile. Adobe's files store the inks inverted, and so does YCC.
func (d *decoder) applyBlack(out, black []byte, ycc bool) {
	for i, ink := range out {
		k := black[i/3]
		if ycc || !d.adobe {
			ink = ^ink
		}
		if !d.adobe {
			k = ^k
		}
		out[i] = byte(int(ink) * int(k) / 255)
	}
}
