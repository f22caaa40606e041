// Package workspace is a read-only file system over sources that are read by
// ranges: dropped files, samples, URLs.
//
//   - workspace.go: FS, which sources are added to and removed from.
//   - file.go: its open files and folders.
//   - litter.go: the names that are passed over.
//   - ranged.go: Open, which gives random access to a file of any fs.FS.
package workspace

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// FS is an fs.FS whose files implement io.ReaderAt and io.Seeker. Folders exist
// while they hold a file. It is safe for concurrent use, and the zero FS is empty.
type FS struct {
	mu   sync.RWMutex
	root node
}

// A node is a file if it has a source, and otherwise a folder.
type node struct {
	source   io.ReaderAt
	size     int64
	children map[string]*node
}

// Clean turns a name such as "/data/./a.png" into the one it is stored under.
func Clean(name string) string {
	name = path.Clean("/" + name)[1:]
	if name == "" {
		return "."
	}
	return name
}

// Add stores a source of size bytes under Clean(name), replacing any file of that name. It fails if
// the name is that of a folder, or if one of its parent folders is a file.
func (w *FS) Add(name string, source io.ReaderAt, size int64) error {
	name = Clean(name)
	if name == "." || !fs.ValidPath(name) || source == nil || size < 0 {
		return &fs.PathError{Op: "add", Path: name, Err: fs.ErrInvalid}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	at := &w.root
	for part := range strings.SplitSeq(name, "/") {
		if at.source != nil {
			return &fs.PathError{Op: "add", Path: name, Err: fs.ErrExist}
		}
		if at.children == nil {
			at.children = map[string]*node{}
		}
		if at.children[part] == nil {
			at.children[part] = new(node)
		}
		at = at.children[part]
	}
	if at.children != nil {
		return &fs.PathError{Op: "add", Path: name, Err: fs.ErrExist}
	}
	at.source, at.size = source, size
	return nil
}

// AddBytes stores data, without copying it, as Add does.
func (w *FS) AddBytes(name string, data []byte) error {
	return w.Add(name, bytes.NewReader(data), int64(len(data)))
}

// Remove drops a file, or a folder with all in it; "." drops everything.
// Files that are open stay readable.
func (w *FS) Remove(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	name = Clean(name)
	if name == "." {
		w.root = node{}
		return
	}
	w.root.remove(name)
}

func (n *node) remove(name string) {
	first, rest, nested := strings.Cut(name, "/")
	if child := n.children[first]; child != nil && nested {
		child.remove(rest)
		if child.source != nil || len(child.children) > 0 {
			return
		}
	}
	delete(n.children, first)
}

// Open implements fs.FS.
func (w *FS) Open(name string) (fs.File, error) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	n, err := w.find("open", name)
	if err != nil {
		return nil, err
	}
	if n.source != nil {
		return &file{io.NewSectionReader(n.source, 0, n.size), n.info(name)}, nil
	}
	opened := &folder{info: n.info(name)}
	for _, child := range slices.Sorted(maps.Keys(n.children)) {
		opened.entries = append(opened.entries, fs.FileInfoToDirEntry(n.children[child].info(child)))
	}
	return opened, nil
}

// Stat implements fs.StatFS.
func (w *FS) Stat(name string) (fs.FileInfo, error) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	n, err := w.find("stat", name)
	if err != nil {
		return nil, err
	}
	return n.info(name), nil
}

func (w *FS) find(op, name string) (*node, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	at := &w.root
	if name == "." {
		return at, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		at = at.children[part]
		if at == nil {
			return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
		}
	}
	return at, nil
}

func (n *node) info(name string) info {
	return info{name: path.Base(name), size: n.size, isDir: n.source == nil}
}
