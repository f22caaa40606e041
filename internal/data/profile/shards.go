package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Shards says which shard each record of a Stored profile is in.
type Shards struct {
	// Runs are in the order of the records. Each is a whole shard, unless a part of that was left out.
	Runs []*Run
	// Folder is what all the paths start with. It is empty, or ends in a slash.
	Folder string

	firsts []int64 // the number of each run's first record
}

// Shards lists what the profile covers.
func (s *Stored) Shards() *Shards {
	shards := &Shards{Runs: slices.Clone(s.runs)}
	first := int64(0)
	for i, run := range s.runs {
		shards.firsts = append(shards.firsts, first)
		first += run.Records
		folder := run.Path
		if i > 0 {
			folder = shards.Folder
		}
		shared := 0
		for shared < min(len(folder), len(run.Path)) && folder[shared] == run.Path[shared] {
			shared++
		}
		shards.Folder = folder[:strings.LastIndex(folder[:shared], "/")+1]
	}
	return shards
}

// Find returns the run that has a record of the profile, and the record's number among the intact
// ones of that run. The run is nil if there is no such record.
func (s *Shards) Find(record int64) (*Run, int64) {
	after, _ := slices.BinarySearch(s.firsts, record+1)
	if after == 0 || record-s.firsts[after-1] >= s.Runs[after-1].Records {
		return nil, 0
	}
	return s.Runs[after-1], record - s.firsts[after-1]
}

// Name gives a record's shard and number, as in "train-00003 #17". It returns "" if s is nil.
func (s *Shards) Name(record int64) string {
	if s == nil {
		return ""
	}
	run, number := s.Find(record)
	if run == nil {
		return ""
	}
	name := fmt.Sprintf("%s #%d", strings.TrimPrefix(run.Path, s.Folder), number)
	if run.From > 0 {
		name += fmt.Sprintf(" after byte %d", run.From)
	}
	return name
}

// Kind returns the format of the first shard that could be opened, and the compression of all such, or "mixed".
func (s *Shards) Kind() (format media.Format, compression string) {
	format, compression = media.Unknown, "none"
	for _, run := range s.Runs {
		switch {
		case run.Format == media.Unknown:
		case format == media.Unknown:
			format, compression = run.Format, run.Compression
		case run.Compression != compression:
			compression = "mixed"
		}
	}
	return format, compression
}

// Bytes returns the size of all that was profiled.
func (s *Shards) Bytes() (bytes int64) {
	for _, run := range s.Runs {
		bytes += run.To - run.From
	}
	return bytes
}

// Problems returns what could not be read, shard by shard.
func (s *Shards) Problems() (all []*catalog.Problem) {
	for _, run := range s.Runs {
		all = append(all, run.Problems...)
		if !run.IsWhole() {
			cause := fmt.Sprintf("the profile covers only bytes %d to %d of the file's %d", run.From, run.To, run.Size)
			all = append(all, &catalog.Problem{Path: run.Path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: catalog.Unreadable, Cause: cause})
		}
	}
	return all
}

// Losses sums up each damaged TFRecord file.
func (s *Shards) Losses() (all []*catalog.Loss) {
	for _, run := range s.Runs {
		if run.Loss != nil {
			all = append(all, run.Loss)
		}
	}
	return all
}
