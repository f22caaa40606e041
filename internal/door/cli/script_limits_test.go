package cli

import "testing"

func TestMemorySizes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{"500MB": 5e8, "8g": 8e9, "1.5 GiB": 3 << 29, "8": 0, "10MB": 0, "-1GB": 0, "lots": 0} {
		if got, err := parseMemory(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
}
