package numpy

import (
	"errors"

	"github.com/tensorloupe/tensorloupe/internal/media"
	"github.com/tensorloupe/tensorloupe/internal/media/npy"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

func defineLoad(lib *python.Library) {
	lib.Def("numpy.load(file, mmap_mode=None, allow_pickle=False)", func(c *python.Call) python.Value {
		c.Ignore("mmap_mode", "allow_pickle")
		path := c.Path("file")
		file, err := c.Files.Open(path)
		c.CheckFile(err, path)
		defer func() { _ = file.Close() }()
		head := make([]byte, media.SniffSize)
		n, _ := file.ReadAt(head, 0)
		if media.Sniff(head[:n]) == media.NPY {
			stored, err := npy.Open(file, file.Size())
			return load(path, stored, err)
		}
		members, err := npy.OpenArchive(file, file.Size())
		checkLoad(path, err)
		arrays := python.NewDict()
		for _, member := range members {
			arrays.Put(member.Name, c.Guard(func() python.Value { return load(path, member.Array, member.Err) }))
		}
		return arrays
	})
}

func load(path string, stored *npy.Array, err error) *Array {
	checkLoad(path, err)
	values, err := stored.Read()
	checkLoad(path, err)
	a := NewArray(values)
	a.File = path
	return a
}

func checkLoad(path string, err error) {
	var unsupported *media.UnsupportedError
	var failure *tensor.Error
	switch {
	case err == nil:
	case errors.As(err, &unsupported):
		python.Unsupported("%s in %s", unsupported.Feature, path)
	case errors.As(err, &failure):
		panic(failure)
	default:
		python.Raise(python.ValueError, "%s: %v", path, err)
	}
}
