//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// PIXELS converts the four bytes that a field of the tap points at: those above into the low half of y, and those below into the high half.
#define PIXELS(field, x, y) \
	MOVLQSX field(BX), DX; \
	VMOVD (AX)(DX*1), x; \
	VPINSRD $1, (SI)(DX*1), x, x; \
	VPMOVZXBD x, y; \
	VCVTDQ2PS y, y

// LERP leaves lerp(a, b, fraction) in a.
#define LERP(a, b, fraction) \
	VSUBPS a, b, b; \
	VMULPS fraction, b, b; \
	VADDPS b, a, a

// func rgbAVX2(out *float32, above, below *uint8, columns *tap, pixels int, fraction float32)
TEXT ·rgbAVX2(SB), NOSPLIT, $0-44
	MOVQ out+0(FP), DI
	MOVQ above+8(FP), AX
	MOVQ below+16(FP), SI
	MOVQ columns+24(FP), BX
	MOVQ pixels+32(FP), CX
	MOVSS fraction+40(FP), X3
	VBROADCASTSS X3, X3

pixel:
	PIXELS(tap_low, X0, Y0)
	PIXELS(tap_high, X1, Y1)
	VBROADCASTSS tap_fraction(BX), Y2
	LERP(Y0, Y1, Y2)
	VEXTRACTF128 $1, Y0, X1
	LERP(X0, X1, X3)
	VMOVUPS X0, (DI)
	ADDQ $(3*tap__size), BX
	ADDQ $12, DI
	DECQ CX
	JNZ pixel
	VZEROUPPER
	RET
