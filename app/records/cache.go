package records

import "github.com/tensorloupe/tensorloupe/internal/protocol"

const (
	pageSize   = 12 // records to a request: few, so that the first photographs come soon
	keptPages  = 24 // on either side of the last one fetched
	maxColumns = 64
	thumbSize  = 192
)

// cache holds the rows near the window, and the columns seen so far.
type cache struct {
	pages   map[int64][]*protocol.Row
	columns []column
	more    bool // there are more features than maxColumns
}

// column is a feature. Its look is settled by the first page that has it, so that the table holds still.
type column struct {
	name    string
	picture bool
	trace   bool
	numeric bool
	length  int // of its longest text
}

func (c *cache) row(index int64) *protocol.Row {
	if rows := c.pages[index/pageSize]; index%pageSize < int64(len(rows)) {
		return rows[index%pageSize]
	}
	return nil
}

// missing returns the first record in [from, to) that is not here.
func (c *cache) missing(from, to int64) (int64, bool) {
	for index := from; index < to; index++ {
		if c.row(index) == nil {
			return index, true
		}
	}
	return 0, false
}

func (c *cache) store(page int64, rows []*protocol.Row) {
	if c.pages == nil {
		c.pages = map[int64][]*protocol.Row{}
	}
	for other := range c.pages {
		if other < page-keptPages || other > page+keptPages {
			delete(c.pages, other)
		}
	}
	c.pages[page] = rows

	settled, places := len(c.columns), map[string]int{}
	for i, known := range c.columns {
		places[known.name] = i
	}
	for _, row := range rows {
		for _, cell := range row.Cells {
			i, known := places[cell.Name]
			if !known {
				if i = len(c.columns); i == maxColumns {
					c.more = true
					continue
				}
				places[cell.Name] = i
				c.columns = append(c.columns, column{name: cell.Name})
			}
			if i >= settled {
				c.columns[i].fit(cell)
			}
		}
	}
}

func (c *column) fit(cell protocol.Cell) {
	c.picture = c.picture || cell.Picture != nil
	c.trace = c.trace || len(cell.Trace) > 0
	c.numeric = c.numeric || cell.Numeric
	c.length = max(c.length, len(cell.Text))
}

// width names one of the column widths in records.css.
func (c column) width() string {
	switch length := max(c.length, len(c.name)); {
	case c.trace:
		return "w-trace"
	case c.picture:
		return "w-picture"
	case length <= 9:
		return "w-1"
	case length <= 16:
		return "w-2"
	case length <= 24:
		return "w-3"
	case length <= 44:
		return "w-4"
	}
	return "w-5"
}

// drawable reports whether any feature has a thumbnail.
func (c *cache) drawable() bool {
	for _, column := range c.columns {
		if column.picture || column.trace {
			return true
		}
	}
	return false
}
