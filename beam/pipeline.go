package main

import (
	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"github.com/tensorloupe/tensorloupe/internal/data/profile"
)

type job struct {
	globs      []string
	output     string
	splitBytes int64
	options    profile.Options
}

// pipeline builds the job. No step but the last has an effect outside the pipeline, and that one
// writes the same file each time, so the runner may repeat any of them.
func (j job) pipeline(paths []string) *beam.Pipeline {
	p, s := beam.NewPipelineWithRoot()
	names := beam.Reshuffle(s.Scope("Spread"), beam.CreateList(s.Scope("List"), paths))
	shards := beam.ParDo(s.Scope("Identify"), &identifyFn{}, names)
	profiles, stretches := beam.ParDo2(s.Scope("Read"), &readFn{SplitBytes: j.splitBytes, Decode: j.options.Decode}, shards)

	settle := s.Scope("Settle")
	chosen, repairs := beam.ParDo2(settle, &settleFn{Decode: j.options.Decode}, beam.GroupByKey(settle, stretches))
	counted := beam.ParDo(settle, keepChosen, beam.CoGroupByKey(settle, chosen, profiles))

	merge := s.Scope("Merge")
	groups := beam.CombinePerKey(merge, &mergeFn{}, beam.Flatten(merge, counted, repairs))
	whole := beam.Combine(merge, &mergeFn{}, beam.DropKey(merge, groups))
	beam.ParDo0(s.Scope("Write"), &writeFn{Output: j.output, Shards: len(paths)}, whole)
	return p
}
