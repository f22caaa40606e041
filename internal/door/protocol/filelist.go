package protocol

import (
	"encoding/binary"
	"errors"
)

// Files is a list of files that travels beside the JSON of a message, since there may be very many.
type Files []File

// A packed file is its size, its handle, whether it is remote, the length of its path, and that path.
const (
	handleAt = 8
	remoteAt = handleAt + 4
	lengthAt = remoteAt + 1
	pathAt   = lengthAt + 4
)

var errFilesCut = errors.New("protocol: the list of files is cut short")

// Packed implements model.Bulk. It leaves out Address and Version, which only the page needs.
func (f *Files) Packed() []byte {
	size := 0
	for _, file := range *f {
		size += pathAt + len(file.Path)
	}
	packed := make([]byte, size)
	rest := packed
	for _, file := range *f {
		binary.LittleEndian.PutUint64(rest, uint64(file.Size))
		binary.LittleEndian.PutUint32(rest[handleAt:], uint32(file.Handle))
		if file.Remote {
			rest[remoteAt] = 1
		}
		binary.LittleEndian.PutUint32(rest[lengthAt:], uint32(len(file.Path)))
		rest = rest[pathAt+copy(rest[pathAt:], file.Path):]
	}
	return packed
}

// Unpack implements model.Bulk.
func (f *Files) Unpack(packed []byte) error {
	*f = nil
	for len(packed) > 0 {
		if len(packed) < pathAt {
			return errFilesCut
		}
		end := pathAt + int(binary.LittleEndian.Uint32(packed[lengthAt:]))
		if end > len(packed) {
			return errFilesCut
		}
		*f = append(*f, File{
			Path: string(packed[pathAt:end]), Size: int64(binary.LittleEndian.Uint64(packed)),
			Handle: int(binary.LittleEndian.Uint32(packed[handleAt:])), Remote: packed[remoteAt] == 1,
		})
		packed = packed[end:]
	}
	return nil
}
