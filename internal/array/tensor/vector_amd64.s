//go:build !purego

#include "textflag.h"

// The sign of a complex number's imaginary part.
DATA imaginarySign<>+0(SB)/8, $0
DATA imaginarySign<>+8(SB)/8, $0x8000000000000000
GLOBL imaginarySign<>(SB), RODATA|NOPTR, $16
DATA oneHalf<>+0(SB)/8, $0.5
GLOBL oneHalf<>(SB), RODATA|NOPTR, $8

#define EACH(operation, loop) \
loop: \
	VMOVUPS (AX)(SI*4), Y0; \
	operation (BX)(SI*4), Y0, Y0; \
	VMOVUPS Y0, (DI)(SI*4); \
	ADDQ $8, SI; \
	CMPQ SI, CX; \
	JLT loop; \
	VZEROUPPER; \
	RET

// func arithmeticAVX(dst, a, b *float32, n int, operator byte)
TEXT ·arithmeticAVX(SB), NOSPLIT, $0-33
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), AX
	MOVQ b+16(FP), BX
	MOVQ n+24(FP), CX
	MOVB operator+32(FP), DX
	XORQ SI, SI
	CMPB DX, $'-'
	JEQ subtract
	CMPB DX, $'*'
	JEQ multiply
	CMPB DX, $'/'
	JEQ divide
	EACH(VADDPS, add)
	EACH(VSUBPS, subtract)
	EACH(VMULPS, multiply)
	EACH(VDIVPS, divide)

// func magnitudesAVX(dst *float32, src *complex64, n int, low, high float32) int
TEXT ·magnitudesAVX(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), AX
	MOVQ n+16(FP), CX
	MOVSS low+24(FP), X4
	MOVSS high+28(FP), X5
	VBROADCASTSS X4, Y4
	VBROADCASTSS X5, Y5
	XORQ SI, SI

group:
	VMOVUPS (AX)(SI*8), Y0
	VMOVUPS 32(AX)(SI*8), Y1
	VMULPS Y0, Y0, Y0
	VMULPS Y1, Y1, Y1
	VHADDPS Y1, Y0, Y0
	VPERMPD $0xd8, Y0, Y0
	VCMPPS $1, Y0, Y4, Y1 // low < square
	VCMPPS $1, Y5, Y0, Y2 // square < high
	VANDPS Y1, Y2, Y1
	VMOVMSKPS Y1, DX
	CMPL DX, $0xff
	JNE done
	VSQRTPS Y0, Y0
	VMOVUPS Y0, (DI)(SI*4)
	ADDQ $8, SI
	CMPQ SI, CX
	JLT group

done:
	VZEROUPPER
	MOVQ SI, ret+32(FP)
	RET

// TIMES multiplies the two complex numbers in x by those in w, which is lost.
#define TIMES(w, x) \
	VPERMILPD $5, x, Y12; \
	VPERMILPD $15, w, Y13; \
	VMOVDDUP w, w; \
	VMULPD w, x, x; \
	VMULPD Y13, Y12, Y12; \
	VADDSUBPD Y12, x, x

// TURN is timesMinusI, with imaginarySign in Y14.
#define TURN(x) \
	VPERMILPD $5, x, x; \
	VXORPD Y14, x, x

// TWIDDLE loads x from an address, times one twiddle of each of two butterflies.
#define TWIDDLE(offset, address, x) \
	VMOVUPD offset(BX), X8; \
	VINSERTF128 $1, (48+offset)(BX), Y8, Y8; \
	VMOVUPD address, x; \
	TIMES(Y8, x)

// func stageAVX(x *complex128, groups int, stage *[3]complex128, quarter int)
TEXT ·stageAVX(SB), NOSPLIT, $0-32
	MOVQ x+0(FP), AX
	MOVQ groups+8(FP), CX
	MOVQ quarter+24(FP), DX
	SHLQ $4, DX
	LEAQ (DX)(DX*2), SI
	VBROADCASTF128 imaginarySign<>(SB), Y14

group:
	MOVQ stage+16(FP), BX
	LEAQ (AX)(DX*1), DI

butterflies:
	VMOVUPD (AX), Y0
	TWIDDLE(16, (AX)(DX*1), Y1)
	TWIDDLE(0, (AX)(DX*2), Y2)
	TWIDDLE(32, (AX)(SI*1), Y3)
	VADDPD Y1, Y0, Y4
	VSUBPD Y1, Y0, Y5
	VADDPD Y3, Y2, Y6
	VSUBPD Y3, Y2, Y7
	TURN(Y7)
	VADDPD Y6, Y4, Y0
	VADDPD Y7, Y5, Y1
	VSUBPD Y6, Y4, Y2
	VSUBPD Y7, Y5, Y3
	VMOVUPD Y0, (AX)
	VMOVUPD Y1, (AX)(DX*1)
	VMOVUPD Y2, (AX)(DX*2)
	VMOVUPD Y3, (AX)(SI*1)
	ADDQ $96, BX
	ADDQ $32, AX
	CMPQ AX, DI
	JNE butterflies
	ADDQ SI, AX
	DECQ CX
	JNZ group
	VZEROUPPER
	RET

// func untangleAVX(bins *complex64, packed, twiddles *complex128, half, pairs int)
TEXT ·untangleAVX(SB), NOSPLIT, $0-40
	MOVQ bins+0(FP), DI
	MOVQ packed+8(FP), AX
	MOVQ twiddles+16(FP), BX
	MOVQ half+24(FP), DX
	MOVQ pairs+32(FP), CX
	VBROADCASTF128 imaginarySign<>(SB), Y14
	VBROADCASTSD oneHalf<>(SB), Y11

	// SI is 8 times the first of two bins, and DX 8 times the first of their mirrors.
	MOVQ $8, SI
	LEAQ -16(DX*8), DX

pair:
	VMOVUPD (AX)(SI*2), Y0
	VPERMPD $0x4e, (AX)(DX*2), Y1
	VXORPD Y14, Y1, Y1
	VADDPD Y1, Y0, Y2 // even
	VSUBPD Y1, Y0, Y3
	VMOVUPD (BX)(SI*2), Y8
	TIMES(Y8, Y3)
	TURN(Y3) // odd
	VADDPD Y3, Y2, Y0
	VMULPD Y11, Y0, Y0
	VCVTPD2PSY Y0, X0
	VMOVUPS X0, (DI)(SI*1)
	VSUBPD Y3, Y2, Y0
	VSUBPD Y2, Y3, Y1
	VBLENDPD $10, Y1, Y0, Y0
	VMULPD Y11, Y0, Y0
	VCVTPD2PSY Y0, X0
	VPERMILPD $1, X0, X0
	VMOVUPS X0, (DI)(DX*1)
	ADDQ $16, SI
	SUBQ $16, DX
	DECQ CX
	JNZ pair
	VZEROUPPER
	RET

// BUTTERFLY leaves the sum and the difference of the pair at an address and the one half the samples further.
#define BUTTERFLY(address, sum, difference) \
	VCVTPS2PD (address), X8; \
	VCVTPS2PD (address)(DX*2), X9; \
	VADDPD X9, X8, sum; \
	VSUBPD X9, X8, difference

// func firstPassAVX(out *complex128, samples *float32, reversed *int32, n, radix int)
TEXT ·firstPassAVX(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ samples+8(FP), SI
	MOVQ reversed+16(FP), BX
	MOVQ n+24(FP), CX
	LEAQ (CX)(CX*1), DX // a quarter of the samples, in bytes
	CMPQ radix+32(FP), $2
	JNE four

two:
	MOVL (BX), AX
	LEAQ (SI)(AX*8), AX
	BUTTERFLY(AX, X0, X1)
	VMOVUPD X0, (DI)
	VMOVUPD X1, 16(DI)
	ADDQ $8, BX
	ADDQ $32, DI
	SUBQ $2, CX
	JGT two
	RET

four:
	MOVL (BX), AX
	LEAQ (SI)(AX*8), AX
	BUTTERFLY(AX, X0, X1)
	ADDQ DX, AX
	BUTTERFLY(AX, X2, X3)
	VPERMILPD $1, X3, X3
	VXORPD imaginarySign<>(SB), X3, X3
	VADDPD X2, X0, X4
	VADDPD X3, X1, X5
	VSUBPD X2, X0, X6
	VSUBPD X3, X1, X7
	VMOVUPD X4, (DI)
	VMOVUPD X5, 16(DI)
	VMOVUPD X6, 32(DI)
	VMOVUPD X7, 48(DI)
	ADDQ $16, BX
	ADDQ $64, DI
	SUBQ $4, CX
	JGT four
	RET
