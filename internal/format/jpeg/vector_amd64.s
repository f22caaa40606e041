//go:build !purego

#include "textflag.h"

// The constants of the fast transform, times 64, in each of eight lanes.
DATA sqrt2<>+0(SB)/8, $0x5a805a805a805a80
DATA sqrt2<>+8(SB)/8, $0x5a805a805a805a80
GLOBL sqrt2<>(SB), RODATA|NOPTR, $16
DATA twoCos2<>+0(SB)/8, $0x7640764076407640
DATA twoCos2<>+8(SB)/8, $0x7640764076407640
GLOBL twoCos2<>(SB), RODATA|NOPTR, $16
DATA cosDiff<>+0(SB)/8, $0x4540454045404540
DATA cosDiff<>+8(SB)/8, $0x4540454045404540
GLOBL cosDiff<>(SB), RODATA|NOPTR, $16
DATA cosSum<>+0(SB)/8, $0x98c098c098c098c0
DATA cosSum<>+8(SB)/8, $0x98c098c098c098c0
GLOBL cosSum<>(SB), RODATA|NOPTR, $16

// 128 in each byte.
DATA middle<>+0(SB)/8, $0x8080808080808080
DATA middle<>+8(SB)/8, $0x8080808080808080
GLOBL middle<>(SB), RODATA|NOPTR, $16

// TIMES is times.
#define TIMES(constant, x) \
	MOVOU constant<>(SB), X13; \
	PSLLW $2, x; \
	PMULHW X13, x

// PAIR leaves a+b in sum and a-b in a.
#define PAIR(a, b, sum) \
	MOVO a, sum; \
	PADDW b, sum; \
	PSUBW b, a

// OUTPUTS leaves even+odd in first and even-odd in last.
#define OUTPUTS(even, odd, first, last) \
	PAIR(even, odd, first); \
	MOVO even, last

// LINES is fastEven, fastOdd and fastChain on X0 to X7.
#define LINES \
	PAIR(X0, X4, X8); \
	PAIR(X2, X6, X9); \
	TIMES(sqrt2, X2); \
	PSUBW X9, X2; \
	PAIR(X8, X9, X10); \
	PAIR(X0, X2, X9); \
	MOVO X0, X11; \
	PAIR(X1, X7, X0); \
	PAIR(X5, X3, X2); \
	MOVO X5, X14; \
	PADDW X1, X14; \
	TIMES(twoCos2, X14); \
	MOVO X5, X4; \
	TIMES(cosSum, X4); \
	PSUBW X5, X4; \
	PADDW X14, X4; \
	TIMES(cosDiff, X1); \
	PSUBW X1, X14; \
	PAIR(X0, X2, X12); \
	PSUBW X12, X4; \
	TIMES(sqrt2, X0); \
	PSUBW X4, X0; \
	PSUBW X0, X14; \
	OUTPUTS(X11, X0, X2, X5); \
	OUTPUTS(X9, X4, X1, X6); \
	OUTPUTS(X8, X14, X3, X4); \
	OUTPUTS(X10, X12, X0, X7)

#define WEAVE(low, high, a, b) \
	MOVO a, X8; \
	low b, a; \
	high b, X8; \
	MOVO X8, b

#define SWAP(a, b) \
	MOVO a, X8; \
	MOVO b, a; \
	MOVO X8, b

#define TRANSPOSE \
	WEAVE(PUNPCKLWL, PUNPCKHWL, X0, X1); \
	WEAVE(PUNPCKLWL, PUNPCKHWL, X2, X3); \
	WEAVE(PUNPCKLWL, PUNPCKHWL, X4, X5); \
	WEAVE(PUNPCKLWL, PUNPCKHWL, X6, X7); \
	WEAVE(PUNPCKLLQ, PUNPCKHLQ, X0, X2); \
	WEAVE(PUNPCKLLQ, PUNPCKHLQ, X1, X3); \
	WEAVE(PUNPCKLLQ, PUNPCKHLQ, X4, X6); \
	WEAVE(PUNPCKLLQ, PUNPCKHLQ, X5, X7); \
	WEAVE(PUNPCKLQDQ, PUNPCKHQDQ, X0, X4); \
	WEAVE(PUNPCKLQDQ, PUNPCKHQDQ, X2, X6); \
	WEAVE(PUNPCKLQDQ, PUNPCKHQDQ, X1, X5); \
	WEAVE(PUNPCKLQDQ, PUNPCKHQDQ, X3, X7); \
	SWAP(X1, X4); \
	SWAP(X3, X6)

#define LOAD(offset, x) \
	MOVOU offset(AX), x; \
	MOVOU offset(BX), X8; \
	PMULLW X8, x

// STORE is fastSample for two rows.
#define STORE(a, b) \
	PSRAW $5, a; \
	PSRAW $5, b; \
	PACKSSWB b, a; \
	PXOR X8, a; \
	MOVQ a, (DI); \
	MOVHPD a, (DI)(DX*1); \
	LEAQ (DI)(DX*2), DI

// func idctSSE2(b, multipliers *block, out *byte, stride int)
TEXT ·idctSSE2(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), AX
	MOVQ multipliers+8(FP), BX
	MOVQ out+16(FP), DI
	MOVQ stride+24(FP), DX
	LOAD(0, X0)
	LOAD(16, X1)
	LOAD(32, X2)
	LOAD(48, X3)
	LOAD(64, X4)
	LOAD(80, X5)
	LOAD(96, X6)
	LOAD(112, X7)
	LINES
	TRANSPOSE
	LINES
	TRANSPOSE
	MOVOU middle<>(SB), X8
	STORE(X0, X1)
	STORE(X2, X3)
	STORE(X4, X5)
	STORE(X6, X7)
	RET

// The factors of Cb and Cr out of 1<<16, less the whole multiples that do not fit: Cr in red, -Cr in green, 2 Cb in blue.
DATA toRed<>+0(SB)/8, $0x66e9000066e90000
DATA toRed<>+8(SB)/8, $0x66e9000066e90000
GLOBL toRed<>(SB), RODATA|NOPTR, $16
DATA toGreen<>+0(SB)/8, $0x492ea7e6492ea7e6
DATA toGreen<>+8(SB)/8, $0x492ea7e6492ea7e6
GLOBL toGreen<>(SB), RODATA|NOPTR, $16
DATA toBlue<>+0(SB)/8, $0x0000c5a20000c5a2
DATA toBlue<>+8(SB)/8, $0x0000c5a20000c5a2
GLOBL toBlue<>(SB), RODATA|NOPTR, $16
DATA half<>+0(SB)/8, $0x0000800000008000
DATA half<>+8(SB)/8, $0x0000800000008000
GLOBL half<>(SB), RODATA|NOPTR, $16
DATA bias<>+0(SB)/8, $0x0080008000800080
DATA bias<>+8(SB)/8, $0x0080008000800080
GLOBL bias<>(SB), RODATA|NOPTR, $16

// Where the first 16 and the last 8 bytes of eight pixels come from: in red and green side by side, or in blue.
DATA headRG<>+0(SB)/8, $0x0a02800901800800
DATA headRG<>+8(SB)/8, $0x05800c04800b0380
GLOBL headRG<>(SB), RODATA|NOPTR, $16
DATA headB<>+0(SB)/8, $0x8080018080008080
DATA headB<>+8(SB)/8, $0x8004808003808002
GLOBL headB<>(SB), RODATA|NOPTR, $16
DATA tailRG<>+0(SB)/8, $0x800f07800e06800d
DATA tailRG<>+8(SB)/8, $0x8080808080808080
GLOBL tailRG<>(SB), RODATA|NOPTR, $16
DATA tailB<>+0(SB)/8, $0x0780800680800580
DATA tailB<>+8(SB)/8, $0x8080808080808080
GLOBL tailB<>(SB), RODATA|NOPTR, $16

#define WIDEN(from, y) \
	VPMOVZXBW (from), y; \
	ADDQ $16, from

// CHANNEL is luma, in Y0, and the rounded sum of products with the pairs in Y3 and Y4.
#define CHANNEL(factors, y) \
	VPMADDWD factors, Y3, y; \
	VPMADDWD factors, Y4, Y8; \
	VPADDD Y13, y, y; \
	VPADDD Y13, Y8, Y8; \
	VPSRAD $16, y, y; \
	VPSRAD $16, Y8, Y8; \
	VPACKSSDW Y8, y, y; \
	VPADDW Y0, y, y

// PICK gathers bytes of red and green, in Y5, and of blue, in Y7.
#define PICK(redGreen, blue, y) \
	VBROADCASTI128 redGreen<>(SB), y; \
	VBROADCASTI128 blue<>(SB), Y8; \
	VPSHUFB y, Y5, y; \
	VPSHUFB Y8, Y7, Y8; \
	VPOR Y8, y, y

// Each half of a register works on eight pixels.
// func yccAVX2(out, luma, blue, red *byte, groups int)
TEXT ·yccAVX2(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ luma+8(FP), AX
	MOVQ blue+16(FP), BX
	MOVQ red+24(FP), DX
	MOVQ groups+32(FP), CX
	VBROADCASTI128 toRed<>(SB), Y9
	VBROADCASTI128 toGreen<>(SB), Y10
	VBROADCASTI128 toBlue<>(SB), Y11
	VBROADCASTI128 bias<>(SB), Y12
	VBROADCASTI128 half<>(SB), Y13

group:
	WIDEN(AX, Y0)
	WIDEN(BX, Y1)
	WIDEN(DX, Y2)
	VPSUBW Y12, Y1, Y1
	VPSUBW Y12, Y2, Y2
	VPUNPCKLWD Y2, Y1, Y3
	VPUNPCKHWD Y2, Y1, Y4
	CHANNEL(Y9, Y5)
	VPADDW Y2, Y5, Y5
	CHANNEL(Y10, Y6)
	VPSUBW Y2, Y6, Y6
	CHANNEL(Y11, Y7)
	VPADDW Y1, Y7, Y7
	VPADDW Y1, Y7, Y7
	VPACKUSWB Y6, Y5, Y5
	VPACKUSWB Y7, Y7, Y7
	PICK(headRG, headB, Y0)
	PICK(tailRG, tailB, Y1)
	VMOVDQU X0, (DI)
	VMOVQ X1, 16(DI)
	VEXTRACTI128 $1, Y0, 24(DI)
	VEXTRACTI128 $1, Y1, X1
	VMOVQ X1, 40(DI)
	ADDQ $48, DI
	DECQ CX
	JNZ group
	VZEROUPPER
	RET

// WEIGH leaves three times one and once the other in sum.
#define WEIGH(one, other, sum) \
	VPADDW one, other, sum; \
	VPADDW one, sum, sum; \
	VPADDW one, sum, sum

#define COLUMNS(offset, sum) \
	VPMOVZXBW offset(AX)(SI*1), Y4; \
	VPMOVZXBW offset(BX)(SI*1), Y5; \
	WEIGH(Y4, Y5, sum)

// The last group of sixteen samples overlaps the one before it.
// func doubleAVX2(out, near, far *byte, evenRounding, oddRounding uint64, samples int)
TEXT ·doubleAVX2(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), DI
	MOVQ near+8(FP), AX
	MOVQ far+16(FP), BX
	VPBROADCASTQ evenRounding+24(FP), Y12
	VPBROADCASTQ oddRounding+32(FP), Y13
	MOVQ samples+40(FP), CX
	LEAQ -16(CX), DX
	XORQ SI, SI

group:
	CMPQ SI, DX
	CMOVQGT DX, SI
	COLUMNS(0, Y0)
	COLUMNS(1, Y1)
	WEIGH(Y0, Y1, Y2)
	WEIGH(Y1, Y0, Y3)
	VPADDW Y13, Y2, Y2
	VPADDW Y12, Y3, Y3
	VPSRLW $4, Y2, Y2
	VPSRLW $4, Y3, Y3
	VPSLLW $8, Y3, Y3
	VPOR Y3, Y2, Y2
	VMOVDQU Y2, (DI)(SI*2)
	ADDQ $16, SI
	CMPQ SI, CX
	JLT group
	VZEROUPPER
	RET
