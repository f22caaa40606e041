package container

import (
	"path"
	"regexp"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// hashes matches a UUID, or six or more hexadecimal digits that stand alone.
var hashes = regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{6,}\b`)

// SeriesKeys returns a key for each path. Files with one key are shards of one dataset, if their format has shards:
// they lie in one folder, and their names differ only in numbers, in a hash, or in letters that count from a.
func SeriesKeys(paths []string) []string {
	keys := make([]string, len(paths))
	exists := make(map[string]bool, len(paths))
	for _, name := range paths {
		exists[name] = true
	}
	counted := map[lettered]bool{}
	for _, name := range paths {
		if series, ok := startedBy(name, exists); ok {
			counted[series] = true
		}
	}
	for i, name := range paths {
		keys[i] = catalog.ShardPattern(withoutHashes(name))
		for letters := 1; letters <= maxLetters && len(counted) > 0; letters++ {
			if series, ok := letteredOf(name, letters); ok && counted[series] {
				keys[i] = series.start + "?" + series.end
			}
		}
	}
	return keys
}

func withoutHashes(name string) string {
	folder, base := path.Split(name)
	if media.ByExtension(catalog.Extension(base)) != media.Unknown { // These are no shards, and may be many.
		return name
	}
	// An underscore is a word's character to a regular expression, and a separator in a name.
	spaced := strings.ReplaceAll(base, "_", " ")
	return folder + hashes.ReplaceAllStringFunc(spaced, func(hash string) string {
		isNumber := !strings.ContainsAny(hash, "abcdef")
		isWord := len(hash) < 8 && !strings.ContainsAny(hash, "0123456789")
		if isNumber || isWord {
			return hash
		}
		return "0"
	})
}

const maxLetters = 4

// lettered is a series of names with a fixed number of letters between a start and an end.
type lettered struct {
	start, end string
	letters    int
}

// letteredOf takes the last letters before a name's extensions for its place in a series.
func letteredOf(name string, letters int) (_ lettered, ok bool) {
	folder, base := path.Split(name)
	stem, _, _ := strings.Cut(base, ".")
	if len(stem) < letters || strings.Trim(stem[len(stem)-letters:], "abcdefghijklmnopqrstuvwxyz") != "" {
		return lettered{}, false
	}
	return lettered{folder + stem[:len(stem)-letters], base[len(stem):], letters}, true
}

// startedBy returns the series of which a file is the first, if the second is there too.
func startedBy(name string, exists map[string]bool) (_ lettered, ok bool) {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	letters := min(len(stem)-len(strings.TrimRight(stem, "a")), maxLetters)
	if letters == 0 {
		return lettered{}, false
	}
	series, _ := letteredOf(name, letters)
	// Single letters also name separate things, as in a.tfrecord and b.tfrecord, or domain_a and domain_b.
	if letters == 1 && (len(stem) == 1 || !exists[series.start+"c"+series.end]) {
		return lettered{}, false
	}
	return series, exists[series.start+strings.Repeat("a", letters-1)+"b"+series.end]
}
