package sandbox

import (
	"maps"
	"slices"
)

// A Mark is a moment in the life of an FS.
type Mark struct{ clock, misses int }

// Mark returns the present moment. All that is written from now on counts as later.
func (s *FS) Mark() Mark {
	s.clock++
	return Mark{s.clock, len(s.misses)}
}

// Changes is what a script did to its files since a Mark. It belongs to no FS.
type Changes struct {
	nodes map[string]node
	notes
}

// notes is what an FS remembers of the script's requests.
type notes struct {
	dir, probed                       string
	opened                            map[string]bool
	matches                           []Match
	missing, listed, found, refused   []string
	temps                             int
	wasAbsent, expectsMore, hasMissed bool
}

// Since returns the changes since a mark, or nil if they cannot be made again in another run.
func (s *FS) Since(mark Mark) *Changes {
	if len(s.misses) != mark.misses { // These have places in the script.
		return nil
	}
	c := &Changes{nodes: map[string]node{}, notes: notes{
		dir: s.Dir, probed: s.probed, opened: maps.Clone(s.opened), matches: slices.Clone(s.matches),
		missing: slices.Clone(s.missing), listed: slices.Clone(s.listed), found: slices.Clone(s.found), refused: slices.Clone(s.refused),
		temps: s.temps, wasAbsent: s.wasAbsent, expectsMore: s.expectsMore, hasMissed: s.hasMissed,
	}}
	for key, n := range s.layer {
		if n.changedAt < mark.clock {
			continue
		}
		if n.spoiled != nil || n.isInvented {
			return nil
		}
		kept := *n
		kept.data = slices.Clip(n.data) // A file only grows, so its bytes can be shared.
		c.nodes[key] = kept
	}
	return c
}

// Bytes returns the memory that the changes hold.
func (c *Changes) Bytes() (bytes int) {
	for key, n := range c.nodes {
		bytes += nodeCost + len(key) + len(n.data)
	}
	return bytes
}

// Apply makes the changes in an FS that is as theirs was at the mark.
func (s *FS) Apply(c *Changes) {
	for key, n := range c.nodes {
		// The changes were within the limit when they were first made.
		_ = s.put(key, &n)
		s.written += len(n.data)
	}
	s.Dir, s.probed, s.opened, s.matches = c.dir, c.probed, maps.Clone(c.opened), slices.Clone(c.matches)
	s.missing, s.listed, s.found, s.refused = slices.Clone(c.missing), slices.Clone(c.listed), slices.Clone(c.found), slices.Clone(c.refused)
	s.temps, s.wasAbsent, s.expectsMore, s.hasMissed = c.temps, c.wasAbsent, c.expectsMore, c.hasMissed
}
