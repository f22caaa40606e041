package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/tensorloupe/tensorloupe/internal/data/profile"
)

func init() {
	register.DoFn5x1[context.Context, string, func(*stretch) bool, func(string, bool), func(int, []byte), error](&settleFn{})
	register.Function4x1(keepChosen)
	register.Iter1[stretch]()
	register.Iter1[bool]()
	register.Iter1[[]byte]()
	register.Emitter2[string, bool]()
	register.Emitter2[int, []byte]()
}

// mergeGroups is how many workers can share the merging, before one merges their results.
const mergeGroups = 32

var bytesReadAgain = beam.NewCounter("tensorloupe", "bytes_read_again")

func groupOf(key string) int { return int(crc32.ChecksumIEEE([]byte(key)) % mergeGroups) }

// settleFn chooses stretches that cover a shard exactly once: the one from byte 0, then the one that
// starts where that ended, and so on. These are the records that one reader of the file would find.
// Repeated work is left out, and so is a stretch that started at what only looked like a frame.
// Where no stretch goes on, settleFn reads up to the next one itself.
//
// It gives the keys of the chosen stretches, and the profiles of what it has read, by their groups.
type settleFn struct {
	Decode bool
}

func (fn *settleFn) ProcessElement(ctx context.Context, path string, next func(*stretch) bool, choose func(string, bool), emit func(int, []byte)) error {
	var last stretch
	ends := map[int64]int64{}
	for next(&last) {
		ends[last.From] = max(ends[last.From], last.To)
	}
	s := last.Shard
	if !s.Splits {
		choose(last.key(), true)
		return nil
	}
	starts := slices.Sorted(maps.Keys(ends))
	for at := int64(0); at < s.Size; {
		if ends[at] > at {
			choose(stretch{s, at, ends[at]}.key(), true)
			at = ends[at]
			continue
		}
		until := s.Size
		if later, _ := slices.BinarySearch(starts, at+1); later < len(starts) {
			until = starts[later]
		}
		content, to, err := fn.readGap(ctx, s, at, until)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		emit(groupOf(stretch{s, at, to}.key()), content)
		at = to
	}
	return nil
}

func (fn *settleFn) readGap(ctx context.Context, s shard, from, until int64) (content []byte, to int64, err error) {
	files := newStore(ctx)
	defer files.Close()
	stored, err := readStretch(ctx, files, s, from, func(offset int64) bool { return offset < until }, profile.Options{Decode: fn.Decode})
	if err := errors.Join(err, files.failure); err != nil {
		return nil, 0, err
	}
	to = stored.Shards().Runs[0].To
	bytesReadAgain.Inc(ctx, to-from)
	content, err = stored.Encode()
	return content, to, err
}

// keepChosen passes on one profile of a stretch that was chosen, however often it was read.
func keepChosen(key string, chosen func(*bool) bool, profiles func(*[]byte) bool, emit func(int, []byte)) error {
	var content []byte
	switch {
	case !chosen(new(bool)):
	case profiles(&content):
		emit(groupOf(key), content)
	default:
		return fmt.Errorf("the runner has lost the profile of the stretch %q", key)
	}
	return nil
}
