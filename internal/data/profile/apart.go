package profile

import (
	"errors"
	"regexp"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// Apart finds the records of B that equal a record of A apart from features such as an id, which
// differ even in a copy. Those features are known only once both datasets are profiled, so it needs
// a second pass: all of A, and then all of B.
type Apart struct {
	// Ignored names those features.
	Ignored []string
	Matches
	// Done is set by the caller once it has added both datasets.
	Done bool
	// TooLarge is set if A has more than MaxTwins records.
	TooLarge bool

	twins *Twins
	inB   int64
}

// newApart returns nil if no feature would hide a copy.
func newApart(c *Comparison) *Apart {
	ignored := c.bookkeeping()
	if len(ignored) == 0 || len(ignored) == len(c.Features) {
		return nil
	}
	return &Apart{Ignored: ignored, Matches: Matches{OneIn: 1}, twins: NewTwins(selection.Likeness{Ignore: ignored})}
}

// AddA takes in the next record of A.
func (a *Apart) AddA(record *flat.Record) error {
	err := a.twins.Add(record)
	if errors.Is(err, ErrTooManyTwins) {
		a.TooLarge = true
		return nil
	}
	return err
}

// AddB takes in the next record of B.
func (a *Apart) AddB(record *flat.Record) error {
	first, found, err := a.twins.find(record)
	if found {
		a.add(1, first, a.inB)
	}
	a.inB++
	return err
}

// RepeatsInA counts the records of A that equal an earlier one of A in the same way. Call it after
// the last AddA.
func (a *Apart) RepeatsInA() int64 {
	a.twins.settle()
	return a.twins.added - int64(len(a.twins.all))
}

// IsTelling reports whether the features that are not ignored distinguish most of A's records. If
// they do not, B's records would match by chance.
func (a *Apart) IsTelling() bool { return !a.TooLarge && 2*a.RepeatsInA() <= a.twins.added }

var idName = regexp.MustCompile(`(?i:(^|[/_. -])(id|idx|index|key|uid|uuid|guid|hash|sha\d*|md5|row|number|no|nr|name|file|filename|path|url|time|timestamp)(:.*)?$)|[a-z](Id|ID)$`)

// bookkeeping names the features that say where a record is kept, and not what it holds:
// ids, a mark such as the split's name, and whatever only one of the datasets has. It adds those whose
// types differ, such as a column that has a fraction in only one table, since they too would hide every copy.
func (c *Comparison) bookkeeping() (names []string) {
	var namedIDs, otherIDs []string
	for _, skew := range c.Features {
		switch a, b := skew.A, skew.B; {
		case c.A.Kind == catalog.Other && (skew.Name == catalog.PathField || skew.Name == catalog.FolderField):
			// Files are compared by their content already.
		case a == nil || b == nil || skew.Aspect == Type:
			names = append(names, skew.Name)
		case isConstant(a, c.A) && isConstant(b, c.B) && !soleValues(a, c.A).Top[0].Is(soleValues(b, c.B).Top[0]):
			names = append(names, skew.Name)
		case !isUnique(a, c.A) || !isUnique(b, c.B):
		case idName.MatchString(skew.Name):
			namedIDs = append(namedIDs, skew.Name)
		case looksLikeID(a, c.A):
			otherIDs = append(otherIDs, skew.Name)
		}
	}
	// If some feature is named like an id, any other unique feature is more likely to be content.
	if namedIDs == nil {
		namedIDs = otherIDs
	}
	return slices.Compact(slices.Sorted(slices.Values(append(names, namedIDs...))))
}

// soleValues returns the measure of a feature that has one number or one plain string in a record, or nil.
func soleValues(f *Feature, s *Summary) *Measure {
	m := f.Measure(Strings)
	if m == nil {
		m = f.Measure(Numbers)
	}
	if m == nil || f.IsList || f.Class == catalog.Picture || f.Class == catalog.Audio || m.Count != s.Records-f.Missing-f.Empty {
		return nil
	}
	return m
}

func isConstant(f *Feature, s *Summary) bool {
	m := soleValues(f, s)
	return m != nil && m.Count > 1 && m.Distinct == 1
}

// isUnique reports whether nearly every record has a different value. It allows for a few repeats,
// and for the error of an estimated distinct count.
func isUnique(f *Feature, s *Summary) bool {
	m := soleValues(f, s)
	return m != nil && 10*m.Distinct >= 9*m.Count
}

// looksLikeID is true of whole numbers, and of short strings of about one length, such as hashes.
func looksLikeID(f *Feature, s *Summary) bool {
	const longest, spread = 64, 6
	if m := soleValues(f, s); m.Numeric {
		return m.Whole
	}
	sizes := f.Measure(Bytes)
	return sizes != nil && sizes.Max <= longest && sizes.Max-sizes.Min <= spread
}
