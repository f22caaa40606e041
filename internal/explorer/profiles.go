package explorer

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

// Profiled is the profile of some inputs, taken as one dataset.
type Profiled struct {
	// Inputs are those that were given, or one input for them all if each file is a record.
	Inputs []Input
	// Summary is nil if no input could be read. Otherwise First is the first input that could.
	Summary     *profile.Summary
	First       Input
	Format      media.Format // of the first file
	Compression string       // "mixed" if the files differ
	Problems    []*catalog.Problem
	// Stored is set along with Summary by StoreInputs.
	Stored *profile.Stored
}

// ProfileInputs profiles inputs side by side, and merges their profiles in order. If one is a stored
// profile, it is StoreInputs.
func ProfileInputs(ctx context.Context, inputs []Input, options profile.Options) *Profiled {
	if slices.ContainsFunc(inputs, isStored) {
		return StoreInputs(ctx, inputs, options)
	}
	whole := &Profiled{Inputs: groupItems(inputs), Compression: "none"}
	var merged *profile.Profile
	work := func(in Input) inputProfile { return profileInput(ctx, in, options) }
	InOrder(whole.Inputs, work, func(part inputProfile) {
		whole.Problems = append(whole.Problems, part.problems...)
		switch {
		case part.profile == nil:
		case merged == nil:
			merged = part.profile
			whole.First = part.input
			whole.Format = part.input.Format()
			whole.Compression = part.compression
		default:
			merged.Merge(part.profile)
			if part.compression != whole.Compression {
				whole.Compression = "mixed"
			}
		}
	})
	if merged != nil {
		whole.Summary = merged.Summary()
	}
	return whole
}

type inputProfile struct {
	input       Input
	profile     *profile.Profile // nil if the input could not be opened
	compression string
	problems    []*catalog.Problem
}

func profileInput(ctx context.Context, in Input, options profile.Options) inputProfile {
	part := inputProfile{input: in, compression: "none"}
	fault := func(problem *catalog.Problem) { part.problems = append(part.problems, problem) }
	if in.Problem != nil {
		fault(in.Problem)
		return part
	}
	part.profile = profile.New(options)
	err := in.read(ctx, io.Discard, fault, func(reader *flat.Reader) error {
		err := part.profile.Read(ctx, reader, nil)
		part.compression = reader.Compression()
		return err
	})
	if err != nil {
		fault(catalog.NewProblem(in.Path, err))
	}
	return part
}

// profiling is the profile of an open dataset, which grows with each call.
type profiling struct {
	sync.Mutex
	// Exactly one of these is set.
	kept   *keptProfile
	alone  *pass
	helped *helpedPass

	profile *profile.Profile
	summary *profile.Summary // nil if it is out of date
	second  *secondPass      // of the last comparison in which the dataset was B
}

// prepare starts the profile if there is none. It restarts it if images must now be decoded, or if
// a cancelled call left a record half counted.
func (p *profiling) prepare(e *Explorer, d *Dataset, decode bool) {
	if d.kept != nil {
		p.kept, p.summary = d.kept, d.kept.summary
		return
	}
	if p.profile == nil || decode && !p.profile.Decode || p.profile.Records() != p.state().Read {
		p.profile = profile.New(profile.Options{Decode: decode})
		p.summary = nil
		p.alone = nil
		p.helped = e.newHelpedPass(d, p.profile)
		if p.helped == nil {
			p.alone = e.newPass(d)
		}
	}
}

func (p *profiling) advance(ctx context.Context) error {
	if p.state().Done {
		return nil
	}
	p.summary = nil
	if p.helped != nil {
		return p.helped.advance(ctx, time.After(p.helped.nextTimeSlice()))
	}
	return p.profile.Read(ctx, p.alone.reader, p.alone.nextPause())
}

func (p *profiling) state() model.Pass {
	if p.kept != nil {
		return p.kept.state()
	}
	if p.helped != nil {
		return p.helped.state()
	}
	return p.alone.state()
}

func (p *profiling) damaged() int64 {
	if p.helped != nil {
		return p.helped.Damaged
	}
	return p.alone.Damaged
}

func (p *profiling) sum() *profile.Summary {
	if p.summary == nil {
		p.summary = p.profile.Summary()
	}
	return p.summary
}

func (e *Explorer) labelNames(d *Dataset) report.ClassNames {
	open := e.Files()
	if d.kept == nil {
		return func(feature string) map[int64]string { return d.classNames(open, feature) }
	}
	return func(feature string) map[int64]string {
		names := d.kept.classNames[feature]
		if subject := open.subjects[d]; names == nil && subject != nil {
			return subject.classNames(open, feature)
		}
		return names
	}
}

// ProfileOptions say what is wanted of a dataset's statistics.
type ProfileOptions struct {
	Decode bool // decode every image
	Hold   bool // read no further
	// Features is how many features to return, among those whose names contain Match.
	Features int
	Match    string
}

// Profile reads a dataset for one more time slice, and returns its statistics so far.
func (e *Explorer) Profile(ctx context.Context, id string, options ProfileOptions) (*model.Statistics, error) {
	s, err := e.study(id)
	if err != nil {
		return nil, err
	}
	p := &s.profiling
	p.Lock()
	defer p.Unlock()
	p.prepare(e, s.dataset, options.Decode)
	if !options.Hold {
		if err := p.advance(ctx); err != nil {
			return nil, err
		}
	}
	statistics := report.Statistics(p.sum(), e.labelNames(s.dataset), options.Match, options.Features)
	statistics.Pass = p.state()
	if results := s.dataset.results; results != nil {
		statistics.Notes = append(statistics.Notes, results.Notes()...)
	} else if p.kept != nil {
		statistics.Undecoded = false // Nothing is left to decode.
		statistics.Warnings = append(statistics.Warnings, p.kept.damageNotes()...)
	} else if p.damaged() > 0 {
		// The count of lost records comes from the background scan, which may be behind this pass.
		skipped := "Damage in " + humanize.Counted(p.damaged(), "place") + " was skipped"
		if lost := catalog.LostIn(s.dataset.Progress().Losses); lost != "" {
			skipped += ": " + lost
		}
		statistics.Notes = append(statistics.Notes, skipped+".")
	}
	return statistics, nil
}

// ProfileReport returns as much of a dataset's profile as has been read, as a web page.
func (e *Explorer) ProfileReport(id string) (*Output, error) {
	d, err := e.dataset(id)
	if err != nil {
		return nil, err
	}
	write := func(ctx context.Context, w io.Writer) error {
		statistics, err := e.Profile(ctx, id, ProfileOptions{Hold: true, Features: profile.MaxFeatures})
		if err != nil {
			return err
		}
		if d.kept != nil {
			shards := d.kept.summary.Shards
			return report.WriteHTML(w, d.Name, len(shards.Runs), shards.Bytes(), statistics)
		}
		statistics.Warnings = append(statistics.Warnings, damageNotes(d)...)
		return report.WriteHTML(w, d.Name, len(d.Files), d.Bytes, statistics)
	}
	return &Output{datasetStem(d) + "-profile.html", "text/html", write}, nil
}

// datasetStem returns the start of the name for files that are exported from a dataset.
func datasetStem(d *Dataset) string {
	if d.results != nil {
		return fileStem(d.Name)
	}
	name := path.Base(d.Name)
	if end := strings.IndexAny(name, ".*?["); end >= 0 {
		name = name[:end]
	}
	return cmp.Or(strings.TrimRight(name, "-_ "), "records")
}
