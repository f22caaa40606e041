package tensor

// Runs goes through the values of a tensor in storage order, and says to which result of a reduction each belongs.
// That needs no transposed copy, and each result still gets its values in row-major order.
type Runs struct {
	// IsOneResult says that the values of a run all belong to one result. Otherwise they belong to successive ones.
	IsOneResult bool

	groups []axisGroup // innermost first
	result int
}

// An axisGroup is adjacent axes that are all reduced, or all kept.
type axisGroup struct {
	size, at int
	stride   int // among the results; 0 if it is reduced
}

// NewRuns starts at the first value of a tensor that has some.
func NewRuns(shape, axes []int) *Runs {
	var groups []axisGroup
	reduced, results := Axes(axes, len(shape)), 1
	for axis := len(shape) - 1; axis >= 0; axis-- {
		next := axisGroup{size: shape[axis]}
		if !reduced[axis] {
			next.stride = results
			results *= next.size
		}
		switch last := len(groups) - 1; {
		case next.size == 1:
		case last >= 0 && reduced[axis] == (groups[last].stride == 0):
			groups[last].size *= next.size
		default:
			groups = append(groups, next)
		}
	}
	if groups == nil {
		groups = []axisGroup{{size: 1}}
	}
	return &Runs{IsOneResult: groups[0].stride == 0, groups: groups}
}

// Next passes the next run, or its first values up to a limit. It returns the result of the first value, and their number.
func (r *Runs) Next(limit int) (result, count int) {
	result, count = r.result, min(limit, r.groups[0].size-r.groups[0].at)
	for i, steps := 0, count; i < len(r.groups); i, steps = i+1, 1 {
		group := &r.groups[i]
		group.at += steps
		r.result += steps * group.stride
		if group.at < group.size {
			break
		}
		group.at = 0
		r.result -= group.size * group.stride
	}
	return result, count
}

// foldRuns combines every value of t into its result.
func foldRuns[W int64 | float64](results []W, t *Tensor, axes []int, op *Binary, f func(a, b W) W) {
	if t.Size() == 0 {
		return
	}
	runs := NewRuns(t.shape, axes)
	work := make([]W, min(t.Size(), chunk))
	isSum := op == Add
	for at := 0; at < t.Size(); at += chunk {
		values := work[:min(chunk, t.Size()-at)]
		read(t, values, at)
		for len(values) > 0 {
			first, count := runs.Next(len(values))
			if runs.IsOneResult {
				results[first] = foldRun(results[first], values[:count], isSum, f)
			} else {
				foldEach(results[first:first+count], values, isSum, f)
			}
			values = values[count:]
		}
	}
}

func foldRun[W int64 | float64](result W, values []W, isSum bool, f func(a, b W) W) W {
	for _, x := range values {
		if isSum {
			result += x
		} else {
			result = f(result, x)
		}
	}
	return result
}

func foldEach[W int64 | float64](results, values []W, isSum bool, f func(a, b W) W) {
	for i, x := range values[:len(results)] {
		if isSum {
			results[i] += x
		} else {
			results[i] = f(results[i], x)
		}
	}
}
