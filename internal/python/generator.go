package python

import (
	"iter"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// maxGenerators bounds the generators that are suspended at once: each keeps a goroutine.
const maxGenerators = 50_000

// A Generator is a call of a generator function. Its body runs as a coroutine.
type Generator struct {
	frame *frame
	body  []syntax.Stmt

	pull    func() (Value, bool)
	stop    func()
	suspend func(Value) bool

	pace *Pace // nil unless its code shows that it never ends

	running, finished bool
	speculations      int // of the thread, when the generator was last resumed
	sent              Value
	thrown            *Exception
	failure           error
	// unknown is set once we can no longer tell what the generator yields next, or whether it yields at all.
	unknown *Unknown
}

// errAbandoned unwinds a generator's body past all its handlers.
var errAbandoned = &Halt{Message: "the generator was abandoned"}

// Type implements Value.
func (*Generator) Type() *Class { return GeneratorType }

// Body returns the statements of the generator's function.
func (g *Generator) Body() []syntax.Stmt { return g.body }

// Next implements Iterator.
func (g *Generator) Next(t *Thread) (Value, bool) { return g.resume(t, None, nil) }

func (g *Generator) start(t *Thread) {
	if len(t.generators) >= maxGenerators {
		t.Halt(MemoryLimit, "more than %d generators are unfinished", maxGenerators)
	}
	t.generators[g] = struct{}{}
	g.frame.generator = g
	if IsEndlessGenerator(g) {
		g.pace = new(t.NewPace(MayNotEnd))
		t.Turn(g.pace)
	}
	g.pull, g.stop = iter.Pull(func(suspend func(Value) bool) {
		g.suspend = suspend
		g.failure = t.catch(func() { g.frame.run(g.body) })
	})
}

func (g *Generator) resume(t *Thread, sent Value, thrown *Exception) (Value, bool) {
	switch {
	case g.running:
		Raise(ValueError, "generator already executing")
	case g.unknown != nil:
		g.unknown.Propagate()
	case thrown != nil && (g.finished || g.pull == nil):
		g.abandon(t)
		panic(thrown)
	case g.finished:
		return nil, false
	}
	if g.pace != nil {
		t.Turn(g.pace)
	}
	before := t.place
	t.descendFree()
	if g.pull == nil {
		g.start(t)
	} else {
		g.frame.push()
	}
	g.sent = sent
	g.thrown = thrown
	g.speculations = t.speculations
	g.running = true
	item, ok := g.pull()
	t.place, g.running = before, false
	if ok {
		return item, true
	}
	g.abandon(t)
	if exception := asException(g.failure); exception != nil && exception.class.IsSubclass(StopIteration) {
		Raise(RuntimeError, "generator raised StopIteration")
	} else if g.failure != nil {
		panic(g.failure)
	}
	g.unknown = g.frame.exit
	if g.unknown != nil {
		g.unknown.Propagate()
	}
	return nil, false
}

// abandon ends the generator without running any more of its code.
func (g *Generator) abandon(t *Thread) {
	if g.stop != nil && !g.running {
		before := t.place
		g.stop()
		t.place = before
	}
	g.finished = true
	delete(t.generators, g)
}

// yield hands a value to the consumer. It returns the value that the consumer sends back, or raises the
// exception that the consumer throws.
func (g *Generator) yield(t *Thread, value Value) Value {
	if t.speculations > g.speculations {
		// This yield may not happen in Python. The statement around it makes the rest of the generator
		// unknown.
		if g.frame.exit == nil {
			g.frame.exit = t.speculatedOn
		}
		return t.speculatedOn
	}
	if !g.suspend(value) {
		panic(errAbandoned)
	}
	if g.thrown != nil {
		panic(g.thrown)
	}
	return g.sent
}

func (f *frame) yield(e *syntax.Yield) Value {
	t, value := f.t, f.evalOrNone(e.Value)
	f.span = e.Span
	if !e.From {
		return f.generator.yield(t, value)
	}
	inner, ok := value.(*Generator)
	if !ok {
		for item := range t.Iterate(value) {
			f.generator.yield(t, item)
		}
		return None
	}
	sent := None
	var thrown *Exception
	for {
		t.Step()
		item, ok := inner.resume(t, sent, thrown)
		if !ok {
			return inner.result()
		}
		thrown = f.attempt(func() { sent = f.generator.yield(t, item) })
	}
}

func (g *Generator) result() Value {
	if g.frame.result == nil {
		return None
	}
	return g.frame.result
}

// raiseStop raises the StopIteration with which an iterator ends.
func (t *Thread) raiseStop(iterator Value) {
	if g, ok := iterator.(*Generator); ok && g.result() != None {
		panic(t.exceptionOf(StopIteration, g.result()))
	}
	panic(t.exceptionOf(StopIteration))
}

func init() {
	resume := func(c *Call, sent Value, thrown *Exception) Value {
		g, ok := c.Self.(*Generator)
		if !ok {
			Unsupported("%s on a generator expression", c.Builtin.Name)
		}
		item, ok := g.resume(c.Thread, sent, thrown)
		if !ok {
			c.raiseStop(g)
		}
		return item
	}
	GeneratorType.Method("send(value, /)", func(c *Call) Value { return resume(c, c.At(0), nil) }).TakesUnknown()
	GeneratorType.Method("throw(exception, /)", func(c *Call) Value { return resume(c, None, c.toException(c.At(0))) })
	GeneratorType.Method("close()", func(c *Call) Value {
		g, ok := c.Self.(*Generator)
		if !ok {
			c.Self.(*funcIterator).next = nil
			return None
		}
		_ = c.Catch(GeneratorExit, func() {
			if _, yielded := g.resume(c.Thread, None, c.exceptionOf(GeneratorExit)); yielded {
				Raise(RuntimeError, "generator ignored GeneratorExit")
			}
		})
		return None
	})
}
