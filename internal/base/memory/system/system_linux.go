package system

import (
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// ofSystem returns the least of the physical memory, the limits of the process and those of its control groups.
func ofSystem() uint64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	least := uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // The field is narrower on some machines.
	root := os.DirFS("/")
	for resource, reserved := range map[int]uint64{unix.RLIMIT_AS: addressSpace(root), unix.RLIMIT_DATA: 0} {
		var allowed unix.Rlimit
		if unix.Getrlimit(resource, &allowed) == nil && allowed.Cur < math.MaxInt64 && allowed.Cur > reserved {
			least = min(least, allowed.Cur-reserved)
		}
	}
	return min(least, ofControlGroups(root))
}
