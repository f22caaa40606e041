package keras

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

const (
	// readSteps is the work that one look at a dataset's elements may take.
	readSteps = 300_000
	// maxMeasured is how many values of a tensor are looked at.
	maxMeasured = 1 << 22
)

// errReadEnough ends a look at a dataset from the middle of a step, such as a shuffle that is filling its buffer.
var errReadEnough = errors.New("enough of the dataset has been read")

// read visits the elements of a dataset, in a pass of its own, until visit returns false. It reports whether it came
// to the end. With once, an endless repeat has one round. It reads nothing of a dataset that is made up,
// or whose Python code might change the script's state.
func read(run *tf.Run, d *tfdataset.Dataset, once bool, visit func(*tfdataset.Element) bool) (isWhole bool) {
	if d.Unavailable() || callsPython(d) || run.IsMadeUp(d) {
		return false
	}
	pass := run.Pass.Fork()
	defer pass.Close()
	pass.Once = once
	pass.Wrap = func(_ *tfdataset.Dataset, next tfdataset.Iterator) tfdataset.Iterator {
		return func() *tfdataset.Element {
			if pass.Spent() > readSteps {
				panic(&tensor.Error{Code: tensor.Missing, Cause: errReadEnough})
			}
			return next()
		}
	}
	// A failure is not the model's, and is reported when the dataset itself is checked.
	_ = graph.Catch(func() {
		next := d.Iterate(pass)
		e := next()
		for e != nil && visit(e) {
			e = next()
		}
		isWhole = e == nil
	})
	return isWhole
}

func callsPython(d *tfdataset.Dataset) bool {
	seen := map[*tfdataset.Dataset]bool{}
	for open := []*tfdataset.Dataset{d}; len(open) > 0; open = open[1:] {
		step := open[0]
		if step.CallsPython() {
			return true
		}
		if !seen[step] {
			seen[step] = true
			open = append(open, step.Inputs...)
		}
	}
	return false
}

// A component is one tensor of a dataset's elements.
type component struct {
	dataset *tfdataset.Dataset
	index   int
}

var (
	// regroup lists the steps that give all their input's values and no others, and choose lists those that give some of them.
	regroup = strings.Fields("batch padded_batch unbatch rebatch shuffle repeat cache prefetch with_options " +
		"image_dataset_from_directory text_dataset_from_directory audio_dataset_from_directory")
	choose = strings.Fields("take skip shard filter ignore_errors")
	// rearrange lists the ops that only move the values of their first input.
	rearrange = strings.Fields("Identity EnsureShape Reshape ExpandDims Squeeze Transpose ReverseV2")
)

// before returns the component of an earlier step that this one passes on whole and unchanged, if there is one.
func (c component) before() (component, bool) {
	d := c.dataset
	switch {
	case slices.Contains(regroup, d.Operation) && len(d.Inputs) == 1:
		return component{d.Inputs[0], c.index}, true
	case d.Operation == "zip":
		for _, input := range d.Inputs {
			count := len(input.Type.Components())
			// A dict is not laid out in the order of its inputs.
			if c.index < count && d.Type.Fields == nil {
				return component{input, c.index}, true
			}
			c.index -= count
		}
	case c.result() != nil:
		v := c.result()
		for v.Node() != nil && keepsValues(v.Node()) {
			v = v.Node().Inputs[0]
		}
		i := slices.Index(d.Function.Params, v)
		return component{d.Inputs[0], i}, i >= 0
	}
	return c, false
}

// origin returns the component of the earliest step that has the same values.
func (c component) origin() component {
	for earlier, ok := c.before(); ok; earlier, ok = c.before() {
		c = earlier
	}
	return c
}

// result returns the value that a map's function gives for the component, or nil.
func (c component) result() *graph.Value {
	if d := c.dataset; d.Operation == "map" && d.Function != nil && !d.Eager && c.index < len(d.Function.Results) {
		return d.Function.Results[c.index]
	}
	return nil
}

func keepsValues(node *graph.Node) bool {
	if node.Op.Name == "Cast" {
		to := node.Outputs[0].DType
		return to.IsFloat() || node.Inputs[0].DType.IsInteger() && (to == tensor.Int32 || to == tensor.Int64)
	}
	return slices.Contains(rearrange, node.Op.Name)
}

// An interval is the least and the greatest of some values. It is empty if low is above high.
type interval struct{ low, high float64 }

func (i interval) value() python.Value {
	if i.low > i.high {
		return python.None
	}
	return python.Tuple{python.Float(i.low), python.Float(i.high)}
}

// with widens the interval to hold a tensor's values.
func (i interval) with(t *tensor.Tensor) interval { return i.withFirst(t, maxMeasured) }

func (i interval) withFirst(t *tensor.Tensor, count int) interval {
	if t == nil || !t.DType().IsReal() {
		return i
	}
	for at := range min(t.Size(), count) {
		if x := t.Float(at); !math.IsNaN(x) {
			i = interval{min(i.low, x), max(i.high, x)}
		}
	}
	return i
}

var noValues = interval{math.Inf(1), math.Inf(-1)}

// measure returns the range of the first values of a component. It reads them from the earliest step that has them,
// so that labels are seen without decoding the pictures beside them.
func (c component) measure(run *tf.Run, count int) interval {
	c = c.origin()
	seen := noValues
	read(run, c.dataset, true, func(e *tfdataset.Element) bool {
		t := c.dataset.Type.Unpack(e.Value())[c.index]
		if t == nil {
			return false
		}
		seen = seen.with(t)
		count -= t.Size()
		return count > 0
	})
	return seen
}

// mayHold reports whether a value is among the first of a component, or none of them could be read.
func (c component) mayHold(run *tf.Run, value float64) bool {
	c = c.origin()
	count, isFound := 0, false
	read(run, c.dataset, true, func(e *tfdataset.Element) bool {
		t := c.dataset.Type.Unpack(e.Value())[c.index]
		if t == nil || !t.DType().IsReal() {
			return false
		}
		count += t.Size()
		isFound = slices.Contains(t.Floats(), value)
		return !isFound && count < maxMeasured
	})
	return isFound || count == 0
}
