//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// AX holds the bits, CX their count, and DX the number of the last coefficient.
// The second of a pair is stored before the first, since it is none if the first ends the block.
#define PAIR \
	SHRXQ R13, AX, R8; \
	MOVBLZX pair_length(BX)(R8*8), R9; \
	TESTL R9, R9; \
	JEQ done; \
	MOVBLZX pair_firstStep(BX)(R8*8), R10; \
	ADDL DX, R10; \
	MOVBLZX pair_secondStep(BX)(R8*8), DX; \
	ADDL R10, DX; \
	MOVBLZX (SI)(DX*1), R11; \
	MOVWLZX pair_second(BX)(R8*8), R12; \
	MOVW R12, (DI)(R11*2); \
	MOVBLZX (SI)(R10*1), R11; \
	MOVWLZX pair_first(BX)(R8*8), R12; \
	MOVW R12, (DI)(R11*2); \
	CMPL DX, $63; \
	JCC last; \
	SHLXQ R9, AX, AX; \
	SUBL R9, CX

// func pairsBMI2(r *bitReader, table *pairTable, places *[256]uint8, b *block, k uint) uint
TEXT ·pairsBMI2(SB), NOSPLIT, $0-48
	MOVQ r+0(FP), R14
	MOVQ table+8(FP), BX
	MOVQ places+16(FP), SI
	MOVQ b+24(FP), DI
	MOVQ k+32(FP), DX
	DECQ DX
	MOVQ bitReader_bits(R14), AX
	MOVQ bitReader_count(R14), CX
	MOVQ $(64-const_lookupBits), R13

refill:
	MOVQ bitReader_next(R14), R8
	LEAQ 8(R8), R9
	CMPQ R9, (bitReader_data+8)(R14)
	JGT done
	MOVQ bitReader_data(R14), R9
	MOVQ (R9)(R8*1), R9
	BSWAPQ R9
	SHRXQ CX, R9, R9
	ORQ R9, AX
	MOVL CX, R9
	XORL $63, R9
	SHRL $3, R9
	ADDQ R9, R8
	MOVQ R8, bitReader_next(R14)
	ORL $56, CX

	// 56 bits are enough for five.
	PAIR
	PAIR
	PAIR
	PAIR
	PAIR
	JMP refill

last:
	MOVBLZX pair_firstLength(BX)(R8*8), R11
	CMPL R10, $63
	CMOVLCC R11, R9
	CMOVLCC R10, DX
	SHLXQ R9, AX, AX
	SUBL R9, CX

done:
	MOVQ AX, bitReader_bits(R14)
	MOVQ CX, bitReader_count(R14)
	INCQ DX
	MOVQ DX, ret+40(FP)
	RET
