package tfdataset

import (
	"github.com/tensorloupe/tensorloupe/internal/array/philox"
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Seeds is TensorFlow's pair of random seeds, which determines a random step's
// draws.
type Seeds struct {
	First, Second uint64
	// Reshuffle gives each iteration a pair of its own, drawn from these.
	Reshuffle bool
}

func (s Seeds) generator(p *Pass, d *Dataset) *philox.Generator {
	generator := philox.New(s.First, s.Second)
	if !s.Reshuffle {
		return generator
	}
	epoch := p.nextEpoch(d)
	generator.Skip(epoch / 2)
	pair := generator.Block()
	return philox.New(uint64(pair[epoch%2*2]), uint64(pair[epoch%2*2+1]))
}

// Shuffle yields elements at random from a buffer of the given size, or of the
// whole input if size is UnknownCount.
func Shuffle(input *Dataset, size int, seeds Seeds) *Dataset {
	if size <= 0 && size != UnknownCount {
		tensor.Fail("buffer_size must be greater than zero or UNKNOWN_CARDINALITY")
	}
	shuffle := define(input.Count, func(p *Pass, d *Dataset) Iterator {
		mustHold("the shuffle buffer", input, size)
		generator := seeds.generator(p, d)
		var next Iterator
		var buffer []*Element
		// To fill the buffer is progress, also from an endless input.
		fill, isFilling := p.follow(size), size > 0
		return func() *Element {
			if next == nil {
				next = input.Open(p)
			}
			for size < 0 || len(buffer) < size {
				if isFilling {
					fill()
				}
				e := next()
				if e == nil {
					break
				}
				buffer = append(buffer, e)
			}
			isFilling = false
			if len(buffer) == 0 {
				return nil
			}
			// The oldest element takes the place of the one drawn.
			drawn := int(generator.Uint32()) % len(buffer)
			e := buffer[drawn]
			buffer[drawn], buffer[0] = buffer[0], nil
			buffer = buffer[1:]
			return e
		}
	}, input).recurringAs(input, graph.Pure)
	shuffle.shuffles, shuffle.takesSeeds = true, seeds.Reshuffle
	return shuffle
}
