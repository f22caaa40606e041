package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/element"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// convincing is how many calls must agree on a size that the values of the inputs could decide.
const convincing = 8

// selections are the functions whose results have sizes that depend on values.
var selections = []string{
	"nonzero", "flatnonzero", "argwhere", "where", "unique", "bincount", "find_peaks", "trim_zeros",
	"boolean_mask", "extract", "compress", "setdiff1d", "intersect1d", "union1d",
}

// shapers are the functions whose arguments state sizes.
var shapers = []string{"reshape", "resize", "zeros", "ones", "full", "empty", "eye", "one_hot", "resample"}

// inferResult returns the type that covers a function's results, with None for each size that can vary.
// static has the traced types of the samples' inputs; function may be nil.
func inferResult(samples []sample, static []element.Type, function *syntax.Function) (element.Type, error) {
	if len(samples) == 0 {
		return element.Type{}, ErrNoFix
	}
	result := samples[0].result
	for _, s := range samples {
		if s.result.Any(func(part element.Type) bool { return part.Kind == element.Unknown }) {
			return result, ErrUnknown
		}
		var alike bool
		if result, alike = result.Join(s.result); !alike {
			return result, ErrNoFix
		}
	}
	if result.Any(func(part element.Type) bool { return !part.Kind.IsContainer() && part.Kind != element.Dense }) || !hasTensors(result) {
		return result, ErrNoFix
	}
	var body []syntax.Node
	if function != nil {
		body = function.Body
	}
	stated, untested := inputSizes(samples, static)
	byValue := len(callsOf(body, selections...)) > 0 || slices.ContainsFunc(static, func(of element.Type) bool { return of.DType == tensor.String })
	if len(untested) == 0 && (len(samples) >= convincing || !byValue) {
		return result, nil
	}
	// That the samples agree proves little here. Keep only the sizes that the code or the traced shapes state.
	for _, slice := range find[*syntax.Slice](body...) {
		if literal, ok := slice.High.(*syntax.Literal); ok && slice.Low == nil && slice.Step == nil {
			stated[sizeOf(literal)] = true
		}
	}
	for _, call := range callsOf(body, shapers...) {
		for _, literal := range find[*syntax.Literal](call.Args...) {
			stated[sizeOf(literal)], untested[sizeOf(literal)] = true, false
		}
	}
	return result.MapLeaves(func(leaf element.Type) element.Type {
		for axis, size := range leaf.Shape.Dims {
			if !stated[size] || untested[size] {
				leaf.Shape = leaf.Shape.With(axis, tensor.None)
			}
		}
		return leaf
	}), nil
}

// widen gives each result the widest of the numeric dtypes that it has in any sample, and returns which had several.
func widen(samples []sample) (widened map[int]bool) {
	widest := map[int]tensor.DType{}
	for _, s := range samples {
		for i, leaf := range parts(s.result, "", "") {
			if !leaf.DType.IsReal() {
				continue
			}
			if earlier, seen := widest[i]; seen && earlier != leaf.DType {
				if widened == nil {
					widened = map[int]bool{}
				}
				widened[i], leaf.DType = true, wider(earlier, leaf.DType)
			}
			widest[i] = leaf.DType
		}
	}
	for n := range samples {
		i := -1
		samples[n].result = samples[n].result.MapLeaves(func(leaf element.Type) element.Type {
			if i++; widened[i] && leaf.DType.IsReal() {
				leaf.DType = widest[i]
			}
			return leaf
		})
	}
	return widened
}

// sizeOf returns the value of an integer literal, and None for any other.
func sizeOf(literal *syntax.Literal) int {
	if size, ok := literal.Value.(int64); ok {
		return int(size)
	}
	return tensor.None
}

// inputSizes returns the sizes that tracing knows, and those that can vary but did not in the samples.
func inputSizes(samples []sample, static []element.Type) (stated, untested map[int]bool) {
	stated, untested = map[int]bool{}, map[int]bool{}
	for i, traced := range static[:min(len(static), len(samples[0].inputs))] {
		seen := samples[0].inputs[i].Shape
		for _, s := range samples {
			seen = seen.Relax(s.inputs[i].Shape)
		}
		for axis, size := range seen.Dims {
			if traced.Shape.Rank() == seen.Rank() && traced.Shape.Dim(axis) != tensor.None {
				stated[size] = true
			} else if size != tensor.None {
				untested[size] = true
			}
		}
	}
	return stated, untested
}

// shaped returns code that gives a value its static shape, where the rank is known.
func (s *source) shaped(value string, shape tensor.Shape) string {
	if !shape.Ranked {
		return value
	}
	return s.code("tf.ensure_shape(%s, %s)", value, shapeList(shape))
}

func shapeList(shape tensor.Shape) string {
	sizes := make([]string, len(shape.Dims))
	for i, size := range shape.Dims {
		if sizes[i] = fmt.Sprint(size); size == tensor.None {
			sizes[i] = "None"
		}
	}
	return "[" + strings.Join(sizes, ", ") + "]"
}

func inferredNote(samples []sample) string {
	calls := fmt.Sprint(len(samples), " calls")
	if len(samples) == 1 {
		calls = "1 call"
	}
	return "Dtypes and shapes come from " + calls + " on your data; write None for any size that varies in the rest."
}
