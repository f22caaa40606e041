package sandbox_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// newFS returns a file system in which each file holds its own name.
func newFS() (*sandbox.FS, fstest.MapFS) {
	workspace := fstest.MapFS{}
	for name := range strings.FieldsSeq("a.txt set/train/0.png set/train/1.png set/test/0.png set/.hidden shards/x-0.rec shards/x-1.rec") {
		workspace[name] = &fstest.MapFile{Data: []byte(name)}
	}
	return sandbox.New(workspace), workspace
}

func TestPathsFindTheirFiles(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"./set/../a.txt":          "a.txt",
		"/workspace/a.txt":        "a.txt",
		`C:\me\set\test\0.png`:    "set/test/0.png",
		"gs://bucket/train/0.png": "set/train/0.png",
		"../input/1.png":          "set/train/1.png",
		"/bound/0.png":            "set/test/0.png",
		"labels.txt":              "a.txt",
		"/data/0.png":             "", // ambiguous
		"/data/test/1.png":        "", // test has no 1.png
		"set/test/1.png":          "",
		"../../etc/passwd":        "",
	} {
		s, _ := newFS()
		s.Bind("/bound", "set/test")
		s.Bind("labels.txt", "a.txt")
		data, err := s.ReadFile(name)
		if string(data) != want || errors.Is(err, fs.ErrNotExist) != (want == "") || slices.Contains(s.Missing(), name) != (want == "") {
			t.Errorf("%s: read %q, %v; missing %q; want %q", name, data, err, s.Missing(), want)
		}
	}
}

func TestGlob(t *testing.T) {
	t.Parallel()
	for pattern, want := range map[string]string{
		"./set/*/0.png":     "./set/test/0.png ./set/train/0.png",
		"set/*":             "set/test set/train",
		"set/*/":            "set/test/ set/train/",
		"**/[!0].png":       "set/train/1.png",
		"gs://b/data/x-*":   "/workspace/shards/x-0.rec /workspace/shards/x-1.rec",
		"/data/train/*.png": "/workspace/set/train/0.png /workspace/set/train/1.png",
		"/data/*.png":       "",
		"/data/*":           "",
		"set/*.rec":         "",
		"/mine/*.tfrecord":  "/workspace/shards/x-1.rec",
	} {
		s, _ := newFS()
		s.Bind("/mine/*.tfrecord", "shards/x-1.rec")
		got := strings.Join(s.Glob(pattern, sandbox.GlobOptions{Recursive: true, SkipHidden: true}), " ")
		if matched := len(s.Matches()) > 0; got != want || matched != strings.HasPrefix(want, "/") {
			t.Errorf("%s: got %q with matches %v, want %q", pattern, got, s.Matches(), want)
		}
	}
}

func TestWritesStayInMemory(t *testing.T) {
	t.Parallel()
	s, workspace := newFS()
	if err := errors.Join(s.WriteFile("a.txt", []byte("new")), s.WriteFile("out/deep/b", nil), s.RemoveAll("set")); err != nil {
		t.Fatal(err)
	}
	data, _ := s.ReadFile("a.txt")
	entries, _ := s.ReadDir(".")
	want := []sandbox.Entry{{Name: "a.txt"}, {Name: "out", IsDir: true}, {Name: "shards", IsDir: true}}
	if string(data) != "new" || string(workspace["a.txt"].Data) != "a.txt" || !slices.Equal(entries, want) {
		t.Errorf("a.txt holds %q, and the root %v", data, entries)
	}
	if _, err := s.Stat("set/train/0.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a removed file: %v", err)
	}
	if err := s.Remove("out"); !errors.Is(err, sandbox.ErrNotEmpty) {
		t.Errorf("removing a full directory: %v", err)
	}
	if err := s.WriteFile("a.txt/b", nil); !errors.Is(err, sandbox.ErrNotDir) {
		t.Errorf("writing below a file: %v", err)
	}
	if err := s.WriteFile("big", make([]byte, memory.Limit()/2)); !errors.Is(err, sandbox.ErrFull) {
		t.Errorf("writing past the limit: %v", err)
	}
}

func TestABareWildcardDoesNotTakeIllustrations(t *testing.T) {
	t.Parallel()
	for names, want := range map[string]int{
		"train.py README.md pics/result.jpg":                                  0,
		"train.py README.md docs/a.jpg":                                       0,
		"train.py README.md pics/a.jpg":                                       1,
		"train.py README.md pics/result.jpg pics/a.jpg pics/b.jpg pics/c.jpg": 4,
		"README.md pics/result.jpg":                                           1,
		"requirements.txt README.md img/a.jpg":                                0,
		"train.py README.md pics/result.jpg mine/a.jpg":                       1,
	} {
		workspace := fstest.MapFS{}
		for name := range strings.FieldsSeq(names) {
			workspace[name] = &fstest.MapFile{Data: []byte("![](pics/result.jpg)")}
		}
		if got := sandbox.New(workspace).Glob("data/train/*.jpg", sandbox.GlobOptions{}); len(got) != want {
			t.Errorf("%s: got %v, want %d files", names, got, want)
		}
	}
}
