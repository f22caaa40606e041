package python

import (
	"iter"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// A Dict is Python's dict: it keeps the order of insertion. The zero value is empty.
type Dict struct {
	entries []dictEntry
	// table is an open-addressing index of entries, as position+1. Small dicts have none.
	table []int32
	count int
	unknownContent
}

type dictEntry struct {
	hash       int64
	key, value Value // key is nil once deleted
}

const (
	maxUnindexed = 8
	largeDict    = 512
	maxCopiedKey = 32
)

// NewDict returns an empty dict.
func NewDict() *Dict { return &Dict{} }

// Type implements Value.
func (*Dict) Type() *Class { return DictType }

// Size returns the number of entries.
func (d *Dict) Size() int { return d.count }

// search returns the position of the entry with this hash whose key matches, or -1.
func (d *Dict) search(hash int64, matches func(Value) bool) int {
	if d.table == nil {
		for i := 0; i < len(d.entries); i++ {
			if e := &d.entries[i]; e.hash == hash && e.key != nil && matches(e.key) {
				return i
			}
		}
		return -1
	}
	table, entries := d.table, d.entries
	for slot := firstSlot(hash, len(table)); table[slot] != 0; slot = (slot + 1) & (len(table) - 1) {
		if e := &entries[table[slot]-1]; e.hash == hash && e.key != nil && matches(e.key) {
			return int(table[slot] - 1)
		}
	}
	return -1
}

// firstSlot scatters hashes, since ints hash to themselves.
func firstSlot(hash int64, size int) int {
	return int(uint64(hash)*0x9E3779B97F4A7C15>>33) & (size - 1)
}

func (d *Dict) findName(name string, hash int64) int {
	// This is search with its test written out, because every use of a global or an attribute comes here.
	table, entries := d.table, d.entries
	if table == nil {
		for i := range entries {
			if entries[i].isNamed(name, hash) {
				return i
			}
		}
		return -1
	}
	for slot := firstSlot(hash, len(table)); table[slot] != 0; slot = (slot + 1) & (len(table) - 1) {
		if entries[table[slot]-1].isNamed(name, hash) {
			return int(table[slot] - 1)
		}
	}
	return -1
}

func (e *dictEntry) isNamed(name string, hash int64) bool {
	if e.hash != hash {
		return false
	}
	key, isStr := e.key.(Str)
	return isStr && string(key) == name
}

func (d *Dict) find(t *Thread, key Value, hash int64) int {
	if text, isStr := key.(Str); isStr && d.table != nil {
		return d.findText(t, key, text, hash)
	}
	return d.search(hash, func(other Value) bool { return t.sameOrEqual(key, other) })
}

// findText is find for a str in a dict that has a table. Vocabularies spend most of their time here.
func (d *Dict) findText(t *Thread, key Value, text Str, hash int64) int {
	table, entries := d.table, d.entries
	for slot := firstSlot(hash, len(table)); table[slot] != 0; slot = (slot + 1) & (len(table) - 1) {
		e := &entries[table[slot]-1]
		if e.hash != hash || e.key == nil {
			continue
		}
		if other, isStr := e.key.(Str); isStr && other == text || !isStr && t.sameOrEqual(key, e.key) {
			return int(table[slot] - 1)
		}
	}
	return -1
}

func (d *Dict) add(hash int64, key, value Value) {
	if len(d.entries) >= max(maxUnindexed, len(d.table)/2) {
		d.reindex()
	}
	// A word is often a part of a long text. Copies lie close together, so that searches miss the cache less, and they free the text.
	if word, isStr := key.(Str); isStr && len(word) <= maxCopiedKey && d.count >= largeDict {
		key = Str(strings.Clone(string(word)))
	}
	d.entries = append(d.entries, dictEntry{hash, key, value})
	d.count++
	if d.table != nil {
		d.link(len(d.entries) - 1)
	}
}

func (d *Dict) reindex() {
	d.entries = slices.DeleteFunc(d.entries, func(e dictEntry) bool { return e.key == nil })
	size := 4 * maxUnindexed
	for size < 4*d.count {
		size *= 2
	}
	d.table = make([]int32, size)
	for i := range d.entries {
		d.link(i)
	}
}

func (d *Dict) link(i int) {
	slot := firstSlot(d.entries[i].hash, len(d.table))
	for d.table[slot] != 0 {
		slot = (slot + 1) & (len(d.table) - 1)
	}
	d.table[slot] = int32(i + 1)
}

func (d *Dict) valueAt(i int) Value {
	if i < 0 {
		return nil
	}
	return d.entries[i].value
}

func (d *Dict) removeAt(i int) Value {
	value := d.valueAt(i)
	if i >= 0 {
		d.entries[i] = dictEntry{}
		d.count--
	}
	return value
}

// Get returns the value for a key, or nil.
func (d *Dict) Get(t *Thread, key Value) Value { return d.valueAt(d.find(t, key, t.Hash(key))) }

// Set sets the value for a key.
func (d *Dict) Set(t *Thread, key, value Value) {
	hash := t.Hash(key)
	if i := d.find(t, key, hash); i >= 0 {
		d.entries[i].value = value
	} else {
		d.add(hash, key, value)
	}
}

// Increase adds to a key's int, which starts at 0, with one search. It does nothing and reports false if
// that is not all there is to do.
func (d *Dict) Increase(t *Thread, key Value, amount Int) bool {
	if is[*Unknown](key) || t.speculations > 0 || d.unknown != nil {
		return false
	}
	hash := t.Hash(key)
	i := d.find(t, key, hash)
	if i < 0 {
		d.add(hash, key, amount)
		return true
	}
	count, isInt := d.entries[i].value.(Int)
	if !isInt || (count+amount > count) != (amount > 0) {
		return false
	}
	d.entries[i].value = count + amount
	return true
}

// Delete removes a key and returns its value, or nil.
func (d *Dict) Delete(t *Thread, key Value) Value { return d.removeAt(d.find(t, key, t.Hash(key))) }

// Lookup is Get for a str key.
func (d *Dict) Lookup(name string) Value { return d.valueAt(d.findName(name, pytext.Hash(name))) }

// Put is Set for a str key.
func (d *Dict) Put(name string, value Value) { d.put(name, pytext.Hash(name), value) }

func (d *Dict) put(name string, hash int64, value Value) {
	if i := d.findName(name, hash); i >= 0 {
		d.entries[i].value = value
	} else {
		d.add(hash, Str(name), value)
	}
}

func (d *Dict) remove(name string) Value { return d.removeAt(d.findName(name, pytext.Hash(name))) }

// All iterates over the keys and values.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for i := 0; i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Keys returns the keys in a new slice.
func (d *Dict) Keys() []Value {
	keys := make([]Value, 0, d.count)
	for key := range d.All() {
		keys = append(keys, key)
	}
	return keys
}

// Copy returns a shallow copy.
func (d *Dict) Copy() *Dict {
	return &Dict{entries: slices.Clone(d.entries), table: slices.Clone(d.table), count: d.count}
}

// iterator walks over the entries, and yields what pick makes of each.
func (d *Dict) iterator(pick func(key, value Value) Value) Iterator {
	i, count := 0, d.count
	return NewIterator(func() (Value, bool) {
		if d.count != count {
			Raise(RuntimeError, "dictionary changed size during iteration")
		}
		for ; i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil {
				i++
				return pick(e.key, e.value), true
			}
		}
		return nil, false
	})
}

func pickKey(key, _ Value) Value { return key }

// Iter implements Iterable.
func (d *Dict) Iter(*Thread) Iterator { return d.iterator(pickKey) }

// Len implements HasLen.
func (d *Dict) Len(*Thread) int { return d.count }

// Contains implements HasContains.
func (d *Dict) Contains(t *Thread, key Value) bool { return d.Get(t, key) != nil }

// GetItem implements HasGetItem.
func (d *Dict) GetItem(t *Thread, key Value) Value {
	value := d.Get(t, key)
	if value == nil {
		t.RaiseKeyError(key)
	}
	return value
}

// SetItem implements HasSetItem.
func (d *Dict) SetItem(t *Thread, key, value Value) {
	d.Set(t, key, value)
	if t.speculations > 0 {
		t.journal = append(t.journal, func(u *Unknown) { d.Set(t, key, u) })
	}
}

// DelItem implements HasDelItem.
func (d *Dict) DelItem(t *Thread, key Value) {
	if d.Delete(t, key) == nil {
		t.RaiseKeyError(key)
	}
	t.mutated(d)
}

// Repr implements HasRepr.
func (d *Dict) Repr(t *Thread) string {
	return t.reprNested(d, "{", "}", func() (parts []string) {
		for key, value := range d.All() {
			parts = append(parts, t.Repr(key)+": "+t.Repr(value))
		}
		return parts
	})
}

// Compare implements HasCompare.
func (d *Dict) Compare(t *Thread, op Op, other Value) Value {
	e, ok := AsDict(other)
	if !ok || op != OpEq && op != OpNe {
		return nil
	}
	equal := d.count == e.count
	for key, value := range d.All() {
		if !equal {
			break
		}
		counterpart := e.Get(t, key)
		equal = counterpart != nil && t.sameOrEqual(value, counterpart)
	}
	return Bool(equal == (op == OpEq))
}

// Binary implements HasBinary.
func (d *Dict) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if _, ok := AsDict(other); !ok || op != OpOr || reflected {
		return nil
	}
	return d.Copy().InPlace(t, op, other)
}

// InPlace implements HasInPlace.
func (d *Dict) InPlace(t *Thread, op Op, other Value) Value {
	if op != OpOr {
		return nil
	}
	d.update(t, other)
	t.mutated(d)
	return d
}

// mappingEntries returns the entries of a dict, or of any value with a keys method.
func (t *Thread) mappingEntries(v Value) (*Dict, bool) {
	if d, ok := AsDict(MustKnow(v)); ok {
		return d, true
	}
	keys := t.FindAttr(v, "keys")
	if keys == nil {
		return nil, false
	}
	d := NewDict()
	for key := range t.Iterate(t.Call(keys)) {
		d.Set(t, key, t.GetItem(v, key))
	}
	return d, true
}

// update adds the entries of a mapping, or of an iterable of pairs.
func (d *Dict) update(t *Thread, source Value) {
	if entries, ok := t.mappingEntries(source); ok {
		for key, value := range entries.All() {
			d.Set(t, key, value)
		}
		return
	}
	for i, item := range t.Collect(source) {
		if t.findIter(item) == nil {
			Raise(TypeError, "cannot convert dictionary update sequence element #%d to a sequence", i)
		}
		pair := t.Collect(item)
		if len(pair) != 2 {
			Raise(ValueError, "dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		d.Set(t, pair[0], pair[1])
	}
}
