package python

// A Memo lets a run skip the slow statements that an earlier run of the same code has done.
//
// A run is deterministic, so the state before a statement depends only on the text up to there, and on what the host
// puts in the context. Before a statement, the run lists every object that the statement could change (snapshot.go).
// If it turns out slow, what it changed is kept (effect.go). A later run lists its own objects in the same order, and makes
// the same changes to them. A statement that touches anything which cannot be copied (part.go) is simply run again,
// in whole or up to a checkpoint (checkpoint.go).

import (
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// A Memo holds what the statements of a script's top level have done. It is safe for concurrent use.
type Memo struct {
	// Worth is how long a statement must take to be kept.
	Worth time.Duration
	// MaxBytes is how much memory the kept values may take.
	MaxBytes int

	mutex   sync.Mutex
	source  string
	entries map[memoKey]*memoEntry
	reused  int
}

type memoKey struct {
	start, end int
	context    string
	gaps       int
}

type memoEntry struct {
	prefix string  // the script up to the end of the statement
	effect *effect // nil if the statement is quick, or cannot be kept
}

// Follow makes source the script whose statements are kept, and forgets those that it does not start with.
// A run of any other script only reads the memo.
func (m *Memo) Follow(source string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.source = source
	maps.DeleteFunc(m.entries, func(_ memoKey, entry *memoEntry) bool { return !strings.HasPrefix(source, entry.prefix) })
}

// Forget frees the memory of all that is kept.
func (m *Memo) Forget() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for key, entry := range m.entries {
		m.entries[key] = &memoEntry{prefix: entry.prefix}
	}
}

// Reused returns how many statements have been skipped so far.
func (m *Memo) Reused() int {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.reused
}

func (m *Memo) noteReuse() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.reused++
}

// find returns a statement's entry or nil, and whether one may be added.
func (m *Memo) find(key memoKey, source string) (entry *memoEntry, mayAdd bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	entry = m.entries[key]
	if entry != nil && !strings.HasPrefix(source, entry.prefix) {
		entry = nil
	}
	return entry, source == m.source
}

func (m *Memo) add(key memoKey, source string, made *effect) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if source != m.source {
		return
	}
	if m.entries == nil {
		m.entries = map[memoKey]*memoEntry{}
	}
	room := m.MaxBytes
	for _, entry := range m.entries {
		if entry.effect != nil {
			room -= entry.effect.bytes
		}
	}
	if made != nil && made.bytes > room {
		made = nil
	}
	if made != nil {
		made.share()
	}
	m.entries[key] = &memoEntry{source[:key.end], made}
}

// memoUse is a thread's use of a Memo.
type memoUse struct {
	memo            *Memo
	memoContext     func() (string, bool)
	statements      map[syntax.Stmt]bool // those that may be kept
	watching        *snapshot            // of the statement that is running, if it may be kept
	gaps            int                  // how many the run has met
	patches         int                  // how often the script has set an attribute of a library's module
	callbacks       int                  // see NoteCallback
	checkpointsLeft int                  // until the statement that is being repeated is left
}

// UseMemo lets the next Run reuse statements. context returns all that the state of the run depends on, apart from the
// script's text so far. Once it returns false, nothing more is reused.
func (t *Thread) UseMemo(memo *Memo, program *Program, context func() (text string, ok bool)) {
	t.memo, t.memoContext = memo, context
	t.statements = map[syntax.Stmt]bool{}
	t.addStatements(program.Body)
}

// addStatements goes into an if, since many scripts have all their work under a test of __name__.
func (t *Thread) addStatements(body []syntax.Stmt) {
	for _, statement := range body {
		switch s := statement.(type) {
		case *syntax.If:
			t.addStatements(s.Body)
			t.addStatements(s.Else)
		case *syntax.Import, *syntax.FunctionDef, *syntax.ClassDef:
		default:
			t.statements[s] = true
		}
	}
}

// execOrReuse is exec for one of the statements that may be kept.
func (f *frame) execOrReuse(statement syntax.Stmt) flow {
	t := f.t
	memo, span := t.memo, statement.Where()
	context, ok := t.memoContext()
	if !ok || !f.isCertain() || span.End == 0 || span.End > len(f.file.Source) {
		return f.exec(statement)
	}
	key := memoKey{span.Start, span.End, context, t.gaps}
	entry, mayAdd := memo.find(key, f.file.Source)
	switch {
	case entry != nil && entry.effect != nil && entry.effect.apply(f, statement):
		memo.noteReuse()
		return onward
	case entry != nil && entry.effect == nil, !mayAdd:
		return f.exec(statement)
	}
	before := takeSnapshot(t, statement, nil)
	started := time.Now()
	ended := f.execWatched(statement, before)
	var made *effect
	if ended == onward && f.isCertain() && time.Since(started) >= memo.Worth {
		made = before.effect()
	}
	memo.add(key, f.file.Source, made)
	return ended
}

func (f *frame) execWatched(statement syntax.Stmt, before *snapshot) flow {
	if !before.isRefused {
		f.t.watching = before
		defer func() { f.t.watching = nil }()
	}
	return f.exec(statement)
}

// isCertain reports whether Python would surely get to the code that is running.
func (f *frame) isCertain() bool {
	return f.t.speculations == 0 && f.t.rehearsal == nil && f.jump == nil && f.exit == nil
}
