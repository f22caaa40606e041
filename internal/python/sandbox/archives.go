package sandbox

// A script that unpacks an archive gets links to its members, so that this takes no memory and little time.

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
)

// A workspace may know its archives, and then reads each only once for all runs.
type (
	lister interface {
		// EachMember gives no content for a folder. isWhole is false if some of the archive cannot be read.
		EachMember(ctx context.Context, name string, visit func(name string, size int64, content io.ReaderAt)) (isWhole bool)
		IsUnpacked(name string) bool
	}
	unpacker interface {
		UnpackFor(ctx context.Context, missing string) (isNew bool)
	}
)

// A member is a file or a folder of an archive.
type member struct {
	name        string
	size        int64
	io.ReaderAt // nil for a folder
}

// Unpack puts the files of an archive of the workspace into a folder. It does nothing and returns false for any other file, and for an
// archive that is damaged or has what we do not read: the caller then unpacks it as Python does, with Python's errors.
func (s *FS) Unpack(name, into string) (ok bool, err error) {
	key, _, err := s.find("open", name)
	if err != nil || s.layer[key] != nil {
		return false, nil //nolint:nilerr // The caller meets the error when it opens the file.
	}
	members, isWhole := s.membersOf(key)
	if members == nil || !isWhole {
		return false, nil
	}
	if err := s.MkdirAll(into); err != nil {
		return false, err
	}
	return true, s.link(members, s.key(into))
}

// UnpackDownload does what a download of an archive with one of the names would, if the workspace has it. The folders above
// into are not made, so that paths beside it, which older versions of Keras gave, are still matched by their tails.
func (s *FS) UnpackDownload(names []string, into string) error {
	if s.IsBound(into) || s.Has(into) && s.isFolder(s.key(into)) {
		return nil
	}
	for _, name := range names {
		folders := s.parentsOf(name, GlobOptions{})
		if len(folders) != 1 || HasWildcard(name) {
			continue
		}
		key := path.Join(folders[0], name)
		if members, _ := s.membersOf(key); members != nil {
			s.noteMatch(Match{into, []string{key}, false})
			if err := s.put(s.key(into), &node{dir: true}); err != nil {
				return err
			}
			return s.link(members, s.key(into))
		}
	}
	return nil
}

// membersOf returns nil for a file that is no archive, or that cannot be listed.
func (s *FS) membersOf(key string) (members []member, isWhole bool) {
	archives, ok := s.workspace.(lister)
	if !ok || !s.mayBeInWorkspace(key) || s.isFolder(key) {
		return nil, false
	}
	isWhole = archives.EachMember(s.Context(), key, func(name string, size int64, content io.ReaderAt) {
		members = append(members, member{name, size, content})
	})
	if members != nil {
		s.opened[key] = true
	}
	return members, isWhole
}

func (s *FS) link(members []member, into string) error {
	made := into
	for i := range members {
		m := &members[i]
		key := path.Join(into, m.name)
		folder := path.Dir(key)
		if m.ReaderAt == nil {
			folder = key
		}
		if folder != made {
			made = folder
			if err := s.mkdirAll(folder, m.name); err != nil {
				return err
			}
		}
		if m.ReaderAt == nil {
			continue
		}
		if old := s.layer[key]; old != nil && old.dir {
			return &fs.PathError{Op: "open", Path: key, Err: ErrIsDir}
		}
		if err := s.put(key, &node{member: m}); err != nil {
			return err
		}
	}
	return nil
}

// IsUnpacked reports whether a path is there only because tensorloupe shows an archive as a folder. The script may make it.
func (s *FS) IsUnpacked(name string) bool {
	archives, ok := s.workspace.(lister)
	key := s.key(name)
	return ok && s.layer[key] == nil && s.mayBeInWorkspace(key) && archives.IsUnpacked(key)
}

// unpackFor lets the workspace open the archives that may have a missing path, and reports whether it has more files now.
func (s *FS) unpackFor(missing string) bool {
	archives, ok := s.workspace.(unpacker)
	if !ok || slices.Contains(s.missing, missing) || !archives.UnpackFor(s.Context(), missing) {
		return false
	}
	s.parents = nil
	return true
}
