package report

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/data/spell"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// overlaps lists the ways in which records of B are in A too. datasets are the names that also_in knows A and B by.
func overlaps(c *profile.Comparison, datasets [2]string) (all []model.Overlap) {
	add := func(m profile.Matches, like selection.Likeness, message string) {
		overlap := model.Overlap{Anomaly: model.Anomaly{Message: message, More: m.Count > int64(len(m.Pairs))}}
		for _, pair := range m.Pairs {
			overlap.Records = append(overlap.Records, model.RecordLink{
				Twin: pair[0], TwinName: c.A.Shards.Name(pair[0]), Record: pair[1], Name: c.B.Shards.Name(pair[1]),
			})
		}
		// A sample with no matches may have missed some, so offer the filter anyway: it checks
		// every record. It needs the records of both sides.
		if (m.Count > 0 || m.OneIn > 1) && !c.HasStored() {
			overlap.Where, overlap.WhereInA = spell.AlsoIn(datasets[0], like), spell.AlsoIn(datasets[1], like)
		}
		all = append(all, overlap)
	}
	none := profile.Matches{OneIn: 1}
	equal := c.Shared.Count * c.Shared.OneIn
	if c.Shared.Count > 0 || c.Shared.OneIn > 1 {
		add(c.Shared, selection.Likeness{}, "A has an equal record for "+c.Shared.String()+" of B")
	}
	if apart := c.Apart; apart != nil {
		ignored := spellNames(apart.Ignored)
		switch {
		case !apart.Done || !apart.IsTelling():
			add(none, selection.Likeness{}, undecided(c, ignored, all == nil))
		case apart.Count > c.Shared.Count:
			message := "Apart from " + ignored + ", A has an equal record for " + apart.String() + " of B"
			if repeats := apart.RepeatsInA(); repeats > 0 {
				message += ". Some may be equal by chance, since A itself repeats " + humanize.Counted(repeats, "record") + " in this way"
			}
			add(apart.Matches, selection.Likeness{Ignore: apart.Ignored}, message)
		case all == nil:
			add(none, selection.Likeness{}, "No record is in both, even apart from "+ignored)
		}
	}
	if c.SharedMedia.Count*c.SharedMedia.OneIn > equal {
		add(c.SharedMedia, selection.Likeness{Media: true}, "A has the same pictures or sounds as "+c.SharedMedia.String()+" of B")
	}
	if all == nil {
		add(none, selection.Likeness{}, "No record is in both")
	}
	return all
}

// undecided says why it is not known whether records differ only in some features.
func undecided(c *profile.Comparison, ignored string, noneEqual bool) string {
	apart := c.Apart
	text := ""
	if noneEqual {
		text = "No record is equal in every feature. "
	}
	text += "Whether some differ only in " + ignored
	switch {
	case c.HasStored():
		return text + " is not known, since a stored profile has no records to read again"
	case apart.TooLarge:
		return text + " is not known, since A has more than " + humanize.Counted(profile.MaxTwins, "record")
	case !apart.Done:
		return text + " is not known until both have been read a second time"
	}
	return text + " tells nothing, since the other features are the same in most of A's own records"
}

func spellNames(names []string) string {
	const listed = 5
	if len(names) > listed {
		return strings.Join(names[:listed], ", ") + " and " + humanize.Counted(int64(len(names)-listed), "more feature")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
