package app

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/door/saved"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// opened is what the user has open. The page keeps it, so that it outlives any worker.
type opened struct {
	protocol.OpenRequest
	// setAside has the paths that files were given when others took their names, and justSetAside the latest of those.
	setAside     map[string]bool
	justSetAside []string
}

// add opens more. A file takes the name of an open one, which stays open in a folder named "earlier" unless
// it is the same file. The result is the paths of those that were the same.
func (o *opened) add(intake Intake) (reopened []string) {
	index := make(map[string]int, len(o.Files)+len(intake.Files))
	for i, file := range o.Files {
		breatheAt(i)
		index[file.Path] = i
	}
	o.Files = slices.Grow(o.Files, len(intake.Files))
	var moved []string
	for n, file := range intake.Files {
		breatheAt(n)
		i, taken := index[file.Path]
		if taken && n < intake.ahead && o.Files[i] == file {
			continue
		}
		// A script's place is the editor, and the history keeps what it replaces there.
		if taken && (isSameFile(o.Files[i], file) || model.IsScript(file.Path)) {
			o.Files[i] = file
			reopened = append(reopened, file.Path)
			continue
		}
		if taken {
			aside := freePath(file.Path, index)
			o.Files[i].Path, index[aside] = aside, i
			moved = append(moved, aside)
		}
		index[file.Path] = len(o.Files)
		o.Files = append(o.Files, file)
	}
	o.noteSetAside(moved)
	if intake.Sample != "" && !slices.Contains(o.Samples, intake.Sample) {
		o.Samples = append(o.Samples, intake.Sample)
	}
	return reopened
}

// among tells for each of some paths whether a file is open under it.
func (o *opened) among(paths []string) map[string]bool {
	isOpen := make(map[string]bool, len(paths))
	for _, path := range paths {
		isOpen[path] = false
	}
	for _, file := range o.Files {
		if _, isAsked := isOpen[file.Path]; isAsked {
			isOpen[file.Path] = true
		}
	}
	return isOpen
}

func isSameFile(a, b protocol.File) bool { return a.Size == b.Size && a.Version == b.Version }

func freePath(name string, taken map[string]int) string {
	path := "earlier/" + name
	for n := 2; ; n++ {
		if _, isTaken := taken[path]; !isTaken {
			return path
		}
		path = fmt.Sprintf("earlier-%d/%s", n, name)
	}
}

func (o *opened) noteSetAside(paths []string) {
	if len(paths) == 0 {
		return
	}
	if o.setAside == nil {
		o.setAside = map[string]bool{}
	}
	for _, path := range paths {
		o.setAside[path] = true
	}
	o.justSetAside = paths
}

// setMode chooses how an npy or npz file is read.
func (o *opened) setMode(path string, mode selection.ArrayMode) {
	if o.Arrays == nil {
		o.Arrays = map[string]selection.ArrayMode{}
	}
	o.Arrays[path] = mode
}

// chosenModes returns the modes as a saved state holds them.
func (o *opened) chosenModes() map[string]string {
	modes := map[string]string{}
	for path, mode := range o.Arrays {
		modes[path] = string(mode)
	}
	return modes
}

// adoptGrouping takes over how a saved state makes datasets of its files.
func (o *opened) adoptGrouping(state saved.State) {
	if state.Regroupings != nil {
		o.Regroupings = slices.Clone(state.Regroupings)
	}
	for path, mode := range state.ArrayModes() {
		o.setMode(path, selection.ArrayMode(mode))
	}
}

// own returns the files that only this user has, which a link or a workspace file can carry.
// Hidden ones, such as .env and .git, came along with a folder and may hold secrets.
func (o *opened) own() []protocol.File {
	return slices.DeleteFunc(slices.Clone(o.Files), func(file protocol.File) bool {
		return file.Address != "" || strings.Contains("/"+file.Path, "/.")
	})
}

func (o *opened) close(dataset model.Dataset) {
	o.closeFiles(dataset.Sources())
	o.Samples = slices.DeleteFunc(o.Samples, func(name string) bool { return name == dataset.Sample })
}

func (o *opened) closeFiles(paths []string) {
	closed := make(map[string]bool, len(paths))
	for _, path := range paths {
		closed[path] = true
	}
	o.Files = slices.DeleteFunc(o.Files, func(file protocol.File) bool { return closed[file.Path] })
	o.justSetAside = slices.DeleteFunc(slices.Clone(o.justSetAside), func(path string) bool { return closed[path] })
	maps.DeleteFunc(o.Arrays, func(path string, _ selection.ArrayMode) bool { return closed[path] })
	o.ListedWhole = slices.DeleteFunc(o.ListedWhole, func(path string) bool { return closed[path] })
	if len(o.Files) == 0 {
		o.Regroupings = nil
	}
}

// scripts returns the scripts that the intake brought, in the order of ranked. If some were given by themselves, it returns only those.
// unpacked gives the folder of each archive.
func (intake Intake) scripts(ranked []string, unpacked map[string]string) []string {
	if len(ranked) == 0 {
		return nil
	}
	brought := map[string]bool{}
	var folders []string
	for _, file := range intake.Files {
		if len(unpacked) == 0 && !model.IsScript(file.Path) {
			continue
		}
		// The engine lists paths in their clean form, which a URL is not.
		clean := path.Clean("/" + file.Path)[1:]
		brought[clean] = true
		if unpacked[clean] != "" {
			folders = append(folders, unpacked[clean]+"/")
		}
	}
	scripts := slices.DeleteFunc(slices.Clone(ranked), func(path string) bool {
		isInArchive := slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder) })
		return !model.IsScript(path) || !brought[path] && !isInArchive
	})
	if loose := slices.DeleteFunc(slices.Clone(scripts), isInFolder); len(loose) > 0 {
		return loose
	}
	return scripts
}

func isInFolder(path string) bool { return strings.Contains(path, "/") }

// pick returns the ID of the largest dataset that the intake brought files to.
// Unread files, which are listed last, are picked only if it brought nothing else.
func (intake Intake) pick(datasets []model.Dataset) (id string, ok bool) {
	brought := make(map[string]bool, len(intake.Files))
	for i, file := range intake.Files {
		breatheAt(i)
		brought[file.Path] = true
	}
	isBrought := func(path string) bool { return brought[path] && !model.IsScript(path) }
	largest := int64(-1)
	for _, dataset := range datasets {
		isNew := intake.Sample != "" && dataset.Sample == intake.Sample ||
			slices.ContainsFunc(dataset.Paths, isBrought) || slices.ContainsFunc(dataset.Archives, isBrought)
		if isNew && dataset.Bytes > largest && (!dataset.Unread || largest < 0) {
			id, largest = dataset.ID, dataset.Bytes
		}
	}
	return id, largest >= 0
}
