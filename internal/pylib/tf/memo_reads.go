package tf

// This file lets a python.Memo keep a statement that reads datasets. A dataset is never copied: every run builds its own,
// in the same order, so its place in that order names it.

import (
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// Save implements python.Part.
func (d *Dataset) Save(t *python.Thread) (any, []python.Value) {
	if d.serial == 0 {
		return python.Unsavable, nil
	}
	state, attrs := d.attrs.Save(t)
	if state == python.Unsavable {
		return state, nil
	}
	return savedDataset{d.serial, d.Class}, attrs
}

type savedDataset struct {
	serial int
	class  *python.Class
}

// Restore implements python.Part.
func (d *Dataset) Restore(t *python.Thread, state any, attrs []python.Value) {
	saved := state.(savedDataset)
	built := RunOf(t).built[saved.serial-1]
	*d = Dataset{Handle: built.Handle, Of: built.Of, Class: saved.class, serial: saved.serial}
	d.attrs.Restore(t, nil, attrs)
}

// reads is the python.Part for what reading datasets changes. The Run holds that state.
type reads struct{ _ byte }

type savedReads struct {
	datasets []savedRead // in the order of Run.built
	computed []bool      // in the order of Run.Traces
}

type savedRead struct {
	epochs                                     uint64
	variable                                   string
	fitted, distributed, isReread, isReadToEnd bool
}

func (*reads) Save(t *python.Thread) (any, []python.Value) {
	r := RunOf(t)
	saved := savedReads{make([]savedRead, len(r.built)), make([]bool, len(r.Traces))}
	for i, d := range r.built {
		if role := r.roles[d.Real()]; role != nil {
			saved.datasets[i] = savedRead{0, role.Variable, role.Fitted, role.Distributed, role.IsReread, role.IsReadToEnd}
		}
		saved.datasets[i].epochs = r.Pass.Epochs(d.Real())
	}
	for i, trace := range r.Traces {
		saved.computed[i] = trace.Computed.Load()
	}
	return saved, nil
}

func (*reads) Restore(t *python.Thread, state any, _ []python.Value) {
	r, saved := RunOf(t), state.(savedReads)
	for i, read := range saved.datasets {
		d := r.built[i].Real()
		r.Pass.SetEpochs(d, read.epochs)
		role := r.RoleOf(d)
		role.Variable, role.Fitted, role.Distributed = read.variable, read.fitted, read.distributed
		role.IsReread, role.IsReadToEnd = read.isReread, read.isReadToEnd
	}
	for i, isComputed := range saved.computed {
		r.Traces[i].Computed.Store(isComputed)
	}
}

// readMark is what reading datasets can change, and reads cannot copy.
type readMark struct {
	pass       tfdataset.Footprint
	fullCaches int
	places     int // a hash of where each dataset was last read
}

func (r *Run) readMark() (mark readMark) {
	if r.Pass == nil {
		return mark
	}
	mark.pass = r.Pass.Footprint()
	for _, d := range r.built {
		mark.pass.Epochs -= r.Pass.Epochs(d.Real())
		if d.Real().IsFullCache() {
			mark.fullCaches++
		}
		if role := r.roles[d.Real()]; role != nil && role.ReadAt.End > 0 {
			mark.places = (mark.places*31+role.ReadAt.Start)*31 + role.ReadAt.End + d.serial
		}
	}
	return mark
}
