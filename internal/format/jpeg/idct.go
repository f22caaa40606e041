package jpeg

import (
	"math"
	"sync"
)

// Both transforms run down the columns and then along the rows, and keep two
// extra bits in between. The result has three more, from the transform's gain.
const (
	extraBits  = 2
	outputBits = extraBits + 3
)

// fastScales are the factors, out of 1<<14, that the fast transform leaves to
// be folded into the quantization table.
var fastScales = sync.OnceValue(func() (scales [64]int64) {
	factor := func(k int) float64 {
		if k == 0 {
			return 1
		}
		return math.Sqrt2 * math.Cos(float64(k)*math.Pi/16)
	}
	for i := range scales {
		scales[i] = int64(math.Round(factor(i/8) * factor(i%8) * (1 << 14)))
	}
	return scales
})

func (d *decoder) setMultipliers(c *component) {
	const drop = 14 - extraBits
	scales := fastScales()
	for k, step := range d.quantizers[c.quantizer] {
		at := zigzag[k]
		c.multipliers[at] = int32(step)
		if !d.options.AccurateDCT && c.side == blockSide {
			c.multipliers[at] = int32((int64(step)*scales[at] + 1<<(drop-1)) >> drop)
		}
		c.narrow[at] = int16(c.multipliers[at])
	}
}

// reconstruct turns the block at a place in a component into samples. A flat
// block is known to have only its first coefficient.
func (d *decoder) reconstruct(c *component, b *block, x, y int, flat bool) {
	stride := 8 * c.columns
	switch out := c.samples[c.side*(y*stride+x):]; {
	case c.unused:
	case c.side < blockSide:
		reducedIDCT(b, &c.multipliers, c.side, out, stride)
	case d.options.AccurateDCT:
		if !vectorAccurate(b, &c.multipliers, out, stride) {
			accurateIDCT(b, &c.multipliers, out, stride)
		}
	case flat:
		level := fastSample(int32(b[0]) * c.multipliers[0])
		for row := range 8 {
			*(*[8]byte)(out[row*stride:]) = [8]byte{level, level, level, level, level, level, level, level}
		}
	case !vectorIDCT(b, &c.narrow, out, stride):
		fastIDCT(b, &c.multipliers, out, stride)
	}
}

// The fast transform is that of Arai, Agui and Nakajima, with five
// multiplications by constants out of 256. On x86, libjpeg-turbo does it in
// 16 bits, which overflow on the harshest edges; times and fastSample wrap
// where it does.
const (
	sqrt2         = 362 // 2 cos(4π/16)
	twoCos2       = 473 // 2 cos(2π/16)
	cosDiff       = 277 // 2 (cos(2π/16) - cos(6π/16))
	cosSumLessOne = 413 // 2 (cos(2π/16) + cos(6π/16)) - 1
)

func times(x, constant int32) int32 { return int32(int16(x<<2)) * constant >> 10 }

// levels clamps a signed sample, of as many bits as the index has, to a byte about 128.
var levels = func() (table [1 << (16 - outputBits)]byte) {
	for i := range table {
		table[i] = byte(min(max(int16(i<<outputBits)>>outputBits+128, 0), 255))
	}
	return table
}()

func fastSample(x int32) byte { return levels[uint16(x)>>outputBits] }

func fastEven(x0, x2, x4, x6 int32) (e0, e1, e2, e3 int32) {
	sum, difference, outer := x0+x4, x0-x4, x2+x6
	inner := times(x2-x6, sqrt2) - outer
	return sum + outer, difference + inner, difference - inner, sum - outer
}

// fastOdd takes the sums and differences of inputs 1 and 7, and of 5 and 3. Together with fastChain
// it computes the odd half of the transform. As one function they would be too large to inline.
func fastOdd(difference17, difference53 int32) (p, q int32) {
	shared := times(difference53+difference17, twoCos2)
	return times(difference53, -cosSumLessOne) - difference53 + shared, times(difference17, cosDiff) - shared
}

func fastChain(sum17, sum53, p, q int32) (o0, o1, o2, o3 int32) {
	o0 = sum17 + sum53
	o1 = p - o0
	o2 = times(sum17-sum53, sqrt2) - o1
	return o0, o1, o2, -q - o2
}

func fastIDCT(b *block, m *[64]int32, out []byte, stride int) {
	var w [64]int32
	for i := range 8 {
		x0 := int32(b[i]) * m[i]
		if b[i+8]|b[i+16]|b[i+24]|b[i+32]|b[i+40]|b[i+48]|b[i+56] == 0 {
			w[i], w[i+8], w[i+16], w[i+24], w[i+32], w[i+40], w[i+48], w[i+56] = x0, x0, x0, x0, x0, x0, x0, x0
			continue
		}
		x1 := int32(b[i+8]) * m[i+8]
		x3 := int32(b[i+24]) * m[i+24]
		x5 := int32(b[i+40]) * m[i+40]
		x7 := int32(b[i+56]) * m[i+56]
		p, q := fastOdd(x1-x7, x5-x3)
		o0, o1, o2, o3 := fastChain(x1+x7, x5+x3, p, q)
		e0, e1, e2, e3 := fastEven(x0, int32(b[i+16])*m[i+16], int32(b[i+32])*m[i+32], int32(b[i+48])*m[i+48])
		w[i], w[i+56] = e0+o0, e0-o0
		w[i+8], w[i+48] = e1+o1, e1-o1
		w[i+16], w[i+40] = e2+o2, e2-o2
		w[i+24], w[i+32] = e3+o3, e3-o3
	}
	for i := range 8 {
		x := (*[8]int32)(w[8*i:])
		row := (*[8]byte)(out[i*stride:])
		p, q := fastOdd(x[1]-x[7], x[5]-x[3])
		o0, o1, o2, o3 := fastChain(x[1]+x[7], x[5]+x[3], p, q)
		e0, e1, e2, e3 := fastEven(x[0], x[2], x[4], x[6])
		row[0], row[7] = fastSample(e0+o0), fastSample(e0-o0)
		row[1], row[6] = fastSample(e1+o1), fastSample(e1-o1)
		row[2], row[5] = fastSample(e2+o2), fastSample(e2-o2)
		row[3], row[4] = fastSample(e3+o3), fastSample(e3-o3)
	}
}

// accurateBits is the precision of the accurate transform's constants.
const accurateBits = 13

// accurateLine is the transform of Loeffler, Ligtenberg and Moschytz. Its
// constants are √2 times sums of cos(kπ/16). It rounds away drop bits.
func accurateLine(x *[8]int32, drop uint) {
	drop &= 31
	half := int32(1) << drop >> 1
	if x[1]|x[2]|x[3]|x[4]|x[5]|x[6]|x[7] == 0 {
		level := (x[0]<<accurateBits + half) >> drop
		*x = [8]int32{level, level, level, level, level, level, level, level}
		return
	}
	shared := (x[2] + x[6]) * 4433
	inner, outer := shared-x[6]*15137, shared+x[2]*6270
	sum := (x[0]+x[4])<<accurateBits + half
	difference := (x[0]-x[4])<<accurateBits + half
	e0, e1, e2, e3 := sum+outer, difference+inner, difference-inner, sum-outer

	shared = (x[1] + x[3] + x[5] + x[7]) * 9633
	z17, z35 := (x[1]+x[7])*-7373, (x[3]+x[5])*-20995
	z37, z15 := (x[3]+x[7])*-16069+shared, (x[1]+x[5])*-3196+shared
	o0, o1 := x[1]*12299+z17+z15, x[3]*25172+z35+z37
	o2, o3 := x[5]*16819+z35+z15, x[7]*2446+z17+z37
	x[0], x[7] = (e0+o0)>>drop, (e0-o0)>>drop
	x[1], x[6] = (e1+o1)>>drop, (e1-o1)>>drop
	x[2], x[5] = (e2+o2)>>drop, (e2-o2)>>drop
	x[3], x[4] = (e3+o3)>>drop, (e3-o3)>>drop
}

func accurateIDCT(b *block, m *[64]int32, out []byte, stride int) {
	var columns [8][8]int32
	for i, coefficient := range b {
		columns[i%8][i/8] = int32(coefficient) * m[i]
	}
	for x := range columns {
		accurateLine(&columns[x], accurateBits-extraBits)
	}
	for y := range 8 {
		row := [8]int32{columns[0][y], columns[1][y], columns[2][y], columns[3][y], columns[4][y], columns[5][y], columns[6][y], columns[7][y]}
		accurateLine(&row, accurateBits+outputBits)
		samples := (*[8]byte)(out[y*stride:])
		for x := range row {
			samples[x] = byte(min(max(row[x]+128, 0), 255))
		}
	}
}
