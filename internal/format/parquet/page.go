package parquet

import (
	"encoding/binary"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// firstPart is how much of a large page is read at first.
const firstPart = 16 << 10

// A page is a page of a file, of which as much is decoded as has been needed. pyarrow puts a thousand images
// into one, and gives each column of a wide table a dictionary of a megabyte.
type page struct {
	*pages.Page
	request pages.Request
	file    *File
	offset  int64
	width   int
	// stored is the start of the page's bytes. It is nil once all are decoded.
	stored  []byte
	isWhole bool
}

// openPage decodes at least the levels of a page, and all of it unless inParts is set. start is the bytes that are at hand.
func (c *chunk) openPage(offset int64, header *pages.Header, start []byte, inParts bool) (*page, error) {
	if max(header.Stored, header.Inflated) > pages.MaxSize || header.Values > pages.MaxValues {
		return nil, tensor.Errorf(tensor.TooLarge, "the page at byte %d has %s and %s; the limits are %d GiB and %s", offset,
			humanize.ByteSize(int64(header.Inflated)), humanize.Counted(int64(header.Values), "value"), pages.MaxSize>>30, humanize.Grouped(pages.MaxValues))
	}
	p := &page{file: c.file, offset: offset, stored: start, request: pages.Request{
		Header: *header, Codec: c.Codec, Physical: c.leaf.Element.Physical, Length: c.leaf.Element.Length,
		MaxRepetition: len(c.leaf.lists), MaxDefinition: c.leaf.MaxDefinition,
	}}
	size := header.Stored
	if inParts && p.request.IsSplittable() {
		size = firstPart
	}
	err := p.decode(size)
	for err == nil && !p.HasLevels {
		err = p.grow(0)
	}
	return p, err
}

// decode decodes the first size bytes, or all if that is most of them.
func (p *page) decode(size int) (err error) {
	if 3*size > 2*p.request.Stored {
		size = p.request.Stored
	}
	if size > len(p.stored) {
		more, err := p.file.readAt(p.offset+int64(p.request.Size+len(p.stored)), size-len(p.stored))
		if err != nil {
			return err
		}
		p.stored = slices.Concat(p.stored, more)
	}
	decoded, err := pages.InUse.Page(p.request, p.stored)
	if err != nil {
		return placed(err, p.offset)
	}
	p.Page, p.width = decoded, p.request.Width()
	if p.HasIndices {
		p.width = 4
	}
	if len(p.stored) == p.request.Stored {
		p.stored, p.isWhole = nil, true
	}
	return nil
}

// grow decodes about as far as the i-th value, and at least twice as far as before, so that the work that is repeated stays in proportion.
func (p *page) grow(i int) error {
	likely := float64(p.request.Stored) * float64(i+1) / float64(max(p.request.Values, 1))
	return p.decode(max(2*len(p.stored), int(min(1.1*likely, pages.MaxSize))))
}

// value returns the bytes of the i-th value.
func (p *page) value(i int) ([]byte, error) {
	for i >= p.Count {
		if p.isWhole {
			return nil, media.Parquet.Damaged(p.offset, "value %d is asked of a page that has %d", i, p.Count)
		}
		if err := p.grow(i); err != nil {
			return nil, err
		}
	}
	if p.width > 0 {
		return p.Data[i*p.width : (i+1)*p.width : (i+1)*p.width], nil
	}
	start, end := binary.LittleEndian.Uint32(p.Spans[8*i:]), binary.LittleEndian.Uint32(p.Spans[8*i+4:])
	return p.Data[start:end:end], nil
}
