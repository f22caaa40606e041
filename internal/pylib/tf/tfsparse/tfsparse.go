// Package tfsparse binds tf.sparse.
package tfsparse

import (
	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/ops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	lib.Op("sparse.to_dense(sp_input, default_value=None, validate_indices=True, name=None)", func(c *tf.Call) *graph.Value {
		x, ok := python.MustKnow(c.Value("sp_input")).(*tf.Sparse)
		if !ok {
			python.Raise(python.TypeError, "Input must be a SparseTensor.")
		}
		fill := c.Run.Const(tensor.New(x.Values.DType))
		if c.Has("default_value") {
			fill = c.TensorOf("default_value", x.Values.DType)
		}
		return c.Apply(graph.Single("SparseToDense",
			func(in []*graph.Value) graph.Spec { return graph.Of(in[1].DType, in[2].AsShape().Merge(x.Shape)) },
			func(k *graph.Call) *tensor.Tensor {
				return tensor.Scatter(nil, tensor.Full(k.In[3], k.Dims()...), ops.RowsAt(k.In[0], k.Dims()), k.In[1], 1)
			}), x.Indices, x.Values, x.DenseShape, fill)
	})
}
