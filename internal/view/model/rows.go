package model

import "regexp"

// Row is a record in brief.
type Row struct {
	Cells   []Cell
	Problem string `json:",omitempty"`
	// MadeFrom names the file behind a record of a step's output.
	MadeFrom string `json:",omitempty"`
}

// Cell is a feature in brief: a few words, and a thumbnail if it can be drawn.
type Cell struct {
	// IsNull is set for a null in a table.
	IsNull  bool `json:",omitempty"`
	Name    string
	Text    string   // empty if the feature has no values
	Numeric bool     `json:",omitempty"`
	Picture *Picture `json:",omitempty"`
	Trace   Path     // of a line plot
	// Objects lists the classes of the boxes that are drawn over the picture.
	Objects string `json:",omitempty"`
	// Drawn is set for boxes or a mask that another cell's picture shows.
	Drawn bool `json:",omitempty"`
}

// HasThumbnail reports whether the cell can be drawn.
func (c *Cell) HasThumbnail() bool { return c.Picture != nil || !c.Trace.IsEmpty() }

// Card returns what a gallery shows of a row: one thumbnail, which may be nil, and the facts to write below it.
func (r *Row) Card() (thumbnail *Cell, facts []Fact) {
	const factsBelowThumbnail = 3
	var labels []Fact
	for i := range r.Cells {
		cell := &r.Cells[i]
		switch {
		case cell.Drawn:
		case !cell.HasThumbnail() && labelName.MatchString(cell.Name):
			labels = append(labels, Fact{Name: cell.Name, Value: cell.Text})
		case !cell.HasThumbnail():
			facts = append(facts, Fact{Name: cell.Name, Value: cell.Text})
		case thumbnail == nil || thumbnail.Picture == nil && cell.Picture != nil:
			thumbnail = cell
		}
	}
	facts = append(labels, facts...)
	if r.MadeFrom != "" {
		facts = append(facts, Fact{Value: r.MadeFrom})
	}
	switch {
	case thumbnail == nil:
		return nil, facts
	case thumbnail.Objects != "":
		return thumbnail, []Fact{{Value: thumbnail.Objects}}
	}
	return thumbnail, facts[:min(len(facts), factsBelowThumbnail)]
}

var labelName = regexp.MustCompile(`(?i)(^|[^a-z])(labels?|class|classes|category|target)([^a-z]|$)`)
