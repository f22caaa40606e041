package explorer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/unpacked"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// openArchives makes a folder of each archive among the files. listedWhole names the remote ones that may be downloaded for that.
func (f *Files) openArchives(ctx context.Context, previous *Files, listedWhole []string) error {
	f.fs.Reuse(previous.fs, func(path string) bool {
		now, isOpen := f.sources[path]
		return isOpen && now.sample == "" && now.Handle == previous.sources[path].Handle
	})
	paths, _ := container.List(f.given, ".") // Files in memory can always be listed.
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for _, path := range f.fs.ArchivesAmong(paths, catalog.ShardPattern) {
		file := f.sources[path]
		options := unpacked.Options{SkipsUnpacked: true}
		if file.Remote && !slices.Contains(listedWhole, path) {
			options.MaxRead = freeBytes
		}
		opened, err := f.fs.Add(ctx, path, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			f.unread = append(f.unread, archiveProblem(path, err))
			continue
		}
		f.Unpacked[path] = opened[0].Folder
		for _, a := range opened {
			f.addMembers(a, file)
		}
	}
	return nil
}

func (f *Files) addMembers(a *unpacked.Archive, outermost openFile) {
	for _, member := range a.Members {
		file := File{Path: a.PathOf(member), Size: member.Size, Handle: outermost.Handle, Remote: outermost.Remote, Content: member.ReaderAt}
		if f.fs.Holder(file.Path) == a {
			f.sources[file.Path] = openFile{File: file, inside: a}
		}
	}
	// With no file of the archive to show them, its problems need a place of their own.
	if len(a.Members) == 0 {
		f.unread = append(f.unread, emptyArchive(a))
	}
}

// addUnread adds the files that are in no dataset, other than the archives that were opened or refused.
func (f *Files) addUnread(problems []*catalog.Problem) {
	explained := map[string]bool{}
	for _, problem := range f.unread {
		explained[problem.Path] = true
	}
	for _, problem := range problems {
		if !explained[problem.Path] && !f.fs.IsOpen(problem.Path) {
			f.unread = append(f.unread, problem)
		}
	}
}

// archiveProblem describes why an archive was not opened.
func archiveProblem(path string, err error) *catalog.Problem {
	var already *unpacked.RedundantError
	if errors.As(err, &already) {
		return unsupportedInput(path, already.Error()).Problem
	}
	return catalog.NewProblem(path, err)
}

func emptyArchive(a *unpacked.Archive) *catalog.Problem {
	if problems := problemsOf(a); problems != nil {
		return problems[0]
	}
	return unsupportedInput(a.Path, "the archive holds no files").Problem
}

// problemsOf returns what is damaged in an archive, or cannot be read of it.
func problemsOf(a *unpacked.Archive) (problems []*catalog.Problem) {
	for _, err := range a.Problems {
		problems = append(problems, catalog.NewProblem(a.Path, err))
	}
	for _, err := range a.Refused {
		var refusal *fs.PathError
		var already *unpacked.RedundantError
		if errors.As(err, &refusal) && !errors.As(err, &already) {
			problems = append(problems, catalog.NewProblem(refusal.Path, refusal.Err))
		}
	}
	return problems
}

func (f *Files) archivesOf(paths []string) (all []*unpacked.Archive) {
	for _, path := range paths {
		for a := f.sources[path].inside; a != nil && !slices.Contains(all, a); a = a.Outer {
			all = append(all, a)
		}
	}
	return all
}

// describeArchives adds the archives that a dataset is in. Their problems come first, since any of its records may be lost to them.
func describeArchives(described *model.Dataset, archives []*unpacked.Archive) {
	var lines []string
	for _, a := range archives {
		if a.Outer == nil {
			described.Archives = append(described.Archives, a.Path)
		}
		if a.Outer == nil && a.HasMore {
			described.Unlisted = append(described.Unlisted, model.Archive{Path: a.Path, Bytes: a.Size})
			lines = append(lines, fmt.Sprintf("Only the first files of %s are listed, since finding the rest means downloading it.", a.Path))
		}
		lines = append(lines, listProblems(problemsOf(a))...)
	}
	described.Problems = slices.Concat(lines[:min(len(lines), listedProblems)], described.Problems)
}
