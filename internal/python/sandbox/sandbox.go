// Package sandbox is the file system that scripts see: a read-only workspace under a bounded
// in-memory layer for what they write. Nothing reaches the disk.
//
// Paths are taken as scripts spell them: relative, absolute, with "..", backslashes or a scheme
// such as gs://. One that names nothing here is looked up among the explicit bindings and then
// matched to the workspace by its tail (bind.go, loose.go). A folder that a skipped download left empty counts as missing
// (expected.go). The rest: reading (sandbox.go), the layer for
// writes (write.go), archives (archives.go), patterns (glob.go), and what a path that finds nothing was meant to be (nearmiss.go).
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
)

// maxHeld returns how many bytes of files a script may write, and the size of the largest file that is read whole.
func maxHeld() int { return memory.Limit() / 2 }

// The errors beside fs.ErrNotExist and fs.ErrExist. All come wrapped in an *fs.PathError.
var (
	ErrIsDir    = errors.New("is a directory")
	ErrNotDir   = errors.New("not a directory")
	ErrNotEmpty = errors.New("directory not empty")
	// ErrUnfilled is the error for listing an empty folder that the script may have meant to fill.
	ErrUnfilled = errors.New("its files are not here")
	ErrFull     = errors.New("over the limit for files held in memory")
)

// An FS is one run's file system. It is not safe for concurrent use.
//
// Inside it a file has a key: its fs.FS name if it is in the workspace, and otherwise its clean
// absolute path.
type FS struct {
	// Root is the absolute path at which scripts see the workspace.
	Root string
	// Dir is the working directory: an absolute path, or one relative to Root.
	Dir string
	// Nearby lists absolute folders that the script's author may have as the working directory instead.
	// A relative path that is not in Dir is looked for in them.
	Nearby []string
	// OnMissing, if set, is told of each file, folder or pattern that is wanted and not here. It may Invent files, which are then found.
	OnMissing func(want Want, name string)

	// Locate, if set, says where the script is. Each NearMiss keeps its answer.
	Locate func() any

	// Context gives the context of long work, such as listing an archive.
	Context func() context.Context

	workspace fs.FS
	layer     map[string]*node
	children  map[string][]string // the layer's keys, by those of their directories
	written   int
	temps     int
	clock     int // see changes.go

	opened map[string]bool // the workspace's files that were opened, by key

	bindings []binding
	parents  map[string][]string // by name, the workspace's directories that hold it; listed on first need
	matches  []Match
	missing  []string

	misses []miss   // see nearmiss.go
	listed []string // the folders that the script has listed
	found  []string // the keys of the patterns, and of some files, that it has found

	probed    string
	wasAbsent bool

	expectsMore bool     // see expected.go
	refused     []string // keys that are not matched by their tails again
	hasMissed   bool     // a path was looked for in vain
}

// New returns a file system over workspace, which may be nil, seen at /workspace. The workspace's
// files should implement io.ReaderAt; others are read whole.
func New(workspace fs.FS) *FS {
	return &FS{
		Root:      "/workspace",
		Context:   context.Background,
		workspace: workspace,
		opened:    map[string]bool{},
		children:  map[string][]string{"/": {"/tmp"}},
		layer:     map[string]*node{".": {dir: true}, "/": {dir: true}, "/tmp": {dir: true}},
	}
}

// Abs returns the clean absolute form of a path.
func (s *FS) Abs(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "/") || strings.Contains(name, ":/") {
		return path.Join("/", name)
	}
	if strings.HasPrefix(s.Dir, "/") {
		return path.Join(s.Dir, name)
	}
	return path.Join(s.Root, s.Dir, name)
}

func (s *FS) key(name string) string {
	abs := s.Abs(name)
	if abs == s.Root {
		return "."
	}
	return strings.TrimPrefix(abs, strings.TrimSuffix(s.Root, "/")+"/")
}

// Info describes a file or directory.
type Info struct {
	Name  string // the last element of the path
	Size  int64
	IsDir bool
}

func (s *FS) stat(key string) (Info, bool) {
	if n := s.layer[key]; n != nil {
		return Info{path.Base(key), n.size(), n.dir}, !n.removed
	}
	if !s.mayBeInWorkspace(key) {
		return Info{}, false
	}
	info, err := fs.Stat(s.workspace, key)
	if err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0 { // Those lead outside, and may block.
		return Info{}, false
	}
	return Info{path.Base(key), info.Size(), info.IsDir()}, true
}

func (s *FS) mayBeInWorkspace(key string) bool { return s.workspace != nil && fs.ValidPath(key) }

// find returns the key that a path stands for, directly or through a binding or a match.
func (s *FS) find(op, name string) (string, Info, error) {
	if name != "" {
		key := s.key(name)
		info, isHere := s.stat(key)
		if isHere && !s.isUnfilled(key) {
			return key, info, nil
		}
		if key, ok := s.standIn(name); ok {
			if info, ok := s.stat(key); ok {
				return key, info, nil
			}
		}
		if isHere {
			return key, info, nil
		}
	}
	s.hasMissed = true
	return "", Info{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// need is find for operations that want the content, so that a failure is recorded as Missing.
func (s *FS) need(want Want, name string) (string, Info, error) {
	key, info, err := s.find(string(want), name)
	if (err != nil || s.isUnfilled(key)) && s.unpackFor(name) {
		key, info, err = s.find(string(want), name)
	}
	if err == nil {
		s.noteFound(want, name)
		return key, info, nil
	}
	s.noteMiss(want, name)
	if s.OnMissing == nil {
		return key, info, err
	}
	s.OnMissing(want, name)
	return s.find(string(want), name)
}

// Stat describes a path. A failure is not recorded as Missing, because the script may only be testing whether
// the path exists.
func (s *FS) Stat(name string) (Info, error) {
	if s.isLooseFolder(name) {
		return Info{Name: path.Base(s.key(name)), IsDir: true}, nil
	}
	_, info, err := s.find("stat", name)
	return info, err
}

// NoteProbe records that the script has asked whether a path exists, and the answer.
func (s *FS) NoteProbe(name string, exists bool) { s.probed, s.wasAbsent = name, !exists }

// LastProbe returns the path that the script last asked about, and whether it was absent.
func (s *FS) LastProbe() (name string, wasAbsent bool) { return s.probed, s.wasAbsent }

// NoteMissing adds a path to those that the script needs and that are not here.
func (s *FS) NoteMissing(name string) { s.noteMiss(WantFile, name) }

// Has reports whether exactly this path exists, without trying bindings or tails. Use it before creating a
// file or directory.
func (s *FS) Has(name string) bool {
	_, ok := s.stat(s.key(name))
	return ok
}

// A File is an open file.
type File struct {
	io.ReaderAt
	// Path is the file's name in the workspace, or its absolute path if it is outside.
	Path string
	// Written reports that the script made the file.
	Written bool

	size   int64
	closer io.Closer
}

// Size returns the length of the file in bytes.
func (f *File) Size() int64 { return f.size }

// Close releases the file.
func (f *File) Close() error {
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

// Open opens a file for reading.
func (s *FS) Open(name string) (*File, error) {
	key, info, err := s.need(WantFile, name)
	if err != nil {
		return nil, err
	}
	if info.IsDir {
		return nil, &fs.PathError{Op: "open", Path: name, Err: ErrIsDir}
	}
	if n := s.layer[key]; n != nil && n.spoiled != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: n.spoiled}
	} else if n != nil && n.invent != nil {
		data := n.invent()
		return &File{ReaderAt: bytes.NewReader(data), Path: key, Written: true, size: int64(len(data))}, nil
	} else if n != nil && n.member != nil {
		return &File{ReaderAt: n.member, Path: key, Written: true, size: info.Size}, nil
	} else if n != nil {
		return &File{ReaderAt: bytes.NewReader(n.data), Path: key, Written: true, size: info.Size}, nil
	}
	file, err := s.workspace.Open(key)
	if err != nil {
		return nil, err
	}
	s.opened[key] = true
	if reader, ok := file.(io.ReaderAt); ok {
		return &File{ReaderAt: reader, Path: key, size: info.Size, closer: file}, nil
	}
	data, err := readAll(file, name, info.Size)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return &File{ReaderAt: bytes.NewReader(data), Path: key, size: info.Size}, nil
}

// Opened lists the workspace's files that have been opened, by their names in it.
func (s *FS) Opened() []string { return slices.Sorted(maps.Keys(s.opened)) }

// ReadFile returns a copy of a file's content.
func (s *FS) ReadFile(name string) ([]byte, error) {
	file, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := readAll(io.NewSectionReader(file, 0, file.size), name, file.size)
	return data, errors.Join(err, file.Close())
}

func readAll(r io.Reader, name string, size int64) ([]byte, error) {
	if size > int64(maxHeld()) || size >= memory.Large && !memory.HasRoom(int(size)) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: ErrFull}
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

// IsLink reports whether a path is a symbolic link. Only the workspace can hold one.
func (s *FS) IsLink(name string) bool {
	key, _, err := s.find("lstat", name)
	if err != nil || s.layer[key] != nil || !s.mayBeInWorkspace(key) {
		return false
	}
	info, err := fs.Lstat(s.workspace, key)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// An Entry is an item of a directory.
type Entry struct {
	Name  string
	IsDir bool
}

// ReadDir lists a directory, sorted by name.
func (s *FS) ReadDir(name string) ([]Entry, error) {
	if entries := s.looseEntries(name); entries != nil {
		return entries, nil
	}
	key, info, err := s.need(WantFolder, name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: ErrNotDir}
	}
	if s.isUnfilled(key) && len(s.list(key)) == 0 {
		s.askFor(name)
		if len(s.list(key)) == 0 {
			return nil, &fs.PathError{Op: "readdir", Path: name, Err: ErrUnfilled}
		}
	}
	return s.list(key), nil
}

func (s *FS) list(key string) []Entry {
	isDir := map[string]bool{}
	if s.mayBeInWorkspace(key) {
		// The error is ignored: a directory that exists only in the in-memory layer has no entries in the
		// workspace.
		entries, _ := fs.ReadDir(s.workspace, key)
		for _, entry := range entries {
			isDir[entry.Name()] = entry.IsDir()
			if entry.Type()&fs.ModeSymlink != 0 {
				info, _ := s.stat(path.Join(key, entry.Name()))
				isDir[entry.Name()] = info.IsDir
			}
		}
	}
	for _, child := range s.children[key] {
		if n := s.layer[child]; n.removed {
			delete(isDir, path.Base(child))
		} else {
			isDir[path.Base(child)] = n.dir
		}
	}
	entries := make([]Entry, 0, len(isDir))
	for _, name := range slices.Sorted(maps.Keys(isDir)) {
		entries = append(entries, Entry{name, isDir[name]})
	}
	return entries
}
