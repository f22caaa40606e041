package mp3

import (
	"fmt"
	"math"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// File is an open MP3 file.
type File struct {
	SampleRate, Channels int
	// Frames counts the samples of a channel, without those that a LAME tag says were added.
	Frames int
	// Unheard counts the samples after those. libsndfile, and so librosa, guesses the length of a
	// file without a Xing tag from its first frame, and stops there.
	Unheard int
	// Details names the version and the mean bit rate.
	Details string
	// Damage says what is lost, if anything.
	Damage error
	// IsUnbroken is set if nothing is lost but perhaps the end.
	IsUnbroken bool
	// Announced is the length that libsndfile expects, which may be more than Frames.
	Announced int

	source  media.Source
	skipped int

	mutex sync.Mutex
	index index
}

// Open finds the length of the sound. It walks the frames' headers, unless the file is not all
// in memory and has a tag whose length fits it.
func Open(source media.Source) (*File, error) {
	window := source.Window(64 << 10)
	if err := checkLayer(window, int64(media.ID3Size(source.Head))); err != nil {
		return nil, err
	}
	start, first, _, err := search(window, 0)
	if err != nil {
		return nil, err
	}
	if start < 0 {
		return nil, Format.Damaged(media.NoOffset, "it has no frames of audio")
	}
	f := &File{SampleRate: first.rate, Channels: first.channels, source: source, index: index{first: first, next: start}}
	data, err := window.Peek(start, first.size())
	if err != nil {
		return nil, err
	}
	stated, hasTag := parseLength(first, data)
	if hasTag {
		f.index.next += int64(first.size())
	}
	count, size := stated.frames, int64(stated.bytes)
	isTrusted := int64(len(source.Head)) < source.Size && count > 0 && size > int64(count*first.mainStart()) && start+size <= source.Size
	if !isTrusted {
		if err := f.index.extend(source, math.MaxInt); err != nil {
			return nil, err
		}
		count = len(f.index.starts)
	}
	f.skipped, f.Frames = stated.trim(count*first.samples(), first.samples())
	_, f.Announced = stated.trim(math.MaxInt, first.samples())
	f.Damage, f.IsUnbroken = f.index.damage, f.index.damage == nil
	// Some encoders count the tag's own frame.
	if f.Damage == nil && (count < stated.frames-1 || count < stated.frames && f.index.endsInFrame) {
		f.Damage = Format.CutShort(source.Size, f.Frames, f.Announced, f.SampleRate)
	}
	if stated.frames == 0 {
		f.Announced = guessLength(window, source.Size, first)
		f.Unheard = max(f.Frames-f.Announced, 0)
		f.Frames -= f.Unheard
	}
	f.Details = f.describe(stated, count)
	return f, nil
}

// guessLength returns the samples of a file whose frames all have the size of this one.
func guessLength(window *media.Window, size int64, h header) int {
	if end, _ := window.Peek(size-id3v1Size, 3); string(end) == "TAG" { // The scan has just read these.
		size -= id3v1Size
	}
	return int(float64(size) / float64(h.size()) * float64(h.samples()))
}

func checkLayer(window *media.Window, at int64) error {
	data, err := window.Peek(at, (fullRun+1)*largestFrame)
	if !hasSync(data) || layerOf(data) == 3 {
		return err
	}
	// A recording of a stream may start anywhere in a frame, so these bytes count only if they come again.
	repeats := 0
	for i := range len(data) - 2 {
		if data[i] == 0xff && data[i+1] == data[1] && data[i+2]&0x0c == data[2]&0x0c {
			repeats++
		}
	}
	if repeats < fullRun {
		return nil
	}
	return Format.Unsupported("%s audio", [...]string{1: "MPEG Layer I", 2: "MPEG Layer II", 4: "AAC"}[layerOf(data)])
}

func (f *File) describe(stated length, count int) string {
	first, starts := f.index.first, f.index.starts
	perFrame := float64(first.size())
	if len(starts) > 1 {
		perFrame = float64(starts[len(starts)-1]-starts[0]) / float64(len(starts)-1)
	} else if stated.bytes > 0 && count > 1 {
		perFrame = float64(stated.bytes) / float64(count+1)
	}
	details := fmt.Sprintf("%v, %.0f kbit/s", first.version, perFrame*8*float64(first.rate)/float64(first.samples())/1000)
	if extra := count - stated.frames; stated.frames > 0 && extra > 1 {
		details += fmt.Sprintf(" (%.2f s after its stated length are left out, as libsndfile does)", float64(extra*first.samples())/float64(first.rate))
	} else if f.Unheard > first.samples() {
		details += fmt.Sprintf(" (it states no length, and libsndfile's guess leaves out the last %.2f s, as here)", float64(f.Unheard)/float64(first.rate))
	} else if f.index.endsInFrame && f.Damage == nil {
		details += " (an unfinished last frame is left out)"
	}
	return details
}

// starts returns where the first count frames are.
func (f *File) starts(count int) ([]int64, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if err := f.index.extend(f.source, count); err != nil {
		return nil, err
	}
	// Where Open trusted the tag, damage shows only now.
	if f.Damage == nil && f.index.damage != nil {
		return nil, f.index.damage
	}
	if len(f.index.starts) < count-1 {
		return nil, Format.Damaged(media.NoOffset, "it has only %d frames, which is fewer than its tag states", len(f.index.starts))
	}
	return f.index.starts[:min(count, len(f.index.starts))], nil
}

// Samples reads the frames [from, to) as float32 [frames, channels]. Full scale is at 1, and peaks
// above it are kept. The range is clipped to the file.
func (f *File) Samples(from, to int) (*tensor.Tensor, error) {
	to = min(max(to, 0), f.Frames)
	return f.read(min(max(from, 0), to), to)
}

// All reads the Frames and the Unheard samples after them.
func (f *File) All() (*tensor.Tensor, error) { return f.read(0, f.Frames+f.Unheard) }

func (f *File) read(from, to int) (*tensor.Tensor, error) {
	if err := tensor.CheckSize(tensor.Float32, to-from, f.Channels); err != nil {
		return nil, err
	}
	if from == to {
		return tensor.New(tensor.Float32, 0, f.Channels), nil
	}
	from, to = from+f.skipped, to+f.skipped
	first := f.index.first
	perFrame := first.samples()
	starts, err := f.starts((to + perFrame - 1) / perFrame)
	if err != nil {
		return nil, err
	}
	samples := tensor.New(tensor.Float32, to-from, f.Channels)
	values := tensor.Data[float32](samples)
	window := f.source.Window(windowSize)
	decoded := make([]float32, perFrame*f.Channels)
	decoder := new(decoder)
	for n := leadIn(first, starts, from/perFrame); n < len(starts); n++ {
		data, err := window.Peek(starts[n], largestFrame+1)
		if err != nil {
			return nil, err
		}
		h, ok := first.next(data)
		if !ok || h.size() > len(data) {
			return nil, Format.Damaged(starts[n], "the file changed while it was read")
		}
		decoder.decode(h, data[:h.size()], decoded)
		if at := (n*perFrame - from) * f.Channels; at > -len(decoded) {
			copy(values[max(at, 0):], decoded[max(-at, 0):])
		}
	}
	return samples, nil
}

// leadIn returns the frame at which decoding must start for frame n to come out right. The filter
// banks remember two granules, and the bits of those may lie in still earlier frames.
func leadIn(h header, starts []int64, n int) int {
	const crcSize = 2
	n = max(min(n, len(starts))-2, 0)
	for held := 0; n > 0 && held < reservoirSize; n-- {
		held += int(min(starts[n]-starts[n-1], largestFrame)) - headerSize - crcSize - h.sideSize()
	}
	return n
}
