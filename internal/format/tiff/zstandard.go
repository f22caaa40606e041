//go:build !ondemand

package tiff

import (
	"bytes"

	"github.com/klauspost/compress/zstd"
)

func fromZstandard(_ *Page, data, out []byte) error {
	r, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return err
	}
	defer r.Close()
	return fill(out, r)
}
