package library

import (
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
)

const (
	maxNesting = 32
	// maxListed is more columns or row groups than any file has, and keeps a false count from taking gigabytes.
	maxListed = 1 << 20
)

var errNotParquet = errors.New("it has a structure that Parquet does not use")

// checkedReader refuses lengths that the data cannot hold and nesting without end, before the decoder acts on them.
type checkedReader struct {
	thrift.BytesReader
	size int
	// open counts the structs that have yet to end, at each level.
	open []int32
}

// unmarshal decodes the struct at the start of data, and returns its size.
func unmarshal(data []byte, into any) (size int, err error) {
	r := &checkedReader{BytesReader: new(thrift.CompactProtocol).NewReaderFromBytes(data), size: len(data), open: []int32{1}}
	err = thrift.NewDecoder(r).Decode(into)
	return r.BytesRead(), err
}

func (r *checkedReader) enter(structs int32) error {
	r.open = append(r.open, structs)
	if len(r.open) > maxNesting {
		return errNotParquet
	}
	return nil
}

func (r *checkedReader) ReadField() (thrift.Field, error) {
	field, err := r.BytesReader.ReadField()
	last := len(r.open) - 1
	switch {
	case err != nil:
	case field.Type == thrift.STRUCT:
		err = r.enter(1)
	case field.Type == thrift.MAP || field.Type == thrift.SET || last < 0:
		err = errNotParquet
	case field.Type == thrift.STOP && r.open[last] == 1:
		r.open = r.open[:last]
	case field.Type == thrift.STOP:
		r.open[last]--
	}
	return field, err
}

func (r *checkedReader) ReadList() (thrift.List, error) {
	list, err := r.BytesReader.ReadList()
	switch {
	case err != nil:
	case list.Size < 0 || list.Size > maxListed || list.Type == thrift.LIST || list.Type == thrift.MAP || list.Type == thrift.SET:
		err = errNotParquet
	case int(list.Size) > r.size:
		err = io.ErrUnexpectedEOF
	case list.Type == thrift.STRUCT && list.Size > 0:
		err = r.enter(list.Size)
	}
	return list, err
}

// Discard passes on the way in which the decoder skips a string, which is no part of the interface.
func (r *checkedReader) Discard(size int) (int, error) {
	return r.BytesReader.(interface{ Discard(int) (int, error) }).Discard(size)
}
