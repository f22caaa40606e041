package mediatest

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Named returns the data of one recorded file of a format.
func Named(t testing.TB, format media.Format, name string) []byte {
	t.Helper()
	files := Files(t, string(format))
	return files[slices.IndexFunc(files, func(f File) bool { return f.Name == name })].Data
}

// Open opens data with a format's codec.
func Open(format media.Format, data []byte) media.Value {
	return format.Codec().Open(media.Source{ReaderAt: bytes.NewReader(data), Size: int64(len(data)), Head: data})
}

// Decoded returns all of a value that must be decodable.
func Decoded(t *testing.T, value media.Value) *tensor.Tensor {
	t.Helper()
	if value.Decode == nil {
		t.Fatal(value.Err)
	}
	whole, err := value.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

// Replay checks a codec against its recording: from memory, through reads of a file, and in parts.
func Replay(t *testing.T, format media.Format) {
	t.Helper()
	for _, file := range Files(t, string(format)) {
		head := file.Data[:min(len(file.Data), media.SniffSize)]
		if got := media.SniffFile(bytes.NewReader(file.Data), head, media.Unknown); got != format || media.Sniff(file.Data) != format {
			t.Errorf("%s is taken for %s", file.Name, got)
		}
		inParts := format.Codec().Open(media.Source{ReaderAt: bytes.NewReader(file.Data), Size: int64(len(file.Data)), Head: head})
		for _, value := range []media.Value{Open(format, file.Data), inParts} {
			whole := Decoded(t, value)
			file.Calls[0].Check(t, file.Name, whole, value.Err)
			if value.Rows == nil {
				continue
			}
			from, to := whole.Dim(0)*3/4, whole.Dim(0)*9/10+1
			part, err := value.Rows(from, to)
			if err != nil || !bytes.Equal(part.Bytes(), whole.Rows(from, to).Bytes()) {
				t.Errorf("%s: rows %d to %d are not those of the whole (%v)", file.Name, from, to, err)
			}
		}
	}
}

// Fuzz holds a codec to its promises for any bytes: errors of known types, and values of the stated shape.
func Fuzz(f *testing.F, format media.Format) {
	for _, file := range Files(f, string(format)) {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		media.Sniff(data)
		value := Open(format, data)
		CheckError(t, value.Err)
		if value.Decode == nil || tensor.Product(value.Shape) > 1<<20 {
			return
		}
		got, err := value.Decode()
		CheckError(t, err)
		if err == nil && (got.DType() != value.DType || !slices.Equal(got.Shape(), value.Shape)) {
			t.Errorf("got %v, but the header says %v%v", got, value.DType, value.Shape)
		}
	})
}
