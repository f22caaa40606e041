package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// KeptProblems is how many of a shard's problems a stored profile keeps. Its Loss covers all of them.
const KeptProblems = 1000

// Shard is a file that was profiled, or files that make records together, such as images and their annotations.
type Shard struct {
	Path string
	Size int64
	// Mark is what MarkOf gave. It tells the shard from another file of its name and size.
	Mark uint64
	// Format is Unknown if the shard could not be opened.
	Format      media.Format
	Compression string
}

// MarkOf returns a hash of the start of a file, or 0 if that cannot be read.
func MarkOf(file catalog.File) uint64 {
	head, err := file.Head(media.SniffSize)
	if err != nil {
		return 0
	}
	return hashOf(head)
}

// Run is the part of a shard from byte From to byte To, and what was found there.
type Run struct {
	Shard
	From, To int64
	// Records counts the intact records. Frames also counts each damaged stretch, as a Problem's
	// Record does, and is set only if the run ends before its shard.
	Records, Frames int64
	// Problems count their records from the start of the run.
	Problems []*catalog.Problem
	Loss     *catalog.Loss
	// Notes say what was assumed in reading a table.
	Notes []string
}

// WholeRun returns the run of all of a dataset, which is one shard. Call it once the dataset has been read.
func WholeRun(d *catalog.Dataset) *Run {
	run := &Run{Shard: Shard{Path: d.Name, Size: d.Bytes, Mark: MarkOf(d.Files[0]), Format: d.Format}, To: d.Bytes}
	if len(d.Files) == 1 {
		run.Path = d.Files[0].Path
	}
	if table := d.AsTable(); table != nil {
		run.Notes = table.Table().Notes
	}
	return run
}

// Is reports whether a file has the size and the start of the run's shard, so that the run's numbers are its own.
func (r *Run) Is(file catalog.File) bool {
	return r.IsWhole() && file.Size == r.Size && MarkOf(file) == r.Mark
}

// IsWhole reports whether the run is all of its shard.
func (r *Run) IsWhole() bool { return r.From == 0 && r.To == r.Size }

func compareRuns(a, b *Run) int {
	return cmp.Or(catalog.CompareNames(a.Path, b.Path), cmp.Compare(a.From, b.From))
}

// clashes reports whether a run and the next one in order cannot both be counted.
func (r *Run) clashes(next *Run) bool {
	return r.Path == next.Path && (r.Shard != next.Shard || next.From < r.To || next.From == r.From)
}

// joined returns the run that r and the run right after it make together.
func (r *Run) joined(next *Run) *Run {
	both := &Run{Shard: r.Shard, From: r.From, To: next.To, Records: r.Records + next.Records, Frames: r.Frames + next.Frames}
	for _, problem := range r.Problems {
		both.Problems = append(both.Problems, new(*problem))
	}
	for _, problem := range next.Problems[:min(len(next.Problems), KeptProblems-len(r.Problems))] {
		moved := *problem
		if moved.Record != catalog.Nowhere {
			moved.Record += r.Frames
		}
		both.Problems = append(both.Problems, &moved)
	}
	if both.To == both.Size {
		both.Frames = 0
	}
	both.sumLosses(r.Loss, next.Loss)
	return both
}

// sumLosses gives a run of a plain TFRecord file the Loss that reading all of it at once would have given.
func (r *Run) sumLosses(parts ...*catalog.Loss) {
	parts = slices.DeleteFunc(parts, func(loss *catalog.Loss) bool { return loss == nil })
	if len(parts) == 0 {
		return
	}
	sum := &catalog.Loss{Path: r.Path, Sound: r.Records, Done: true}
	for _, loss := range parts {
		sum.Places += loss.Places
		sum.BadRecords += loss.BadRecords
		sum.BadBytes += loss.BadBytes
		sum.GapBytes += loss.GapBytes
		sum.Unreached += loss.Unreached
		sum.Cut = sum.Cut || loss.Cut
	}
	sum.FileBytes = max(r.To-r.From-sum.Unreached, 0)
	sum.SoundBytes = max(sum.FileBytes-sum.BadBytes-sum.GapBytes, 0)
	r.Loss = sum
	for _, problem := range r.Problems {
		if problem.Loss != nil {
			problem.Loss = sum
		}
	}
}

// Note takes in a problem of the run.
func (r *Run) Note(problem *catalog.Problem) {
	r.Loss = cmp.Or(r.Loss, problem.Loss)
	if len(r.Problems) == KeptProblems && !problem.IsDamage() {
		r.Problems = r.Problems[:KeptProblems-1] // Why reading ended matters more than one more damaged place.
	}
	if len(r.Problems) < KeptProblems {
		r.Problems = append(r.Problems, problem)
	}
}

func (r *Run) code(c *codec) {
	text(c, &r.Path)
	text(c, &r.Format)
	text(c, &r.Compression)
	c.word(&r.Mark)
	c.counts(&r.Size, &r.From, &r.To, &r.Records, &r.Frames)
	optional(c, &r.Loss, func(loss *catalog.Loss, c *codec) {
		loss.Path = r.Path
		c.counts(&loss.Places, &loss.Sound, &loss.Unreached, &loss.SoundBytes, &loss.BadRecords, &loss.BadBytes, &loss.GapBytes, &loss.FileBytes)
		c.flags(&loss.Done, &loss.Endless, &loss.Cut, &loss.Tail)
	})
	list(c, &r.Problems, KeptProblems, func(problem **catalog.Problem) {
		required(c, problem, func(p *catalog.Problem, c *codec) {
			text(c, &p.Path)
			text(c, &p.Kind)
			text(c, &p.Cause)
			orNone(c, &p.Record)
			orNone(c, &p.Offset)
			if c.flag(p.Loss != nil) {
				p.Loss = r.Loss
			}
		})
	})
	list(c, &r.Notes, math.MaxInt32, func(note *string) { text(c, note) })
}
