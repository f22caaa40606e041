package tiff

import (
	"bytes"
	"errors"
	"io"
	"math/bits"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// MaxBytes is the size of the most pixels that are decoded at once.
const MaxBytes = 512 << 20

func (p *Page) checkSize(pages, height, width int) error {
	size := float64(pages) * float64(height) * float64(width) * float64(p.Samples*p.DType.Size())
	if size > MaxBytes {
		return tensor.Errorf(tensor.TooLarge, "the pixels of this TIFF (%d x %d) take %.0f MiB; the limit is %d MiB", width, height, size/(1<<20), MaxBytes>>20)
	}
	return nil
}

// Decode returns a page's stored values as [height, width, samples].
func (f *File) Decode(p *Page) (*tensor.Tensor, error) {
	pixels, err := f.stack([]*Page{p}, p, p.Height)
	if err != nil {
		return nil, err
	}
	return pixels.Row(0), nil
}

// stack decodes the top rows of pages that resemble one, as [pages, height, width, samples].
func (f *File) stack(pages []*Page, like *Page, height int) (*tensor.Tensor, error) {
	for _, p := range pages {
		if p.Unreadable != nil {
			return nil, p.Unreadable
		}
		if p.intactRows(f.source.Size) < height {
			return nil, Format.Damaged(f.source.Size, "the file is cut short")
		}
		if err := p.checkSize(1, min(p.chunkHeight, height), p.chunkWidth*p.across()); err != nil {
			return nil, err
		}
	}
	if err := like.checkSize(len(pages), height, like.Width); err != nil {
		return nil, err
	}
	pageSize := height * like.Width * like.Samples * like.DType.Size()
	raw := make([]byte, len(pages)*pageSize)
	window := f.source.Window(1 << 20)
	for i, p := range pages {
		if err := p.decodeInto(raw[i*pageSize:][:pageSize], window, height); err != nil {
			return nil, err
		}
	}
	return tensor.FromBytes(like.DType, raw, len(pages), height, like.Width, like.Samples)
}

func (p *Page) decodeInto(out []byte, window *media.Window, height int) error {
	size, rowSize := p.DType.Size(), p.chunkRowSize()
	pixelSize := p.Samples * size
	chunk := make([]byte, min(p.chunkHeight, height)*rowSize)
	spare := make([]byte, p.chunkWidth*p.chunkSamples()*size)
	for i := range p.planes() * p.down() * p.across() {
		plane, top, left := i/p.across()/p.down(), i/p.across()%p.down()*p.chunkHeight, i%p.across()*p.chunkWidth
		rows, columns := min(p.chunkHeight, height-top), min(p.chunkWidth, p.Width-left)
		if rows <= 0 {
			continue
		}
		var blank []byte
		if p.sizes[i] == 0 { // GDAL leaves out the chunks that have no data.
			blank = bytes.Repeat(tensor.Cast(tensor.Scalar(p.noData), p.DType).Bytes(), len(spare)/size)
		} else if err := p.readChunk(chunk[:rows*rowSize], window, i); err != nil {
			return err
		}
		for y := range rows {
			row := blank
			if row == nil {
				row = p.restore(chunk[y*rowSize:][:rowSize], spare)
			}
			to := out[((top+y)*p.Width+left)*pixelSize:][:columns*pixelSize]
			if !p.IsPlanar {
				copy(to, row)
				continue
			}
			for x := range columns {
				copy(to[x*pixelSize+plane*size:], row[x*size:][:size])
			}
		}
	}
	return nil
}

func (p *Page) readChunk(out []byte, window *media.Window, i int) error {
	size := min(p.sizes[i], 2*MaxBytes)
	if p.compression == uncompressed {
		size = int64(len(out))
	}
	data, err := window.Peek(p.offsets[i], int(size))
	if err != nil {
		return err
	}
	if p.isBitReversed && p.compression != jpegCompression {
		data = bytes.Clone(data)
		for k, b := range data {
			data[k] = bits.Reverse8(b)
		}
	}
	err = decompressors[p.compression](p, data, out)
	if err == nil || errors.As(err, new(*media.UnsupportedError)) {
		return err
	}
	part := "strip"
	if p.isTiled {
		part = "tile"
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return Format.Damaged(p.offsets[i], "%s %d ends before its pixels do", part, i)
	}
	return Format.Damaged(p.offsets[i], "%s %d cannot be decoded: %v", part, i, err)
}
