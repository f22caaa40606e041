package tiff_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/mediatest"
	"github.com/tensorloupe/tensorloupe/internal/format/tiff"
)

func TestAgreesWithTifffile(t *testing.T) {
	t.Parallel()
	mediatest.Replay(t, tiff.Format)
}

func FuzzOpen(f *testing.F) { mediatest.Fuzz(f, tiff.Format) }

func TestACutFileKeepsItsRowsOrPages(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		lost, kept int
		want       string
	}{"deep": {70, 9, "it holds 9 of 12 rows"}, "pages": {9, 4, "it holds 4 of 5 pages"}, "ImageJ in one run": {90, 3, "it holds 3 of 5 pages"}} {
		data := mediatest.Named(t, tiff.Format, name)
		whole := mediatest.Decoded(t, mediatest.Open(tiff.Format, data))
		cut := mediatest.Open(tiff.Format, data[:len(data)-c.lost])
		if cut.Err == nil || !strings.Contains(cut.Err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, cut.Err, c.want)
		}
		if got := mediatest.Decoded(t, cut); !bytes.Equal(got.Bytes(), whole.Rows(0, c.kept).Bytes()) {
			t.Errorf("%s: %v is not the start of the whole", name, got)
		}
	}
}

// fileOf writes one directory of pairs of a tag and a value. It links to itself.
func fileOf(pairs ...uint32) []byte {
	le := binary.LittleEndian
	data := le.AppendUint16([]byte("II*\x00\x08\x00\x00\x00"), uint16(len(pairs)/2))
	for pair := range slices.Chunk(pairs, 2) {
		data = append(le.AppendUint16(data, uint16(pair[0])), 4, 0, 1, 0, 0, 0)
		data = le.AppendUint32(data, pair[1])
	}
	return le.AppendUint32(data, 8)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	t.Parallel()
	for want, data := range map[string][]byte{
		"the limit is 512 MiB":           fileOf(256, 90_000, 257, 90_000, 258, 8, 259, 8, 273, 8, 279, 1),
		"JPEG 2000 compression":          fileOf(256, 2, 257, 2, 258, 8, 259, 34712, 273, 8, 279, 1),
		"a page lists 1 of its 2 strips": fileOf(256, 2, 257, 2, 258, 8, 273, 8, 278, 1, 279, 2),
		"a page cannot be 0 x 2":         fileOf(257, 2),
	} {
		if err := mediatest.Open(tiff.Format, data).Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStripThatIsLeftOutHasTheValueForNoData(t *testing.T) {
	t.Parallel()
	data := fileOf(256, 2, 257, 1, 258, 8, 273, 0, 279, 0, 42113, '7')
	if got := tensor.Data[uint8](mediatest.Decoded(t, mediatest.Open(tiff.Format, data))); !slices.Equal(got, []uint8{7, 7}) {
		t.Errorf("got %v", got)
	}
}
