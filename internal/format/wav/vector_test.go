package wav

import (
	"encoding/binary"
	"math"
	"testing"
)

func TestEverySixteenBitSampleIsScaledExactly(t *testing.T) {
	t.Parallel()
	var raw []byte
	for i := range math.MaxUint16 + 8 { // so that each of the loops has some
		raw = binary.LittleEndian.AppendUint16(raw, uint16(i))
	}
	samples := make([]float32, len(raw)/2)
	fromInt16(samples, raw)
	for i, got := range samples {
		if want := float32(int16(i)) / 32768; got != want {
			t.Fatalf("sample %d is %v, want %v", i, got, want)
		}
	}
}
