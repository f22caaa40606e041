package explorer

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/metadata"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// Record shows one record of a dataset in full.
func (e *Explorer) Record(ctx context.Context, id string, index int64) (*model.Record, error) {
	dataset, err := e.dataset(id)
	if err != nil {
		return nil, err
	}
	if dataset.kept != nil {
		dataset, index, err = e.Files().locate(dataset.kept, index)
		if err != nil {
			return nil, err
		}
	}
	records, err := dataset.Records(ctx, index, 1)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, fmt.Errorf("%s has no record %d", dataset.Name, index)
	}
	record := records[0]
	known := dataset.knowledge(e.Files())
	stem, _, _ := strings.Cut(path.Base(record.Origin.Path), ".")
	if record.Origin.Record != catalog.Nowhere {
		stem += fmt.Sprint(" ", index)
	}
	values, err := e.recordValues(ctx, record, stem, known, &dataset.meaning.readings)
	return &model.Record{Index: index, Origin: record.Origin.String(), Values: append(values, dataset.warnings(known.Metadata)...)}, err
}

// warnings lists the metadata that could not be read, or that the records contradict.
func (d *Dataset) warnings(described *metadata.Metadata) (values []*model.Value) {
	if rows := d.AsTable(); rows != nil {
		for _, note := range rows.Table().Notes {
			values = append(values, &model.Value{Summary: note})
		}
	}
	if described == nil {
		return values
	}
	for _, problem := range described.Problems {
		values = append(values, &model.Value{Problem: problem})
	}
	promised := int64(0)
	for _, file := range d.Files {
		length, listed := described.ShardLength(file.Path)
		promised += int64(length)
		if !listed {
			return values
		}
	}
	if progress := d.Progress(); progress.Done && progress.Records != promised {
		values = append(values, &model.Value{Problem: fmt.Sprintf("dataset_info.json lists %s for these shards, and they have %s.",
			humanize.Counted(promised, "record"), humanize.Grouped(progress.Records))})
	}
	return values
}

// recordValues shows a record: any episodes, and then the other features.
func (e *Explorer) recordValues(ctx context.Context, record *catalog.Record, origin string, known scene.Knowledge, overrides *readings) ([]*model.Value, error) {
	known.Readings = overrides.all()
	sh := e.shown.keep(&shownScene{Scene: scene.OfRecord(record.Fields(), known), origin: origin})
	sh.reread = func(ctx context.Context, it *scene.Item, reading model.Reading) ([]*model.Value, error) {
		overrides.set(it.Name, reading)
		return e.recordValues(ctx, record, origin, known, overrides)
	}
	var values []*model.Value
	var ids []int
	for i, it := range sh.Items {
		if it.Episode == nil {
			ids = append(ids, sh.firstID+i)
		} else if it == it.Episode.Items[0] && len(values) < maxValues {
			value, err := sh.episodeValue(ctx, it.Episode)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
	}
	// Sort features by how they are stored, not by the user's override, so that a feature's form
	// does not move from under the pointer when the user changes it.
	asStored := func(id int) catalog.Field {
		if it := sh.item(id, 0); it.IsBlank() {
			return it.Field
		}
		return record.Fields()[id-sh.firstID]
	}
	for i, id := range sortedByInterest(ids, asStored) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i == maxValues {
			return append(values, leftOut(len(ids)-i, "feature")), nil
		}
		values = append(values, sh.value(id, 0))
	}
	return values, nil
}

// byInterest puts images and audio first, and the features that only give their sizes last.
func byInterest(fields []catalog.Field) []catalog.Field {
	return sortedByInterest(fields, func(field catalog.Field) catalog.Field { return field })
}

func sortedByInterest[T any](all []T, fieldOf func(T) catalog.Field) []T {
	var media, others, sizes []T
	for _, one := range all {
		field := fieldOf(one)
		word := field.Name[strings.LastIndexAny(field.Name, "/_")+1:]
		switch {
		case field.Class == catalog.Picture || field.Class == catalog.Audio:
			media = append(media, one)
		case slices.Contains([]string{"height", "width", "depth", "channels"}, word):
			sizes = append(sizes, one)
		default:
			others = append(others, one)
		}
	}
	if media == nil {
		return all
	}
	return slices.Concat(media, others, sizes)
}
