package unpacked

import (
	"context"
	"io"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/archive"
)

// searchedBytes is the size up to which a tar is read on the chance that it has a script's files.
const searchedBytes = 1 << 30

// EachMember visits the folders and the files of an archive, for a script that unpacks it, and reports whether those are all.
// The archive is read only once for all runs.
func (f *FS) EachMember(ctx context.Context, name string, visit func(name string, size int64, content io.ReaderAt)) (isWhole bool) {
	info, err := f.Stat(name)
	if err != nil {
		return false
	}
	listing, err := f.list(ctx, name, info.Size(), archive.NewBudget(info.Size()))
	if err != nil {
		return false
	}
	for _, folder := range listing.Folders {
		visit(folder, 0, nil)
	}
	for _, member := range listing.Members {
		visit(member.Name, member.Size, member.ReaderAt)
	}
	return listing.Problems == nil
}

// IsUnpacked reports whether a path is there only because an archive is open.
func (f *FS) IsUnpacked(name string) bool { return f.Holder(name) != nil }

// Searching is an FS that opens the archives of its top folder once a script misses a path.
// A command cannot open them in advance, since its working directory may hold anything.
type Searching struct{ *FS }

// UnpackFor opens the archives that may have a missing path, and reports whether any is new.
func (s Searching) UnpackFor(ctx context.Context, missing string) (isNew bool) {
	entries, _ := s.ReadDir(".") // Without them there is nothing to open.
	for _, entry := range entries {
		stem, isNamed := archive.Stem(entry.Name())
		info, err := entry.Info()
		if !isNamed || err != nil || s.wasTried(entry.Name()) {
			continue
		}
		isQuick := strings.EqualFold(path.Ext(entry.Name()), ".zip") || info.Size() <= searchedBytes
		if !isQuick && !strings.Contains(missing, stem) {
			continue
		}
		s.noteTried(entry.Name())
		if s.IsArchive(entry.Name()) {
			// An archive that cannot be opened leaves the path missing.
			_, err = s.Add(ctx, entry.Name(), Options{SkipsUnpacked: true})
			isNew = isNew || err == nil
		}
	}
	return isNew
}

func (f *FS) wasTried(name string) bool {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	return f.tried[name]
}

func (f *FS) noteTried(name string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.tried[name] = true
}
