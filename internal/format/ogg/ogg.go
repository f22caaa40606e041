// Package ogg reads what the first and the last page of an Ogg file say of its sound. It decodes no samples.
package ogg

import (
	"bytes"
	"encoding/binary"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Format is the name of the format.
const Format media.Format = "ogg"

const (
	magic = "OggS\x00"
	// These are places in a page.
	flagsAt, positionAt, serialAt, segmentsAt, headerSize = 5, 6, 14, 26, 27

	lastPageFlag = 4
	largestPage  = headerSize + 255 + 255*255
)

func init() {
	media.Register(media.Codec{
		Format: Format, Description: "Ogg file", Extensions: []string{".ogg", ".oga", ".opus"}, Holds: media.Sound,
		Sniff: func(head []byte) bool { return media.HasAt(head, 0, magic) }, Open: openValue, HeaderOnly: true, Python: media.WithSoundfile,
	})
}

// payload returns the content of the page that data starts with. It reports false if the page is not whole.
func payload(data []byte) ([]byte, bool) {
	if len(data) < headerSize || len(data) < headerSize+int(data[segmentsAt]) {
		return nil, false
	}
	start := headerSize + int(data[segmentsAt])
	end := start
	for _, length := range data[headerSize:start] {
		end += int(length)
	}
	return data[start:min(end, len(data))], end <= len(data)
}

// lastPage returns the last whole page in which a packet of the first page's stream ends, or nil.
func lastPage(data []byte) []byte {
	tail := data[max(0, len(data)-3*largestPage):]
	for at := bytes.LastIndex(tail, []byte(magic)); at >= 0; at = bytes.LastIndex(tail[:at], []byte(magic)) {
		page := tail[at:]
		_, isWhole := payload(page)
		if isWhole && bytes.Equal(page[serialAt:][:4], data[serialAt:][:4]) && position(page) >= 0 {
			return page
		}
	}
	return nil
}

func position(page []byte) int { return int(binary.LittleEndian.Uint64(page[positionAt:])) }

func openValue(source media.Source) media.Value {
	first, isWhole := payload(source.Head)
	if !isWhole {
		return media.Value{Err: Format.Damaged(source.Size, "the file is cut short")}
	}
	value := media.Value{DType: tensor.Float32}
	var channels, skipped int
	switch {
	case media.HasAt(first, 0, "\x01vorbis") && len(first) >= 16:
		value.Details, value.Refusal = "Vorbis", media.NotWAV("decode_vorbis")
		channels, value.SampleRate = int(first[11]), int(binary.LittleEndian.Uint32(first[12:]))
	case media.HasAt(first, 0, "OpusHead") && len(first) >= 16:
		value.Details, value.Refusal = "Opus", media.NotWAV("")
		channels, value.SampleRate = int(first[9]), opusRate(int(binary.LittleEndian.Uint32(first[12:])))
		skipped = int(binary.LittleEndian.Uint16(first[10:]))
	default:
		return media.Value{Err: Format.Unsupported("a stream that is neither Vorbis nor Opus")}
	}
	if channels == 0 || value.SampleRate == 0 {
		return media.Value{Err: Format.Damaged(headerSize, "its header states no channels or no sample rate")}
	}
	last := lastPage(source.Head)
	if last == nil {
		return media.Value{Err: Format.Unsupported("several streams in one file")}
	}
	frames := min(max(position(last)-skipped, 0), 1<<40)
	if value.Details == "Opus" {
		frames /= opusClock / value.SampleRate
	}
	value.Shape = []int{frames, channels}
	if content, _ := payload(last); last[flagsAt]&lastPageFlag == 0 && len(last) > headerSize+int(last[segmentsAt])+len(content) {
		value.Err = Format.Damaged(source.Size, "the file is cut short")
	}
	undecoded := Format.Unsupported("decoding %s", value.Details)
	value.Decode = func() (*tensor.Tensor, error) { return nil, undecoded }
	return value
}

// opusClock is the rate at which Opus counts samples.
const opusClock = 48000

// opusRate returns the rate at which libsndfile decodes Opus: the lowest one that holds the original.
func opusRate(original int) int {
	for _, rate := range []int{8000, 12000, 16000, 24000} {
		if original <= rate {
			return rate
		}
	}
	return opusClock
}
