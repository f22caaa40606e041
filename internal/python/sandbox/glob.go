package sandbox

import (
	"path"
	"slices"
	"strings"
)

// GlobOptions chooses among the dialects of patterns. The zero value is TensorFlow's.
type GlobOptions struct {
	// Recursive lets "**" match any number of directories.
	Recursive bool
	// SkipHidden keeps wildcards from matching a leading dot, as in Python's glob module.
	SkipHidden bool
}

// maxGlobDepth ends a recursive search that symbolic links would make endless.
const maxGlobDepth = 32

// Glob returns the sorted paths that match a pattern, spelled as the pattern is. If there are
// none, it tries the bindings and then the pattern's tail, whose files it spells by absolute path.
// A pattern that still matches nothing is recorded as Missing.
func (s *FS) Glob(pattern string, options GlobOptions) []string {
	if pattern == "" {
		return nil
	}
	paths := s.glob(pattern, options)
	if len(paths) == 0 {
		paths = s.globStandIn(pattern, options)
	}
	if len(paths) == 0 && s.unpackFor(pattern) {
		return s.Glob(pattern, options)
	}
	if len(paths) == 0 {
		s.noteMiss(WantMatches, pattern)
	} else {
		s.noteFound(WantMatches, pattern)
	}
	if len(paths) == 0 && s.OnMissing != nil {
		s.OnMissing(WantMatches, pattern)
		paths = s.glob(pattern, options)
	}
	return paths
}

// HasWildcard reports whether a path is a pattern.
func HasWildcard(name string) bool { return strings.ContainsAny(name, "*?[") }

// MatchName reports whether a name without slashes matches a shell pattern.
func MatchName(pattern, name string) bool {
	matched, err := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name)
	return matched || err != nil && pattern == name
}

func (s *FS) glob(pattern string, options GlobOptions) []string {
	var paths []string
	s.expand("", strings.Split(strings.ReplaceAll(pattern, `\`, "/"), "/"), options, 0, &paths)
	slices.Sort(paths)
	return slices.Compact(paths)
}

// expand adds the matches of parts below prefix, which is empty or ends in a slash.
func (s *FS) expand(prefix string, parts []string, options GlobOptions, depth int, paths *[]string) {
	part, rest := parts[0], parts[1:]
	if !HasWildcard(part) {
		if len(rest) > 0 {
			s.expand(prefix+part+"/", rest, options, depth, paths)
		} else if info, ok := s.stat(s.key(prefix + part)); ok && prefix+part != "" && (part != "" || info.IsDir) {
			*paths = append(*paths, prefix+part)
		}
		return
	}
	recursive := part == "**" && options.Recursive
	if recursive && len(rest) > 0 {
		s.expand(prefix, rest, options, depth, paths)
	} else if recursive && depth == 0 {
		s.expand(prefix, []string{""}, options, depth, paths)
	}
	for _, entry := range s.list(s.key(prefix)) {
		if options.SkipHidden && entry.Name[0] == '.' && part[0] != '.' || !MatchName(part, entry.Name) {
			continue
		}
		if len(rest) == 0 {
			*paths = append(*paths, prefix+entry.Name)
		}
		switch {
		case !entry.IsDir || depth >= maxGlobDepth:
		case recursive:
			s.expand(prefix+entry.Name+"/", parts, options, depth+1, paths)
		case len(rest) > 0:
			s.expand(prefix+entry.Name+"/", rest, options, depth, paths)
		}
	}
}
