// Package tfstrings binds tf.strings.
package tfstrings

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Define adds the namespace to a library.
func Define(lib *tf.Library) {
	lib.Op("strings.split(input, sep=None, maxsplit=-1, name=None)", func(c *tf.Call) *graph.Value {
		text := c.Tensor("input")
		if text.Rank() != 0 || !c.Has("sep") || c.Text("sep") == "" {
			python.Unsupported("tf.strings.split of other than a scalar by a separator")
		}
		separator := c.Text("sep")
		return c.Apply(graph.Single("StringSplitV2",
			func([]*graph.Value) graph.Spec { return graph.Of(tensor.String, tensor.OfRank(1)) },
			func(k *graph.Call) *tensor.Tensor {
				return tensor.Vector(strings.Split(k.In[0].Strings()[0], separator)...)
			},
		), c.TensorOf("input", tensor.String))
	})
}
