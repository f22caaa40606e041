package sandbox

import (
	"fmt"
	"io/fs"
	"path"
)

// A node is a file or directory of the in-memory layer, or the mark that hides a removed one.
type node struct {
	data    []byte
	dir     bool
	removed bool
	spoiled error
	// changedAt is the clock of the FS when the node was last written.
	changedAt int
	// member is the content of a file that was unpacked from an archive.
	member *member
	// invent makes the content of an invented file. isInvented marks such a file, and the folders made for it.
	invent     func() []byte
	isInvented bool
}

// nodeCost is what a node counts against maxHeld beside its name and content.
const nodeCost = 256

func (s *FS) spend(name string, size int) error {
	if size > maxHeld()-s.written {
		return &fs.PathError{Op: "write", Path: name, Err: ErrFull}
	}
	s.written += size
	return nil
}

func (s *FS) put(key string, n *node) error {
	if old := s.layer[key]; old != nil {
		s.written -= len(old.data)
		old.data = nil
	} else if err := s.spend(key, nodeCost+len(key)); err != nil {
		return err
	} else {
		s.children[path.Dir(key)] = append(s.children[path.Dir(key)], key)
	}
	n.changedAt = s.clock
	s.layer[key] = n
	return nil
}

// A Writer appends to a file. What it writes can be read at once.
type Writer struct {
	fs   *FS
	name string
	node *node
}

// Write implements io.Writer.
func (w *Writer) Write(data []byte) (int, error) {
	if err := w.fs.spend(w.name, len(data)); err != nil {
		return 0, err
	}
	w.node.data = append(w.node.data, data...)
	w.node.changedAt = w.fs.clock
	return len(data), nil
}

// Spoiled returns the reason that was given to Spoil for a file, or nil.
func (s *FS) Spoiled(name string) error {
	if n := s.layer[s.key(name)]; n != nil {
		return n.spoiled
	}
	return nil
}

// HasSpoiled reports whether Spoil was called for any file.
func (s *FS) HasSpoiled() bool {
	for _, n := range s.layer {
		if n != nil && n.spoiled != nil {
			return true
		}
	}
	return false
}

// Spoil makes each later Open of the file fail with reason, because its content is not what the
// script would have written.
func (w *Writer) Spoil(reason error) {
	w.node.spoiled = reason
	w.node.changedAt = w.fs.clock
}

// Close implements io.Closer. There is nothing to flush.
func (*Writer) Close() error { return nil }

// Create makes or empties a file. Its directories are made too, since the script's author may well
// have them.
func (s *FS) Create(name string) (*Writer, error) {
	key := s.key(name)
	if info, ok := s.stat(key); ok && info.IsDir {
		return nil, &fs.PathError{Op: "open", Path: name, Err: ErrIsDir}
	}
	if err := s.mkdirAll(path.Dir(key), name); err != nil {
		return nil, err
	}
	n := &node{}
	if err := s.put(key, n); err != nil {
		return nil, err
	}
	return &Writer{s, name, n}, nil
}

// WriteFile makes or replaces a file with a copy of data.
func (s *FS) WriteFile(name string, data []byte) error {
	w, err := s.Create(name)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// MkdirAll makes a directory and those above it.
func (s *FS) MkdirAll(name string) error { return s.mkdirAll(s.key(name), name) }

func (s *FS) mkdirAll(key, name string) error {
	for ; ; key = path.Dir(key) {
		info, ok := s.stat(key)
		if ok && !info.IsDir {
			return &fs.PathError{Op: "mkdir", Path: name, Err: ErrNotDir}
		}
		if ok {
			return nil
		}
		if err := s.put(key, &node{dir: true}); err != nil {
			return err
		}
	}
}

// Remove hides a file or an empty directory from the script.
func (s *FS) Remove(name string) error { return s.remove(name, false) }

// RemoveAll hides a file, or a directory and all in it, from the script.
func (s *FS) RemoveAll(name string) error { return s.remove(name, true) }

func (s *FS) remove(name string, all bool) error {
	key := s.key(name)
	info, ok := s.stat(key)
	if !ok {
		return &fs.PathError{Op: "remove", Path: name, Err: fs.ErrNotExist}
	}
	if info.IsDir {
		for _, entry := range s.list(key) {
			if !all {
				return &fs.PathError{Op: "remove", Path: name, Err: ErrNotEmpty}
			}
			if err := s.remove(path.Join(s.Abs(name), entry.Name), true); err != nil {
				return err
			}
		}
	}
	if path.Dir(key) == key {
		return nil // The two roots stay, so that every path has an ancestor.
	}
	return s.put(key, &node{removed: true})
}

// TempName returns an unused path in dir, or in /tmp if dir is empty. It is the same in every run.
func (s *FS) TempName(dir, prefix, suffix string) string {
	if dir == "" {
		dir = "/tmp"
	}
	s.temps++
	return path.Join(dir, fmt.Sprintf("%s%08d%s", prefix, s.temps, suffix))
}
