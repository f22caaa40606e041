//go:build !linux

package system

// UseHugePages does nothing, since only Linux takes such a hint.
func UseHugePages([]byte) {}
