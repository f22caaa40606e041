package explorer

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

// OpenProfiles opens those of the inputs that are stored profiles. For a caller that has no use for one, it stays a Problem.
func OpenProfiles(fsys fs.FS, inputs []Input) []Input {
	for i, in := range inputs {
		if in.Problem == nil || !in.Problem.IsProfile {
			continue
		}
		stored, _, err := openProfile(fsys, in.Path)
		inputs[i] = Input{Path: in.Path, Stored: stored, fsys: fsys}
		if err != nil {
			inputs[i].Problem = catalog.NewProblem(in.Path, err)
		}
	}
	return inputs
}

func openProfile(fsys fs.FS, name string) (*profile.Stored, catalog.File, error) {
	file, err := catalog.StatFile(fsys, name)
	if err != nil {
		return nil, file, err
	}
	stored, err := profile.DecodeFile(file)
	return stored, file, err
}

func isStored(in Input) bool { return in.Stored != nil }

// StoreInputs is ProfileInputs for a profile that can be saved. The records are numbered through the
// shards in the order of their names. If a shard would be counted twice, there is no Summary.
func StoreInputs(ctx context.Context, inputs []Input, options profile.Options) *Profiled {
	whole := &Profiled{Inputs: slices.Clone(groupItems(inputs)), Compression: "none"}
	slices.SortStableFunc(whole.Inputs, func(a, b Input) int { return catalog.CompareNames(a.Path, b.Path) })
	merged := profile.NewStored()
	var clashes []*catalog.Problem
	type part struct {
		path   string
		stored *profile.Stored
	}
	work := func(in Input) part { return part{in.Path, storeInput(ctx, in, options)} }
	InOrder(whole.Inputs, work, func(next part) {
		if err := merged.Merge(next.stored); err != nil {
			clashes = append(clashes, unsupportedInput(next.path, err.Error()).Problem)
		}
	})
	shards := merged.Shards()
	whole.Problems = append(shards.Problems(), clashes...)
	first := slices.IndexFunc(whole.Inputs, func(in Input) bool { return in.Problem == nil })
	if first < 0 || clashes != nil {
		return whole
	}
	whole.Stored = merged
	whole.Summary = merged.Summary()
	whole.First = whole.Inputs[first]
	whole.Format, whole.Compression = shards.Kind()
	return whole
}

func storeInput(ctx context.Context, in Input, options profile.Options) *profile.Stored {
	if in.Stored != nil {
		return in.Stored
	}
	part := profileInput(ctx, in, options)
	run := &profile.Run{Shard: profile.Shard{Path: in.Path, Format: in.Format()}}
	if in.Dataset != nil {
		run = profile.WholeRun(in.Dataset)
	}
	run.Compression = part.compression
	for _, problem := range part.problems {
		run.Note(problem)
	}
	return profile.OfRun(run, part.profile)
}

// Encode returns the content of a profile file that keeps the names of the classes too. p must have a Stored profile.
func (p *Profiled) Encode(names report.ClassNames) ([]byte, error) {
	for _, f := range p.Summary.Features {
		if m := f.Measure(profile.Numbers); m != nil && len(names.Of(f, m)) > 0 {
			p.Stored.ClassNames[f.Name] = names.Of(f, m)
		}
	}
	return p.Stored.Encode()
}

// withStoredNames adds the class names that the stored profiles among some inputs have kept.
func withStoredNames(inputs []Input, others report.ClassNames) report.ClassNames {
	kept := map[string]map[int64]string{}
	for _, in := range slices.Backward(inputs) {
		if in.Stored == nil {
			continue
		}
		for feature, names := range in.Stored.ClassNames {
			if kept[feature] == nil {
				kept[feature] = map[int64]string{}
			}
			maps.Copy(kept[feature], names)
		}
	}
	return func(feature string) map[int64]string {
		if names := kept[feature]; names != nil {
			return names
		}
		return others(feature)
	}
}

// Reach returns the path of a shard of the profile on this machine, or "" if it is not here. It looks
// where the shard was when it was profiled, and then near each profile file.
func (p *Profiled) Reach(fsys fs.FS, run *profile.Run) string {
	candidates := []string{run.Path}
	inFolder := strings.TrimPrefix(run.Path, p.Summary.Shards.Folder)
	for _, in := range p.Inputs {
		if folder := path.Dir(in.Path); in.Stored != nil {
			candidates = append(candidates, path.Join(folder, run.Path), path.Join(folder, inFolder), path.Join(folder, path.Base(run.Path)))
		}
	}
	for _, name := range candidates {
		if !isRegular(fsys, name) {
			continue
		}
		if file, err := catalog.StatFile(fsys, name); err == nil && run.Is(file) {
			return name
		}
	}
	return ""
}

// IsOfTables reports whether the records are rows.
func (p *Profiled) IsOfTables() bool {
	return slices.Contains([]media.Format{media.CSV, media.JSONLines, media.Parquet}, p.Format)
}
