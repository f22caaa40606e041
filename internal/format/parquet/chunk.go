package parquet

import (
	"bytes"
	"encoding/binary"
	"sort"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
)

// A chunk reads one column of one row group. Rows are counted from the group's start.
type chunk struct {
	pages.Chunk
	file  *File
	leaf  *Leaf
	group *group

	// known lists the data pages that have been found, and next is the offset after them.
	known []knownPage
	next  int64
	// start is what was read with the header of the last of them.
	start []byte

	dictionaryAt     int64
	dictionaryHeader *pages.Header
	dictionary       *page

	// current is known[index], or nil. level and value are the places in it of the next entry, and row is the next row to start.
	current      *page
	index        int
	level, value int
	row          int64
	// isSweeping is set once a read has gone from one page into the next, so that whole pages are worth reading.
	isSweeping bool

	lost []lostRows
}

type knownPage struct {
	offset int64
	header *pages.Header
	// first is the first row that starts in it. rows counts those that do, or is unknownRows until its levels are decoded.
	first, rows int64
}

const unknownRows = -1

type lostRows struct {
	from, end int64
	cause     error
}

// findPage adds the next data page to known. It returns false if the pages so far hold all the values.
func (c *chunk) findPage() (bool, error) {
	first := int64(0)
	if count := len(c.known); count > 0 {
		first = c.known[count-1].first + c.known[count-1].rows
	}
	// Some old writers leave the dictionary's header out of a chunk's size, so the rows count too.
	for c.next < c.Start+c.Size || first < c.group.Rows && c.dictionaryHeader != nil && c.next < c.Start+c.Size+int64(c.dictionaryHeader.Size) {
		header, start, err := c.file.readHeader(c.next)
		if err != nil {
			return false, err
		}
		found := knownPage{offset: c.next, header: header, first: first, rows: unknownRows}
		c.next += int64(header.Size + header.Stored)
		switch {
		case header.Kind == pages.Dictionary:
			c.dictionaryAt, c.dictionaryHeader = found.offset, header
			continue
		case header.Kind == pages.Index || header.Values == 0:
			continue
		case len(c.leaf.lists) == 0:
			found.rows = int64(header.Values)
		case header.Kind == pages.DataV2:
			found.rows = int64(header.Rows)
		}
		c.known, c.start = append(c.known, found), start
		return true, nil
	}
	return false, nil
}

// enter makes a known page the current one, and goes to its start.
func (c *chunk) enter(index int) (err error) {
	known := &c.known[index]
	if c.current == nil || c.index != index {
		var start []byte
		if index == len(c.known)-1 {
			start = c.start
		}
		c.index = index
		c.current, err = c.openPage(known.offset, known.header, start, !c.isSweeping)
		if err != nil {
			c.current = nil
			return err
		}
	}
	if index == 0 && len(c.current.Repetitions) > 0 && c.current.Repetitions[0] != 0 {
		return media.Parquet.Damaged(known.offset, "the column starts in the middle of a row")
	}
	if known.rows == unknownRows {
		known.rows = int64(bytes.Count(c.current.Repetitions, []byte{0}))
	}
	c.level, c.value, c.row = 0, 0, known.first
	return nil
}

// pageOf returns the index of the page in which a row starts, or -1 if that is not known yet.
func (c *chunk) pageOf(row int64) int {
	index := sort.Search(len(c.known), func(i int) bool { return c.known[i].first > row }) - 1
	if index < 0 || row >= c.known[index].first+c.known[index].rows {
		return -1
	}
	return index
}

// seek goes to the start of a row. It decodes the pages on the way only if their headers do not say how many rows they have.
func (c *chunk) seek(row int64) error {
	if c.Unsupported != "" {
		return media.Parquet.Unsupported("%s", c.Unsupported)
	}
	if c.current != nil && c.row == row && c.level < c.current.request.Values && c.repetition() == 0 {
		return nil
	}
	c.isSweeping = c.current != nil && c.row == row
	for c.pageOf(row) < 0 {
		if err := c.findMore(); err != nil {
			return err
		}
	}
	if err := c.enter(c.pageOf(row)); err != nil {
		return err
	}
	for ; c.level < c.current.request.Values; c.level++ {
		if c.repetition() == 0 && c.row == row {
			return nil
		} else if c.repetition() == 0 {
			c.row++
		}
		if c.definition() == c.leaf.MaxDefinition {
			c.value++
		}
	}
	return media.Parquet.Damaged(c.current.offset, "the page has fewer rows than it states")
}

// findMore learns how many rows the last known page has, or else finds the next page.
func (c *chunk) findMore() error {
	if last := len(c.known) - 1; last >= 0 && c.known[last].rows == unknownRows {
		return c.enter(last)
	}
	found, err := c.findPage()
	if err == nil && !found {
		err = media.Parquet.Damaged(c.next, "the column's pages end before its rows do")
	}
	return err
}

func (c *chunk) repetition() int {
	if len(c.current.Repetitions) == 0 {
		return 0
	}
	return int(c.current.Repetitions[c.level])
}

func (c *chunk) definition() int {
	if len(c.current.Definitions) == 0 {
		return 0
	}
	return int(c.current.Definitions[c.level])
}

// continues reports whether the row that is being read has another entry. In DataV1, that may be on the next page.
func (c *chunk) continues() (bool, error) {
	if len(c.leaf.lists) == 0 {
		return false, nil
	}
	if c.level == c.current.request.Values {
		if c.current.request.Kind == pages.DataV2 {
			return false, nil
		}
		if c.index == len(c.known)-1 {
			found, err := c.findPage()
			if !found {
				return false, err
			}
		}
		c.isSweeping = true
		if err := c.enter(c.index + 1); err != nil {
			return false, err
		}
	}
	return c.repetition() > 0, nil
}

// nextValue returns the bytes of the next value that is not null.
func (c *chunk) nextValue() ([]byte, error) {
	data, err := c.current.value(c.value)
	c.value++
	if err != nil || !c.current.HasIndices {
		return data, err
	}
	if c.dictionaryHeader == nil {
		return nil, media.Parquet.Damaged(c.current.offset, "the page refers to a dictionary, and the column has none")
	}
	if c.dictionary == nil {
		// Writers list values in the order in which they first occur, so the first rows need only the start.
		dictionary, err := c.openPage(c.dictionaryAt, c.dictionaryHeader, nil, !c.isSweeping)
		if err != nil {
			return nil, err
		}
		c.dictionary = dictionary
	}
	return c.dictionary.value(int(binary.LittleEndian.Uint32(data)))
}

// lose gives up on the rows from one on: up to the next page if it is known where that starts, and otherwise to the end of the group.
func (c *chunk) lose(row int64, cause error) lostRows {
	lost := lostRows{from: row, end: c.group.Rows, cause: cause}
	if index := c.pageOf(row); index >= 0 {
		lost.end = min(c.known[index].first+c.known[index].rows, lost.end)
	}
	c.current = nil
	c.lost = append(c.lost, lost)
	c.file.reportLoss(c.leaf, c.group.first+lost.from, c.group.first+lost.end, cause)
	return lost
}
