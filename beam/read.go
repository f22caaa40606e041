package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/sdf"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/rtrackers/offsetrange"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	_ "github.com/tensorloupe/tensorloupe/internal/format/parquet/library" // so that Parquet shards can be read
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func init() {
	register.DoFn5x1[context.Context, *sdf.LockRTracker, shard, func(string, []byte), func(string, stretch), error](&readFn{})
	register.Emitter2[string, []byte]()
	register.Emitter2[string, stretch]()
}

const (
	// maxBlockBytes is the finest that a runner can split a large shard. Claiming each record would cost a lock for each.
	maxBlockBytes = 1 << 20
	headerBytes   = 12 // of a TFRecord frame
)

var (
	recordsRead = beam.NewCounter("tensorloupe", "records_read")
	bytesRead   = beam.NewCounter("tensorloupe", "bytes_read")
)

// A stretch is the bytes of a shard that one profile covers. It is empty if no record starts where it was to.
type stretch struct {
	Shard    shard
	From, To int64
}

func (s stretch) key() string { return fmt.Sprintf("%d %d %s", s.From, s.To, s.Shard.Path) }

// readFn is a splittable DoFn that profiles shards. Its restriction is a range of blocks of bytes,
// and a record belongs to the block in which it starts. A shard that cannot be split is one block.
//
// It gives each profile under the key of its stretch, and each stretch under its shard's path.
type readFn struct {
	SplitBytes int64
	Decode     bool
}

func (fn *readFn) blockBytes(s shard) int64 {
	if !s.Splits {
		return max(s.Size, 1)
	}
	return min(fn.SplitBytes, maxBlockBytes)
}

func (fn *readFn) CreateInitialRestriction(s shard) offsetrange.Restriction {
	return offsetrange.Restriction{End: max(s.Size-1, 0)/fn.blockBytes(s) + 1}
}

func (fn *readFn) SplitRestriction(s shard, blocks offsetrange.Restriction) []offsetrange.Restriction {
	return blocks.SizedSplits(fn.SplitBytes / fn.blockBytes(s))
}

func (fn *readFn) RestrictionSize(s shard, blocks offsetrange.Restriction) float64 {
	return blocks.Size() * float64(fn.blockBytes(s))
}

func (*readFn) CreateTracker(blocks offsetrange.Restriction) *sdf.LockRTracker {
	return sdf.NewLockRTracker(offsetrange.NewTracker(blocks))
}

func (fn *readFn) ProcessElement(ctx context.Context, tracker *sdf.LockRTracker, s shard, emitProfile func(string, []byte), emitStretch func(string, stretch)) error {
	blocks := tracker.GetRestriction().(offsetrange.Restriction)
	if !tracker.TryClaim(blocks.Start) {
		return tracker.GetError()
	}
	files := newStore(ctx)
	defer files.Close()
	claims := &claims{tracker: tracker, blockBytes: fn.blockBytes(s), block: blocks.Start}
	stored, err := fn.read(ctx, files, s, blocks, claims.claim)
	// Damage is a result. A failed read is not: the runner tries again.
	if err := errors.Join(err, files.failure); err != nil {
		return fmt.Errorf("%s: %w", s.Path, err)
	}
	claims.claim(blocks.End * claims.blockBytes) // No record is left in the blocks.
	covered := stretch{Shard: s}
	if stored != nil {
		run := stored.Shards().Runs[0]
		covered.From, covered.To = run.From, run.To
		content, err := stored.Encode()
		if err != nil {
			return err
		}
		recordsRead.Inc(ctx, run.Records)
		bytesRead.Inc(ctx, run.To-run.From)
		emitProfile(covered.key(), content)
	}
	emitStretch(s.Path, covered)
	return nil
}

// read returns nil if no record starts in the blocks.
func (fn *readFn) read(ctx context.Context, files *store, s shard, blocks offsetrange.Restriction, claim func(int64) bool) (*profile.Stored, error) {
	options := profile.Options{Decode: fn.Decode}
	if !s.Splits {
		return readWhole(ctx, files, s, options)
	}
	from, found := int64(0), true
	if blocks.Start > 0 {
		from, found = firstFrame(files.content(s.Path, s.Size), blocks.Start*fn.blockBytes(s), blocks.End*fn.blockBytes(s))
	}
	if !found || !claim(from) {
		return nil, nil
	}
	return readStretch(ctx, files, s, from, claim, options)
}

// claims asks a tracker for the block of each record.
type claims struct {
	tracker    sdf.RTracker
	blockBytes int64
	block      int64 // the last that was asked for
	refused    bool
}

func (c *claims) claim(offset int64) bool {
	if block := offset / c.blockBytes; block > c.block && !c.refused {
		c.block = block
		c.refused = !c.tracker.TryClaim(block)
	}
	return !c.refused
}

// firstFrame returns the first offset in a range at which a length is followed by its checksum. That
// may also lie inside a record, if the record holds a TFRecord file. settleFn finds that out.
func firstFrame(content io.ReaderAt, start, end int64) (offset int64, found bool) {
	reader := tfrecord.NewReader(io.NewSectionReader(content, start, end-start+headerBytes-1))
	reader.Compression = tfrecord.None
	reader.MaxRecordSize = 0 // so that it reads no record's data
	for {
		var damage *tfrecord.DamageError
		_, err := reader.Next()
		switch {
		case err == nil:
			return start + reader.Position().Offset, true
		case errors.As(err, &damage) && damage.DataOffset > 0:
			return start + damage.Offset, true
		case !reader.Recover():
			return 0, false
		}
	}
}

// readStretch profiles a plain TFRecord file from a frame on, up to the first intact record that claim refuses.
func readStretch(ctx context.Context, files *store, s shard, from int64, claim func(int64) bool, options profile.Options) (*profile.Stored, error) {
	stream := container.Streamer(media.TFRecord).Resume(s.Path, files.content(s.Path, s.Size), s.Size, catalog.Place{Bytes: from})
	return profile.OfStretch(ctx, s.described(), stream, from, claim, options)
}

// readWhole profiles a file of any format that holds records.
func readWhole(ctx context.Context, files *store, s shard, options profile.Options) (*profile.Stored, error) {
	dataset, err := container.Open(files, s.Path)
	if err != nil {
		run := &profile.Run{Shard: profile.Shard{Path: s.Path, Format: media.Unknown, Compression: "none"}}
		run.Note(catalog.NewProblem(s.Path, err))
		return profile.OfRun(run, nil), nil
	}
	var found profile.Run
	reader := flat.Read(dataset)
	reader.OnProblem = found.Note
	p := profile.New(options)
	if err := p.Read(ctx, reader, nil); err != nil {
		return nil, err
	}
	run := profile.WholeRun(dataset)
	run.Compression, run.Problems, run.Loss = reader.Compression(), found.Problems, found.Loss
	return profile.OfRun(run, p), nil
}
