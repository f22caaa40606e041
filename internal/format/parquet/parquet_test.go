package parquet_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/parquettest"
)

type counter struct {
	*bytes.Reader
	read int
}

func (c *counter) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.Reader.ReadAt(p, offset)
}

func TestOnlyTheStartOfALargePageIsRead(t *testing.T) {
	t.Parallel()
	content := &counter{Reader: bytes.NewReader(parquettest.File(2, 100_000))}
	file, err := parquet.Open(content, content.Size())
	if err != nil || !slices.Equal(file.Leaves[0].ClassNames, []string{"heron", "stork"}) {
		t.Fatal(file, err)
	}
	for _, first := range []int{2, 150_002, 99_998, 5} {
		batch, err := file.Read(file.Leaves, int64(first), 50)
		if err != nil {
			t.Fatal(err)
		}
		row := batch.Row(0)
		if name, size := row.Text(row.Find("name"), 0), row.Ints(row.Find("sizes"))[0]; name != parquettest.Name(first) || size != int64(first) {
			t.Errorf("row %d has %s and %d", first, name, size)
		}
		if first == 2 && int64(content.read) > content.Size()/25 {
			t.Errorf("%d of %d bytes were read", content.read, content.Size())
		}
	}
}
