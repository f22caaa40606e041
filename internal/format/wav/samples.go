package wav

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Samples reads the frames [from, to) as float32 [frames, channels], with
// full scale at 1. The range is clipped to the file.
func (f *File) Samples(from, to int) (*tensor.Tensor, error) {
	to = min(max(to, 0), f.Frames)
	from = min(max(from, 0), to)
	if err := tensor.CheckSize(tensor.Float32, to-from, f.Channels); err != nil {
		return nil, err
	}
	raw := make([]byte, (to-from)*f.frameSize)
	if err := Format.ReadAt(f.r, raw, f.start+int64(from)*int64(f.frameSize)); err != nil {
		return nil, err
	}
	if f.order == binary.BigEndian {
		for sample := range slices.Chunk(raw, f.width()) {
			slices.Reverse(sample)
		}
	}
	samples := tensor.New(tensor.Float32, to-from, f.Channels)
	f.converter()(tensor.Data[float32](samples), raw)
	return samples, nil
}

// converter returns what turns little-endian samples into floats, or nil.
func (f *File) converter() func(dst []float32, raw []byte) {
	switch width := f.width(); {
	case f.Encoding == PCM && width == 1:
		return fromBytes(func(b byte) int { return (int(b) - 128) << 8 })
	case f.Encoding == PCM && width == 2:
		return fromInt16
	case f.Encoding == PCM && width <= 8:
		return fromWideInts
	case f.Encoding == Float && width == 4:
		return fromFloat32
	case f.Encoding == Float && width == 8:
		return fromFloat64
	case f.Encoding == MuLaw && width == 1:
		return fromBytes(expandMuLaw)
	case f.Encoding == ALaw && width == 1:
		return fromBytes(expandALaw)
	}
	return nil
}

func fromInt16(dst []float32, raw []byte) {
	done := vectorInt16(dst, raw)
	dst, raw = dst[done:], raw[2*done:2*len(dst)]
	for ; len(dst) >= 4 && len(raw) >= 8; dst, raw = dst[4:], raw[8:] {
		four := binary.LittleEndian.Uint64(raw)
		dst[0], dst[1] = float32(int16(four))/(1<<15), float32(int16(four>>16))/(1<<15)
		dst[2], dst[3] = float32(int16(four>>32))/(1<<15), float32(int16(four>>48))/(1<<15)
	}
	for i := range dst {
		dst[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:]))) / (1 << 15)
	}
}

// fromWideInts converts wide integer samples. It needs no bit count, because samples fill their
// bytes from the most significant bit.
func fromWideInts(dst []float32, raw []byte) {
	width := len(raw) / max(len(dst), 1)
	for i := range dst {
		var bits uint64
		for _, b := range raw[i*width : (i+1)*width] {
			bits = bits>>8 | uint64(b)<<56
		}
		dst[i] = float32(int64(bits)) / (1 << 63)
	}
}

func fromFloat32(dst []float32, raw []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
}

func fromFloat64(dst []float32, raw []byte) {
	for i := range dst {
		dst[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(raw[8*i:])))
	}
}

// fromBytes converts one-byte samples, which expand maps to 16 bits.
func fromBytes(expand func(byte) int) func([]float32, []byte) {
	return func(dst []float32, raw []byte) {
		var levels [256]float32
		for code := range levels {
			levels[code] = float32(expand(byte(code))) / (1 << 15)
		}
		for i, code := range raw {
			dst[i] = levels[code]
		}
	}
}

// G.711 codes are tiny floats: a sign, three bits of exponent, four of mantissa.

func expandMuLaw(code byte) int {
	const bias = 0x84
	code = ^code
	magnitude := (int(code&0xf)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		return -magnitude
	}
	return magnitude
}

func expandALaw(code byte) int {
	code ^= 0x55
	magnitude := int(code&0xf)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		magnitude = (magnitude + 0x100) << (exponent - 1)
	}
	if code&0x80 == 0 {
		return -magnitude
	}
	return magnitude
}
