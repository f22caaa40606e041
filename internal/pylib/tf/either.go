package tf

import "github.com/tensorloupe/tensorloupe/internal/python"

// Either returns which of an argument's two names the call uses, by default the current one.
func (c *Call) Either(current, deprecated string) string {
	hasCurrent := c.Has(current)
	if !c.Has(deprecated) {
		return current
	}
	if hasCurrent {
		python.Raise(python.ValueError, "Cannot specify both '%s' and '%s'", deprecated, current)
	}
	return deprecated
}
