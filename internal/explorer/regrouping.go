package explorer

import (
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// Recall returns the correction that makes a dataset of a name again, if no open dataset has it. A link or a workspace
// names its dataset as the release that saved it grouped the files: train and test as one, and each lettered shard alone.
func (f *Files) Recall(name string) (_ selection.Regrouping, ok bool) {
	if name == "" || slices.ContainsFunc(f.Datasets, func(d *Dataset) bool { return d.Name == name }) {
		return selection.Regrouping{}, false
	}
	var within []string
	for _, d := range f.Datasets {
		first := d.Files[0].Path
		isMatch, _ := path.Match(name, first) // A name that is no pattern matches nothing.
		switch {
		case d.Container.Sharded && slices.Contains(d.Paths(), name):
			return selection.Regrouping{Split: d.Name}, true
		case d.Container.Sharded && isMatch, d.Format.Holds() != 0 && path.Dir(path.Dir(first)) == name && !strings.Contains(name, "*"):
			within = append(within, d.Name)
		}
	}
	return selection.Regrouping{Merge: within}, len(within) > 1
}
