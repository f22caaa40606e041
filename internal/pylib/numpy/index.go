package numpy

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// GetItem implements python.HasGetItem.
func (a *Array) GetItem(t *python.Thread, key python.Value) python.Value {
	keys, ok := key.(python.Tuple)
	if !ok {
		keys = python.Tuple{key}
	}
	indices := make([]tensor.Index, len(keys))
	for i, key := range keys {
		indices[i] = basicIndex(t, key)
	}
	out := &Array{storage: a.storage, text: a.text}
	if err := tensor.Catch(func() { out.view = a.view.Index(indices...) }); err != nil {
		python.Raise(python.IndexError, "%v", err)
	}
	if len(out.view.Shape) == 0 {
		return Wrap(out.Tensor().Clone())
	}
	return out
}

func basicIndex(t *python.Thread, key python.Value) tensor.Index {
	switch key := python.MustKnow(key).(type) {
	case python.Int:
		return tensor.Index{Kind: tensor.At, Start: int(key)}
	case *python.Slice:
		index := tensor.Index{Step: 1, HasStart: key.Start != python.None, HasStop: key.Stop != python.None}
		for field, bound := range map[*int]python.Value{&index.Start: key.Start, &index.Stop: key.Stop, &index.Step: key.Step} {
			if bound != python.None {
				*field = t.ToInt(bound)
			}
		}
		return index
	}
	if key == python.None {
		return tensor.Index{Kind: tensor.NewAxis}
	}
	if key != python.Ellipsis {
		python.Unsupported("indexing a NumPy array with %s", python.TypeName(key))
	}
	return tensor.Index{Kind: tensor.Ellipsis}
}
