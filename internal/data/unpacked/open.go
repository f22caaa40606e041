package unpacked

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/workspace"
	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/format/webdataset"
)

// MaxDepth is how deep archives are opened: a zip of tars of zips is the most.
const MaxDepth = 3

// documents are the extensions of zip files that nobody thinks of as archives.
var documents = strings.Fields(".xlsx .xlsm .docx .pptx .odt .ods .epub .keras .pt .pth .ckpt .bin .jar .whl .npz .tflite .tensorloupe")

// IsArchive reports whether a file is one to see as a folder. A WebDataset is not, since its files are parts of records.
func (f *FS) IsArchive(name string) bool {
	info, err := f.Stat(name)
	if err != nil || !info.Mode().IsRegular() || slices.Contains(documents, strings.ToLower(path.Ext(name))) {
		return false
	}
	if f.listed(name) != nil {
		return true
	}
	file := f.reader(name)
	format := archive.Identify(file, info.Size())
	return format == media.Zip || format == archive.Tar && !webdataset.Is(name, file, info.Size())
}

// fewFiles is the most files among which archives are recognised by their content alone.
const fewFiles = 64

// ArchivesAmong returns the paths that are archives. series returns a key that the shards of one dataset share:
// the first shard decides for a WebDataset, since each look may be a request.
func (f *FS) ArchivesAmong(paths []string, series func(path string) string) (archives []string) {
	isDataset := map[string]bool{}
	for _, name := range paths {
		_, isNamed := archive.Stem(name)
		if !isNamed && len(paths) > fewFiles || isDataset[series(name)] {
			continue
		}
		if f.IsArchive(name) {
			archives = append(archives, name)
		} else if f.isTar(name) {
			isDataset[series(name)] = true
		}
	}
	return archives
}

func (f *FS) isTar(name string) bool {
	info, err := f.Stat(name)
	return err == nil && info.Mode().IsRegular() && archive.Identify(f.reader(name), info.Size()) == archive.Tar
}

// reader does not go through f, so that a listing which a later FS takes over keeps no earlier one alive.
func (f *FS) reader(name string) reopened {
	holder, inner := f.locate(name)
	return reopened{holder, inner}
}

// Options say how to open an archive.
type Options struct {
	// MaxRead, if it is not 0, is roughly how many bytes may be read to find the files of a tar.
	MaxRead int64
	// SkipsUnpacked makes Add return a *RedundantError, if the archive's files lie beside it already.
	SkipsUnpacked bool
}

// A RedundantError says that an archive was not opened, because its files are there already.
type RedundantError struct{ Folder string }

func (e *RedundantError) Error() string {
	return "this archive is unpacked already, in " + e.Folder
}

// Add opens an archive, and returns it followed by the archives that were opened inside it.
func (f *FS) Add(ctx context.Context, name string, options Options) ([]*Archive, error) {
	name = path.Clean(name)
	if opened := f.opened(name); opened != nil {
		return opened, nil
	}
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	budget := archive.NewBudget(info.Size())
	budget.MaxRead = options.MaxRead
	outermost := &Archive{Path: name, Size: info.Size()}
	err = f.add(ctx, outermost, budget, options.SkipsUnpacked)
	if err != nil {
		return nil, err
	}
	return f.opened(name), ctx.Err()
}

// IsOpen reports whether a file is an archive that has been opened.
func (f *FS) IsOpen(name string) bool {
	if f.listed(name) == nil {
		return false
	}
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	for _, a := range f.folders {
		if a.Path == path.Clean(name) {
			return true
		}
	}
	return false
}

// opened returns an archive that is open, and those inside it.
func (f *FS) opened(name string) (all []*Archive) {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	for _, a := range f.folders {
		if a.Outermost().Path == name {
			all = append(all, a)
		}
	}
	slices.SortFunc(all, func(a, b *Archive) int {
		if a.depth() != b.depth() {
			return a.depth() - b.depth()
		}
		return strings.Compare(a.Path, b.Path)
	})
	return all
}

func (a *Archive) depth() int {
	if a.Outer == nil {
		return 1
	}
	return 1 + a.Outer.depth()
}

func (f *FS) add(ctx context.Context, a *Archive, budget *archive.Budget, skipsUnpacked bool) (err error) {
	if a.depth() > MaxDepth {
		return tensor.Errorf(tensor.TooLarge, "it lies inside %d other archives; the limit is %d", MaxDepth, MaxDepth-1)
	}
	a.Listing, err = f.list(ctx, a.Path, a.Size, budget)
	if err != nil {
		return err
	}
	a.HasMore = a.IsPartial
	if isUnpacked := f.place(a); isUnpacked && skipsUnpacked {
		return &RedundantError{a.Folder}
	}
	a.fill()
	f.mutex.Lock()
	f.folders[a.Folder] = a
	f.mutex.Unlock()
	f.addInner(ctx, a, budget)
	return nil
}

func (f *FS) listed(name string) *archive.Listing {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	return f.listings[path.Clean(name)]
}

func (f *FS) list(ctx context.Context, name string, size int64, budget *archive.Budget) (*archive.Listing, error) {
	if known := f.listed(name); known != nil && (!known.IsPartial || budget.MaxRead > 0) {
		return known, nil
	}
	listing, err := archive.List(ctx, f.reader(name), size, budget)
	if err != nil {
		return nil, err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.listings[name] = listing
	return listing, nil
}

// Reuse takes over what an earlier FS has read of the archives that have not changed.
func (f *FS) Reuse(earlier *FS, isUnchanged func(path string) bool) {
	earlier.mutex.RLock()
	defer earlier.mutex.RUnlock()
	for _, a := range earlier.folders {
		if isUnchanged(a.Outermost().Path) {
			f.listings[a.Path] = a.Listing
		}
	}
	for name, listing := range earlier.listings {
		if isUnchanged(name) {
			f.listings[name] = listing
		}
	}
}

// place chooses the archive's folder as a file manager does: its only top folder, or else one of the archive's name.
// It reports whether the files are there already.
func (f *FS) place(a *Archive) (isUnpacked bool) {
	if top := onlyFolder(a.Members); top != "" {
		a.Into = path.Dir(a.Path)
		a.Folder = path.Join(a.Into, top)
		if isFree, isUnpacked := f.look(a); isFree || isUnpacked {
			return isUnpacked
		}
	}
	stem, _ := archive.Stem(a.Path)
	a.Into = stem
	for attempt := 2; ; attempt++ {
		a.Folder = a.Into
		if isFree, isUnpacked := f.look(a); isFree || isUnpacked {
			return isUnpacked
		}
		a.Into = fmt.Sprintf("%s-%d", stem, attempt)
	}
}

// look tells what is at the place of an archive's folder.
func (f *FS) look(a *Archive) (isFree, isUnpacked bool) {
	if a.Folder == "" || a.Folder == "." || strings.HasSuffix(a.Folder, "/") { // The archive's name is only an extension.
		return false, false
	}
	if _, err := f.Lstat(a.Folder); err != nil {
		return true, false
	}
	if holder := f.Holder(a.Folder); holder != nil && holder.Folder == a.Folder {
		return false, false
	}
	found := false
	for _, member := range a.Members {
		if isLitter(member.Name) {
			continue
		}
		info, err := f.Stat(a.PathOf(member))
		if err != nil || info.Size() != member.Size {
			return false, false
		}
		found = true
	}
	return false, found
}

func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), workspace.IsLitter)
}

// onlyFolder returns the folder that holds all the members other than litter, or "".
func onlyFolder(members []archive.Member) (only string) {
	for _, member := range members {
		top, _, isInside := strings.Cut(member.Name, "/")
		switch {
		case workspace.IsLitter(top):
		case !isInside || only != "" && top != only:
			return ""
		default:
			only = top
		}
	}
	return only
}

// fill puts the members into the archive's folder.
func (a *Archive) fill() {
	a.files = new(workspace.FS)
	for _, member := range a.Members {
		name, isInside := strings.CutPrefix(a.PathOf(member), a.Folder+"/")
		if !isInside { // It is litter beside the only folder.
			continue
		}
		if err := a.files.Add(name, member.ReaderAt, member.Size); err != nil {
			a.Refused = append(a.Refused, &fs.PathError{Op: "unpack", Path: a.PathOf(member), Err: errClash})
		}
	}
}

var errClash = errors.New("the archive uses one name for a file and for a folder")

// addInner opens the members that are named as archives.
func (f *FS) addInner(ctx context.Context, a *Archive, budget *archive.Budget) {
	read := int64(0)
	for _, member := range a.Members {
		if _, isNamed := archive.Stem(member.Name); !isNamed || isLitter(member.Name) || ctx.Err() != nil {
			continue
		}
		inner := &Archive{Path: a.PathOf(member), Size: member.Size, Outer: a}
		if !f.IsArchive(inner.Path) {
			continue
		}
		read += member.Size
		if budget.MaxRead > 0 && read > budget.MaxRead {
			a.HasMore = true
			return
		}
		if err := f.add(ctx, inner, budget, true); err != nil {
			a.Refused = append(a.Refused, &fs.PathError{Op: "unpack", Path: inner.Path, Err: err})
			if budget.IsSpent() {
				return
			}
		}
		a.HasMore = a.HasMore || inner.HasMore
	}
}
