// Package unpacked is a file system that shows each opened archive as the folder that unpacking it would make.
// The files stay in the archive, and are read from there.
//
//   - unpacked.go: FS, and how it finds a file.
//   - open.go: opening an archive, and choosing its folder.
//   - scripts.go: the archives that a script asks for.
package unpacked

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/data/workspace"
	"github.com/tensorloupe/tensorloupe/internal/format/archive"
)

// FS is another file system with the folders of its opened archives. It takes the names that the other one takes,
// which may be absolute. It is safe for concurrent use.
type FS struct {
	base fs.FS

	mutex    sync.RWMutex
	folders  map[string]*Archive // by their Folder
	listings map[string]*archive.Listing
	tried    map[string]bool // the archives that UnpackFor has looked at
}

// Archive is an opened archive.
type Archive struct {
	Path string
	Size int64
	// Into is the folder to unpack it into. Folder is the one folder that this makes, which holds all its files.
	Into, Folder string
	*archive.Listing
	// HasMore is set if Options.MaxRead left some of its files, or of those in the archives inside it, unlisted.
	HasMore bool
	// Refused has the archives inside it that were not opened, each as an *fs.PathError.
	Refused []error
	// Outer is the archive that holds this one, if any.
	Outer *Archive

	files *workspace.FS // by their names in Folder
}

// New returns base without any opened archive.
func New(base fs.FS) *FS {
	return &FS{base: base, folders: map[string]*Archive{}, listings: map[string]*archive.Listing{}, tried: map[string]bool{}}
}

// Holder returns the innermost archive whose folder is or holds a path, or nil.
func (f *FS) Holder(name string) *Archive {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	if len(f.folders) == 0 {
		return nil
	}
	for name = path.Clean(name); ; name = path.Dir(name) {
		if holder := f.folders[name]; holder != nil || name == path.Dir(name) {
			return holder
		}
	}
}

// Outermost returns the archive that is a file of the base file system: this one, or one around it.
func (a *Archive) Outermost() *Archive {
	for a.Outer != nil {
		a = a.Outer
	}
	return a
}

// PathOf returns the path at which a member is seen.
func (a *Archive) PathOf(member archive.Member) string { return path.Join(a.Into, member.Name) }

// locate returns the file system that has a path, and its name there.
func (f *FS) locate(name string) (fs.FS, string) {
	holder := f.Holder(name)
	if holder == nil {
		return f.base, name
	}
	return holder.files, workspace.Clean(strings.TrimPrefix(path.Clean(name), holder.Folder))
}

// Open implements fs.FS. A folder lists its archives' folders only through ReadDir.
func (f *FS) Open(name string) (fs.File, error) {
	holder, inner := f.locate(name)
	file, err := holder.Open(inner)
	return file, renamed(err, name)
}

// Stat implements fs.StatFS.
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	holder, inner := f.locate(name)
	info, err := fs.Stat(holder, inner)
	return info, renamed(err, name)
}

// Lstat implements fs.ReadLinkFS.
func (f *FS) Lstat(name string) (fs.FileInfo, error) {
	holder, inner := f.locate(name)
	info, err := fs.Lstat(holder, inner)
	return info, renamed(err, name)
}

// ReadLink implements fs.ReadLinkFS.
func (f *FS) ReadLink(name string) (string, error) {
	holder, inner := f.locate(name)
	target, err := fs.ReadLink(holder, inner)
	return target, renamed(err, name)
}

// ReadDir implements fs.ReadDirFS.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	holder, inner := f.locate(name)
	entries, err := fs.ReadDir(holder, inner)
	if err != nil {
		return entries, renamed(err, name)
	}
	for _, folder := range f.foldersIn(path.Clean(name)) {
		at, isThere := slices.BinarySearchFunc(entries, folder, func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) })
		if !isThere {
			entries = slices.Insert(entries, at, workspace.FolderEntry(folder))
		}
	}
	return entries, nil
}

// foldersIn returns the names of the archives' folders that lie directly in a folder.
func (f *FS) foldersIn(parent string) (names []string) {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	for folder := range f.folders {
		if path.Dir(folder) == parent {
			names = append(names, path.Base(folder))
		}
	}
	return names
}

// renamed makes an error name the path that was asked for.
func renamed(err error, name string) error {
	var failure *fs.PathError
	if errors.As(err, &failure) && failure.Path != name {
		return &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	}
	return err
}

// A reopened file is opened anew for each read, so that an archive needs no closing.
type reopened struct {
	fsys fs.FS
	path string
}

func (r reopened) ReadAt(p []byte, offset int64) (int, error) {
	opened, err := workspace.Open(r.fsys, r.path)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	return opened.ReadAt(p, offset)
}
