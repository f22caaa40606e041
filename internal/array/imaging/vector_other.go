//go:build !amd64 || purego

package imaging

func hasVectorRGB() bool { return false }

func vectorRGB(_ []float32, _, _ []uint8, _ float32, _ []tap) int { return 0 }
