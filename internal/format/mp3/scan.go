package mp3

import (
	"bytes"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const (
	// fullRun is how many frames in a row show that bytes are audio.
	fullRun    = 3
	windowSize = 1 << 20
	id3v1Size  = 128
)

// runLength counts the valid frames that data starts with, up to fullRun.
func runLength(first header, data []byte) (count int) {
	for ; count < fullRun; count++ {
		h, ok := first.next(data)
		if !ok || h.size() > len(data) || h.size() < h.mainStart() {
			break
		}
		var side sideInfo
		if !side.read(h, data) {
			break
		}
		data = data[h.size():]
	}
	return count
}

// frameAt parses a header that more frames follow, or the end of the file.
func frameAt(data []byte) (header, bool) {
	h, ok := parseHeader(data)
	if !ok {
		return h, false
	}
	if h.kbps > 0 {
		_, hasTag := parseLength(h, data)
		run := runLength(h, data)
		return h, hasTag || run == fullRun || run > 0 && len(data) < (run+1)*(h.size()+1)
	}
	for h.freeSize = h.mainStart(); h.freeSize < min(largestFrame, len(data)-1); h.freeSize++ {
		if hasSync(data[h.size():]) && runLength(h, data) == fullRun {
			return h, true
		}
	}
	return h, false
}

// search finds the next frame from an offset, past any ID3 tags. It returns -1 if there is none,
// and counts the bytes on the way that are neither in a tag nor zero.
func search(window *media.Window, at int64) (found int64, h header, stray int, err error) {
	const ahead = (fullRun + 1) * largestFrame
	// Candidates are costly, and a file that has so many bad ones in a row is not audio.
	for candidates := 0; candidates < 1<<16; {
		data, err := window.Peek(at, ahead)
		if len(data) == 0 {
			return -1, h, stray, err
		}
		skipped := media.ID3Size(data)
		switch {
		case skipped > 0:
		case stray == 0 && media.HasAt(data, 0, "TAG"):
			skipped = id3v1Size
		case data[0] == 0:
			skipped = len(data) - len(bytes.TrimLeft(data, "\x00"))
		default:
			if h, ok := frameAt(data); ok {
				return at, h, stray, nil
			}
			if hasSync(data) {
				candidates++
			}
			skipped = 1
			stray++
		}
		at += int64(skipped)
	}
	return -1, h, stray, nil
}

// index lists where the frames start. It grows as far as it is asked to.
type index struct {
	first  header
	starts []int64
	next   int64 // where the scan goes on, or -1 at the end
	// damage is the first place where audio was lost.
	damage error
	// endsInFrame is set if the last frame is not whole.
	endsInFrame bool
}

// extend scans until the index has count frames, or the file ends.
func (x *index) extend(source media.Source, count int) error {
	window := source.Window(windowSize)
	for x.next >= 0 && len(x.starts) < count {
		data, err := window.Peek(x.next, headerSize)
		if err != nil {
			return err
		}
		h, ok := x.first.next(data)
		switch {
		case !ok || h.size() < h.mainStart():
			err = x.resume(window)
		case x.next+int64(h.size()) > source.Size:
			x.next, x.endsInFrame = -1, true
		default:
			x.starts = append(x.starts, x.next)
			x.next += int64(h.size())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// resume moves past bytes that are no frame of this stream. At the end of a file they are tags.
func (x *index) resume(window *media.Window) error {
	found, h, stray, err := search(window, x.next)
	if err != nil {
		return err
	}
	var damage error
	switch {
	case found < 0:
	case h.rate != x.first.rate || h.channels != x.first.channels || (h.kbps == 0) != (x.first.kbps == 0) || found == x.next:
		damage = Format.Unsupported("a change of the sample rate or the channels, at byte %d", found)
		found = -1
	case stray > 0 || !startsWithTag(window, x.next):
		damage = Format.Damaged(x.next, "%d bytes are not audio, and are left out", found-x.next)
	}
	if x.damage == nil {
		x.damage = damage
	}
	x.next = found
	return nil
}

// startsWithTag tells the seam of two files that were joined from a hole.
func startsWithTag(window *media.Window, at int64) bool {
	data, _ := window.Peek(at, 3) // The search has just read these.
	return string(data) == "ID3" || string(data) == "TAG"
}
