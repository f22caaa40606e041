package tables

import (
	"bytes"
	"errors"
	"io"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/charset"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/gunzip"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// maxUTF16 is the size limit of a file in UTF-16, which is converted as a whole.
const maxUTF16 = 256 << 20

// content is a text file without its compression and its byte order mark.
type content struct {
	io.ReaderAt
	start   int64
	size    int64          // of what is read from
	gzip    *gunzip.Reader // or nil
	isUTF16 bool
}

func hasUTF16Mark(start []byte) bool {
	return media.HasAt(start, 0, "\xff\xfe") || media.HasAt(start, 0, "\xfe\xff")
}

// mayBeText also accepts text in an encoding that is not read, so that the message can name the line.
func mayBeText(start []byte) bool { return hasUTF16Mark(start) || bytes.IndexByte(start, 0) < 0 }

func openContent(file catalog.File) (*content, error) {
	const markSize = 3
	c := &content{ReaderAt: file, size: file.Size}
	start, _, err := c.read(0, markSize)
	if media.Sniff(start) == media.Gzip {
		c.gzip = gunzip.New(file, file.Size)
		c.ReaderAt = c.gzip
		start, _, err = c.read(0, markSize)
	}
	switch {
	case err != nil:
		return nil, err
	case hasUTF16Mark(start):
		return c, c.convert()
	case media.HasAt(start, 0, "\ufeff"):
		c.start = markSize
	}
	return c, nil
}

func (c *content) convert() error {
	tooLarge := tensor.Errorf(tensor.TooLarge, "the limit for a file in UTF-16 is %d MiB; save it as UTF-8", maxUTF16>>20)
	if c.size > maxUTF16 {
		return tooLarge
	}
	var whole bytes.Buffer
	whole.Grow(int(c.size) + bytes.MinRead)
	_, err := whole.ReadFrom(io.NewSectionReader(c.ReaderAt, 0, maxUTF16+1))
	if err != nil {
		return err
	} else if whole.Len() > maxUTF16 {
		return tooLarge
	}
	text, err := charset.Decode(whole.Bytes())
	c.ReaderAt, c.size, c.isUTF16 = bytes.NewReader(text), int64(len(text)), true
	return err
}

// read returns up to size bytes, and whether they end the content. With an error it returns the bytes before that.
func (c *content) read(offset int64, size int) (data []byte, isLast bool, err error) {
	if c.ReaderAt != c.gzip {
		size = int(max(min(int64(size), c.size-c.start-offset+1), 1))
	}
	data = make([]byte, size)
	n, err := c.ReadAt(data, c.start+offset)
	if errors.Is(err, io.EOF) {
		return data[:n], true, nil
	}
	return data[:n], false, err
}

// fraction returns how much of the file lies before an offset of the content.
func (c *content) fraction(offset int64) float64 {
	if c.ReaderAt == c.gzip {
		offset = c.gzip.Reached()
	}
	return min(float64(offset)/float64(max(c.size, 1)), 1)
}
