package python

// This file finds progress in loops that end by a condition: `while i < n`, `while queue`, or `if step == n: break`.

import (
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
)

// maxDistance is how far a counter may be from its bound for the loop to be taken as one that ends.
const maxDistance = 1e9

// A runningLoop is a for or while statement in progress.
type runningLoop struct {
	born  int64
	exits []loopExit
}

// A loopExit is a condition that ends a loop, with the least distance from that so far.
type loopExit struct {
	test     syntax.Expr
	distance float64
}

// approach notes progress if a condition that has just been evaluated is nearer than ever to ending the loop.
func (f *frame) approach(loop *runningLoop, test syntax.Expr, value Value) {
	distance, ok := f.distance(value)
	if !ok {
		return
	}
	i := slices.IndexFunc(loop.exits, func(exit loopExit) bool { return exit.test == test })
	if i < 0 {
		loop.exits = append(loop.exits, loopExit{test, distance})
	} else if distance < loop.exits[i].distance {
		loop.exits[i].distance = distance
		f.t.eldest = min(f.t.eldest, loop.born)
	}
}

// distance returns the length of a list, or the difference between the numbers that were just compared.
func (f *frame) distance(value Value) (float64, bool) {
	if list, isList := value.(*List); isList {
		return float64(len(list.Items)), true
	}
	if _, isComparison := f.operation.Syntax.(*syntax.Compare); !isComparison {
		return 0, false
	}
	distance := math.Abs(counter(f.operation.First) - counter(f.operation.Second))
	return distance, distance <= maxDistance
}

// A Countable is a library's value that may hold one number, which can be read without running any script code.
type Countable interface{ Count() (float64, bool) }

// counter returns a number, or NaN for any other value.
func counter(v Value) float64 {
	switch v := v.(type) {
	case Int:
		return float64(v)
	case Float:
		return float64(v)
	case Countable:
		if number, ok := v.Count(); ok {
			return number
		}
	}
	return math.NaN()
}

// approachExit is approach for an if statement that leaves a loop.
func (f *frame) approachExit(s *syntax.If, value Value) {
	if len(s.Body) == 0 {
		return
	}
	loop := f.running
	switch s.Body[len(s.Body)-1].(type) {
	case *syntax.Break, *syntax.Return:
	case *syntax.Raise:
		// An iterator's __next__ ends its caller's loop in this way.
		for caller := f.caller; loop == nil && caller != nil; caller = caller.caller {
			loop = caller.running
		}
	default:
		return
	}
	if loop != nil && !f.hidden {
		f.approach(loop, s.Test, value)
	}
}

// hasNoExit reports whether only an exception from a call could end a loop.
func (t *Thread) hasNoExit(loop *syntax.While) bool {
	if !isWhileTrue(loop) {
		return false
	}
	isClosed, isKnown := t.closedLoops[loop]
	if !isKnown {
		isClosed = !mayLeave(loop)
		syntax.Walk(loop, func(node syntax.Node) bool {
			_, yields := node.(*syntax.Yield)
			isClosed = isClosed && !yields
			return isClosed
		})
		t.closedLoops[loop] = isClosed
	}
	return isClosed
}
