package system

import "golang.org/x/sys/unix"

// ofSystem returns the physical memory, or 0.
func ofSystem() uint64 {
	bytes, _ := unix.SysctlUint64("hw.memsize") // It is 0 after a failure.
	return bytes
}
