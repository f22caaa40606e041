// Package archives is zipfile, tarfile, gzip, zlib and bz2. Go inflates and deflates, reads and writes a zip's directory, and reads a tar's headers.
// The classes are Python, in source/, and so is writing a tar.
// What a script extracts goes into its in-memory files, whatever names the archive holds.
package archives

import (
	"compress/bzip2"
	"errors"
	"hash/crc32"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// Package has the standard library's modules for compressed files.
var Package = &python.Package{
	Modules: []string{"zipfile", "tarfile", "gzip", "zlib", "bz2", "_archives"},
	Define:  define,
	Sources: sources,
	Advice:  []python.Advice{{Names: "zipfile tarfile gzip zlib bz2 ZipFile TarFile", Cause: rule.FileInGraph}},
}

func define(lib *python.Library) {
	lib.Def("_archives.host.inflate(data, format)", inflate)
	lib.Def("_archives.host.deflate(data, format)", deflate)
	lib.Def("_archives.host.zip_directory(file)", zipDirectory)
	lib.Def("_archives.host.zip_file(members)", zipFile)
	lib.Def("_archives.host.tar_reader(file)", tarReader)
	lib.Def("_archives.host.unpack(file, folder)", func(c *python.Call) python.Value {
		isDone, err := c.Files.Unpack(c.Path("file"), c.Path("folder"))
		c.CheckFile(err, c.Path("folder"))
		return python.Bool(isDone)
	})
	lib.Def("zlib.crc32(data, value=0, /)", func(c *python.Call) python.Value {
		return python.Int(crc32.Update(uint32(c.Int("value")), crc32.IEEETable, []byte(c.Bytes("data"))))
	})
}

func inflater(format string, source io.Reader) (io.Reader, error) {
	switch format {
	case "gzip":
		return gzip.NewReader(source)
	case "zlib":
		return zlib.NewReader(source)
	case "bz2":
		return bzip2.NewReader(source), nil
	}
	return flate.NewReader(source), nil
}

// inflate returns as much as could be read, and then None, "cut", "checksum" or "invalid".
func inflate(c *python.Call) python.Value {
	const window = 1 << 20
	reader, err := inflater(c.Str("format"), strings.NewReader(c.Bytes("data")))
	var content strings.Builder
	for err == nil {
		var size int64
		size, err = io.CopyN(&content, reader, window)
		c.Reserve(int(size), 1)
		if content.Len() > python.MaxAllocation() {
			c.Reserve(content.Len(), 1)
		}
	}
	damage := python.Value(python.Str("invalid"))
	switch {
	case errors.Is(err, io.EOF):
		damage = python.None
	case errors.Is(err, io.ErrUnexpectedEOF):
		damage = python.Str("cut")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		damage = python.Str("checksum")
	}
	return python.Tuple{python.Bytes(content.String()), damage}
}
