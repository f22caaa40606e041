// Package archivetest makes archives for tests.
package archivetest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
)

// Writing to memory cannot fail, so errors are ignored throughout.

// Zip returns a deflated zip of files, given as name, content, name, content.
func Zip(files ...string) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for i := 0; i < len(files); i += 2 {
		member, _ := w.Create(files[i])
		_, _ = io.WriteString(member, files[i+1])
	}
	_ = w.Close()
	return file.Bytes()
}

// Tar is like Zip.
func Tar(files ...string) []byte {
	var file bytes.Buffer
	w := tar.NewWriter(&file)
	for i := 0; i < len(files); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: files[i], Size: int64(len(files[i+1])), Mode: 0o644})
		_, _ = io.WriteString(w, files[i+1])
	}
	_ = w.Close()
	return file.Bytes()
}

// Gzip compresses a file.
func Gzip(content []byte) []byte {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write(content)
	_ = w.Close()
	return file.Bytes()
}
