package mp3

import (
	"encoding/binary"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// decoderDelay is how many samples the filter banks lag.
const decoderDelay = 529

// length is what an encoder wrote into a first frame that holds no sound. Each number is 0 if it
// was left out.
type length struct {
	frames, bytes int
	// delay and padding count the samples that the encoder added at the start and at the end.
	delay, padding int
}

// parseLength reads the Xing or Info tag of a frame, and LAME's extension of it.
func parseLength(h header, data []byte) (l length, ok bool) {
	const hasFrames, hasBytes, hasTable, hasQuality = 1, 2, 4, 8
	const gapsAt = 21
	data = data[:min(len(data), h.size())]
	at := headerSize + h.sideSize()
	if !media.HasAt(data, at, "Xing") && !media.HasAt(data, at, "Info") || len(data) < at+8 {
		return l, false
	}
	flags := data[at+7]
	rest := data[at+8:]
	take := func(flag byte, size int) (number int) {
		if flags&flag == 0 || len(rest) < size {
			return 0
		}
		number = int(binary.BigEndian.Uint32(rest))
		rest = rest[size:]
		return number
	}
	l.frames = take(hasFrames, 4)
	l.bytes = take(hasBytes, 4)
	take(hasTable, 100)
	take(hasQuality, 4)
	if len(rest) >= gapsAt+3 && rest[0] != 0 {
		gaps := int(binary.BigEndian.Uint32(rest[gapsAt-1:]))
		l.delay, l.padding = gaps>>12&0xfff, gaps&0xfff
	}
	return l, true
}

// trim returns how many of the decoded samples to skip, and how many to keep after those.
func (l length) trim(decoded, perFrame int) (skipped, kept int) {
	if l.frames == 0 {
		return 0, decoded
	}
	skipped = l.delay + decoderDelay
	end := min(decoded, l.frames*perFrame-max(l.padding-decoderDelay, 0))
	return skipped, max(end-skipped, 0)
}
