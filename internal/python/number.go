package python

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"math/cmplx"
)

// MaxIntBits is the size of the largest int.
const MaxIntBits = 1 << 20

// A rank orders the number types: an operation is done in the higher of its operands' two.
type rank uint8

const (
	smallRank rank = iota
	bigRank
	floatRank
	complexRank
	notNumber
)

func numberRank(v Value) rank {
	switch v.(type) {
	case Int, Bool:
		return smallRank
	case BigInt:
		return bigRank
	case Float:
		return floatRank
	case Complex:
		return complexRank
	}
	return notNumber
}

func smallOf(v Value) int64 {
	if n, ok := v.(Int); ok {
		return int64(n)
	}
	if v == True {
		return 1
	}
	return 0
}

func bigOf(v Value) *big.Int {
	if n, ok := v.(BigInt); ok {
		return n.Int
	}
	return big.NewInt(smallOf(v))
}

func floatOf(v Value) float64 {
	switch v := v.(type) {
	case Float:
		return float64(v)
	case BigInt:
		f, _ := v.Float64()
		if math.IsInf(f, 0) {
			Raise(OverflowError, "int too large to convert to float")
		}
		return f
	}
	return float64(smallOf(v))
}

func complexOf(v Value) complex128 {
	if z, ok := v.(Complex); ok {
		return complex128(z)
	}
	return complex(floatOf(v), 0)
}

// Truncate returns the integer part of f.
func Truncate(f float64) Value {
	switch {
	case math.IsNaN(f):
		Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		Raise(OverflowError, "cannot convert float infinity to integer")
	case math.Abs(f) < 1<<63:
		return Int(f)
	}
	n, _ := big.NewFloat(f).Int(nil)
	return NewInt(n)
}

// numberUnary returns nil unless v is a number that supports op.
func numberUnary(op Op, v Value) Value {
	switch numberRank(v) {
	case smallRank, bigRank:
		if n, ok := v.(Int); ok && op == OpNeg && n != math.MinInt64 {
			return -n
		}
		switch n := bigOf(v); op {
		case OpNeg:
			return NewInt(new(big.Int).Neg(n))
		case OpInvert:
			return NewInt(new(big.Int).Not(n))
		case OpAbs:
			return NewInt(new(big.Int).Abs(n))
		default:
			return NewInt(n)
		}
	case floatRank:
		switch op {
		case OpNeg:
			return -v.(Float)
		case OpAbs:
			return Float(math.Abs(floatOf(v)))
		}
	case complexRank:
		switch op {
		case OpNeg:
			return -v.(Complex)
		case OpAbs:
			return Float(cmplx.Abs(complexOf(v)))
		}
	case notNumber:
		return nil
	}
	if op == OpPos {
		return v
	}
	return nil
}

// numberBinary returns nil unless both operands are numbers that support op.
func (t *Thread) numberBinary(op Op, a, b Value) Value {
	switch max(numberRank(a), numberRank(b)) {
	case smallRank:
		result, ok := smallBinary(op, smallOf(a), smallOf(b))
		if !ok {
			return t.bigBinary(op, bigOf(a), bigOf(b))
		}
		if op >= OpAnd && a.Type() == BoolType && b.Type() == BoolType {
			return Bool(result == Int(1))
		}
		return result
	case bigRank:
		return t.bigBinary(op, bigOf(a), bigOf(b))
	case floatRank:
		return floatBinary(op, floatOf(a), floatOf(b))
	case complexRank:
		return complexBinary(op, complexOf(a), complexOf(b))
	default:
		return nil
	}
}

// smallBinary does what it can in 64 bits, and leaves overflow and errors to bigBinary.
func smallBinary(op Op, x, y int64) (Value, bool) {
	const exactInFloat = 1 << 53
	switch op {
	case OpAdd:
		return Int(x + y), (x+y > x) == (y > 0)
	case OpSub:
		return Int(x - y), (x-y < x) == (y > 0)
	case OpMul:
		high, low := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
		return Int(x * y), high == 0 && low < 1<<63
	case OpDiv:
		return Float(float64(x) / float64(y)), y != 0 && uint64(max(x, -x)|max(y, -y)) < exactInFloat
	case OpFloorDiv, OpMod:
		if y == 0 || y == -1 {
			return nil, false
		}
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == OpMod {
			return Int(remainder), true
		}
		return Int(quotient), true
	case OpRShift:
		return Int(x >> uint64(y)), y >= 0
	case OpAnd:
		return Int(x & y), true
	case OpOr:
		return Int(x | y), true
	case OpXor:
		return Int(x ^ y), true
	default:
		return nil, false
	}
}

func (t *Thread) reserveBits(size float64) {
	if size > MaxIntBits {
		t.Halt(MemoryLimit, "an int of %.3g bits is over the limit of %d", size, MaxIntBits)
	}
	// Long arithmetic is slow, and must count for more than one step.
	for range int(size) / 64 {
		t.Step()
	}
}

func (t *Thread) bigBinary(op Op, x, y *big.Int) Value {
	z := new(big.Int)
	count, _ := y.Float64()
	switch op {
	case OpAdd:
		z.Add(x, y)
	case OpSub:
		z.Sub(x, y)
	case OpMul:
		t.reserveBits(float64(x.BitLen() + y.BitLen()))
		z.Mul(x, y)
	case OpDiv:
		if y.Sign() == 0 {
			Raise(ZeroDivisionError, "division by zero")
		}
		f, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(x), new(big.Float).SetInt(y)).Float64()
		if math.IsInf(f, 0) {
			Raise(OverflowError, "integer division result too large for a float")
		}
		return Float(f)
	case OpFloorDiv, OpMod:
		return bigFloorDiv(op, x, y)
	case OpPow:
		if y.Sign() < 0 {
			return floatBinary(op, floatOf(NewInt(x)), count)
		}
		if x.BitLen() > 1 {
			t.reserveBits(float64(x.BitLen()-1) * count)
		}
		z.Exp(x, y, nil)
	case OpLShift, OpRShift:
		if y.Sign() < 0 {
			Raise(ValueError, "negative shift count")
		}
		if op == OpRShift {
			z.Rsh(x, uint(min(count, float64(x.BitLen()+1))))
		} else if x.Sign() != 0 {
			t.reserveBits(float64(x.BitLen()) + count)
			z.Lsh(x, uint(count))
		}
	case OpAnd:
		z.And(x, y)
	case OpOr:
		z.Or(x, y)
	case OpXor:
		z.Xor(x, y)
	default:
		return nil
	}
	return NewInt(z)
}

func bigFloorDiv(op Op, x, y *big.Int) Value {
	if y.Sign() == 0 && op == OpMod {
		Raise(ZeroDivisionError, "integer modulo by zero")
	} else if y.Sign() == 0 {
		Raise(ZeroDivisionError, "integer division or modulo by zero")
	}
	quotient, remainder := new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign() != 0 && remainder.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	if op == OpMod {
		return NewInt(remainder)
	}
	return NewInt(quotient)
}

// numberCompare returns nil unless both operands are numbers that support op.
func numberCompare(op Op, a, b Value) Value {
	rankA, rankB := numberRank(a), numberRank(b)
	switch max(rankA, rankB) {
	case smallRank:
		return ordered(op, cmp.Compare(smallOf(a), smallOf(b)))
	case bigRank:
		return ordered(op, bigOf(a).Cmp(bigOf(b)))
	case floatRank:
		if rankA != bigRank && rankB != bigRank {
			x, y := floatOf(a), floatOf(b)
			if math.IsNaN(x) || math.IsNaN(y) {
				return Bool(op == OpNe)
			}
			if x != y || math.Abs(x) < 1<<53 {
				return ordered(op, cmp.Compare(x, y))
			}
		}
		if x, y := exactOf(a), exactOf(b); x != nil && y != nil {
			return ordered(op, x.Cmp(y))
		}
		return Bool(op == OpNe)
	case complexRank:
		if op == OpEq || op == OpNe {
			return Bool((complexOf(a) == complexOf(b)) == (op == OpEq))
		}
		return nil
	default:
		return nil
	}
}

// exactOf returns a real number without rounding, or nil for NaN.
func exactOf(v Value) *big.Float {
	f, ok := v.(Float)
	if !ok {
		return new(big.Float).SetInt(bigOf(v))
	}
	if math.IsNaN(float64(f)) {
		return nil
	}
	return big.NewFloat(float64(f))
}
