package numpy

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Str implements python.HasStr.
func (a *Array) Str(t *python.Thread) string {
	if len(a.view.Shape) > 0 || !a.storage.DType().IsInteger() && a.storage.DType() != tensor.Bool {
		python.Unsupported("printing a NumPy array")
	}
	return t.ToStr(a.only())
}

// Repr implements python.HasRepr.
func (a *Array) Repr(*python.Thread) string {
	python.Unsupported("printing a NumPy array")
	return ""
}
