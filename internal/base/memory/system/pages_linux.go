package system

import "golang.org/x/sys/unix"

// UseHugePages asks for pages of 2 MiB, as NumPy does. Otherwise most of the time of filling a large array goes to page faults.
func UseHugePages(region []byte) {
	_ = unix.Madvise(region, unix.MADV_HUGEPAGE) // It is only a hint.
}
