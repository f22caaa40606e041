package convert

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// rounding finds the columns of float64 that an Example's float_list, which holds float32, has changed.
type rounding struct{ rounded map[string]bool }

func (r *rounding) compare(source *flat.Record, written tfrecord.Example) {
	if source.Raw != nil || source.IsFile {
		return
	}
	for _, field := range source.Full().Fields() {
		stored := written[field.Name].Floats
		if field.DType != tensor.Float64 || len(stored) == 0 || r.rounded[field.Name] {
			continue
		}
		values, err := field.Tensor()
		if err != nil || values.Size() != len(stored) {
			continue
		}
		for i, x := range stored {
			if changes(values.Float(i), x) {
				r.note(field.Name)
			}
		}
	}
}

func (r *rounding) note(name string) {
	if r.rounded == nil {
		r.rounded = map[string]bool{}
	}
	r.rounded[name] = true
}

// changes reports whether a number reads differently as a float32. The 0.1 of a text file does not.
func changes(exact float64, stored float32) bool {
	return strconv.FormatFloat(exact, 'g', -1, 64) != strconv.FormatFloat(float64(stored), 'g', -1, 32) && exact != float64(stored)
}

func (r *rounding) notes() []string {
	if r.rounded == nil {
		return nil
	}
	names := strings.Join(slices.Sorted(maps.Keys(r.rounded)), ", ")
	return []string{"An Example holds float32, so these are rounded to about 7 digits: " + names + "."}
}
