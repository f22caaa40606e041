package tfdata

import (
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/dataset"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

var optionsClass = python.NewClass("tensorflow.data.Options").Open()

// options is a tf.data.Options, or a group of settings inside one. They tune
// TensorFlow's speed, or allow it other orders than the one that we show.
type options struct{ settings python.Dict }

var optionGroups = []string{
	"autotune", "threading", "experimental_distribute", "experimental_optimization", "experimental_threading", "experimental_service",
}

func (*options) Type() *python.Class { return optionsClass }

func (o *options) Attr(_ *python.Thread, name string) python.Value {
	if o.settings.Lookup(name) == nil && slices.Contains(optionGroups, name) {
		o.settings.Put(name, &options{})
	}
	return o.settings.Lookup(name)
}

func (o *options) SetAttr(_ *python.Thread, name string, value python.Value) bool {
	o.settings.Put(name, value)
	return true
}

func defineExperimental(lib *tf.Library, class tf.Class) {
	const space = "data.experimental."
	lib.Class(optionsClass).Constructor("()", func(*tf.Call) python.Value { return &options{} })
	class.Method("options()", func(*tf.Call) python.Value { return &options{} })
	for value, policy := range []string{"OFF", "AUTO", "FILE", "DATA", "HINT"} {
		lib.Const(space+"AutoShardPolicy."+policy, python.Int(value-1))
	}
	for name, method := range map[string]string{
		"Counter": "counter", "RandomDataset": "random",
		"sample_from_datasets": "sample_from_datasets", "choose_from_datasets": "choose_from_datasets",
	} {
		lib.Const(space+name, class.Lookup(method))
	}
	for _, method := range []string{"cardinality", "get_single_element"} {
		lib.Def(space+method+"(dataset)", func(c *tf.Call) python.Value { return c.CallMethod(c.Value("dataset"), method) })
	}
	lib.Def(space+"get_structure(dataset_or_iterator)", func(c *tf.Call) python.Value { return c.GetAttr(c.At(0), "element_spec") })

	// These return a function for Dataset.apply, which calls the method that replaced them.
	for name, method := range map[string]string{
		"ignore_errors": "ignore_errors", "unbatch": "unbatch", "unique": "unique", "scan": "scan", "take_while": "take_while",
		"group_by_window": "group_by_window", "bucket_by_sequence_length": "bucket_by_sequence_length",
		"dense_to_ragged_batch": "ragged_batch", "enumerate_dataset": "enumerate",
	} {
		lib.Def(space+name+"(*args, **kwargs)", func(c *tf.Call) python.Value {
			args, kwargs := c.Rest(), c.Keywords()
			return transformation(name, func(c *tf.Call) python.Value { return c.CallWith(c.GetAttr(c.Self, method), args, kwargs) })
		})
	}
	lib.Def(space+"assert_cardinality(expected_cardinality)", func(outer *tf.Call) python.Value {
		expected := count(outer, "expected_cardinality", 0)
		return transformation("assert_cardinality", func(c *tf.Call) python.Value {
			return transform(c, "assert_cardinality", self(c).Of,
				func(input *dataset.Dataset, n []int) *dataset.Dataset { return dataset.AssertCount(input, n[0]) }, expected)
		})
	})
	lib.Def(space+"shuffle_and_repeat(buffer_size, count=None, seed=None)", func(outer *tf.Call) python.Value {
		outer.Ignore()
		return transformation("shuffle_and_repeat", func(c *tf.Call) python.Value {
			return Method(c, Method(c, self(c), "shuffle", outer.Value("buffer_size"), outer.Value("seed")), "repeat", outer.Value("count"))
		})
	})
	lib.Def(space+"map_and_batch(map_func, batch_size, num_parallel_batches=None, drop_remainder=False, num_parallel_calls=None)", func(outer *tf.Call) python.Value {
		outer.Ignore()
		return transformation("map_and_batch", func(c *tf.Call) python.Value {
			return Method(c, Method(c, self(c), "map", outer.Value("map_func")), "batch", outer.Value("batch_size"), outer.Value("drop_remainder"))
		})
	})
	lib.Def(space+"parallel_interleave(map_func, cycle_length, block_length=1, sloppy=False, buffer_output_elements=None, prefetch_input_elements=None)",
		func(outer *tf.Call) python.Value {
			outer.Ignore()
			return transformation("parallel_interleave", func(c *tf.Call) python.Value {
				return Method(c, self(c), "interleave", outer.Value("map_func"), outer.Value("cycle_length"), outer.Value("block_length"))
			})
		})
	for _, name := range []string{"prefetch_to_device(device, buffer_size=None)", "copy_to_device(target_device, source_device='/cpu:0')"} {
		lib.Def(space+name, func(outer *tf.Call) python.Value {
			outer.Ignore()
			return transformation("to_device", func(c *tf.Call) python.Value { return Method(c, self(c), "prefetch", python.Int(autotune)) })
		})
	}
}

// transformation returns a function for Dataset.apply, whose dataset is the call's Self.
func transformation(name string, apply tf.Func) python.Value {
	return Callback(name, func(c *tf.Call, args []python.Value) python.Value {
		if len(args) != 1 {
			python.Raise(python.TypeError, "%s takes one dataset", name)
		}
		c.Self = toDataset(c, args[0])
		return apply(c)
	})
}
