package gunzip

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

func noise(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.IntN(40))
	}
	return data
}

func packed(data []byte) []byte {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return file.Bytes()
}

type counted struct {
	io.ReaderAt
	bytes int
}

func (c *counted) ReadAt(p []byte, offset int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func readAll(file []byte) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(New(bytes.NewReader(file), int64(len(file))), 0, 1<<40))
}

func TestAnyRangeOfSeveralMembers(t *testing.T) {
	data := noise(6 << 20)
	file := slices.Concat(packed(data[:2_000_001]), packed(nil), packed(data[2_000_001:]), make([]byte, 100))
	source := &counted{ReaderAt: bytes.NewReader(file)}
	r := New(source, int64(len(file)))
	if n, err := r.ReadAt(make([]byte, 10), int64(len(data))-4); n != 4 || !errors.Is(err, io.EOF) {
		t.Fatalf("at the end: %d, %v", n, err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		got := make([]byte, random.IntN(100_000))
		offset := random.IntN(len(data) - len(got))
		source.bytes = 0
		if _, err := r.ReadAt(got, int64(offset)); err != nil || !bytes.Equal(got, data[offset:offset+len(got)]) {
			t.Fatalf("%d bytes at %d are wrong: %v", len(got), offset, err)
		}
		if source.bytes > 3*minSpacing {
			t.Errorf("a read at %d took %d bytes of the file", offset, source.bytes)
		}
	}
}

func TestDamageKeepsWhatIsBeforeIt(t *testing.T) {
	data := noise(300_000)
	file := packed(data)
	wrongSum := slices.Clone(file)
	wrongSum[len(file)-6]++
	for want, bad := range map[string][]byte{"it is cut short": file[:len(file)/2], "its content does not match its checksum": wrongSum} {
		got, err := readAll(bad)
		var damaged *media.DamagedError
		if !errors.As(err, &damaged) || damaged.Cause != want || len(got) < 100_000 || !bytes.HasPrefix(data, got) {
			t.Errorf("%d bytes and %v; want %q", len(got), err, want)
		}
	}
}

func FuzzAgreesWithGzip(f *testing.F) {
	f.Add(packed([]byte("a,b\n1,2\n")))
	f.Fuzz(func(t *testing.T, file []byte) {
		got, _ := readAll(file)
		reference, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			return
		}
		if want, err := io.ReadAll(reference); err == nil && !bytes.Equal(got, want) {
			t.Errorf("%q, want %q", got, want)
		}
	})
}
