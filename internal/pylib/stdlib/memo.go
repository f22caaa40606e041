package stdlib

// This file says which of the library's values a python.Memo can keep.

import "github.com/tensorloupe/tensorloupe/internal/python"

// IsConstant implements python.Constant.
func (console) IsConstant() bool { return true }

// IsConstant implements python.Constant.
func (*pattern) IsConstant() bool { return true }

// IsConstant implements python.Constant.
func (*match) IsConstant() bool { return true }

// Save implements python.Part for a closed file, which a with statement leaves in a variable.
func (s *stream) Save(*python.Thread) (any, []python.Value) {
	if !s.closed || s.spoiled != nil || s.failure != nil {
		return python.Unsavable, nil
	}
	state := *s
	state.data, state.pieces, state.file, state.wrapped = nil, nil, nil, nil
	return state, []value{s.wrapped}
}

// Restore implements python.Part.
func (s *stream) Restore(_ *python.Thread, state any, values []value) {
	*s = state.(stream)
	s.wrapped = values[0]
}

// Mark implements python.Marker. What a cache holds changes no result.
func (*patternCache) Mark() any { return nil }

// Save implements python.Part. A generator has branches only after the top level.
func (r *Random) Save(*python.Thread) (any, []python.Value) {
	return Random{Seeded: r.Seeded, source: r.source, started: r.started, nextGauss: r.nextGauss}, nil
}

// Restore implements python.Part.
func (r *Random) Restore(_ *python.Thread, state any, _ []value) { *r = state.(Random) }
