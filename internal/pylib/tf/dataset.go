package tf

import (
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// DatasetClass is tf.data.Dataset. Its namespace defines its methods.
var DatasetClass = python.NewClass("tensorflow.data.Dataset").Lacks("fingerprint " +
	"_structure _flat_shapes _flat_types _inputs _input_dataset _variant_tensor _options _type_spec " + strings.Join(OnlyInVersion1, " "))

// nestedDatasetClass is the class of a dataset that is part of an element, such as a window.
var nestedDatasetClass = python.NewClass("tensorflow.python.data.ops.dataset_ops._VariantDataset", DatasetClass)

// Dataset is a tf.data.Dataset. Inside a traced function it is symbolic too.
type Dataset struct {
	Handle *graph.Value // a Variant scalar that holds a *tfdataset.Dataset
	Of     element.Type
	Class  *python.Class // a subclass of DatasetClass, which shows in the repr
	attrs  python.Dict
	serial int // its place in Run.built, from 1; 0 if it is not there
}

// Type implements python.Value.
func (d *Dataset) Type() *python.Class {
	if d.Class == nil {
		return DatasetClass
	}
	return d.Class
}

// Attr implements python.HasAttrs.
func (d *Dataset) Attr(t *python.Thread, name string) python.Value {
	attr := d.attrs.Lookup(name)
	// tf.compat.v1's datasets have these, and we do not tell those from the others.
	if attr == nil && slices.Contains(OnlyInVersion1, name) && !mentionsVersion1(t) {
		python.RaiseFor(&python.NoAttribute{Owner: d, Name: name}, python.AttributeError, "'%s' object has no attribute '%s'", python.TypeName(d), name)
	}
	return attr
}

// OnlyInVersion1 lists the attributes that datasets had in TensorFlow 1.
var OnlyInVersion1 = strings.Fields("make_one_shot_iterator make_initializable_iterator output_types output_shapes output_classes")

func mentionsVersion1(t *python.Thread) bool {
	file := t.Operation().File
	return file == nil || strings.Contains(file.Source, "v1")
}

// SetAttr implements python.HasSetAttr.
func (d *Dataset) SetAttr(_ *python.Thread, name string, value python.Value) bool {
	d.attrs.Put(name, value)
	return true
}

// Real returns the pipeline behind an eager dataset, or nil.
func (d *Dataset) Real() *tfdataset.Dataset {
	if d.Handle.Symbolic() {
		return nil
	}
	return Unbox(d.Handle.Tensor)
}

// Unbox returns the dataset that a handle holds.
func Unbox(handle *tensor.Tensor) *tfdataset.Dataset { return handle.Objects()[0].(*tfdataset.Dataset) }

// NewDataset runs or records the op that creates a pipeline step. build receives the real values of the
// inputs. The caller fills in every field of step except Site.
func (r *Run) NewDataset(step tfdataset.Step, build func(k *graph.Call) *tfdataset.Dataset, inputs ...*graph.Value) *Dataset {
	step.Site, step.InFunction = r.Site(), r.Tracing()
	aborted := r.Aborted && !r.inKernel
	op := graph.Single(step.Operation,
		func([]*graph.Value) graph.Spec { return graph.Of(tensor.Variant, tensor.Known()) },
		func(k *graph.Call) *tensor.Tensor {
			made := build(k)
			if aborted {
				made = failing(r.Unreached, made.Inputs)
			}
			made.Step = step
			return tensor.Boxed(made)
		})
	op.Effect, op.SetsShape, op.Tied = graph.Deferred, true, true
	if step.OwnDraws {
		op.Effect = graph.Random
	}
	d := &Dataset{Handle: r.Apply(op, inputs...), Of: step.Type}
	if step.CallsPython() {
		r.Thread.NoteCallback()
	}
	if d.Real() == nil || r.inKernel {
		return d
	}
	r.built = append(r.built, d)
	d.serial = len(r.built)
	if !step.Hidden {
		r.Made = append(r.Made, d.Real())
	}
	return d
}

// Unavailable returns a dataset whose elements cannot be computed, because of a gap.
func (r *Run) Unavailable(step tfdataset.Step, gap *python.Gap, inputs ...*Dataset) *Dataset {
	gap = r.Thread.Absorb(gap).Gap
	handles := make([]*graph.Value, len(inputs))
	for i, input := range inputs {
		handles[i] = input.Handle
	}
	return r.NewDataset(step, func(k *graph.Call) *tfdataset.Dataset {
		unboxed := make([]*tfdataset.Dataset, len(k.In))
		for i, handle := range k.In {
			unboxed[i] = Unbox(handle)
		}
		return failing(gap, unboxed)
	}, handles...)
}

func failing(gap *python.Gap, inputs []*tfdataset.Dataset) *tfdataset.Dataset {
	return tfdataset.Failing(func() { panic(&tensor.Error{Code: tensor.Missing, Message: gap.Error(), Cause: gap}) }, inputs...)
}
