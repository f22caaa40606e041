package python

// Spend is Step for work that is worth many steps, such as a kernel's.
func (t *Thread) Spend(steps int) {
	before := t.steps
	t.steps -= int64(steps)
	if t.steps < 0 || before/stepsPerPoll != t.steps/stepsPerPoll {
		t.poll()
	}
	// A step stands for some dozens of values, each of which may have been allocated.
	t.Reserve(1, min(steps, MaxAllocation/256)*256)
}
