package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/format/archive/archivetest"
)

func list(file []byte) (*Listing, error) {
	return List(context.Background(), bytes.NewReader(file), int64(len(file)), NewBudget(int64(len(file))))
}

// contents returns what each member holds, or its error.
func contents(t testing.TB, file []byte) (files map[string]string, problems string) {
	t.Helper()
	listing, err := list(file)
	if err != nil {
		t.Fatal(err)
	}
	files = map[string]string{}
	for _, member := range listing.Members {
		content, err := io.ReadAll(io.NewSectionReader(member, 0, member.Size))
		files[member.Name] = string(content)
		if err != nil {
			files[member.Name] = err.Error()
		}
	}
	return files, fmt.Sprint(listing.Problems)
}

// sizedZip states each member's size in its own header, as Python and Info-ZIP do.
func sizedZip(files ...string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for i := 0; i < len(files); i += 2 {
		size := uint64(len(files[i+1]))
		member, _ := w.CreateRaw(&zip.FileHeader{Name: files[i], CRC32: crc32.ChecksumIEEE([]byte(files[i+1])), CompressedSize64: size, UncompressedSize64: size})
		_, _ = io.WriteString(member, files[i+1])
	}
	_ = w.Close()
	return file.Bytes()
}

var writers = map[string]func(...string) []byte{
	"zip": archivetest.Zip, "sized zip": sizedZip, "tar": archivetest.Tar,
	"tgz": func(files ...string) []byte { return archivetest.Gzip(archivetest.Tar(files...)) },
}

func TestNamesStayInside(t *testing.T) {
	long := strings.Repeat("deep/", 40) + "é.txt"
	want := map[string]string{"etc/passwd": "1", "root/a": "2", "w/x.jpg": "3", "a/b": "4", long: "5", "empty": ""}
	for kind, write := range writers {
		got, problems := contents(t, write("../../etc/passwd", "1", "/root/a", "2", `C:\w\x.jpg`, "3", "./a//b", "4", long, "5", "empty", ""))
		if !maps.Equal(got, want) || problems != "[]" {
			t.Errorf("%s: %q, %s", kind, got, problems)
		}
	}
}

func TestEveryCutKeepsWholeFilesAndSaysSo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var files []string
	whole := map[string]string{}
	for i := range 6 {
		content := make([]byte, 300+random.IntN(900))
		for j := range content {
			content[j] = byte(random.IntN(256))
		}
		name := fmt.Sprintf("f%d.bin", i)
		whole[name] = descriptorSignature + string(content) // which must not end the member
		files = append(files, name, whole[name])
	}
	for kind, write := range writers {
		file := write(files...)
		kept := 0
		for size := 600; size < len(file)-1024 || kind != "tar" && size < len(file); size += 37 {
			got, problems := contents(t, file[:size])
			if len(got) < kept || problems == "[]" {
				t.Fatalf("%s cut at %d: %d files after %d, and %s", kind, size, len(got), kept, problems)
			}
			kept = len(got)
			for name, content := range got {
				if content != whole[name] {
					t.Fatalf("%s cut at %d: %s is %.60q", kind, size, name, content)
				}
			}
		}
		if kept < 5 {
			t.Errorf("%s: only %d files are kept at the last cut", kind, kept)
		}
	}
}

func TestDamageCostsOneFile(t *testing.T) {
	file := archivetest.Tar("a", "first", "b", "second", "c", "third")
	file[1024+3]++
	got, problems := contents(t, file)
	if !maps.Equal(got, map[string]string{"a": "first", "c": "third"}) || !strings.Contains(problems, "byte 1024: a header is invalid; the 1024 bytes") {
		t.Errorf("tar: %q, %s", got, problems)
	}
	got, _ = contents(t, bytes.Replace(sizedZip("a", "first", "b", "second"), []byte("first"), []byte("frost"), 1))
	if !strings.Contains(got["a"], "does not match its checksum") || got["b"] != "second" {
		t.Errorf("zip: %q", got)
	}
}

func TestLinksReadTheirTargets(t *testing.T) {
	var file bytes.Buffer
	w := tar.NewWriter(&file)
	_ = w.WriteHeader(&tar.Header{Name: "d/soft", Typeflag: tar.TypeSymlink, Linkname: "../hard"})
	_ = w.WriteHeader(&tar.Header{Name: "a", Size: 1})
	_, _ = w.Write([]byte("x"))
	_ = w.WriteHeader(&tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "a"})
	_ = w.WriteHeader(&tar.Header{Name: "out", Typeflag: tar.TypeSymlink, Linkname: "/a"})
	_ = w.Close()
	got, problems := contents(t, file.Bytes())
	if !maps.Equal(got, map[string]string{"a": "x", "hard": "x", "d/soft": "x"}) || !strings.Contains(problems, "out is a link to something other") {
		t.Errorf("%q, %s", got, problems)
	}
}

func TestRefusals(t *testing.T) {
	rawZip := func(header zip.FileHeader) []byte {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		_, _ = w.CreateRaw(&header)
		_ = w.Close()
		return file.Bytes()
	}
	var hugeTar bytes.Buffer
	_ = tar.NewWriter(&hugeTar).WriteHeader(&tar.Header{Name: "a", Size: 1 << 40})
	manyEntries := slices.Concat(sizedZip("a", "1"), []byte(end64Signature), make([]byte, 28), binary.LittleEndian.AppendUint64(nil, MaxEntries+1))
	for _, c := range []struct {
		file []byte
		want string
	}{
		{rawZip(zip.FileHeader{Name: "a", Method: zip.Deflate, UncompressedSize64: 1 << 40}), "the limit is 4 GiB and 100 times"},
		{archivetest.Gzip(hugeTar.Bytes()), "the limit is 4 GiB and 100 times"},
		{manyEntries, "more than 5,000,000 entries"},
		{archivetest.Zip(strings.Repeat("a/", 3000), ""), "a name of 6000 bytes"},
		{rawZip(zip.FileHeader{Name: "a", Flags: 1}), "need a password"},
		{rawZip(zip.FileHeader{Name: "a", Method: 9}), "compressed with Deflate64"},
	} {
		listing, err := list(c.file)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(listing.Problems)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s; want %q", got, c.want)
		}
	}
}

func FuzzList(f *testing.F) {
	for _, write := range writers {
		file := write("a/b.txt", "hello", "c", "world")
		f.Add(file)
		f.Add(file[:len(file)*2/3])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		listing, err := list(file)
		if err != nil {
			return
		}
		for _, member := range listing.Members {
			if member.Size < 0 || member.Name == "" || slices.Contains(strings.Split(member.Name, "/"), "..") || member.Name[0] == '/' {
				t.Fatalf("%q of %d bytes", member.Name, member.Size)
			}
			_, _ = member.ReadAt(make([]byte, 1000), 0)
		}
	})
}
