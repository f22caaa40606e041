package catalog

import (
	"context"
	"slices"
)

// NewJoined returns the records of several datasets of one container, one dataset after another.
func NewJoined(name string, parts []*Dataset) *Dataset {
	container := *parts[0].Container
	container.Streams = nil
	if parts[0].AsTable() != nil {
		container.Batch = 256
	}
	d := &Dataset{Name: name, Container: &container, Format: parts[0].Format, source: joined(parts)}
	known := map[string]bool{}
	for _, part := range parts {
		d.MissingShards += part.MissingShards
		for _, file := range part.Files {
			if !known[file.Path] {
				known[file.Path] = true
				d.Files = append(d.Files, file)
				d.Bytes += file.Size
			}
		}
	}
	return d
}

// Parts returns the datasets that NewJoined was given, or nil for any other dataset.
func (d *Dataset) Parts() []*Dataset {
	parts, _ := d.source.(joined)
	return parts
}

type joined []*Dataset

func (j joined) Step() bool {
	unfinished := slices.IndexFunc(j, func(part *Dataset) bool { return !part.Progress().Done })
	if unfinished >= 0 {
		j[unfinished].source.Step()
	}
	return unfinished < 0
}

// Progress counts the records up to the first part that is not done, since only those have their numbers.
func (j joined) Progress() Progress {
	all := Progress{Done: true}
	var read, bytes float64
	for _, part := range j {
		p := part.Progress()
		if all.Done {
			all.Records += p.Records
			read += p.Fraction * float64(part.Bytes)
		}
		all.Done = all.Done && p.Done
		all.Problems = append(all.Problems, p.Problems...)
		all.Losses = append(all.Losses, p.Losses...)
		bytes += float64(part.Bytes)
	}
	all.Fraction = read / max(bytes, 1)
	return all
}

func (j joined) Each(ctx context.Context, first, count int64, visit func(*Record) bool) error {
	before := int64(0) // the records of the earlier parts
	for _, part := range j {
		goesOn := true
		err := part.Each(ctx, first-before, count, func(record *Record) bool {
			record.Index = first
			first++
			count--
			goesOn = visit(record)
			return goesOn
		})
		if err != nil || !goesOn || count == 0 {
			return err
		}
		if err := part.Scan(ctx); err != nil {
			return err
		}
		before += part.Progress().Records
	}
	return nil
}
