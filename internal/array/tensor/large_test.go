package tensor

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomShape(random *rand.Rand) []int {
	for {
		shape := make([]int, 1+random.IntN(4))
		for i := range shape {
			shape[i] = []int{1, 2, 3, 7, 130, 600, blockSize + 5}[random.IntN(7)]
		}
		if Product(shape) <= 8*blockSize {
			return shape
		}
	}
}

func randomTensor(random *rand.Rand, dtype DType, shape []int) *Tensor {
	values := make([]int, Product(shape))
	for i := range values {
		values[i] = random.IntN(200) - 100
	}
	return FromInts(dtype, values, shape...)
}

func TestBroadcastingInBlocksEqualsExpandingFirst(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 150 {
		shape, dtype := randomShape(random), []DType{Float32, Float64, Int16}[trial%3]
		operand := func() *Tensor {
			own := slices.Clone(shape)
			for axis := range own {
				if random.IntN(3) == 0 {
					own[axis] = 1
				}
			}
			return randomTensor(random, dtype, own[random.IntN(2)*random.IntN(len(own)):])
		}
		a, b := operand(), operand()
		got := Sub.Apply(a, b)
		left, right := BroadcastTo(a, got.shape...).Floats(), BroadcastTo(b, got.shape...).Floats()
		for i, difference := range got.Floats() {
			if difference != left[i]-right[i] {
				t.Fatalf("%s - %s is wrong at %d", a, b, i)
			}
		}
	}
}

func TestReducingInStorageOrderEqualsFoldingLanes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 150 {
		x := randomTensor(random, []DType{Float32, Int8}[trial%2], randomShape(random))
		axes := random.Perm(x.Rank())[:random.IntN(x.Rank()+1)]
		op := []*Binary{Add, Maximum, Minimum}[trial%3]
		if got, want := Reduce(op, x, axes, false), foldLanes(op, Lanes(x, axes)); !slices.Equal(got.Floats(), want.Floats()) {
			t.Fatalf("%s of %s over %v is wrong", op.Name, x, axes)
		}
	}
}
