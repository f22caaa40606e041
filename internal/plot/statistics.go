package plot

import (
	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// Statistics returns the figures that stand beside a plot of a real or bool tensor.
func Statistics(t *tensor.Tensor) *protocol.Stats { return measure(t).describe(t) }
