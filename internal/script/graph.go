package script

import (
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/graph"
)

const maxGraphNodes = 300

// Graph lists the ops that were recorded for a step's function, one a line. They
// are ours: TensorFlow builds some of them from several. It is empty if nothing was traced.
func (r *Result) Graph(step *Step) string {
	f := step.dataset.Function
	if f == nil {
		return ""
	}
	names, counts := map[*graph.Value]string{}, map[string]int{}
	declare := func(values []*graph.Value) string {
		parts := make([]string, len(values))
		for i, v := range values {
			names[v] = fmt.Sprint("t", len(names))
			if v.Name != "" {
				if names[v] = v.Name; counts[v.Name] > 0 {
					names[v] += fmt.Sprint(".", counts[v.Name])
				}
				counts[v.Name]++
			}
			parts[i] = names[v] + ": " + v.String()
		}
		return strings.Join(parts, ", ")
	}
	use := func(values []*graph.Value) string {
		parts := make([]string, len(values))
		for i, v := range values {
			if parts[i] = names[v]; parts[i] == "" {
				parts[i] = describeFixed(v)
			}
		}
		return strings.Join(parts, ", ")
	}
	lines := []string{"takes " + declare(f.Params)}
	for i, node := range f.Nodes {
		line := fmt.Sprintf("%s = %s(%s)", declare(node.Outputs), node.Op.Name, use(node.Inputs))
		if i < maxGraphNodes {
			lines = append(lines, fmt.Sprintf("%s  # line %d", strings.TrimPrefix(line, " = "), r.line(node.Site.Span())))
		} else if i == maxGraphNodes {
			lines = append(lines, fmt.Sprintf("... and %d more", len(f.Nodes)-i))
		}
	}
	return strings.Join(append(lines, "returns "+use(f.Results)), "\n")
}

// describeFixed names a constant or a captured value.
func describeFixed(v *graph.Value) string {
	if t := v.Const(); t != nil && t.Size() <= briefValues {
		return strings.TrimPrefix(DescribeTensor(t), t.String()+" ")
	}
	return "<" + v.String() + ">"
}
