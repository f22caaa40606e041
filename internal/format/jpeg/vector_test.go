package jpeg

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestVectorIDCTEqualsPlain(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 5000 {
		var b, narrow block
		var wide [64]int32
		for i := range b {
			// From the sizes of a photograph's coefficients to those that overflow.
			b[i], wide[i] = int16(random.Uint32())>>(trial%16), int32(random.IntN(2<<(trial%17)))
			narrow[i] = int16(wide[i])
		}
		got, want := make([]byte, 8*11), make([]byte, 8*11)
		if !vectorIDCT(&b, &narrow, got, 11) {
			t.Skip("this machine has no vector code")
		}
		fastIDCT(&b, &wide, want, 11)
		if !bytes.Equal(got, want) {
			t.Fatalf("%v times %v: got %v, want %v", b, wide, got, want)
		}
		accurateIDCT(&b, &wide, want, 11)
		if vectorAccurate(&b, &wide, got, 11) && !bytes.Equal(got, want) {
			t.Fatalf("%v times %v, accurately: got %v, want %v", b, wide, got, want)
		}
	}
}

func TestVectorYCCEqualsPlain(t *testing.T) {
	t.Parallel()
	const width = 256 + 3
	luma, blue, red := make([]byte, width), make([]byte, width), make([]byte, width)
	got, want := make([]byte, 3*width), make([]byte, 3*width)
	for row := range 4 * 256 {
		for x := range width {
			luma[x], blue[x], red[x] = byte(row/256*85+x*row), byte(x), byte(row)
		}
		fromYCC(got, luma, blue, red)
		plainYCC(want, luma, blue, red)
		if !bytes.Equal(got, want) {
			t.Fatalf("row %d differs", row)
		}
	}
}

func TestDoubleRowIsATriangleFilterAtEveryWidth(t *testing.T) {
	t.Parallel()
	random := rand.NewChaCha8([32]byte{})
	for width := 1; width < 70; width++ {
		near, far, got := make([]byte, width), make([]byte, width), make([]byte, 2*width)
		_, _ = random.Read(near)
		_, _ = random.Read(far)
		column := func(x int) int {
			x = min(max(x, 0), width-1)
			return 3*int(near[x]) + int(far[x])
		}
		doubleRow(got, near, far, 8, 7)
		for i, sample := range got {
			if want := (3*column(i/2) + column(i/2+i%2*2-1) + 8 - i%2) >> 4; int(sample) != want {
				t.Fatalf("width %d, sample %d: got %d, want %d", width, i, sample, want)
			}
		}
	}
}

// Random bits are corrupt data: their runs pass the end of a block, and they end in the middle of one.
func TestPairsOfCoefficientsEqualPlain(t *testing.T) {
	t.Parallel()
	random := rand.NewChaCha8([32]byte{})
	for trial := range 200 {
		var table huffman
		table.build(standardSpecs[classAC][byte(trial%2)], classAC)
		data := make([]byte, 10*trial+padding)
		_, _ = random.Read(data[:10*trial])
		fast, plain := bitReader{data: data}, bitReader{data: data}
		for !plain.exhausted() {
			var got, want block
			isSame := fast.readAC(&table, &got) == plain.plainAC(&table, &want)
			if !isSame || got != want || 8*fast.next-int(fast.count) != 8*plain.next-int(plain.count) {
				t.Fatalf("trial %d, near byte %d: got %v, want %v", trial, plain.next, got, want)
			}
		}
	}
}
