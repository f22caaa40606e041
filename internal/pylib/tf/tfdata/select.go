package tfdata

import (
	"github.com/tensorloupe/tensorloupe/internal/dataset"
	"github.com/tensorloupe/tensorloupe/internal/element"
	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/ops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

func defineSelection(class tf.Class) {
	counted := func(method, params string, build func(*dataset.Dataset, int) *dataset.Dataset) {
		class.Method(method+params, func(c *tf.Call) python.Value {
			return transform(c, method, self(c).Of, func(input *dataset.Dataset, n []int) *dataset.Dataset { return build(input, n[0]) }, count(c, "count", -1))
		})
	}
	counted("take", "(count, name=None)", dataset.Take)
	counted("skip", "(count, name=None)", dataset.Skip)
	counted("repeat", "(count=None, name=None)", dataset.Repeat)

	// The arguments of these change how TensorFlow works, but not what it yields.
	plain := func(method, params string, build func(*dataset.Dataset) *dataset.Dataset) {
		class.Method(method+params, func(c *tf.Call) python.Value {
			c.Ignore()
			return transform(c, method, self(c).Of, func(input *dataset.Dataset, _ []int) *dataset.Dataset { return build(input) })
		})
	}
	plain("cache", "(filename='', name=None)", dataset.Cache)
	plain("prefetch", "(buffer_size, name=None)", dataset.Identity)
	plain("with_options", "(options, name=None)", dataset.Identity)
	plain("ignore_errors", "(log_warning=False, name=None)", dataset.IgnoreErrors)

	class.Method("unique(name=None)", func(c *tf.Call) python.Value {
		of := self(c).Of
		if of.Exact() && (of.Kind != element.Dense || !ops.IsIndex(of.DType) && of.DType != tensor.String) {
			python.Raise(python.TypeError, "`tf.data.Dataset.unique` only supports single tensors of type int32, int64 or string, not %s.", of)
		}
		return transform(c, "unique", of, func(input *dataset.Dataset, _ []int) *dataset.Dataset { return dataset.Unique(input) })
	})
	class.Method("shard(num_shards, index, name=None)", func(c *tf.Call) python.Value {
		return transform(c, "shard", self(c).Of, func(input *dataset.Dataset, n []int) *dataset.Dataset { return dataset.Shard(input, n[0], n[1]) },
			count(c, "num_shards", 0), count(c, "index", 0))
	})
	class.Method("enumerate(start=0, name=None)", func(c *tf.Call) python.Value {
		return transform(c, "enumerate", element.TupleType(element.ScalarType(tensor.Int64), self(c).Of),
			func(input *dataset.Dataset, n []int) *dataset.Dataset { return dataset.Enumerate(input, n[0]) }, count(c, "start", 0))
	})
	class.Method("shuffle(buffer_size, seed=None, reshuffle_each_iteration=True, name=None)", func(c *tf.Call) python.Value {
		seeds, exact := seedsFor(c, c.Value("seed"), !c.Has("reshuffle_each_iteration") || c.Bool("reshuffle_each_iteration"))
		step := dataset.Step{Operation: "shuffle", Type: self(c).Of, OwnDraws: !exact}
		return New(c, step, []*tf.Dataset{self(c)}, []*graph.Value{convert(c, c.Value("buffer_size"), tensor.Int64)},
			func(k *graph.Call, inputs []*dataset.Dataset, in []*tensor.Tensor) *dataset.Dataset {
				return dataset.Shuffle(inputs[0], scalars(in)[0], seeds(k.Env))
			})
	})
}
