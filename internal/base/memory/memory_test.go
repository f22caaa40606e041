package memory

import "testing"

var kept []byte

func TestWhatIsKeptIsFreedOnlyWhenMemoryRunsShort(t *testing.T) {
	defer SetLimit(Default)
	SetLimit(100 << 20)
	kept = make([]byte, 60<<20)
	SetRelief(func() { kept = nil })
	if !HasRoom(10<<20) || kept == nil {
		t.Error("a small value was refused, or cost what was kept")
	}
	if !HasRoom(60<<20) || kept != nil {
		t.Error("no room was made for a large value")
	}
	if HasRoom(101 << 20) {
		t.Error("there was room for more than the limit")
	}
}
