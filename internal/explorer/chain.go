package explorer

import (
	"context"
	"io"
	"io/fs"
	"os"
	"sort"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/extract"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/query"
)

// Chain numbers the records of several inputs as one sequence. Close it after its last use.
type Chain struct {
	Inputs []Input
	// Replays must be set if records will be picked by number later. A pipe cannot be read twice,
	// so its bytes are then kept in a temporary file.
	Replays bool
	// Before is called before each input is read, and returns false to skip it. After is called
	// once the input has been read.
	Before func(Input) bool
	After  func()
	// Fault is called with each problem.
	Fault func(*catalog.Problem)

	links []link
}

// A link is an input that has been read.
type link struct {
	Input
	first int64
	spool *os.File
}

// Close removes the temporary files.
func (c *Chain) Close() {
	for _, l := range c.links {
		if l.spool != nil {
			_ = l.spool.Close()
			_ = os.Remove(l.spool.Name())
		}
	}
}

// Write writes the first limit records that a query finds, in one of the formats of package extract.
func (c *Chain) Write(ctx context.Context, w io.Writer, format extract.Format, q *Inquiry, limit int64) error {
	for _, in := range c.Inputs {
		// A fraction far down a column of whole numbers makes them all floats, and a feature must have one kind.
		if in.IsTable() && format == extract.TFRecord && limit == catalog.All {
			if err := in.Dataset.Scan(ctx); err != nil {
				return err
			}
		}
	}
	return extract.Records(ctx, w, format, q.Query, limit, c.source())
}

// Each visits the first limit records that a query finds, in its order.
func (c *Chain) Each(ctx context.Context, q *Inquiry, limit int64, visit func(*catalog.Record) error) error {
	return q.Each(ctx, c.source(), limit, nil, func(found *flat.Record) error { return visit(found.Full()) })
}

func (c *Chain) source() query.Source {
	return query.Source{Read: c.read, Pick: c.pick}
}

func (c *Chain) read(ctx context.Context, visit func(*flat.Record) error) (err error) {
	var next int64
	for _, in := range c.Inputs {
		switch {
		case in.Problem != nil:
			c.Fault(in.Problem)
		case err != nil: // enough has been read, but a missing file is still worth a word
		case c.Before(in):
			err = c.readLink(ctx, link{Input: in, first: next}, func(record *flat.Record) error {
				record.Index = next
				next++
				return visit(record)
			})
		}
	}
	return err
}

func (c *Chain) readLink(ctx context.Context, l link, visit func(*flat.Record) error) (err error) {
	spool := io.Discard
	if c.Replays && l.Pipe != nil {
		l.spool, err = os.CreateTemp("", "tensorloupe-")
		if err != nil {
			return err
		}
		_ = os.Remove(l.spool.Name()) // at once where an open file allows it, so that no signal leaves it behind
		spool = l.spool
	}
	c.links = append(c.links, l)
	defer c.After()
	return l.read(ctx, spool, c.Fault, func(reader *flat.Reader) error { return reader.Each(ctx, nil, visit) })
}

func (c *Chain) pick(ctx context.Context, numbers []int64, visit func(*catalog.Record) error) error {
	for len(numbers) > 0 {
		at := sort.Search(len(c.links), func(i int) bool { return c.links[i].first > numbers[0] }) - 1
		l := &c.links[at]
		var within []int64
		for ; len(numbers) > 0 && (at+1 == len(c.links) || numbers[0] < c.links[at+1].first); numbers = numbers[1:] {
			within = append(within, numbers[0]-l.first)
		}
		if l.Dataset == nil {
			var err error
			l.Dataset, err = OpenTogether(spooled{l.spool}, l.Path)
			if err != nil {
				return err
			}
		}
		if err := l.Dataset.Pick(ctx, within, visit); err != nil {
			return err
		}
	}
	return nil
}

// spooled is a file system that returns the same open file for every name.
type spooled struct{ *os.File }

func (s spooled) Open(string) (fs.File, error) { return s, nil }
func (spooled) Close() error                   { return nil }
