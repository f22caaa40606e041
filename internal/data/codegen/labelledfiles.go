package codegen

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// The code in this file finds files by rules. Each rule is tried on the dataset's own paths, and if
// none gives exactly the files that the records have, the script spells them out.

// A rule is a Python expression, and the same in Go.
type rule struct {
	python string
	apply  func(string) string
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func firstField(line string) string { return append(strings.Fields(line), "")[0] }

// A sieve keeps some of the paths that a glob finds.
type sieve struct {
	setup     string // a line that it needs
	condition string
	keeps     func(path string) bool
}

var escapeGlob = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// listItems puts the items in the variable paths. named, if it is not nil, keeps those that the index names.
func (l *labelledScript) listItems(named *sieve) {
	wanted := map[string]bool{}
	var extensions, unnamed, all []string
	var depths []int
	for _, item := range l.Items {
		wanted[item.Path] = true
		extensions = append(extensions, path.Ext(item.Path))
		depths = append(depths, strings.Count(item.Path, "/"))
		all = append(all, quote(item.Path))
		if item.Name == "" {
			unnamed = append(unnamed, quote(item.Path))
		}
	}
	slices.Sort(extensions)
	extensions = slices.Compact(extensions)
	pattern, found := l.globItems(extensions, depths)
	sieves := slices.Concat([]sieve{{keeps: func(string) bool { return true }}}, l.listSieves(), l.maskSieves())
	if named != nil {
		sieves = append(sieves, *named, sieve{
			setup:     "unannotated = " + filled("[", unnamed, "]"),
			condition: named.condition + " or path.as_posix() in unannotated",
			keeps:     func(name string) bool { return named.keeps(name) || wanted[name] },
		})
	}
	for _, s := range sieves {
		if len(found) == 0 || slices.ContainsFunc(found, func(name string) bool { return s.keeps(name) != wanted[name] }) {
			continue
		}
		l.use("from glob import glob")
		lines := []string{fmt.Sprintf("paths = [Path(name) for name in sorted(glob(%s))]", pattern)}
		if len(extensions) > 1 {
			lines = append(lines, fmt.Sprintf("paths = [path for path in paths if path.suffix in %s]", list(quoteAll(extensions))))
		}
		if s.setup != "" {
			lines = append(lines, s.setup)
		}
		if s.condition != "" {
			lines = append(lines, fmt.Sprintf("paths = [path for path in paths if %s]", s.condition))
		}
		l.setup = append(l.setup, strings.Join(lines, "\n"))
		return
	}
	l.setup = append(l.setup, "paths = "+filled("[", all, "]")+"\npaths = [Path(name) for name in paths]")
}

func quoteAll(texts []string) (literals []string) {
	for _, text := range texts {
		literals = append(literals, quote(text))
	}
	return literals
}

// globItems returns the arguments of a call of glob that finds the items, and all that it finds with those extensions.
func (l *labelledScript) globItems(extensions []string, depths []int) (arguments string, found []string) {
	if len(depths) == 0 {
		return "", nil
	}
	last := "*"
	if len(extensions) == 1 {
		last += extensions[0]
	}
	depth, isEven := depths[0], slices.Min(depths) == slices.Max(depths)
	folder := escapeGlob.Replace(l.Folder)
	arguments = quote(path.Join(folder, "**", last)) + ", recursive=True"
	if isEven {
		arguments = quote(path.Join(folder, strings.Repeat("*/", depth-strings.Count(path.Join(l.Folder, last), "/"))+last))
	}
	for _, name := range l.Around {
		if slices.Contains(extensions, path.Ext(name)) && (!isEven || strings.Count(name, "/") == depth) {
			found = append(found, name)
		}
	}
	return arguments, found
}

// listSieves returns a sieve for each way in which a line of a list may name a file.
func (l *labelledScript) listSieves() (sieves []sieve) {
	if l.Lists == nil {
		return nil
	}
	lines := fmt.Sprintf(`lines = Path(%s).read_text("utf-8-sig").splitlines()`, quote(l.Lists[0]))
	operator := "in"
	if l.ListsExclude {
		lines = fmt.Sprintf("lists = %s\n", list(quoteAll(l.Lists))) + `lines = [line for name in lists for line in Path(name).read_text("utf-8-sig").splitlines()]`
		operator = "not in"
	}
	for _, r := range []rule{
		{"line.strip()", strings.TrimSpace},
		{"Path(line.strip()).stem", func(line string) string { return stem(strings.TrimSpace(line)) }},
		{"Path(line.split()[0]).stem", func(line string) string { return stem(firstField(line)) }},
		{`Path(line.strip().replace("\\", "/")).stem`, func(line string) string { return stem(slashed(strings.TrimSpace(line))) }},
	} {
		listed := map[string]bool{}
		for _, line := range l.ListLines {
			listed[r.apply(line)] = true
		}
		sieves = append(sieves, sieve{
			setup:     fmt.Sprintf("%s\nlisted = {%s for line in lines if line.strip()}", lines, r.python),
			condition: "path.stem " + operator + " listed",
			keeps:     func(name string) bool { return listed[stem(name)] != l.ListsExclude },
		})
	}
	return sieves
}

// maskSieves leaves out the masks that lie among their images.
func (l *labelledScript) maskSieves() []sieve {
	item := l.firstAnnotated()
	before, after, ok := strings.Cut(stem(item.Partner), stem(item.Path))
	if mark := before + after; ok && mark != "" {
		return []sieve{{condition: quote(mark) + " not in path.stem", keeps: func(name string) bool { return !strings.Contains(stem(name), mark) }}}
	}
	return nil
}

func (l *labelledScript) firstAnnotated() RecipeItem {
	for _, item := range l.Items {
		if item.Partner != "" || item.Name != "" {
			return item
		}
	}
	return RecipeItem{}
}

// partnerOfPath returns an expression for the Path that annotates the variable path. The file may not exist.
func (l *labelledScript) partnerOfPath() string {
	first := l.firstAnnotated()
	name := partnerName(stem(first.Path), path.Base(first.Partner))
	folder := path.Dir(first.Partner)
	inner := func(name string) string { return strings.TrimPrefix(path.Dir(name), l.Folder) }
	root := strings.TrimSuffix(folder, inner(first.Path))
	for _, r := range []rule{
		{"path.parent", path.Dir},
		{fmt.Sprintf("Path(%s)", quote(folder)), func(string) string { return folder }},
		{fmt.Sprintf("Path(%s) / path.parent.relative_to(%s)", quote(root), quote(l.Folder)), func(name string) string { return path.Join(root, inner(name)) }},
	} {
		if !slices.ContainsFunc(l.Items, func(item RecipeItem) bool {
			return item.Partner != "" && item.Partner != path.Join(r.apply(item.Path), name.apply(stem(item.Path)))
		}) {
			return r.python + " / " + name.python
		}
	}
	l.spellOut("PARTNERS", func(item RecipeItem) string { return item.Partner })
	return `Path(PARTNERS.get(path.as_posix(), ""))`
}

// spellOut defines a dict from the paths of the items to something about each.
func (l *labelledScript) spellOut(variable string, of func(RecipeItem) string) {
	var pairs []string
	for _, item := range l.Items {
		if of(item) != "" {
			pairs = append(pairs, quote(item.Path)+": "+quote(of(item)))
		}
	}
	l.setup = append(l.setup, "# These names follow no one rule.\n"+variable+" = "+filled("{", pairs, "}"))
}

// partnerName returns the rule that makes one name of a stem: it keeps the longest part that the two share.
func partnerName(own, partner string) rule {
	from, to := 0, 0
	for i := range len(own) {
		for j := i + to - from + 1; j <= len(own) && strings.Contains(partner, own[i:j]); j++ {
			from, to = i, j
		}
	}
	prefix, suffix := own[:from], own[to:]
	before, after, _ := strings.Cut(partner, own[from:to])
	python := "path.stem"
	if prefix != "" {
		python += ".removeprefix(" + quote(prefix) + ")"
	}
	if suffix != "" {
		python += ".removesuffix(" + quote(suffix) + ")"
	}
	if before != "" {
		python = quote(before) + " + " + python
	}
	return rule{"(" + python + " + " + quote(after) + ")", func(own string) string {
		return before + strings.TrimSuffix(strings.TrimPrefix(own, prefix), suffix) + after
	}}
}

// joinKeys returns an expression for the key of a name in the index, in which %s stands for the name,
// and one for the same key of the variable path. The sieve keeps the paths whose key is in the variable table.
func (l *labelledScript) joinKeys(table string) (ofName, ofPath string, named *sieve) {
	first := l.firstAnnotated()
	same := func(name string) string { return name }
	pathRules := []rule{{"path.name", path.Base}, {"path.stem", stem}}
	if folder, ok := strings.CutSuffix(first.Path, "/"+slashed(first.Name)); ok || first.Path == first.Name {
		below := rule{fmt.Sprintf("path.relative_to(%s).as_posix()", quote(folder)), func(name string) string { return strings.TrimPrefix(name, folder+"/") }}
		if !ok {
			below = rule{"path.as_posix()", same}
		}
		if !slices.ContainsFunc(l.Around, func(name string) bool { return ok && !strings.HasPrefix(name, folder+"/") }) {
			pathRules = append(pathRules, below)
		}
	}
	for _, byName := range []rule{
		{"%s", same},
		{`%s.replace("\\", "/")`, slashed},
		{`%s.replace("\\", "/").split("/")[-1]`, func(name string) string { return path.Base(slashed(name)) }},
	} {
		for _, byPath := range pathRules {
			if keys, ok := l.keysBy(byName, byPath); ok {
				return byName.python, byPath.python, &sieve{condition: byPath.python + " in " + table, keeps: func(name string) bool { return keys[byPath.apply(name)] }}
			}
		}
	}
	l.spellOut("NAMES", func(item RecipeItem) string { return item.Name })
	return "%s", "NAMES.get(path.as_posix())", nil
}

// keysBy returns the keys of the named items, if two rules give each of those its own name and no other item one.
func (l *labelledScript) keysBy(byName, byPath rule) (keys map[string]bool, ok bool) {
	keys = map[string]bool{}
	for _, item := range l.Items {
		key := byPath.apply(item.Path)
		_, isTaken := keys[key]
		if isTaken || item.Name != "" && byName.apply(item.Name) != key {
			return nil, false
		}
		keys[key] = item.Name != ""
	}
	return keys, true
}
