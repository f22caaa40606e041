package numpy

import (
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// A selection is a subscript applied to an array.
type selection struct {
	// view is what the slices leave, without the axes that arrays index.
	view     tensor.View
	ellipsis bool

	// picks are the array subscripts, as distances in storage. They broadcast together, and
	// their dimensions go before the axis at of the view.
	picks []*tensor.Tensor
	at    int
}

// subscripts returns the parts of a key as ints, slices, None, Ellipsis and arrays, with the
// number of axes that they name.
func subscripts(t *python.Thread, key value) (parts []value, named int) {
	keys, ok := python.Unwrap(key).(python.Tuple)
	if !ok {
		keys = python.Tuple{key}
	}
	for _, key := range keys {
		switch python.MustKnow(key).(type) {
		case python.Int, *python.Slice:
			named++
		default:
			if key == python.None || key == python.Ellipsis {
				break
			}
			a := indexArray(t, key)
			key, named = a, named+1
			if a.dtype == boolType {
				named += a.rank() - 1
			} else if a.rank() == 0 {
				key = python.Int(a.Index(t))
			}
		}
		parts = append(parts, key)
	}
	return parts, named
}

func indexArray(t *python.Thread, key value) *Array {
	a := ToArray(t, key)
	given, isArray := key.(*Array)
	switch {
	case a.dtype == boolType || a.dtype.Of.IsInteger():
	case isArray && !given.scalar:
		python.Raise(python.IndexError, "arrays used as indices must be of integer (or boolean) type")
	case a.size() == 0:
		return a.cast(t, intType)
	default:
		python.Raise(python.IndexError, "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices")
	}
	return a
}

func position(index, axis, size int) int {
	if index < -size || index >= size {
		python.Raise(python.IndexError, "index %d is out of bounds for axis %d with size %d", index, axis, size)
	}
	return (index + size) % size
}

func (a *Array) selection(t *python.Thread, key value) selection {
	parts, named := subscripts(t, key)
	if named > a.rank() && a.scalar {
		python.Raise(python.IndexError, "invalid index to scalar variable.")
	} else if named > a.rank() {
		python.Raise(python.IndexError, "too many indices for array: array is %d-dimensional, but %d were indexed", a.rank(), named)
	}
	s := selection{view: tensor.View{Offset: a.view.Offset}}
	axis := 0
	keep := func(size, stride int) {
		s.view.Shape, s.view.Strides = append(s.view.Shape, size), append(s.view.Strides, stride)
	}
	keepAxes := func(n int) {
		for ; n > 0; n, axis = n-1, axis+1 {
			keep(a.view.Shape[axis], a.view.Strides[axis])
		}
	}
	// As in NumPy, the dimensions from array and int subscripts stay in place if those subscripts are
	// adjacent, and otherwise come first.
	lastPick := -1
	picked := func(i int) {
		if lastPick < 0 {
			s.at = len(s.view.Shape)
		} else if lastPick != i-1 {
			s.at = 0
		}
		lastPick = i
	}
	for i, part := range parts {
		switch part := part.(type) {
		case python.Int:
			s.view.Offset += position(int(part), axis, a.view.Shape[axis]) * a.view.Strides[axis]
			picked(i)
			axis++
		case *python.Slice:
			r := part.Indices(t, a.view.Shape[axis])
			s.view.Offset += max(r.Start, 0) * a.view.Strides[axis]
			keep(r.Len(t), r.Step*a.view.Strides[axis])
			axis++
		case *Array:
			distances, used := a.distances(part, axis)
			s.picks = append(s.picks, distances)
			picked(i)
			axis += used
		default:
			if part == python.None {
				keep(1, 0)
			} else if s.ellipsis {
				python.Raise(python.IndexError, "an index can only have a single ellipsis ('...')")
			} else {
				s.ellipsis = true
				keepAxes(a.rank() - named)
			}
		}
	}
	keepAxes(a.rank() - axis)
	return s
}

// distances turns positions, or a mask, from an axis on into distances in storage. It also
// returns how many axes they cover.
func (a *Array) distances(index *Array, axis int) (*tensor.Tensor, int) {
	if index.dtype != boolType {
		out := tensor.Cast(index.values(), tensor.Int64).Clone()
		positions := tensor.Data[int64](out)
		for i, p := range positions {
			positions[i] = int64(position(int(p), axis, a.view.Shape[axis]) * a.view.Strides[axis])
		}
		return out, 1
	}
	for i, size := range index.Shape() {
		if own := a.view.Shape[axis+i]; size != own {
			python.Raise(python.IndexError, "boolean index did not match indexed array along axis %d; "+
				"size of axis is %d but size of corresponding boolean axis is %d", axis+i, own, size)
		}
	}
	var distances []int64
	for _, flat := range tensor.Nonzero(index.values()) {
		distance := 0
		for i, size := range slices.Backward(index.Shape()) {
			distance = distance + flat%size*a.view.Strides[axis+i]
			flat = flat / size
		}
		distances = append(distances, int64(distance))
	}
	return tensor.Vector(distances...), index.rank()
}

// runs returns the shape of a selection with picks, and where in storage each run of width
// adjacent elements starts.
func (s selection) runs() (shape, starts []int, width int) {
	var shapes [][]int
	for _, pick := range s.picks {
		shapes = append(shapes, pick.Shape())
	}
	picked, ok := tryBroadcast(shapes...)
	if !ok {
		python.Raise(python.IndexError, "shape mismatch: indexing arrays could not be broadcast together with shapes %s", shapesText(shapes))
	}
	sum := s.picks[0]
	for _, pick := range s.picks[1:] {
		sum = tensor.Add.Apply(sum, pick)
	}
	end, width := len(s.view.Shape), 1
	for end > s.at && s.view.Strides[end-1] == width {
		end--
		width *= s.view.Shape[end]
	}
	outer := tensor.View{Offset: s.view.Offset, Shape: s.view.Shape[:s.at], Strides: s.view.Strides[:s.at]}.Offsets()
	inner := tensor.View{Shape: s.view.Shape[s.at:end], Strides: s.view.Strides[s.at:end]}.Offsets()
	shape = slices.Concat(s.view.Shape[:s.at], picked, s.view.Shape[s.at:])
	if width == 0 {
		return shape, nil, 0
	}
	mustFit(tensor.Int64, len(outer), sum.Size(), len(inner))
	starts = make([]int, 0, len(outer)*sum.Size()*len(inner))
	for _, before := range outer {
		for _, distance := range tensor.Data[int64](sum) {
			for _, after := range inner {
				starts = append(starts, before+int(distance)+after)
			}
		}
	}
	return shape, starts, width
}

// itemOffset returns the place in storage of the one number that a key of plain ints names. It reports false for
// any other key. Loops over items spend most of their time on such keys.
func (a *Array) itemOffset(key value) (at int, ok bool) {
	indices, isTuple := key.(python.Tuple)
	if !isTuple {
		indices = python.Tuple{key}
	}
	if len(indices) != a.rank() || a.scalar || !a.dtype.isNumber() {
		return 0, false
	}
	at = a.view.Offset
	for axis, index := range indices {
		i, isInt := index.(python.Int)
		if !isInt || i < 0 || int(i) >= a.view.Shape[axis] {
			return 0, false
		}
		at += int(i) * a.view.Strides[axis]
	}
	return at, true
}

// setNumber stores a Python number that needs no checks, and reports whether it was one.
func (a *Array) setNumber(at int, v value) bool {
	switch number := v.(type) {
	case python.Float:
		if a.dtype.Of.IsFloat() {
			a.storage.data.WriteFloats(at, []float64{float64(number)})
			return true
		}
	case python.Int:
		if number >= 0 && number <= math.MaxInt8 || a.dtype.Of == tensor.Int64 {
			a.storage.data.WriteInts(at, []int64{int64(number)})
			return true
		}
	}
	return false
}

// GetItem implements python.HasGetItem.
func (a *Array) GetItem(t *python.Thread, key python.Value) python.Value {
	if at, ok := a.itemOffset(key); ok && a.storage.gap == nil {
		item := tensor.New(a.dtype.Of)
		item.CopyRun(0, a.storage.data, at, 1)
		return &Array{File: a.File, storage: &storage{data: item}, dtype: a.dtype.native(), scalar: true}
	}
	defer raiseFailure(t)
	s := a.selection(t, key)
	if s.picks == nil && s.ellipsis {
		return a.viewed(s.view)
	} else if s.picks == nil {
		return a.viewed(s.view).result()
	}
	a.storage.mustBeKnown()
	shape, starts, width := s.runs()
	values := tensor.New(a.dtype.Of, shape...)
	for i, start := range starts {
		values.CopyRun(i*width, a.storage.data, start, width)
	}
	Spend(t, values.Size())
	out := typed(values, a.dtype)
	out.File = a.File
	return out
}

// setItem is a[key] = v. It is a method of the class so that it sees unknown arguments.
func (a *Array) setItem(t *python.Thread, key, v value) {
	if at, ok := a.itemOffset(key); ok && a.setNumber(at, v) {
		return
	}
	s := a.selection(t, key)
	if s.picks == nil {
		target := a.viewed(s.view)
		if target.rank() == 0 && !s.ellipsis && (a.dtype.isObject() || asArray(t, v) == nil) {
			target.assign(fromItems(t, []value{python.MustKnow(v)}, nil, a.dtype))
		} else {
			target.assign(convert(t, v, a.dtype))
		}
		Spend(t, target.size())
		return
	}
	shape, starts, width := s.runs()
	source := convert(t, v, a.dtype)
	spread := typed(tensor.New(a.dtype.Of, shape...), a.dtype)
	if t.Catch(python.ValueError, func() { spread.assign(source) }) != nil {
		python.Raise(python.ValueError, "shape mismatch: value array of shape %s could not be broadcast to indexing result of shape %s",
			shapeText(source.Shape()), shapeText(shape))
	}
	for i, start := range starts {
		a.storage.data.CopyRun(start, spread.storage.data, i*width, width)
	}
	Spend(t, spread.size())
}
