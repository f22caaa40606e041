package archives

import (
	"errors"
	"io"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// tarReader returns two functions that read a tar, plain or gzipped, in place. next() gives the fields of the next
// member, or None. read(offset, size) gives its bytes, or fewer if the tar ends before.
func tarReader(c *python.Call) python.Value {
	where := place{c.Value("file")}
	content, size, done := where.open(c.Thread)
	defer done()
	current := &struct{ io.ReaderAt }{content}
	reader := archive.OpenTar(current, size)
	budget := archive.NewBudget(size)
	// No file stays open between a script's calls.
	reopen := func(c *python.Call) (done func()) {
		current.ReaderAt, _, done = where.open(c.Thread)
		return done
	}
	next := python.NewBuiltin("tarfile.next()", func(c *python.Call) python.Value {
		defer reopen(c)()
		entry, err := reader.Next(budget)
		if entry.Header == nil { // Python too ends at a damaged header, without a word.
			checkRead(c, err)
			return python.None
		}
		return python.Tuple{
			python.Str(strings.ToValidUTF8(strings.TrimRight(entry.Name, "/"), "\ufffd")), python.Bytes([]byte{entry.Typeflag}),
			python.Int(entry.Size), python.Int(entry.Offset), python.Int(entry.Mode), python.Int(entry.ModTime.Unix()),
			python.Str(strings.ToValidUTF8(entry.Linkname, "\ufffd")), python.Bool(entry.IsFile()),
		}
	})
	read := python.NewBuiltin("tarfile.read(offset, size)", func(c *python.Call) python.Value {
		defer reopen(c)()
		c.Reserve(c.Int("size"), 1)
		data := make([]byte, c.Int("size"))
		n, err := reader.Content.ReadAt(data, int64(c.Int("offset")))
		checkRead(c, err)
		return python.Bytes(data[:n])
	})
	return python.Tuple{next, read}
}

// checkRead raises an error that is neither the end of the data nor damage to it.
func checkRead(c *python.Call, err error) {
	var damaged *media.DamagedError
	if err != nil && !errors.Is(err, io.EOF) && !errors.As(err, &damaged) {
		c.CheckFile(err, "the tar")
	}
}
