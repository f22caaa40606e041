package system

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheTightestControlGroupCounts(t *testing.T) {
	t.Parallel()
	for want, files := range map[uint64]map[string]string{
		2000: {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "max\n", "sys/fs/cgroup/a/memory.max": "2000\n", "sys/fs/cgroup/memory.max": "9000\n"},
		3000: {"proc/self/cgroup": "5:cpu:/x\n4:memory:/docker/1\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "3000\n"},

		math.MaxUint64: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := ofControlGroups(root); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
