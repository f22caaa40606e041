package stdlib

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// defineOS defines the functions of os, glob, fnmatch, shutil and tempfile that reach the sandbox.
func defineOS(lib *python.Library) {
	for name, text := range map[string]python.Str{"sep": "/", "linesep": "\n", "pathsep": ":", "curdir": ".", "pardir": "..", "extsep": "."} {
		lib.Const("os."+name, text)
		lib.Const("os.path."+name, text)
	}
	lib.Alias("os.sys", "sys")
	lib.Const("os.name", python.Str("posix"))
	lib.Def("os.cpu_count()", func(*call) value { return python.Int(1) })
	lib.Alias("multiprocessing.cpu_count", "os.cpu_count")
	lib.Def("os.fspath(path)", func(c *call) value { return pathLike(c.At(0), c.Path("path")) })
	lib.Def("os.fsdecode(filename)", func(c *call) value { return python.Str(c.Path("filename")) })
	lib.Def("os.getcwd()", func(c *call) value { return python.Str(c.Files.Abs(".")) })
	lib.Def("os.chdir(path)", func(c *call) value {
		// Changing to a directory that does not exist here succeeds, because paths below it can still be
		// matched by their tails.
		c.Files.Dir = c.Files.Abs(c.Path("path"))
		return python.None
	})
	lib.Def("os.listdir(path='.')", func(c *call) value {
		entries, err := c.Files.ReadDir(c.Path("path"))
		c.CheckFile(err, c.Path("path"))
		names := python.NewList()
		for _, entry := range entries {
			names.Items = append(names.Items, pathLike(c.At(0), entry.Name))
		}
		return names
	})
	defineWriting(lib)

	glob := lib.Def("glob.glob(pathname, *, root_dir=None, dir_fd=None, recursive=False, include_hidden=False)", globPaths)
	lib.Def("glob.iglob(*args, **kwargs)", func(c *call) value { return c.Iter(c.CallWith(glob, c.Rest(), c.Keywords())) })
	lib.Def("fnmatch.fnmatch(name, pat)", func(c *call) value {
		// Here a slash is a character like any other.
		hide := strings.NewReplacer("/", "\x00")
		return python.Bool(sandbox.MatchName(hide.Replace(c.Path("pat")), hide.Replace(c.Path("name"))))
	})
	lib.Alias("fnmatch.fnmatchcase", "fnmatch.fnmatch")
}

func globPaths(c *call) value {
	pattern, root := c.Path("pathname"), ""
	if c.Has("root_dir") && !path.IsAbs(pattern) {
		root = strings.TrimSuffix(c.Path("root_dir"), "/") + "/"
	}
	paths := c.Files.Glob(root+pattern, sandbox.GlobOptions{Recursive: c.Bool("recursive"), SkipHidden: !c.Bool("include_hidden")})
	if len(paths) == 0 {
		// We return an empty list only for a folder that the user has given us. For any other folder, the
		// data is missing.
		dir := path.Dir(root + pattern)
		for sandbox.HasWildcard(dir) {
			dir = path.Dir(dir)
		}
		if dir == "." || !c.Files.Answers(dir, pattern) {
			python.Missing(nil, "%s", root+pattern)
		}
	}
	for i := range paths {
		paths[i] = strings.TrimPrefix(paths[i], root)
	}
	return python.StrList(paths)
}

func defineWriting(lib *python.Library) {
	lib.Def("os.makedirs(name, mode=0o777, exist_ok=False)", func(c *call) value { return makeDirs(c, c.Bool("exist_ok")) })
	lib.Def("os.mkdir(path, mode=0o777)", func(c *call) value { return makeDirs(c, false) })
	for _, name := range []string{"remove", "unlink", "rmdir"} {
		lib.Def("os."+name+"(path)", func(c *call) value {
			c.CheckFile(c.Files.Remove(c.Path("path")), c.Path("path"))
			return python.None
		})
	}
	lib.Def("shutil.rmtree(path, ignore_errors=False, onerror=None)", func(c *call) value {
		if err := c.Files.RemoveAll(c.Path("path")); !c.Bool("ignore_errors") {
			c.CheckFile(err, c.Path("path"))
		}
		return python.None
	})
	for _, name := range []string{"shutil.copy", "shutil.copy2", "shutil.copyfile"} {
		lib.Def(name+"(src, dst)", copyFile)
	}
	lib.Def("shutil.copyfileobj(fsrc, fdst, length=0)", func(c *call) value {
		c.Ignore("length")
		c.CallMethod(c.Value("fdst"), "write", c.CallMethod(c.Value("fsrc"), "read"))
		return python.None
	}).TakesUnknown()
	for _, name := range []string{"shutil.move", "os.rename", "os.replace"} {
		lib.Def(name+"(src, dst)", func(c *call) value {
			if info, _ := c.Files.Stat(c.Path("src")); info.IsDir {
				python.Unsupported("%s of a directory", name)
			}
			target := copyFile(c)
			c.CheckFile(c.Files.Remove(c.Path("src")), c.Path("src"))
			return target
		})
	}
	lib.Def("tempfile.mktemp(suffix=None, prefix=None, dir=None)", func(c *call) value {
		dir := ""
		if c.Has("dir") {
			dir = c.Path("dir")
		}
		return python.Str(c.Files.TempName(dir, strOr(c, "prefix", "tmp"), strOr(c, "suffix", "")))
	})
}

func makeDirs(c *call, existOK bool) value {
	c.Ignore("mode")
	name := c.ToPath(c.At(0))
	if !existOK && c.Files.Has(name) && !c.Files.IsUnpacked(name) {
		c.CheckFile(fs.ErrExist, name)
	}
	c.CheckFile(c.Files.MkdirAll(name), name)
	return python.None
}

func copyFile(c *call) value {
	source := c.Path("src")
	target := c.Path("dst")
	if info, _ := c.Files.Stat(target); info.IsDir {
		target = joinPaths(target, path.Base(source))
	}
	data, err := c.Files.ReadFile(source)
	c.CheckFile(err, source)
	c.CheckFile(c.Files.WriteFile(target, data), target)
	return python.Str(target)
}
