//go:build !purego

package jpeg

import "golang.org/x/sys/cpu"

// vectorIDCT is fastIDCT on eight lines at once. It reports whether this machine has it.
func vectorIDCT(b, multipliers *block, out []byte, stride int) bool {
	idctSSE2(b, multipliers, &out[:7*stride+8][0], stride)
	return true
}

// vectorAccurate is accurateIDCT on eight lines at once. It reports whether this machine has it.
func vectorAccurate(b *block, multipliers *[64]int32, out []byte, stride int) bool {
	if cpu.X86.HasAVX2 {
		accurateAVX2(b, multipliers, &out[:7*stride+8][0], stride)
	}
	return cpu.X86.HasAVX2
}

// vectorYCC is plainYCC for as many groups of sixteen pixels as there are. It returns the number of pixels.
func vectorYCC(out, luma, blue, red []byte) int {
	done := len(luma) &^ 15
	if done == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	yccAVX2(&out[:3*done][0], &luma[0], &blue[:done][0], &red[:done][0], done/16)
	return done
}

// vectorDouble is doubleRow for the samples that follow the first. It returns their number, or 0 if they are too few.
func vectorDouble(out, near, far []byte, evenRounding, oddRounding uint64) int {
	done := len(near) - 1
	if done < 16 || !cpu.X86.HasAVX2 {
		return 0
	}
	doubleAVX2(&out[:2*done+1][1], &near[0], &far[:done+1][0], evenRounding*lanes, oddRounding*lanes, done)
	return done
}

//go:noescape
func doubleAVX2(out, near, far *byte, evenRounding, oddRounding uint64, samples int)

//go:noescape
func idctSSE2(b, multipliers *block, out *byte, stride int)

//go:noescape
func yccAVX2(out, luma, blue, red *byte, groups int)

//go:noescape
func accurateAVX2(b *block, multipliers *[64]int32, out *byte, stride int)
