// Package flac reads FLAC. The module go-flac decodes its frames. This package finds how much of
// a file is there, and gives any range of it as a tensor.
package flac

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	goflac "github.com/tphakala/go-flac"
	"github.com/tphakala/go-flac/pcm"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Format is the name of the format.
const Format media.Format = "flac"

const (
	magic = "fLaC"
	// A stream starts with the magic, a block header, and the STREAMINFO block. These are places in it.
	blockTypeAt, largestFrameAt, lengthAt, headerSize = 4, 15, 21, 42

	windowSize = 512 << 10
)

func init() {
	media.Register(media.Codec{
		Format: Format, Description: "FLAC file", Family: "FLAC", Extensions: []string{".flac"}, Holds: media.Sound,
		Sniff: sniff, Open: openValue, InParts: true, Python: media.WithSoundfile,
	})
}

func sniff(head []byte) bool { return media.HasAt(head, media.ID3Size(head), magic) }

func openValue(source media.Source) media.Value {
	file, err := Open(source)
	if err != nil {
		return media.Value{Err: err}
	}
	return media.Value{
		DType:      tensor.Float32,
		Shape:      []int{file.Frames, file.Channels},
		SampleRate: file.SampleRate,
		Details:    fmt.Sprintf("%d-bit", file.Bits),
		Refusal:    media.NotWAV("decode_flac"),
		Err:        file.Damage,
		Decode:     func() (*tensor.Tensor, error) { return file.Samples(0, file.Frames) },
		Rows:       file.Samples,
	}
}

// File is an open FLAC file.
type File struct {
	SampleRate, Channels, Bits int
	// Frames counts the samples of a channel that the file holds, and Stated those that its header
	// promises. A streaming writer leaves Stated at 0.
	Frames, Stated int
	// Damage is set if the file is cut short.
	Damage error

	source media.Source
	start  int64 // of the magic
}

// Open reads the header and the last frame.
func Open(source media.Source) (*File, error) {
	f := &File{source: source, start: int64(media.ID3Size(source.Head))}
	window := source.Window(headerSize)
	header := make([]byte, headerSize)
	if err := Format.ReadAt(window, header, f.start); err != nil {
		return nil, err
	}
	header[blockTypeAt] |= 0x80 // As the last block, it makes a stream by itself.
	decoder, err := pcm.NewDecoder(bytes.NewReader(header))
	if err != nil || decoder.Info().SampleRate == 0 {
		return nil, Format.Damaged(f.start, "it does not start with a valid STREAMINFO block")
	}
	info := decoder.Info()
	f.SampleRate, f.Channels, f.Bits, f.Stated = info.SampleRate, info.Channels, info.BitDepth, int(info.TotalSamples)
	f.Frames, err = f.findEnd(window, header)
	if f.Frames < f.Stated {
		f.Damage = Format.CutShort(source.Size, f.Frames, f.Stated, f.SampleRate)
	} else if f.Stated > 0 {
		f.Frames = f.Stated
	}
	return f, err
}

// findEnd returns where the last intact frame ends, in samples. Frames carry their numbers, so it
// is enough to seek past the end of a stream that is made of the header and the file's tail.
func (f *File) findEnd(window *media.Window, header []byte) (int, error) {
	const smallestTail, largestTail = 4 << 10, 64 << 20
	header[lengthAt] &= 0xf0
	clear(header[lengthAt+1:][:4])
	largestFrame := int(header[largestFrameAt])<<16 | int(header[largestFrameAt+1])<<8 | int(header[largestFrameAt+2])
	for size := max(smallestTail, largestFrame); ; size *= 4 {
		from := max(f.source.Size-int64(size), f.start+headerSize)
		tail, err := window.Peek(from, size)
		if err != nil {
			return 0, err
		}
		decoder, err := pcm.NewDecoder(bytes.NewReader(append(header[:headerSize:headerSize], tail...)))
		if err != nil {
			return 0, err
		}
		end, _ := decoder.SeekToSample(math.MaxInt64) // A tail without a frame gives 0.
		if end > 0 || len(tail) < size || size >= largestTail {
			return int(end), nil
		}
	}
}

// Samples reads the frames [from, to) as float32 [frames, channels], with full scale at 1. The range
// is clipped to the file.
func (f *File) Samples(from, to int) (*tensor.Tensor, error) {
	return read(f, tensor.Float32, from, to, func(level int32) float32 { return float32(level) / (1 << 31) })
}

// Levels reads all frames as int32 [frames, channels], filled from the top bit.
func (f *File) Levels() (*tensor.Tensor, error) {
	return read(f, tensor.Int32, 0, f.Frames, func(level int32) int32 { return level })
}

func read[T int32 | float32](f *File, dtype tensor.DType, from, to int, convert func(int32) T) (*tensor.Tensor, error) {
	to = min(max(to, 0), f.Frames)
	from = min(max(from, 0), to)
	if err := tensor.CheckSize(dtype, to-from, f.Channels); err != nil {
		return nil, err
	}
	if from == to {
		return tensor.New(dtype, 0, f.Channels), nil
	}
	decoder, err := f.decoderAt(from)
	if err != nil {
		return nil, f.damage(from, err)
	}
	const step = 1 << 14
	samples := tensor.New(dtype, to-from, f.Channels)
	values := tensor.Data[T](samples)
	width := (f.Bits + 7) / 8
	buffer := make([]byte, step*width)
	for at := 0; at < len(values); at += step {
		part := values[at:min(at+step, len(values))]
		n, err := io.ReadFull(decoder, buffer[:len(part)*width])
		if err != nil {
			return nil, f.damage(from+(at+n/width)/f.Channels, err)
		}
		for i := range part {
			var bits uint32
			for k, b := range buffer[i*width:][:width] {
				bits |= uint32(b) << (8 * k)
			}
			part[i] = convert(int32(bits << (32 - f.Bits)))
		}
	}
	// The decoder compares the MD5 sum when it meets the end. Any other error there is of a trailing tag.
	if from == 0 && to == f.Stated {
		if _, err := decoder.Read(buffer); errors.Is(err, goflac.ErrMD5Mismatch) {
			return nil, Format.Damaged(media.NoOffset, "the samples do not have the MD5 sum that the header states")
		}
	}
	return samples, nil
}

func (f *File) decoderAt(frame int) (*pcm.Decoder, error) {
	decoder, err := pcm.NewDecoder(io.NewSectionReader(f.source.Window(windowSize), f.start, f.source.Size-f.start))
	if err != nil || frame == 0 {
		return decoder, err
	}
	landed, err := decoder.SeekToSample(int64(frame))
	if err == nil && landed != int64(frame) {
		err = goflac.ErrCRCMismatch // The search passes over damaged frames.
	}
	return decoder, err
}

func (f *File) damage(frame int, err error) error {
	cause := "fails its checksum"
	if !errors.Is(err, goflac.ErrCRCMismatch) {
		cause = fmt.Sprintf("cannot be decoded (%v)", err)
	}
	return Format.Damaged(media.NoOffset, "the audio at %.2f s %s", float64(frame)/float64(f.SampleRate), cause)
}
