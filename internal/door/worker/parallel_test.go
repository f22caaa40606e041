package worker

import (
	"bytes"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/flat/flattest"
	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// mortal is a helper that dies once the helpers have been asked so often.
type mortal struct {
	*page
	asked *atomic.Int32
	life  int32
}

func (m *mortal) Ask(request protocol.Message) (protocol.Message, error) {
	if m.asked.Add(1) > m.life {
		return protocol.Message{}, errors.New("out of memory")
	}
	m.engine.Receive(request)
	return <-m.replies, nil
}

func (m *mortal) End() {}

func mixedShards(t *testing.T) (shards [][]byte) {
	for shard, compression := range []tfrecord.Compression{tfrecord.None, tfrecord.Gzip, tfrecord.None, tfrecord.None} {
		var records [][]byte
		for i := range 700 {
			png, _ := picture.EncodePNG(tensor.New(tensor.Uint8, 2, 1+i%3, 3))
			records = append(records, tfrecord.Example{
				"n": tfrecord.Int64s(int64(i * shard)), "image": tfrecord.Bytes(png), "height": tfrecord.Int64s(2), "width": tfrecord.Int64s(1),
				"text": tfrecord.Bytes(bytes.Repeat([]byte{'a' + byte(i%9)}, 10_000)),
			}.Marshal())
		}
		shards = append(shards, flattest.File(t, compression, records...))
	}
	// Much of this damage lies about the end of the first piece.
	const firstPiece = 4 << 20
	for at := firstPiece - 1_000_000; at < firstPiece+1_000_000; at += 25_000 {
		shards[0][at] ^= 1
	}
	shards[2] = shards[2][:len(shards[2])-5]
	return append(shards, nil)
}

func TestAParallelProfileGivesTheProfileOfOneEngine(t *testing.T) {
	t.Parallel()
	shards := mixedShards(t)
	profileOn := func(cores int, life int32) (statistics *model.Statistics, asked int32) {
		p, count := newPage(t), new(atomic.Int32)
		p.cores, p.helper = cores, func() Helper {
			other := newPage(t)
			other.contents = p.contents
			return &mortal{other, count, life}
		}
		var id string
		for i, shard := range shards {
			id = p.drop(fmt.Sprintf("train-%05d-of-%05d", i, len(shards)), shard)[0].ID
		}
		for statistics == nil || !statistics.Done {
			statistics = ask(p, protocol.Profile, protocol.ProfileRequest{Dataset: id, Features: 10})
		}
		return statistics, count.Load()
	}
	want, asked := profileOn(1, 0)
	if asked > 0 || want.Read < 2700 || want.Read >= 2799 {
		t.Fatalf("one engine read %d records, and asked for help %d times", want.Read, asked)
	}
	for _, life := range []int32{100, 2, 0} {
		got, asked := profileOn(4, life)
		if diff := cmp.Diff(want, got); diff != "" || asked < min(life+1, 6) {
			t.Errorf("with helpers for %d pieces, which were asked for %d:\n%s", life, asked, diff)
		}
	}
}
