package mp3

const (
	headerSize = 4
	// largestFrame is that of 640 kbit/s at 32 kHz, which only the free format reaches.
	largestFrame = 2881
	// lines is how many frequency lines, and samples, a granule has for each channel.
	lines = 576
)

type version uint8

const (
	mpeg1 version = iota
	mpeg2
	mpeg25
)

func (v version) String() string { return [...]string{"MPEG-1", "MPEG-2", "MPEG-2.5"}[v] }

var bitRates = [2][15]int{
	{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
}

// header is the first four bytes of a frame.
type header struct {
	version            version
	rate, channels     int
	kbps               int // 0 in the free format
	freeSize           int // of an unpadded frame in the free format, which only the next header shows
	padding            int
	hasCRC             bool
	midSide, intensity bool
}

func hasSync(data []byte) bool { return len(data) >= headerSize && data[0] == 0xff && data[1] >= 0xe0 }

// layerOf returns 1, 2 or 3 for data that has the sync bits, and 4 for AAC, which shares them.
func layerOf(data []byte) int { return 4 - int(data[1]>>1&3) }

func parseHeader(data []byte) (h header, ok bool) {
	const jointStereo, mono = 1, 3
	if !hasSync(data) || layerOf(data) != 3 {
		return h, false
	}
	versionBits, bitRate, rate, mode := data[1]>>3&3, data[2]>>4, data[2]>>2&3, data[3]>>6
	if versionBits == 1 || bitRate == 15 || rate == 3 {
		return h, false
	}
	h.version = [...]version{0: mpeg25, 2: mpeg2, 3: mpeg1}[versionBits]
	h.rate = [...]int{44100, 48000, 32000}[rate] >> h.version
	h.kbps = bitRates[min(h.version, mpeg2)][bitRate]
	h.padding = int(data[2] >> 1 & 1)
	h.hasCRC = data[1]&1 == 0
	h.channels = 2
	if mode == mono {
		h.channels = 1
	}
	h.midSide = mode == jointStereo && data[3]&0x20 != 0
	h.intensity = mode == jointStereo && data[3]&0x10 != 0
	return h, true
}

// next parses the header of a later frame of the same stream.
func (h header) next(data []byte) (header, bool) {
	other, ok := parseHeader(data)
	other.freeSize = h.freeSize
	return other, ok && other.rate == h.rate && other.channels == h.channels && (other.kbps == 0) == (h.kbps == 0)
}

func (h header) granules() int {
	if h.version == mpeg1 {
		return 2
	}
	return 1
}

func (h header) samples() int { return h.granules() * lines }

func (h header) size() int {
	if h.kbps == 0 {
		return h.freeSize + h.padding
	}
	return h.samples()/8*h.kbps*1000/h.rate + h.padding
}

// sideStart returns where the side information starts.
func (h header) sideStart() int {
	if h.hasCRC {
		return headerSize + 2
	}
	return headerSize
}

func (h header) sideSize() int {
	return [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels-1]
}

// mainStart returns where the scale factors and the spectra start.
func (h header) mainStart() int { return h.sideStart() + h.sideSize() }
