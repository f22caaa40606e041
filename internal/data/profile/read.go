package profile

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
)

// OfStretch profiles a part of a plain TFRecord file. stream starts at byte from, and counts its
// records from 0. The part ends before the first intact record whose offset claim refuses, so it
// includes any damage before that record. Parts that follow each other without a gap therefore
// merge into the profile of the file.
func OfStretch(ctx context.Context, shard Shard, stream catalog.Stream, from int64, claim func(offset int64) bool, options Options) (*Stored, error) {
	run := &Run{Shard: shard, From: from, To: shard.Size}
	reader := flat.ReadStream(&claimed{stream, run, claim})
	reader.OnProblem = run.Note
	p := New(options)
	if err := p.Read(ctx, reader, nil); err != nil {
		return nil, err
	}
	stored := OfRun(run, p)
	run.sumLosses(run.Loss)
	return stored, nil
}

// claimed is a stream that ends at the first record that it may not claim, and notes that place in its run.
type claimed struct {
	catalog.Stream
	run   *Run
	claim func(offset int64) bool
}

func (c *claimed) Next() (data []byte, problem *catalog.Problem, ok bool) {
	const framing = 16
	data, problem, ok = c.Stream.Next()
	if !ok || problem != nil {
		return data, problem, ok
	}
	end, _ := c.End()
	offset := end.Bytes - framing - int64(len(data))
	if c.claim(offset) {
		return data, nil, true
	}
	c.run.To, c.run.Frames = offset, end.Records-1
	return nil, nil, false
}
