package system

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// ofControlGroups returns the least memory limit of the process's control groups and their parents, in either version.
func ofControlGroups(root fs.FS) uint64 {
	least := uint64(math.MaxUint64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // Without it there is no such limit.
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		var mount, file string
		switch {
		case len(fields) < 3:
			continue
		case fields[1] == "":
			mount, file = "sys/fs/cgroup", "memory.max"
		case slices.Contains(strings.Split(fields[1], ","), "memory"):
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		default:
			continue
		}
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			if bytes, ok := firstNumber(root, path.Join(mount, group, file)); ok {
				least = min(least, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return least
}

// addressSpace returns how much address space the process has reserved already. Go starts with about a gigabyte.
func addressSpace(root fs.FS) uint64 {
	pages, _ := firstNumber(root, "proc/self/statm")
	return pages * uint64(os.Getpagesize())
}

func firstNumber(root fs.FS, name string) (uint64, bool) {
	text, _ := fs.ReadFile(root, name) // A missing file holds no number.
	first, _, _ := strings.Cut(strings.TrimSpace(string(text)), " ")
	number, err := strconv.ParseUint(first, 10, 64)
	return number, err == nil
}
