package archive

import (
	"archive/zip"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/format/gunzip"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// openMembers is how many members of a zip keep their place and their checkpoints.
const openMembers = 16

// zipArchive is what the members of a zip share.
type zipArchive struct {
	file io.ReaderAt

	mutex sync.Mutex
	open  []*openMember // the last one was used last
}

// A zipMember is small, since an archive may have millions.
type zipMember struct {
	archive *zipArchive
	header  *zip.FileHeader
	start   func() (int64, error)
}

// An openMember is a member that is being read.
type openMember struct {
	*zipMember
	content io.ReaderAt

	mutex  sync.Mutex
	summed int64 // how many of the first bytes are in sum
	sum    uint32
}

// ReadAt implements io.ReaderAt. Reads that go through the member in order also test its checksum.
func (m *zipMember) ReadAt(p []byte, offset int64) (int, error) {
	size := int64(m.header.UncompressedSize64)
	if offset >= size {
		return 0, io.EOF
	}
	opened, err := m.opened()
	if err != nil {
		return 0, err
	}
	wanted := p[:min(int64(len(p)), size-offset)]
	n, err := opened.content.ReadAt(wanted, offset)
	switch {
	case n == len(wanted):
		err = opened.check(wanted, offset)
	case errors.Is(err, io.EOF):
		return n, media.Zip.Damaged(media.NoOffset, "this file is shorter than the archive states")
	case isDamage(err):
		return n, media.Zip.Damaged(media.NoOffset, "this file's compressed data is invalid or cut short")
	}
	if err != nil {
		return 0, err // A caller that got all its bytes may ignore the error.
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// check adds bytes to the checksum if they continue it, and tests that at the end of the member.
func (m *openMember) check(data []byte, offset int64) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	end := offset + int64(len(data))
	if offset <= m.summed && m.summed < end {
		m.sum = crc32.Update(m.sum, crc32.IEEETable, data[m.summed-offset:])
		m.summed = end
	}
	size := int64(m.header.UncompressedSize64)
	if end == size && m.summed == size && m.sum != m.header.CRC32 {
		return media.Zip.Damaged(media.NoOffset, "this file does not match its checksum")
	}
	return nil
}

func (m *zipMember) opened() (*openMember, error) {
	a := m.archive
	if known := a.find(m); known != nil {
		return known, nil
	}
	offset, err := m.start()
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, io.EOF) {
		return nil, media.Zip.Damaged(media.NoOffset, "this file's header is not where the archive states")
	}
	if err != nil {
		return nil, err
	}
	stored := io.NewSectionReader(a.file, offset, int64(m.header.CompressedSize64))
	opened := &openMember{zipMember: m, content: stored}
	if m.header.Method == zip.Deflate {
		opened.content = gunzip.NewDeflate(stored, max(stored.Size(), 0))
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if len(a.open) == openMembers {
		a.open = slices.Delete(a.open, 0, 1)
	}
	a.open = append(a.open, opened)
	return opened, nil
}

func (a *zipArchive) find(m *zipMember) *openMember {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	i := slices.IndexFunc(a.open, func(open *openMember) bool { return open.zipMember == m })
	if i < 0 {
		return nil
	}
	found := a.open[i]
	a.open = append(slices.Delete(a.open, i, i+1), found)
	return found
}
