package parquet

import (
	"slices"
	"strconv"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// maxNesting is how deep a schema may be.
const maxNesting = 100

// Kind is what a Node's value is.
type Kind uint8

// The kinds. A map is a List of Pairs.
const (
	Value Kind = iota
	Struct
	List
	Pair
)

// Node is a part of a row as people see it, without the groups that Parquet puts around the items of lists.
type Node struct {
	Name     string
	Kind     Kind
	Children []*Node // the one item of a List
	// Definition is the level from which it is not null.
	Definition int
	// Leaves lists the columns below it, or the one that it is.
	Leaves []*Leaf
}

// Leaf is a column.
type Leaf struct {
	table.Column
	Element       pages.Element
	Index         int
	MaxDefinition int

	// lists holds, for each list around the values, the definition level from which it has an item.
	lists []int
}

// element is a schema's element with its children.
type element struct {
	pages.Element
	children []*element
}

// place is where in the schema a node is.
type place struct {
	name       string
	path       []any
	definition int
	lists      []int
}

func (p place) into(name string, key any) place {
	if p.path != nil {
		name = p.name + "/" + name
	}
	p.name, p.path = name, append(slices.Clone(p.path), key)
	return p
}

func (p place) intoList() place {
	p.definition++
	p.lists = append(slices.Clone(p.lists), p.definition)
	return p
}

type schemaBuilder struct {
	rest   []pages.Element
	leaves []*Leaf
	names  map[string]bool
}

func buildSchema(elements []pages.Element) (*Node, []*Leaf, error) {
	if len(elements) > 4*table.MaxColumns {
		return nil, nil, tensor.Errorf(tensor.TooLarge, "its schema has %d parts; the limit is %d", len(elements), 4*table.MaxColumns)
	}
	b := &schemaBuilder{rest: elements, names: map[string]bool{}}
	root := b.take(0)
	if root == nil || root.IsLeaf {
		return nil, nil, media.Parquet.Damaged(media.NoOffset, "the footer's schema is not valid, or nests deeper than %d levels", maxNesting)
	}
	root.Logical = ""
	return b.content(root, place{}), b.leaves, nil
}

// take makes a tree of the next elements. It returns nil if they make none.
func (b *schemaBuilder) take(depth int) *element {
	if len(b.rest) == 0 || depth > maxNesting {
		return nil
	}
	e := &element{Element: b.rest[0]}
	b.rest = b.rest[1:]
	if e.IsLeaf && (e.Physical < 0 || e.Physical > pages.FixedArray || e.Physical == pages.FixedArray && e.Length <= 0) {
		return nil
	}
	if !e.IsLeaf && e.Children <= 0 && depth > 0 {
		return nil
	}
	for range e.Children {
		child := b.take(depth + 1)
		if child == nil {
			return nil
		}
		e.children = append(e.children, child)
	}
	return e
}

// field returns the node of an element that may be optional or repeated.
func (b *schemaBuilder) field(e *element, at place) *Node {
	if e.IsRepeated {
		return listOf(e, at, b.content(e, at.intoList()))
	}
	if e.IsOptional {
		at.definition++
	}
	return b.content(e, at)
}

func listOf(e *element, at place, item *Node) *Node {
	return &Node{Name: e.Name, Kind: List, Children: []*Node{item}, Definition: at.definition, Leaves: item.Leaves}
}

// content returns the node of an element's value. The rules for lists cover the forms that older writers use.
func (b *schemaBuilder) content(e *element, at place) *Node {
	if e.IsLeaf {
		return &Node{Name: e.Name, Definition: at.definition, Leaves: []*Leaf{b.leaf(e, at)}}
	}
	if e.Logical != pages.List && e.Logical != pages.Map || len(e.children) != 1 || !e.children[0].IsRepeated {
		return b.members(e, at, Struct)
	}
	repeated := e.children[0]
	switch {
	case e.Logical == pages.Map && len(repeated.children) == 2:
		return listOf(e, at, b.members(repeated, at.intoList(), Pair))
	case len(repeated.children) != 1 || repeated.Name == "array" || repeated.Name == e.Name+"_tuple":
		return listOf(e, at, b.content(repeated, at.intoList()))
	}
	return listOf(e, at, b.field(repeated.children[0], at.intoList()))
}

func (b *schemaBuilder) members(e *element, at place, kind Kind) *Node {
	node := &Node{Name: e.Name, Kind: kind, Definition: at.definition}
	for i, child := range e.children {
		inner := at.into(child.Name, child.Name)
		if kind == Pair {
			inner = at.into([]string{"key", "value"}[i], i)
		} else if at.path != nil && child.Name == "bytes" && isMediaStruct(e) {
			inner.name = at.name
		}
		member := b.field(child, inner)
		node.Children = append(node.Children, member)
		node.Leaves = append(node.Leaves, member.Leaves...)
	}
	return node
}

func (b *schemaBuilder) leaf(e *element, at place) *Leaf {
	leaf := &Leaf{Element: e.Element, Index: len(b.leaves), MaxDefinition: at.definition, lists: at.lists}
	leaf.Column = table.Column{Name: at.name, Path: at.path, Declared: true, Depth: len(at.lists)}
	for i := 1; b.names[leaf.Name]; i++ {
		leaf.Name = at.name + "." + strconv.Itoa(i)
	}
	b.names[leaf.Name] = true
	leaf.chooseType()
	b.leaves = append(b.leaves, leaf)
	return leaf
}
