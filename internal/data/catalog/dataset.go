package catalog

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Dataset is a sequence of intact records, numbered from 0. Its methods may be called concurrently,
// even from within ctx.Err. It does not need to be closed.
type Dataset struct {
	Name      string // a file, a folder, or a pattern of shards
	Container *Container
	Format    media.Format // of the first file
	Files     []File
	Bytes     int64
	// MissingShards is how many shards are missing, going by the total in the files' names.
	MissingShards int
	// Pattern is a glob that is likely to match the files. Glob tests it.
	Pattern string

	source Source
}

// Progress is how much of a dataset is known.
type Progress struct {
	Records  int64   // found so far
	Fraction float64 // of the bytes, from 0 to 1; negative if there is no telling
	Done     bool
	// Stalled is set if the scan is Done only because of a failure that may pass, such as a download's. Another scan tries again.
	Stalled bool
	// Problems holds the first ListedPlaces problems of each shard, or the first MaxProblems of an
	// array file. Losses summarizes each damaged shard. Callers must not change either.
	Problems []*Problem
	Losses   []*Loss
}

// MaxProblems is how many problems an array file remembers.
const MaxProblems = 1000

// NewDataset returns the dataset that a container makes of some files. It reads nothing yet.
func NewDataset(container *Container, format media.Format, files []File) *Dataset {
	d := &Dataset{Name: files[0].Path, Container: container, Format: format, Files: files}
	for _, file := range files {
		d.Bytes += file.Size
	}
	d.source = container.Open(d)
	return d
}

// Computed is the format of a dataset whose records come from a script.
const Computed media.Format = "computed"

// NewComputed returns a dataset that has no files.
func NewComputed(name string, source Source) *Dataset {
	return &Dataset{Name: name, Container: &Container{}, Format: Computed, source: source}
}

// Verify tests the checksums that reading the records does not, and returns what is wrong.
func (d *Dataset) Verify() []error {
	if verifier, ok := d.source.(Verifier); ok {
		return verifier.Verify()
	}
	return nil
}

// Scan counts, verifies and indexes the records that are not yet known. If ctx
// ends it returns ctx's error, and a later call carries on from there. Damage
// is not an error: Progress lists it.
func (d *Dataset) Scan(ctx context.Context) error {
	for !d.source.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// Progress returns what is known so far.
func (d *Dataset) Progress() Progress { return d.source.Progress() }

// All is a count that means every record from the first one asked for.
const All = 1 << 62

// Each visits up to count records, starting at index first, for as long as visit returns true. It
// scans no further than it must. visit may keep the records.
func (d *Dataset) Each(ctx context.Context, first, count int64, visit func(*Record) bool) error {
	if first < 0 || count <= 0 {
		return nil
	}
	return d.source.Each(ctx, first, min(count, All-first), visit)
}

// Records returns count records starting at index first, or fewer if the dataset ends.
func (d *Dataset) Records(ctx context.Context, first int64, count int) (records []*Record, err error) {
	err = d.Each(ctx, first, int64(count), func(record *Record) bool {
		records = append(records, record)
		return true
	})
	return records, err
}

// Pick visits the records with the given numbers, and stops at visit's first error. If the numbers
// ascend, a compressed file is inflated only once.
func (d *Dataset) Pick(ctx context.Context, numbers []int64, visit func(*Record) error) error {
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+int64(run) {
			run++
		}
		var failure error
		seen := 0
		err := d.Each(ctx, numbers[0], int64(run), func(record *Record) bool {
			seen++
			failure = visit(record)
			return failure == nil
		})
		err = cmp.Or(err, failure)
		if err != nil {
			return err
		}
		if seen < run {
			return fmt.Errorf("%s has no record %d", d.Name, numbers[seen])
		}
		numbers = numbers[run:]
	}
	return nil
}
