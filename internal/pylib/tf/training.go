package tf

import (
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// Role is what the script did with a dataset, as far as that shows whether it is trained on.
type Role struct {
	// Variable is the last variable or attribute that the dataset was assigned to.
	Variable string
	// Fitted says that it was given to a model's fit as the training data.
	Fitted bool
	// Distributed says that it was given to a distribution strategy.
	Distributed bool
	// ReadAt is where the script last began to iterate over it.
	ReadAt source.Span
	// IsReread says that the script reads it again at the same place, or after it has read it to its end.
	IsReread bool
	// IsReadToEnd says that one of the script's iterators over it has ended.
	IsReadToEnd bool
	// Generator is the callable that from_generator was given.
	Generator python.Value
	// Readers hold an element against each model that the dataset was given to. They return what that model would raise.
	Readers []func(element.Value) error
}

// RoleOf returns the role of a dataset, which the caller may change.
func (r *Run) RoleOf(d *tfdataset.Dataset) *Role {
	if d == nil || r.inKernel {
		return new(Role)
	}
	if r.roles[d] == nil {
		r.roles[d] = new(Role)
	}
	return r.roles[d]
}

// CurrentTrace returns the trace of the dataset function that is being traced, or nil.
func (r *Run) CurrentTrace() *Trace { return r.tracing }
