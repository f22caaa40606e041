package explorer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/query"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// Inquiry is a query, together with the other datasets that its calls of also_in name.
type Inquiry struct {
	*query.Query
	others []*otherDataset
	twins  []*profile.Twins // of every lookup

	// If the results depend on the open files or on the user's overrides, these fields record what
	// they were when the inquiry was made.
	open     *Files
	readings string
}

// otherDataset is a dataset that must be read before the query can run.
type otherDataset struct {
	name     string
	twins    *profile.Twins
	read     readOn
	troubles *Troubles
}

// NewInquiry compiles a query. Call ReadOthers before running it.
func NewInquiry(spec selection.Query) (*Inquiry, error) {
	q, err := query.Compile(spec)
	if err != nil {
		return nil, err
	}
	in := &Inquiry{Query: q}
	for _, lookup := range q.Lookups() {
		twins := lookup.Answer()
		in.twins = append(in.twins, twins)
		if !lookup.Earlier {
			in.others = append(in.others, &otherDataset{name: lookup.Dataset, twins: twins})
		}
	}
	return in, nil
}

// ReadOthers reads the datasets that also_in names. open turns each name into inputs, and fault is
// called with their problems.
func (in *Inquiry) ReadOthers(ctx context.Context, open func(name string) []Input, fault func(*catalog.Problem)) error {
	for _, other := range in.others {
		other.troubles = &Troubles{}
		other.read = readInputs(open(other.name), func(problem *catalog.Problem) {
			other.troubles.note(problem)
			fault(problem)
		})
	}
	_, err := in.readOthers(ctx, nil)
	return err
}

// inquire compiles a query on a dataset, and finds the other datasets that the query names among
// the open ones.
func (e *Explorer) inquire(d *Dataset, spec selection.Query) (*Inquiry, error) {
	in, err := NewInquiry(spec)
	if err != nil {
		return nil, err
	}
	open := e.Files()
	in.NameClasses(e.labelNames(d))
	for _, other := range in.others {
		named, err := e.named(other.name)
		if err != nil {
			return nil, err
		}
		p := e.newPass(named)
		other.read = p.readOn
		other.troubles = &p.Troubles
	}
	if spec.Search != "" || in.others != nil {
		in.open = open
		in.readings = fmt.Sprint(d.meaning.readings.all())
	}
	return in, nil
}

func (e *Explorer) named(name string) (*Dataset, error) {
	var names []string
	for _, d := range e.datasets() {
		if d.Name == name && d.kept != nil {
			return nil, fmt.Errorf("also_in() needs records, and %q is a profile", name)
		}
		if d.Name == name {
			return d, nil
		}
		names = append(names, fmt.Sprintf("%q", d.Name))
	}
	const listed = 8
	if len(names) > listed {
		names = append(names[:listed], "…")
	}
	return nil, fmt.Errorf("also_in() names %q, and no such dataset is open; there are %s", name, strings.Join(names, ", "))
}

// isStale reports whether files were opened, or other class names chosen, since the inquiry was made.
func (e *Explorer) isStale(in *Inquiry, d *Dataset) bool {
	return in.open != nil && (in.open != e.Files() || in.readings != fmt.Sprint(d.meaning.readings.all()))
}

// readOthers continues reading the other datasets until pause returns true, or to their end if
// pause is nil. It reports whether the query is ready to run.
func (in *Inquiry) readOthers(ctx context.Context, pause func() bool) (ready bool, err error) {
	for _, other := range in.others {
		done, err := other.read(ctx, pause, other.twins.Add)
		switch {
		case err != nil:
			return false, fmt.Errorf("also_in() cannot read %s: %w", other.name, err)
		case other.troubles.Lost != nil: // shared records would pass for new ones
			return false, fmt.Errorf("also_in() cannot read all of %s: %w", other.name, other.troubles.Lost)
		case !done:
			return false, nil
		}
	}
	return true, nil
}

// run takes a pass one time slice further, once the other datasets have been read.
func (in *Inquiry) run(ctx context.Context, p *pass, visit func(*flat.Record) error) error {
	pause := p.nextPause()
	ready, err := in.readOthers(ctx, pause)
	if !ready {
		return err
	}
	return p.reader.Each(ctx, pause, visit)
}

// Warnings lists the reasons why the results so far may not be what the user intended.
func (in *Inquiry) Warnings() []string { return append(in.Query.Warnings(), in.lookupWarnings()...) }

func (in *Inquiry) lookupWarnings() (all []string) {
	for _, twins := range in.twins {
		all = append(all, twins.Warnings()...)
	}
	return all
}

// allWarnings returns own followed by the warnings about lookups. It also warns of damage in the
// other datasets, which the page would not otherwise show during a search.
func (in *Inquiry) allWarnings(own []string) []string {
	all := slices.Concat(own, in.lookupWarnings())
	for _, other := range in.others {
		if other.troubles.Damaged > 0 {
			all = append(all, other.name+" is damaged, so also_in() knows only its sound records.")
		}
	}
	return all
}
