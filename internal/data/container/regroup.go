package container

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container/items"
	"github.com/tensorloupe/tensorloupe/internal/data/container/shards"
	"github.com/tensorloupe/tensorloupe/internal/data/container/tars"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// MaxPieces is how many datasets one may be split into.
const MaxPieces = 1024

// Family returns a name that datasets share if they can be merged.
func Family(d *catalog.Dataset) string {
	if d.Container == items.Container {
		return items.FieldOf(d.Format)
	}
	return string(d.Format)
}

// Merge makes one dataset of several of one Family, in the order given.
func Merge(parts []*catalog.Dataset) *catalog.Dataset {
	if len(parts) == 1 {
		return parts[0]
	}
	var files []catalog.File
	var names []string
	var flat []*catalog.Dataset
	for _, part := range parts {
		files = append(files, part.Files...)
		names = append(names, part.Name)
		if inner := part.Parts(); inner != nil {
			flat = append(flat, inner...)
		} else {
			flat = append(flat, part)
		}
	}
	first := parts[0]
	if first.Container != items.Container && first.Container != shards.Container && first.Container != tars.Container {
		return catalog.NewJoined(strings.Join(names, " + "), flat)
	}
	merged := newDataset(first.Format, files)
	merged.MissingShards = 0
	for _, part := range parts {
		merged.MissingShards += part.MissingShards
	}
	if strings.Trim(path.Base(merged.Name), "*") == "" { // The files' names have nothing in common.
		merged.Name = strings.Join(names, " + ")
	}
	return merged
}

// Split returns a dataset for each of a dataset's parts, folders or shards. It returns nil if there is only one, or more than MaxPieces.
func Split(d *catalog.Dataset) (pieces []*catalog.Dataset) {
	if parts := d.Parts(); parts != nil {
		return parts
	}
	for _, files := range piecesOf(d) {
		format, problem := identify(files[0])
		if problem != nil || !readerOf(format, len(files)).Takes(d.Format, len(files)) {
			format = d.Format // Reading the file then says what is wrong with it.
		}
		piece := newDataset(format, files)
		piece.MissingShards = 0
		pieces = append(pieces, piece)
	}
	return pieces
}

// Pieces returns how many datasets Split makes of one.
func Pieces(d *catalog.Dataset) int { return max(len(d.Parts()), len(piecesOf(d))) }

func piecesOf(d *catalog.Dataset) (pieces [][]catalog.File) {
	hasShards := d.Container.Sharded || d.Container.Group != nil
	if d.Parts() != nil || d.Container != items.Container && !hasShards {
		return nil
	}
	// The coarsest difference decides: the folder below the common one, then the series, then the file.
	keys := subfoldersOf(d.Paths())
	if hasShards && !differ(keys) {
		keys = SeriesKeys(d.Paths())
	}
	if hasShards && !differ(keys) {
		keys = d.Paths()
	}
	byKey := map[string][]catalog.File{}
	for i, key := range keys {
		byKey[key] = append(byKey[key], d.Files[i])
	}
	if len(byKey) < 2 || len(byKey) > MaxPieces {
		return nil
	}
	for _, key := range slices.SortedFunc(maps.Keys(byKey), catalog.CompareNames) {
		pieces = append(pieces, byKey[key])
	}
	return pieces
}

func differ(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return key != keys[0] })
}

// subfoldersOf returns for each path the folder that it is in, right below the folder of them all.
func subfoldersOf(paths []string) []string {
	common, _ := path.Split(paths[0])
	for _, name := range paths {
		for !strings.HasPrefix(name, common) {
			common, _ = path.Split(strings.TrimSuffix(common, "/"))
		}
	}
	folders := make([]string, len(paths))
	for i, name := range paths {
		if folder, _, isBelow := strings.Cut(name[len(common):], "/"); isBelow {
			folders[i] = folder
		}
	}
	return folders
}

// Regroup applies the user's corrections in order. One whose datasets are not there does nothing.
func Regroup(datasets []*catalog.Dataset, corrections []selection.Regrouping) []*catalog.Dataset {
	for _, correction := range corrections {
		datasets = mergeNamed(datasets, correction.Merge)
		var next []*catalog.Dataset
		for _, d := range datasets {
			if d.Name == correction.Split && Pieces(d) > 1 {
				next = append(next, Split(d)...)
			} else {
				next = append(next, d)
			}
		}
		datasets = next
		sortByName(datasets)
	}
	return datasets
}

// mergeNamed merges each family's datasets that have one of the names. A folder's images and its audio have the same name.
func mergeNamed(datasets []*catalog.Dataset, names []string) (all []*catalog.Dataset) {
	families := map[string][]*catalog.Dataset{}
	for _, d := range datasets {
		if slices.Contains(names, d.Name) {
			families[Family(d)] = append(families[Family(d)], d)
		} else {
			all = append(all, d)
		}
	}
	for _, parts := range families {
		all = append(all, Merge(parts))
	}
	return all
}
