//go:build !purego

#include "textflag.h"

// SPREAD puts a constant into each lane of Y15.
#define SPREAD(constant) \
	MOVL constant, CX; \
	VMOVD CX, X15; \
	VPBROADCASTD X15, Y15

// TIMES multiplies x by a constant.
#define TIMES(constant, x) \
	SPREAD(constant); \
	VPMULLD Y15, x, x

// OUTPUTS leaves even+odd in first and even-odd in last, without drop bits.
#define OUTPUTS(even, odd, first, last, drop) \
	VPADDD odd, even, first; \
	VPSUBD odd, even, last; \
	VPSRAD drop, first, first; \
	VPSRAD drop, last, last

// EVEN leaves the even half of accurateLine in Y10, Y11, Y9 and Y8.
#define EVEN(half) \
	VPADDD Y6, Y2, Y8; \
	TIMES($4433, Y8); \
	TIMES($15137, Y6); \
	VPSUBD Y6, Y8, Y6; \
	TIMES($6270, Y2); \
	VPADDD Y8, Y2, Y2; \
	VPADDD Y4, Y0, Y8; \
	VPSUBD Y4, Y0, Y9; \
	VPSLLD $13, Y8, Y8; \
	VPSLLD $13, Y9, Y9; \
	SPREAD(half); \
	VPADDD Y15, Y8, Y8; \
	VPADDD Y15, Y9, Y9; \
	VPADDD Y2, Y8, Y10; \
	VPSUBD Y2, Y8, Y8; \
	VPADDD Y6, Y9, Y11; \
	VPSUBD Y6, Y9, Y9

// TERM leaves x*constant + a + b in out.
#define TERM(constant, x, a, b, out) \
	TIMES(constant, x); \
	VPADDD a, x, x; \
	VPADDD b, x, out

// ODD leaves the odd half in Y12 to Y15. On the way Y0, Y2, Y4 and Y6 are z37, z15, z17 and z35.
#define ODD \
	VPADDD Y7, Y3, Y0; \
	VPADDD Y5, Y1, Y2; \
	VPADDD Y2, Y0, Y12; \
	TIMES($9633, Y12); \
	TIMES($-16069, Y0); \
	VPADDD Y12, Y0, Y0; \
	TIMES($-3196, Y2); \
	VPADDD Y12, Y2, Y2; \
	VPADDD Y7, Y1, Y4; \
	TIMES($-7373, Y4); \
	VPADDD Y5, Y3, Y6; \
	TIMES($-20995, Y6); \
	TERM($12299, Y1, Y4, Y2, Y12); \
	TERM($25172, Y3, Y6, Y0, Y13); \
	TERM($16819, Y5, Y6, Y2, Y14); \
	TERM($2446, Y7, Y4, Y0, Y15)

// LINES is accurateLine on Y0 to Y7.
#define LINES(half, drop) \
	EVEN(half); \
	ODD; \
	OUTPUTS(Y10, Y12, Y0, Y7, drop); \
	OUTPUTS(Y11, Y13, Y1, Y6, drop); \
	OUTPUTS(Y9, Y14, Y2, Y5, drop); \
	OUTPUTS(Y8, Y15, Y3, Y4, drop)

// QUARTERS transposes each half of four rows.
#define QUARTERS(a, b, c, d, p, q, r, s) \
	VPUNPCKLDQ b, a, p; \
	VPUNPCKHDQ b, a, q; \
	VPUNPCKLDQ d, c, a; \
	VPUNPCKHDQ d, c, b; \
	VPUNPCKLQDQ b, q, r; \
	VPUNPCKHQDQ b, q, s; \
	VPUNPCKHQDQ a, p, q; \
	VPUNPCKLQDQ a, p, p

#define HALVES(top, bottom, low, high) \
	VPERM2I128 $0x20, bottom, top, low; \
	VPERM2I128 $0x31, bottom, top, high

#define TRANSPOSE \
	QUARTERS(Y0, Y1, Y2, Y3, Y8, Y9, Y10, Y11); \
	QUARTERS(Y4, Y5, Y6, Y7, Y12, Y13, Y14, Y15); \
	HALVES(Y8, Y12, Y0, Y4); \
	HALVES(Y9, Y13, Y1, Y5); \
	HALVES(Y10, Y14, Y2, Y6); \
	HALVES(Y11, Y15, Y3, Y7)

#define LOAD(row, y) \
	VPMOVSXWD (16*row)(AX), y; \
	VPMULLD (32*row)(BX), y, y

// STORE clamps four rows to bytes about 128, which Y15 holds.
#define STORE(a, b, c, d) \
	VPACKSSDW b, a, Y8; \
	VPACKSSDW d, c, Y9; \
	VPACKSSWB Y9, Y8, Y8; \
	VPXOR Y15, Y8, Y8; \
	VEXTRACTI128 $1, Y8, X9; \
	VPUNPCKLDQ X9, X8, X10; \
	VPUNPCKHDQ X9, X8, X11; \
	VMOVQ X10, (DI); \
	VPEXTRQ $1, X10, (DI)(DX*1); \
	LEAQ (DI)(DX*2), DI; \
	VMOVQ X11, (DI); \
	VPEXTRQ $1, X11, (DI)(DX*1); \
	LEAQ (DI)(DX*2), DI

// func accurateAVX2(b *block, multipliers *[64]int32, out *byte, stride int)
TEXT ·accurateAVX2(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), AX
	MOVQ multipliers+8(FP), BX
	MOVQ out+16(FP), DI
	MOVQ stride+24(FP), DX
	LOAD(0, Y0)
	LOAD(1, Y1)
	LOAD(2, Y2)
	LOAD(3, Y3)
	LOAD(4, Y4)
	LOAD(5, Y5)
	LOAD(6, Y6)
	LOAD(7, Y7)
	LINES($(1<<10), $11)
	TRANSPOSE
	LINES($(1<<17), $18)
	TRANSPOSE
	SPREAD($0x80808080)
	STORE(Y0, Y1, Y2, Y3)
	STORE(Y4, Y5, Y6, Y7)
	VZEROUPPER
	RET
