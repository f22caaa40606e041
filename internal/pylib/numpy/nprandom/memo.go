package nprandom

import "github.com/tensorloupe/tensorloupe/internal/python"

type savedGenerator struct {
	source   source
	unseeded bool
}

// Save implements python.Part. A generator has branches only after the top level.
func (g *Generator) Save(*python.Thread) (any, []python.Value) {
	return savedGenerator{g.source, g.unseeded}, nil
}

// Restore implements python.Part.
func (g *Generator) Restore(_ *python.Thread, state any, _ []value) {
	saved := state.(savedGenerator)
	g.source, g.unseeded = saved.source, saved.unseeded
}
