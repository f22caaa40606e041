package explorer

import (
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// describeDamage gives each damaged shard its own summary, so that one shard's damage cannot hide
// another's. Problems other than damage to a shard's records are listed unchanged.
func describeDamage(described *model.Dataset, progress catalog.Progress) {
	places := map[string][]string{}
	var others []*catalog.Problem
	for _, problem := range progress.Problems {
		if problem.Loss == nil {
			others = append(others, problem)
		} else {
			places[problem.Path] = append(places[problem.Path], problem.Error())
		}
	}
	for _, loss := range progress.Losses {
		listed := places[loss.Path]
		if more := loss.Places - int64(len(listed)); more > 0 {
			listed = append(listed, "And "+humanize.Counted(more, "more damaged place")+", which tensorloupe verify --json lists.")
		}
		damage := model.Damage{Path: loss.Path, Summary: loss.String(), Places: listed, Repairable: loss.Sound > 0}
		described.Damage = append(described.Damage, damage)
		if damage.Repairable {
			described.Repairable = append(described.Repairable, loss.Path)
		}
	}
	described.DamageInAll = damageInAll(progress.Losses, len(described.Paths))
	described.Problems = listProblems(others)
}

// damageInAll summarizes all the damage of a dataset in one line. It returns "" if there is none.
func damageInAll(losses []*catalog.Loss, files int) string {
	if len(losses) == 0 {
		return ""
	}
	text := "Damage in " + humanize.Counted(losses[0].Places, "place")
	if files > 1 {
		text = fmt.Sprintf("Damage in %s of %s", humanize.Grouped(int64(len(losses))), humanize.Counted(int64(files), "file"))
	}
	if lost := catalog.LostIn(losses); lost != "" {
		text += ": " + lost
	}
	return text + "."
}

// damageNotes returns a line about each damaged file, for a saved report.
func damageNotes(d *Dataset) (notes []string) {
	if d.kept != nil {
		return d.kept.damageNotes()
	}
	for _, loss := range d.Progress().Losses {
		notes = append(notes, loss.Path+": "+loss.String()+".")
	}
	return notes
}
