package tfrecord

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sort"
)

// markSpacing bounds both the bytes that Open reads in vain and the size of
// an Index: 24 bytes a mark is under 4 MB for a file of 10 GB.
const markSpacing = 64 << 10

// ErrCompressed is returned by [BuildIndex] for a gzip or zlib file, which
// can only be read from its start.
var ErrCompressed = errors.New("tfrecord: a compressed file cannot be indexed")

// An Index finds the records of an uncompressed file by number. It remembers
// one record in every 64 KiB, so its size does not depend on their count.
//
// The zero Index is empty. Any number of goroutines may call Len and Open,
// while none calls Add.
type Index struct {
	marks []mark
	count int64
	end   int64 // where the last record added ends
}

type mark struct {
	number int64 // among the records added
	at     Position
}

// BuildIndex reads and verifies the whole file. On damage it returns the
// index of the records before it, along with the error.
func BuildIndex(file io.ReaderAt) (*Index, error) {
	index := new(Index)
	r := NewReader(io.NewSectionReader(file, 0, math.MaxInt64))
	for {
		data, err := r.Next()
		switch {
		case r.Compression != None:
			return index, ErrCompressed
		case errors.Is(err, io.EOF):
			return index, nil
		case err != nil:
			return index, err
		}
		index.Add(r.Position(), len(data))
	}
}

// Add appends the record of size bytes that a [Reader] found at a position.
// It is for callers who run their own scan, to show progress or to leave out
// damaged records.
func (x *Index) Add(at Position, size int) {
	if len(x.marks) == 0 || at.Offset != x.end || at.Offset-x.marks[len(x.marks)-1].at.Offset >= markSpacing {
		x.marks = append(x.marks, mark{x.count, at})
	}
	x.count++
	x.end = at.Offset + frameSize + int64(size)
}

// Len returns the number of records in the index.
func (x *Index) Len() int64 { return x.count }

// Open returns a Reader of file whose next record is the index's nth,
// counting from 0. Its cost does not depend on n.
func (x *Index) Open(file io.ReaderAt, n int64) (*Reader, error) {
	if n < 0 || n >= x.count {
		return nil, fmt.Errorf("tfrecord: no record %d in an index of %d", n, x.count)
	}
	from := x.marks[sort.Search(len(x.marks), func(i int) bool { return x.marks[i].number > n })-1]
	r := NewReader(io.NewSectionReader(file, from.at.Offset, math.MaxInt64-from.at.Offset))
	r.Compression, r.next = None, from.at
	for range n - from.number {
		if _, err := r.Next(); errors.Is(err, io.EOF) {
			return nil, r.damage(Truncated, "the file is shorter than when it was indexed")
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}
