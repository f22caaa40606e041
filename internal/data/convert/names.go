package convert

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
)

var (
	// ending is the part of a name from its first extension or wildcard on.
	ending = regexp.MustCompile(`(-\d+-of-\d+|[.*?\[]).*`)
	// unsafe is all that a file's name does not keep. A name may come from an archive, and the code has it in a pattern.
	unsafe = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// maxStem leaves room for the rest of a shard's name.
const maxStem = 100

// Stems returns what the names of each dataset's shards start with. No two are the same, even in another letter case.
func Stems(datasets []*catalog.Dataset) (stems []string) {
	taken := map[string]bool{}
	for _, d := range datasets {
		plain := stemOf(d.Name)
		stem := plain
		for n := 2; taken[strings.ToLower(stem)]; n++ {
			stem = fmt.Sprintf("%s_%d", plain, n)
		}
		taken[strings.ToLower(stem)] = true
		stems = append(stems, stem)
	}
	return stems
}

// stemOf prefers a parent folder that names a split, since data/train/images says more by its train.
func stemOf(name string) string {
	chosen := path.Base(name)
	if parent := path.Base(path.Dir(name)); catalog.IsSplitName(parent) && !catalog.IsSplitName(chosen) {
		chosen = parent
	}
	stem := strings.Trim(unsafe.ReplaceAllString(ending.ReplaceAllString(chosen, ""), "_"), "_")
	return cmp.Or(stem[:min(len(stem), maxStem)], "records")
}
