package workspace

import (
	"slices"
	"strings"
)

// IsLitter reports whether a file or folder is one that systems and tools leave about.
func IsLitter(base string) bool {
	return strings.HasPrefix(base, ".") ||
		slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "_success"}, strings.ToLower(base))
}
