package explorer

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// A stored profile among the open files is a Dataset that has statistics, and no records of its own.

// keptProfile is the content of an open profile file.
type keptProfile struct {
	summary    *profile.Summary
	classNames map[string]map[int64]string
}

// noRecords is the source of a stored profile's dataset.
type noRecords struct{ path string }

func (noRecords) Step() bool { return true }

func (s noRecords) Progress() catalog.Progress {
	return catalog.Progress{Fraction: 1, Done: true, Problems: []*catalog.Problem{catalog.OnlyProfile(s.path)}}
}

func (noRecords) Each(context.Context, int64, int64, func(*catalog.Record) bool) error { return nil }

var profileContainer = &catalog.Container{Open: func(d *catalog.Dataset) catalog.Source { return noRecords{d.Name} }}

// openProfiles moves the stored profiles from the unread files to f.Profiles. Call it once f has its datasets.
func (f *Files) openProfiles(previous *Files) {
	f.subjects = map[*Dataset]*Dataset{}
	var unread []*catalog.Problem
	for _, problem := range f.unread {
		if !problem.IsProfile {
			unread = append(unread, problem)
			continue
		}
		d, err := f.profileAt(problem.Path, previous)
		if err != nil {
			unread = append(unread, catalog.NewProblem(problem.Path, err))
			continue
		}
		f.Profiles = append(f.Profiles, d)
		f.subjects[d] = f.subjectOf(d.kept.summary.Shards.Runs)
	}
	f.unread = unread
}

// profile returns the stored profile with an ID, or nil.
func (f *Files) profile(id string) *Dataset {
	if i := slices.IndexFunc(f.Profiles, func(d *Dataset) bool { return d.ID == id }); i >= 0 {
		return f.Profiles[i]
	}
	return nil
}

func (f *Files) profileAt(name string, previous *Files) (*Dataset, error) {
	id := f.identify([]string{name}, name)
	if known := previous.profile(id); known != nil {
		return known, nil
	}
	stored, file, err := openProfile(f.fs, name)
	if err != nil {
		return nil, err
	}
	dataset := catalog.NewDataset(profileContainer, media.Profile, []catalog.File{file})
	return &Dataset{Dataset: dataset, ID: id, kept: &keptProfile{stored.Summary(), stored.ClassNames}}, nil
}

// subjectOf returns the open dataset that has just the shards of a profile, in the same order, or nil.
func (f *Files) subjectOf(runs []*profile.Run) *Dataset {
	runs = slices.DeleteFunc(slices.Clone(runs), func(run *profile.Run) bool { return run.Format == media.Unknown })
	for _, d := range f.Datasets {
		isAlike := slices.EqualFunc(d.Files, runs, func(file catalog.File, run *profile.Run) bool {
			return file.Size == run.Size && path.Base(file.Path) == path.Base(run.Path)
		})
		// Only one file is read, since there may be thousands on a server.
		if isAlike && runs[0].Is(d.Files[0]) || len(runs) == 1 && isReadAs(d, runs[0]) {
			return d
		}
	}
	return nil
}

// isReadAs reports whether a dataset of several files is one shard of a profile, as images with their annotations are.
func isReadAs(d *Dataset, run *profile.Run) bool {
	return len(d.Files) > 1 && d.Format == run.Format && d.Bytes == run.Size && profile.MarkOf(d.Files[0]) == run.Mark
}

// DescribeProfile is Describe for one of f.Profiles.
func (f *Files) DescribeProfile(d *Dataset) model.Dataset {
	summary := d.kept.summary
	described := model.Dataset{
		ID: d.ID, Name: d.Name, Format: "profile", Paths: d.Paths(), Bytes: d.Bytes, Records: summary.Records, Progress: 1, Scanned: true,
		Family: d.ID, Profile: &model.StoredProfile{Shards: len(summary.Shards.Runs), Bytes: summary.Shards.Bytes()},
	}
	if subject := f.subjects[d]; subject != nil {
		described.Profile.Subject = subject.ID
	}
	describeArchives(&described, f.archivesOf(described.Paths))
	described.DamageInAll = damageInAll(summary.Shards.Losses(), len(summary.Shards.Runs))
	described.Problems = d.kept.otherProblems()
	return described
}

// locate returns a dataset that has a record of a stored profile, and its number there. That dataset
// is the one shard, so that no earlier shard has to be read.
func (f *Files) locate(kept *keptProfile, record int64) (*Dataset, int64, error) {
	run, number := kept.summary.Shards.Find(record)
	if run == nil {
		return nil, 0, fmt.Errorf("the profile has no record %d", record)
	}
	var found []catalog.File
	for _, d := range f.Datasets {
		if isReadAs(d, run) {
			return d, number, nil
		}
		for _, file := range d.Files {
			if path.Base(file.Path) == path.Base(run.Path) && run.Is(file) {
				found = append(found, file)
			}
		}
	}
	if found == nil {
		return nil, 0, fmt.Errorf("record %d of %s (%s) cannot be shown, since that shard is not open here or has changed; add it, by file or by URL", number, run.Path, humanize.ByteSize(run.Size))
	}
	best := slices.MaxFunc(found, func(a, b catalog.File) int {
		return cmp.Compare(sharedEnd(a.Path, run.Path), sharedEnd(b.Path, run.Path))
	})
	shard, err := OpenTogether(f.fs, best.Path)
	return &Dataset{Dataset: shard}, number, err
}

// sharedEnd counts the bytes in which two paths end alike.
func sharedEnd(a, b string) (count int) {
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

// state is that of a pass that has ended.
func (k *keptProfile) state() model.Pass {
	return model.Pass{Read: k.summary.Records, Fraction: 1, Done: true, Warnings: k.otherProblems()}
}

// otherProblems lists the problems that damageNotes leaves out.
func (k *keptProfile) otherProblems() []string {
	return listProblems(slices.DeleteFunc(k.summary.Shards.Problems(), func(p *catalog.Problem) bool { return p.Loss != nil }))
}

// damageNotes returns a line about each of the first damaged shards, with its first damaged place.
func (k *keptProfile) damageNotes() (notes []string) {
	damaged := slices.DeleteFunc(slices.Clone(k.summary.Shards.Runs), func(run *profile.Run) bool { return run.Loss == nil })
	for _, run := range damaged[:min(len(damaged), listedProblems)] {
		note := run.Path + ": " + run.Loss.String() + "."
		if len(run.Problems) > 0 {
			note += " The first: " + strings.TrimPrefix(run.Problems[0].Error(), run.Path+": ") + "."
		}
		notes = append(notes, note)
	}
	if more := len(damaged) - listedProblems; more > 0 {
		notes = append(notes, "And "+humanize.Counted(int64(more), "more damaged shard")+", which tensorloupe inspect lists.")
	}
	return notes
}
