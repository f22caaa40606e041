package python

import (
	"cmp"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/pytext"
)

// ordered applies a comparison operator to the sign of a difference.
func ordered(op Op, sign int) Bool {
	switch op {
	case OpEq:
		return sign == 0
	case OpNe:
		return sign != 0
	case OpLt:
		return sign < 0
	case OpLe:
		return sign <= 0
	case OpGt:
		return sign > 0
	default:
		return sign >= 0
	}
}

// mirrored returns the operator that gives the same answer with the operands swapped.
func mirrored(op Op) Op {
	switch op {
	case OpLt:
		return OpGt
	case OpLe:
		return OpGe
	case OpGt:
		return OpLt
	case OpGe:
		return OpLe
	default:
		return op
	}
}

// Compare is a op b, for OpEq to OpGe.
func (t *Thread) Compare(op Op, a, b Value) Value {
	if result := scalarCompare(op, a, b); result != nil {
		return result
	}
	return t.Guard(func() Value {
		t.Descend()
		result := t.compare(op, MustKnow(a), MustKnow(b))
		t.Ascend()
		return result
	})
}

func scalarCompare(op Op, a, b Value) Value {
	switch x := a.(type) {
	case Str:
		if y, ok := b.(Str); ok {
			return ordered(op, cmp.Compare(x, y))
		}
	case Bytes:
		if y, ok := b.(Bytes); ok {
			return ordered(op, cmp.Compare(x, y))
		}
	}
	return numberCompare(op, a, b)
}

func (t *Thread) compare(op Op, a, b Value) Value {
	if result := t.compareSide(op, a, b); result != nil {
		return result
	}
	if result := t.compareSide(mirrored(op), b, a); result != nil {
		return result
	}
	x, y := Unwrap(a), Unwrap(b)
	if result := scalarCompare(op, x, y); result != nil {
		return result
	}
	if left, ok := AsSequence(x); ok && x.Type() == y.Type() {
		right, _ := AsSequence(y)
		return t.compareItems(op, left, right)
	}
	if op != OpEq && op != OpNe {
		RaiseFor(WrongTypeOf(a, b), TypeError, "'%s' not supported between instances of '%s' and '%s'", op, TypeName(a), TypeName(b))
	}
	return Bool(Is(a, b) == (op == OpEq))
}

func (t *Thread) compareSide(op Op, v, other Value) Value {
	if result := t.operatorMethod(v, "__", op, other); result != nil {
		return result
	}
	if op == OpNe {
		if equal := t.operatorMethod(v, "__", OpEq, other); equal != nil {
			return Bool(!t.Truth(equal))
		}
	}
	if operand, ok := Unwrap(v).(HasCompare); ok {
		return operand.Compare(t, op, other)
	}
	return nil
}

func (t *Thread) compareItems(op Op, left, right []Value) Value {
	t.Spend(stepsPerContainer)
	equality := op == OpEq || op == OpNe
	if equality && len(left) != len(right) {
		return Bool(op == OpNe)
	}
	for i := range min(len(left), len(right)) {
		if t.sameOrEqual(left[i], right[i]) {
			continue
		}
		if equality {
			return Bool(op == OpNe)
		}
		return t.Compare(op, left[i], right[i])
	}
	return ordered(op, cmp.Compare(len(left), len(right)))
}

// Equal is bool(a == b).
func (t *Thread) Equal(a, b Value) bool { return t.Truth(t.Compare(OpEq, a, b)) }

// sameOrEqual is how containers compare their items.
func (t *Thread) sameOrEqual(a, b Value) bool { return Is(a, b) || t.Equal(a, b) }

// Less is bool(a < b).
func (t *Thread) Less(a, b Value) bool { return t.Truth(t.Compare(OpLt, a, b)) }

// Sort sorts items stably with <. If key is not None, it compares the results of calling key on the items.
func (t *Thread) Sort(items []Value, key Value, reverse bool) {
	type keyed struct{ key, item Value }
	pairs := make([]keyed, len(items))
	for i, item := range items {
		pairs[i] = keyed{item, item}
		if key != None {
			pairs[i].key = t.Call(key, item)
		}
	}
	// A stable sort asks only whether one item comes before another.
	slices.SortStableFunc(pairs, func(a, b keyed) int {
		t.Step()
		if reverse {
			a, b = b, a
		}
		if t.Less(a.key, b.key) {
			return -1
		}
		return 0
	})
	for i, pair := range pairs {
		items[i] = pair.item
	}
}

// Contains is "item in container".
func (t *Thread) Contains(container, item Value) bool {
	if method := t.special(MustKnow(container), "__contains__"); method != nil {
		return t.Truth(t.Call(method, item))
	}
	MustKnow(item)
	switch c := Unwrap(container).(type) {
	case Str:
		part, ok := Unwrap(item).(Str)
		if !ok {
			RaiseFor(WrongTypeOf(item), TypeError, "'in <string>' requires string as left operand, not %s", TypeName(item))
		}
		return strings.Contains(string(c), string(part))
	case Bytes:
		if b, ok := item.(Int); ok {
			return strings.IndexByte(string(c), byte(b)) >= 0
		}
		return strings.Contains(string(c), t.ToBytes(item))
	case HasContains:
		return c.Contains(t, item)
	}
	iterator := t.findIter(container)
	if iterator == nil {
		RaiseFor(WrongTypeOf(container), TypeError, "argument of type '%s' is not iterable", TypeName(container))
	}
	return t.search(iterator, item)
}

func (t *Thread) search(iterable, item Value) bool {
	for candidate := range t.Iterate(iterable) {
		if t.sameOrEqual(candidate, item) {
			return true
		}
	}
	return false
}

// hashModulus is the prime by which CPython reduces numbers, so that 1, 1.0 and True hash alike.
const hashModulus = 1<<61 - 1

// Hash is hash(v). Numbers, and tuples of them, hash as in CPython.
func (t *Thread) Hash(v Value) int64 {
	switch v := v.(type) {
	case Str:
		return pytext.Hash(string(v))
	case Bytes:
		return pytext.Hash(string(v))
	case Int, Bool:
		return notMinusOne(smallOf(v) % hashModulus)
	case BigInt:
		return notMinusOne(new(big.Int).Rem(v.Int, big.NewInt(hashModulus)).Int64())
	case Float:
		return hashFloat(float64(v))
	case Complex:
		return hashFloat(real(v)) + 1000003*hashFloat(imag(v))
	case Tuple:
		return t.hashItems(v)
	case *List, *Dict:
		raiseUnhashable(v)
	case HasHash:
		return v.Hash(t)
	}
	switch method := MustKnow(v).Type().Lookup("__hash__"); {
	case method == None:
		raiseUnhashable(v)
	case method != nil:
		return t.Hash(t.Call(t.bind(method, v)))
	}
	if instance, ok := v.(*Instance); ok && instance.Native != nil {
		return t.Hash(instance.Native)
	}
	return identity(v)
}

func raiseUnhashable(v Value) {
	RaiseFor(WrongTypeOf(v), TypeError, "unhashable type: '%s'", TypeName(v))
}

func notMinusOne(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

func hashFloat(f float64) int64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return int64(math.Copysign(314159, f))
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa := uint64(fraction * (1 << 53))
	// Multiplying by a power of two modulo 2^61-1 is a rotation within 61 bits.
	shift := ((exponent-53)%61 + 61) % 61
	hash := int64((mantissa<<shift)&hashModulus | mantissa>>(61-shift))
	if f < 0 {
		return notMinusOne(-hash)
	}
	return hash
}

// hashItems is the xxHash round that CPython uses for tuples.
func (t *Thread) hashItems(items []Value) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Descend()
	hash := uint64(prime5)
	for _, item := range items {
		hash += uint64(t.Hash(item)) * prime2
		hash = (hash<<31 | hash>>33) * prime1
	}
	t.Ascend()
	return int64(hash + (uint64(len(items)) ^ (prime5 ^ 3527539)))
}

// identity is id(v): the address of a pointer, and a hash of the class of any other value.
func identity(v Value) int64 {
	if r := reflect.ValueOf(v); r.Kind() == reflect.Pointer || r.Kind() == reflect.Slice {
		return int64(r.Pointer())
	}
	return pytext.Hash(TypeName(v))
}
