//go:build !linux && !darwin && !windows

package system

// ofSystem returns 0, since this system has no way to ask.
func ofSystem() uint64 { return 0 }
