package tftrain

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python"
)

// Save implements python.Part for a closed writer, which a with statement leaves in a variable.
func (w *writer) Save(*python.Thread) (any, []python.Value) {
	if w.records != nil {
		return python.Unsavable, nil
	}
	return writer{class: w.class, path: w.path}, nil
}

// Restore implements python.Part.
func (w *writer) Restore(_ *python.Thread, state any, _ []python.Value) { *w = state.(writer) }

// Save implements python.Part.
func (l *messageList) Save(*python.Thread) (any, []python.Value) { return l.of, []python.Value{l.List} }

// Restore implements python.Part.
func (l *messageList) Restore(_ *python.Thread, of any, values []python.Value) {
	*l = messageList{List: values[0].(*python.List), of: of.(*schema)}
}

// Save implements python.Part.
func (m *message) Save(*python.Thread) (any, []python.Value) {
	state := *m
	state.values = nil
	return state, m.values
}

// Restore implements python.Part.
func (m *message) Restore(_ *python.Thread, state any, values []python.Value) {
	*m = state.(message)
	m.values = slices.Clip(values)
}
