package tfdata

import (
	"errors"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	code "github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

var iteratorClass = python.NewClass("tensorflow.data.Iterator").Open()

// trainingTurns is how many consecutive iterations of a loop over a dataset may call something that we lack.
// After that, we assume that it is a training loop and leave it.
const trainingTurns = 32

// iterator reads a dataset from Python.
type iterator struct {
	of      element.Type
	next    tfdataset.Iterator
	asNumpy bool
	role    *tf.Role
	pace    *python.Pace // nil unless the dataset is sure to end

	isNew        bool
	unknownCalls int
}

// loopTurns counts, for each place that reads a dataset, the consecutive turns that called something that we lack.
// The count outlasts an iterator, since a training loop makes a new one for each epoch.
type loopTurns struct{ at map[code.Span]int }

// Mark implements python.Marker. A count only grows with a call that we lack, which has a mark of its own.
func (l *loopTurns) Mark() any {
	sum := 0
	for _, turns := range l.at {
		sum += turns
	}
	return sum
}

func newIterator(c *tf.Call, d *tf.Dataset, asNumpy bool) *iterator {
	if d.Real() == nil {
		python.Unsupported("iterating over a dataset inside a traced function")
	}
	c.Run.NoteUse(d)
	next := d.Real().Verified(d.Real().Iterate(tfdataset.PassOf(c.Run.Env))).WithoutEndAfter(func(failure *graph.Error) bool {
		return failure.Err.Code == tensor.Missing || errors.As(failure, new(*tf.MissingFile)) && !c.WouldCatch(tf.OpError)
	})
	it := &iterator{of: d.Of, next: next, asNumpy: asNumpy, role: c.Run.RoleOf(d.Real()), isNew: true}
	// The steps start only when they are read, so they would seem younger than a while loop that calls next.
	if d.Real().Ends() {
		it.pace = new(c.NewPace(d.Real().Count))
	}
	if !c.Run.InDatasetFunction() && !c.Run.Tracing() {
		c.Checkpoint()
	}
	return it
}

func (*iterator) Type() *python.Class { return iteratorClass }

func (it *iterator) Next(t *python.Thread) (python.Value, bool) {
	r := tf.RunOf(t)
	defer r.RaiseFailure()
	turns := python.Local[loopTurns](t)
	if turns.at == nil {
		turns.at = map[code.Span]int{}
	}
	switch {
	case it.isNew:
	case it.unknownCalls == r.UnknownCalls:
		turns.at[t.Span()] = 0
	default:
		turns.at[t.Span()]++
	}
	it.isNew = false
	if turns.at[t.Span()] > trainingTurns {
		panic(r.Vague())
	}
	if it.pace != nil {
		t.Turn(it.pace)
	}
	e := it.next()
	if e == nil {
		it.role.IsReadToEnd = true
		return nil, false
	}
	item := r.FromElement(e.Value())
	it.unknownCalls = r.UnknownCalls
	if it.asNumpy {
		item = r.MapStructure(item, func(leaf python.Value) python.Value {
			if _, isSparse := leaf.(*tf.Sparse); isSparse || leaf == python.None {
				return leaf
			}
			converted := t.CallMethod(leaf, "numpy")
			if x, isTensor := leaf.(*tf.Tensor); isTensor && x.Rank() > 0 {
				// In TensorFlow the array shares the tensor's memory, and is therefore read-only.
				t.CallMethod(converted, "setflags", python.False)
			}
			return converted
		})
	}
	return item, true
}

func defineIteration(lib *tf.Library, class tf.Class) {
	class.Method("__iter__()", func(c *tf.Call) python.Value { return newIterator(c, self(c), false) })
	class.Method("as_numpy_iterator()", func(c *tf.Call) python.Value {
		if self(c).Of.Any(func(part element.Type) bool { return part.Kind == element.Dataset }) {
			python.Raise(python.TypeError, "`tf.data.Dataset.as_numpy_iterator()` is not supported for datasets that produce datasets.")
		}
		return newIterator(c, self(c), true)
	})
	class.Method("__bool__()", func(*tf.Call) python.Value { return python.True })
	class.Method("__repr__()", func(c *tf.Call) python.Value {
		return python.Str("<" + python.TypeName(c.Self) + " element_spec=" + c.ToStr(c.Run.Specs(self(c).Of)) + ">")
	})
	class.Property("element_spec", func(c *tf.Call) python.Value { return c.Run.Specs(self(c).Of) })
	class.Method("cardinality()", func(c *tf.Call) python.Value { return tf.Wrap(cardinality(c)) })
	class.Method("__len__()", func(c *tf.Call) python.Value {
		n, known := cardinality(c).Int()
		switch {
		case !known:
			python.Unsupported("len of a dataset inside a traced function")
		case n == tfdataset.Infinite:
			python.RaiseFor(&NoLength{self(c)}, python.TypeError, "The dataset is infinite.")
		case n == tfdataset.UnknownCount:
			python.RaiseFor(&NoLength{self(c)}, python.TypeError, "The dataset length is unknown.")
		}
		return python.Int(n)
	})
	class.Method("get_single_element(name=None)", getSingleElement)

	iterators := lib.Class(iteratorClass)
	iterators.Property("element_spec", func(c *tf.Call) python.Value { return c.Run.Specs(c.Self.(*iterator).of) })
	iterators.Method("get_next()", func(c *tf.Call) python.Value {
		if c.Self.(*iterator).asNumpy {
			python.Raise(python.AttributeError, "'NumpyIterator' object has no attribute 'get_next'")
		}
		item, ok := c.Self.(*iterator).Next(c.Thread)
		if !ok {
			tensor.FailWith(tensor.OutOfRange, "End of sequence")
		}
		return item
	})
	iterators.Method("next()", func(c *tf.Call) python.Value { return c.Thread.Call(c.Import("builtins.next"), c.Self) })
	lib.Def("compat.v1.data.make_one_shot_iterator(dataset)", func(c *tf.Call) python.Value {
		return newIterator(c, toDataset(c, c.Value("dataset")), false)
	})
}

func cardinality(c *tf.Call) *graph.Value {
	op := graph.Single("DatasetCardinality",
		func([]*graph.Value) graph.Spec { return graph.Of(tensor.Int64, tensor.Known()) },
		func(k *graph.Call) *tensor.Tensor {
			if d := tf.Unbox(k.In[0]); !d.Unavailable() {
				return tensor.Scalar(int64(d.Count))
			}
			return nil
		})
	return c.Apply(op, self(c).Handle)
}

func getSingleElement(c *tf.Call) python.Value {
	of := self(c).Of
	single := func(env *graph.Env, d *tfdataset.Dataset) element.Value {
		next := d.Iterate(tfdataset.PassOf(env))
		e := next()
		if e == nil {
			tensor.Fail("Dataset was empty.")
		}
		if next() != nil {
			tensor.Fail("Dataset had more than one element.")
		}
		return e.Value()
	}
	if !c.Run.Tracing() {
		return c.Run.FromElement(single(c.Run.Env, self(c).Real()))
	}
	return c.Run.Pack(of, c.Run.ApplyAll(&graph.Op{
		Name: "DatasetToSingleElement", Effect: graph.Stateful,
		Rule:   func([]*graph.Value) []graph.Spec { return of.Components() },
		Kernel: func(k *graph.Call) []*tensor.Tensor { return of.Unpack(single(k.Env, tf.Unbox(k.In[0]))) },
	}, self(c).Handle))
}

// NoLength is the cause of a failure of len on a dataset that is endless, or whose length is not known in advance.
type NoLength struct{ Dataset *tf.Dataset }

func (*NoLength) Error() string { return "the dataset has no length" }
