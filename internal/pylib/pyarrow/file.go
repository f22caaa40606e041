package pyarrow

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

type file struct{ *parquet.File }

func (*file) Type() *python.Class { return fileClass }

// openFile takes a path, or the bytes of a file.
func openFile(c *call) value {
	var opened *parquet.File
	var err error
	if content, ok := c.At(0).(python.Bytes); ok {
		opened, err = parquet.Open(strings.NewReader(string(content)), int64(len(content)))
	} else {
		path := c.Path("source")
		ranged, failure := c.Files.Open(path)
		c.CheckFile(failure, path)
		opened, err = parquet.Open(ranged, ranged.Size())
	}
	if err == nil {
		err = opened.Damage
	}
	if errors.As(err, new(*media.DamagedError)) {
		python.Raise(c.Import("pyarrow.ArrowInvalid").(*python.Class), "%v", err)
	} else if err != nil {
		python.Unsupported("reading this Parquet file (%v)", err)
	}
	return &file{opened}
}

// describe returns the names and the types of the columns, the first row of each row group and the end of the last, and the metadata.
func describe(c *call) value {
	f := c.Self.(*file)
	names, types, bounds, metadata := python.NewList(), python.NewList(), python.NewList(), python.NewDict()
	for _, node := range f.Root.Children {
		names.Items = append(names.Items, python.Str(node.Name))
		types.Items = append(types.Items, typeOf(node))
	}
	for _, first := range append(f.Groups(), f.Rows) {
		bounds.Items = append(bounds.Items, python.Int(first))
	}
	for _, key := range slices.Sorted(maps.Keys(f.Metadata)) {
		metadata.Set(c.Thread, python.Bytes(key), python.Bytes(f.Metadata[key]))
	}
	return python.Tuple{names, types, bounds, metadata}
}

// typeOf returns NumPy's name for a type, or "list", "map" or "struct", and then the type of an item or those of the members.
func typeOf(node *parquet.Node) value {
	switch node.Kind {
	case parquet.Value:
		return python.Tuple{python.Str(leafType(node.Leaves[0]))}
	case parquet.List:
		if node.Children[0].Kind == parquet.Pair {
			return python.Tuple{python.Str("map")}
		}
		return python.Tuple{python.Str("list"), typeOf(node.Children[0])}
	}
	members := python.Tuple{python.Str("struct")}
	for _, child := range node.Children {
		members = append(members, typeOf(child))
	}
	return members
}

var units = [...]string{"s", "ms", "us", "ns"}

func leafType(leaf *parquet.Leaf) string {
	e := leaf.Element
	switch {
	case leaf.Logical == pages.Timestamp:
		return "datetime64[" + units[e.Scale/3] + "]"
	case leaf.Logical == parquet.Seconds:
		return "timedelta64[" + units[e.Scale/3] + "]"
	case leaf.Logical != "":
		return leaf.Logical
	case e.Logical == pages.Signed || e.Logical == pages.Unsigned:
		return e.Logical + strconv.Itoa(e.Bits)
	case e.Logical == pages.Half || e.Logical == pages.String || e.Logical == pages.AlwaysNull:
		return e.Logical
	}
	return [...]string{
		pages.Boolean: "bool", pages.Int32: "int32", pages.Int64: "int64", pages.Float: "float32", pages.Double: "float64",
		pages.ByteArray: "bytes", pages.FixedArray: "bytes",
	}[e.Physical]
}

// read returns a list of values for each of the named columns.
func read(c *call) value {
	f := c.Self.(*file)
	var nodes []*parquet.Node
	var leaves []*parquet.Leaf
	columns := python.NewList()
	for _, name := range c.Items("names") {
		at := slices.IndexFunc(f.Root.Children, func(node *parquet.Node) bool { return value(python.Str(node.Name)) == name })
		if at < 0 {
			python.Raise(python.KeyError, "%s", c.ToStr(name))
		}
		nodes = append(nodes, f.Root.Children[at])
		leaves = append(leaves, f.Root.Children[at].Leaves...)
		columns.Items = append(columns.Items, python.NewList())
	}
	r := &rowReader{thread: c.Thread, cursors: make([]cursor, len(f.Leaves))}
	first := max(int64(c.Int("first")), 0)
	end := first + min(int64(c.Int("count")), f.Rows-first)
	for first < end {
		batch, err := f.Read(leaves, first, end-first)
		if err != nil {
			python.Unsupported("reading this Parquet file (%v)", err)
		}
		for i := range batch.Len() {
			r.start(batch.Row(i), leaves)
			for j, node := range nodes {
				column := columns.Items[j].(*python.List)
				column.Items = append(column.Items, r.build(node))
			}
		}
		c.Spend(1 + (len(batch.Cells)+len(batch.Ints)+len(batch.Floats))/valuesPerStep)
		first += int64(batch.Len())
	}
	return columns
}

// valuesPerStep is how many values are read for one step of a run's budget.
const valuesPerStep = 16

// A rowReader puts the cells of a row together again as dicts and lists.
type rowReader struct {
	thread  *python.Thread
	row     table.Row
	cursors []cursor // by the index of the leaf
}

// A cursor goes through the outline and the values of one cell.
type cursor struct {
	cell        *table.Cell
	outline     table.Outline
	part, value int
}

// peek returns the next part of the outline, also of a cell that is too plain to store one.
func (c *cursor) peek() int32 {
	switch {
	case c.part < len(c.outline):
		return c.outline[c.part]
	case c.part == 0 && c.cell.Depth == 1:
		return int32(c.cell.Values.Len())
	}
	return table.ValuePart
}

func (r *rowReader) start(row table.Row, leaves []*parquet.Leaf) {
	r.row = row
	for i, leaf := range leaves {
		cell := &row.Cells[i]
		if cell.Type == table.Lost {
			python.Raise(python.OSError, "%s", row.Note(cell))
		}
		r.cursors[leaf.Index] = cursor{cell: cell, outline: row.Outline(cell)}
	}
}

func (r *rowReader) advance(node *parquet.Node) {
	for _, leaf := range node.Leaves {
		r.cursors[leaf.Index].part++
	}
}

func (r *rowReader) build(node *parquet.Node) value {
	leaf := node.Leaves[0]
	part := r.cursors[leaf.Index].peek()
	if part <= table.NullPart && int(table.NullPart-part) < node.Definition {
		r.advance(node)
		return python.None
	}
	switch node.Kind {
	case parquet.Value:
		r.advance(node)
		return r.next(leaf)
	case parquet.List:
		r.advance(node)
		items := make([]value, max(part, 0))
		for i := range items {
			items[i] = r.build(node.Children[0])
		}
		return python.NewList(items...)
	case parquet.Pair:
		return python.Tuple{r.build(node.Children[0]), r.build(node.Children[1])}
	}
	members := python.NewDict()
	for _, child := range node.Children {
		members.Set(r.thread, python.Str(child.Name), r.build(child))
	}
	return members
}

var timeClasses = map[string]string{pages.Date: "datetime.date", pages.Time: "datetime.time", pages.Timestamp: "datetime.datetime"}

func (r *rowReader) next(leaf *parquet.Leaf) value {
	c := &r.cursors[leaf.Index]
	i := c.value
	c.value++
	if i >= c.cell.Values.Len() {
		python.Raise(python.OSError, "the column %s is not nested like the columns beside it", leaf.Name)
	}
	switch c.cell.Type {
	case table.Bool:
		return python.Bool(r.row.Ints(c.cell)[i] != 0)
	case table.Int:
		return python.Int(r.row.Ints(c.cell)[i])
	case table.Uint:
		return numpy.Item(tensor.Scalar(uint64(r.row.Ints(c.cell)[i])), 0)
	case table.Float32, table.Float64:
		if leaf.Logical == parquet.Seconds {
			return r.thread.Call(r.thread.Import("datetime.timedelta"), python.Int(0), python.Float(r.row.Floats(c.cell)[i]))
		}
		return python.Float(r.row.Floats(c.cell)[i])
	}
	data := r.row.Strings(c.cell)[i]
	r.thread.Reserve(len(data), 1)
	if c.cell.Type == table.Bytes {
		return python.Bytes(data)
	} else if class := timeClasses[leaf.Logical]; class != "" {
		return r.thread.CallMethod(r.thread.Import(class), "fromisoformat", python.Str(data))
	}
	return python.Str(data)
}
