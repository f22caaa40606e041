package tfdataset

// maxFinite is the most elements that a step may have for a loop over it to be taken as one that ends.
const maxFinite = 1_000_000_000

// Ends reports whether the dataset is sure to come to an end.
func (d *Dataset) Ends() bool { return !d.mayNotEnd }

// ending says whether a step of unknown length is sure to end, whatever its inputs do.
func (d *Dataset) ending(isSure bool) *Dataset {
	d.mayNotEnd = !isSure
	return d
}

// follow returns the function that tells the host of each element of one iteration.
func (d *Dataset) follow(p *Pass) (turn func()) {
	switch {
	case d.Ends():
		return p.follow(d.Count)
	case d.Count == UnknownCount:
		// Its input, or the generator that it calls, knows better.
		return func() {}
	}
	return p.follow(Infinite)
}

func (p *Pass) follow(count int) (turn func()) {
	if p.Follow == nil {
		return func() {}
	}
	return p.Follow(count)
}
