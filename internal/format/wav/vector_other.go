//go:build !amd64 || purego

package wav

func vectorInt16(_ []float32, _ []byte) int { return 0 }
