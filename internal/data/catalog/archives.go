package catalog

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/unpacked"
)

// Archive returns the innermost archive that the file is in, or nil.
func (f File) Archive() *unpacked.Archive {
	if fsys, ok := f.fsys.(interface {
		Holder(name string) *unpacked.Archive
	}); ok {
		return fsys.Holder(f.Path)
	}
	return nil
}

// Archives returns the archives that the dataset's files are in, each after any that holds it.
func (d *Dataset) Archives() (all []*unpacked.Archive) {
	known := map[*unpacked.Archive]bool{}
	for _, file := range d.Files {
		at := len(all)
		for a := file.Archive(); a != nil && !known[a]; a = a.Outer {
			known[a] = true
			all = slices.Insert(all, at, a)
		}
	}
	return all
}
