package profile

import (
	"math/bits"
	"math/rand/v2"
)

// table maps 64-bit keys to values, in order of insertion. Unlike a Go map, it can be thinned in
// place, and a value can be updated with a single look-up.
type table[V any] struct {
	items  []item[V]
	slots  []int32 // 1 + a place in items, or 0
	shift  uint
	warmth uint64 // keeps the loads of warm from being optimised away
}

type item[V any] struct {
	key   uint64
	value V
}

const golden = 0x9e3779b97f4a7c15

// mix is a bijection that spreads each bit of x over all.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// salt keeps a file from choosing keys that all want one slot. No result depends on it.
var salt = rand.Uint64()

func (t *table[V]) home(key uint64) uint64 {
	key += salt
	return (key ^ key>>32) * golden >> (t.shift & 63)
}

// reserve gives an empty table room for so many keys.
func (t *table[V]) reserve(keys int) {
	t.items, t.slots = make([]item[V], 0, keys), make([]int32, 2<<bits.Len(uint(keys)))
	t.index()
}

// warm loads the slots of some keys into the processor's cache. These loads can overlap, whereas
// those of probe cannot.
func (t *table[V]) warm(keys []uint64) {
	if len(t.items) == 0 {
		return
	}
	var sum uint64
	for _, key := range keys {
		sum += t.items[max(t.slots[t.home(key)]-1, 0)].key
	}
	t.warmth = sum
}

// probe returns the slot that has key, or the empty one where it belongs.
func (t *table[V]) probe(key uint64) *int32 {
	for at := t.home(key); ; at = (at + 1) & uint64(len(t.slots)-1) {
		if slot := &t.slots[at]; *slot == 0 || t.items[*slot-1].key == key {
			return slot
		}
	}
}

// crowded reports whether the table should grow. A small table is kept emptier, because a second
// probe costs more there than the extra memory does.
func (t *table[V]) crowded() bool {
	const small = 1 << 16
	return 2*len(t.items) >= len(t.slots) || 4*len(t.items) >= len(t.slots) && len(t.slots) < small
}

// at returns the value of key, which it adds if need be. The pointer lasts until the next change.
func (t *table[V]) at(key uint64) *V {
	if t.crowded() {
		t.slots = make([]int32, max(8, 2*len(t.slots)))
		t.index()
	}
	slot := t.probe(key)
	if *slot == 0 {
		t.items = append(t.items, item[V]{key: key})
		*slot = int32(len(t.items))
	}
	return &t.items[*slot-1].value
}

// find returns the value of key, or nil.
func (t *table[V]) find(key uint64) *V {
	if len(t.items) == 0 {
		return nil
	}
	if slot := t.probe(key); *slot != 0 {
		return &t.items[*slot-1].value
	}
	return nil
}

// keep drops the items for which wanted is false.
func (t *table[V]) keep(wanted func(*item[V]) bool) {
	kept := t.items[:0]
	for i := range t.items {
		if wanted(&t.items[i]) {
			kept = append(kept, t.items[i])
		}
	}
	t.items = kept
	clear(t.slots)
	t.index()
}

func (t *table[V]) index() {
	t.shift = uint(64 - bits.TrailingZeros(uint(len(t.slots))))
	for i := range t.items {
		*t.probe(t.items[i].key) = int32(i + 1)
	}
}
