package archives_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/pylib/archives"
	"github.com/tensorloupe/tensorloupe/internal/pylib/stdlib"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/pythontest"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// Ordinary use is compared with Python's in acceptance/programs.

func output(t *testing.T, file []byte, source string) string {
	t.Helper()
	thread := python.NewThread(t.Context(), python.NewPackages(stdlib.Package, archives.Package))
	thread.Files = sandbox.New(fstest.MapFS{"file": {Data: file}})
	return pythontest.Output(thread, "import gzip, os, tarfile, zipfile\n"+source)
}

func tarOf(t testing.TB, format tar.Format, names ...string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := tar.NewWriter(&file)
	for _, name := range names {
		if err := archive.WriteHeader(&tar.Header{Name: name, Size: 3, Format: format}); err != nil {
			t.Fatal(err)
		}
		_, _ = archive.Write([]byte("abc"))
	}
	_ = archive.Close()
	return file.Bytes()
}

func TestEachKindOfTarKeepsALongName(t *testing.T) {
	t.Parallel()
	name := strings.Repeat("folder/", 20) + "a.txt"
	for _, format := range []tar.Format{tar.FormatUSTAR, tar.FormatGNU, tar.FormatPAX} {
		got := output(t, tarOf(t, format, name, "b"), "t = tarfile.open('file')\nprint(*t.getnames(), t.extractfile('b').read())")
		if want := name + " b b'abc'\n"; got != want {
			t.Errorf("%v: got %q", format, got)
		}
	}
}

func TestAMemberStaysBelowTheFolder(t *testing.T) {
	t.Parallel()
	got := output(t, tarOf(t, tar.FormatGNU, "../up", "/root"), "tarfile.open('file').extractall('out')\nprint(os.listdir('out'), os.listdir('.'))")
	if want := "['root', 'up'] ['file', 'out']\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestATarThatIsCutKeepsItsWholeMembers(t *testing.T) {
	t.Parallel()
	got := output(t, tarOf(t, tar.FormatGNU, "a", "b")[:3*512+1], "t = tarfile.open('file')\nprint(t.extractfile('a').read())\nt.extractfile('b')")
	if !strings.HasPrefix(got, "b'abc'\n") || !strings.Contains(got, "ReadError: unexpected end of data") {
		t.Errorf("got %q", got)
	}
}

func TestInflatingStopsAtTheLimitOfAValue(t *testing.T) {
	defer memory.SetLimit(memory.Default)
	memory.SetLimit(400e6)
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, _ = packer.Write(make([]byte, 1<<20))
	_ = packer.Close()
	if got := output(t, bytes.Repeat(member.Bytes(), 6000), "print(len(gzip.open('file').read()))"); !strings.Contains(got, "--max-memory") {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(tarOf(f, tar.FormatPAX, strings.Repeat("é", 60)))
	f.Add([]byte("PK\x05\x06" + strings.Repeat("\x00", 18)))
	f.Fuzz(func(t *testing.T, file []byte) {
		const source = "for kind in (tarfile.open, zipfile.ZipFile):\n  try: kind('file').extractall('out')\n  except Exception: pass"
		if got := output(t, file, source); strings.Contains(got, "runtime error") {
			t.Error(got)
		}
	})
}
