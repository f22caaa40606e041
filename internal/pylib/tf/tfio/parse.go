package tfio

import (
	"errors"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/ops"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func defineParsing(lib *tf.Library) {
	lib.Def("io.parse_example(serialized, features, example_names=None, name=None)", func(c *tf.Call) python.Value {
		c.Ignore("example_names")
		return parseAsAsked(c, c.TensorOf("serialized", tensor.String))
	})
	lib.Def("io.parse_single_example(serialized, features, example_names=None, name=None)", func(c *tf.Call) python.Value {
		c.Ignore("example_names")
		return parseAsAsked(c, singleRecord(c))
	})
	lib.Def("io.parse_single_sequence_example(serialized, context_features=None, sequence_features=None, example_name=None, name=None)",
		func(c *tf.Call) python.Value {
			c.Ignore("example_name")
			return parseSequences(c, singleRecord(c))[:2]
		})
	lib.Def("io.parse_sequence_example(serialized, context_features=None, sequence_features=None, example_names=None, name=None)",
		func(c *tf.Call) python.Value {
			c.Ignore("example_names")
			return parseSequences(c, c.TensorOf("serialized", tensor.String))
		})
}

// parseAsAsked parses Examples by the argument features.
func parseAsAsked(c *tf.Call, records *graph.Value) python.Value {
	if hasComposite(c, c.Value("features")) {
		return c.Thread.Call(c.Import("_tensorflow.features.parse"), tf.Wrap(records), c.Value("features"))
	}
	return parseExamples(c, records, exampleFeatures(c))
}

func parseSequences(c *tf.Call, records *graph.Value) python.Tuple {
	context := readFeatures(c, "context_features")
	lists := readFeatures(c, "sequence_features")
	if len(context)+len(lists) == 0 {
		python.Raise(python.ValueError, "Both context_features and sequence_features are None, but at least one should have values.")
	}
	parsed, lengths := parseFeatureLists(c, records, lists)
	return python.Tuple{parseExamples(c, records, context), parsed, lengths}
}

func singleRecord(c *tf.Call) *graph.Value {
	record := c.Run.Convert(c.Value("serialized"), tensor.String)
	if record.Rank() > 0 {
		tf.RaiseShape("Input serialized must be a scalar")
	}
	if record.Rank() == 0 && !record.Vague {
		return record
	}
	scalar := ops.EnsureShape(record, tensor.Known())
	scalar.Vague = false
	return scalar
}

func exampleFeatures(c *tf.Call) []*feature {
	features := readFeatures(c, "features")
	if len(features) == 0 {
		python.Raise(python.ValueError, "Argument `features` cannot be None or empty.")
	}
	for _, f := range features {
		if f.layout == sequence && !f.allowMissing {
			python.RaiseFor(&OpenFeature{Key: f.name}, python.ValueError, "Unsupported: FixedLenSequenceFeature requires allow_missing to be True.")
		}
	}
	return features
}

func checkRecord(err error) {
	if err != nil {
		panic(&tensor.Error{Message: "Could not parse example input: it is not a well-formed protocol buffer", Cause: err})
	}
}

// fewFeatures is the most features whose keys are quicker to compare than to look up.
const fewFeatures = 8

// finder picks the wanted features out of one record after another.
type finder struct {
	features []*feature
	byKey    map[string][]int
	stored   [][]byte // by feature, in the current record
	found    []bool
}

func newFinder(features []*feature) func() *finder {
	byKey := map[string][]int{}
	for i, f := range features {
		byKey[f.key] = append(byKey[f.key], i)
	}
	return func() *finder {
		return &finder{features, byKey, make([][]byte, len(features)), make([]bool, len(features))}
	}
}

func (f *finder) search(record string, walk func([]byte, func(name, value []byte) error) error) {
	clear(f.stored)
	clear(f.found)
	checkRecord(walk(bytesOf(record), func(name, value []byte) error {
		if len(f.features) <= fewFeatures {
			for i, wanted := range f.features {
				if wanted.key == string(name) {
					f.stored[i], f.found[i] = value, true
				}
			}
			return nil
		}
		for _, i := range f.byKey[string(name)] {
			f.stored[i], f.found[i] = value, true
		}
		return nil
	}))
}

func parseExamples(c *tf.Call, records *graph.Value, features []*feature) python.Value {
	start := newFinder(features)
	return results(features, records.Shape, c.Run.ApplyAll(&graph.Op{
		Name: "ParseExampleV2",
		Rule: func(in []*graph.Value) (specs []graph.Spec) {
			if in[0].Rank() > 1 {
				tensor.FailShape("Shape must be at most rank 1 but is rank %d", in[0].Rank())
			}
			for _, f := range features {
				specs = append(specs, f.specs(in[0].Shape)...)
			}
			return specs
		},
		Kernel: func(k *graph.Call) (out []*tensor.Tensor) {
			columns := newColumns(features, k.In[0].Size())
			finder := start()
			var stored tfrecord.Feature
			var row int
			if failure, failed := errors.AsType[*tensor.Error](tensor.Catch(func() {
				for i, record := range k.In[0].Strings() {
					row = i
					finder.search(record, tfrecord.WalkFeatures)
					for i := range columns {
						checkRecord(stored.Unmarshal(finder.stored[i]))
						columns[i].add(&stored, record)
					}
				}
			})); failed {
				failure.Cause = &element.BadRow{Row: row, Rows: k.In[0].Size(), Cause: failure.Cause}
				panic(failure)
			}
			for i := range columns {
				out = append(out, columns[i].tensors(k.In[0].Shape())...)
			}
			return out
		},
	}, records))
}

// parseFeatureLists treats the steps of each list as a batch of features. It
// returns the lists, and the number of steps of each dense one.
func parseFeatureLists(c *tf.Call, records *graph.Value, lists []*feature) (parsed, lengths *python.Dict) {
	of := element.TupleType()
	for _, f := range lists {
		switch f.layout {
		case fixed:
			advice := rule.Advise("`%s` is in sequence_features, where each feature has steps. "+
				"Describe one step with FixedLenSequenceFeature, or move the key to context_features.", f.name)
			python.RaiseFor(advice, python.ValueError, "Unsupported FixedLenFeature for the key %q: a feature list needs FixedLenSequenceFeature.", f.name)
		case sequence:
			f.layout, f.fallback = fixed, nil
		default:
			f.allowMissing = true
		}
		of.Items = append(of.Items, f.listType())
	}
	start, batched := newFinder(lists), of
	if records.Rank() != 0 {
		batched = of.Batched(records.Shape.WithRank(1).Dim(0))
	}
	outputs := c.Run.ApplyAll(&graph.Op{
		Name: "ParseSequenceExampleV2",
		Rule: func(in []*graph.Value) []graph.Spec {
			return append(batched.Components(), slices.Repeat([]graph.Spec{graph.Of(tensor.Int64, in[0].Shape)}, len(lists))...)
		},
		Kernel: func(k *graph.Call) []*tensor.Tensor {
			finder := start()
			rows := make([]element.Value, k.In[0].Size())
			counts := make([]*tensor.Tensor, len(lists))
			for i := range counts {
				counts[i] = tensor.New(tensor.Int64, k.In[0].Shape()...)
			}
			for row, record := range k.In[0].Strings() {
				var components []*tensor.Tensor
				for i, list := range readLists(finder, record, lists) {
					components = append(components, list.tensors([]int{len(list.counts)})...)
					tensor.Data[int64](counts[i])[row] = int64(len(list.counts))
				}
				rows[row] = of.Pack(components)
			}
			if k.In[0].Rank() == 0 {
				return append(of.Unpack(rows[0]), counts...)
			}
			return append(batched.Unpack(element.Combine(rows, element.Padding{}.Batch)), counts...)
		},
	}, records)
	parsed, lengths = python.NewDict(), python.NewDict()
	for i, list := range c.Run.Pack(batched, outputs).(python.Tuple) {
		parsed.Put(lists[i].name, list)
		if lists[i].layout == fixed {
			lengths.Put(lists[i].name, tf.Wrap(outputs[len(outputs)-len(lists)+i]))
		}
	}
	return parsed, lengths
}

// listType is the type of one record's feature list.
func (f *feature) listType() element.Type {
	of := element.TensorType(f.dtype, tensor.OfRank(2))
	switch f.layout {
	case sparse:
		of.Kind = element.Sparse
	case ragged:
		of.Kind, of.RaggedRank, of.Splits = element.Ragged, 1, f.splits
	default:
		of.Shape = tensor.Known(f.shape...).Insert(0, tensor.None)
	}
	return of
}

func readLists(finder *finder, record string, lists []*feature) []column {
	finder.search(record, tfrecord.WalkFeatureLists)
	columns := newColumns(lists, 0)
	var stored tfrecord.Feature
	for i := range columns {
		list := &columns[i]
		list.isList = true
		if !finder.found[i] && !list.allowMissing {
			tensor.FailFor(missingList(record, list.key), tensor.InvalidArgument, "Feature list '%s' is required but could not be found.", list.key)
		}
		checkRecord(tfrecord.WalkSteps(finder.stored[i], func(step []byte) error {
			checkRecord(stored.Unmarshal(step))
			list.add(&stored, record)
			return nil
		}))
	}
	return columns
}

// results groups a parsing op's outputs by feature.
func results(features []*feature, rows tensor.Shape, outputs []*graph.Value) *python.Dict {
	parsed := python.NewDict()
	for _, f := range features {
		parts := slices.Clip(outputs[:len(f.specs(rows))])
		outputs = outputs[len(parts):]
		switch len(parts) {
		case 1:
			parsed.Put(f.name, tf.Wrap(parts[0]))
		case 2:
			parsed.Put(f.name, &tf.Ragged{Flat: parts[0], Splits: parts[1:]})
		default:
			parsed.Put(f.name, tf.NewSparse(parts[0], parts[1], parts[2]))
		}
	}
	return parsed
}
