package script

import (
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// ReadGlobal calls read with the value of one of the script's variables. It
// reports false if there is no such variable, or if read raises.
func (r *Result) ReadGlobal(name string, read func(*tf.Run, python.Value)) bool {
	return r.ReadGlobalAt(0, name, read)
}

// ReadGlobalAt is ReadGlobal for the variables of the module that holds a position.
func (r *Result) ReadGlobalAt(position int, name string, read func(*tf.Run, python.Value)) bool {
	if r.thread == nil {
		return false
	}
	value := r.thread.GlobalsAt(position).Lookup(name)
	r.thread.SetSteps(r.budget)
	return value != nil && r.thread.Try(func() {
		defer r.run.RaiseFailure()
		read(r.run, value)
	}) == nil
}
