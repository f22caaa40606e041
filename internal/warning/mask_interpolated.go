package warning

import (
	"github.com/tensorloupe/tensorloupe/internal/graph"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

// maxClasses is the most distinct values that an image may have to be taken for a mask.
const maxClasses = 24

func maskInterpolated(c *Checker, o *observation) {
	o.each([]string{"ResizeBilinear", "ResizeBicubic", "ResizeArea", "ScaleAndTranslate"}, func(node *graph.Node, in, out *tensor.Tensor) {
		if in.Dim(-1) != 1 || !in.DType().IsInteger() || in.Size() < 4*maxClasses {
			return
		}
		classes := map[float64]bool{}
		for _, x := range in.Floats() {
			if classes[x] = true; len(classes) > maxClasses {
				return
			}
		}
		for _, x := range out.Floats() {
			if !classes[x] && len(classes) > 1 {
				c.warn("mask-interpolated", node.Site,
					`Blending class numbers makes numbers that are no class, or another one. Resize masks with method="nearest".`,
					"this looks like a mask, with %d distinct values, and resizing gave it values such as %.3g", len(classes), x)
				return
			}
		}
	})
}
