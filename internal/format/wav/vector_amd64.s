//go:build !purego

#include "textflag.h"

// func int16AVX2(dst *float32, raw *byte, n int, scale float32)
TEXT ·int16AVX2(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ raw+8(FP), AX
	MOVQ n+16(FP), CX
	MOVSS scale+24(FP), X1
	VBROADCASTSS X1, Y1
	XORQ SI, SI

group:
	VPMOVSXWD (AX)(SI*2), Y0
	VCVTDQ2PS Y0, Y0
	VMULPS Y1, Y0, Y0
	VMOVUPS Y0, (DI)(SI*4)
	ADDQ $8, SI
	CMPQ SI, CX
	JLT group
	VZEROUPPER
	RET
