package codegen

import (
	"fmt"
	"slices"
	"strings"
)

// Concatenate returns a script that reads several datasets one after another, from the script of each.
func Concatenate(scripts []string) string {
	var imports, functions, calls []string
	for i, code := range scripts {
		var body []string
		for line := range strings.Lines(code) {
			line = strings.TrimSuffix(line, "\n")
			switch {
			case strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "from "):
				if !slices.Contains(imports, line) {
					imports = append(imports, line)
				}
			case line != "":
				body = append(body, "    "+line)
			case len(body) > 0 && body[len(body)-1] != "":
				body = append(body, "")
			}
		}
		name := fmt.Sprintf("read_part_%d", i+1)
		functions = append(functions, fmt.Sprintf("def %s():\n%s\n    return ds", name, strings.Join(body, "\n")))
		if i == 0 {
			calls = append(calls, "ds = "+name+"()")
		} else {
			calls = append(calls, "ds = ds.concatenate("+name+"())")
		}
	}
	slices.SortStableFunc(imports, func(a, b string) int { return strings.Compare(b[:1], a[:1]) }) // "import" before "from"
	sections := slices.Concat([]string{strings.Join(imports, "\n")}, functions, []string{strings.Join(calls, "\n")})
	return strings.Join(sections, "\n\n\n") + "\n"
}
