package tfdataset

import "cmp"

// Store is where a cache keeps its elements. Caches that name the same file share one.
type Store struct{ complete []*Element }

// Cache replays the first iteration that reached the end without a failure.
func Cache(input *Dataset, store *Store) *Dataset {
	cache := define(input.Count, func(p *Pass, _ *Dataset) Iterator {
		store := p.ownStore(store)
		if store.complete != nil {
			return replay(p, store.complete)
		}
		next, seen := input.Open(p), []*Element{}
		asked, answered := 0, 0
		return func() *Element {
			asked++
			e := next()
			answered++
			if e != nil {
				e.cachedAs = cmp.Or(e.cachedAs, e)
				seen = append(seen, e)
			}
			if asked == answered && (e == nil || len(seen) == input.Count) {
				store.complete = seen
			}
			return e
		}
	}, input)
	cache.store = store
	if input.recurs == steady {
		cache.recurs = steady
	}
	return cache
}

// IsFullCache reports whether the step is a cache that no longer reads its input.
func (d *Dataset) IsFullCache() bool { return d.store != nil && d.store.complete != nil }

func replay(p *Pass, elements []*Element) Iterator {
	next := iterate(elements)
	return func() *Element {
		e := next()
		if e == nil {
			return nil
		}
		changed, ok := p.written[place{cached: e.cachedAs}]
		if !ok {
			return e
		}
		later := ready(changed, e)
		later.cachedAs = e.cachedAs
		return later
	}
}
