//go:build !purego

package tensor

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

// This test is not parallel, because it turns the vector code off.
func TestVectorCodeGivesTheBitsOfTheLoops(t *testing.T) { //nolint:paralleltest // see above
	if !hasVectors {
		t.Skip("this machine has no vector code")
	}
	defer func() { hasVectors = true }()
	random := rand.New(rand.NewPCG(1, 1))
	values := func(n int, rare ...float32) *Tensor {
		made := make([]float32, 3*n)
		for i := range made {
			made[i] = float32(random.NormFloat64())
			if len(rare) > 0 && random.IntN(4) == 0 {
				made[i] = rare[random.IntN(len(rare))]
			}
		}
		return From(made, 3, n)
	}
	for _, n := range []int{1, 2, 4, 6, 8, 10, 16, 18, 31, 32, 64, 100, 128, 256, 400, 2048} {
		signal := values(n)
		a, b := values(n, 0, 1e-20, 1e20), values(n, 0, 1e-20, float32(math.Inf(1)))
		results := func() []*Tensor {
			return []*Tensor{
				Add.Apply(a, b), Sub.Apply(a, b), Mul.Apply(a, b), Div.Apply(a, b), Magnitude(MakeComplex(a, b)), Magnitude(MakeComplex(signal, signal)),
				RFFT(signal, n), RFFT(signal, 2*n), RFFT(New(Float32, n), n), FFT(Cast(signal, Complex128), false),
			}
		}
		hasVectors = false
		want := results()
		hasVectors = true
		for i, got := range results() {
			if !bytes.Equal(got.Bytes(), want[i].Bytes()) {
				t.Errorf("result %d differs at length %d", i, n)
			}
		}
	}
}
