package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/tensorloupe/tensorloupe/internal/data/profile"
)

func init() {
	beam.RegisterType(reflect.TypeFor[partial]())
	beam.RegisterCoder(reflect.TypeFor[partial](), encodePartial, decodePartial)
	register.Combiner2[partial, []byte](&mergeFn{})
	register.DoFn2x1[context.Context, []byte, error](&writeFn{})
}

// A partial is the profile of the stretches that have been merged so far.
type partial struct{ stored *profile.Stored }

func encodePartial(p partial) ([]byte, error) { return p.stored.Encode() }

func decodePartial(content []byte) (partial, error) {
	stored, err := profile.Decode("a profile between two steps", content)
	return partial{stored}, err
}

// mergeFn merges encoded profiles. It fails if two cover the same bytes.
type mergeFn struct{}

func (*mergeFn) CreateAccumulator() partial { return partial{profile.NewStored()} }

func (fn *mergeFn) AddInput(sum partial, content []byte) (partial, error) {
	next, err := decodePartial(content)
	if err != nil {
		return sum, err
	}
	return fn.MergeAccumulators(sum, next)
}

func (*mergeFn) MergeAccumulators(sum, next partial) (partial, error) {
	return sum, sum.stored.Merge(next.stored)
}

func (*mergeFn) ExtractOutput(sum partial) ([]byte, error) { return encodePartial(sum) }

// writeFn writes the profile, once it is seen to cover all of every shard.
type writeFn struct {
	Output string
	Shards int
}

func (fn *writeFn) ProcessElement(ctx context.Context, content []byte) error {
	whole, err := decodePartial(content)
	if err != nil {
		return err
	}
	runs := whole.stored.Shards().Runs
	if len(runs) != fn.Shards || slices.ContainsFunc(runs, func(run *profile.Run) bool { return !run.IsWhole() }) {
		return fmt.Errorf("the profile does not cover all of the %d shards, so it was not written", fn.Shards)
	}
	return writeFile(ctx, fn.Output, content)
}
