package element

import (
	"encoding/binary"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// A Writer packs values for another instance of this program. It leaves out the script's classes, and the units of axes.
type Writer struct {
	Bytes []byte
	// OnlyShapes leaves out the values of large tensors of numbers. A Reader gives zeros for them.
	OnlyShapes bool
}

// largeTensor is the number of values from which OnlyShapes leaves them out.
const largeTensor = 1024

// Number adds a number.
func (w *Writer) Number(n uint64) { w.Bytes = binary.AppendUvarint(w.Bytes, n) }

// Texts adds a list of strings.
func (w *Writer) Texts(texts []string) {
	w.Number(uint64(len(texts)))
	for _, text := range texts {
		w.Number(uint64(len(text)))
		w.Bytes = append(w.Bytes, text...)
	}
}

// Value adds a value. It fails as a kernel does if that holds a variant, such as a dataset.
func (w *Writer) Value(v Value) {
	w.Number(uint64(v.Kind))
	if v.Kind == Dense || v.Kind == Dataset {
		w.tensor(v.Tensor)
		return
	}
	w.Number(uint64(len(v.Items)))
	for i, item := range v.Items {
		if v.Kind == Dict {
			w.key(v.Fields.Keys[i])
		}
		w.Value(item)
	}
}

// key adds a list of one string, or an empty list and a number.
func (w *Writer) key(key any) {
	if text, ok := key.(string); ok {
		w.Texts([]string{text})
		return
	}
	w.Texts(nil)
	w.Number(uint64(key.(int)))
}

func (w *Writer) tensor(t *tensor.Tensor) {
	w.Number(uint64(t.DType()))
	w.Number(uint64(t.Rank()))
	for _, size := range t.Shape() {
		w.Number(uint64(size))
	}
	if t.DType() == tensor.String {
		w.Texts(t.Strings())
		return
	}
	if w.OnlyShapes && t.Size() >= largeTensor && t.DType().IsNumeric() {
		w.Number(0)
		return
	}
	w.Number(1)
	w.Bytes = append(w.Bytes, t.Bytes()...)
}

// A Reader unpacks what a Writer wrote, in the same order. It panics on anything else.
type Reader struct {
	Bytes []byte
	// Zeros is the storage that all tensors without values share. The Reader adds to it.
	Zeros map[tensor.DType]*tensor.Tensor
}

// Number reads a number.
func (r *Reader) Number() uint64 {
	n, size := binary.Uvarint(r.Bytes)
	r.take(max(size, 1))
	return n
}

func (r *Reader) take(size int) []byte {
	taken := r.Bytes[:size]
	r.Bytes = r.Bytes[size:]
	return taken
}

// Texts reads a list of strings.
func (r *Reader) Texts() []string {
	texts := make([]string, r.Number())
	for i := range texts {
		texts[i] = string(r.take(int(r.Number())))
	}
	return texts
}

// Value reads a value. Its containers get the Fields of those in like, which is of the same type, or is Unknown.
func (r *Reader) Value(like Value) Value {
	v := Value{Kind: Kind(r.Number())}
	if v.Kind == Dense {
		v.Tensor = r.tensor()
		return v
	}
	var keys []any
	for i := range int(r.Number()) {
		if v.Kind == Dict {
			keys = append(keys, r.key())
		}
		var itemLike Value
		if like.Kind == v.Kind {
			itemLike = like.Items[i]
		}
		v.Items = append(v.Items, r.Value(itemLike))
	}
	if like.Kind == v.Kind {
		v.Fields = like.Fields
	} else if v.Kind == Dict {
		v.Fields = &Fields{Keys: keys}
	}
	return v
}

func (r *Reader) key() any {
	if texts := r.Texts(); len(texts) > 0 {
		return texts[0]
	}
	return int(r.Number())
}

func (r *Reader) tensor() *tensor.Tensor {
	dtype := tensor.DType(r.Number())
	shape := make([]int, r.Number())
	for i := range shape {
		shape[i] = int(r.Number())
	}
	if dtype == tensor.String {
		return tensor.From(r.Texts(), shape...)
	}
	if r.Number() == 0 {
		return r.zeros(dtype, shape)
	}
	t, err := tensor.FromBytes(dtype, r.take(tensor.Product(shape)*dtype.Size()), shape...)
	if err != nil {
		panic(err)
	}
	return t
}

func (r *Reader) zeros(dtype tensor.DType, shape []int) *tensor.Tensor {
	size := tensor.Product(shape)
	if r.Zeros[dtype] == nil || r.Zeros[dtype].Size() < size {
		r.Zeros[dtype] = tensor.New(dtype, size)
	}
	return r.Zeros[dtype].Rows(0, size).Reshape(shape...)
}
