package explorer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/report"
)

// comparedFeatures is how many of the most skewed features are shown.
const comparedFeatures = 100

// secondPass looks for the records of B that differ from a record of A only in an id. It is stored
// with the profile of B.
type secondPass struct {
	*profile.Apart
	with *Dataset // A
	a, b *pass
}

// readApart continues reading A and then B, to find the records that differ only in an id.
func readApart(ctx context.Context, apart *profile.Apart, a, b readOn, pause func() bool) error {
	done, err := a(ctx, pause, apart.AddA)
	if done && err == nil && apart.IsTelling() {
		done, err = b(ctx, pause, apart.AddB)
	}
	apart.Done = done && err == nil
	return err
}

// CompareInputs says how b differs from a. Both must have a Summary. If it returns an error, the
// comparison is still valid, but omits the records that differ only in an id. Those are also
// omitted if an input is a pipe or a stored profile, because finding them takes a second read.
func CompareInputs(ctx context.Context, a, b *Profiled) (*profile.Comparison, error) {
	c := profile.Compare(a.Summary, b.Summary)
	hasPipe := slices.ContainsFunc(slices.Concat(a.Inputs, b.Inputs), func(in Input) bool { return in.Pipe != nil })
	if c.Apart == nil || c.HasStored() || hasPipe {
		return c, nil
	}
	ignore := func(*catalog.Problem) {} // the profiles have listed them
	return c, readApart(ctx, c.Apart, readInputs(a.Inputs, ignore), readInputs(b.Inputs, ignore), nil)
}

// Compare reads two datasets for one more time slice, and says how B differs from A so far.
func (e *Explorer) Compare(ctx context.Context, idA, idB string) (*model.Differences, error) {
	return e.differences(ctx, idA, idB, true, comparedFeatures)
}

// differences says how B differs from A. If advance is set, it first reads each for one more time
// slice.
func (e *Explorer) differences(ctx context.Context, idA, idB string, advance bool, features int) (*model.Differences, error) {
	a, errA := e.study(idA)
	b, errB := e.study(idB)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	if a == b {
		return nil, errors.New("a dataset cannot be compared with itself")
	}
	// The locks are always taken in the same order, so that two comparisons cannot wait for each other.
	for _, s := range slices.SortedFunc(slices.Values([]*study{a, b}), func(x, y *study) int { return cmp.Compare(x.dataset.ID, y.dataset.ID) }) {
		s.profiling.Lock()
		defer s.profiling.Unlock()
		s.profiling.prepare(e, s.dataset, false)
		if !advance {
			continue
		}
		if err := s.profiling.advance(ctx); err != nil {
			return nil, err
		}
	}
	first := a.profiling.state()
	second := b.profiling.state()
	state := model.Pass{
		Read: first.Read + second.Read, Fraction: meanFraction(first.Fraction, second.Fraction),
		Done: first.Done && second.Done, Warnings: append(first.Warnings, second.Warnings...),
	}
	c := profile.Compare(a.profiling.sum(), b.profiling.sum())
	if c.Apart != nil && state.Done && !c.HasStored() {
		again := b.profiling.secondPassWith(e, a.dataset, b.dataset, c.Apart)
		if advance && !again.Done {
			if err := readApart(ctx, again.Apart, again.a.readOn, again.b.readOn, again.a.nextPause()); err != nil {
				return nil, err
			}
		}
		c.Apart = again.Apart
		state.Done = again.Done
		state.Fraction = meanFraction(again.a.reader.Fraction(), again.b.reader.Fraction())
		state.Warnings = slices.Compact(again.b.warnings(again.a.warnings(state.Warnings...)...))
	}
	differences := report.Differences(c, [2]string{a.dataset.Name, b.dataset.Name}, e.labelNames(a.dataset), features)
	differences.Pass = state
	differences.Covered = [2]string{first.Coverage(), second.Coverage()}
	differences.Damage = append(damageNotes(a.dataset), damageNotes(b.dataset)...)
	return differences, nil
}

// meanFraction is negative, for not known, if either is.
func meanFraction(a, b float64) float64 {
	if a < 0 || b < 0 {
		return -1
	}
	return (a + b) / 2
}

// secondPassWith returns the second pass that is under way, or starts a new one that fills fresh.
func (p *profiling) secondPassWith(e *Explorer, a, b *Dataset, fresh *profile.Apart) *secondPass {
	if p.second == nil || p.second.with != a {
		p.second = &secondPass{Apart: fresh, with: a, a: e.newPass(a), b: e.newPass(b)}
	}
	return p.second
}

// ComparisonReport returns as much of a comparison as has been read, as a web page.
func (e *Explorer) ComparisonReport(idA, idB string) (*Output, error) {
	a, errA := e.dataset(idA)
	b, errB := e.dataset(idB)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	write := func(ctx context.Context, w io.Writer) error {
		differences, err := e.differences(ctx, idA, idB, false, profile.MaxFeatures)
		if err != nil {
			return err
		}
		return report.WriteComparisonHTML(w, [2]string{a.Name, b.Name}, differences)
	}
	return &Output{datasetStem(a) + "-" + datasetStem(b) + "-comparison.html", "text/html", write}, nil
}
