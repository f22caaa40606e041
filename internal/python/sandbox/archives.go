package sandbox

// A script that unpacks an archive gets links to its members, so that this takes no memory and little time.

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/format/archive"
)

// A workspace may know its archives, and then reads each only once for all runs.
type (
	lister interface {
		List(ctx context.Context, name string) (*archive.Listing, error)
		IsUnpacked(name string) bool
	}
	unpacker interface {
		UnpackFor(ctx context.Context, missing string) (isNew bool)
	}
)

// Unpack puts the files of an archive of the workspace into a folder. It does nothing and returns false for any other file, and for an
// archive that is damaged or has what we do not read: the caller then unpacks it as Python does, with Python's errors.
func (s *FS) Unpack(name, into string) (ok bool, err error) {
	key, _, err := s.find("open", name)
	if err != nil || s.layer[key] != nil {
		return false, nil //nolint:nilerr // The caller meets the error when it opens the file.
	}
	listing := s.listingOf(key)
	if listing == nil || listing.Problems != nil {
		return false, nil
	}
	if err := s.MkdirAll(into); err != nil {
		return false, err
	}
	return true, s.link(listing, s.key(into))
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
		if listing := s.listingOf(key); listing != nil {
			s.noteMatch(Match{into, []string{key}, false})
			if err := s.put(s.key(into), &node{dir: true}); err != nil {
				return err
			}
			return s.link(listing, s.key(into))
		}
	}
	return nil
}

// listingOf returns nil for a file that is no archive, or that cannot be listed.
func (s *FS) listingOf(key string) *archive.Listing {
	archives, ok := s.workspace.(lister)
	if !ok || !s.mayBeInWorkspace(key) || s.isFolder(key) {
		return nil
	}
	listing, err := archives.List(s.Context(), key)
	if err != nil || len(listing.Members) == 0 {
		return nil
	}
	s.opened[key] = true
	return listing
}

func (s *FS) link(listing *archive.Listing, into string) error {
	for _, folder := range listing.Folders {
		if err := s.mkdirAll(path.Join(into, folder), folder); err != nil {
			return err
		}
	}
	made := into
	for i := range listing.Members {
		member := &listing.Members[i]
		key := path.Join(into, member.Name)
		if path.Dir(key) != made {
			made = path.Dir(key)
			if err := s.mkdirAll(made, member.Name); err != nil {
				return err
			}
		}
		if old := s.layer[key]; old != nil && old.dir {
			return &fs.PathError{Op: "open", Path: key, Err: ErrIsDir}
		}
		if err := s.put(key, &node{member: member}); err != nil {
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
