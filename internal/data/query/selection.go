package query

import (
	"context"
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

const (
	// blockWords is how many words of the bitmap share a count of the matches before them.
	blockWords = 64
	// batchBytes bounds the records that are held to be put in order. Each costs recordCost beyond its bytes.
	batchBytes = 64 << 20
	recordCost = 2 << 10
)

// Selection is the records that matched a query so far. It takes a bit for
// each record, or a key for each of a limited number if they are sorted. One
// goroutine may add to it while others read it.
type Selection struct {
	query *Query

	mutex   sync.Mutex
	matches int64
	words   []uint64
	before  []int64 // matches before each block of words
	order   *order  // nil if they stay in their order
}

// Select returns an empty selection. If the query sorts, it keeps the first limit records in that order.
func (q *Query) Select(limit int64) *Selection {
	s := &Selection{query: q}
	if q.Sorts() {
		s.order = &order{limit: int(min(limit, MaxSorted)), descending: q.descending}
	}
	return s
}

// Add tests the next record, and reports whether it matched.
func (s *Selection) Add(ctx context.Context, record *flat.Record) (bool, error) {
	if matches, err := s.query.Matches(ctx, record); !matches {
		return false, err
	}
	r := ranked{index: record.Index}
	if s.order != nil {
		r.size = sizeOf(record)
		if _, err := s.query.sort.evaluate(ctx, record, func(t *python.Thread, v python.Value) { r.key = s.order.key(t, v) }); err != nil {
			return false, err
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.order != nil {
		s.order.add(ctx, r)
	} else {
		for int64(len(s.words)) <= r.index/64 {
			if len(s.words)%blockWords == 0 {
				s.before = append(s.before, s.matches)
			}
			s.words = append(s.words, 0)
		}
		s.words[r.index/64] |= 1 << (r.index % 64)
	}
	s.matches++
	return true, nil
}

// sizeOf guesses the memory that a record holds on to.
func sizeOf(record *flat.Record) int {
	if record.Raw != nil {
		return 4 * len(record.Raw) // its numbers are unpacked
	}
	size := 0
	if record.Row.Batch != nil {
		const cellSize = 64
		for _, e := range record.Entries {
			size += cellSize + 12*e.Len()
			for _, data := range e.Bytes {
				size += len(data)
			}
		}
		return size
	}
	for _, field := range record.Full().Fields() {
		size += 8 * tensor.Product(field.Shape)
	}
	return size
}

// Count returns how many records matched, and how many of those are listed.
func (s *Selection) Count() (matches, listed int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.order != nil {
		return s.matches, min(s.matches, int64(s.order.limit))
	}
	return s.matches, s.matches
}

// Records returns the numbers of up to count records, from a place in the list on.
func (s *Selection) Records(ctx context.Context, place int64, count int) (numbers []int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if place < 0 {
		return nil
	}
	if s.order != nil {
		for records := s.order.settle(ctx); place < int64(len(records)) && len(numbers) < count; place++ {
			numbers = append(numbers, records[place].index)
		}
		return numbers
	}
	block := sort.Search(len(s.before), func(i int) bool { return s.before[i] > place }) - 1
	if block < 0 {
		return nil
	}
	skip := place - s.before[block]
	for at := block * blockWords; at < len(s.words) && len(numbers) < count; at++ {
		for word := s.words[at]; word != 0 && len(numbers) < count; word &= word - 1 {
			skip--
			if skip < 0 {
				numbers = append(numbers, int64(at)*64+int64(bits.TrailingZeros64(word)))
			}
		}
	}
	return numbers
}

// Place returns where a record is in the list, or -1.
func (s *Selection) Place(ctx context.Context, record int64) int64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.order != nil {
		return int64(slices.IndexFunc(s.order.settle(ctx), func(r ranked) bool { return r.index == record }))
	}
	at, bit := record/64, uint64(1)<<(uint64(record)%64)
	if record < 0 || at >= int64(len(s.words)) || s.words[at]&bit == 0 {
		return -1
	}
	place := s.before[at/blockWords] + int64(bits.OnesCount64(s.words[at]&(bit-1)))
	for _, word := range s.words[at-at%blockWords : at] {
		place += int64(bits.OnesCount64(word))
	}
	return place
}

// A Picker visits the records of ascending numbers, as [catalog.Dataset.Pick] does.
type Picker func(ctx context.Context, numbers []int64, visit func(*catalog.Record) error) error

// Fetch returns the records with the given numbers, in the order given. It reads them in ascending
// order.
func Fetch(ctx context.Context, pick Picker, numbers []int64) ([]*catalog.Record, error) {
	ascending := slices.Sorted(slices.Values(numbers))
	read := make([]*catalog.Record, 0, len(numbers))
	err := pick(ctx, ascending, func(record *catalog.Record) error {
		read = append(read, record)
		return nil
	})
	if err != nil {
		return nil, err
	}
	records := make([]*catalog.Record, len(numbers))
	for i, number := range numbers {
		at, _ := slices.BinarySearch(ascending, number)
		records[i] = read[at]
	}
	return records, nil
}

// each visits the listed records in their order, once no more are being added.
func (s *Selection) each(ctx context.Context, pick Picker, visit func(*catalog.Record) error) error {
	for place := int64(0); ; {
		numbers := s.Records(ctx, place, s.batch(ctx, place))
		place += int64(len(numbers))
		if len(numbers) == 0 {
			return nil
		}
		if s.order == nil {
			if err := pick(ctx, numbers, visit); err != nil {
				return err
			}
			continue
		}
		records, err := Fetch(ctx, pick, numbers)
		for i := 0; err == nil && i < len(records); i++ {
			err = ctx.Err()
			if err == nil {
				err = visit(records[i])
			}
		}
		if err != nil {
			return err
		}
	}
}

// batch returns how many records from a place on may be fetched at once.
func (s *Selection) batch(ctx context.Context, place int64) (count int) {
	if s.order == nil {
		return batchBytes / recordCost
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	size := 0
	for _, r := range s.order.settle(ctx)[place:] {
		count, size = count+1, size+r.size+recordCost
		if size > batchBytes {
			break
		}
	}
	return count
}
