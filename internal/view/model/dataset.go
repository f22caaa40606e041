package model

import (
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// Sample describes a generated dataset that opens in one click.
type Sample struct {
	Name, Title, Description string
}

// Thumbnail returns the name of the sample's picture among the site's assets.
func (s Sample) Thumbnail() string { return "samples/" + s.Name + ".svg" }

// Dataset is a group of files that belong together.
type Dataset struct {
	ID         string // changes when its files do
	Name       string
	Format     string
	Sample     string // the sample that it belongs to, if any
	Paths      Paths  `json:"-"`
	Bytes      int64
	Records    int64   // found so far
	Progress   float64 // 0 to 1
	Scanned    bool
	Stalled    bool     // its scan ended at a failure that another try may get past
	OnDemand   bool     // it is remote and large, so no more is read than the user asks for
	Paused     bool     // its scan waits for a ReadOn
	Unread     bool     // it only gathers the files that are in no dataset
	Computed   bool     // it is the output of a step of a script, and has no files
	LaterEpoch bool     // and not of its first epoch, so that its elements cannot be previewed
	Problems   []string // each names file, place and cause
	Repairable []string // the damaged files whose intact records can be saved
	// Damage has an entry for each damaged shard; those problems are not repeated in Problems.
	// DamageInAll summarizes them.
	Damage      []Damage `json:",omitempty"`
	DamageInAll string   `json:",omitempty"`

	Array selection.ArrayChoice // empty unless it is one npy or npz file

	// Archives are the user's files that it lies in, and Unlisted those of them that have more files to find.
	Archives []string  `json:",omitempty"`
	Unlisted []Archive `json:",omitempty"`
	// Family is the same for datasets that can be merged. Pieces is how many it can be split into.
	Family string
	Pieces int

	// Profile is set if it is a stored profile. Records then counts the records that were profiled.
	Profile *StoredProfile `json:",omitempty"`
}

// StoredProfile says what a profile file covers.
type StoredProfile struct {
	Shards int
	Bytes  int64
	// Subject is the ID of the open dataset that it was made of, if there is one.
	Subject string
}

// Archive is a zip or a tar.
type Archive struct {
	Path  string
	Bytes int64
}

// Damage is what is wrong with one TFRecord file.
type Damage struct {
	Path       string
	Summary    string   // how much could not be read
	Places     []string // the first few, each with its cause
	Repairable bool
}

// Sources returns the dataset's files, and the archives that they are in.
func (d Dataset) Sources() []string { return slices.Concat([]string(d.Paths), d.Archives) }

// Headline says in a line what is wrong with the dataset, or is empty.
func (d Dataset) Headline() string {
	if d.DamageInAll == "" && len(d.Problems) > 0 {
		return d.Problems[0]
	}
	return d.DamageInAll
}

// Summary says in a line what the dataset is and how much of it there is.
func (d Dataset) Summary() string {
	if d.Unread {
		return humanize.Counted(int64(len(d.Paths)), "file") + " that scripts can open · " + humanize.ByteSize(d.Bytes)
	}
	text := humanize.Counted(d.Records, "record")
	if p := d.Profile; p != nil {
		return "profile of " + text + " in " + humanize.Counted(int64(p.Shards), "shard") + " of " + humanize.ByteSize(p.Bytes)
	}
	if len(d.Repairable) > 0 {
		text = humanize.Counted(d.Records, "sound record")
	}
	if d.Paused && d.Progress == 0 {
		text = "not read yet"
	} else if !d.Scanned {
		text += " so far"
	}
	if len(d.Paths) > 1 {
		text += " in " + humanize.Counted(int64(len(d.Paths)), "file")
	}
	return d.Format + " · " + text + " · " + humanize.ByteSize(d.Bytes)
}

// Record is a record in full.
type Record struct {
	Index  int64
	Origin string
	Values []*Value
}

// Found is the state of a search.
type Found struct {
	Pass
	Matches int64
	Listed  int64 // fewer if there are too many to sort
	Lacking bool  // the query names a feature that no record so far has had
}

// Summary says how many records match, of how many.
func (f Found) Summary() string {
	text := humanize.Grouped(f.Matches) + " of " + f.Coverage() + " match"
	if f.Listed < f.Matches {
		text += "; the first " + humanize.Grouped(f.Listed) + " in this order are listed"
	}
	return text
}

// ListedRows is rows with the numbers of their records.
type ListedRows struct {
	Rows    []*Row
	Records []int64
	// Spelled maps each feature's name to the way it is written in an expression.
	Spelled map[string]string
	// Warnings says which elements of a step's output are left out.
	Warnings []string `json:",omitempty"`
}

// IsScript reports whether a file is named as a Python script or a notebook.
func IsScript(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".py" || extension == ".ipynb"
}
