package parquet

import (
	"encoding/binary"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

const (
	// Magic starts and ends a file.
	Magic = "PAR1"
	// EncryptedMagic takes its place if the footer is encrypted.
	EncryptedMagic = "PARE"

	// tailSize covers the footer's length and the Magic.
	tailSize  = 8
	maxFooter = 256 << 20
	// maxWalked is how many pages are followed in search of a footer. By URL, each takes a request.
	maxWalked = 5000
)

func (f *File) readFooter() (*pages.Footer, error) {
	if f.size < int64(len(Magic))+tailSize {
		return f.searchFooter()
	}
	tail, err := f.readAt(f.size-tailSize, tailSize)
	if err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(tail))
	switch magic := string(tail[4:]); {
	case magic == EncryptedMagic:
		return nil, media.Parquet.Unsupported("encryption")
	case magic != Magic || size > f.size-tailSize:
		return f.searchFooter()
	case size > maxFooter:
		return nil, tensor.Errorf(tensor.TooLarge, "its footer has %s; the limit is %d MiB", humanize.ByteSize(size), maxFooter>>20)
	}
	start := f.size - tailSize - size
	footer, err := f.decodeFooter(start, size)
	if isFault(err) {
		return nil, fmt.Errorf("%w; that is in the footer, without which no row can be read", err)
	} else if err == nil && footer.IsPartial {
		f.Damage = media.Parquet.Damaged(start, "the footer breaks off; %s", whatIsKept(footer))
	}
	return footer, err
}

func (f *File) decodeFooter(start, size int64) (*pages.Footer, error) {
	data, err := f.readAt(start, int(size))
	if err != nil {
		return nil, err
	}
	footer, err := pages.InUse.Footer(data)
	return footer, placed(err, start)
}

func whatIsKept(footer *pages.Footer) string {
	if !footer.IsPartial {
		return "no row is lost"
	}
	return fmt.Sprintf("the %s that it still lists can be read, and any others are lost, as are any class names", humanize.Counted(int64(len(footer.Groups)), "row group"))
}

// searchFooter follows the pages of a file that does not end as it should. If the cut is in the footer, its start may remain.
func (f *File) searchFooter() (*pages.Footer, error) {
	at, count := int64(len(Magic)), int64(0)
	for ; at < f.size && count < maxWalked; count++ {
		header, _, err := f.readHeader(at)
		if err != nil && !isFault(err) {
			return nil, err
		} else if err != nil || at+int64(header.Size+header.Stored) > f.size {
			break
		}
		at += int64(header.Size + header.Stored)
	}
	if at < f.size && f.size-at <= maxFooter && count < maxWalked {
		footer, err := f.decodeFooter(at, f.size-at)
		if err == nil && len(footer.Schema) > 0 {
			f.Damage = media.Parquet.Damaged(f.size, "the file is cut short in its footer; %s", whatIsKept(footer))
			return footer, nil
		} else if err != nil && !isFault(err) {
			return nil, err
		}
	}
	found := humanize.Counted(count, "whole page")
	if count == maxWalked {
		found = "at least " + found
	}
	return nil, media.Parquet.Damaged(f.size, "the file is cut short, or its writer never closed it. It has %s (%s), but no row can be read: "+
		"only the footer says which column a page is of, and of what type. Download or write the file again", found, humanize.ByteSize(min(at, f.size)))
}

// readHeader returns the header of the page at an offset, and the bytes after it that were read with it.
func (f *File) readHeader(offset int64) (_ *pages.Header, after []byte, _ error) {
	// A header has the least and the greatest value of its page, which some writers do not shorten.
	const usual, limit = 4 << 10, 64 << 20
	for size := usual; ; size *= 8 {
		data, err := f.readAt(offset, int(max(min(int64(size), f.size-offset), 0)))
		if err != nil {
			return nil, nil, err
		}
		header, err := pages.InUse.Header(data)
		switch {
		case err != nil:
			return nil, nil, placed(err, offset)
		case header != nil:
			return header, data[header.Size:min(len(data), header.Size+header.Stored)], nil
		case len(data) < size || size >= limit:
			return nil, nil, media.Parquet.Damaged(offset, "no page starts here")
		}
	}
}
