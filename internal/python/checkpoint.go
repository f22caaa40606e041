package python

// This file lets a Memo keep a statement that first builds something which cannot be copied, and then does its slow work,
// as `layer.adapt(ds.map(f))` does. A later run repeats the statement up to a checkpoint, leaves it there, and takes
// all the rest from the Memo.

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// maxCheckpoints is how many of a statement's checkpoints are considered. Taking the marks is not free.
const maxCheckpoints = 256

// A Rebuilder is a Marker whose mark may change up to a checkpoint, because repeating the statement that far changes it again.
// What it gains on the way must not depend on objects that the statement goes on to change.
type Rebuilder interface {
	Marker
	IsRebuilt()
}

// A checkpoint is a moment in a statement. The start of the statement has the number 0.
type checkpoint struct {
	number int
	marks  map[any]any // of the Locals that are no Parts, by key
	spent  int64
}

// errCheckpoint unwinds a repeated statement past all its handlers.
var errCheckpoint = &Halt{Message: "the rest of the statement is known"}

// Checkpoint says that slow work may follow, and that what it needs has been built.
func (t *Thread) Checkpoint() {
	if t.checkpointsLeft > 0 {
		t.checkpointsLeft--
		if t.checkpointsLeft == 0 {
			panic(errCheckpoint)
		}
	} else if t.watching != nil {
		t.watching.noteCheckpoint()
	}
}

// NoteCallback says that native code has called the script's code, or will do so later. A Memo cannot tell
// which objects such code reaches, and so does not keep the statement.
func (t *Thread) NoteCallback() { t.callbacks++ }

// noteCheckpoint moves the snapshot's checkpoint here, if something has been built since the one that it has.
func (s *snapshot) noteCheckpoint() {
	s.checkpoints++
	now := s.t.mark()
	now.generators = s.mark.generators // A generator may be what reads.
	if s.checkpoints > maxCheckpoints || now != s.mark || s.t.speculations > 0 {
		return
	}
	marks := maps.Clone(s.from.marks)
	for key, local := range s.t.locals {
		if rebuilder, ok := local.(Rebuilder); ok {
			marks[key] = rebuilder.Mark()
		}
	}
	if !maps.Equal(marks, s.from.marks) {
		s.from = checkpoint{s.checkpoints, marks, s.t.spent()}
	}
}

// runToCheckpoint runs a statement, and reports whether it was left at the checkpoint. If not, it has run to its end.
func (f *frame) runToCheckpoint(statement syntax.Stmt, number int) bool {
	t := f.t
	before, handling, askedAt := t.place, t.handling, t.askedAt
	t.checkpointsLeft = number
	err := t.catch(func() { f.exec(statement) })
	t.checkpointsLeft = 0
	if err == nil {
		return false
	}
	if err != errCheckpoint { //nolint:errorlint // What catch returns is never wrapped.
		panic(err)
	}
	f.restore(before)
	t.handling, t.askedAt = handling, askedAt
	return true
}

// undo takes back what a repeated statement has changed so far, and would have changed back by its end.
func (s *snapshot) undo(changed map[int]keptPart) {
	for i, before := range s.parts {
		if _, isChanged := changed[i]; isChanged {
			continue
		}
		if state, values := before.part.Save(s.t); before.differs(state, values) {
			before.part.Restore(s.t, before.state, slices.Clone(before.values))
		}
	}
}

func (p savedPart) differs(state any, values []Value) bool {
	return !slices.EqualFunc(values, p.values, isSame) || !reflect.DeepEqual(state, p.state)
}
